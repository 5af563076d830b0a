"""Obsidian: a directory with one Markdown note for each section, their images, and an index note."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from generator.exporters.images import PLATE_DISPLAY_WIDTH, render_section_image
from generator.exporters.links import MentionFinder
from generator.exporters.markdown import MarkdownDialect, normalize_line
from generator.exporters.source import ExportSource
from generator.model.medium import Medium
from generator.text.english import make_slug
from generator.views.document import Document

# A character is escaped only in a context where it is syntax, since the editor displays backslashes.
_INLINE_SYNTAX = re.compile(
    r"""
      [\\`*\[\]]
    | (?<![^\W_])_ | _(?![^\W_])              # emphasis, which cannot start or end inside a word
    | <(?![\s\d=])                            # an HTML tag or an autolink
    | &(?=\#?\w+;)                            # a character reference
    | (?<!\S)\#(?!\d+(?![\w/-]))              # a heading or a tag, which cannot be a number
    | \$(?!\d)                                # math, which cannot end before a digit
    | (?<!\S)\^                               # a block id
    | (?P<pair>[~=%:])(?=(?P=pair))           # strikethrough, a highlight, a comment or an inline field
    | (?<=~)~ | (?<==)= | (?<=%)%
    """,
    re.VERBOSE,
)


def _escape_character(character: str) -> str:
    # A character reference is not a tag in the editor's preview either.
    return "&lt;" if character == "<" else f"\\{character}"


_DIALECT = MarkdownDialect(_INLINE_SYNTAX, _escape_character)


@dataclass(frozen=True)
class _LinkingDialect(MarkdownDialect):
    """`note_names` has the name of each section's note."""

    mention_finder: MentionFinder
    note_names: Sequence[str]

    def format_inline(self, text: str) -> str:
        return "".join(
            self.escape_syntax(fragment)
            if target_index is None
            else _format_link(fragment, self.note_names[target_index])
            for fragment, target_index in self.mention_finder.split_mentions(normalize_line(text))
        )


def export_notes(source: ExportSource) -> dict[str, bytes]:
    return {
        f"{document.file_stem}/{path}": content
        for document in source.documents
        for path, content in _iter_files(document, source.medium)
    }


def _iter_files(document: Document, medium: Medium) -> Iterator[tuple[str, bytes]]:
    """Yield the path and content of the index note, then of each section's image and note."""
    note_names = [
        f"{document.file_stem}-{index:02}-{make_slug(section.title)[:40] or 'note'}"
        for index, section in enumerate(document.sections)
    ]
    link_lines = [
        f"- {_format_link(section.title, note_name)}"
        for section, note_name in zip(document.sections, note_names, strict=True)
    ]
    index_blocks = [f"# {_DIALECT.escape_inline(document.title)}", "\n".join(link_lines)]
    yield f"{document.file_stem}.md", _format_note(document, document.title, "index", index_blocks)
    for index, section in enumerate(document.sections):
        dialect = _LinkingDialect(
            _INLINE_SYNTAX, _escape_character, MentionFinder(document, index), note_names
        )
        markdown_blocks = [dialect.format_heading(section, 1), *map(dialect.format_block, section.blocks)]
        if image := render_section_image(section, medium):
            image_path = f"images/{document.file_stem}-{index:02}-{image.kind}{image.suffix}"
            # Obsidian reads the text after a vertical bar as a width.
            alternative_text = _DIALECT.escape_inline(image.description.replace("|", " "))
            width_suffix = f"|{PLATE_DISPLAY_WIDTH}" * (image.kind == "plate")
            markdown_blocks.insert(1, f"![{alternative_text}{width_suffix}]({image_path})")
            yield image_path, image.content
        tag = section.anchor.partition("-")[0] or "page"
        yield f"{note_names[index]}.md", _format_note(document, section.title, tag, markdown_blocks)


def _format_link(label: str, note_name: str) -> str:
    return f"[{_DIALECT.escape_inline(label)}]({note_name}.md)"


def _format_note(document: Document, title: str, tag: str, markdown_blocks: list[str]) -> bytes:
    front_matter = {
        "aliases": [normalize_line(title)],
        "tags": ["grimoire", f"grimoire/{tag}", *(["gm-only"] if document.for_gm else [])],
        "book": f"[[{document.file_stem}]]",
    }
    # JSON values are valid YAML, with all the quoting that it needs.
    lines = [
        f"{field_name}: {json.dumps(field_value, ensure_ascii=False)}".replace("<", "\\u003c")
        for field_name, field_value in front_matter.items()
    ]
    return "\n".join(["---", *lines, "---", "", "\n\n".join(markdown_blocks), ""]).encode()
