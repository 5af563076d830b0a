"""Selects a book's premise, or assembles an open one from a compiler and a story."""

from copy import replace
from typing import NamedTuple
lazy from collections.abc import Callable

from generator.content.schema import tables
from generator.content.schema.book import Story
from generator.content.schema.entry import CURRENT_YEAR, FIRST_YEAR
from generator.content.schema.premise import (
    Premise,
    PremiseCompiler,
    PremiseOwner,
    StoryExplanation,
    UnreliableOwner,
)
from generator.errors import GrimoireError
from generator.generation.entities.open_concepts import RIVAL_TABLES
from generator.generation.ownership_history import LATEST_YEAR, generate_open_years
from generator.generation.people import parse_person_option
from generator.generation.selection import select_entry
from generator.generation.spell.candidates import find_requested_effects, list_named_candidates
from generator.generation.spell.imports import list_main_subjects
from generator.generation.world import find_named_locale, resolve_subjects, select_tone
from generator.model.book import MIN_OWNERS
from generator.text.english import make_slug
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.text_generator import TextGenerator

OPEN_PREMISE_ID = "open"
# The share of books that are assembled when a pack adds parts for them, or that use a pack's own premise.
_PACK_SHARE = 0.5


class PremiseSelection(NamedTuple):
    """`story_id` identifies the story of an open premise, and is otherwise the premise's own id."""

    context: GenerationContext
    premise: Premise
    story_id: str
    year: int


def select_premise(context: GenerationContext) -> PremiseSelection:
    """Select the tone, the premise and the compilation year."""
    options, library = context.options, context.library
    years = _get_allowed_years(context)
    if options.premise:
        premise = library.get_entry("premises", make_slug(options.premise), Premise)
        if conflict := _find_conflict(context, premise, years):
            raise GrimoireError(f"--premise {premise.id} conflicts with {conflict}")
        context = replace(context, tone=options.tone or premise.tone or select_tone(context))
        generator = context.create_generator("premise", None)
    else:
        context = replace(context, tone=select_tone(context))
        generator = context.create_generator("premise", None)
        premises = library.list_entries("premises", Premise)

        def is_compatible(premise: Premise) -> bool:
            return premise.matches_facts(generator.facts) and not _find_conflict(context, premise, years)

        if not any(map(is_compatible, premises)) or _prefers_open_premise(generator):
            return _assemble_open_premise(generator, years)
        preferences = _list_preferences(generator)
        premise = select_entry(
            generator.rng, generator.facts, premises, is_compatible, preferences, "premise"
        )
    generator.record_entry(premise)
    year = generator.rng.choice(_intersect_years(context, premise, years))
    return PremiseSelection(replace(context, tags=generator.facts.tags), premise, premise.id, year)


def _get_allowed_years(context: GenerationContext) -> range:
    """Return the compilation years that `year` and `effects` allow."""
    year = context.options.year
    first_year, last_year = (FIRST_YEAR, LATEST_YEAR) if context.is_modern else (1, 900)
    if year is not None and not first_year <= year <= last_year:
        setting = context.options.effective_setting
        raise GrimoireError(
            f"--year {year} is out of range for the {setting} setting: expected {first_year} to {last_year}"
        )
    first_year, last_year = (
        (year, year) if year else (first_year, last_year) if context.is_modern else (210, 780)
    )
    for effect_id, candidates in find_requested_effects(context).items() if context.is_modern else ():
        for content_entry in (candidates[0].theme, candidates[0].effect):
            first_year, last_year = (
                max(first_year, content_entry.since or first_year),
                min(last_year, content_entry.until or last_year),
            )
        if first_year > last_year:
            raise GrimoireError(
                f"--effect {effect_id} conflicts with --year{f' {year}' if year else ''} or another --effect: "
                "their year ranges do not overlap"
            )
    return range(first_year, last_year + 1)


def _intersect_years(context: GenerationContext, premise: Premise, years: range) -> range:
    if not context.is_modern:
        return years
    return range(max(years.start, premise.years[0]), min(years.stop, premise.years[1] + 1))


def _find_conflict(context: GenerationContext, premise: Premise, years: range) -> str | None:
    options = context.options
    if not premise.matches_setting(options.effective_setting):
        return f"--setting {options.effective_setting}: it is {premise.only} only"
    if options.tone and premise.tone not in (None, options.tone):
        return f"--tone {options.tone}: its tone is {premise.tone}"
    if not _intersect_years(context, premise, years):
        option_text = f"--year {options.year}" if options.year else "--effect"
        return f"{option_text}: it is compiled from {premise.years[0]} to {premise.years[1]}"
    if len(options.owners) > len(premise.owners):
        return f"--owner: it has {len(premise.owners)} owners, not {len(options.owners)}"
    generated_count = options.spells - len(context.imported_spells) - len(options.effects)
    if context.imported_spells and len(premise.key_spells) > generated_count:
        return f"--import: its {len(premise.key_spells)} key spells do not fit in --spells {options.spells}"
    return None


