"""Lays out the remnant of a torn-out page, which stands along the binding."""

from bisect import bisect_right
lazy from random import Random

from generator.rendering.art.canvas import Canvas
from generator.rendering.measurements import INNER_MARGIN
from generator.rendering.pages.page import Page, get_page_side
from generator.views.handout import PROP_TITLES
lazy from generator.model.appearance import Prop
lazy from generator.rendering.context import RenderContext

# In millimetres. The tear has one point for each millimetre of the page's height.
_MIN_WIDTH, _MAX_WIDTH, _TEXT_TOP, _MAX_LINE_HEIGHT, _FONT_SCALE = 24, 50, 28, 7.5, 1.25


def layout_stub(context: RenderContext, prop: Prop, page_index: int) -> Page:
    rng, frame = context.create_rng("stub", *prop.lines), context.get_frame(page_index)
    widths = _generate_tear_widths(rng, int(frame.height) + 1)
    binding_x, direction = (0.0, 1) if frame.bound_left else (frame.width, -1)
    canvas = Canvas(rng)
    # The shadow, the paper's exposed fibres and its surface are drawn in that order.
    for colour, overhang in (("stub-shadow", 2.0), ("stub-fibres", 1.2), ("stub-paper", 0.0)):
        tear_points = [
            complex(binding_x + direction * (width + overhang * rng.uniform(0.7, 1.1)), y)
            for y, width in enumerate(widths)
        ]
        canvas.select_fill(colour).draw_line(
            complex(binding_x), *tear_points, complex(binding_x, frame.height), closed=True
        )
    context.style.draw_border(border_canvas := Canvas(rng), frame)
    line_height = min(_MAX_LINE_HEIGHT, (frame.height - 2 * _TEXT_TOP) / max(1, len(prop.lines)))
    font_size = min(context.settings.body_size * _FONT_SCALE, line_height * 0.8)
    lines = []
    for line_index, line in enumerate(prop.lines):
        top = int(_TEXT_TOP + line_index * line_height)
        max_ems = (min(widths[top : top + int(line_height) + 2]) - INNER_MARGIN - 1) / font_size
        lines.append(_truncate_line(context, line, max_ems, keeps_start=frame.bound_left))
    colours = {
        "stub-shadow": "#8d8574",
        "stub-fibres": "#ffffff",
        "stub-paper": "#ffffff" if context.low_ink else context.settings.paper,
    }
    template_variables = {
        "name": PROP_TITLES[prop.kind],
        "lines": lines,
        "top": _TEXT_TOP,
        "font_size": font_size,
        "line_height": line_height,
    }
    return Page(
        "stub",
        get_page_side(frame),
        context.add_page_background(rng, frame),
        context.render_border(canvas, colours) + context.render_border(border_canvas),
        template_variables,
    )


def _generate_tear_widths(rng: Random, point_count: int) -> list[float]:
    widths, slope = [rng.uniform(_MIN_WIDTH + 10, _MAX_WIDTH)], 0.0
    for _ in range(point_count):
        slope = slope * 0.8 + rng.uniform(-0.7, 0.7) + ((_MIN_WIDTH + _MAX_WIDTH) / 2 - widths[-1]) * 0.01
        widths.append(min(_MAX_WIDTH, max(_MIN_WIDTH, widths[-1] + slope)) + rng.uniform(-0.4, 0.4))
    return widths


def _truncate_line(context: RenderContext, line: str, max_ems: float, *, keeps_start: bool) -> str:
    """Return the longest start of `line`, or its longest end, that fits `max_ems`."""
    line = " ".join(line.split())

    def get_fragment(length: int) -> str:
        return line[:length] if keeps_start else line[len(line) - length :]

    length = bisect_right(
        range(1, len(line) + 1),
        max_ems,
        key=lambda length: context.body_font.measure_word(get_fragment(length)),
    )
    return get_fragment(length).strip()
