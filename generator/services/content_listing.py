"""Lists of the pack content that generator options can name."""

from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from generator.content.library import Library, load_library
from generator.content.schema import tables
from generator.content.schema.entry import CURRENT_YEAR, FIRST_YEAR, Entry
from generator.content.schema.plot import Plot
from generator.content.schema.premise import Premise
from generator.content.schema.site import SiteKind
from generator.content.schema.situation import Situation
from generator.services.arguments import parse_choice, validate_arguments
from generator.services.option_parsing import convert_to_list
from generator.systems.terms import SETTINGS, Setting, Tone
from generator.text.english import capitalize_first, split_sentences


class ContentEntry(NamedTuple):
    """`id` is the value of an option. A field that is None does not restrict the entry."""

    id: str
    name: str
    summary: str
    tone: Tone | None = None
    setting: Setting | None = None
    levels: tuple[int, int] | None = None
    years: tuple[int, int] | None = None
    subjects: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


@validate_arguments
def list_content(
    collection: str, search: str | None = None, *, packs: Collection[str | Path] | str | Path | None = None
) -> list[ContentEntry]:
    """Return the entries of `collection` that contain every word of `search`, ignoring case, sorted by id."""
    iter_entries = _COLLECTIONS[parse_choice("collection", collection, tuple(_COLLECTIONS))]
    words = (search or "").casefold().split()
    entries = iter_entries(load_library(convert_to_list(packs)))
    return sorted((entry for entry in entries if _contains_words(entry, words)), key=lambda entry: entry.id)


def _contains_words(entry: ContentEntry, words: Iterable[str]) -> bool:
    fields = (entry.id, entry.name, entry.summary, entry.tone, entry.setting, *entry.subjects, *entry.aliases)
    text = " ".join(filter(None, fields)).casefold()
    return all(word in text for word in words)


def _iter_subjects(library: Library) -> Iterator[ContentEntry]:
    for subject in library.get_table(tables.SUBJECTS):
        yield ContentEntry(subject.id, subject.id.capitalize(), subject.about, aliases=subject.aliases)


def _iter_themes(library: Library) -> Iterator[ContentEntry]:
    for theme in library.themes:
        levels = [level for effect in theme.effects for level in effect.levels]
        summary = split_sentences(theme.plebeian.gist)[0] if theme.plebeian else theme.effects[0].summary
        entry = ContentEntry(
            theme.id, theme.name, summary, levels=(min(levels), max(levels)), subjects=theme.subjects
        )
        yield _add_constraints(entry, theme)


def _iter_effects(library: Library) -> Iterator[ContentEntry]:
    for theme in library.themes:
        for effect in theme.effects:
            subjects = tuple(dict.fromkeys((*theme.subjects, *effect.subjects)))
            entry = ContentEntry(
                f"{theme.id}/{effect.id}", theme.name, effect.summary, levels=effect.levels, subjects=subjects
            )
            yield _add_constraints(entry, theme, effect)


def _iter_premises(library: Library) -> Iterator[ContentEntry]:
    for premise in library.list_entries("premises", Premise):
        entry = ContentEntry(premise.id, premise.name, premise.about, subjects=premise.subjects)
        yield _add_constraints(entry, premise)._replace(
            years=premise.years if premise.only == "modern" else None
        )


def _iter_sites(library: Library) -> Iterator[ContentEntry]:
    for kind in library.list_entries("sites", SiteKind):
        yield _add_constraints(ContentEntry(kind.id, kind.name, kind.about), kind)


def _iter_situations(library: Library) -> Iterator[ContentEntry]:
    for situation in library.list_entries("situations", Situation):
        summary = f"Kind: {situation.kind}. Sites: {', '.join(situation.sites) or 'any'}."
        entry = ContentEntry(situation.id, situation.title, summary, subjects=situation.subjects)
        yield _add_constraints(entry, situation)


def _iter_plots(library: Library) -> Iterator[ContentEntry]:
    for plot in library.list_entries("plots", Plot):
        summary = f"{capitalize_first(plot.structure)}. Site: {plot.site or 'none'}."
        yield _add_constraints(ContentEntry(plot.id, plot.titles[0], summary), plot)


def _iter_origins(library: Library) -> Iterator[ContentEntry]:
    for origin in map(library.get_origin, library.get_index("origins")):
        yield ContentEntry(origin.id, origin.name, origin.nature)


def _add_constraints(entry: ContentEntry, *sources: Entry) -> ContentEntry:
    """Return `entry` with the tone, setting and years that all of `sources` allow."""
    years = (
        max(source.since or FIRST_YEAR for source in sources),
        min(source.until or CURRENT_YEAR for source in sources),
    )
    settings = [setting for setting in SETTINGS if all(source.matches_setting(setting) for source in sources)]
    return entry._replace(
        tone=next((source.tone for source in sources if source.tone), None),
        setting=settings[0] if len(settings) == 1 else None,
        years=None if years == (FIRST_YEAR, CURRENT_YEAR) else years,
    )


_COLLECTIONS: dict[str, Callable[[Library], Iterator[ContentEntry]]] = {
    "subjects": _iter_subjects,
    "themes": _iter_themes,
    "effects": _iter_effects,
    "premises": _iter_premises,
    "sites": _iter_sites,
    "situations": _iter_situations,
    "plots": _iter_plots,
    "origins": _iter_origins,
}
