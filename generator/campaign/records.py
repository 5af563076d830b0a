"""Uniform access to the parts of a book, a one-shot, or a standalone entity such as an encounter."""

from typing import Any

from generator.model.campaign import FAMILIAR_SPELL_ID, SCROLL_SPELL_ID
lazy from generator.model.book import Book
lazy from generator.model.encounter import Encounter
lazy from generator.model.entities import Entity
lazy from generator.model.hoard import Hoard
lazy from generator.model.oneshot import OneShot
lazy from generator.model.spell import BaseSpell, Spell

ENTITY_KINDS = ("rival", "stalker", "familiar", "scroll", "focus")
STANDALONE_SPELL_ID = "spell"


def get_record_kind(record: Any) -> str:
    if hasattr(record, "situation_id"):
        return "encounter"
    kind: str = getattr(record, "kind", "spell")
    return "focus" if kind in ("wand", "staff", "orb") else kind


def is_supported_record(record: Any) -> bool:
    """Return whether a campaign can keep a copy of `record`."""
    return isinstance(record, Book | OneShot | BaseSpell | Entity | Encounter | Hoard)


def find_book(record: Any) -> Book | None:
    book: Book | None = record if get_record_kind(record) == "book" else getattr(record, "book", None)
    return book


def get_entity(record: Any, kind: str) -> Any:
    """Return the entity of `kind` that `record` is or contains, or None."""
    return record if get_record_kind(record) == kind else getattr(record, kind, None)


def map_spells(record: Any) -> dict[str, Spell]:
    """Return each castable spell of `record` by its id within the source."""
    book = find_book(record)
    spells: dict[str, Spell] = {spell.id: spell for spell in book.spells} if book else {}
    if get_record_kind(record) == "spell":
        spells[STANDALONE_SPELL_ID] = record
    for spell_id in (SCROLL_SPELL_ID, FAMILIAR_SPELL_ID):
        if (entity := get_entity(record, spell_id)) and entity.spell:
            spells[spell_id] = entity.spell
    return spells
