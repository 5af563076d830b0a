"""A campaign's status, and its sheet for the next game. None of these changes the campaign."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from generator.campaign.records import find_book, map_spells
from generator.campaign.threats import remove_threat_numbers
from generator.errors import GrimoireError
from generator.model.campaign import Campaign
from generator.services.arguments import validate_arguments
from generator.storage.campaign_store import CampaignStore
from generator.views.campaign_sheet import build_sheet_document
from generator.views.campaign_status import CampaignStatus, PlayerStatus, build_player_status, build_status
from generator.views.document import Document, Paragraph
lazy from generator.generation.ruleset_conversion import convert_record
lazy from generator.services.campaign import load_campaign_source, read_campaign_log
lazy from generator.services.standalone_printing import print_document, print_entities

_MAX_LEAD_COUNT, _MAX_RECAP_COUNT, _RECAP_SEARCH_COUNT = 3, 5, 40
# The actions whose summaries are events in the game.
_RECAP_ACTIONS = ("cast", "clear", "revive", "publish", "send", "resolve", "note", "give")


@validate_arguments
def get_campaign_status(path: str | Path) -> CampaignStatus:
    return build_status(_load_converted_campaign(CampaignStore(path)))


@validate_arguments
def get_player_status(path: str | Path) -> PlayerStatus:
    return build_player_status(_load_converted_campaign(CampaignStore(path)))


def build_campaign_sheet(path: str | Path, *, has_threat_numbers: bool = True) -> Document:
    store = CampaignStore(path)
    campaign = _load_converted_campaign(store)
    leads = list(islice(_iter_leads(store, campaign), _MAX_LEAD_COUNT))
    recap = list(islice(_iter_recap(path), _MAX_RECAP_COUNT))
    return build_sheet_document(build_status(campaign), leads, recap, has_threat_numbers=has_threat_numbers)


@validate_arguments
def print_campaign_sheet(
    path: str | Path, file: str | Path, *, paper: str | None = None, force: bool = False
) -> list[Path]:
    """Write the sheet for the next game to the PDF `file`."""
    return print_document(build_campaign_sheet(path), file, {"paper": paper}, force=force)


@validate_arguments
def print_campaign_source(
    path: str | Path, name: str, file: str | Path, *, paper: str | None = None, force: bool = False
) -> list[Path]:
    """Write the players' pages of the encounter, hoard or entity `name` to `file`, and the GM's beside it."""
    setting = CampaignStore(path).load_campaign().setting or "modern"
    return print_entities(
        [load_standalone_source(path, name)], file, setting=setting, paper=paper, force=force
    )


def load_standalone_source(path: str | Path, name: str) -> Any:
    """Return the record `name` in the campaign's ruleset."""
    record = convert_record(load_campaign_source(path, name), CampaignStore(path).load_campaign().ruleset)
    if find_book(record):
        raise GrimoireError(
            f"'{record.title}' is a book or a one-shot. Pass its directory to `grimoire print`."
        )
    return record


def _load_converted_campaign(store: CampaignStore) -> Campaign:
    campaign = store.load_campaign()
    return convert_record(campaign, campaign.ruleset) if campaign.ruleset else campaign


def _iter_recap(path: str | Path) -> Iterator[str]:
    """Yield what the casters and the rivals did in the last entries, newest first."""
    for entry, is_undone in reversed(read_campaign_log(path, _RECAP_SEARCH_COUNT)):
        if not is_undone:
            yield from (
                f"Day {event.day}. {remove_threat_numbers(event.text, ())}"
                for event in entry.events[::-1]
                if event.kind == "scheme"
            )
            if entry.action in _RECAP_ACTIONS:
                yield f"Day {entry.day}. {entry.summary}"


def _iter_leads(store: CampaignStore, campaign: Campaign) -> Iterator[Paragraph]:
    """Yield the remedy of each held spell that does not work, first for the memorised ones, newest book first."""
    known_keys = {key for caster in campaign.casters for key in caster.known_spells}
    candidates = [
        (source, entry)
        for source in reversed(campaign.sources)
        for entry in source.spells
        if source.acquired_day
        and entry.page
        and entry.status in ("congested", "discontinued")
        and campaign.get_spell_status(entry) == entry.status
    ]
    for source, entry in sorted(candidates, key=lambda candidate: candidate[1].key not in known_keys):
        record = convert_record(store.load_record(source.digest), campaign.ruleset)
        spell = map_spells(record).get(entry.spell_id)
        if spell and spell.system == "token":
            secret = spell.secret
            yield Paragraph(
                f"{secret.cause} {secret.remedy or secret.lead}", f"{entry.name} ({entry.status})"
            )
