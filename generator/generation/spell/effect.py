"""Selects a spell's effect, and writes it at its level."""

import re
lazy from collections.abc import Callable, Sequence

from generator.content.plates import find_plate
from generator.generation.selection import select_entry
from generator.generation.spell.candidates import EffectCandidate, list_candidates, sample_theme_candidates
from generator.systems.game_terms import GAME_TERM_PATTERN
from generator.systems.ranks import get_party_tier
from generator.systems.token import odds as token_odds
from generator.text.english import convert_quotes
lazy from generator.generation.spell.draft import Draft
lazy from generator.generation.text_generator import TextGenerator

type _Preference = Callable[[EffectCandidate], object]

# A congested spell should connect at most this often where its owners lived.
MAX_CROWDED_PERCENT = 50
_SAVE_FIELD = re.compile(r"\b(Will|Reflex|Fortitude)\b((?: [a-z]+)?)")
_LEVEL_WEIGHTS = (2, 4, 5, 5, 4, 3, 2)
# How often a spell on a subject is also of a theme that lists its patron's origin.
_NATIVE_THEME_SHARE = 0.6


def write_token_effect(draft: Draft) -> None:
    generator = draft.create_generator("effect")
    _, _, effect, level, _ = _select_candidate(draft, generator)
    draft.fields |= {"level": level, "dc": token_odds.get_dc(level), **effect.compute_dimensions(level)}
    draft.bind_effect(generator, effect)
    # A key spell has no twist, since its story is written for the effect's plain rules.
    has_twist = not draft.plan.role and generator.has_eligible_entry(effect.twists)
    twist = generator.write_line(effect.twists) if has_twist else ""
    has_guise = draft.theme.guise_tone in (None, draft.context.tone)
    draft.fields |= {
        "guise": generator.write_rule(effect.guises.get(draft.patron.origin.id, "") * has_guise),
        "summary": generator.expand_rule(effect.summary),
        "time": effect.time,
        "save": generator.expand_rule(_build_save_rule(effect.save, effect.text)),
        "effect": f"{generator.write_rule(effect.text)} {twist}".strip(),
        "limit": generator.write_rule(effect.limit),
        "sure_taint": effect.fixed.sure_taint if effect.fixed else 0,
        "failure_penalty": effect.fixed.failure_penalty if effect.fixed else None,
    }


def write_plebeian_effect(draft: Draft) -> None:
    generator = draft.create_generator("effect")
    theme = _select_candidate(draft, generator).theme
    assert theme.plebeian
    draft.bind_effect(generator, theme.effects[0])
    draft.fields |= {
        "effect": generator.write_rule(theme.plebeian.gist),
        "costs": [generator.write_rule(effect.summary) for effect in theme.effects],
        "rulings": [generator.write_rule(ruling) for ruling in theme.plebeian.rulings],
        "ruling": generator.write_rule(theme.plebeian.ruling),
        "limit": generator.write_rule(theme.plebeian.limit),
    }


def _build_save_rule(save: str, rule: str) -> str:
    """Return `save` as a slot. If it is "none" although `rule` calls for a save, the slot points to the text."""
    save_types = [term.split()[1] for term in GAME_TERM_PATTERN.findall(rule) if term.startswith("save ")]
    if save == "none" and save_types:
        return f"{{save_outcome {save_types[0]} (see text)}}"
    return _SAVE_FIELD.sub(lambda match: f"{{save_outcome {match[1].lower()}{match[2]}}}", save)


