"""The facts that hold for a whole book or entity: tone, subjects, locale, town and money."""

import re
from copy import replace
lazy from collections.abc import Collection, Sequence

from generator.content.schema import tables
from generator.content.schema.entry import CURRENT_YEAR
from generator.errors import GrimoireError, format_suggestion
from generator.generation.selection import select_entry
from generator.generation.spell.candidates import find_required_tone
from generator.systems.prices import convert_price
from generator.text.english import make_slug
from generator.text.markup import mark_text
lazy from generator.content.library import Library
lazy from generator.content.schema.world import Locale
lazy from generator.generation.context import GenerationContext
lazy from generator.systems.terms import Tone

_TONES: tuple[Tone, Tone] = ("dread", "wry")
# Modern sums are divided by the first factor whose year has not been reached.
_PRICE_DIVISORS = ((1950, 50), (1975, 10), (1995, 2))


def resolve_subjects(library: Library, names: Sequence[str]) -> tuple[str, ...]:
    """Return subject ids for subject names, aliases and theme ids. A theme id is kept, before its subjects."""
    if not names:
        return ()
    subject_ids = {
        name: subject.id
        for subject in library.get_table(tables.SUBJECTS)
        for name in (subject.id, *subject.aliases)
    }
    resolved_subject_ids: list[str] = []
    for name in map(make_slug, names):
        if name in subject_ids:
            resolved_subject_ids.append(subject_ids[name])
        elif name in library.get_index("themes"):
            resolved_subject_ids += [name, *library.get_theme(name).subjects]
        else:
            suggestion = format_suggestion(name, {*subject_ids, *library.get_index("themes")})
            raise GrimoireError(f"unknown --subject '{name}'. {suggestion} See 'grimoire list subjects'.")
    return tuple(dict.fromkeys(resolved_subject_ids))


def select_tone(context: GenerationContext) -> Tone:
    """Return the requested tone. By default, modern text is dread and fantasy text is either."""
    default_tone = "dread" if context.is_modern else context.create_generator("tone").rng.choice(_TONES)
    return context.options.tone or context.tone or find_required_tone(context) or default_tone


def find_named_locale(context: GenerationContext) -> Locale | None:
    """Return the locale that the `location` option names, if any."""
    location = context.options.location or ""
    for locale in context.library.get_table(tables.LOCALES) if location else ():
        name_pattern = "|".join(map(re.escape, (*locale.aliases, *locale.towns)))
        if locale.matches_setting(context.options.effective_setting) and re.search(
            rf"\b(?:{name_pattern})\b", location
        ):
            return locale
    return None


def initialize_world(
    context: GenerationContext, locale_ids: Collection[str] = (), subjects: Sequence[str] = ()
) -> GenerationContext:
    """Select the tone, locale and town. `locale_ids` and `subjects` apply unless the options give others."""
    context = replace(context, tone=select_tone(context))
    generator = context.create_generator("world")
    locales = context.library.get_table(tables.LOCALES)
    locale = find_named_locale(context) or select_entry(
        generator.rng,
        generator.facts,
        locales,
        None,
        [lambda locale_entry: locale_entry.id in locale_ids],
        "locale",
    )
    town = context.options.location or generator.rng.choice(locale.towns)
    subjects = resolve_subjects(context.library, context.options.subjects) or tuple(subjects)
    return apply_world(context, town, subjects, {f"locale:{locale.id}", *locale.provides})


def apply_world(
    context: GenerationContext, town: str, subjects: Sequence[str], tags: Collection[str]
) -> GenerationContext:
    """Return `context` with the tags and slots that follow from facts already decided."""
    options = context.options
    option_tags = {
        f"system:{options.system}",
        f"region:{options.region}",
        *(f"subject:{name}" for name in subjects),
    }
    context = replace(context, subjects=tuple(subjects), tags=context.tags.union(tags, option_tags))
    rng = context.create_generator("sums").rng
    slots = {
        "town": mark_text("book:location", town),
        "small_sum": format_money(context, 10 * rng.randint(4, 12)),
        "large_sum": format_money(context, 500 * rng.randint(2, 8)),
    }
    return replace(context, slots={**context.slots, **slots})


def get_money_format(context: GenerationContext, year: int = CURRENT_YEAR) -> str:
    """Return the format of the locale's currency in `year`, with `{}` for the amount."""
    template = "£{}" if context.is_modern else "{} coin"
    for locale in context.library.get_table(tables.LOCALES):
        if f"locale:{locale.id}" in context.tags:
            later_formats = [
                text for start_year, text in sorted(locale.later_money.items()) if start_year <= year
            ]
            template = later_formats[-1] if later_formats else locale.money
    return template


def format_price(context: GenerationContext, amount: int) -> str:
    """Format an `amount` from the price table in the currency of the setting and the locale."""
    return format_money(context, convert_price(amount, context.options.effective_setting))


def format_money(context: GenerationContext, amount: int, year: int = CURRENT_YEAR) -> str:
    """Format a present-day `amount` in the locale's currency, at the prices of `year`."""
    divisor = next(
        (factor for end_year, factor in _PRICE_DIVISORS if year < end_year and context.is_modern), 1
    )
    return get_money_format(context, year).replace("{}", f"{max(1, amount // divisor):,}")
