"""The GM's documents that the table screen opens, and their downloads."""

from pathlib import Path
from typing import Any

from generator import api
from generator.campaign.records import find_book, get_record_kind, map_spells
from generator.generation.ruleset_conversion import convert_record
from generator.model.appearance import Layout
from generator.services import render_jobs
from generator.services.campaign_reports import build_campaign_sheet
from generator.services.map_files import list_map_filenames
from generator.services.standalone_records import StandaloneRecord, StoredRecord
from generator.storage.campaign_store import CampaignStore
from generator.systems.terms import RulesetId, Setting
from generator.views.document import Document
from generator.views.gm_entities import build_standalone_document
from generator.views.gm_spell import build_spell_section
from generator.web import downloads
from generator.web.html_pages import convert_job
from generator.web.repository import RecordNotFoundError


def wrap_source_record(
    record: Any, setting: Setting, ruleset: RulesetId | None
) -> tuple[StoredRecord, Layout]:
    """Return a campaign's copy of a source as a printable record, and its layout in the campaign's `ruleset`."""
    if find_book(record):
        return record, render_jobs.resolve_layout(record.layout, ruleset=ruleset)
    standalone_record = StandaloneRecord(
        kind=get_record_kind(record), title=record.name, seed="", setting=setting, entity=record
    )
    return standalone_record, Layout(ruleset=ruleset)


def load_source_record(directory: Path, source_id: str) -> tuple[StoredRecord, Layout]:
    campaign = CampaignStore(directory).load_campaign()
    record = api.load_campaign_source(directory, source_id)
    return wrap_source_record(record, campaign.setting or "modern", campaign.ruleset)


def list_source_downloads(record: StoredRecord) -> dict[str, str]:
    """Return labels by download name: both audiences' PDFs, any map files, and the PDFs of a hoard's real lots."""
    labels = downloads.list_downloads(record, for_gm=True)
    names = (*render_jobs.get_pdf_filenames(record), *list_map_filenames(record))
    return {name: labels[name] for name in names} | {
        name: f"Lot {lot.lot_number}: {labels[name]}"
        for name, lot in downloads.list_lot_downloads(record).items()
    }


def describe_source_page(directory: Path, source_id: str) -> dict[str, object]:
    """Return the GM's pages of a source as they print, with its downloads."""
    record, layout = load_source_record(directory, source_id)
    job = render_jobs.build_job(render_jobs.get_pdf_filenames(record)[1], record, layout)
    lot_downloads = downloads.list_lot_downloads(record)
    source_downloads = [
        {
            "name": name,
            "label": label,
            "filename": downloads.format_filename(record, name),
            "is_lot": name in lot_downloads,
        }
        for name, label in list_source_downloads(record).items()
    ]
    return {**convert_job(job), "downloads": source_downloads}


def build_campaign_document(directory: Path, kind: str, key: str = "") -> Document:
    """`key` is a spell's key or a stalker's number, according to `kind`."""
    if kind == "sheet":
        return build_campaign_sheet(directory, has_threat_numbers=False)
    store = CampaignStore(directory)
    campaign = store.load_campaign()
    if kind == "spell":
        source_id, _, spell_id = key.partition("/")
        record = convert_record(api.load_campaign_source(directory, source_id), campaign.ruleset)
        if spell := map_spells(record).get(spell_id):
            return Document(spell.name, (build_spell_section(spell),))
    if kind == "stalker":
        for hunt in campaign.hunts:
            if str(hunt.id) == key:
                return build_standalone_document(
                    [convert_record(store.load_record(hunt.digest), campaign.ruleset)], ""
                )
    raise RecordNotFoundError(f"The campaign has no {kind!r:.40} with the key {key!r:.80}.")
