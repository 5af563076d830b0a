"""Sheets: the separately rendered units that the browser lists and displays."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from copy import replace
from functools import lru_cache, partial
from typing import NamedTuple

from generator.editing.parts import ENTITY_PARTS
from generator.generation.ruleset_conversion import convert_record
from generator.model.appearance import Layout
from generator.model.book import Book
from generator.model.oneshot import OneShot
from generator.rendering.job import RenderJob
from generator.rendering.pages.document import build_document_job
from generator.rendering.pages.handout import build_handout_job, list_sheet_names
from generator.services import render_jobs
from generator.services.map_files import find_player_map
from generator.services.standalone_records import StandaloneRecord, StoredRecord
from generator.storage.serialization import SavedRecord, get_book
from generator.views import gm_entities, player
from generator.views.document import Document
from generator.views.handout import PROP_TITLES, Handout
from generator.web import search
from generator.web.editor_panels import SCROLL_TARGET_ID
from generator.web.html_pages import HtmlPage, convert_job
from generator.web.repository import LoadedRecord, RecordNotFoundError

_SHEET_LABELS = {
    "list": "The players’ list",
    "map": "The players’ map",
    "characters": "Ready characters",
    "loose": "A loose scroll",
    "patrons": "The patrons",
    **PROP_TITLES,
}


class Sheet(NamedTuple):
    """`id` is stable when spells are added or removed. `target_id` is the spell id or entity key shown."""

    id: str
    label: str
    create_job: Callable[[], RenderJob]
    target_id: str | None = None
    iter_texts: Callable[[], Iterable[str]] = tuple


def build_base_handout(record: StoredRecord, layout: Layout) -> Handout:
    """Return the players' pages, without a one-shot's clues."""
    if isinstance(record, OneShot):
        return player.build_oneshot_handout(replace(record, revealed=()), stats=layout.stats)
    if isinstance(record, StandaloneRecord):
        return render_jobs.build_entity_handout(record, layout)
    return player.build_book_handout(get_book(record), stats=layout.stats)


def get_public_title(record: StoredRecord) -> str:
    if isinstance(record, StandaloneRecord):
        return "Map" if find_player_map(record) else build_base_handout(record, Layout()).title
    return get_book(record).title


def list_sheets(record: StoredRecord, layout: Layout, *, for_gm: bool) -> list[Sheet]:
    record = convert_record(record, layout.ruleset)
    sheets = list(_iter_handout_sheets(record, layout))
    if isinstance(record, OneShot):
        sheets += _iter_clue_sheets(record, layout, for_gm=for_gm)
    if not for_gm:
        return sheets
    create_gm_job = partial(render_jobs.build_job, render_jobs.get_pdf_filenames(record)[1], record, layout)
    label = "GM key" if isinstance(record, Book) else "GM pages"
    gm_sheet = Sheet("key", label, create_gm_job, None, partial(_iter_gm_texts, record))
    if isinstance(record, StandaloneRecord):
        return [gm_sheet, *sheets]
    entity_sheets = [
        _create_entity_sheet(record, key, layout) for key in ENTITY_PARTS if getattr(record, key)
    ]
    if isinstance(record, OneShot):
        return [gm_sheet, *sheets, *entity_sheets]
    handout_sheets = [
        sheet._replace(label=format_handout_label(record, key))
        for key, sheet in map_entity_handout_sheets(record, layout).items()
    ]
    return [*sheets, gm_sheet, *entity_sheets, *handout_sheets]


@lru_cache(maxsize=256)
def render_sheet(loaded_record: LoadedRecord, sheet_id: str, layout: Layout, for_gm: bool) -> HtmlPage:
    """Return one of the sheets that `list_sheets` gives this audience, or the first if `sheet_id` is empty."""
    for sheet in list_sheets(loaded_record.record, layout, for_gm=for_gm):
        if sheet_id in (sheet.id, ""):
            return convert_job(sheet.create_job())
    raise RecordNotFoundError(f"Sheet {sheet_id!r} does not exist in this view.")


def format_handout_label(record: StoredRecord, entity_key: str) -> str:
    return f"The {entity_key}’s {getattr(record, entity_key).handout.kind}"


def map_entity_handout_sheets(record: StoredRecord, layout: Layout) -> dict[str, Sheet]:
    """Return a book's rival's letter, stalker's note and familiar's terms, by entity key. They are not bound in."""
    if not isinstance(record, Book):
        return {}
    handout = Handout(record.title, record.style, record.options.effective_setting == "modern")
    return {
        key: _create_handout_sheet(
            f"entity-{key}",
            PROP_TITLES[entity.handout.kind],
            handout._replace(props=(entity.handout,)),
            layout,
        )
        for key in ENTITY_PARTS
        if (entity := getattr(record, key))
    }


def _create_handout_sheet(sheet_id: str, label: str, handout: Handout, layout: Layout) -> Sheet:
    create_job = partial(build_handout_job, handout, layout)
    return Sheet(sheet_id, label, create_job, None, partial(search.iter_handout_texts, handout))


def _iter_gm_texts(record: StoredRecord) -> Iterator[str]:
    return search.iter_document_texts(
        gm_entities.build_standalone_document([record.entity], record.seed, record.source)
        if isinstance(record, StandaloneRecord)
        else render_jobs.build_gm_view(record)
    )


def _iter_handout_sheets(record: StoredRecord, layout: Layout) -> Iterator[Sheet]:
    if isinstance(record, StandaloneRecord) and find_player_map(record):
        yield Sheet("map", "The players’ map", partial(render_jobs.build_job, "handout.pdf", record, layout))
        return
    handout = build_base_handout(record, layout)
    spells = iter(enumerate(() if isinstance(record, StandaloneRecord) else get_book(record).spells, 1))
    name_counts: Counter[str] = Counter()
    for index, name in enumerate(list_sheet_names(handout, layout)):
        create_job = partial(build_handout_job, handout, layout, sheet_index=index)
        iter_texts = partial(search.iter_sheet_texts, handout, name, name_counts[name])
        if name.startswith("spell-"):
            number, spell = next(spells)
            yield Sheet(f"spell-{spell.id}", f"{number}. {spell.name}", create_job, spell.id, iter_texts)
        else:
            name_counts[name] += 1
            label = _SHEET_LABELS.get(name, name.capitalize())
            is_book_scroll = name == "loose" and not isinstance(record, StandaloneRecord)
            target_id = SCROLL_TARGET_ID if is_book_scroll else None
            yield Sheet(f"{name}-{name_counts[name]}", label, create_job, target_id, iter_texts)


def _iter_clue_sheets(oneshot: OneShot, layout: Layout, *, for_gm: bool) -> Iterator[Sheet]:
    for clue in render_jobs.build_clue_views(oneshot, layout):
        is_revealed = clue.id in oneshot.revealed
        if is_revealed or for_gm:
            label = clue.label if is_revealed else f"{clue.label} (hidden)"
            yield _create_handout_sheet(f"clue-{clue.id}", label, clue.handout, layout)


def _create_entity_sheet(record: SavedRecord, entity_key: str, layout: Layout) -> Sheet:
    def build_document() -> Document:
        entity = getattr(record, entity_key)
        sections = tuple(gm_entities.build_entity_sections(entity, get_book(record)))
        return Document(entity.name, sections, entity_per_page=True)

    return Sheet(
        entity_key,
        f"The {entity_key}",
        lambda: build_document_job(build_document(), layout),
        entity_key,
        lambda: search.iter_document_texts(build_document()),
    )
