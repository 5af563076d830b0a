"""Validation of a situation's references, and the word limits with which its encounter fits one page."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from generator.content.library import Library
from generator.content.pack import PackError
from generator.content.schema.site import SiteKind
from generator.content.schema.situation import ENTITY_KINDS, ENTRANCES_KEY, FEATURE_COUNT, Situation
from generator.content.situations import SUBJECT_TABLES, assign_rooms, list_slot_rooms
from generator.errors import format_suggestion
from generator.model.encounter import TreasureKind
from generator.model.record import iter_strings
from generator.model.site import ESSENTIAL_ROLES, MIN_MARKERS
from generator.systems.terms import SETTINGS, SituationKind

# The words that a page holds besides its map, and those that generated text takes from them.
_PAGE_WORDS = 670
_SUBJECT_WORDS: dict[SituationKind, int] = {
    "rival": 230, "stalker": 200, "familiar": 200, "crowd": 130, "revival": 130, "taint": 130, "sale": 0,
}  # fmt: skip
_TREASURE_WORDS: dict[TreasureKind, int] = {"money": 0, "focus": 55, "scroll": 120}
_PERSON_WORDS, _SITE_FEATURE_WORDS = 12, 28
_MAX_TITLE_WORDS, _MAX_ARRIVAL_WORDS = 6, 45
_PRINTED_KEYS = frozenset({
    "hook", "arrival", "truth", "resolution", "success", "lead", "name", "role", "wants", "does", "when", "text",
})  # fmt: skip


def find_situation_errors(situation: Situation, library: Library) -> Iterator[str]:
    yield from _find_slot_errors(situation)
    yield from _find_subject_errors(situation, library)
    yield from _find_site_errors(situation, library)
    yield from _find_length_errors(situation)


def _find_slot_errors(situation: Situation) -> Iterator[str]:
    for key in sorted(set(situation.locked) - {*situation.rooms, ENTRANCES_KEY}):
        yield f"locked: '{key}' is neither a key of [rooms] nor '{ENTRANCES_KEY}'."
    for room, count in Counter(person.room for person in situation.people).items():
        if count > MIN_MARKERS:
            yield f"people: {count} are in room '{room}'. The limit is {MIN_MARKERS}."
    slots = [*Situation.SLOTS["*"].split(), "spell", "patron", "sender", *situation.rooms]
    for slot, count in Counter([*slots, *(person.id for person in situation.people)]).items():
        if count > 1:
            yield f"people or rooms: the slot '{slot}' is already defined. Use another id."
    if not re.search("#treasure[.#]", situation.treasure.text):
        yield "treasure.text: must use #treasure#."


def _find_subject_errors(situation: Situation, library: Library) -> Iterator[str]:
    kind = situation.kind
    if kind in ENTITY_KINDS and all(person.id != kind for person in situation.people):
        yield f"people: kind '{kind}' needs a person with id '{kind}'."
    known_ids = (
        [entry.id for entry in library.get_table(table)] if (table := SUBJECT_TABLES.get(kind)) else []
    )
    for subject_id in situation.suits:
        if subject_id not in known_ids:
            suggestion = format_suggestion(subject_id, known_ids, "Remove it.")
            yield f"suits: unknown id '{subject_id}' for kind '{kind}'. {suggestion}"
    if situation.effects and kind in (*ENTITY_KINDS, "sale"):
        yield f"effects: does not apply to kind '{kind}', only to crowd, revival and taint."
    if situation.has_own_cause and (situation.suits or not situation.needs_availability):
        yield "has_own_cause: applies only to kinds crowd and revival, without suits."


def _find_site_errors(situation: Situation, library: Library) -> Iterator[str]:
    if not situation.sites:
        if len(situation.features) < FEATURE_COUNT:
            yield f"features: without sites, expected {FEATURE_COUNT}, not {len(situation.features)}."
        for slot in situation.rooms:
            if slot not in ESSENTIAL_ROLES:
                yield f"rooms.{slot}: without sites, the allowed keys are {', '.join(ESSENTIAL_ROLES)}."
        return
    site_ids = library.get_index("sites")
    for site_id in situation.sites:
        if site_id not in site_ids:
            yield f"sites: unknown site '{site_id}'. {format_suggestion(site_id, site_ids)}"
    with suppress(PackError):  # The site's own file reports this.
        kinds = [library.get_entry("sites", key, SiteKind) for key in situation.sites if key in site_ids]
        for setting in filter(situation.matches_setting, SETTINGS):
            if kinds and not any(kind.matches_setting(setting) for kind in kinds):
                yield f"sites: none is eligible in the {setting} setting. Add one that is, or set only."
        for kind in kinds:
            yield from _find_room_errors(situation, kind)


def _find_room_errors(situation: Situation, kind: SiteKind) -> Iterator[str]:
    allowed_keys = {key.replace("-", "_") for room in kind.rooms for key in (room.id, *room.roles)}
    for slot in situation.rooms:
        if not list_slot_rooms(slot, kind):
            yield f"rooms.{slot}: site '{kind.id}' has no such room or role. {format_suggestion(slot, allowed_keys)}"
    for room_id, count in Counter(assign_rooms(situation, kind).values()).items():
        if count > 1:
            yield f"rooms: {count} keys resolve to room '{room_id}' of site '{kind.id}'. Change one."


def count_situation_words(situation: Situation) -> tuple[int, int]:
    """Return the number of words that `situation` prints, and their limit."""
    word_count = sum(
        len(text.split())
        for path, text in iter_strings(situation)
        if path[0] != "rules" and (path[0] == "rooms" or path[-1] in _PRINTED_KEYS)
    )
    generated_word_count = (
        _SUBJECT_WORDS[situation.kind]
        + _TREASURE_WORDS[situation.treasure.kind]
        + _PERSON_WORDS * len(situation.people)
        - _SITE_FEATURE_WORDS * len(situation.features)
    )
    return word_count, _PAGE_WORDS - generated_word_count


def _find_length_errors(situation: Situation) -> Iterator[str]:
    for field, word_count, max_words in (
        ("title", len(situation.title.split()), _MAX_TITLE_WORDS),
        ("arrival", len(situation.arrival.split()), _MAX_ARRIVAL_WORDS),
        ("all text", *count_situation_words(situation)),
    ):
        if word_count > max_words:
            yield f"{field}: has {word_count} words. The limit is {max_words}."
