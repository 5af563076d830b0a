"""Writes a map as a self-contained SVG. Text is drawn as glyph outlines, so it needs no font."""

from collections.abc import Iterable
from functools import cache
from html import escape

lazy from fontTools.pens.svgPathPen import SVGPathPen
lazy from fontTools.pens.transformPen import TransformPen
lazy from fontTools.ttLib import TTFont

from generator.rendering.maps.display_list import MAP_FONT, Shape, Text, build_display_list
from generator.views.site_map import FloorPlan, GmMap

_UNITS_PER_SQUARE = 100


def render_map_svg(site_map: FloorPlan | GmMap) -> str:
    """Return an `<svg>` element with a viewBox and no size. Its aspect ratio is the plan's."""
    plan, shapes, texts = build_display_list(site_map)
    elements = [_format_shape(shape) for shape in shapes]
    for fill in dict.fromkeys(text.fill for text in texts):
        path_data = _format_glyphs(text for text in texts if text.fill == fill)
        elements.append(f'<path fill="{_format_colour(fill)}" d="{path_data}"/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(plan.alternative_text)}" '
        f'viewBox="0 0 {plan.width * _UNITS_PER_SQUARE} {plan.height * _UNITS_PER_SQUARE}" '
        f'stroke-linecap="round" stroke-linejoin="round"><title>{escape(plan.alternative_text)}</title>'
        f"{''.join(elements)}</svg>"
    )


def _format_colour(grey_level: int | None) -> str:
    return "none" if grey_level is None else "#" + f"{grey_level:02x}" * 3


def _format_shape(shape: Shape) -> str:
    path_data = "".join(
        "M"
        + "L".join(
            f"{round(point.real * _UNITS_PER_SQUARE)} {round(point.imag * _UNITS_PER_SQUARE)}"
            for point in polyline
        )
        for polyline in shape.polylines
    )
    return (
        f'<path fill="{_format_colour(shape.fill)}" stroke="{_format_colour(shape.stroke)}" '
        f'stroke-width="{shape.stroke_width * _UNITS_PER_SQUARE:.1f}" d="{path_data}"/>'
    )


@cache
def _load_font() -> TTFont:
    return TTFont(MAP_FONT)


def _format_glyphs(texts: Iterable[Text]) -> str:
    font = _load_font()
    glyph_set, character_map = font.getGlyphSet(), font.getBestCmap()
    path_writer = SVGPathPen(glyph_set, ntos=lambda value: str(round(value)))
    for text in texts:
        glyphs = [glyph_set[character_map.get(ord(character), ".notdef")] for character in text.text]
        scale = text.size * _UNITS_PER_SQUARE / font["head"].unitsPerEm
        x = text.centre.real * _UNITS_PER_SQUARE - scale * sum(glyph.width for glyph in glyphs) / 2
        for glyph in glyphs:
            glyph.draw(TransformPen(path_writer, (scale, 0, 0, -scale, x, text.baseline * _UNITS_PER_SQUARE)))
            x += scale * glyph.width
    return str(path_writer.getCommands())