def _list_preferences(generator: TextGenerator) -> list[Callable[[Premise], object]]:
    context = generator.context
    options, library = context.options, context.library
    subjects = set(resolve_subjects(library, options.subjects) or list_main_subjects(context))
    requested_themes = {
        library.get_theme(key.partition("/")[0]).id for key in find_requested_effects(context)
    }
    requested_subjects = {subject for key in requested_themes for subject in library.get_theme(key).subjects}
    pronouns = [parse_person_option(library, owner_option)[1] for owner_option in options.owners]
    locale, origins = find_named_locale(context), set(context.list_allowed_origins())

    def has_key_spells(premise: Premise, count: int) -> bool:
        return all(list_named_candidates(context, role.effects) for role in premise.key_spells[:count])

    def has_unseen_effects(premise: Premise) -> bool:
        effect_ids = [effect_id for role in premise.key_spells for effect_id in role.effects]
        return context.avoided.isdisjoint([*effect_ids, *(key.partition("/")[0] for key in effect_ids)])

    def matches_owner_pronouns(premise: Premise) -> bool:
        pronoun_owner_pairs = zip(pronouns, reversed(premise.owners), strict=False)
        return all(owner.pronoun in (None, pronoun) for pronoun, owner in pronoun_owner_pairs)

    preferences: list[Callable[[Premise], object]] = [
        lambda premise: not subjects or not subjects.isdisjoint(premise.subjects),
        lambda premise: premise.key not in context.avoided,
        lambda premise: has_key_spells(premise, 1),
        matches_owner_pronouns,
        lambda premise: not locale or locale.id in (premise.locales or [locale.id]),
        has_unseen_effects,
        lambda premise: not requested_subjects or not requested_subjects.isdisjoint(premise.subjects),
        lambda premise: has_key_spells(premise, 3),
        lambda premise: not premise.origins or not origins.isdisjoint(premise.origins),
    ]
    if library.has_added_packs and generator.rng.random() < _PACK_SHARE:
        preferences.insert(2, library.is_from_extra_pack)
    return preferences


def _prefers_open_premise(generator: TextGenerator) -> bool:
    """Return whether to assemble a premise because a pack supplies compilers, stories or rival tables."""
    library = generator.context.library
    if not library.has_added_packs:
        return False
    entry_pools = [
        library.list_entries("stories", Story),
        *map(library.get_table, (tables.COMPILERS, *RIVAL_TABLES)),
    ]
    if library.has_replaced_pool(*entry_pools, library.themes):
        return True
    has_parts = any(
        library.is_from_extra_pack(content_entry) and content_entry.matches_facts(generator.facts)
        for entry_pool in entry_pools
        for content_entry in entry_pool
    )
    return has_parts and generator.rng.random() < _PACK_SHARE


def _assemble_open_premise(generator: TextGenerator, years: range) -> PremiseSelection:
    context, library = generator.context, generator.context.library
    owner_count = max(MIN_OWNERS, len(context.options.owners))
    year = generator.rng.choice([year for year in years if year <= 2003] or years)
    if context.is_modern and year + owner_count - 1 > CURRENT_YEAR:
        raise GrimoireError(
            f"--year {year} is out of range for {owner_count} values of --owner: "
            f"expected at most {CURRENT_YEAR - owner_count + 1}"
        )
    generator.set_year(year)
    compiler = generator.select_entry(tables.COMPILERS, None, library.is_from_extra_pack)
    owner_years = generate_open_years(generator, year, owner_count)
    generator.set_year(owner_years[-MIN_OWNERS])
    last_facts = generator.facts._replace(year=owner_years[-1])
    story = generator.select_entry(
        library.list_entries("stories", Story),
        lambda content_entry: content_entry.matches_facts(last_facts),
        library.is_from_extra_pack,
        description="story",
    )
    exposure, year_offset = generator.select_entry(tables.EXPOSURES), owner_count - MIN_OWNERS
    unreliable_number = generator.rng.randint(1, owner_count - 1)
    base_year = 0 if context.is_modern else year
    premise = Premise.model_construct(
        id=OPEN_PREMISE_ID,
        name=story.title,
        titles=compiler.titles,
        compiler=PremiseCompiler(
            role=compiler.role,
            preface=compiler.preface,
            warning=generator.select_entry(tables.WARNINGS).text,
            fate=compiler.truth,
        ),
        owners=tuple(PremiseOwner(years=(owner_year - base_year,) * 2) for owner_year in owner_years),
        beats=tuple(
            replace(beat, by=min(beat.by + year_offset, owner_count), later=0) for beat in story.beats
        ),
        unreliable=UnreliableOwner(**dict(exposure), owner=unreliable_number, by=owner_count),
        truths=(StoryExplanation(text=story.truth, lead=story.lead, ending=story.ending),),
    )
    return PremiseSelection(replace(context, tags=generator.facts.tags), premise, story.id, year)
