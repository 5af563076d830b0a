"""Matches spells to a plot's rulings: those on named effects, and those on each use of magic."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from generator.content.magic_uses import get_effect_use
from generator.generation.spell.candidates import list_named_candidates
from generator.generation.spell.summary import MAX_RELIABILITY, get_level, get_reliability
from generator.model.oneshot import MagicRuling, SpellReference
from generator.systems.terms import LEVELS
lazy from generator.content.schema.plot import Plot, PlotSpell
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.spell.candidates import EffectCandidate
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Book
lazy from generator.model.entities import Scroll
lazy from generator.model.spell import Spell

# The highest level that players can be expected to cast.
MAX_EASY_LEVEL = 3


class _CastableEffect(NamedTuple):
    """A Token spell that can connect, or one Cost of a Plebeian spell. `effect_id` is `theme/effect`."""

    spell: Spell
    reference: SpellReference
    effect_id: str
    use: str | None


class BestSpell(NamedTuple):
    route_name: str
    reference: SpellReference


def list_plot_candidates(context: GenerationContext, entries: Iterable[PlotSpell]) -> list[EffectCandidate]:
    """Return the allowed candidates for `entries`, of at most MAX_EASY_LEVEL if that is allowed."""
    allowed_levels = context.options.allowed_levels
    levels = [level for level in allowed_levels if level <= MAX_EASY_LEVEL] or allowed_levels[:1]
    return list_named_candidates(context, [entry.effect for entry in entries], levels)


def _iter_spell_effects(
    context: GenerationContext, spell: Spell, spell_id: str | None, scroll_cost: int | None = None
) -> Iterator[_CastableEffect]:
    """Yield nothing if `spell` cannot connect, or its pack is not loaded."""
    candidates = list_named_candidates(context, [spell.effect_id], LEVELS) if get_reliability(spell) else []
    for cost, candidate in enumerate(candidates, 1):
        if cost == (scroll_cost or cost) and (candidate.is_broad or cost == 1):
            yield _CastableEffect(
                spell,
                SpellReference(spell_id=spell_id, costs=(cost,) * candidate.is_broad),
                f"{candidate.theme.id}/{candidate.effect.id}",
                get_effect_use(context.library, candidate.theme, candidate.effect.id),
            )


def _iter_castable_effects(
    context: GenerationContext, book: Book, scroll: Scroll | None
) -> Iterator[_CastableEffect]:
    for spell in book.spells:
        yield from _iter_spell_effects(context, spell, spell.id)
    if scroll:
        yield from _iter_spell_effects(context, scroll.spell, None, scroll.cost)


def get_scroll_effect_id(context: GenerationContext, scroll: Scroll) -> str:
    """Return `theme/effect`, which in Plebeian depends on the Cost of `scroll`. Its pack must be loaded."""
    return next(_iter_spell_effects(context, scroll.spell, None, scroll.cost)).effect_id


def find_best_spell(
    context: GenerationContext, plot: Plot, book: Book, scroll: Scroll | None
) -> BestSpell | None:
    """Return the lowest-level spell that passes a route's obstacle and always connects, preferring the book's."""
    route_names = {entry.effect: entry.route for entry in plot.route_spells}
    effects = [
        effect
        for effect in _iter_castable_effects(context, book, scroll)
        if effect.effect_id in route_names and get_reliability(effect.spell) == MAX_RELIABILITY
    ]
    if not effects:
        return None
    best_effect = min(
        effects,
        key=lambda effect: (
            effect.reference.spell_id is None,
            get_level(effect.spell),
            effect.reference.costs,
        ),
    )
    return BestSpell(route_names[best_effect.effect_id], best_effect.reference)


def _merge_references(effects: Iterable[_CastableEffect]) -> tuple[SpellReference, ...]:
    """Return one reference for each spell, with all of its Costs."""
    costs_by_spell_id: dict[str | None, list[int]] = {}
    for effect in effects:
        costs_by_spell_id.setdefault(effect.reference.spell_id, []).extend(effect.reference.costs)
    return tuple(
        SpellReference(spell_id=spell_id, costs=tuple(costs)) for spell_id, costs in costs_by_spell_id.items()
    )


def write_magic_rulings(
    generator: TextGenerator, plot: Plot, book: Book, scroll: Scroll
) -> tuple[MagicRuling, ...]:
    """A ruling on a named effect replaces the ruling on that effect's use."""
    effects = list(_iter_castable_effects(generator.context, book, scroll))
    named_ids = {entry.effect for entry in plot.spells}
    effect_rulings = (
        MagicRuling(text=generator.expand_rule(entry.text), spells=references)
        for entry in plot.spells
        if (references := _merge_references(effect for effect in effects if effect.effect_id == entry.effect))
    )
    use_rulings = (
        MagicRuling(
            use=use,
            text=generator.expand_rule(text),
            spells=_merge_references(
                effect for effect in effects if effect.use == use and effect.effect_id not in named_ids
            ),
        )
        for use, text in plot.magic.items()
    )
    return (*effect_rulings, *use_rulings)
