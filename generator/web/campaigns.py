"""The campaigns that the server offers, addressed by opaque id."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from generator import api
from generator.campaign.lookup import parse_text
from generator.errors import GrimoireError
from generator.storage import campaign_store, serialization
from generator.web.shelf import get_record_id


class CampaignNotFoundError(GrimoireError):
    """No campaign has the requested id."""


class CampaignRepository:
    """Has the campaigns directly in `output_directory`, and those in `other_directories`."""

    def __init__(self, output_directory: Path, other_directories: Sequence[Path] = ()) -> None:
        self.output_directory = output_directory
        self._other_files = [campaign_store.CampaignStore(directory).path for directory in other_directories]
        self._files_by_id: dict[str, Path] = {}

    def _scan_files(self) -> dict[str, Path]:
        root_directory = self.output_directory.resolve()
        files = root_directory.glob(f"*/{campaign_store.FILENAME}")
        local_files = [file for file in files if file.resolve().is_relative_to(root_directory)]
        self._files_by_id = {get_record_id(file): file for file in (*local_files, *self._other_files)}
        return self._files_by_id

    def find_directory(self, campaign_id: str) -> Path:
        if file := self._files_by_id.get(campaign_id) or self._scan_files().get(campaign_id):
            return file.parent
        raise CampaignNotFoundError(f"Campaign {campaign_id!r:.40} was not found; it was moved or deleted.")

    def list_campaigns(self) -> list[dict[str, object]]:
        """Return the campaigns, the last changed first. An unreadable one has only its directory's name."""
        entries: list[tuple[float, dict[str, object]]] = []
        for campaign_id, file in self._scan_files().items():
            entry: dict[str, object] = {"id": campaign_id, "name": file.parent.name, "casters": []}
            modified_time = 0.0
            with suppress(GrimoireError, OSError):
                status, modified_time = api.get_campaign_status(file), file.stat().st_mtime
                caster_names = [caster.name for caster in status.casters]
                entry |= {"name": status.name, "system": status.system, "day": status.day}
                entry |= {"casters": caster_names}
            entries.append((modified_time, entry))
        return [entry for _, entry in sorted(entries, key=lambda pair: pair[0], reverse=True)]

    def create_campaign(self, arguments: dict[str, Any]) -> str:
        """`arguments` are keywords of `api.create_campaign`. Return the new campaign's id."""
        name = parse_text("--name", str(arguments.get("name", "")))
        directory = serialization.get_unused_directory(self.output_directory, name)
        api.create_campaign(directory, **arguments)
        return get_record_id(directory / campaign_store.FILENAME)
