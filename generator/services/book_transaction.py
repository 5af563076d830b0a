"""The transaction through which every command writes a saved book or its output files.

A command opens the book under its lock, renders in memory, adds its files, and commits once.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import replace
from functools import cache
from pathlib import Path

from generator.errors import ConflictError, GrimoireError, log_notice
from generator.model.appearance import Layout
from generator.model.oneshot import OneShot
from generator.services import render_jobs
from generator.services.layout_options import get_style_paths, parse_layout_options
from generator.services.render_jobs import PrintOptions
from generator.services.rulesets import has_recorded_terms
from generator.services.standalone_records import (
    StandaloneRecord,
    StoredRecord,
    find_standalone_file,
    load_standalone,
)
from generator.storage import serialization
from generator.storage.locking import lock_book
from generator.storage.manifest import (
    LEGACY_FILENAME,
    LOCAL_OUTPUTS,
    Manifest,
    OutputSet,
    compute_file_hash,
    compute_hash,
    get_manifest_path,
    load_legacy_manifest,
    load_manifest,
    serialize_manifest,
)
from generator.storage.serialization import SavedRecord
from generator.storage.transaction import Transaction
from generator.text.files import require_file
lazy from generator.rendering.job import RenderJob
lazy from generator.rendering.pdf_writer import NoPangoError
lazy from generator.rendering.styles.loader import load_style
lazy from generator.services.map_files import MAP_FILE_LABELS, render_map_file
lazy from generator.services.printing import RenderedFiles, render_files


class BookTransaction[R: StoredRecord = SavedRecord]:
    """Pending changes to the book at `path`. `record` is its content when the transaction began.

    `notices` holds messages for the user, which are logged after a successful commit.
    """

    def __init__(
        self, path: Path, record: R, manifest: Manifest | None = None, revision: str | None = None
    ) -> None:
        self.path, self.record = path, record
        self.directory = path.parent
        self.files = Transaction()
        self.notices: list[str] = []
        self._revision = revision
        self._new_record: StoredRecord | None = None
        # A second book in a directory gets separate PDFs, such as other-key.pdf for other.json.
        default_file = serialization.find_default_file(self.directory) or find_standalone_file(self.directory)
        is_default_file = default_file is not None and default_file.name.lower() == path.name.lower()
        self._prefix = "" if is_default_file else f"{path.stem}-"
        self.manifest = manifest or self._load_manifest()

    def get_output_set(self, directory: Path, kind: str = LOCAL_OUTPUTS) -> OutputSet:
        """Return the manifest's entry for the files of `kind` in `directory`, creating it if necessary."""
        is_local = kind == LOCAL_OUTPUTS and self.is_local(directory)
        key = kind if is_local else f"{kind}:{directory.resolve()}"
        return self.manifest.outputs.setdefault(key, OutputSet())

    def is_local(self, directory: Path) -> bool:
        return directory.resolve() == self.directory.resolve()

    def get_pdf_paths(self, directory: Path, filenames: Iterable[str]) -> dict[str, Path]:
        prefix = self._prefix if self.is_local(directory) else ""
        return {filename: directory / f"{prefix}{filename}" for filename in filenames}

    def update_layout(self, output_set: OutputSet, printing: PrintOptions) -> Layout:
        """Record `printing` in `output_set`, and return the layout to render with.

        The precedence is `printing`, then the options of `output_set`, then those of the book's
        directory, then the layout in the book.
        """
        options = parse_layout_options(printing)
        for style_path in get_style_paths(Layout().model_copy(update=options)).values():
            load_style(str(options["style"]))  # It is validated even if nothing is rendered.
            options["style"] = self.manifest.source_paths[style_path] = style_path
        output_set.options |= options
        local_options = self.get_output_set(self.directory).options
        layout = self.record.layout.model_copy(update=local_options | output_set.options)
        if options.get("ruleset") and not has_recorded_terms(self.record):
            self.notices.append(
                f"{self.path} records no game terms, as in a file saved by 1.0.0, "
                f"so --ruleset {options['ruleset']} does not convert its text."
            )
        if "style" in options or not render_jobs.is_custom_style(layout):
            return layout
        style_directory = self.manifest.source_paths.get(str(layout.style))
        if style_directory is None or not Path(style_directory).is_dir():
            style_directory = None
            self.notices.append(
                f"The style directory {layout.style} is not available, so the default style was used. "
                "Pass --style to choose one."
            )
        return replace(layout, style=style_directory)

    def save_record(self, record: StoredRecord) -> None:
        self._new_record = record

    def check_ownership(self, output_set: OutputSet, directory: Path, paths: Iterable[Path]) -> None:
        """Raise GrimoireError if one of `paths` exists and is not listed in `output_set`."""
        for path in paths:
            if os.path.lexists(path) and path.relative_to(directory).as_posix() not in output_set.hashes:
                raise GrimoireError(
                    f"{path}: already exists, and was not written for {self.path}. "
                    "Move it, choose another --out, or use --force to replace it and keep a backup."
                )

    def write_outputs(self, output_set: OutputSet, directory: Path, files: Mapping[Path, bytes]) -> None:
        """Add `files` and their hashes. An existing file that does not match its hash is backed up."""
        for path, content in files.items():
            name, new_hash = path.relative_to(directory).as_posix(), compute_hash(content)
            recorded_hash = output_set.hashes.get(name)
            if os.path.lexists(path) and compute_file_hash(path) not in (recorded_hash or new_hash, new_hash):
                backup_path = self.files.write_with_backup(path, content)
                reason = "was modified after it was written" if recorded_hash else "had no recorded hash"
                self.notices.append(f"{path} {reason}: kept it as {backup_path}. The new version is {path}.")
            else:
                self.files.write_file(path, content)
            output_set.hashes[name] = new_hash

    def delete_stale_outputs(
        self, output_set: OutputSet, directory: Path, current_paths: Iterable[Path]
    ) -> None:
        """Delete the unmodified files of `output_set` that are not in `current_paths`."""
        current_names = {path.relative_to(directory).as_posix() for path in current_paths}
        for name in sorted(output_set.hashes.keys() - current_names):
            path, recorded_hash = directory / name, output_set.hashes[name]
            if recorded_hash and compute_file_hash(path) == recorded_hash:
                self.files.delete_file(path)
            elif os.path.lexists(path):
                continue
            del output_set.hashes[name]

    def refresh_pdfs(self, record: StoredRecord, printing: PrintOptions | None = None) -> list[Path]:
        """Render `record` over this book's existing PDFs in its directory. Return their paths."""
        output_set = self.get_output_set(self.directory)
        written_paths = {self.directory / name for name in output_set.hashes}
        existing_paths = {path for path in written_paths if path.exists()}
        if isinstance(record, OneShot):
            written_paths, existing_paths = self._follow_plot_files(record, output_set, existing_paths)
        paths = {
            filename: path
            for filename, path in self.get_pdf_paths(
                self.directory, render_jobs.list_printable_filenames(record)
            ).items()
            if existing_paths & {path, path.with_suffix(".html")}
        }
        if not paths and not any((printing or {}).values()):
            return []
        layout = self.update_layout(output_set, printing or {})
        rendered_files = render_record(record, paths, layout)
        if rendered_files.is_html and existing_paths.intersection(paths.values()):
            raise NoPangoError(f"The PDFs of {self.path} cannot be updated, so no file was changed. ")
        self.check_ownership(output_set, self.directory, rendered_files.files)
        self.write_outputs(output_set, self.directory, rendered_files.files)
        if not rendered_files.is_html:
            html_paths = {path.with_suffix(".html") for path in paths.values()}
            self.delete_stale_outputs(
                output_set, self.directory, (written_paths - html_paths) | rendered_files.files.keys()
            )
        return list(rendered_files.files)

    def _follow_plot_files(
        self, oneshot: OneShot, output_set: OutputSet, existing_paths: set[Path]
    ) -> tuple[set[Path], set[Path]]:
        """Return the paths to keep and the paths to render. Each plot has its own set of clue and map files."""
        paths = self.get_pdf_paths(self.directory, render_jobs.list_printable_filenames(oneshot))
        stems = {path.stem for path in paths.values()}
        kept_paths = {self.directory / name for name in output_set.hashes if Path(name).stem in stems}
        if not any(path.name.startswith(f"{self._prefix}clue-") for path in existing_paths):
            return kept_paths, existing_paths
        new_names = render_jobs.list_output_filenames(oneshot, Layout())
        return kept_paths, existing_paths | ({paths[name] for name in new_names} - kept_paths)

    def adopt_legacy_outputs(self, output_set: OutputSet, directory: Path) -> None:
        """Add the PDFs that version 1.0.0 wrote in `directory` to `output_set`, without hashes."""
        layout = self.record.layout
        legacy_manifest = load_legacy_manifest(directory)
        if legacy_manifest and (self.is_local(directory) or legacy_manifest.title == self.record.title):
            layout = legacy_manifest.layout
            output_set.options |= {
                name: option_value
                for name, option_value in layout
                if option_value != getattr(self.record.layout, name)
            }
            if _is_writable(directory):
                self.files.delete_file(directory / LEGACY_FILENAME)
        elif not self.is_local(directory):
            return
        for filename in render_jobs.list_output_filenames(self.record, layout):
            for path in (directory / filename, (directory / filename).with_suffix(".html")):
                if path.is_file():
                    output_set.hashes.setdefault(path.name, None)

    def commit_changes(self) -> None:
        if self._revision is not None and self._revision != serialization.get_revision(self.path):
            raise ConflictError(f"{self.path}: modified by another program meanwhile. No file was changed.")
        if _is_writable(self.directory):
            self.files.write_file(
                get_manifest_path(self.path),
                serialize_manifest(self.manifest, self.path),
                follow_symlink=False,
            )
        if self._new_record is not None:
            self.files.write_file(self.path, serialization.serialize_record(self._new_record))
        self.files.commit_changes()
        for notice in self.notices:
            log_notice(notice)

    def _load_manifest(self) -> Manifest:
        manifest, seed_hash = load_manifest(self.path), compute_hash(self.record.seed.encode())
        if manifest and manifest.seed_hash == seed_hash:
            return manifest
        output_set = OutputSet()
        if not self._prefix and not isinstance(self.record, StandaloneRecord):
            self.adopt_legacy_outputs(output_set, self.directory)
        return Manifest(seed_hash=seed_hash, outputs={LOCAL_OUTPUTS: output_set})


