"""Parses Markdown into sections of plain text, each with the line number of its heading."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

lazy from markdown_it import MarkdownIt
lazy from markdown_it.token import Token
lazy from mdit_py_plugins.front_matter import front_matter_plugin

from generator.importers.columns import convert_html_to_text

# Marks a line ending that Markdown displays as a space. Sanitized text cannot contain it.
SOFT_BREAK = "\x1f"
# A line that holds only one of Homebrewery's layout commands.
_LAYOUT_LINE = re.compile(r"^(?:\\page|\\column|\{\{[\w,:-]*|\}\}|:+)[ \t]*$", re.MULTILINE)
_FORMATTING_TAG = re.compile(
    r"<!--|</?(?:a|b|i|u|em|strong|span|div|sup|sub|small|img|p)(?:\s[^<>]*)?/?>", re.I
)
_HTML_ROW = re.compile(r"<tr\b", re.IGNORECASE)
_HTML_CELL_END = re.compile(r"</t[dh]>", re.IGNORECASE)
_CELL_SEPARATOR = " | "

type Table = list[tuple[int, list[str]]]


class Block(NamedTuple):
    """A paragraph, a list item or a table row. `marker` is a list item's bullet or number."""

    text: str
    marker: str = ""
    is_row: bool = False


@dataclass
class Section:
    """The content up to the next heading of any depth. The text before the first heading has depth 0."""

    depth: int
    title: str
    line_number: int
    blocks: list[Block] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)


def parse_sections(text: str) -> list[Section]:
    parser = MarkdownIt("commonmark").enable("table").disable("code").use(front_matter_plugin)
    tokens = parser.parse(_LAYOUT_LINE.sub("", text))
    sections, marker = [Section(0, "", 1)], ""
    for index, token in enumerate(tokens):
        section, parent = sections[-1], tokens[index - 1]
        line_number = token.map[0] + 1 if token.map else 0
        match token.type:
            case "list_item_open":
                marker = f"{token.info}{token.markup}" if token.info else "•"
            case "table_open":
                section.tables.append([])
            case "tr_open":
                section.tables[-1].append((line_number, []))
            case "tr_close":
                section.blocks.append(Block(_CELL_SEPARATOR.join(section.tables[-1][-1][1]), is_row=True))
            case "fence":
                section.blocks.append(Block(token.content))
            case "html_block":
                section.blocks += _convert_html_block(token.content)
            case "inline" if parent.type == "heading_open":
                sections.append(Section(int(parent.tag[1]), _extract_text(token), line_number))
            case "inline" if parent.type in ("th_open", "td_open"):
                section.tables[-1][-1][1].append(_extract_text(token))
            case "inline":
                section.blocks.append(Block(_extract_text(token), marker))
                marker = ""
    return sections


def join_blocks(blocks: list[Block]) -> str:
    """Separate paragraphs with a blank line, and adjacent list items or table rows with a line break."""
    text, was_compact = "", False
    for block in blocks:
        is_compact = bool(block.marker or block.is_row)
        text += ("\n" if is_compact and was_compact else "\n\n") + f"{block.marker} {block.text}".strip()
        was_compact = is_compact
    return text.replace(SOFT_BREAK, " ").strip()


def _extract_text(token: Token) -> str:
    fragments = []
    for child in token.children or ():
        if child.type == "softbreak":
            fragments.append(SOFT_BREAK)
        elif child.type == "hardbreak" or (
            child.type == "html_inline" and child.content.lower()[:3] == "<br"
        ):
            fragments.append("\n")
        elif child.type != "image" and not (
            child.type == "html_inline" and _FORMATTING_TAG.match(child.content)
        ):
            fragments.append(child.content)
    return "".join(fragments).strip()


def _convert_html_block(html: str) -> list[Block]:
    if html.lstrip().startswith("<!--"):
        return []
    leading_html, *rows = _HTML_ROW.split(html)
    blocks = [Block(convert_html_to_text(leading_html).strip())]
    for row in rows:
        cells = (" ".join(convert_html_to_text(cell).split()) for cell in _HTML_CELL_END.split(f"<tr{row}"))
        blocks.append(Block(_CELL_SEPARATOR.join(filter(None, cells)), is_row=True))
    return [block for block in blocks if block.text]
