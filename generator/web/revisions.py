"""Digests that identify the versions of a field or a spell."""

from generator.model.book import Book
from generator.model.spell import Spell
from generator.text.digests import compute_digest


def compute_field_revision(book: Book, text: str) -> str:
    """Return a revision that changes with the field's `text`, and not with the rest of `book`."""
    return compute_digest(book.seed, text)


def compute_spell_revision(book: Book, spell: Spell) -> str:
    """Return a revision that changes when `spell` is re-rolled or renamed, and not when it is renumbered."""
    return compute_digest(book.seed, spell.name, spell.effect)
