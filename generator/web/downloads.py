"""The files that each view can download."""

import io
import zipfile
from typing import NamedTuple

from flask import Response, send_file

from generator.exporters.registry import list_exporters
from generator.model.appearance import Layout
from generator.model.hoard import Hoard
from generator.model.oneshot import OneShot
from generator.rendering.pages.document import build_document_job
from generator.services import render_jobs
from generator.services.export import build_export_files
from generator.services.hoard_lots import build_lot_record
from generator.services.map_files import MAP_FILE_LABELS, list_map_filenames, render_map_file
from generator.services.reveal import list_clues
from generator.services.rulesets import NO_RULESET
from generator.services.standalone_records import StandaloneRecord, StoredRecord
from generator.text.filenames import make_file_stem
from generator.views.document import Document
from generator.views.entity_registry import list_saved_entity_kinds
from generator.web import sheets
from generator.web.requests import ViewQuery

_STANDALONE_LABELS = {"handout.pdf": "Players’ PDF", "key.pdf": "GM’s PDF"}
_HANDOUT_SUFFIX = "-handout.pdf"
_MEDIA_TYPES = {"pdf": "application/pdf", "zip": "application/zip", "png": "image/png"}


class LotDownload(NamedTuple):
    hoard: Hoard
    lot_number: int
    filename: str


def list_lot_downloads(record: StoredRecord) -> dict[str, LotDownload]:
    """Return the files of a hoard's real lots, by download name. The names are GM-only."""
    if not (isinstance(record, StandaloneRecord) and isinstance(record.entity, Hoard)):
        return {}
    return {
        f"lot-{number}-{filename}": LotDownload(record.entity, number, filename)
        for number in record.entity.real_lot_numbers
        for filename in _STANDALONE_LABELS
    }


def list_downloads(record: StoredRecord, *, for_gm: bool) -> dict[str, str]:
    """Return labels by download name. Players get no GM file and no unrevealed clue."""
    if isinstance(record, StandaloneRecord):
        labels = {"handout.pdf": _STANDALONE_LABELS["handout.pdf"]}
        labels |= {name: MAP_FILE_LABELS[name] for name in list_map_filenames(record)}
        if record.kind not in list_saved_entity_kinds():
            labels["cards.pdf"] = "Cards"
        else:
            labels |= _list_export_downloads(for_gm=for_gm)
        lot_labels = {
            name: _STANDALONE_LABELS[lot.filename] for name, lot in list_lot_downloads(record).items()
        }
        return labels | {"key.pdf": _STANDALONE_LABELS["key.pdf"]} | lot_labels if for_gm else labels
    player_filename, gm_filename = render_jobs.get_pdf_filenames(record)
    labels = {
        player_filename: "Players’ PDF",
        "booklet.pdf": "Booklet (flip on the short edge)",
        "cards.pdf": "Cards (flip on the long edge)",
        "worksheet.pdf": "Players’ worksheet",
    }
    if isinstance(record, OneShot):
        labels |= {name: MAP_FILE_LABELS[name] for name in list_map_filenames(record)}
        labels |= {clue.filename: clue.label for clue in list_clues(record) if clue.revealed or for_gm}
    if for_gm:
        labels[gm_filename] = "GM’s PDF"
        labels |= {
            f"{key}{_HANDOUT_SUFFIX}": sheets.format_handout_label(record, key)
            for key in sheets.map_entity_handout_sheets(record, Layout())
        }
    return labels | _list_export_downloads(for_gm=for_gm)


def _list_export_downloads(*, for_gm: bool) -> dict[str, str]:
    audience_labels = {"player": "for players", **({"gm": "for the GM"} if for_gm else {})}
    return {
        f"{name}-{audience}.zip": f"{label}, {audience_label}"
        for audience, audience_label in audience_labels.items()
        for name, label in list_exporters().items()
    }


def format_filename(record: StoredRecord, name: str) -> str:
    """Return the filename that the browser saves download `name` as. It has no GM-only text."""
    return f"{make_file_stem(sheets.get_public_title(record))}-{name}"


def build_download(record: StoredRecord, name: str, layout: Layout) -> bytes:
    if map_file := render_map_file(name, record):
        return map_file
    if lot_download := list_lot_downloads(record).get(name):
        lot_record = build_lot_record(lot_download.hoard, lot_download.lot_number)
        job = render_jobs.build_job(lot_download.filename, lot_record, layout)
    elif sheet := sheets.map_entity_handout_sheets(record, layout).get(name.removesuffix(_HANDOUT_SUFFIX)):
        job = sheet.create_job()
    elif name.endswith(".pdf"):
        job = render_jobs.build_job(name, record, layout)
    else:
        export_format, audience = name.removesuffix(".zip").rsplit("-", 1)
        return _build_export_archive(record, export_format, audience, layout)
    return render_jobs.render_pdfs([name], lambda _: job, layout)[name]


def send_attachment(content: bytes, filename: str) -> Response:
    media_type = _MEDIA_TYPES.get(filename.rpartition(".")[2], "application/octet-stream")
    return send_file(io.BytesIO(content), mimetype=media_type, as_attachment=True, download_name=filename)


def send_document_pdf(document: Document, query: ViewQuery) -> Response:
    layout, filename = query.override_layout(Layout()), f"{make_file_stem(document.title)}.pdf"
    pdfs = render_jobs.render_pdfs([filename], lambda _: build_document_job(document, layout), layout)
    return send_attachment(pdfs[filename], filename)


def _build_export_archive(record: StoredRecord, export_format: str, audience: str, layout: Layout) -> bytes:
    print_options = layout.model_dump(include={"style", "paper", "low_ink", "stats", "bleed", "ruleset"})
    print_options["ruleset"] = layout.ruleset or NO_RULESET
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in build_export_files(record, export_format, audience, **print_options).items():
            archive.writestr(zipfile.ZipInfo(path), content)
    return buffer.getvalue()
