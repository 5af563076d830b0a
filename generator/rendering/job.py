"""A render job: one document's HTML, and the only files that it may load."""

import base64
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice, tee
from string import Template
from typing import Any, NamedTuple
lazy import mimetypes

import jinja2
from markupsafe import Markup

from generator.rendering.assets import STYLES_DIRECTORY, AssetCollection, read_stylesheet
from generator.rendering.deferred_assets import DeferredAssets
from generator.rendering.html_preparation import remove_unused_rules, split_html
from generator.rendering.measurements import CSS_VARIABLES
from generator.rendering.pdf_merging import merge_chunks
from generator.rendering.pdf_writer import (
    ChunkResult,
    NoPangoError,
    RenderResult,
    call_with_deferred_assets,
    write_chunk,
    write_pdf,
)
from generator.rendering.render_pool import PipelinedTask, render_pool
from generator.text.english import strip_control_characters
lazy from generator.rendering.chromium_process import find_browser
lazy from generator.rendering.chromium_writer import write_browser_pdf

_WHITESPACE_BETWEEN_BLOCKS = re.compile(r">\s+<(?=/?(?:aside|div|h\d|header|p|section|tr)\b)")
_ASSET_URL = re.compile(r'url\("?asset:([\w.-]+)"?\)')
_ASSET_NAME = re.compile(r"asset:([\w.-]+)")
_IMAGE_SOURCE = re.compile(r'(?<=<img src=")asset:([\w.-]+)')


class RenderJob(NamedTuple):
    """Pages are laid out at A5 size and scaled by `zoom`, so that one design serves every paper.

    With `is_duplex`, the PDF requests two-sided printing at actual size, flipped on the long edge.
    """

    html: str
    assets: DeferredAssets
    zoom: float = 1
    is_duplex: bool = False
    page_labels: tuple[str, ...] = ()

    def build_standalone_html(self) -> str:
        """Return the pages as one HTML file for a browser, with the assets as data URLs."""
        # In the body, only an `img` element refers to an asset. Any other match is the user's text.
        head_html, _, body_html = self.html.partition("</style>")
        title_html, _, css = head_html.partition("<style>")
        css = _ASSET_URL.sub(lambda match: f"url({self._build_data_url(match[1])})", css)
        css += read_stylesheet("browser.css")
        body_html = _IMAGE_SOURCE.sub(lambda match: self._build_data_url(match[1]), body_html)
        page_size = re.search(r"size: ([\d.]+)mm ([\d.]+)mm", css)
        if page_size and self.zoom != 1:
            width, height = (float(page_length) * self.zoom for page_length in page_size.groups())
            css += f"@page {{ size: {width:.1f}mm {height:.1f}mm }} html {{ zoom: {self.zoom:.4f} }}"
        return f"{title_html}<style>{css}</style>{body_html}"

    def _build_data_url(self, asset_name: str) -> str:
        if asset_name not in self.assets:
            return f"asset:{asset_name}"
        media_type = mimetypes.guess_file_type(asset_name)[0] or "font/ttf"
        return f"data:{media_type};base64,{base64.b64encode(self.assets[asset_name]).decode()}"


def create_job(
    template_name: str,
    template_variables: Mapping[str, object],
    css: str,
    css_variables: dict[str, str],
    assets: AssetCollection,
    zoom: float = 1,
) -> RenderJob:
    """Render an HTML template with `css` as its stylesheet, in which `$name` is a CSS variable."""
    css = "".join(assets.font_face_rules) + Template(css).safe_substitute(CSS_VARIABLES | css_variables)
    template = _create_template_environment().get_template(template_name)
    html = template.render(template_variables, css=Markup(css.replace("<", "\\3c ")))
    # WeasyPrint would create a box for each run of whitespace between blocks.
    html = _WHITESPACE_BETWEEN_BLOCKS.sub("><", html)
    return RenderJob(strip_control_characters(html), assets.collect_files(), zoom)


@cache
def _create_template_environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(STYLES_DIRECTORY / "templates"),
        autoescape=True,
        optimized=False,  # Constant folding takes longer than it saves in one run.
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda expression_value: (
            round(expression_value, 2) if isinstance(expression_value, float) else expression_value
        ),
    )


def render_jobs_to_pdf(jobs: Iterable[RenderJob]) -> list[RenderResult]:
    """Render `jobs` in the render pool. Each starts as soon as it is yielded.

    If Pango cannot be loaded, an installed browser prints them.
    """
    render_pool.start_workers()
    weasyprint_jobs, browser_jobs = tee(jobs)
    try:
        return _render_with_weasyprint(weasyprint_jobs)
    except NoPangoError:
        if not (browser_path := find_browser()):
            raise
    pdfs = render_pool.run_tasks(_create_browser_task(browser_path, job) for job in browser_jobs)
    return [RenderResult(pdf, []) for pdf in pdfs]


def _create_browser_task(browser_path: str, job: RenderJob) -> partial[bytes]:
    html = job._replace(zoom=1).build_standalone_html()
    return partial(write_browser_pdf, browser_path, html, job.zoom, job.is_duplex, job.page_labels)


def _render_with_weasyprint(jobs: Iterable[RenderJob]) -> list[RenderResult]:
    """Render each job as one task, or as one task for each chunk if it is long."""
    task_counts: list[tuple[RenderJob, int]] = []

    def iter_tasks() -> Iterator[PipelinedTask[Any]]:
        for job in jobs:
            chunk_htmls = split_html(job.html)
            task_counts.append((job, len(chunk_htmls)))
            if len(chunk_htmls) == 1:
                yield _create_pdf_task(job)
            else:
                yield from (_create_task(write_chunk, job._replace(html=html)) for html in chunk_htmls)

    results = iter(render_pool.run_tasks(iter_tasks()))
    return [
        next(results) if task_count == 1 else _merge_results(job, list(islice(results, task_count)))
        for job, task_count in task_counts
    ]


def _merge_results(job: RenderJob, results: Sequence[ChunkResult]) -> RenderResult:
    # If the last sheet of a chunk overflowed, the next chunk's pages would be on the wrong sides.
    if any(result.chunk.page_count % 2 for result in results[:-1]):
        return render_pool.run_tasks([_create_pdf_task(job)])[0]
    pdf = merge_chunks([result.chunk for result in results], job.page_labels)
    return RenderResult(
        pdf, list(dict.fromkeys(warning for result in results for warning in result.warnings))
    )


def _create_pdf_task(job: RenderJob) -> PipelinedTask[RenderResult]:
    return _create_task(partial(write_pdf, page_labels=job.page_labels), job)


def _create_task[T](write_output: Callable[..., T], job: RenderJob) -> PipelinedTask[T]:
    """Return a task whose worker lays out the pages while this process renders the images that they use."""
    html = remove_unused_rules(job.html)
    assets = job.assets.select_assets(set(_ASSET_NAME.findall(html)))
    write_job = partial(write_output, html, zoom=job.zoom, is_duplex=job.is_duplex)
    run_in_worker = partial(call_with_deferred_assets, write_job, assets.ready_files, list(assets.loaders))
    return PipelinedTask(run_in_worker, assets.load_deferred_files)
