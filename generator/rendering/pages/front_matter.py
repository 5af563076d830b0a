"""Lays out the pages of a bound book that have no spell: cover, bookplate, contents, patrons and endpapers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from generator.rendering import measurements
from generator.rendering.art.canvas import Canvas
from generator.rendering.context import RenderContext
from generator.rendering.pages.notes import NOTE_GAP, NoteLayout, layout_note, measure_note
from generator.rendering.pages.page import Page, get_page_side
from generator.views.document import Emblem
from generator.views.handout import NoteView, SpellPageView, Volume

_HEIGHT_RESERVE = 6
_HEADING_HEIGHT = measurements.HEADING_LINE_HEIGHT + measurements.HEADING_GAP + 1
# How much taller a cover's plate may be than its seal, in millimetres.
_COVER_PLATE_EXTRA_HEIGHT = 14
_CONTENTS_SCALE, _MIN_FILLER_HEIGHT, _EXTRA_ROW_HEIGHT = 1.04, 36, 4.5
_MIN_NOTE_SCALE, _MULTI_PAGE_NOTE_SCALE, _NOTE_SCALE_STEP = 0.85, 1.05, 0.05


class ContentsPlan(NamedTuple):
    """The rows on one page of the table of contents, and the height that they leave."""

    spells: list[SpellPageView]
    free_height: float
    has_preface: bool


class EndnotesPlan(NamedTuple):
    """The endnotes on one page, and the height available to them."""

    notes: list[NoteView]
    height: float


def layout_cover(context: RenderContext, volume: Volume, page_index: int) -> list[Page]:
    rng, frame, cover_design = context.create_rng("cover"), context.get_frame(page_index), context.style.cover
    colours = context.colours | ({"tooling": "#8a6a24", "shadow": "#8d8574"} if context.low_ink else {})
    cover_design.draw_ornaments(canvas := Canvas(rng), frame)
    panel_width, font = context.page_width - 62, context.display_font
    title_size = font.fit_font_size(context.title, panel_width - 12, 14, 3, 3)
    title_line_count = font.count_lines(context.title, title_size, panel_width - 12)
    free_height = context.page_height - 118 - title_line_count * title_size * measurements.COVER_TITLE_LEADING
    seal_size = max(20, min(68, free_height + (_COVER_PLATE_EXTRA_HEIGHT if volume.plate else 0)))
    seal_colours = dict.fromkeys(("ink", "accent"), colours[cover_design.seal_colour])
    variant_count = cover_design.title_word_variant_count
    template_variables = {
        "panel_top": cover_design.panel_top + (free_height - seal_size) / 2,
        "panel_width": panel_width,
        "title_size": title_size,
        "title_words": [
            (word, rng.randrange(variant_count)) for word in context.title.split() if variant_count
        ],
        "seal": context.add_illustration(
            volume.plate,
            panel_width,
            seal_size,
            ink=colours[cover_design.seal_colour],
            medium=cover_design.medium,
        )
        if volume.plate
        else context.render_seal(
            _create_book_emblem(volume, 0), panel_width, seal_size, colour_overrides=seal_colours
        ),
    }
    background_url = context.add_texture(
        rng,
        frame,
        (cover_design.colours[volume.cover], cover_design.stain_colour),
        cover_design.roughness,
        [*context.wear, context.style.paper_stain],
    )
    return [
        Page(
            "cover",
            get_page_side(frame),
            background_url,
            context.render_border(canvas, colours),
            template_variables,
        )
    ]


def layout_bookplate(context: RenderContext, volume: Volume, page_index: int) -> list[Page]:
    font_size, width = context.settings.body_size * 1.08, measurements.BOOKPLATE_WIDTH
    line_count = context.italic_font.count_lines(volume.warning, font_size, width)
    line_count += context.body_font.count_lines(
        volume.compiler, font_size * measurements.BOOKPLATE_NAME_SCALE, width
    )
    plate_height = 70 + line_count * font_size * 1.4
    notes, _ = _layout_wide_notes(
        context, volume.inscriptions, context.content_height - plate_height - _HEIGHT_RESERVE, 1.55
    )
    template_variables = {
        "font_size": font_size,
        "seal": context.render_seal(_create_book_emblem(volume, 1), width, 36),
        "notes": notes,
    }
    return [create_page(context, "bookplate", page_index, template_variables)]


def plan_contents(
    context: RenderContext, volume: Volume, spell_views: Sequence[SpellPageView]
) -> list[ContentsPlan]:
    """Divide the table of contents between pages. The first page also has the preface."""
    font_size, width = context.settings.body_size * _CONTENTS_SCALE, context.content_width
    line_height, page_height = font_size * context.settings.leading, context.content_height - _HEIGHT_RESERVE
    preface_line_count = context.body_font.count_lines(volume.preface, font_size, width, font_size)
    preface_line_count += context.italic_font.count_lines(volume.byline, font_size, width)
    plans = [ContentsPlan([], page_height - 2 * _HEADING_HEIGHT - preface_line_count * line_height - 6, True)]
    name_width = width - measurements.CONTENTS_NUMBER_WIDTH - measurements.CONTENTS_RANK_WIDTH
    for spell in spell_views:
        row_height = context.body_font.count_lines(spell.name, font_size, name_width) * line_height + 1.4
        if row_height > plans[-1].free_height:
            plans.append(ContentsPlan([], page_height, False))
        plan = plans[-1]
        plans[-1] = plan._replace(spells=[*plan.spells, spell], free_height=plan.free_height - row_height)
    return plans


def layout_contents(
    context: RenderContext, volume: Volume, plan: ContentsPlan, page_index: int
) -> list[Page]:
    row_count = max(1, len(plan.spells))
    has_filler = plan.free_height - _EXTRA_ROW_HEIGHT * row_count >= _MIN_FILLER_HEIGHT
    extra_row_height = _EXTRA_ROW_HEIGHT if has_filler else max(0, plan.free_height) / row_count
    extra_row_height = min(extra_row_height, 2 * _EXTRA_ROW_HEIGHT)
    template_variables = {
        "font_size": context.settings.body_size * _CONTENTS_SCALE,
        "has_preface": plan.has_preface,
        "spells": plan.spells,
        "row_padding": 0.6 + extra_row_height / 2,
        "filler": _render_filler(
            context, volume, page_index, plan.free_height - extra_row_height * len(plan.spells)
        ),
    }
    return [create_page(context, "contents", page_index, template_variables, has_all_stains=False)]


def plan_endnotes(context: RenderContext, volume: Volume) -> list[EndnotesPlan]:
    """Divide the endnotes between the patrons' page and, if they cannot fit it at any scale, further pages."""
    page_height, width = context.content_height - _HEIGHT_RESERVE, _get_wide_note_width(context)
    plans = [EndnotesPlan([], page_height - _HEADING_HEIGHT - _measure_patrons(context, volume))]
    min_height = sum(
        measure_note(context, note, width, _MIN_NOTE_SCALE) + NOTE_GAP for note in volume.endnotes
    )
    scale = _MIN_NOTE_SCALE if min_height <= plans[0].height else _MULTI_PAGE_NOTE_SCALE
    free_height = plans[0].height
    for note in volume.endnotes:
        note_height = measure_note(context, note, width, scale) + NOTE_GAP
        if note_height > free_height:
            plans.append(EndnotesPlan([], page_height))
            free_height = page_height
        plans[-1].notes.append(note)
        free_height -= note_height
    return plans


