"""Generation of books, one-shots and standalone entities. Equal inputs give equal results.

The keywords in `options` are those that `list_generator_options` returns for the generator.
"""

from collections.abc import Callable
from copy import replace
from pathlib import Path
from typing import Any

from generator.errors import GrimoireError, log_notice
from generator.generation.book_context import derive_book_context
from generator.generation.spans import list_terms, remove_markup
from generator.generation.world import initialize_world
from generator.model.book import Book
from generator.model.entities import Familiar, Focus, Rival, Scroll, Stalker
from generator.model.generator_options import COUNT, HOURS, PLOT
from generator.model.options import BATCH_BLOCK_SIZE
from generator.model.spell import Spell
from generator.services.arguments import parse_choice, validate_arguments
from generator.services.context_factory import Seed, build_context
from generator.services.option_parsing import parse_generator_options
from generator.views.entity_registry import list_entity_kinds, load_entity_kind
lazy from generator.generation import book as book_generation
lazy from generator.generation.oneshot import assembly as oneshot_assembly
lazy from generator.model.encounter import Encounter
lazy from generator.model.hoard import Hoard
lazy from generator.model.oneshot import OneShot
lazy from generator.services.spell_import import import_into_context


@validate_arguments
def generate_book(seed: Seed = None, **options: Any) -> Book:
    option_values = parse_generator_options("book", {"seed": seed, **options})
    context = build_context(option_values)
    if (import_file := context.options.import_file) is not None:
        context = import_into_context(context, Path(import_file), has_spell_count="spells" in option_values)
    book = book_generation.generate_book(context)
    if notice := book.describe_repeats():
        log_notice(notice)
    return book


@validate_arguments
def generate_oneshot(seed: Seed = None, **options: Any) -> OneShot:
    option_values = parse_generator_options("oneshot", {"seed": seed, **options})
    hours: Any = option_values.get(HOURS.name, HOURS.default)
    return oneshot_assembly.generate_oneshot(
        build_context(option_values), hours, option_values.get("source"), option_values.get(PLOT.name)
    )


@validate_arguments
def generate_entities(
    entity_kind: str,
    count: int = 1,
    seed: Seed = None,
    *,
    first: int = 0,
    progress: Callable[[int], None] | None = None,
    **options: Any,
) -> list[Any]:
    """Generate `count` entities of a registered kind, from index `first` of the seed's sequence.

    Each entity takes the next of the requested effects. `progress` receives the number generated so far.
    """
    kind_name = parse_choice("entity kind", entity_kind, tuple(list_entity_kinds()))
    kind = load_entity_kind(kind_name)
    option_values = parse_generator_options(kind_name, {"count": count, "seed": seed, **options})
    if first < 0:
        raise GrimoireError(f"first must be a non-negative integer, not {first}")
    context, source, entities = build_context(option_values), option_values.get("source"), []
    context = derive_book_context(context, source) if source else context
    item_options = [replace(context.options, effects=(effect_id,)) for effect_id in context.options.effects]
    if len(item_options) > first + count:
        raise GrimoireError(f"{len(item_options)} values of --effect exceed {COUNT.flag} {count}")
    source_terms = list_terms(source)
    used_entries, used_effects = context.usage.entries, context.usage.effects
    for index in range(first - first % BATCH_BLOCK_SIZE, first + count):
        usage = context.usage.copy_state()
        used_entries = usage.entries = used_entries if index % kind.entry_block_size else usage.entries
        used_effects = usage.effects = used_effects if index % BATCH_BLOCK_SIZE else usage.effects
        item_context = replace(
            context,
            seed=f"{context.seed}/{index}",
            usage=usage,
            options=item_options[index % len(item_options)] if item_options else context.options,
        )
        item_context = item_context if source else initialize_world(item_context)
        entities.append(
            remove_markup(kind.generate_entity(item_context, source, option_values), source_terms)
        )
        if progress:
            progress(len(entities))
    return entities[-count:]


@validate_arguments
def generate_hoard(seed: Seed = None, **options: Any) -> Hoard:
    hoard: Hoard = generate_entities("hoard", 1, seed, **options)[0]
    return hoard


@validate_arguments
def generate_spells(count: int = 1, seed: Seed = None, **options: Any) -> list[Spell]:
    return generate_entities("spell", count, seed, **options)


@validate_arguments
def generate_familiars(count: int = 1, seed: Seed = None, **options: Any) -> list[Familiar]:
    return generate_entities("familiar", count, seed, **options)


@validate_arguments
def generate_rivals(count: int = 1, seed: Seed = None, **options: Any) -> list[Rival]:
    return generate_entities("rival", count, seed, **options)


@validate_arguments
def generate_stalkers(count: int = 1, seed: Seed = None, **options: Any) -> list[Stalker]:
    return generate_entities("stalker", count, seed, **options)


@validate_arguments
def generate_scrolls(count: int = 1, seed: Seed = None, **options: Any) -> list[Scroll]:
    return generate_entities("scroll", count, seed, **options)


@validate_arguments
def generate_foci(count: int = 1, seed: Seed = None, **options: Any) -> list[Focus]:
    return generate_entities("focus", count, seed, **options)


@validate_arguments
def generate_encounters(count: int = 1, seed: Seed = None, **options: Any) -> list[Encounter]:
    return generate_entities("encounter", count, seed, **options)
