"""Builds the render job of the GM's pages: keys, packets, entity sheets and rules sheets."""

import re
from functools import partial

from markupsafe import Markup, escape

from generator.model.appearance import Layout
from generator.model.record import iter_strings
from generator.rendering.art.canvas import Canvas
from generator.rendering.art.emblems import draw_emblem
from generator.rendering.assets import FONT_DIRECTORY, AssetCollection, read_stylesheet
from generator.rendering.job import RenderJob, create_job
from generator.rendering.measurements import FULL_SHEET, MAP_NODE_HEIGHT, PAPER_SIZES
from generator.rendering.pages.paragraph_metrics import FONT_NAMES
from generator.text.seeding import create_rng
from generator.views.document import ClueMap, Document, Emblem
lazy from generator.rendering.pages.map_sheet import add_map
lazy from generator.views.site_map import GmMap

_COLOURS = {"ink": "#222222", "accent": "#8a1c18", "faint": "#777777"}
_EMBLEM_SIZE, _LARGE_EMBLEM_SIZE = 24, 46
_MAP_WIDTH, _ROW_HEIGHT, _NODE_WIDTH, _LANE_WIDTH = 180, 13, 62, 8.5
_MAX_SITE_MAP_HEIGHT, _MAX_SQUARE_SIZE = 100, 7
# A label of one or two words and a colon, at the start of the text or of a sentence.
_INLINE_LABEL = re.compile(r"(?:^|(?<=[.!?’”▸] ))([A-Z][a-z’-]+(?: [a-z-]+| \d)?:)(?= )")


def build_document_job(document: Document, layout: Layout) -> RenderJob:
    assets, (page_width, page_height) = AssetCollection(), PAPER_SIZES[FULL_SHEET[layout.paper]]
    has_long_word = any(re.search(r"\S{40}", text) for _, text in iter_strings(document))
    css_variables = {
        **{
            font_role: assets.add_font(FONT_DIRECTORY / f"{font_name}.ttf")
            for font_role, font_name in FONT_NAMES.items()
        },
        "page_width": f"{page_width}mm",
        "page_height": f"{page_height}mm",
        "ink": _COLOURS["ink"],
        # "break-word" slows the layout of every line.
        "overflow_wrap": "break-word" if has_long_word else "normal",
    }
    stylesheets = {
        "document.css": True,
        "entity-sheet.css": document.entity_per_page,
        "packet.css": any(section.is_primary for section in document.sections),
        "form.css": document.is_form,
        "low-ink.css": layout.low_ink,
    }
    css = "".join(read_stylesheet(filename) for filename, is_enabled in stylesheets.items() if is_enabled)
    template_variables = {
        "title": document.title,
        "document": document,
        "render_emblem": partial(
            _render_emblem, _LARGE_EMBLEM_SIZE if document.entity_per_page else _EMBLEM_SIZE
        ),
        "render_site_map": partial(_render_site_map, assets),
        "emphasize_labels": _emphasize_labels,
        "layout_clue_map": _layout_clue_map,
        "get_type_name": lambda block: type(block).__name__,
    }
    return create_job("document.html", template_variables, css, css_variables, assets)


def _emphasize_labels(text: str) -> Markup:
    return Markup(_INLINE_LABEL.sub(r'<b class="keyword">\1</b>', escape(text)))


def _render_site_map(assets: AssetCollection, gm_map: GmMap) -> Markup:
    plan = gm_map.plan
    square_size = min(_MAX_SQUARE_SIZE, _MAP_WIDTH / plan.width, _MAX_SITE_MAP_HEIGHT / plan.height)
    return Markup('<img src="{}" class="site-map" alt="{}" style="width:{:.1f}mm;height:{:.1f}mm">').format(
        add_map(assets, gm_map), plan.alternative_text, plan.width * square_size, plan.height * square_size
    )


def _render_emblem(emblem_size: int, emblem: Emblem) -> Markup:
    canvas = Canvas(create_rng("seal", emblem.patron, emblem.name))
    draw_emblem(canvas.apply_transform(complex(emblem_size, emblem_size) / 2, emblem_size * 0.49), emblem)
    return canvas.render_svg(emblem_size, emblem_size, _COLOURS, "emblem", f"Emblem of {emblem.name}")


def _layout_clue_map(clue_map: ClueMap) -> dict[str, object]:
    """Lay out the scenes in a column. An edge to the next scene is vertical; any other uses a side lane."""
    canvas, node_left = Canvas(create_rng("map"), stroke_width=0.3), (_MAP_WIDTH - _NODE_WIDTH) / 2
    clue_names_by_edge: dict[tuple[int, int], list[str]] = {}
    for clue_name, source_index, target_index in clue_map.edges:
        clue_names_by_edge.setdefault((source_index, target_index), []).append(clue_name)
    edge_labels, lane_counts, centre_x = [], [0, 0], _MAP_WIDTH / 2
    for (source_index, target_index), clue_names in sorted(
        clue_names_by_edge.items(), key=lambda edge: abs(edge[0][1] - edge[0][0])
    ):
        source_y, target_y = source_index * _ROW_HEIGHT + MAP_NODE_HEIGHT, target_index * _ROW_HEIGHT
        if target_index == source_index + 1:
            canvas.draw_arrow(complex(centre_x, source_y), complex(centre_x, target_y - 0.2), head_length=1.6)
            edge_labels.append((centre_x + 2, source_y + 0.6, 24.0, ", ".join(clue_names)))
            continue
        side_index = lane_counts.index(min(lane_counts))
        lane_counts[side_index] += 1
        node_x, direction = (node_left + _NODE_WIDTH, 1) if side_index == 0 else (node_left, -1)
        lane_x = (
            node_x + direction * (lane_counts[side_index] * _LANE_WIDTH - 4) - side_index * _LANE_WIDTH / 2
        )
        x_inset = 0.4 + lane_counts[side_index] * 0.55
        start_y, end_y = source_y - x_inset, target_y + x_inset
        canvas.draw_line(complex(node_x, start_y), complex(lane_x, start_y), complex(lane_x, end_y))
        canvas.draw_arrow(complex(lane_x, end_y), complex(node_x + direction * 0.2, end_y), head_length=1.6)
        edge_labels.append((lane_x + 0.8, source_y + 0.4, _LANE_WIDTH - 1.5, " ".join(clue_names)))
    nodes = [
        (node_left, index * _ROW_HEIGHT, _NODE_WIDTH, f"{index + 1}. {scene_title}", is_optional)
        for index, (scene_title, is_optional) in enumerate(clue_map.scenes)
    ]
    return {
        "edges": canvas.render_svg(
            _MAP_WIDTH,
            len(nodes) * _ROW_HEIGHT,
            _COLOURS,
            alternative_text=". ".join(clue_map.format_edges()),
        ),
        "nodes": nodes,
        "labels": edge_labels,
    }
