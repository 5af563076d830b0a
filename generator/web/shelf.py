"""The saved files in an output directory: their discovery, their summaries, and their recoverable removal."""

import os
import uuid
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from generator.errors import GrimoireError
from generator.services.standalone_records import list_standalone_filenames
from generator.storage import campaign_store, serialization
from generator.storage.locking import lock_book
from generator.text.digests import compute_digest
from generator.text.files import read_json
from generator.web import standalone

# Each subdirectory has the layout of an output directory, and contains one removed record.
REMOVED_DIRECTORY_NAME = ".removed"


class RecordSummary(NamedTuple):
    """`public_title` is None for a standalone record. `modified_time` is in seconds since the epoch."""

    id: str
    title: str
    public_title: str | None
    kind: str
    system: str
    spell_names: list[str]
    modified_time: float


def get_record_id(file: Path) -> str:
    """Return the id used in URLs. It is a digest, because a path can contain a GM-only title."""
    return compute_digest(str(file.resolve()))


def is_standalone_file(file: Path) -> bool:
    return file.name.lower() not in serialization.FILE_NAMES


def iter_record_files(output_directory: Path) -> Iterator[Path]:
    """Yield each saved file, except those that a symbolic link puts outside `output_directory`."""
    root_directory = output_directory.resolve()
    filenames = [*serialization.FILE_NAMES, *list_standalone_filenames()]
    for directory in _list_entries(root_directory):
        entries = {entry.name: entry for entry in _list_entries(directory.path)}
        if directory.name == standalone.DIRECTORY_NAME:
            record_entries = [entry for name, entry in entries.items() if name.endswith(".json")]
        else:
            entries = {name.lower(): entry for name, entry in entries.items()}
            record_entries = [entries[name] for name in filenames if name in entries][:1]
        for entry in record_entries:
            has_link = directory.is_symlink() or entry.is_symlink()
            if not has_link or Path(entry.path).resolve().is_relative_to(root_directory):
                yield Path(entry.path)


def _list_entries(directory: str | Path) -> list[os.DirEntry[str]]:
    with suppress(OSError):
        return list(os.scandir(directory))
    return []


def list_summaries(files: Iterator[Path]) -> list[RecordSummary]:
    """Return the summary of each readable file, newest first."""
    summaries = []
    for file in files:
        with suppress(GrimoireError, OSError):
            file_status = file.stat()
            summaries.append(_read_summary(file, file_status.st_mtime, file_status.st_size))
    return sorted(filter(None, summaries), key=lambda summary: summary.modified_time, reverse=True)


@lru_cache(maxsize=4_096)
def _read_summary(file: Path, modified_time: float, _file_size: int) -> RecordSummary | None:
    """The file is not validated, so a key can be missing or have any type."""
    record_data: Any = read_json(file, serialization.MAX_MB)
    try:
        content = record_data.get("entity") or record_data.get("book", record_data)
        return RecordSummary(
            get_record_id(file),
            str(record_data["title"]),
            None if is_standalone_file(file) else str(content["title"]),
            str(record_data.get("kind", "book")),
            str(content.get("system") or content.get("options", {}).get("system", "token")),
            [] if is_standalone_file(file) else [str(spell["name"]) for spell in content["spells"]],
            modified_time,
        )
    except AttributeError, KeyError, TypeError:
        return None


def iter_removed_files(output_directory: Path) -> Iterator[Path]:
    for entry in _list_entries(output_directory / REMOVED_DIRECTORY_NAME):
        if not entry.is_symlink():
            yield from iter_record_files(Path(entry.path))


def remove_record(file: Path, output_directory: Path) -> Path:
    """Move the record in `file`, with its outputs, to the directory of removed records. Return the new file."""
    removal_directory = output_directory / REMOVED_DIRECTORY_NAME / uuid.uuid4().hex
    target_file = removal_directory / file.parent.name / file.name
    if file.parent.name == standalone.DIRECTORY_NAME:
        target_file.parent.mkdir(parents=True)
        return file.rename(target_file)
    if (file.parent / campaign_store.FILENAME).exists() or file.parent.is_symlink():
        raise GrimoireError(f"{file.parent}: not removed, because it is a symbolic link or holds a campaign.")
    with lock_book(file):  # Waits for any writer. Windows cannot rename a directory while it is held.
        removal_directory.mkdir(parents=True)
    file.parent.rename(target_file.parent)
    return target_file


def restore_record(file: Path, output_directory: Path) -> Path:
    """Move a removed record back, under another name if its former name is in use. Return the new file."""
    if file.parent.name == standalone.DIRECTORY_NAME:
        target_file = standalone.get_unused_file(output_directory, file.stem.rpartition("-")[0] or file.stem)
        target_file.parent.mkdir(exist_ok=True)
        file.rename(target_file)
        file.parent.rmdir()
    else:
        directory = output_directory / file.parent.name
        if os.path.lexists(directory):
            directory = serialization.get_unused_directory(output_directory, directory.name)
        target_file = file.parent.rename(directory) / file.name
    with suppress(OSError):
        file.parent.parent.rmdir()
    return target_file
