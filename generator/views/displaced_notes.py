"""Moves each displaced note to another spell's page, from public text only."""

import re
from copy import replace
from functools import lru_cache
from typing import NamedTuple
lazy from collections.abc import Sequence

lazy from generator.model.spell import Note, Spell

_CLAUSE_SEPARATOR = re.compile(r"[.,;:!?]\s*(?:(?:and|but|for) )?")
_MIN_QUOTED_WORDS = 4
# The space that a printed character takes, and that a signature or a tally takes, in handwritten characters.
_RULES_TEXT_WEIGHT, _NOTE_OVERHEAD = 0.6, 30


class _DisplacedNote(NamedTuple):
    size: int
    spell_index: int
    key: tuple[str, str]


def map_host_indexes(spells: Sequence[Spell]) -> dict[tuple[str, str], int]:
    """Return the index of the page that shows each displaced note, by spell id and note id."""
    page_sizes = tuple(
        len(spell.effect + spell.limit + spell.rite + spell.incantation) * _RULES_TEXT_WEIGHT
        + sum(_estimate_size(note) for note in spell.marginalia if not note.is_displaced)
        for spell in spells
    )
    notes = tuple(
        _DisplacedNote(_estimate_size(note), spell_index, (spell.id, note.id))
        for spell_index, spell in enumerate(spells)
        for note in spell.marginalia
        if note.is_displaced
    )
    return _assign_hosts(page_sizes, notes) if len(spells) > 1 else {}


def _estimate_size(note: Note) -> int:
    """Return the space that `note` takes, in handwritten characters."""
    return len(note.text) + _NOTE_OVERHEAD * (1 + bool(note.tries) + 2 * bool(note.lead_in))


# The key needs the result once for each cited note, and it takes quadratic time.
@lru_cache(maxsize=4)
def _assign_hosts(
    initial_sizes: tuple[float, ...], notes: tuple[_DisplacedNote, ...]
) -> dict[tuple[str, str], int]:
    """Put each note, largest first, on the emptiest page other than its spell's."""
    page_sizes, host_indexes = list(initial_sizes), {}
    for note in sorted(notes, reverse=True):
        other_indexes = (index for index in range(len(page_sizes)) if index != note.spell_index)
        host_indexes[note.key] = host_index = min(other_indexes, key=page_sizes.__getitem__)
        page_sizes[host_index] += note.size
    return host_indexes


def _identify_spell(spell: Spell, spells: Sequence[Spell]) -> str:
    """Return a clause that is true of `spell` alone: its shortest unique component, or else its name."""
    other_names = {
        component.thing for other in spells if other is not spell for component in other.components
    }
    names = [component.thing for component in spell.components if component.thing not in other_names]
    return f"that needs {min(names, key=len)}" if names else f"headed “{spell.name}”"


def _quote_incantation(spell: Spell, spells: Sequence[Spell]) -> str:
    """Return a short clause that only `spell`'s incantation has, without the patron if possible, or else its name."""
    other_text = " ".join(other.incantation for other in spells if other is not spell).casefold()
    clauses = [
        clause
        for clause in _CLAUSE_SEPARATOR.split(spell.incantation)
        if len(clause.split()) >= _MIN_QUOTED_WORDS and clause.casefold() not in other_text
    ]
    return min(clauses, key=lambda clause: (spell.patron in clause, len(clause)), default=spell.name)


def _add_reference(note: Note, spell: Spell, spells: Sequence[Spell]) -> str:
    if not note.lead_in:
        return note.text
    if note.is_news:
        return f"{note.text} {note.lead_in} ‘{_quote_incantation(spell, spells)}’."
    return f"{note.lead_in} {_identify_spell(spell, spells)}: {note.text}"


def list_page_notes(spells: Sequence[Spell]) -> list[list[Note]]:
    """Return the notes on each page, in date order. Only a note that has moved is still displaced."""
    if len(spells) < 2:
        return [[replace(note, lead_in="", is_news=False) for note in spell.marginalia] for spell in spells]
    pages = [[note for note in spell.marginalia if not note.is_displaced] for spell in spells]
    host_indexes = map_host_indexes(spells)
    for spell in spells:
        for note in (note for note in spell.marginalia if note.is_displaced):
            host_notes = pages[host_indexes[spell.id, note.id]]
            index = sum((other.owner, other.signed) <= (note.owner, note.signed) for other in host_notes)
            host_notes.insert(index, replace(note, text=_add_reference(note, spell, spells)))
    return pages
