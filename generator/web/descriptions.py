"""The JSON that describes a record or a casting to the browser."""

from generator import api
from generator.editing.oneshot import extract_book, list_parts
from generator.model.appearance import Layout
from generator.model.book import Book
from generator.model.style_registry import list_styles
from generator.services.casting import CastingResult
from generator.services.standalone_records import StandaloneRecord, StoredRecord
from generator.storage import undo_history
from generator.storage.serialization import get_book
from generator.views import gm_entities
from generator.views.document import Paragraph
from generator.views.entity_registry import list_saved_entity_kinds
from generator.web import downloads, editor_panels, sheets
from generator.web.repository import BookRepository
from generator.web.requests import ViewQuery
from generator.web.revisions import compute_spell_revision


def describe_record(repository: BookRepository, record_id: str, query: ViewQuery) -> dict[str, object]:
    loaded_record = repository.load_record(record_id)
    record = loaded_record.record
    description = describe_outputs(record, loaded_record.saved_layout, query)
    if not query.for_gm:
        return description
    description |= {
        "title": record.title,
        "seed": record.seed,
        "revision": loaded_record.revision,
        "warning": repository.reprints.errors.get(loaded_record.file, ""),
    }
    if isinstance(record, StandaloneRecord):
        if kind := list_saved_entity_kinds().get(record.kind):
            description["parts"] = [
                {"name": name, "label": label} for name, label in kind.list_parts(record.entity).items()
            ]
            description["can_undo"] = undo_history.can_undo(loaded_record.file)
        return description
    book = get_book(record)
    description["system"] = book.options.system
    description["setting"] = book.options.effective_setting
    description["spells"] = {
        spell.id: {
            "name": spell.name,
            "revision": compute_spell_revision(book, spell),
            "has_picture": bool(spell.picture),
        }
        for spell in book.spells
    }
    description["can_undo"] = undo_history.can_undo(loaded_record.file)
    if isinstance(record, Book):
        return description | {"panels": editor_panels.build_panels(record)}
    return description | {
        "clues": [clue._asdict() for clue in api.list_clues(record)],
        "parts": [{"name": name, "label": label} for name, label in list_parts(record).items()],
        "panels": editor_panels.build_panels(extract_book(record)) if record.history.digests else None,
    }


def describe_outputs(record: StoredRecord, saved_layout: Layout, query: ViewQuery) -> dict[str, object]:
    """Return the sheets and downloads of `query.view`. This is all that the Player view receives."""
    layout = query.override_layout(saved_layout)
    part_names = {name: f"lot-{lot.lot_number}" for name, lot in downloads.list_lot_downloads(record).items()}
    return {
        "public_title": sheets.get_public_title(record),
        "saved_layout": saved_layout.model_dump(include={"low_ink", "stats", "bleed"}),
        "styles": list(list_styles()),
        "sheets": [
            {"id": sheet.id, "label": sheet.label, "target_id": sheet.target_id}
            for sheet in sheets.list_sheets(record, layout, for_gm=query.for_gm)
        ],
        "downloads": [
            {
                "name": name,
                "label": label,
                "filename": downloads.format_filename(record, name),
                "part": part_names.get(name),
            }
            for name, label in downloads.list_downloads(record, for_gm=query.for_gm).items()
        ],
    }


def describe_casting(casting: CastingResult, book: Book) -> dict[str, object]:
    called_entities = [
        {
            "title": section.title,
            "lines": [
                f"{block.label}: {block.text}".removeprefix(": ")
                for block in section.blocks
                if isinstance(block, Paragraph)
            ],
        }
        for entity in casting.called
        for section in gm_entities.build_entity_sections(entity, book)
    ]
    return {
        "spell": casting.spell,
        "odds": casting.odds,
        "steps": casting.steps,
        "result": casting.outcome["result"],
        "called": called_entities,
    }
