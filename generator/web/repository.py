"""The books, one-shots and standalone records in one output directory, addressed by opaque id."""

import tempfile
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from generator import api
from generator.campaign.records import is_supported_record
from generator.errors import GrimoireError
from generator.model.appearance import Layout
from generator.model.book import Book
from generator.services import persistence
from generator.services.context_factory import SourceOptions
from generator.services.sources import load_source_option, map_source_paths
from generator.services.standalone_records import (
    StandaloneRecord,
    StoredRecord,
    load_standalone,
    parse_standalone,
)
from generator.storage import serialization
from generator.text.files import read_json
from generator.text.seeding import generate_seed
from generator.views.entity_registry import list_entity_kinds
from generator.web import shelf, standalone
from generator.web.campaigns import CampaignRepository
from generator.web.reprints import ReprintScheduler
from generator.web.shelf import get_record_id


class RecordNotFoundError(GrimoireError):
    """No file in the output directory has the requested id."""


@dataclass(frozen=True)
class LoadedRecord:
    """Compares and hashes by `file` and `revision`, so that it can be a cache key."""

    file: Path
    revision: str
    record: StoredRecord = field(compare=False)
    saved_layout: Layout = field(compare=False)


@lru_cache(maxsize=16)
def _load_revision(file: Path, _revision: str, _modified_time: int) -> StoredRecord:
    return load_standalone(file) if shelf.is_standalone_file(file) else api.load(file)


class BookRepository:
    def __init__(
        self, output_directory: Path, sources: dict[str, Any], campaign_directories: Sequence[Path] = ()
    ) -> None:
        self.output_directory, self.sources = output_directory, sources
        self.campaigns = CampaignRepository(output_directory, campaign_directories)
        self.reprints = ReprintScheduler()
        self._create_lock = threading.Lock()
        self._files_by_id: dict[str, Path] = {}
        self._last_written: tuple[bytes, StoredRecord] | None = None

    def list_records(self, *, for_gm: bool) -> list[dict[str, Any]]:
        """Return the summary of each record, newest first. Players see only books, by their own titles."""
        summaries = shelf.list_summaries(shelf.iter_record_files(self.output_directory))
        if for_gm:
            return [summary._asdict() for summary in summaries]
        return [
            summary._replace(title=summary.public_title, kind="book")._asdict()
            for summary in summaries
            if summary.public_title is not None
        ]

    def list_removed_records(self) -> list[dict[str, Any]]:
        summaries = shelf.list_summaries(shelf.iter_removed_files(self.output_directory))
        return [summary._asdict() for summary in summaries]

    def find_file(self, record_id: str) -> Path:
        file = self._files_by_id.get(record_id)
        if not (file and file.exists() and get_record_id(file) == record_id):
            files = shelf.iter_record_files(self.output_directory)
            self._files_by_id = {get_record_id(file): file for file in files}
        if file := self._files_by_id.get(record_id):
            return file
        raise RecordNotFoundError(f"Record {record_id!r} was not found; its file was moved or deleted.")

    def load_record(self, record_id: str) -> LoadedRecord:
        file = self.find_file(record_id)
        # Read the revision first: if the file changes in between, a later change is rejected.
        revision = serialization.get_revision(file)
        last_written = self._last_written
        if last_written and last_written[0] == file.read_bytes():
            record = last_written[1]
        else:
            record = _load_revision(file, revision, file.stat().st_mtime_ns)
        return LoadedRecord(file, revision, record, persistence.get_last_layout(file, record))

    def cache_record(self, record: StoredRecord) -> None:
        """Keep a record that was just saved, so that `load_record` need not parse it while its file is unchanged."""
        self._last_written = serialization.serialize_record(record), record

    def load_book(self, record_id: str) -> Book:
        """Return a book, or the book inside a one-shot."""
        record = self.load_record(record_id).record
        if isinstance(record, StandaloneRecord):
            raise GrimoireError(f"Record {record_id!r} is a {record.kind}; expected a book or a one-shot.")
        return serialization.get_book(record)

    def roll_record(self, generator_name: str, arguments: dict[str, Any]) -> str:
        """Generate and save one record, or one for each entity, and return the id of the first."""
        arguments = load_source_option({"seed": generate_seed(), **arguments})
        records: list[Any] = (
            standalone.generate_standalone(generator_name, arguments)
            if generator_name in list_entity_kinds()
            else [getattr(api, generator_name)(**arguments)]
        )
        source_paths = map_source_paths(cast(SourceOptions, arguments))
        record_ids = [self._save_record(record, source_paths) for record in records]
        contents = [record.entity if isinstance(record, StandaloneRecord) else record for record in records]
        if "campaign" in arguments and is_supported_record(contents[0]):
            api.prepare_records(arguments["campaign"], contents)
        return record_ids[0]

    def import_record(self, filename: str, content: bytes) -> str:
        """Save a copy of the saved file that has `content`, and return its id. Errors name `filename`."""
        with tempfile.TemporaryDirectory() as directory:
            (file := Path(directory, "upload.json")).write_bytes(content)
            try:
                record_data = read_json(file, serialization.MAX_MB)
            except GrimoireError as error:
                raise GrimoireError(str(error).replace(str(file), filename)) from None
        if isinstance(record_data, dict) and "entity" in record_data:
            return self._save_record(parse_standalone(record_data, filename), {})
        return self._save_record(serialization.parse_data(record_data, filename), {})

    def _save_record(self, record: StoredRecord, source_paths: dict[str, str]) -> str:
        with self._create_lock:
            if isinstance(record, StandaloneRecord):
                return get_record_id(standalone.save_standalone(record, self.output_directory))
            directory = serialization.get_unused_directory(self.output_directory, record.title)
            paths = persistence.write_record(record, directory, {}, source_paths, pdf=False, force=False)
            return get_record_id(paths[0])

    def remove_record(self, record_id: str) -> str:
        """Return the id that `restore_record` takes."""
        self.reprints.wait_for_reprints()
        with self._create_lock:
            return get_record_id(shelf.remove_record(self.find_file(record_id), self.output_directory))

    def restore_record(self, removed_id: str) -> str:
        with self._create_lock:
            for file in shelf.iter_removed_files(self.output_directory):
                if get_record_id(file) == removed_id:
                    return get_record_id(shelf.restore_record(file, self.output_directory))
        raise RecordNotFoundError(f"Removed record {removed_id!r} was not found; it was restored or deleted.")
