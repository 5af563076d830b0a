"""The seeded generator with which one part selects entries and expands their text."""

import re
from dataclasses import dataclass
from functools import lru_cache
lazy from collections.abc import Callable, Iterable, Mapping, Sequence
lazy from random import Random

from generator.content.schema.entry import Facts
from generator.content.schema.tables import Table
from generator.errors import GrimoireError
from generator.generation import selection
from generator.systems.dice import select_weighted_key
from generator.systems.game_terms import GAME_TERM_PATTERN, format_game_term
from generator.text import grammar
from generator.text.english import convert_quotes
from generator.text.markup import MENTION_PATTERN, MENTION_START, Mention, mark_text, strip_markup
lazy from generator.content.schema.entry import Entry, TextEntry
lazy from generator.generation.context import GenerationContext
lazy from generator.systems.terms import System

# The selection weight of an entry from the user's packs, relative to a built-in entry.
PACK_WEIGHT = 8
_MAX_UNIQUE_ATTEMPTS = 8
_TERM_OR_MENTION = re.compile(f"{GAME_TERM_PATTERN.pattern}|{MENTION_PATTERN.pattern}")


@dataclass(slots=True)
class TextGenerator:
    context: GenerationContext
    rng: Random
    facts: Facts
    slots: dict[str, str]
    rules: Mapping[str, Sequence[str]] | None = None

    def set_year(self, year: int | None) -> None:
        """Set the year by which subsequent entries are filtered."""
        setting, tone, _, tags = self.facts
        self.facts = Facts(setting, tone, year, tags)

    def expand_rule(self, rule: str, /, **slots: str) -> str:
        """Return the expansion of `rule`, with its mentions and game terms marked."""
        system = self.context.options.system
        if "#" not in rule and "\\" not in rule:
            return _render_literal_rule(system, rule)
        slots = self.slots | slots if slots else self.slots
        try:
            text = grammar.expand_rule(convert_quotes(rule), self.rng, slots, self.rules, convert_quotes)
        except GrimoireError as error:
            raise GrimoireError(f"{self.context.library.find_source_path(rule)}: {error}") from None
        if text.count(MENTION_START) > 1:
            text = _shorten_repeated_names(text, slots.values())
        return mark_game_terms(system, text)

    def write_rule(self, rule: str, /, **slots: str) -> str:
        """Expand `rule`, and record its sentences as used."""
        return self.context.usage.record_text(self.expand_rule(rule, **slots))

    def select_entry[E: Entry](
        self,
        source: Sequence[E] | Table[E],
        constraint: Callable[[E], bool] | None = None,
        *preferences: Callable[[E], object],
        description: str = "entry",
    ) -> E:
        """Select an eligible entry, preferring one that is neither used nor avoided, and record it."""
        context = self.context
        if isinstance(source, Table):
            description, source = f"entry in table '{source.name}'", context.library.get_table(source)

        used_keys, avoided_keys = context.usage.entries, context.avoided
        if avoided_keys:
            preferences = (lambda entry: entry.key not in avoided_keys, *preferences)
        preferences = (lambda entry: entry.key not in used_keys, *preferences)
        entries = self.apply_pack_weight(source)
        return self.record_entry(
            selection.select_entry(self.rng, self.facts, entries, constraint, preferences, description)
        )

    def record_entry[E: Entry](self, entry: E) -> E:
        """Mark `entry` as used, and add the tags that it provides to this generator's facts."""
        self.context.usage.entries.add(entry.key)
        if self.context.selection_counts is not None:
            self.context.selection_counts[id(entry)] += 1
        if entry.provides:
            self.facts = self.facts._replace(tags=self.facts.tags.union(entry.provides))
        return entry

    def apply_pack_weight[E](self, entries: Sequence[E]) -> Sequence[E]:
        library = self.context.library
        if not library.has_added_packs:
            return entries
        return [*entries, *list(filter(library.is_from_extra_pack, entries)) * (PACK_WEIGHT - 1)]

    def has_eligible_entry(self, entries: Iterable[Entry], *, unused: bool = False) -> bool:
        used_keys = self.context.usage.entries if unused else ()
        return any(entry.key not in used_keys and entry.matches_facts(self.facts) for entry in entries)

    def write_line(self, lines: Sequence[TextEntry] | Table[TextEntry], /, **slots: str) -> str:
        """Select and expand one line, preferring one that repeats no sentence of this book."""
        return self.generate_unique_text(lambda: self.expand_rule(self.select_entry(lines).text, **slots))

    def generate_unique_text(self, generate_text: Callable[[], str]) -> str:
        for _ in range(_MAX_UNIQUE_ATTEMPTS):
            if not self.context.usage.has_repeated_sentence(text := generate_text()):
                break
        return self.context.usage.record_text(text)

    def select_key[K](self, weights: Mapping[K, int]) -> K:
        return select_weighted_key(self.rng, weights)

    def shuffle_items[K](self, items: Iterable[K]) -> list[K]:
        self.rng.shuffle(shuffled_items := list(items))
        return shuffled_items


@lru_cache(maxsize=32_768)
def _render_literal_rule(system: System, rule: str) -> str:
    return mark_game_terms(system, convert_quotes(rule))


def _shorten_repeated_names(text: str, slot_values: Iterable[str]) -> str:
    """Keep the first mention of a person's full name, and use the surname for the rest."""
    for slot_value in slot_values:
        if isinstance(slot_value, Mention) and "surname" in slot_value.forms and text.count(slot_value) > 1:
            preceding_text, _, following_text = text.partition(slot_value)
            text = (
                preceding_text
                + slot_value
                + following_text.replace(slot_value, slot_value.get_form("surname"))
            )
    return text


def mark_game_terms(system: System, text: str) -> str:
    """Replace each game-term slot with a mention whose key keeps the slot's source.

    A value that came from an entity is kept in the key as `$form=value`, so that the term follows that entity.
    """
    if "{" not in text:
        return text
    return _TERM_OR_MENTION.sub(lambda match: (match[1] and _mark_term(system, match[1])) or match[0], text)


@lru_cache(maxsize=4_096)
def _mark_term(system: System, term_source: str) -> str | None:
    """Return the mention of the term `term_source`, or None if its syntax is invalid."""
    try:
        rendered_term = format_game_term(system, strip_markup(term_source))
    except GrimoireError:
        return None
    mention = MENTION_PATTERN.search(term_source)
    entity_id = mention[1].partition(":")[0] if mention else "rules"
    template = MENTION_PATTERN.sub(
        lambda inner_match: f"${inner_match[1].partition(':')[2]}={inner_match[2]}", term_source
    )
    return mark_text(f"{entity_id}:term {template}", rendered_term)
