"""Builds an exporter's input from a stored record."""

import hashlib
from functools import partial

from generator.exporters.source import ExportSource
from generator.model.appearance import Layout
from generator.services import render_jobs
from generator.services.map_files import find_player_map
from generator.services.standalone_records import StandaloneRecord, StoredRecord
from generator.storage.serialization import get_book
from generator.views.document import Document, Paragraph, Section
from generator.views.entity_registry import find_entity_kind
from generator.views.handout import Handout, convert_to_document
from generator.views.map_sheet import MAP_LEGEND, MapSheet
lazy from generator.generation.ruleset_conversion import convert_record
lazy from generator.rendering.styles.loader import load_style


def build_export_source(record: StoredRecord, layout: Layout, *, for_gm: bool) -> ExportSource:
    converted_record = convert_record(record, layout.ruleset)
    handout = _build_handout(converted_record, layout)
    documents = [convert_to_document(handout)]
    if for_gm:
        main_document, *clue_documents = _build_gm_documents(converted_record, layout)
        documents = [_copy_illustrations(documents[0], main_document), *clue_documents]
    build_player_job, build_gm_job = (
        partial(render_jobs.build_job, filename, record, layout)
        for filename in render_jobs.get_pdf_filenames(record)
    )
    return ExportSource(
        documents,
        build_gm_job if for_gm else build_player_job,
        handout.title,
        None if handout.maps and not handout.volume else build_player_job,
        load_style(layout.style or handout.style).settings.medium,
    )


def _build_handout(record: StoredRecord, layout: Layout) -> Handout:
    """An encounter's name is GM-only, so a digest of the players' map identifies its files."""
    if not isinstance(record, StandaloneRecord):
        return render_jobs.build_player_view(record, layout)
    handout = render_jobs.build_entity_handout(record, layout)
    if plan := find_player_map(record):
        digest = hashlib.sha256(repr(plan.floors).encode()).hexdigest()[:6]
        return handout._replace(title=f"Map {digest}", maps=(plan,))
    return handout


def _build_gm_documents(record: StoredRecord, layout: Layout) -> list[Document]:
    """Return the main document and, for a one-shot, a second one with a section per clue."""
    if isinstance(record, StandaloneRecord):
        return [_build_entity_document(record)]
    clue_sections = tuple(
        section
        for clue in render_jobs.build_clue_views(record, layout)
        for section in convert_to_document(clue.handout).sections
    )
    # Players see this title when the GM shares a clue, so it is the book's and not the one-shot's.
    clue_document = Document(f"Clues: {get_book(record).title}", clue_sections)
    return [render_jobs.build_gm_view(record, is_compact=False), *([clue_document] if clue_sections else [])]


def _build_entity_document(record: StandaloneRecord) -> Document:
    kind = find_entity_kind(record.entity)
    sheet = kind.build_map_sheet(record.entity)
    sections = [_merge_sheet(sheet)] if sheet else kind.build_gm_sections(record.entity, record.source)
    return Document(f"{record.entity.name}: GM key", tuple(sections))


def _merge_sheet(sheet: MapSheet) -> Section:
    """Return `sheet` as one section, so that it is one note or journal page."""
    blocks = [Paragraph(MAP_LEGEND, role="stats"), *sheet.header.blocks]
    for section in sheet.sections:
        subtitle_blocks = [Paragraph(section.subtitle, role="stats")] if section.subtitle else []
        blocks += [Paragraph(section.title, role="heading"), *subtitle_blocks, *section.blocks]
    return sheet.header._replace(blocks=tuple(blocks), anchor="encounter", site_map=sheet.gm_map)


def _copy_illustrations(player_document: Document, gm_document: Document) -> Document:
    """Return `gm_document` with the illustration of each players' section that has the same title."""
    illustrations = {section.title: section.illustration for section in player_document.sections}
    return gm_document._replace(
        sections=tuple(
            section._replace(illustration=illustrations.get(section.title))
            for section in gm_document.sections
        )
    )
