"""The effects that a spell can have: one candidate for each effect and level, or each Plebeian theme."""

from typing import NamedTuple
lazy from collections.abc import Collection, Iterable, Iterator
lazy from random import Random

from generator.errors import GrimoireError, format_suggestion
from generator.generation.text_generator import PACK_WEIGHT
from generator.text.english import make_slug
lazy from generator.content.schema.entry import Facts
lazy from generator.content.schema.theme import Effect, Theme
lazy from generator.generation.context import GenerationContext
lazy from generator.systems.terms import Tone

# After this many random themes, filtering every candidate is faster than further sampling.
_MAX_THEME_SAMPLES = 24


class EffectCandidate(NamedTuple):
    """`key` is the spell's `effect_id`: `theme/effect`, or the theme's id in a system without levels."""

    key: str
    theme: Theme
    effect: Effect
    level: int
    subjects: tuple[str, ...]

    @property
    def is_broad(self) -> bool:
        return self.key == self.theme.id

    def has_subject(self, subjects: Collection[str]) -> bool:
        return self.theme.id in subjects or any(map(subjects.__contains__, self.subjects))

    def matches_facts(self, facts: Facts) -> bool:
        content_entry = self.theme.plebeian if self.is_broad else self.effect
        return (
            content_entry is not None
            and content_entry.matches_facts(facts)
            and self.theme.matches_facts(facts)
        )


def list_candidates(
    context: GenerationContext, origin_id: str, levels: Iterable[int]
) -> list[EffectCandidate]:
    """Return what `origin_id` can give at `levels`. Candidates from the user's packs are repeated."""
    library, has_levels, levels = context.library, context.system.has_levels, tuple(levels)

    def expand_themes() -> list[EffectCandidate]:
        return [
            candidate
            for theme in library.themes
            for candidate in _list_theme_candidates(context, theme, levels)
            * (PACK_WEIGHT if library.is_from_extra_pack(theme) else 1)
        ]

    def build_pool() -> list[EffectCandidate]:
        candidates = library.get_cached_value(("candidates", has_levels and levels), expand_themes)
        return [candidate for candidate in candidates if origin_id not in candidate.theme.never]

    return library.get_cached_value(("candidates", origin_id, has_levels and levels), build_pool)


def sample_theme_candidates(
    context: GenerationContext, rng: Random, origin_id: str, level: int
) -> Iterator[list[EffectCandidate]]:
    """Yield the part of `list_candidates` for each of some random themes, and read only those themes."""
    themes = context.library.themes
    for _ in range(_MAX_THEME_SAMPLES):
        if origin_id not in (theme := rng.choice(themes)).never:
            yield _list_theme_candidates(context, theme, (level,))


def list_named_candidates(
    context: GenerationContext, effect_ids: Iterable[str], levels: Iterable[int] | None = None
) -> list[EffectCandidate]:
    """Return the candidates for `effect_ids` that the loaded packs have, at `levels` or the allowed levels."""
    candidates, levels = [], tuple(context.options.allowed_levels if levels is None else levels)
    for effect_id in effect_ids:
        theme_id, _, local_id = effect_id.partition("/")
        if theme_id in context.library.get_index("themes"):
            theme_candidates = _expand_theme(context, context.library.get_theme(theme_id))
            candidates += [
                candidate
                for candidate in theme_candidates
                if (not local_id or candidate.effect.id == local_id)
                and (candidate.level in levels or candidate.is_broad)
            ]
    return candidates


def _list_theme_candidates(
    context: GenerationContext, theme: Theme, levels: Collection[int]
) -> list[EffectCandidate]:
    """Return the candidates of `theme` at `levels`, or its one candidate in a system without levels."""
    candidates = _expand_theme(context, theme)
    if not context.system.has_levels:
        return candidates[:1]
    return [candidate for candidate in candidates if candidate.level in levels]


