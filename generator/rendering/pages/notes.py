"""Measures and lays out owners' notes."""

import random
from typing import NamedTuple

from markupsafe import Markup

from generator.rendering.art import doodles
from generator.rendering.art.canvas import Canvas
from generator.rendering.context import RenderContext
from generator.rendering.measurements import (
    COLUMN_GAP,
    NOTE_LINE_HEIGHT,
    REPLY_INDENT,
    REPLY_LINE_HEIGHT,
    SLIP_BORDER,
    SLIP_PADDING,
)
from generator.views.handout import NoteView

NOTE_GAP = 2.6
_SLIP_INSET = 2 * (SLIP_PADDING + SLIP_BORDER)
_MARK_PREFIX = "† "


class NoteLayout(NamedTuple):
    """Lengths are in millimetres, and `rotation` is in degrees. `marks` is the SVG below the text.

    A slip is a separate, taped-in piece of paper. `reference_mark` also stands at the word that the note answers,
    and `arrow` points from the margin to that word's paragraph.
    """

    note: NoteView
    font_size: float
    line_height: float
    rotation: float
    margin_top: float
    is_slip: bool
    marks: Markup
    reference_mark: str = ""
    arrow: Markup = Markup()


def _get_line_height(context: RenderContext, scale: float) -> float:
    return (REPLY_LINE_HEIGHT if context.style.is_thread else NOTE_LINE_HEIGHT) * scale


def measure_note(
    context: RenderContext, note: NoteView, width: float, scale: float, *, is_slip: bool = False
) -> float:
    """Return the height of `note` in millimetres, without the gap above it."""
    handwriting_style, inset = context.hands[note.owner_index], _SLIP_INSET if is_slip else 0
    text_width = width - inset - REPLY_INDENT * context.style.is_thread
    # A reply opens with its signature, and the mark's width also allows for that being bold.
    first_text, last_text = (note.signed, note.text) if context.style.is_thread else (note.text, note.signed)
    line_count = handwriting_style.font.count_lines(
        f"{_MARK_PREFIX}{first_text} {last_text}", handwriting_style.font_size * scale, text_width
    )
    marks_height = doodles.TALLY_HEIGHT if note.tries and not context.style.is_thread else 0
    return line_count * _get_line_height(context, scale) + inset + marks_height


def layout_note(
    context: RenderContext,
    rng: random.Random,
    note: NoteView,
    width: float,
    scale: float,
    margin_top: float,
    *,
    is_slip: bool = False,
    striking_owner_index: int | None = None,
) -> NoteLayout:
    canvas, marks_width = Canvas(rng, colour=f"hand{note.owner_index}"), width - _SLIP_INSET
    marks_svg, is_handwritten = Markup(), not context.style.is_thread
    if note.tries and is_handwritten:
        doodles.draw_tally(canvas, note.tries, marks_width)
        if striking_owner_index is not None:
            doodles.draw_strike(canvas.select_stroke(f"hand{striking_owner_index}"), note.tries, marks_width)
        alternative_text = "Tally marks" + ", struck out by a later owner" * (
            striking_owner_index is not None
        )
        marks_svg = canvas.render_svg(
            marks_width, doodles.TALLY_HEIGHT, context.colours, alternative_text=alternative_text
        )
    return NoteLayout(
        note=note,
        font_size=context.hands[note.owner_index].font_size * scale,
        line_height=_get_line_height(context, scale),
        # At any width, the rotation moves the end of a line by about a millimetre.
        rotation=rng.uniform(-1, 0.7) * 95 / max(width, 60) * is_handwritten,
        margin_top=margin_top,
        is_slip=is_slip,
        marks=marks_svg,
    )


def render_arrow(context: RenderContext, rng: random.Random, note: NoteView, *, points_right: bool) -> Markup:
    """Return a short arrow that crosses the gap between the margin and the rules."""
    canvas = Canvas(rng, colour=f"hand{note.owner_index}").select_stroke(width=0.25, jitter=0.2)
    points = [
        complex(x if points_right else COLUMN_GAP - x, y) for x, y in ((0.2, 3.4), (1.6, 1.8), (3.7, 1.6))
    ]
    canvas.draw_arrow(*points, head_length=1.3)
    return canvas.render_svg(COLUMN_GAP, 4, context.colours, "arrow", "Arrow to the passage")
