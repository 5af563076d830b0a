"""Builds the render jobs of GM's pages with a map, and of players' maps. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from generator.model.appearance import Layout
from generator.rendering.assets import FONT_DIRECTORY, AssetCollection, read_stylesheet
from generator.rendering.font_metrics import load_bundled_font
from generator.rendering.job import RenderJob, create_job
from generator.rendering.maps.svg import render_map_svg
from generator.rendering.measurements import FULL_SHEET, PAPER_SIZES
from generator.rendering.pages.paragraph_metrics import FONT_NAMES, measure_paragraph
from generator.views.document import Paragraph, Section
from generator.views.map_sheet import MAP_LEGEND, MapSheet, build_die_table
from generator.views.site_map import FloorPlan, GmMap

FONT_SIZES = (10.5, 10, 9.6, 9.3, 9)
# map-sheet.css takes these as variables.
_LENGTHS = {
    "margin": 10, "gutter": 5, "title": 15.5, "heading": 7, "gap": 0.7, "indent": 5.4, "padding": 2, "legend": 4.5,
}  # fmt: skip
_LINE_HEIGHT, _MAP_COLUMN_SHARE = 1.16, 0.54
# The height that stays empty, in case the text takes one line more than estimated.
_ESTIMATE_MARGIN = 4.5
_MAX_TITLE_SIZE, _MIN_TITLE_SIZE = 8.8, 3.2
# The largest square, the smallest for which the font is not reduced, and the smallest of all.
_MAX_SQUARE, _PREFERRED_SQUARE, _MIN_SQUARE = 6.0, 3.5, 2.0
# The sections under the map by default, and those that may change column, in order of preference.
_MAP_COLUMN_ANCHORS = frozenset({"rooms", "features", "subject"})
_MOVABLE_ANCHORS = ("treasure", "ending", "features", "subject", "resolution", "clock")


class SheetLayout(NamedTuple):
    """`overflow` is the height by which the text exceeds the page. If it is positive, there are no columns."""

    font_size: float
    square_size: float
    has_wide_map: bool
    columns: tuple[tuple[Section, ...], tuple[Section, ...]]
    overflow: float


def build_map_sheets_job(sheets: Sequence[MapSheet], footer: str, layout: Layout) -> RenderJob:
    """Several `sheets` are preceded by a die table."""
    assets, page_size = AssetCollection(), PAPER_SIZES[FULL_SHEET[layout.paper]]
    template_variables = {
        "title": sheets[0].header.title + " and others" * (len(sheets) > 1),
        "die_table": build_die_table(sheets) if len(sheets) > 1 else None,
        "pages": [(sheet, fit_sheet(sheet, page_size), add_map(assets, sheet.gm_map)) for sheet in sheets],
        "column_widths": _compute_column_widths(page_size[0]),
        "fit_title_size": partial(_fit_title_size, page_size[0]),
        "legend": MAP_LEGEND,
        "footer": footer,
    }
    css = read_stylesheet("map-sheet.css") + read_stylesheet("low-ink.css") * layout.low_ink
    css_variables = {
        **{role: assets.add_font(FONT_DIRECTORY / f"{name}.ttf") for role, name in FONT_NAMES.items()},
        **{name: f"{length}mm" for name, length in _LENGTHS.items()},
        "page_size": f"{page_size[0]}mm {page_size[1]}mm",
        "line_height": str(_LINE_HEIGHT),
        "ink": "#222222",
    }
    return create_job("map-sheet.html", template_variables, css, css_variables, assets)


def build_player_maps_job(plans: Sequence[FloorPlan], layout: Layout) -> RenderJob:
    """Each plan fills one landscape page."""
    assets, (page_height, page_width) = AssetCollection(), PAPER_SIZES[FULL_SHEET[layout.paper]]
    margins = 2 * _LENGTHS["margin"] + 1
    maps = [
        (
            plan,
            min((page_width - margins) / plan.width, (page_height - margins) / plan.height),
            add_map(assets, plan),
        )
        for plan in plans
    ]
    css = f"@page {{ size: {page_width}mm {page_height}mm; margin: {_LENGTHS['margin']}mm }}"
    return create_job(
        "player-maps.html",
        {"title": "Map", "maps": maps},
        css + read_stylesheet("player-maps.css"),
        {},
        assets,
    )


def add_map(assets: AssetCollection, site_map: FloorPlan | GmMap) -> str:
    return assets.add_file(".svg", render_map_svg(site_map).encode())


def _fit_title_size(page_width: float, title: str) -> float:
    width = page_width - 2 * _LENGTHS["margin"]
    return load_bundled_font(FONT_NAMES["serif"]).fit_font_size(
        title, width, _MAX_TITLE_SIZE, _MIN_TITLE_SIZE
    )


def _compute_column_widths(page_width: float) -> tuple[float, float]:
    text_width = page_width - 2 * _LENGTHS["margin"] - _LENGTHS["gutter"]
    return text_width * _MAP_COLUMN_SHARE, text_width * (1 - _MAP_COLUMN_SHARE) - 0.1


def fit_sheet(sheet: MapSheet, page_size: tuple[float, float]) -> SheetLayout:
    """Return the layout with the largest font size at which the map is large enough, or else the best at 9 pt."""
    for font_size in FONT_SIZES:
        layouts = list(_iter_layouts(sheet, page_size, font_size))
        for layout in layouts:
            if layout.overflow <= 0 and layout.square_size >= _PREFERRED_SQUARE:
                return layout
    return min(layouts, key=lambda layout: (max(0, layout.overflow), -layout.square_size))


def _iter_layouts(sheet: MapSheet, page_size: tuple[float, float], font_size: float) -> Iterator[SheetLayout]:
    """Yield each division of the sections between the columns, with the fewest moves first.

    The map is in the left column, and then spans the page. It takes the height that the text leaves.
    """
    widths, plan = _compute_column_widths(page_size[0]), sheet.gm_map.plan
    full_width = page_size[0] - 2 * _LENGTHS["margin"]
    header_height = _LENGTHS["title"] + _measure_paragraphs(sheet.header, font_size, full_width)
    body_height = page_size[1] - 2 * _LENGTHS["margin"] - header_height - _ESTIMATE_MARGIN
    heights = {
        section: [_measure_section(section, font_size, width) for width in widths]
        for section in sheet.sections
    }
    moves = [
        move for count in range(len(_MOVABLE_ANCHORS) + 1) for move in combinations(_MOVABLE_ANCHORS, count)
    ]
    for has_wide_map, moved_anchors in product((False, True), moves):
        anchors = _MAP_COLUMN_ANCHORS.symmetric_difference(moved_anchors)
        left = tuple(section for section in sheet.sections if section.anchor in anchors)
        right = tuple(section for section in sheet.sections if section.anchor not in anchors)
        left_height = sum(heights[section][0] for section in left)
        right_height = sum(heights[section][1] for section in right)
        text_height = max(left_height, right_height) if has_wide_map else left_height
        map_height = body_height - _LENGTHS["legend"] - _LENGTHS["padding"] - text_height
        max_square_size = min(_MAX_SQUARE, (full_width if has_wide_map else widths[0]) / plan.width)
        square_size = min(max_square_size, max(_MIN_SQUARE, map_height / plan.height - 0.001))
        overflow = max(square_size * plan.height - map_height, right_height - body_height)
        yield SheetLayout(font_size, square_size, has_wide_map, (left, right), overflow)


def _measure_section(section: Section, font_size: float, width: float) -> float:
    if not section.is_panel:
        return _LENGTHS["heading"] + _measure_paragraphs(section, font_size, width)
    # A panel's title and subtitle are set as one paragraph.
    blocks = (Paragraph(section.subtitle, section.title), *section.blocks)
    inner_width = width - 2 * _LENGTHS["padding"]
    return 2.5 * _LENGTHS["padding"] + _measure_paragraphs(
        section._replace(blocks=blocks), font_size, inner_width
    )


def _measure_paragraphs(section: Section, font_size: float, width: float) -> float:
    height = 0.0
    for paragraph in section.blocks:
        if isinstance(paragraph, Paragraph):
            indent = _LENGTHS["indent"] * bool(paragraph.marker or paragraph.role != "text")
            height += measure_paragraph(paragraph, font_size, _LINE_HEIGHT, width - indent) + _LENGTHS["gap"]
            height += _LENGTHS["padding"] * (paragraph.role == "aloud")
    return height
