"""Verifies format-1 digests, which cover whole parts. The tables fix format 1's field order, and must not change."""

import hashlib
from typing import Any
lazy from collections.abc import Iterator

from generator.editing.parts import get_field_path, get_value, is_within_path
from generator.editing.spell_links import list_spell_links
from generator.generation.spans import iter_fields
from generator.model.appearance import Prop
from generator.model.entities import KnownSpell, Secret, Sign
from generator.model.spell import Component, Note
lazy from generator.model.book import Book

_RECORD_FIELDS: dict[type, str] = {
    Component: "thing consumed",
    KnownSpell: "spell_id level name stats text",
    Note: "id owner text signed tries",
    Prop: "kind heading lines signed",
    Secret: "truth clue",
    Sign: "when text",
}
_EFFECT_FIELDS = "effect limit theme_id effect_id subject"
_COMMON_SPELL_PARTS = {"rite": "rite components", "name": "name", "incantation": "incantation"}
_PART_FIELDS = {
    "token": {
        "status": "secret.status secret.cause secret.lead secret.hint secret.since secret.competing",
        "effect": f"{_EFFECT_FIELDS} guise summary level dc time range area duration save sure_taint",
        "drawback": "drawback",
        "taint": "taint taint_level",
        **_COMMON_SPELL_PARTS,
    },
    "plebeian": {"effect": f"{_EFFECT_FIELDS} costs rulings ruling", **_COMMON_SPELL_PARTS},
    "rival": {
        "name": "name pronoun",
        "grievance": "grievance speech handout background",
        "magic": "rank seal seeks stats spells burden shows aid",
        **{
            name: name
            for name in ("trade", "look", "want", "scheme", "tactics", "bargain", "flees", "fallback")
        },
    },
    "stalker": {
        "idea": "name idea arrives signs attack rule reveal seen riddance handout",
        "sender": "sender seal over why",
        "stats": "hits stats",
        "errand": "errand",
    },
    "familiar": {
        "form": "form body look voice tell appetite schedule play missed handout grants seal stats",
        **{name: name for name in ("name", "tie", "secret")},
    },
}


def find_edited_paths(book: Book) -> set[str]:
    """Return the path of every field of each part whose digest differs, because any of them may be the GM's."""
    edited_prefixes = [
        path
        for part_path, field_paths, field_values in _iter_parts(book)
        if book.history.digests.get(part_path) != _compute_digest(field_values)
        for path in field_paths
    ]
    link_paths = {
        f"{path}/{name}"
        for path in list_spell_links(book)
        for name in ("spell_id", "level", "name", "effect_id")
    }
    return {
        path
        for path, _, _ in iter_fields(book.model_dump(mode="json"))
        if any(is_within_path(path, prefix) for prefix in edited_prefixes)
    } - link_paths


def _iter_parts(book: Book) -> Iterator[tuple[str, list[str], list[Any]]]:
    """Yield each part's digest key, field paths and values."""
    kinds: dict[str, str] = {spell.id: spell.system for spell in book.spells}
    kinds |= {key: key for key in ("rival", "stalker", "familiar") if getattr(book, key)}
    for target_id, kind in kinds.items():
        for name, fields in _PART_FIELDS[kind].items():
            paths = [get_field_path(target_id, field) for field in fields.split()]
            yield f"{target_id}/{name}", paths, [get_value(book, path) for path in paths]
    for spell in book.spells:
        for note in spell.marginalia:
            paths = [f"spells/{spell.id}/{name}/{note.id}" for name in ("marginalia", "secret/clues")]
            yield f"{spell.id}/marginalia/{note.id}", paths, [note, spell.secret.clues.get(note.id)]


def _compute_digest(field_values: list[Any]) -> str:
    return hashlib.sha256(ascii(_flatten_value(field_values)).encode()).hexdigest()[:8]


def _flatten_value(field_value: Any) -> object:
    if isinstance(field_value, KnownSpell) and field_value.spell_id:
        return field_value.stats, field_value.text
    if fields := _RECORD_FIELDS.get(type(field_value)):
        return [_flatten_value(getattr(field_value, name)) for name in fields.split()]
    return list(map(_flatten_value, field_value)) if isinstance(field_value, list | tuple) else field_value
