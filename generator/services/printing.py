"""Rendering of output files as PDF, or as HTML when neither Pango nor a browser is available."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from generator.model.appearance import Layout
from generator.rendering.pdf_writer import NoPangoError
from generator.services import render_jobs
from generator.storage.transaction import require_absent_paths, write_files
lazy from generator.rendering.job import RenderJob


class RenderedFiles(NamedTuple):
    """`is_html` is true if `files` holds the HTML fallback and no PDF."""

    files: dict[Path, bytes]
    is_html: bool = False

    def require_pdf(self, prefix: str = "") -> list[Path]:
        """Return the paths. For the HTML fallback, raise a NoPangoError that lists them after `prefix`."""
        if self.is_html:
            paths = " and ".join(map(str, self.files))
            raise NoPangoError(f"{prefix}Wrote {paths}, which a browser can print. ")
        return list(self.files)


def render_files(
    paths: Mapping[str, Path], create_job: Callable[[str], RenderJob], layout: Layout
) -> RenderedFiles:
    """Render in memory. `paths` maps each argument for `create_job` to the path of its PDF."""
    try:
        pdfs = render_jobs.render_pdfs(list(paths), create_job, layout) if paths else {}
    except NoPangoError:
        pages = {
            path.with_suffix(".html"): create_job(name).build_standalone_html().encode()
            for name, path in paths.items()
            if name != "booklet.pdf"  # Imposition needs a PDF.
        }
        return RenderedFiles(pages, is_html=True)
    return RenderedFiles({path: pdfs[name] for name, path in paths.items()})


def write_standalone_files(
    paths: Mapping[str, Path], create_job: Callable[[str], RenderJob], layout: Layout, *, overwrite: bool
) -> list[Path]:
    """Render and write files that belong to no saved book."""
    if not overwrite:
        require_absent_paths(*paths.values())
    rendered_files = render_files(paths, create_job, layout)
    write_files(rendered_files.files, overwrite=overwrite)
    return rendered_files.require_pdf()