def _expand_theme(context: GenerationContext, theme: Theme) -> list[EffectCandidate]:
    """Return a candidate for each effect of `theme` at each of its levels."""
    has_levels = context.system.has_levels

    def build_candidates() -> list[EffectCandidate]:
        if not has_levels:
            return [
                EffectCandidate(theme.id, theme, effect, 0, theme.subjects)
                for effect in theme.effects
                if theme.plebeian
            ]
        return [
            EffectCandidate(
                f"{theme.id}/{effect.id}", theme, effect, level, (*theme.subjects, *effect.subjects)
            )
            for effect in theme.effects
            for level in range(effect.levels[0], effect.levels[1] + 1)
        ]

    return context.library.get_cached_value(("theme candidates", theme.id, has_levels), build_candidates)


def find_requested_effects(context: GenerationContext) -> dict[str, list[EffectCandidate]]:
    """Return the candidates for each value of the `effects` option, or raise an error that names the conflict."""
    options, candidates_by_effect_id = context.options, {}
    for effect_option in options.effects:
        effect_id = _resolve_effect_id(context, effect_option)
        candidates = list_named_candidates(context, [effect_id])
        theme = context.library.get_theme(effect_id.partition("/")[0])
        if not candidates:
            level_flags = (
                "--level or --party-level" if context.system.has_levels else f"--system {options.system}"
            )
            raise GrimoireError(
                f"--effect {effect_id} conflicts with {level_flags}: see 'grimoire list effects'"
            )
        content_entries = (
            theme,
            theme.plebeian if candidates[0].is_broad and theme.plebeian else candidates[0].effect,
        )
        if not all(
            content_entry.matches_setting(options.effective_setting) for content_entry in content_entries
        ):
            raise GrimoireError(f"--effect {effect_id} conflicts with --setting {options.effective_setting}")
        if options.tone and any(
            content_entry.tone not in (None, options.tone) for content_entry in content_entries
        ):
            raise GrimoireError(f"--effect {effect_id} conflicts with --tone {options.tone}")
        if not context.has_origin_for_theme(theme):
            raise GrimoireError(
                f"--effect {effect_id} conflicts with --origin: its theme excludes every allowed origin "
                f"({', '.join(context.list_allowed_origins())})"
            )
        candidates_by_effect_id[effect_id] = candidates
    return candidates_by_effect_id


def list_requested_candidates(context: GenerationContext) -> tuple[EffectCandidate, ...]:
    """Return the candidates for all values of the `effects` option."""
    return tuple(
        candidate
        for effect_candidates in find_requested_effects(context).values()
        for candidate in effect_candidates
    )


def find_required_tone(context: GenerationContext) -> Tone | None:
    """Return the tone to which a requested effect is limited, if any."""
    for first_candidate, *_ in find_requested_effects(context).values():
        for content_entry in (
            first_candidate.theme,
            first_candidate.theme.plebeian if first_candidate.is_broad else first_candidate.effect,
        ):
            if content_entry and content_entry.tone:
                return content_entry.tone
    return None


def _resolve_effect_id(context: GenerationContext, effect_option: str) -> str:
    """Accept `theme/effect`, an effect's id alone if it is unique, or a theme's id in Plebeian."""
    name = "/".join(map(make_slug, effect_option.split("/")))
    if not context.system.has_levels and name in context.library.get_index("themes"):
        return name
    effect_ids = [f"{theme.id}/{effect.id}" for theme in context.library.themes for effect in theme.effects]
    matching_ids = [effect_id for effect_id in effect_ids if name in (effect_id, effect_id.partition("/")[2])]
    if len(matching_ids) == 1:
        return matching_ids[0]
    related_ids = matching_ids or [effect_id for effect_id in effect_ids if effect_id.startswith(f"{name}/")]
    suggestion = (
        f"Choose from: {', '.join(related_ids)}." if related_ids else format_suggestion(name, effect_ids)
    )
    raise GrimoireError(f"{'ambiguous' if related_ids else 'unknown'} --effect '{name}'. {suggestion}")
