"""Validation of any entry's text: symbols, empty pools, anachronisms and typographical errors."""

import random
import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, get_args

from generator.content.schema.entry import CURRENT_YEAR, FIRST_YEAR, OWNER_SLOTS, PERSON_SLOTS, Entry, Facts
from generator.content.schema.plot import Plot
from generator.content.schema.premise import Premise
from generator.content.schema.situation import KIND_SLOTS, Situation
from generator.content.schema.theme import Effect
from generator.errors import GrimoireError, format_suggestion
from generator.systems.game_terms import GAME_TERM_PATTERN, format_game_term
from generator.systems.terms import SETTINGS, Tone
from generator.text import grammar, proofread
from generator.text.english import convert_quotes
from generator.text.markup import Mention, get_person_forms, strip_markup

_MODERN_WORD = re.compile(
    r"\b(?:(?:tele|smart)?phones?|cars?|bus(?:es)?|taxis?|lorry|lorries|railways?|motorways?|police\w*|radios?"
    r"|televisions?|computers?|internet|e-?mails?|websites?|online|cameras?|photo\w*|electric\w*|plastic"
    r"|ballpoints?|biros?|typewrit\w+|newspapers?|magazines?|cigarettes?|pistols?|guns?|rifles?|bullets?|petrol"
    r"|supermarkets?|fridges?|aeroplanes?|telegra\w+|postcards?|postman|postage|bicycles?|o'clock|factory|factories"
    r"|(?:1[89]|20)\d\d)\b",
    re.IGNORECASE,
)
_IDENTIFIER_FIELDS = frozenset({
    "id", "tone", "guise_tone", "subjects", "only", "origins", "never", "origin", "who", "reveals", "leads_to",
    "scene", "arrival", "requires", "excludes", "provides", "themes", "locales", "aliases", "money", "later_money",
    "room", "symbol", "merge_into", "where", "source", "route", "archetype",
})  # fmt: skip
# Lists that generation skips when no entry is eligible.
_OPTIONAL_LISTS = frozenset({"notes", "twists", "hints", "asides", "quibble", "signs"})
# Sample values with the grammatical shape of the real ones, so that a misplaced article is detected.
_SAMPLE_VALUES = {
    "nexus": "the quarry", "place": "the quarry", "stalker": "the Guest", "scroll": "the scroll",
    "focus": "the Baton", "component": "a stamp", "appetite": "a secret", "easy": "a check", "hard": "a check",
    "lot": "lot 3", "noun": "Omen", "dc": "14", "damage": "3d6", "half_damage": "1d6", "sign": "a draught",
}  # fmt: skip


class _Scope(NamedTuple):
    """`variants` are the settings and tones for which the enclosing entries are eligible."""

    slots: dict[str, str]
    rules: dict[str, tuple[str, ...]]
    variants: tuple[Facts, ...]


def find_prose_errors(entry: Entry, slot_names: str) -> Iterator[str]:
    variants = tuple(Facts(setting, tone) for setting, tone in product(SETTINGS, get_args(Tone)))
    return _find_value_errors(entry, "", _Scope(_build_sample_slots(slot_names), {}, variants))


def build_premise_slots(premise: Premise) -> dict[str, str]:
    """Return sample values for the slots that `premise` may use."""
    owner_count = len(premise.owners)
    slots = _build_sample_slots(" ".join([Premise.SLOTS["*"], "site", *OWNER_SLOTS[:owner_count]]))
    slots |= {f"year{number}": "Zyear" for number in range(owner_count + 1)}
    slots |= {slot: _build_sample_person(slot) for slot in premise.cast}
    for number in range(1, len(premise.key_spells) + 1):
        slots[f"spell{number}"] = Mention("sample", {"name": "“Omen”", "page": "page 4"})
    return slots


def _build_situation_slots(situation: Situation) -> dict[str, str]:
    slots = _build_sample_slots(KIND_SLOTS[situation.kind]) | dict.fromkeys(situation.rooms, "the hall (1)")
    for person in situation.people:
        is_person = not person.name and person.id not in ("stalker", "familiar")
        slots[person.id] = _build_sample_person(person.id) if is_person else "the Guest"
    return slots | {"treasure": "the scroll"}


def _build_sample_person(slot: str) -> Mention:
    return Mention(slot, get_person_forms(f"Jo{slot} Mc{slot}", "she"), "surname")


def _build_sample_slots(slot_names: str) -> dict[str, str]:
    return {
        slot: _build_sample_person(slot) if slot in PERSON_SLOTS else _SAMPLE_VALUES.get(slot, f"Z{slot}")
        for slot in slot_names.split()
    }


