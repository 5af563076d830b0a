"""Converts sections to measured blocks of Homebrewery's Markdown, none of which is taller than a column."""

import re
from base64 import b64encode
from collections.abc import Iterator
from itertools import groupby

from generator.exporters.homebrewery import metrics
from generator.exporters.homebrewery.metrics import COLUMN_WIDTH, PAGE_WIDTH, TextStyle, count_lines
from generator.exporters.homebrewery.pagination import MeasuredBlock
from generator.exporters.markdown import MarkdownDialect
from generator.views.document import Block, ClueMap, Paragraph, Section, Table
from generator.views.site_map import get_plan
lazy from generator.rendering.maps.svg import render_map_svg
lazy from generator.views.site_map import FloorPlan, GmMap

_MARKUP_SYNTAX = r"[\\`*_\[\]<>#|{}~=$^&]|:(?=[:/\w])"
# Homebrewery converts dashes, straight quotes and three dots to typographic characters, which breaks commands.
_TYPOGRAPHIC_SYNTAX = r"""-(?=-)|(?<=-)-|["']|\.(?=\.\.)"""
# It also expands its own tags before backslash escapes, so only character references are safe.
_DIALECT = MarkdownDialect(
    re.compile(f"{_MARKUP_SYNTAX}|{_TYPOGRAPHIC_SYNTAX}"), lambda character: f"&#{ord(character)};"
)
# The theme's margins, padding and indents, in CSS pixels.
_BLOCK_MARGIN, _TEXT_INDENT, _LIST_INDENT, _CELL_PADDING = 12.3, 13, 18, 4
_BOX_INSET, _BOX_MARGIN, _LIST_MARGINS = 17, 34, 23
_MAX_BLOCK_LINE_COUNT = 24
_MAX_GM_MAP_HEIGHT, _MAX_PLAYER_MAP_HEIGHT, _MAX_UNBROKEN_CELL_WIDTH = 360, 560, 90
_BOLD_WIDTH_RATIO = 1.1


def iter_section_blocks(section: Section, *, is_first: bool) -> Iterator[MeasuredBlock]:
    yield _build_heading(section, is_first=is_first)
    if section.site_map:
        yield _build_map(section.site_map)
    for is_list, blocks in groupby(section.blocks, key=_is_list_block):
        measured_blocks = [measured for block in blocks for measured in _iter_measured_blocks(block)]
        for index, measured_block in enumerate(measured_blocks):
            if is_list and index == 0:
                yield measured_block._replace(heights=(sum(measured_block.heights) + _LIST_MARGINS,))
            else:
                yield measured_block


def _is_list_block(block: Block) -> bool:
    return isinstance(block, ClueMap) or (isinstance(block, Paragraph) and block.role in ("item", "use"))


def _build_heading(section: Section, *, is_first: bool) -> MeasuredBlock:
    """A heading spans the page if it is the brew's title, or if it precedes a map or a table."""
    is_wide = is_first or bool(section.site_map) or isinstance(next(iter(section.blocks), None), Table)
    width = PAGE_WIDTH if is_wide else COLUMN_WIDTH
    style = metrics.TITLE_STYLE if is_first else metrics.SECTION_HEADING_STYLE
    markdown = _DIALECT.format_heading(section, 1 if is_first else 2)
    height = _measure_text(section.title, style, width) + _BLOCK_MARGIN
    if section.subtitle:
        height += _measure_text(section.subtitle, metrics.BODY_STYLE, width)
    if is_wide:
        markdown, height = format_container("wide", markdown), height + _BLOCK_MARGIN
    return MeasuredBlock(markdown, (height,), is_wide, keeps_with_next=bool(section.blocks))


def format_container(class_name: str, markdown: str) -> str:
    return "{{" + f"{class_name}\n{markdown}\n" + "}}"