def _select_candidate(draft: Draft, generator: TextGenerator) -> EffectCandidate:
    context, plan, usage = draft.context, draft.plan, draft.context.usage
    levels = _list_levels(draft)
    crowded_levels = [level for level in levels if draft.get_connect_percent(level) <= MAX_CROWDED_PERCENT]
    is_congested = context.system.has_availability and plan.status == "congested"
    preferred_levels = (crowded_levels or levels[:1]) if is_congested else levels
    level = generator.select_key({level: _LEVEL_WEIGHTS[level] for level in preferred_levels})
    subjects = context.subjects if plan.is_on_subject else ()

    def is_allowed(candidate: EffectCandidate) -> bool:
        fixed_fields = candidate.effect.fixed if not candidate.is_broad else None
        if plan.candidates:
            return True
        has_window_clash = candidate.effect.timed and plan.status == "fleeting" and not candidate.is_broad
        return not has_window_clash and (
            not fixed_fields or convert_quotes(fixed_fields.patron) == draft.patron.record.name
        )

    def list_candidate_pool() -> Sequence[EffectCandidate]:
        """Return a random theme's candidates that meet every preference, or else the candidates of all themes."""
        origin_id = draft.patron.origin.id
        if context.library.has_added_packs:
            return list_candidates(context, origin_id, levels)
        for candidates in sample_theme_candidates(context, generator.rng, origin_id, level):
            for preference in (*preferences, is_allowed):
                candidates = list(filter(preference, candidates))
            if any(candidate.matches_facts(generator.facts) for candidate in candidates):
                return candidates
        return list_candidates(context, origin_id, levels if subjects else [level])

    preferences = _list_preferences(draft, generator, subjects, preferred_levels)
    preferences.append(lambda candidate: candidate.is_broad or candidate.level == level)
    candidate_pool = plan.candidates or list_candidate_pool()
    description = f"effect of origin '{draft.patron.origin.id}' at levels {levels[0]}-{levels[-1]}"
    facts = generator.facts._replace(tone=None) if plan.candidates else generator.facts
    selected_candidate = select_entry(
        generator.rng, facts, candidate_pool, is_allowed, preferences, description
    )
    for content_entry in (selected_candidate.theme, selected_candidate.effect):
        generator.record_entry(content_entry)
    usage.themes.add(selected_candidate.theme.id)
    usage.effects.add(selected_candidate.key)
    usage.counts["exceptional"] += selected_candidate.level > context.options.allowed_levels[-1]
    draft.fields |= {
        "theme_id": selected_candidate.theme.id,
        "effect_id": selected_candidate.key,
        "subject": generator.expand_rule(selected_candidate.theme.subject),
        "subjects": tuple(dict.fromkeys(selected_candidate.subjects)),
        "plate": find_plate(
            context.library,
            selected_candidate.theme.id if selected_candidate.is_broad else selected_candidate.key,
            selected_candidate.theme.id,
            *(f"subject:{subject}" for subject in selected_candidate.subjects),
            component_texts=[component.thing for component in selected_candidate.effect.components],
        )
        if plan.has_page
        else None,
    }
    return selected_candidate


def _list_levels(draft: Draft) -> list[int]:
    options, plan = draft.context.options, draft.plan
    allowed_levels = options.allowed_levels
    levels = list(range(min(allowed_levels[0], plan.max_level), min(allowed_levels[-1], plan.max_level) + 1))
    if (
        options.party_level
        and plan.allows_exceptional_level
        and not draft.context.usage.counts["exceptional"]
    ):
        exceptional_level = get_party_tier(options.party_level).exceptional_spell_level
        if exceptional_level and exceptional_level <= min(options.levels[1], plan.max_level):
            levels.append(exceptional_level)
    return levels


def _list_preferences(
    draft: Draft,
    generator: TextGenerator,
    subjects: tuple[str, ...],
    preferred_levels: list[int],
) -> list[_Preference]:
    context, usage, origin = draft.context, draft.context.usage, draft.patron.origin
    library = context.library

    def is_on_subject(candidate: EffectCandidate) -> bool:
        return candidate.has_subject(subjects)

    def is_native(candidate: EffectCandidate) -> bool:
        return not candidate.theme.origins or origin.id in candidate.theme.origins

    def is_signature(candidate: EffectCandidate) -> bool:
        """A named patron's own spell, or an unused theme that a pack wrote for its own origin."""
        is_origin_theme = (
            library.is_from_extra_pack(origin)
            and library.is_from_extra_pack(candidate.theme)
            and origin.id in candidate.theme.origins
        )
        return candidate.theme.id not in usage.themes and bool(candidate.effect.fixed or is_origin_theme)

    is_requested = bool(subjects and context.options.subjects)
    is_requested_theme = is_requested and not usage.themes.issuperset(
        set(subjects) & library.get_index("themes").keys()
    )
    optional_preferences: list[tuple[object, _Preference]] = [
        (True, lambda candidate: candidate.key not in usage.effects),
        (is_requested, is_on_subject),
        (is_requested_theme, lambda candidate: candidate.theme.id in subjects),
        (context.avoided, lambda candidate: candidate.key not in context.avoided),
        (library.has_added_packs, is_signature),
        (context.system.has_levels, lambda candidate: candidate.level in preferred_levels),
        (True, lambda candidate: candidate.theme.id not in usage.themes),
        (subjects, is_on_subject),
        (not subjects or generator.rng.random() < _NATIVE_THEME_SHARE, is_native),
    ]
    return [preference for is_applicable, preference in optional_preferences if is_applicable]
