"""Lays out a spell's pages, and fills the space that the text leaves with art."""

import random
from itertools import accumulate, chain
from typing import NamedTuple

from markupsafe import Markup

from generator.rendering.art import doodles
from generator.rendering.art.canvas import Canvas
from generator.rendering.art.ornaments import draw_paper_clip
from generator.rendering.context import RenderContext
from generator.rendering.hands import MIN_HAND_COUNT
from generator.rendering.illustrations import ImageAsset
from generator.rendering.measurements import NOTES_COLUMN_WIDTH, PageFrame
from generator.rendering.pages.corrections import find_correction_offset
from generator.rendering.pages.note_anchors import NoteAnchor, find_note_anchors
from generator.rendering.pages.note_placement import NoteLayouter
from generator.rendering.pages.page import Page, get_page_side
from generator.rendering.pages.spell_fitting import (
    MARGIN_SEAL_SIZE,
    MIN_PLATE_HEIGHT,
    MIN_SEAL_SIZE,
    PARAGRAPH_GAP,
    SIDE_PLATE_HEIGHT,
    PagePlan,
    SpellFitter,
    create_spell_fitter,
)
from generator.views.document import Paragraph
from generator.views.handout import CorrectionView, SpellPageView

_MAX_SEAL_SIZE, _SMALL_SEAL_SIZE = 50, 18
_MAX_PLATE_HEIGHT, _PLATE_GAP = 62, 1.5
_SCROLL_COLOURS = ("#e6d2a4", "#8f6630")


class DecoratedParagraph(NamedTuple):
    """A paragraph's text, divided into a large initial and the parts around the word that is annotated."""

    source: Paragraph
    initial: str
    leading_text: str
    anchor: NoteAnchor | None = None
    anchored_text: str = ""
    trailing_text: str = ""
    correction: CorrectionView | None = None


def layout_spell_pages(context: RenderContext, spell: SpellPageView, first_page_index: int) -> list[Page]:
    fitter, rng = create_spell_fitter(context, spell), context.create_rng("spell", spell.number, spell.name)
    plans, pages = fitter.plan_pages(), []
    for page_offset, plan in enumerate(plans):
        frame = context.get_frame(first_page_index + page_offset)
        outer_side = "right" if frame.bound_left else "left"
        notes_side = outer_side if context.settings.margin == "outer" else context.settings.margin
        template_variables = {
            "spell": spell,
            "layout": fitter.layout,
            "is_first": page_offset == 0,
            "is_last": page_offset == len(plans) - 1,
            "title_size": fitter.title_size,
            "stat_lines": fitter.stat_lines,
            "column_width": fitter.column_width,
            "footer_width": fitter.footer_width,
            "font_size": context.settings.body_size * plan.scale,
            "notes_side": notes_side if fitter.layout.has_margin_notes else "none",
            "stamp": rng.choice(context.style.stamps) if context.style.stamps else "",
            "rotation": rng.uniform(-1, 1),
            **_layout_columns(
                context, rng, spell, fitter, plan, is_first=page_offset == 0, notes_side=notes_side
            ),
        }
        is_scroll = context.is_bound and not spell.number
        background_url = (
            context.add_texture(rng, frame, _SCROLL_COLOURS, 16, ("crease", "foxing"))
            if is_scroll
            else context.add_page_background(rng, frame)
        )
        border_svg = _render_border(context, rng, frame, is_scroll=is_scroll)
        number = str(spell.number or "")
        pages.append(
            Page("leaf", get_page_side(frame), background_url, border_svg, template_variables, number)
        )
    return pages


