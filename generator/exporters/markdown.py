"""Converts document blocks to Markdown, in which the document's text is never interpreted as syntax."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from generator.text.english import strip_control_characters
from generator.views.document import Block, ClueMap, Paragraph, Section, Table

# Syntax only at the start of a line: a list marker, a quotation, a rule or a table's delimiter row.
_LINE_START_SYNTAX = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+](?: |$)|>|[-:|= ]+$))(.)")
# The prefix of a paragraph's first line, the prefix of its other lines, and the emphasis marker.
_PARAGRAPH_FORMATS = {
    "aloud": ("> ", "> ", ""),
    "verse": ("> ", "> ", "*"),
    "stats": ("", "", "*"),
    "item": ("- ", "  ", ""),
    "use": ("- ", "  ", ""),
}


@dataclass(frozen=True)
class MarkdownDialect:
    """`escape_character` is applied to each match of `inline_syntax`."""

    inline_syntax: re.Pattern[str]
    escape_character: Callable[[str], str]

    def escape_inline(self, text: str) -> str:
        """Return `text` as one escaped line, for use after other Markdown on the same line."""
        return self.escape_syntax(normalize_line(text))

    def escape_syntax(self, text: str) -> str:
        return self.inline_syntax.sub(lambda match: self.escape_character(match[0]), text)

    def format_inline(self, text: str) -> str:
        """Return one line of body text. A subclass may add links."""
        return self.escape_inline(text)

    def format_heading(self, section: Section, heading_level: int) -> str:
        heading = f"{'#' * heading_level} {self.escape_inline(section.title)}"
        return f"{heading}\n\n*{self.format_inline(section.subtitle)}*" if section.subtitle else heading

    def format_block(self, block: Block) -> str:
        if isinstance(block, Paragraph):
            return self._format_paragraph(block)
        if isinstance(block, Table):
            return self.format_table(block, ["---"] * len(block.header))
        if isinstance(block, ClueMap):
            return "\n".join(f"- {self.format_inline(line)}" for line in block.format_edges())
        return f"**{self.escape_inline(block.label)}:** {'☐ ' * block.boxes}".strip()

    def format_table(self, table: Table, delimiter_cells: list[str]) -> str:
        header_cells, *rows = ([*map(self._format_cell, row)] for row in (table.header, *table.rows))
        return "\n".join(f"| {' | '.join(row)} |" for row in (header_cells, delimiter_cells, *rows))

    def _format_cell(self, text: str) -> str:
        return "<br>".join(map(self.format_inline, text.split("\n"))).replace("|", self.escape_character("|"))

    def _format_paragraph(self, paragraph: Paragraph) -> str:
        label = paragraph.format_label()
        label_markdown = f"**{self.format_inline(label)}** " if label else ""
        if paragraph.role == "heading":
            return f"### {label_markdown}{self.escape_inline(paragraph.text)}"
        first_prefix, continuation_prefix, emphasis_marker = _PARAGRAPH_FORMATS.get(
            paragraph.role, ("", "", "")
        )
        lines = [*map(self.format_inline, paragraph.text.strip().split("\n"))]
        lines[0] = f"{label_markdown}{lines[0]}".strip()
        lines = [
            self._escape_line_start(f"{emphasis_marker}{line}{emphasis_marker}") if line else ""
            for line in lines
        ]
        # Two trailing spaces are a line break. An empty line already ends a paragraph.
        return first_prefix + f"\n{continuation_prefix}".join(
            f"{line}  " if line and next_line else line for line, next_line in pairwise([*lines, ""])
        )

    def _escape_line_start(self, line: str) -> str:
        return _LINE_START_SYNTAX.sub(lambda match: match[1] + self.escape_character(match[2]), line)


def normalize_line(text: str) -> str:
    """Return `text` without control characters, and with each run of white space as one space."""
    return " ".join(strip_control_characters(text).split())
