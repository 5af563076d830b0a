"""Validation of the ids by which one entry refers to others."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from generator.content.library import Library
from generator.content.pack import PackError
from generator.content.schema import tables
from generator.content.schema.concept import FamiliarConcept, RivalConcept
from generator.content.schema.entry import Entry, Facts
from generator.content.schema.origin import NamedPatron, Origin
from generator.content.schema.plot import Plot
from generator.content.schema.premise import Premise
from generator.content.schema.situation import Situation
from generator.content.schema.theme import Theme
from generator.errors import format_suggestion
from generator.systems.terms import SETTINGS

# The highest spell level that suits a party of any level.
_LOW_LEVEL = 2


def find_link_errors(entry: Entry, library: Library) -> Iterator[str]:
    origin_ids = library.get_index("origins")
    subject_ids = [subject.id for subject in library.get_table(tables.SUBJECTS)]
    yield from _find_unknown_ids("subjects", getattr(entry, "subjects", ()), subject_ids)
    yield from _find_unknown_ids("origins", getattr(entry, "origins", ()), origin_ids)
    match entry:
        case Theme():
            yield from _find_unknown_ids("never", entry.never, origin_ids)
            for effect in entry.effects:
                yield from _find_unknown_ids("subjects", effect.subjects, subject_ids)
            if origin_ids.keys() <= set(entry.never):
                yield "never: can never be selected, because every origin is excluded. Allow one."
        case NamedPatron():
            yield from _find_unknown_ids("origin", [entry.origin], origin_ids)
        case Origin():
            for name in (f"origins/{entry.id}.names.txt", f"origins/{entry.id}.litany.txt"):
                if not any(name in pack.paths for pack in library.packs):
                    yield f"needs {name}. Expected one entry per line."
        case FamiliarConcept():
            yield from _find_unknown_ids("themes", entry.themes, library.get_index("themes"))
            yield from _find_effect_link_errors(
                "effects", entry.effects, entry, library, needs_low_level=False
            )
        case RivalConcept():
            yield from _find_effect_link_errors(
                "effects", entry.effects, entry, library, needs_low_level=True
            )
        case Situation():
            yield from _find_effect_link_errors(
                "effects", entry.effects, entry, library, needs_low_level=True
            )
        case Plot():
            yield from _find_plot_link_errors(entry, library)
        case Premise():
            yield from _find_premise_link_errors(entry, library)


def _find_unknown_ids(field: str, ids: Iterable[str], known_ids: Collection[str]) -> Iterator[str]:
    for entry_id in ids:
        if entry_id not in known_ids:
            yield f"{field}: unknown {field.removesuffix('s')} '{entry_id}'. {format_suggestion(entry_id, known_ids)}"


def _find_plot_link_errors(plot: Plot, library: Library) -> Iterator[str]:
    """Only a route's spell must be eligible wherever `plot` is."""
    route_effect_ids = [spell.effect for spell in plot.route_spells]
    yield from _find_effect_link_errors(
        "spells.effect", route_effect_ids, plot, library, needs_low_level=True
    )
    other_effect_ids = [spell.effect for spell in plot.spells if not spell.route]
    yield from _find_effect_link_errors(
        "spells.effect", other_effect_ids, None, library, needs_low_level=False
    )


def _find_premise_link_errors(premise: Premise, library: Library) -> Iterator[str]:
    locale_ids = [locale.id for locale in library.get_table(tables.LOCALES)]
    yield from _find_unknown_ids("locales", premise.locales, locale_ids)
    theme_ids: list[str] = []
    for number, role in enumerate(premise.key_spells, 1):
        field = f"key_spells.{number}.effects"
        yield from _find_effect_link_errors(
            field, role.effects, premise, library, needs_low_level=number == 1
        )
        if number == 1 and role.min_level > _LOW_LEVEL:
            yield f"key_spells.1.min_level: {role.min_level} is above {_LOW_LEVEL}. Lower it."
        theme_ids += {effect_id.partition("/")[0] for effect_id in role.effects}
    if len(set(theme_ids)) < len(theme_ids):
        yield "key_spells: two use one theme, which is a single spell in Plebeian. Change one."


def _find_effect_link_errors(
    field: str,
    effect_ids: Collection[str],
    referrer: Entry | None,
    library: Library,
    *,
    needs_low_level: bool,
) -> Iterator[str]:
    """Each effect must exist, and be eligible in both systems wherever `referrer` is."""
    year = referrer.years[0] if isinstance(referrer, Premise) else None
    lowest_levels = []
    for effect_id in effect_ids:
        theme_id, _, local_id = effect_id.partition("/")
        if theme_id not in library.get_index("themes"):
            yield from _find_unknown_ids(field, [theme_id], library.get_index("themes"))
            continue
        with suppress(PackError):  # The theme's own file reports this.
            theme = library.get_theme(theme_id)
            effects = {effect.id: effect for effect in theme.effects}
            yield from _find_unknown_ids(field, [local_id], effects)
            if effect := effects.get(local_id):
                lowest_levels.append(effect.levels[0])
                if referrer is None:
                    continue
                for setting in filter(referrer.matches_setting, SETTINGS):
                    facts = Facts(setting, referrer.tone, year)
                    if not all(
                        part and part.matches_facts(facts) for part in (theme, effect, theme.plebeian)
                    ):
                        yield (
                            f"{field}: '{effect_id}' or its Plebeian spell is not eligible for setting "
                            f"{setting}, tone {referrer.tone} and year {year}. Choose another."
                        )
    if needs_low_level and min(lowest_levels, default=0) > _LOW_LEVEL:
        yield f"{field}: none occurs at level {_LOW_LEVEL} or lower. Add one that does."