def _layout_columns(
    context: RenderContext,
    rng: random.Random,
    spell: SpellPageView,
    fitter: SpellFitter,
    plan: PagePlan,
    *,
    is_first: bool,
    notes_side: str,
) -> dict[str, object]:
    """Return the template variables of the art, the rules and the notes."""
    plate_position = fitter.layout.plate_position
    plate_height, seal_size = _compute_art_sizes(spell, fitter, plan) if is_first else (0, 0)
    used_height = seal_size + plate_height * (plate_position != "side")
    extra_gap = min(3.5, max(0, plan.free_height - used_height) / (len(plan.paragraphs) + 1))
    has_margin_seal, small_seal = is_first and fitter.has_margin_seal, Markup()
    if is_first and not (seal_size or has_margin_seal) and plan.free_margin_height >= 2 * _SMALL_SEAL_SIZE:
        small_seal = context.render_seal(spell.emblem, NOTES_COLUMN_WIDTH, _SMALL_SEAL_SIZE)
        plan = plan._replace(free_margin_height=plan.free_margin_height - _SMALL_SEAL_SIZE)
    seal_position = (
        "margin"
        if has_margin_seal
        else "top"
        if context.settings.seal == "top" and plate_position != "top"
        else "foot"
    )
    notes = [
        *(margin_note.note for margin_note in plan.margin_notes),
        *chain.from_iterable(plan.footer_columns),
    ]
    # A paragraph has a correction or an anchor, and never both.
    anchorable_paragraphs = [
        paragraph if find_correction_offset(paragraph, spell.correction) is None else Paragraph("")
        for paragraph in plan.paragraphs
    ]
    anchors = [] if context.style.is_thread else find_note_anchors(anchorable_paragraphs, notes)
    # Each paragraph's distance below the top of the margin's first note.
    first_offset = plate_height * (plate_position == "top") + seal_size * (seal_position == "top")
    first_offset -= (MARGIN_SEAL_SIZE + 6) * has_margin_seal + _SMALL_SEAL_SIZE * bool(small_seal)
    paragraph_heights = (
        fitter.measure_paragraph(paragraph, plan.scale) + extra_gap for paragraph in plan.paragraphs
    )
    note_layouter = NoteLayouter(context, rng, plan, spell.notes, anchors)
    plate_width = {"band": context.content_width, "side": NOTES_COLUMN_WIDTH}.get(
        plate_position, fitter.column_width
    )
    return {
        "paragraph_gap": PARAGRAPH_GAP + extra_gap,
        "paragraphs": [
            _decorate_paragraph(
                context,
                paragraph,
                next((margin_note for margin_note in anchors if margin_note.paragraph_index == index), None),
                spell.correction,
            )
            for index, paragraph in enumerate(plan.paragraphs)
        ],
        "seal_position": seal_position if seal_size or has_margin_seal else None,
        "seal": _render_seal(context, spell, fitter, seal_size) if seal_size or has_margin_seal else None,
        "small_seal": small_seal,
        "plate": _add_plate(context, spell, plate_width, plate_height),
        "margin_notes": note_layouter.layout_margin(
            list(accumulate(paragraph_heights, initial=first_offset)), notes_side
        ),
        "footer_columns": note_layouter.layout_footer(fitter.footer_width),
    }


def _compute_art_sizes(spell: SpellPageView, fitter: SpellFitter, plan: PagePlan) -> tuple[float, float]:
    """Return the plate's height and the diameter of the seal in the text column. The plate has priority."""
    if fitter.layout.plate_position == "side":
        return SIDE_PLATE_HEIGHT if spell.illustration else 0, 0
    plate_height = (
        min(max(plan.free_height, MIN_PLATE_HEIGHT), _MAX_PLATE_HEIGHT) if spell.illustration else 0
    )
    plate_height = plan.band_height or plate_height
    seal_size = min(max(plan.free_height - plate_height, MIN_SEAL_SIZE), _MAX_SEAL_SIZE)
    has_seal = not fitter.has_margin_seal and (not plate_height or seal_size >= _SMALL_SEAL_SIZE)
    return plate_height, seal_size if has_seal else 0


def _render_seal(
    context: RenderContext, spell: SpellPageView, fitter: SpellFitter, diameter: float
) -> Markup:
    if not fitter.has_margin_seal:
        return context.render_seal(spell.emblem, fitter.column_width, diameter, flourishes=True)
    canvas, diameter = Canvas(context.create_rng()), MARGIN_SEAL_SIZE - 3
    draw_paper_clip(canvas.apply_transform(3 + 0.6j, 0.8))
    paper_clip = canvas.render_svg(6, 14.5, context.colours, "clip")
    return context.render_seal(spell.emblem, diameter, diameter) + paper_clip


def _add_plate(context: RenderContext, spell: SpellPageView, width: float, height: float) -> ImageAsset | str:
    if not (height and spell.illustration):
        return ""
    return context.add_illustration(
        spell.illustration, width, height - _PLATE_GAP, component_texts=spell.component_texts
    )


def _render_border(
    context: RenderContext, rng: random.Random, frame: PageFrame, *, is_scroll: bool
) -> Markup:
    canvas = Canvas(rng)
    if not is_scroll:
        context.style.draw_border(canvas, frame)
    if not context.style.is_thread and ("ink" in context.wear or rng.random() < 0.15):
        centre = complex(rng.choice((0.3, 0.75)) * frame.width + rng.uniform(-6, 6), frame.height - 6)
        doodles.draw_blot(
            canvas.select_stroke(f"hand{rng.randrange(MIN_HAND_COUNT)}"), centre, rng.uniform(0.8, 2)
        )
    return context.render_border(canvas)


def _decorate_paragraph(
    context: RenderContext, paragraph: Paragraph, anchor: NoteAnchor | None, correction: CorrectionView | None
) -> DecoratedParagraph:
    text = paragraph.text
    initial_letter = (
        text[:1] if paragraph.role == "effect" and context.style.has_initials and text[:1].isalpha() else ""
    )
    if correction and (offset := find_correction_offset(paragraph, correction)) is not None:
        return DecoratedParagraph(
            paragraph,
            initial_letter,
            text[len(initial_letter) : offset],
            trailing_text=text[offset + len(correction.text) :],
            correction=correction,
        )
    if not anchor:
        return DecoratedParagraph(paragraph, initial_letter, text[len(initial_letter) :])
    return DecoratedParagraph(
        paragraph,
        initial_letter,
        text[len(initial_letter) : anchor.start],
        anchor,
        text[anchor.start : anchor.end],
        text[anchor.end :],
    )
