"""Links notes to the words that they answer, and to the counts that they supersede, from public text only."""

import re
from collections import Counter
from typing import NamedTuple
lazy from collections.abc import Sequence

lazy from generator.views.document import Paragraph
lazy from generator.views.handout import NoteView

_MARKS = "*†‡"
_WORD = re.compile(r"(?<![\w’-])[a-z]{4,}(?![\w’-])")
# A note and a passage must share a noun, which is recognised by the determiner before it.
_DETERMINED_WORD = re.compile(r"\b(?:[Tt]he|[Aa]n?|[Mm]y|[Yy]our|[Hh]is|[Tt]heir) ([a-z]{4,})(?![\w’-])")
_COMMON_WORDS = frozenset({
    "rest", "other", "others", "same", "first", "last", "next", "second", "third", "spell", "line", "time", "times",
    "night", "whole", "little", "good", "single", "caster", "casting", "rite", "words", "failures", "misses",
    "nearest", "only", "full", "long", "small", "half", "minute", "hour", "week", "name", "place", "thing", "more",
    "most", "least", "person", "page",
})  # fmt: skip


class NoteAnchor(NamedTuple):
    """The span `start:end` of one paragraph's text. `mark` is printed there and before the note."""

    note: NoteView
    paragraph_index: int
    start: int
    end: int
    mark: str


def find_note_anchors(paragraphs: Sequence[Paragraph], notes: Sequence[NoteView]) -> list[NoteAnchor]:
    """Return at most one anchor for each paragraph and note: the rarest noun that both use.

    Counts and displaced notes have none.
    """
    word_counts = Counter(word for paragraph in paragraphs for word in _WORD.findall(paragraph.text))
    anchors: list[NoteAnchor] = []
    for note in (note for note in notes if not (note.tries or note.is_displaced)):
        nouns = set(_DETERMINED_WORD.findall(note.text)) - _COMMON_WORDS
        word_matches = [
            (word_counts[match[1]], index, match.start(1), match.end(1))
            for index, paragraph in enumerate(paragraphs)
            if paragraph.role != "verse" and all(anchor.paragraph_index != index for anchor in anchors)
            for match in _DETERMINED_WORD.finditer(paragraph.text)
            if match[1] in nouns
        ]
        if word_matches and len(anchors) < len(_MARKS):
            anchors.append(NoteAnchor(note, *min(word_matches)[1:], _MARKS[len(anchors)]))
    return anchors


def find_superseding_owner(note: NoteView, notes: Sequence[NoteView]) -> int | None:
    """Return the index of the next owner who made a count on the page, and so struck out this one's tally."""
    later_notes = notes[notes.index(note) + 1 :] if note.tries and not note.is_displaced else ()
    return next(
        (
            later_note.owner_index
            for later_note in later_notes
            if later_note.tries and not later_note.is_displaced and later_note.owner_index != note.owner_index
        ),
        None,
    )
