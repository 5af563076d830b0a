"""Selects and generates the spells of a rival: the target, the scheme's spell and the repertoire."""

lazy from collections.abc import Collection

from generator.generation.book_context import generate_private_spell
from generator.generation.mentions import TORN_SPELL_FORMS
from generator.generation.spell.candidates import list_named_candidates
from generator.generation.spell.draft import SpellPlan
from generator.generation.spell.summary import get_level, get_reliability, has_working_status, summarize_spell
from generator.model.entities import KnownSpell
from generator.systems.ranks import RANKS
lazy from generator.content.schema.concept import RivalConcept
lazy from generator.generation.spell.candidates import EffectCandidate
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Book, KeySpell
lazy from generator.model.spell import Spell
lazy from generator.systems.terms import Rank


def select_sought_spell(
    generator: TextGenerator, book: Book, max_level: int, excluded_ids: Collection[str | None] = ()
) -> Spell:
    """Prefer a spell that the rival lacks and can cast, that connects, and that is above a cantrip."""
    return max(
        generator.shuffle_items(book.spells),
        key=lambda spell: (
            spell.id not in excluded_ids,
            get_level(spell) <= max_level,
            get_reliability(spell),
            2 <= get_level(spell) <= 4,
        ),
    )


def list_concept_candidates(
    generator: TextGenerator, concept: RivalConcept, max_level: int
) -> list[EffectCandidate]:
    context = generator.context
    levels = [level for level in context.options.allowed_levels if level <= max_level]
    return [
        candidate
        for candidate in list_named_candidates(context, concept.effects, levels)
        if context.has_origin_for_theme(candidate.theme)
    ]


def select_rival_spells(
    generator: TextGenerator,
    book: Book | None,
    concept: RivalConcept,
    max_level: int,
    *,
    requested_spell: Spell | None,
    shared_spell: Spell | None,
    is_premise_rival: bool,
) -> tuple[Spell, KnownSpell | None]:
    """Return the spell that the rival seeks, and the spell of the scheme if that is another."""
    context, shared_ids = generator.context, [shared_spell.id] if shared_spell else []
    if book and is_premise_rival and book.secret.key_spells:
        key_spell = book.secret.key_spells[0]
        if (spell := book.get_spell(key_spell.spell_id)) and requested_spell in (None, spell):
            return spell, None
        return requested_spell or select_sought_spell(generator, book, max_level), describe_torn_spell(
            key_spell
        )
    candidates = list_concept_candidates(generator, concept, max_level)
    if not book and (candidates or not concept.effects):
        return _generate_scheme_spell(generator, candidates, max_level), None
    if book:
        candidate_keys = {candidate.key for candidate in candidates}
        matching_spells = (
            spell
            for spell in book.spells
            if spell.effect_id in candidate_keys
            and has_working_status(spell)
            and get_level(spell) <= max_level
        )
        sought_spell = (
            requested_spell
            or next(matching_spells, None)
            or select_sought_spell(generator, book, max_level, shared_ids)
        )
        if sought_spell.effect_id in candidate_keys or not concept.effects:
            return sought_spell, None
    else:
        sought_spell = _generate_known_spell(generator, (), max_level)
    candidates = candidates or list_named_candidates(context, concept.effects, range(max_level + 1))
    return sought_spell, summarize_spell(_generate_scheme_spell(generator, candidates, max_level))


def _generate_scheme_spell(
    generator: TextGenerator, candidates: Collection[EffectCandidate], max_level: int
) -> Spell:
    """Use each effect's highest level in `candidates`, because schemes assume its full range and duration."""
    highest_candidates = tuple(
        candidate
        for candidate in candidates
        if not any(other.key == candidate.key and other.level > candidate.level for other in candidates)
    )
    return _generate_known_spell(generator, highest_candidates, max_level)


def _generate_known_spell(
    generator: TextGenerator, candidates: tuple[EffectCandidate, ...], max_level: int
) -> Spell:
    return generate_private_spell(
        generator, SpellPlan(candidates=candidates, max_level=max_level, has_page=False)
    )


def describe_torn_spell(key_spell: KeySpell) -> KnownSpell:
    return KnownSpell(
        spell_id=None,
        level=None,
        name=TORN_SPELL_FORMS["name"],
        effect_id=key_spell.effect_id,
        text=key_spell.summary,
    )


def generate_repertoire(
    generator: TextGenerator,
    book: Book | None,
    sought_spell: Spell,
    rank: Rank,
    shared_spell: Spell | None,
    scheme_spell: KnownSpell | None,
) -> list[Spell]:
    """The first spell is one of the book's where possible, so that the players can congest its line."""
    max_level = RANKS[rank].max_spell_level
    candidates = [
        spell
        for spell in (
            [shared_spell] if shared_spell else generator.shuffle_items(book.spells if book else ())
        )
        if spell.id != sought_spell.id
        and (shared_spell or has_working_status(spell))
        and get_level(spell) <= max_level
    ]
    spells = [max(candidates, key=get_reliability)] if candidates else []
    spell_count = max(1, generator.context.system.get_rival_spell_count(rank) - (scheme_spell is not None))
    theme_id = ((scheme_spell and scheme_spell.effect_id) or sought_spell.effect_id).partition("/")[0]
    used_ids = {sought_spell.effect_id, *(spell.effect_id for spell in (book.spells if book else ()))}
    if scheme_spell:
        used_ids.add(scheme_spell.effect_id)
    while len(spells) < spell_count:
        related_candidates = _list_related_candidates(generator, theme_id, max_level, used_ids)
        spells.append(_generate_known_spell(generator, related_candidates, max_level))
        used_ids.add(spells[-1].effect_id)
    return spells


def _list_related_candidates(
    generator: TextGenerator, theme_id: str, max_level: int, used_ids: Collection[str]
) -> tuple[EffectCandidate, ...]:
    """Return the unused candidates of the scheme's theme, or else of the themes that share its first subject."""
    context = generator.context
    levels = [level for level in context.options.allowed_levels if level <= max_level]

    def list_eligible_candidates(theme_ids: Collection[str]) -> tuple[EffectCandidate, ...]:
        return tuple(
            candidate
            for candidate in list_named_candidates(context, theme_ids, levels)
            if candidate.key not in used_ids
            and candidate.matches_facts(generator.facts)
            and context.has_origin_for_theme(candidate.theme)
        )

    if (candidates := list_eligible_candidates([theme_id])) or theme_id not in context.library.get_index(
        "themes"
    ):
        return candidates
    subjects = set(context.library.get_theme(theme_id).subjects[:1])
    themes = context.library.search_themes(lambda theme: not subjects.isdisjoint(theme.subjects))
    return list_eligible_candidates([theme.id for theme in themes])
