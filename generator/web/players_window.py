"""Everything that the players' window receives: the public status, and the sheets that the GM has shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import replace
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

from generator.errors import GrimoireError
from generator.generation.ruleset_conversion import convert_record
from generator.model.appearance import Layout
from generator.model.oneshot import OneShot
from generator.services.standalone_records import StandaloneRecord
from generator.storage.campaign_store import CampaignStore
from generator.storage.serialization import SavedRecord, get_book
from generator.systems.terms import RulesetId, Setting
from generator.text.digests import compute_digest
from generator.views.campaign_status import build_player_status
from generator.web import sheets
from generator.web.campaign_documents import wrap_source_record
from generator.web.html_pages import HtmlPage, convert_job
from generator.web.repository import RecordNotFoundError

_UNNUMBERED_ITEM_IDS = ("cover", "bookplate", "contents", "patrons", "map", "characters")


@contextmanager
def redact_errors() -> Iterator[None]:
    """An error can quote a path or a value from the campaign's files, which are GM-only."""
    try:
        yield
    except GrimoireError, OSError:
        raise RecordNotFoundError("The campaign or the sheet is not available to the players.") from None


def describe_player_status(directory: Path) -> dict[str, object]:
    """A source's id is derived from its GM-only title, so `shown` is replaced by sheets with opaque ids."""
    campaign = CampaignStore(directory).load_campaign()
    status = asdict(build_player_status(campaign))
    del status["shown"]
    shown_sheets = [
        {"id": sheet_id, "label": sheet.label} for sheet_id, sheet in _map_shown_sheets(directory).items()
    ]
    return status | {"system": campaign.system, "sheets": shown_sheets}


def render_shown_sheet(directory: Path, sheet_id: str) -> HtmlPage:
    if sheet := _map_shown_sheets(directory).get(sheet_id):
        return convert_job(sheet.create_job())
    raise RecordNotFoundError(f"Sheet {sheet_id!r:.40} is not shown to the players.")


def _map_shown_sheets(directory: Path) -> dict[str, sheets.Sheet]:
    """An id changes with the source's content, so that the window fetches an edited page again."""
    campaign = CampaignStore(directory).load_campaign()
    return {
        compute_digest(source.digest, sheet.id): sheet
        for source in campaign.sources
        for item_id in campaign.shown.get(source.id, ())
        for sheet in _list_item_sheets(
            directory, source.digest, item_id, campaign.setting or "modern", campaign.ruleset
        )
    }


@lru_cache(maxsize=1_024)
def _list_item_sheets(
    directory: Path, digest: str, item_id: str, setting: Setting, ruleset: RulesetId | None
) -> list[sheets.Sheet]:
    record, layout = wrap_source_record(CampaignStore(directory).load_record(digest), setting, ruleset)
    if isinstance(record, StandaloneRecord):
        return sheets.list_sheets(record, layout, for_gm=False)
    if isinstance(record, OneShot) and item_id.startswith("clue:"):
        record = replace(record, revealed=(item_id.removeprefix("clue:"),))
    public_sheets = [
        *sheets.list_sheets(record, layout, for_gm=False),
        *sheets.map_entity_handout_sheets(convert_record(record, layout.ruleset), layout).values(),
    ]
    if item_id in _UNNUMBERED_ITEM_IDS:
        return [sheet for sheet in public_sheets if sheet.id.rpartition("-")[0] == item_id]
    if item_id.startswith("leaf-"):
        sheet_id = _find_leaf_sheet_id(
            convert_record(record, layout.ruleset), int(item_id.removeprefix("leaf-"))
        )
    else:
        sheet_id = "loose-1" if item_id == "entity:scroll" else item_id.replace(":", "-")
    return [sheet for sheet in public_sheets if sheet.id == sheet_id]


def _find_leaf_sheet_id(record: SavedRecord, leaf_number: int) -> str:
    """`leaf_number` counts in the order of `book.leaves`, and a sheet id in the order of binding."""
    leaf = get_book(record).leaves[leaf_number - 1]
    pages = sheets.build_base_handout(record, Layout()).spell_pages
    bound_leaves = [
        bound_leaf for page in pages for bound_leaf in page.leaves if bound_leaf.kind == leaf.kind
    ]
    return f"{leaf.kind}-{bound_leaves.index(leaf) + 1}"
