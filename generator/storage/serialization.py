"""Locating, parsing and serializing book.json and oneshot.json."""

import os
from pathlib import Path
from typing import Any

from generator.errors import GrimoireError
from generator.model.book import FORMAT, Book
from generator.model.record import (
    MAX_TEXT_LENGTH,
    Record,
    convert_validation_error,
    iter_strings,
    validate_record,
)
from generator.text.digests import compute_content_digest
from generator.text.filenames import make_file_stem
from generator.text.files import read_json
lazy from generator.model.oneshot import OneShot
lazy from generator.storage.migration.records import add_required_keys, migrate_record

type SavedRecord = Book | OneShot
FILE_NAMES = ("book.json", "oneshot.json")
MAX_MB = 20


def locate_file(path: Path) -> Path:
    """Return the book.json or oneshot.json in the directory `path`, or else `path` itself."""
    if path.suffix.lower() == ".pdf" and path.is_file():
        raise GrimoireError(f"{path}: expected a saved JSON file or its directory, not a PDF.")
    if not path.is_dir():
        return path
    if book_path := find_default_file(path):
        return book_path
    found_paths = [*path.glob("*.json"), *(file for name in FILE_NAMES for file in path.glob(f"*/{name}"))]
    found_names = sorted(str(file.relative_to(path)) for file in found_paths)[:3]
    raise GrimoireError(
        f"{path}: the directory contains no book.json or oneshot.json, which this command requires."
        + f" Found: {', '.join(found_names)}." * bool(found_names)
    )


def find_default_file(directory: Path) -> Path | None:
    """Return the book.json or oneshot.json in `directory`, ignoring case."""
    paths = {path.name.lower(): path for path in directory.iterdir()} if directory.is_dir() else {}
    return next((paths[name] for name in FILE_NAMES if name in paths), None)


def get_revision(path: Path) -> str:
    """Return an identifier of the saved file's current content."""
    with locate_file(path).open("rb") as file:
        return compute_content_digest(file.read(MAX_MB * 1_000_000))


def load_file(path: Path) -> SavedRecord:
    path = locate_file(path)
    return parse_data(read_json(path, MAX_MB), str(path))


def get_book(record: SavedRecord) -> Book:
    """Return `record` if it is a book, or else the one-shot's book."""
    return record if isinstance(record, Book) else record.book


def parse_data(record_data: Any, source: str) -> SavedRecord:
    """Validate parsed JSON. All stored data, undo steps included, passes here. Errors name `source`."""
    format_version = record_data.get("format") if isinstance(record_data, dict) else None
    if not isinstance(format_version, int):
        suffix = "" if format_version is None else f" Expected an integer, not {format_version!r:.40}."
        raise GrimoireError(f"{source}: not a saved book: the integer 'format' key is missing.{suffix}")
    if format_version > FORMAT:
        raise GrimoireError(
            f"{source}: format {format_version} exceeds the maximum supported format {FORMAT}; upgrade token-grimoire"
        )
    if "entity" in record_data:
        raise GrimoireError(
            f"{source}: expected a book or a one-shot, not kind {record_data.get('kind')!r:.40}."
        )
    check_text_lengths(record_data, source)
    record_type: type[SavedRecord] = OneShot if record_data.get("kind") == "oneshot" else Book
    record_data = add_required_keys(record_data) if format_version == 1 else record_data
    with convert_validation_error(source, record_type, record_data):
        record = validate_record(record_type, record_data)
        return migrate_record(record) if format_version == 1 else record


def check_text_lengths(record_data: Any, source: str) -> None:
    for path, text in iter_strings(record_data):
        # A picture has a separate limit.
        if len(text) > MAX_TEXT_LENGTH and "history" not in path[:2] and path[-2:] != ("picture", "data"):
            raise GrimoireError(
                f"{source}: {'.'.join(path)} has {len(text):,} characters, over the limit of {MAX_TEXT_LENGTH:,}."
            )


def parse_book(book_data: Any, source: str) -> Book:
    return get_book(parse_data(book_data, source))


def serialize_record(record: Record) -> bytes:
    return record.model_dump_json(indent=2).encode() + b"\n"


def get_unused_directory(parent: Path, title: str) -> Path:
    """Return a path in `parent` that is derived from `title` and does not exist."""
    stem = make_file_stem(title)
    directory, number = parent / stem, 1
    while os.path.lexists(directory):
        number += 1
        directory = parent / f"{stem}-{number}"
    return directory
