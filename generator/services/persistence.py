"""Loading, saving and printing of books and one-shots."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Unpack

from generator.errors import GrimoireError
from generator.model.appearance import Layout
from generator.model.book import Book
from generator.services import render_jobs
from generator.services.arguments import validate_arguments
from generator.services.render_jobs import PrintOptions
from generator.services.standalone_records import StoredRecord
from generator.storage import serialization
from generator.storage.serialization import SavedRecord
lazy from generator.editing import differences, propagation
lazy from generator.rendering.styles.loader import load_style
lazy from generator.services.book_transaction import BookTransaction, open_record, render_record
lazy from generator.services.layout_options import get_style_paths, parse_layout
lazy from generator.storage import undo_history
lazy from generator.storage.locking import lock_book
lazy from generator.storage.manifest import (
    LEGACY_FILENAME,
    Manifest,
    compute_hash,
    load_legacy_manifest,
    load_manifest,
)
lazy from generator.storage.transaction import require_absent_paths

DEFAULT_OUTPUT_DIRECTORY = Path("output")


@validate_arguments
def load_record(path: str | Path) -> SavedRecord:
    """Load a book or one-shot from its JSON file or its directory."""
    return apply_manual_edits(serialization.load_file(Path(path)))


def apply_manual_edits[R: StoredRecord](record: R) -> R | Book:
    """Update the text that refers to a name or number that the user changed in the JSON file."""
    return propagation.propagate_changes(record) if isinstance(record, Book) else record


@validate_arguments
def save_record(
    thing: SavedRecord,
    out: str | Path | None = None,
    *,
    pdf: bool = True,
    force: bool = False,
    **printing: Unpack[PrintOptions],
) -> list[Path]:
    """Write the JSON file and the PDFs, and return their paths. `out` defaults to a new directory."""
    return write_record(thing, out, printing, {}, pdf=pdf, force=force)


def write_record(
    record: StoredRecord,
    output_directory: str | Path | None,
    printing: PrintOptions,
    source_paths: Mapping[str, str],
    *,
    pdf: bool,
    force: bool,
) -> list[Path]:
    """Implement `save_record`. Later changes to the book may read `source_paths`, which the user passed."""
    if output_directory is None:
        output_directory = serialization.get_unused_directory(DEFAULT_OUTPUT_DIRECTORY, record.title)
    directory, layout = Path(output_directory), parse_layout(printing, record.layout)
    record, book_path = record.model_copy(update={"layout": layout}), directory / f"{record.kind}.json"
    pdf_paths = {name: directory / name for name in render_jobs.list_output_filenames(record, layout) if pdf}
    _check_destination(book_path, list(pdf_paths.values()), force=force)
    if not pdf and render_jobs.is_custom_style(layout):
        load_style(str(layout.style))
    rendered_files = render_record(record, pdf_paths, layout)
    with lock_book(book_path):
        _check_destination(book_path, list(rendered_files.files), force=force)
        manifest = Manifest(
            seed_hash=compute_hash(record.seed.encode()),
            source_paths={**source_paths, **get_style_paths(layout)},
        )
        transaction = BookTransaction(book_path, record, manifest)
        output_set = transaction.get_output_set(directory)
        if book_path.exists():
            if previous_manifest := load_manifest(book_path):
                output_set.hashes = previous_manifest.get_local_hashes()
            if load_legacy_manifest(directory):
                transaction.files.delete_file(directory / LEGACY_FILENAME)
        undo_history.clear_history(transaction.files, book_path)
        transaction.write_outputs(output_set, directory, rendered_files.files)
        transaction.delete_stale_outputs(output_set, directory, rendered_files.files)
        # A modified file of the previous book now belongs to the user.
        output_set.hashes = {path.name: output_set.hashes[path.name] for path in rendered_files.files}
        transaction.save_record(record)
        transaction.commit_changes()
    return [book_path, *rendered_files.require_pdf(f"Saved {book_path} (seed {record.seed}). ")]


def _check_destination(book_path: Path, output_paths: list[Path], *, force: bool) -> None:
    for path in map(book_path.with_name, serialization.FILE_NAMES):
        if path != book_path and os.path.lexists(path):
            raise GrimoireError(
                f"{path}: already exists, and cannot share a directory with {book_path.name}."
            )
    if not force:
        require_absent_paths(book_path, *output_paths)


@validate_arguments
def print_book(
    path: str | Path, out: str | Path | None = None, *, force: bool = False, **printing: Unpack[PrintOptions]
) -> list[Path]:
    """Render a saved book, one-shot or entity to the directory `out`, which defaults to its own."""
    with open_record(path) as transaction:
        record, directory = apply_manual_edits(transaction.record), Path(out or transaction.directory)
        if isinstance(record, Book) and isinstance(transaction.record, Book):
            transaction.notices += differences.describe_dependent_changes(transaction.record, record)
        output_set = transaction.get_output_set(directory)
        if not transaction.is_local(directory):
            if not force:
                require_absent_paths(*(directory / name for name in serialization.FILE_NAMES))
            if not serialization.find_default_file(directory):
                transaction.adopt_legacy_outputs(output_set, directory)
        layout = transaction.update_layout(output_set, printing)
        paths = transaction.get_pdf_paths(directory, render_jobs.list_output_filenames(record, layout))
        transaction.check_ownership(output_set, directory, () if force else paths.values())
        rendered_files = render_record(record, paths, layout)
        transaction.check_ownership(output_set, directory, () if force else rendered_files.files)
        transaction.write_outputs(output_set, directory, rendered_files.files)
        transaction.delete_stale_outputs(output_set, directory, [*paths.values(), *rendered_files.files])
        transaction.commit_changes()
    return rendered_files.require_pdf()


def reprint_outputs(path: Path) -> list[Path]:
    """Update the existing PDFs in a book's directory, after a change that was saved with `pdf=False`."""
    with open_record(path) as transaction:
        if paths := transaction.refresh_pdfs(apply_manual_edits(transaction.record)):
            transaction.commit_changes()
    return paths


def get_last_layout(book_path: Path, record: StoredRecord) -> Layout:
    """Return the layout of the PDFs in the directory of `book_path`, whose content is `record`."""
    transaction = BookTransaction(book_path, record)
    return transaction.update_layout(transaction.get_output_set(book_path.parent), {})
