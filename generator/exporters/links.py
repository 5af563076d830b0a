"""Finds the mentions of one section's subject in the text of another."""

import re
from collections.abc import Iterator

from generator.views.document import Document, Paragraph, Section

# A name with other characters could end the link syntax of a target program.
_LINKABLE_NAME = re.compile(r"\w[\w’' ,.:!?-]{3,}")


class MentionFinder:
    """Finds the names of `document`'s spells, patrons and entities in the section at `section_index`."""

    def __init__(self, document: Document, section_index: int) -> None:
        self._section_index = section_index
        self._linked_indices: set[int] = set()
        self._target_indices = {
            name: index
            for index, section in enumerate(document.sections[1:], 1)
            for name in _list_subject_names(section)
            if _LINKABLE_NAME.fullmatch(name)
        }
        alternatives = "|".join(map(re.escape, sorted(self._target_indices, key=len, reverse=True)))
        self._name_pattern = re.compile(rf"(?<![^\s“(])({alternatives or '(?!)'})(?!\w)")

    def split_mentions(self, text: str) -> Iterator[tuple[str, int | None]]:
        """Yield each fragment of `text`, with the index of the section that it links to, or None.

        A name is linked at its first mention in the section, and wherever it is the whole of `text`.
        """
        position = 0
        for match in self._name_pattern.finditer(text):
            target_index = self._target_indices[match[0]]
            is_repeated = target_index in self._linked_indices and match[0] != text
            if target_index != self._section_index and not is_repeated:
                self._linked_indices.add(target_index)
                yield text[position : match.start()], None
                yield match[0], target_index
                position = match.end()
        yield text[position:], None


def is_numbered_spell(section: Section) -> bool:
    return section.anchor.startswith("spell-")


def get_spell_name(section: Section) -> str:
    """Return the title of a numbered spell's `section` without its page number."""
    return section.title.partition(". ")[2]


def _list_subject_names(section: Section) -> list[str]:
    """A section that has a subtitle describes the subject in its title. An epithet follows a comma."""
    if is_numbered_spell(section):
        return [get_spell_name(section)]
    if section.anchor == "patrons":
        return [
            block.label.partition(",")[0]
            for block in section.blocks
            if isinstance(block, Paragraph) and block.role == "text"
        ]
    return [section.title.partition(",")[0]] if section.subtitle and not section.site_map else []