def _find_value_errors(field_value: object, path: str, scope: _Scope) -> Iterator[str]:
    if isinstance(field_value, str):
        yield from (f"{path}: {message}" for message in _find_text_errors(field_value, scope))
    elif isinstance(field_value, Entry):
        yield from _find_entry_errors(field_value, path and f"{path}.", scope)
    elif isinstance(field_value, dict):
        for key, child_value in field_value.items():
            yield from _find_value_errors(child_value, f"{path}.{key}", scope)
    elif isinstance(field_value, tuple):
        if (
            field_value
            and isinstance(field_value[0], Entry)
            and path.rpartition(".")[2] not in _OPTIONAL_LISTS
        ):
            yield from _find_empty_pool_errors(field_value, path, scope)
        for number, child_value in enumerate(field_value, 1):
            yield from _find_value_errors(
                child_value, f"{path}.{getattr(child_value, 'id', None) or number}", scope
            )


def _find_empty_pool_errors(entries: tuple[Entry, ...], path: str, scope: _Scope) -> Iterator[str]:
    for facts in scope.variants:
        if not any(_matches_variant(entry, facts) for entry in entries):
            tone = f" and {facts.tone} tone" * any(entry.tone for entry in entries)
            yield f"{path}: no entry is eligible in the {facts.setting} setting{tone}. Add an unconstrained entry."


def _matches_variant(entry: Entry, facts: Facts) -> bool:
    return entry.matches_setting(facts.setting) and entry.tone in (None, facts.tone)


def _find_entry_errors(entry: Entry, path: str, scope: _Scope) -> Iterator[str]:
    variants = tuple(facts for facts in scope.variants if _matches_variant(entry, facts))
    has_years = max(entry.since or 0, FIRST_YEAR) <= min(entry.until or CURRENT_YEAR, CURRENT_YEAR)
    if not has_years or not (variants or entry.tone):
        yield f"{path}only: can never be selected: no setting or year matches. Change only, since or until."
    slots = _build_sample_slots(entry.SLOTS.get("*", "")) | scope.slots
    if isinstance(entry, Effect):
        slots |= entry.get_slot_values(entry.levels[1])
    elif isinstance(entry, Plot):
        slots |= entry.places[0].words | {role.id: _build_sample_person(role.id) for role in entry.cast}
        slots |= {room.id: f"the {room.id} (1)" for room in entry.rooms}
    elif isinstance(entry, Situation):
        slots |= _build_situation_slots(entry)
    elif isinstance(entry, Premise):
        slots |= build_premise_slots(entry)
    rules = scope.rules | getattr(entry, "rules", {})
    for field, field_value in entry:
        if field_value and (field not in _IDENTIFIER_FIELDS or field in entry.SLOTS):
            field_slots = slots | _build_sample_slots(entry.SLOTS.get(field, ""))
            if field != "effects" or isinstance(next(iter(field_value)), Entry):
                yield from _find_value_errors(field_value, path + field, _Scope(field_slots, rules, variants))


def _find_text_errors(text: str, scope: _Scope) -> Iterator[str]:
    if any(facts.setting == "fantasy" for facts in scope.variants) and (match := _MODERN_WORD.search(text)):
        yield f"modern word '{match[0]}' in fantasy content. Reword it, or add only = \"modern\"."
    for slot in re.findall(r"\b[Aa]n? #(\w+)#", text):
        if strip_markup(scope.slots.get(slot, "")).startswith(("Z", "Mc")):
            yield f"'#{slot}#' may begin with a vowel or not. For its article, write #{slot}.a#."
    symbols = {*scope.slots, *scope.rules}
    if "[" in text or scope.rules:
        rules = (text, *(rule for rules in scope.rules.values() for rule in rules if "[" in rule))
        symbols.update(symbol for rule in rules for symbol in grammar.list_pushed_symbols(rule))
    if undefined_symbols := [symbol for symbol, _ in grammar.iter_tags(text) if symbol not in symbols]:
        yield from (
            f"undefined symbol '#{symbol}#'. {format_suggestion(symbol, symbols)}"
            for symbol in undefined_symbols
        )
        return
    try:
        expanded_text = strip_markup(
            grammar.expand_rule(convert_quotes(text), random.Random(0), scope.slots, scope.rules)
        )
        expanded_text = GAME_TERM_PATTERN.sub(
            lambda match: format_game_term("token", match[1]), expanded_text
        )
    except GrimoireError as error:
        yield str(error)
    else:
        # An escaped '#' is literal text, not an unexpanded symbol.
        messages = [] if "\\#" in text else proofread.find_text_errors(expanded_text)
        yield from (f"has {message}. Reword it." for message in messages)