def _build_map(site_map: GmMap | FloorPlan) -> MeasuredBlock:
    """The map is a data URL, because Homebrewery stores no images."""
    plan = get_plan(site_map)
    max_height = _MAX_GM_MAP_HEIGHT if isinstance(site_map, GmMap) else _MAX_PLAYER_MAP_HEIGHT
    height = min(PAGE_WIDTH * plan.height // plan.width, max_height)
    url = f"data:image/svg+xml;base64,{b64encode(render_map_svg(site_map).encode()).decode()}"
    image_html = f'<img class="siteMap" alt="Map" height="{height}" src="{url}">'
    return MeasuredBlock(format_container("wide", image_html), (height + _BLOCK_MARGIN,), is_wide=True)


def _iter_measured_blocks(block: Block) -> Iterator[MeasuredBlock]:
    if isinstance(block, Paragraph):
        yield from map(_build_paragraph, _split_paragraph(block))
    elif isinstance(block, Table):
        yield from _iter_table_rows(block)
    elif isinstance(block, ClueMap):
        for line in block.format_edges():
            yield from _iter_measured_blocks(Paragraph(line, role="item"))
    else:
        yield from _iter_measured_blocks(Paragraph("☐ " * block.boxes, block.label))


def _get_text_layout(paragraph: Paragraph) -> tuple[TextStyle, float, float]:
    """Return the style, the line width and the first line's indent."""
    match paragraph.role:
        case "heading":
            return metrics.SUBHEADING_STYLE, COLUMN_WIDTH, 0
        case "aloud" | "verse":
            return metrics.BOX_STYLE, COLUMN_WIDTH - _BOX_INSET, _TEXT_INDENT
        case "item" | "use":
            return metrics.BODY_STYLE, COLUMN_WIDTH - _LIST_INDENT, 0
    return metrics.BODY_STYLE, COLUMN_WIDTH, _TEXT_INDENT


def _count_paragraph_lines(paragraph: Paragraph) -> int:
    return count_lines(f"{paragraph.format_label()} {paragraph.text.strip()}", *_get_text_layout(paragraph))


def _split_paragraph(paragraph: Paragraph) -> list[Paragraph]:
    """Divide `paragraph` until no part exceeds `_MAX_BLOCK_LINE_COUNT` lines."""
    text = paragraph.text.strip()
    if len(text) < 2 or _count_paragraph_lines(paragraph) <= _MAX_BLOCK_LINE_COUNT:
        return [paragraph]
    # In order of preference: a line break, the end of a sentence, a space, any position.
    split_index = next(
        min(indices, key=lambda index: abs(index - len(text) / 2))
        for pattern in (r"\n", r"[.!?]”? ", r"\s", r".(?=.)")
        if (indices := [match.end() for match in re.finditer(pattern, text)])
    )
    return [
        *_split_paragraph(paragraph._replace(text=text[:split_index])),
        *_split_paragraph(Paragraph(text[split_index:], role=paragraph.role)),
    ]


def _build_paragraph(paragraph: Paragraph) -> MeasuredBlock:
    line_count, line_height = _count_paragraph_lines(paragraph), _get_text_layout(paragraph)[0].line_height
    height, markdown = line_count * line_height, _DIALECT.format_block(paragraph)
    match paragraph.role:
        case "heading":
            return MeasuredBlock(markdown, (height + 2 * _BLOCK_MARGIN,), keeps_with_next=True)
        case "aloud" | "verse":
            markdown = re.sub("(?m)^> ", "", markdown)
            return MeasuredBlock(
                format_container("descriptive", markdown), (height + _BOX_MARGIN + _BLOCK_MARGIN,)
            )
        case "item" | "use":
            return MeasuredBlock(markdown, (height,))
    if line_count < 4:
        return MeasuredBlock(markdown, (height,))
    # A browser leaves at least two lines on each side of a column break.
    return MeasuredBlock(markdown, (2 * line_height, *[line_height] * (line_count - 4), 2 * line_height))


def _iter_table_rows(table: Table) -> Iterator[MeasuredBlock]:
    """A row that is too tall is converted to a paragraph for each cell."""
    widths = _compute_column_widths(table)
    header_line, delimiter_line, *row_lines = _DIALECT.format_table(
        table, [f"--{width}%--" for width in widths]
    ).split("\n")
    header_height = (
        _count_row_lines(table.header, widths, _BOLD_WIDTH_RATIO) * metrics.TABLE_STYLE.line_height
    )
    header = MeasuredBlock(f"{header_line}\n{delimiter_line}", (header_height + 2 * _BLOCK_MARGIN,))
    for row, row_line in zip(table.rows, row_lines, strict=True):
        if (line_count := _count_row_lines(row, widths)) <= _MAX_BLOCK_LINE_COUNT:
            height = line_count * metrics.TABLE_STYLE.line_height
            yield MeasuredBlock(row_line, (height,), is_wide=True, table_header=header)
        else:
            for label, cell in zip(table.header, row, strict=True):
                yield from _iter_measured_blocks(Paragraph(cell, label))


def _compute_column_widths(table: Table) -> list[int]:
    """Return percentages: the table's, with each column widened to fit its longest word."""
    widths = []
    for width, *cells in zip(table.widths, table.header, *table.rows, strict=True):
        word_width = max(map(metrics.measure_word, " ".join(cells).split()), default=0)
        min_width = min(
            word_width * metrics.TABLE_STYLE.font_size * _BOLD_WIDTH_RATIO, _MAX_UNBROKEN_CELL_WIDTH
        )
        widths.append(max(width, int(100 * (min_width + _CELL_PADDING) / PAGE_WIDTH) + 1))
    while sum(widths) > 100:
        widths[widths.index(max(widths))] -= 1
    return widths


def _count_row_lines(row: tuple[str, ...], widths: list[int], width_ratio: float = 1) -> int:
    return max(
        count_lines(cell, metrics.TABLE_STYLE, (PAGE_WIDTH * width / 100 - _CELL_PADDING) / width_ratio)
        for cell, width in zip(row, widths, strict=True)
    )


def _measure_text(text: str, style: TextStyle, width: float) -> float:
    return count_lines(text, style, width) * style.line_height
