"""Finds casters, sources and spells by the names that a GM types."""

import unicodedata
from collections.abc import Sequence
lazy from difflib import get_close_matches

from generator.errors import GrimoireError, format_suggestion
from generator.model.campaign import MAX_NAME_LENGTH, Campaign, Caster, Source, SpellEntry
from generator.text.english import join_words, make_slug, sanitize_text

_MAX_LISTED_MATCHES = 5


def parse_text(parameter: str, argument: str, max_length: int = MAX_NAME_LENGTH) -> str:
    """Return `argument` as one line in NFC, without control characters."""
    text = unicodedata.normalize("NFC", " ".join(sanitize_text(argument).split()))
    if not 1 <= len(text) <= max_length:
        raise GrimoireError(f"{parameter} must have from 1 to {max_length:,} characters, not {len(text):,}")
    if any(unicodedata.category(character) == "Cs" for character in text):
        raise GrimoireError(f"{parameter} must be valid UTF-8, not {text!a:.40}")
    return text


def find_named_value[V](noun: str, query: str, named_values: Sequence[tuple[str, V]], hint: str) -> V:
    """Return the value whose name equals `query`, or else the only one with a word that starts with it.

    Case, accents and punctuation are ignored. `hint` is the advice to give if `named_values` is empty.
    """
    query_slug = make_slug(query)
    matches = [pair for pair in named_values if pair[0].casefold() == query.strip().casefold()]
    if query_slug and not matches:
        matches = [pair for pair in named_values if make_slug(pair[0]) == query_slug] or [
            pair for pair in named_values if f"-{query_slug}" in f"-{make_slug(pair[0])}"
        ]
    if len(matches) == 1:
        return matches[0][1]
    if matches:
        names = join_words([f"'{name}'" for name, _ in matches[:_MAX_LISTED_MATCHES]])
        raise GrimoireError(f"{noun} '{query[:80]}' is ambiguous: it matches {names}.")
    if not named_values:
        raise GrimoireError(f"unknown {noun} '{query[:80]}': the campaign has none. {hint}")
    raise GrimoireError(
        f"unknown {noun} '{query[:80]}'. {_suggest_name(query, [name for name, _ in named_values])}"
    )


def _suggest_name(query: str, names: Sequence[str]) -> str:
    """Compare `query` with each name, and with each run of as many words within a name."""
    word_count = len(query.split())
    names_by_phrase: dict[str, str] = {}
    for name in names:
        words = name.casefold().split()
        phrases = (" ".join(words[index : index + word_count]) for index in range(len(words)))
        names_by_phrase |= dict.fromkeys((name.casefold(), *phrases), name)
    close_phrases = get_close_matches(query[:80].casefold(), names_by_phrase, n=1)
    return (
        f"Did you mean '{names_by_phrase[close_phrases[0]]}'?"
        if close_phrases
        else format_suggestion("", names)
    )


def find_caster(campaign: Campaign, name: str) -> Caster:
    named_casters = [(caster.name, caster) for caster in campaign.casters]
    return find_named_value("caster", name, named_casters, "Run `grimoire campaign add-caster`.")


def find_source(campaign: Campaign, name: str) -> Source:
    """Find a source by its id, its title or the name of the directory that it was added from."""
    for source in campaign.sources:
        if name == source.id:
            return source
    if len(aliased_sources := [source for source in campaign.sources if name and name == source.alias]) == 1:
        return aliased_sources[0]
    named_sources = [(source.title, source) for source in campaign.sources]
    return find_named_value("book", name, named_sources, "Run `grimoire campaign add`.")


def find_spell(
    campaign: Campaign, query: int | str, source: Source | None = None
) -> tuple[Source, SpellEntry]:
    """Find a spell by key, name or page. With no `source`, a page is of the book that was acquired last."""
    query = str(query).strip()
    sources = [source] if source else campaign.sources
    if query.isdecimal() and len(query) < 10:
        books = [book for book in reversed(sources) if book.is_book]
        if not books:
            raise GrimoireError(
                f"page {query} requires a book, and there is none. Run `grimoire campaign add`."
            )
        book = max(books, key=lambda candidate: candidate.acquired_day or 0)
        pages = {spell.page: spell for spell in book.spells if spell.page}
        if int(query) not in pages:
            raise GrimoireError(f"page must be from 1 to {len(pages)} for '{book.title}', not {query}")
        return book, pages[int(query)]
    pairs = [(owner, spell) for owner in sources for spell in owner.spells]
    for pair in pairs:
        if pair[1].key == query:
            return pair
    # A one-shot repeats the names of its source book. The copy that was acquired last is used.
    pairs_by_name = {pair[1].name: pair for pair in sorted(pairs, key=lambda pair: pair[0].acquired_day or 0)}
    return find_named_value("spell", query, list(pairs_by_name.items()), "Run `grimoire campaign add`.")


def find_entity(campaign: Campaign, name: str, kinds: Sequence[str]) -> tuple[Source, str]:
    """Return the source and the kind of the entity called `name`, which is of one of `kinds`."""
    entities_by_name = {
        source.entities[kind]: (source, kind)
        for source in campaign.sources
        for kind in kinds
        if kind in source.entities
    }
    hint = f"Run `grimoire {kinds[0]} --campaign DIR`, or add a book that has one."
    return find_named_value(join_words(kinds, "or"), name, list(entities_by_name.items()), hint)
