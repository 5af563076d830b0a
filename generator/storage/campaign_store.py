"""A campaign's directory: campaign.json, one file for each log entry, and the copies of its records.

Replacing campaign.json commits a change. Every other file is written before it, and is ignored unless
campaign.json refers to it, so a killed process leaves either the old campaign or the new one.
"""

import hashlib
import os
from contextlib import AbstractContextManager
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from generator.errors import GrimoireError
from generator.model.campaign import FORMAT, Campaign, LogEntry
from generator.model.record import convert_validation_error, validate_record
from generator.text.digests import compute_content_digest
from generator.text.files import MEGABYTE, read_json, read_text
lazy from generator.model import entities, spell
lazy from generator.model.encounter import Encounter
lazy from generator.model.hoard import Hoard
lazy from generator.storage import serialization
lazy from generator.storage.locking import lock_book
lazy from generator.storage.transaction import Transaction

FILENAME = "campaign.json"
MAX_MB = 20


class CampaignStore:
    def __init__(self, path: str | Path) -> None:
        """`path` is the directory, or its campaign.json."""
        self.directory = Path(path).parent if Path(path).name == FILENAME else Path(path)
        self.path = self.directory / FILENAME
        self._new_records: dict[str, tuple[Any, bytes]] = {}
        # Every record that has been added or loaded, by digest.
        self.accessed_records: dict[str, Any] = {}

    def has_campaign(self) -> bool:
        return os.path.lexists(self.path)

    def require_campaign(self) -> None:
        if not self.has_campaign():
            raise GrimoireError(
                f"{self.directory}: contains no {FILENAME}. Run `grimoire campaign new` first."
            )

    def require_unused_directory(self) -> None:
        """A new campaign must not replace a campaign, or the log of one whose campaign.json was deleted."""
        for path in (self.path, self.get_entry_path(2)):
            if os.path.lexists(path):
                raise GrimoireError(f"{path}: already exists. Choose another directory for a new campaign.")

    def acquire_lock(self) -> AbstractContextManager[None]:
        return lock_book(self.path)

    def load_campaign(self) -> Campaign:
        self.require_campaign()
        campaign_data = read_json(self.path, MAX_MB)
        format_version = campaign_data.get("format") if isinstance(campaign_data, dict) else None
        if isinstance(format_version, int) and format_version > FORMAT:
            raise GrimoireError(
                f"{self.path}: format {format_version} exceeds the maximum supported format {FORMAT}; "
                "upgrade token-grimoire"
            )
        return parse_model(Campaign, campaign_data, self.path)

    def load_entry(self, number: int) -> LogEntry:
        path = self.get_entry_path(number)
        return parse_model(LogEntry, read_json(path, 2 * MAX_MB), path)

    def find_entry_number(self, request_id: str) -> int | None:
        """Return the entry number last written for `request_id`. That entry may not have been committed."""
        path = self._get_request_path(request_id)
        text = read_text(path, 1) if path.exists() else ""
        return int(text) if text.isdecimal() else None

    def add_record(self, record: Any) -> str:
        """Include `record` in the next commit, and return its digest."""
        content = record.model_dump_json(indent=1).encode()
        digest = compute_content_digest(content)
        self._new_records[digest] = record, content
        self.accessed_records[digest] = record
        return digest

    def load_record(self, digest: str) -> Any:
        if digest not in self.accessed_records:
            self.accessed_records[digest] = _load_cached_record(self._get_record_path(digest).absolute())
        return self.accessed_records[digest]

    def commit_change(self, campaign: Campaign, entry: LogEntry) -> None:
        campaign_content = campaign.model_dump_json(indent=1).encode() + b"\n"
        if len(campaign_content) > MAX_MB * MEGABYTE:
            raise GrimoireError(f"{self.path}: the change would exceed the limit of {MAX_MB} MB")
        files = {
            record_path: content
            for digest, (_, content) in self._new_records.items()
            if not (record_path := self._get_record_path(digest)).exists()
        }
        files[self.get_entry_path(entry.number)] = (
            entry.model_dump_json(exclude_defaults=True).encode() + b"\n"
        )
        if entry.request_id:
            files[self._get_request_path(entry.request_id)] = str(entry.number).encode()
        transaction = Transaction()
        for path, content in files.items():
            transaction.write_file(path, content, follow_symlink=False, mode_source=self.path)
        transaction.write_file(self.path, campaign_content)
        transaction.commit_changes()

    def get_entry_path(self, number: int) -> Path:
        return self.directory / "log" / f"{number:06}.json"

    def _get_record_path(self, digest: str) -> Path:
        return self.directory / "records" / f"{digest}.json"

    def _get_request_path(self, request_id: str) -> Path:
        return self.directory / ".requests" / f"{hashlib.sha256(request_id.encode()).hexdigest()[:32]}.json"


def parse_model[M: BaseModel](model_type: type[M], model_data: Any, source: Path) -> M:
    with convert_validation_error(source, model_type, model_data):
        return validate_record(model_type, model_data)


def parse_record(record_data: Any, source: Path) -> Any:
    """Validate the JSON form of a book, a one-shot or a standalone entity."""
    if not isinstance(record_data, dict) or "format" in record_data:
        return serialization.parse_data(record_data, str(source))
    serialization.check_text_lengths(record_data, str(source))
    if "situation_id" in record_data:
        return parse_model(Encounter, record_data, source)
    if record_data.get("kind") == "hoard":
        return parse_model(Hoard, record_data, source)
    record_types: dict[str, type[BaseModel]] = {
        "familiar": entities.Familiar,
        "rival": entities.Rival,
        "stalker": entities.Stalker,
        "scroll": entities.Scroll,
        **dict.fromkeys(("wand", "staff", "orb"), entities.Focus),
        "token": spell.TokenSpell,
        "plebeian": spell.PlebeianSpell,
    }
    kind = str(record_data.get("kind", record_data.get("system")))
    if kind not in record_types:
        raise GrimoireError(
            f"{source}: expected a book, a one-shot or a generator's --json output, not {kind!r:.40}"
        )
    return parse_model(record_types[kind], record_data, source)


@lru_cache(maxsize=64)
def _load_cached_record(path: Path) -> Any:
    """The name of `path` is the digest of its content, so a cached record cannot be stale."""
    return parse_record(read_json(path, MAX_MB), path)
