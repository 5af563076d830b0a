"""Lays out props: letters, receipts and other loose papers, each with its own outline on its own page."""

import random
from typing import NamedTuple

from generator.model.appearance import Prop
from generator.rendering.art import doodles
from generator.rendering.art.canvas import Canvas
from generator.rendering.art.ornaments import draw_tapered_rule
from generator.rendering.art.seals import draw_seal
from generator.rendering.context import RenderContext
from generator.rendering.font_metrics import load_bundled_font
from generator.rendering.measurements import (
    INNER_MARGIN,
    OUTER_MARGIN,
    PROP_LEADING,
    RECEIPT_PRICE_PERCENT,
    PageFrame,
)
from generator.rendering.pages.page import Page, get_page_side
from generator.views.document import Emblem
from generator.views.handout import PROP_TITLES


class PropDesign(NamedTuple):
    """Lengths are in millimetres. The top and bottom padding leave space for the prop's ornaments."""

    font_name: str
    max_font_size: float
    width: float
    top_padding: float
    bottom_padding: float
    paper_colour: str
    edge: str


_DESIGNS = {
    "letter": PropDesign("MarckScript", 6.2, 126, 14, 30, "#f4eedc", "cut"),
    "terms": PropDesign("Fondamento-Italic", 5.6, 122, 14, 34, "#e9d9b0", "deckle"),
    "note": PropDesign("Caveat", 7.6, 114, 12, 14, "#f1ecdc", "torn"),
    "page": PropDesign("LaBelleAurore", 5.8, 124, 14, 14, "#efe4c6", "torn"),
    "clipping": PropDesign("OldStandard", 4.8, 100, 16, 16, "#e4dcc6", "deckle"),
    "receipt": PropDesign("SpecialElite", 4.6, 100, 16, 18, "#f6f2e6", "pinked"),
    "label": PropDesign("SpecialElite", 5.2, 100, 34, 14, "#e3c795", "tag"),
    "stub": PropDesign("OldStandard", 4.8, 70, 14, 14, "#efe4c6", "torn"),
    "plate": PropDesign("OldStandard-Italic", 4.4, 128, 16, 12, "#f3eedf", "cut"),
}
_SIDE_PADDING, _PLATE_HEIGHT = 10, 42
# Only a star chart fills a portrait frame. Other compositions are a row of objects.
_FULL_PAGE_PLATE_HEIGHT, _FULL_PAGE_CHART_HEIGHT = 88, 124


def layout_prop(context: RenderContext, prop: Prop, *, modern: bool, frame: PageFrame | None = None) -> Page:
    """With a `frame`, the prop is pasted on a page of the book. Without one, it is a loose paper."""
    prop_design, rng = _DESIGNS[prop.kind], context.create_rng("prop", prop.heading, *prop.lines)
    if not modern and prop_design.font_name == "SpecialElite":
        prop_design = prop_design._replace(
            font_name="Fondamento", edge="deckle" if prop_design.edge == "pinked" else prop_design.edge
        )
    font, text_width = load_bundled_font(prop_design.font_name), prop_design.width - 2 * _SIDE_PADDING
    heading_font = load_bundled_font("AbrilFatface") if prop.kind == "clipping" else font
    heading_scale = {"clipping": 1.7, "letter": 1, "page": 1}.get(prop.kind, 1.3)
    line_width = text_width * (1 - RECEIPT_PRICE_PERCENT / 100 if prop.kind == "receipt" else 1)
    plate_height = _PLATE_HEIGHT
    if prop.kind == "plate" and prop.plate:
        plate_height = (
            _FULL_PAGE_CHART_HEIGHT if prop.plate.composition == "chart" else _FULL_PAGE_PLATE_HEIGHT
        )
    for font_size in (prop_design.max_font_size * 0.96**step_index for step_index in range(18)):
        line_count = sum(
            font.count_lines(line.rpartition(" | ")[0] or line, font_size, line_width) + 0.5
            for line in prop.lines
        )
        if prop.heading:
            line_count += (
                heading_font.count_lines(prop.heading, font_size * heading_scale, text_width) * heading_scale
                + 1
            )
        if prop.signed:
            line_count += font.count_lines(prop.signed, font_size, text_width) + 0.5
        height = prop_design.top_padding + line_count * font_size * PROP_LEADING + prop_design.bottom_padding
        height += plate_height if prop.plate else 0
        if height < context.page_height - 20:
            break
    height = min(max(height, context.page_height * 0.62), context.page_height - 16)
    top_left = complex(context.page_width - prop_design.width, context.page_height - height) / 2
    if frame:
        top_left += (INNER_MARGIN - OUTER_MARGIN) / 2 * (1 if frame.bound_left else -1)
    outline_points = [
        top_left + point for point in _generate_outline(rng, prop_design.edge, prop_design.width, height)
    ]
    canvas = Canvas(rng)
    if frame:
        canvas.select_fill("prop-shadow").draw_line(
            *(point + 0.5 + 0.6j for point in outline_points), closed=True
        )
        canvas.select_fill("prop-paper").draw_line(*outline_points, closed=True)
    canvas.select_stroke("faint", 0.2).draw_line(*outline_points, closed=True)
    if not (modern and prop.kind == "letter"):  # A modern letter has no wax seal.
        _draw_ornaments(canvas.apply_transform(top_left), prop, prop_design, height)
    colours = {
        "accent": "#8c1c18",
        "prop-shadow": "#a89f8c",
        "prop-paper": "#ffffff" if context.low_ink else prop_design.paper_colour,
    }
    border_svg = context.render_border(canvas, colours)
    if frame:
        context.style.draw_border(border_canvas := Canvas(rng), frame)
        border_svg = context.render_border(border_canvas) + border_svg
        background_url = context.add_page_background(rng, frame)
    else:
        stain_kinds = ["foxing", "ring" if prop_design.edge == "tag" else "crease"]
        background_url = context.add_texture(
            rng, context.get_frame(0), (prop_design.paper_colour, "#8a6a3c"), 8, stain_kinds, outline_points
        )
    template_variables = {
        "prop": prop,
        "plate": context.add_illustration(prop.plate, text_width, plate_height) if prop.plate else "",
        "name": PROP_TITLES[prop.kind],
        "font": context.assets.add_font(font.path),
        "heading_font": context.assets.add_font(heading_font.path),
        "heading_scale": heading_scale,
        "font_size": font_size,
        "left": top_left.real + _SIDE_PADDING,
        "top": top_left.imag + prop_design.top_padding,
        "width": text_width,
    }
    return Page(
        "prop", get_page_side(frame) if frame else "loose", background_url, border_svg, template_variables
    )


