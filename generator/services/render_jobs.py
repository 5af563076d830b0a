"""Maps a saved record and a layout to output filenames, views and render jobs."""

from collections.abc import Callable, Sequence
from copy import replace
from pathlib import Path
from typing import TypedDict, Unpack

from generator.model.appearance import CardSize, Layout, Paper
from generator.model.book import Book
from generator.model.oneshot import OneShot
from generator.model.style_registry import list_styles
from generator.services.arguments import parse_choice
from generator.services.rulesets import parse_ruleset
from generator.services.standalone_records import StandaloneRecord, StoredRecord
from generator.storage.serialization import SavedRecord, get_book
from generator.systems.registry import get_system
lazy from generator.generation.ruleset_conversion import convert_record
lazy from generator.rendering.booklet import MAX_ENDPAPER_COUNT, impose_booklet
lazy from generator.rendering.job import RenderJob, render_jobs_to_pdf
lazy from generator.rendering.measurements import HALF_SHEET
lazy from generator.rendering.pages.cards import build_cards_job
lazy from generator.rendering.pages.document import build_document_job
lazy from generator.rendering.pages.handout import build_handout_job
lazy from generator.rendering.pages.packet_metrics import can_fit_page
lazy from generator.services.map_files import list_map_filenames
lazy from generator.services.standalone_jobs import build_standalone_gm_job, build_standalone_player_job
lazy from generator.views import player
lazy from generator.views.document import Document
lazy from generator.views.handout import ClueHandout, Handout
lazy from generator.views.key import build_key_document
lazy from generator.views.packet import build_packet_document
lazy from generator.views.worksheet import build_worksheet_document


class PrintOptions(TypedDict, total=False):
    """Layout overrides. An option that is omitted or None keeps its stored value."""

    style: str | Path | None
    paper: str | None
    low_ink: bool | None
    stats: bool | None
    bleed: bool | None
    booklet: bool | None
    worksheet: bool | None
    cards: str | None
    ruleset: str | None


def is_custom_style(layout: Layout) -> bool:
    return layout.style is not None and layout.style not in list_styles()


def resolve_layout(stored_layout: Layout | None = None, **printing: Unpack[PrintOptions]) -> Layout:
    """Apply `printing` to `stored_layout`. A stored style directory is ignored, as a saved book is untrusted."""
    layout = stored_layout or Layout()
    overrides = {key: option_value for key, option_value in printing.items() if option_value is not None}
    for key, allowed_values in (("paper", Paper), ("cards", CardSize)):
        if key in overrides:
            overrides[key] = parse_choice(key, overrides[key], allowed_values)
    overrides["ruleset"] = parse_ruleset(printing.get("ruleset"), layout.ruleset)
    if style := str(overrides.pop("style", "")):
        overrides["style"] = style.lower() if style.lower() in list_styles() else style
    return replace(layout, **{"style": None if is_custom_style(layout) else layout.style} | overrides)


def build_player_view(record: SavedRecord, layout: Layout) -> Handout:
    if isinstance(record, Book):
        return player.build_book_handout(record, stats=layout.stats)
    return player.build_oneshot_handout(record, stats=layout.stats)


def build_gm_view(record: SavedRecord, *, is_compact: bool = True) -> Document:
    return (
        build_key_document(record, is_compact=is_compact)
        if isinstance(record, Book)
        else build_packet_document(record, can_fit_page)
    )


def build_clue_views(record: SavedRecord, layout: Layout) -> list[ClueHandout]:
    """Return all clue handouts of a one-shot, revealed or not. A book has none."""
    return [] if isinstance(record, Book) else player.list_clue_handouts(record, stats=layout.stats)


def get_pdf_filenames(record: StoredRecord) -> tuple[str, str]:
    """Return the filenames of the players' PDF and the GM's PDF."""
    return ("handouts.pdf", "packet.pdf") if isinstance(record, OneShot) else ("handout.pdf", "key.pdf")


def list_output_filenames(record: StoredRecord, layout: Layout) -> list[str]:
    """Return the PDFs that `layout` requests, and any map files."""
    if isinstance(record, StandaloneRecord):
        return [*get_pdf_filenames(record), *list_map_filenames(record)]
    return [
        *get_pdf_filenames(record),
        *list_map_filenames(record),
        *(clue.filename for clue in build_clue_views(record, layout)),
        *["booklet.pdf"] * layout.booklet,
        *["worksheet.pdf"] * layout.worksheet,
        *["cards.pdf"] * bool(layout.cards),
    ]


def list_printable_filenames(record: StoredRecord) -> list[str]:
    """Return every PDF that any layout can request."""
    return list_output_filenames(record, Layout(booklet=True, worksheet=True, cards="poker"))


def build_job(filename: str, record: StoredRecord, layout: Layout) -> RenderJob:
    """Return the job for `filename`, which is one of `list_printable_filenames(record)`."""
    record = convert_record(record, layout.ruleset)
    if isinstance(record, StandaloneRecord):
        return _build_standalone_job(filename, record, layout)
    player_filename, gm_filename = get_pdf_filenames(record)
    if filename == player_filename:
        return build_handout_job(build_player_view(record, layout), layout)
    if filename == gm_filename:
        return build_document_job(build_gm_view(record), layout)
    if filename == "cards.pdf":
        return build_cards_job(player.build_card_handout(record, stats=layout.stats), layout)
    if filename == "worksheet.pdf":
        book = get_book(record)
        worksheet = build_worksheet_document(player.build_book_handout(book), get_system(book.options.system))
        return build_document_job(worksheet, layout)
    if filename == "booklet.pdf":
        # A one-shot's clues are never bound into the booklet.
        handout = player.build_book_handout(get_book(record), stats=layout.stats)
        return build_handout_job(
            handout,
            replace(layout, paper=HALF_SHEET[layout.paper], bleed=False),
            endpaper_count=MAX_ENDPAPER_COUNT,
        )
    clue_handouts = {clue.filename: clue.handout for clue in build_clue_views(record, layout)}
    return build_handout_job(clue_handouts[filename], layout)


def build_entity_handout(record: StandaloneRecord, layout: Layout) -> Handout:
    return player.build_standalone_handout(
        [record.entity], modern=record.setting == "modern", stats=layout.stats
    )


def _build_standalone_job(filename: str, record: StandaloneRecord, layout: Layout) -> RenderJob:
    if filename == "key.pdf":
        return build_standalone_gm_job([record.entity], record.seed, record.source, layout)
    layout = replace(layout, cards=(layout.cards or "poker") if filename == "cards.pdf" else None)
    return build_standalone_player_job(
        [record.entity], record.source, layout, is_modern=record.setting == "modern"
    )


def render_pdfs(
    filenames: Sequence[str], create_job: Callable[[str], RenderJob], layout: Layout
) -> dict[str, bytes]:
    # The GM's job is built quickly, so its layout overlaps with building the other jobs.
    filenames = sorted(filenames, key=lambda filename: filename not in ("key.pdf", "packet.pdf", "gm"))
    render_results = render_jobs_to_pdf(map(create_job, filenames))
    pdfs = {
        filename: render_result.pdf for filename, render_result in zip(filenames, render_results, strict=True)
    }
    if "booklet.pdf" in pdfs:
        pdfs["booklet.pdf"] = impose_booklet(pdfs["booklet.pdf"], layout.paper)
    return pdfs