def layout_patrons(context: RenderContext, volume: Volume, first_page_index: int) -> list[Page]:
    pages, seal_size = [], measurements.PATRON_SEAL_SIZE
    for page_index, plan in enumerate(plan_endnotes(context, volume), first_page_index):
        patrons = volume.patrons if page_index == first_page_index else ()
        notes, free_height = _layout_wide_notes(context, plan.notes, plan.height, 1.35)
        template_variables = {
            "font_size": context.settings.body_size,
            "patrons": [
                (patron, context.render_seal(patron.emblem, seal_size, seal_size)) for patron in patrons
            ],
            "notes": notes,
            "filler": _render_filler(context, volume, page_index, free_height),
        }
        pages.append(create_page(context, "patrons", page_index, template_variables))
    return pages


def layout_endpaper(context: RenderContext, volume: Volume, page_index: int) -> list[Page]:
    """Lay out a page without text, which pads a booklet to a multiple of four pages."""
    seal_size = context.content_height * 0.375
    template_variables = {
        "seal": context.render_seal(_create_book_emblem(volume, page_index), context.content_width, seal_size)
    }
    return [create_page(context, "endpaper", page_index, template_variables)]


def create_page(
    context: RenderContext,
    page_kind: str,
    page_index: int,
    template_variables: dict[str, Any],
    *,
    has_all_stains: bool = True,
) -> Page:
    rng, frame = context.create_rng(page_kind, page_index), context.get_frame(page_index)
    context.style.draw_border(canvas := Canvas(rng), frame)
    background_url = context.add_page_background(rng, frame, has_all_stains=has_all_stains)
    return Page(
        page_kind, get_page_side(frame), background_url, context.render_border(canvas), template_variables
    )