def _generate_outline(rng: random.Random, edge_style: str, width: float, height: float) -> list[complex]:
    if edge_style == "tag":
        return [22, width - 22, width + 20j, complex(width, height), height * 1j, 20j]
    corners = [0j, complex(width), complex(width, height), height * 1j]
    points: list[complex] = []
    for side_index, (start_point, end_point) in enumerate(zip(corners, (*corners[1:], 0j), strict=True)):
        amplitude = {
            "deckle": 0.7,
            "torn": 2.6 * (side_index == 3),
            "pinked": 1.6 * (side_index % 2 == 0),
        }.get(edge_style, 0)
        step_count = int(abs(end_point - start_point) / 2.4) if amplitude else 1
        normal_vector, offset = (end_point - start_point) / abs(end_point - start_point) * -1j, 0.0
        for step_index in range(step_count):
            if edge_style == "pinked":
                offset = amplitude * (step_index % 2)
            else:
                offset = offset * 0.7 + rng.uniform(-amplitude, amplitude) * 0.6
            points.append(
                start_point + (end_point - start_point) * step_index / step_count + normal_vector * offset
            )
    return points


def _draw_ornaments(canvas: Canvas, prop: Prop, prop_design: PropDesign, height: float) -> None:
    centre_x, seal_centre = prop_design.width / 2, complex(26, height - 17)
    match prop.kind:
        case "letter":
            doodles.draw_blot(canvas.select_stroke("accent"), seal_centre, 11)
            seal_canvas = canvas.select_stroke("tooling").apply_transform(seal_centre, 7)
            draw_seal(seal_canvas, Emblem("egregore", prop.signed, prop.signed))
        case "terms":
            draw_seal(canvas.apply_transform(seal_centre, 13), Emblem("unseelie", prop.signed, prop.signed))
        case "label":
            for radius in (3, 7):
                canvas.select_stroke("faint", 0.35).draw_circle(centre_x + 14j, radius)
            canvas.select_stroke("ink", 0.6).draw_curve(
                *(centre_x + point for point in (14j, 6 - 2j, 26 - 5j, 34 + 1j))
            )
        case "clipping" | "receipt":
            for y in (prop_design.top_padding - 6, height - 8):
                for direction in (1, -1):
                    draw_tapered_rule(
                        canvas.apply_transform(complex(centre_x, y), direction), centre_x - _SIDE_PADDING
                    )
        case "page":
            canvas.select_stroke("accent", 0.15).draw_line(
                _SIDE_PADDING - 2.5, complex(_SIDE_PADDING - 2.5, height)
            )
            doodles.draw_blot(canvas, complex(prop_design.width - 14, height - 7), 1.6)
