"""Proves that every combination of setting, tone, year, origin and level has eligible entries."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import get_args

from generator.content.library import Library
from generator.content.schema import tables
from generator.content.schema.book import Story
from generator.content.schema.entry import CURRENT_YEAR, FIRST_YEAR, Entry, Facts
from generator.content.schema.evidence import CauseSize, Voice
from generator.content.schema.origin import Origin
from generator.content.schema.plot import Plot
from generator.content.schema.situation import Situation
from generator.systems.prices import LotKind
from generator.systems.terms import LEVELS, FocusKind, SituationKind, Tone

# Tables that may be empty, or that are not drawn from.
_OPTIONAL_TABLES = frozenset({"patrons", "subjects", "locales"})
_ORIGIN_LISTS = ("titles", "materials", "agendas", "withdrawals", "windows", "prices")
_EFFECT_LISTS = ("components", "drawbacks")


def find_coverage_gaps(library: Library) -> Iterator[str]:
    """Tags only add to eligibility through `requires`, so the proof uses the entries that need and bar none."""
    years = range(FIRST_YEAR, CURRENT_YEAR + 1)
    combinations = [Facts("fantasy", tone) for tone in get_args(Tone)]
    combinations += [Facts("modern", tone, year) for tone, year in product(get_args(Tone), years)]
    for name, parents, entries in _iter_pools(library):
        unconditional_entries = [entry for entry in entries if not entry.excludes]
        for facts in combinations:
            if all(parent.matches_facts(facts) for parent in parents) and not any(
                entry.matches_facts(facts) for entry in unconditional_entries
            ):
                yield f"{name}: no entry matches setting {facts.setting}, tone {facts.tone} and year {facts.year}."
                break


def _iter_pools(library: Library) -> Iterator[tuple[str, Sequence[Entry], Sequence[Entry]]]:
    """Yield each pool's name, the entries that must be eligible for it to be used, and its entries."""
    for name, table in tables.TABLES.items():
        if name not in _OPTIONAL_TABLES:
            yield f"tables/{name}", (), library.get_table(table)
    for size in get_args(CauseSize):
        yield (
            f"{size} causes",
            (),
            [cause for cause in library.get_table(tables.CAUSES) if cause.size in (size, None)],
        )
    for kind in get_args(FocusKind):
        yield (
            f"{kind} looks",
            (),
            [
                appearance
                for appearance in library.get_table(tables.FOCUS_APPEARANCES)
                if appearance.kind == kind
            ],
        )
    for lot_kind in get_args(LotKind):
        look_alikes = library.get_table(tables.LOOK_ALIKES)
        yield f"{lot_kind} look-alikes", (), [entry for entry in look_alikes if entry.kind == lot_kind]
    yield "stories", (), library.list_entries("stories", Story)
    yield "plots", (), library.list_entries("plots", Plot)
    yield from _iter_situation_pools(library)
    yield "voices", (), (voices := library.list_entries("voices", Voice))
    for voice, field in product(voices, ("inscription", "tally", "blank", "elsewhere", "crosstalk", "toll")):
        if lines := getattr(voice, field):
            yield f"voices/{voice.id}: {field}", [voice], lines
    for theme in library.themes:
        for effect, field in product(theme.effects, _EFFECT_LISTS):
            yield f"themes/{theme.id}: {effect.id}.{field}", [theme, effect], getattr(effect, field)
    for origin in library.list_entries("origins", Origin):
        yield from _iter_origin_pools(library, origin)


def _iter_situation_pools(library: Library) -> Iterator[tuple[str, Sequence[Entry], Sequence[Entry]]]:
    """A portable situation suits every site, and one without `suits` or `effects` suits every book's subject."""
    situations = [
        situation
        for situation in library.list_entries("situations", Situation)
        if not (situation.sites or situation.suits or situation.effects or situation.has_own_cause)
    ]
    for kind in get_args(SituationKind):
        yield (
            f"portable {kind} situations",
            (),
            [situation for situation in situations if situation.kind == kind],
        )


def _iter_origin_pools(
    library: Library, origin: Origin
) -> Iterator[tuple[str, Sequence[Entry], Sequence[Entry]]]:
    name = f"origins/{origin.id}"
    for field in _ORIGIN_LISTS:
        yield f"{name}: {field}", [origin], getattr(origin, field)
    for lines in (*origin.taint, *origin.boons, *origin.banes):
        yield f"{name}: taint, boons or banes", [origin], lines
    for agenda in origin.agendas:
        yield f"{name}: {agenda.id}.acts", [agenda], agenda.acts
    themes = [
        theme
        for theme in library.themes
        if origin.id not in theme.never and not (theme.only or theme.since or theme.until or theme.tone)
    ]
    for level in LEVELS:
        effects = [effect for theme in themes for effect in theme.effects if effect.has_level(level)]
        yield f"{name}: effects of level {level}", [origin], effects
    yield f"{name}: Plebeian spells", [origin], [theme.plebeian for theme in themes if theme.plebeian]