def open_book(
    path: str | Path, expected_revision: str | None = None
) -> AbstractContextManager[BookTransaction]:
    """Lock and load a saved book or one-shot. Nothing is written unless the caller commits."""
    return open_file(serialization.locate_file(Path(path)), serialization.load_file, expected_revision)


def open_record(path: str | Path) -> AbstractContextManager[BookTransaction[StoredRecord]]:
    """Like `open_book`, but `path` may also be a saved entity."""
    if entity_file := find_standalone_file(Path(path)):
        return open_file(entity_file, load_standalone)
    return open_file(serialization.locate_file(Path(path)), serialization.load_file)


@contextmanager
def open_file[R: StoredRecord](
    book_path: Path, load_record: Callable[[Path], R], expected_revision: str | None = None
) -> Iterator[BookTransaction[R]]:
    require_file(book_path)
    # A book in a read-only directory can still be printed or exported to another directory.
    with lock_book(book_path) if _is_writable(book_path.resolve().parent) else nullcontext():
        revision = serialization.get_revision(book_path)
        if expected_revision not in (None, revision):
            raise ConflictError(
                "The book's revision differs from the expected revision. No file was changed."
            )
        yield BookTransaction(book_path, load_record(book_path), revision=revision)


def render_record(record: StoredRecord, paths: Mapping[str, Path], layout: Layout) -> RenderedFiles:
    @cache
    def render_map_files() -> dict[Path, bytes]:
        return {path: content for name, path in paths.items() if (content := render_map_file(name, record))}

    def create_job(filename: str) -> RenderJob:
        if filename == render_jobs.get_pdf_filenames(record)[0]:
            render_map_files()  # The GM's PDF is already being laid out.
        return render_jobs.build_job(filename, record, layout)

    pdf_paths = {name: path for name, path in paths.items() if name not in MAP_FILE_LABELS}
    pages = render_files(pdf_paths, create_job, layout)
    return pages._replace(files=pages.files | render_map_files())


def _is_writable(directory: Path) -> bool:
    return os.access(directory, os.W_OK)