def _create_book_emblem(volume: Volume, patron_index: int) -> Emblem:
    """Return the book's sigil in a patron's frame. `patron_index` wraps around."""
    return Emblem(
        volume.patrons[patron_index % len(volume.patrons)].emblem.seal, volume.compiler, volume.title
    )


def _render_filler(context: RenderContext, volume: Volume, page_index: int, height: float) -> Markup:
    """Return a seal that fills `height` mm, or nothing if `height` is too small."""
    if height < _MIN_FILLER_HEIGHT:
        return Markup()
    emblem = _create_book_emblem(volume, page_index)
    return context.render_seal(emblem, context.content_width, min(height - 4, 60), flourishes=True)


def _layout_wide_notes(
    context: RenderContext, notes: Sequence[NoteView], height: float, max_scale: float
) -> tuple[list[NoteLayout], float]:
    """Lay out full-width notes at the largest scale that fits `height`, and return the height that remains."""
    rng, width = context.create_rng("notes", len(notes)), _get_wide_note_width(context)
    for step_index in range(round((max_scale - _MIN_NOTE_SCALE) / _NOTE_SCALE_STEP) + 1):
        scale = max_scale - _NOTE_SCALE_STEP * step_index
        note_gap = 4 if scale > 1.1 else NOTE_GAP
        free_height = height - sum(measure_note(context, note, width, scale) + note_gap for note in notes)
        if free_height >= 0:
            break
    extra_gap = min(14, max(0, free_height) / (len(notes) + 1))
    note_layouts = [layout_note(context, rng, note, width, scale, note_gap + extra_gap) for note in notes]
    return note_layouts, free_height - extra_gap * len(notes)


def _get_wide_note_width(context: RenderContext) -> float:
    return context.content_width - 2 * measurements.WIDE_NOTE_INDENT


def _measure_patrons(context: RenderContext, volume: Volume) -> float:
    """Return the height of the patrons' entries, in millimetres."""
    font_size, width = context.settings.body_size, context.content_width - measurements.PATRON_TEXT_OFFSET
    height = 0.0
    for patron in volume.patrons:
        name_line_count = context.label_font.count_lines(
            patron.name, font_size * measurements.PATRON_NAME_SCALE, width
        )
        line_count = context.body_font.count_lines(patron.repute, font_size, width) + 1.2 * name_line_count
        text_height = line_count * font_size * context.settings.leading + 1
        height += max(measurements.PATRON_SEAL_SIZE, text_height) + measurements.PATRON_GAP
    return height
