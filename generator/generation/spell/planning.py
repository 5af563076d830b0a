"""Decides which of a book's pages hold its requested and key spells, and each page's status."""

from copy import replace
from math import ceil
lazy from collections.abc import Sequence

from generator.errors import GrimoireError
from generator.generation.spell import imports
from generator.generation.spell.candidates import find_requested_effects, list_named_candidates
from generator.generation.spell.draft import SpellPlan
from generator.generation.spell.status import plan_statuses
from generator.systems.terms import WORKING_STATUSES
lazy from generator.content.schema.premise import Premise
lazy from generator.generation.spell.candidates import EffectCandidate
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.systems.terms import Status

# The share of a book's spells that are on its subjects.
SUBJECT_SHARE = 2 / 3
# The random addition to a level, which keeps players from deducing a status from the level alone.
_LEVEL_JITTER = 4


def plan_spells(generator: TextGenerator, premise: Premise, lead_origin_id: str) -> list[SpellPlan]:
    """Return one plan for each spell, with requested and key spells first. A role with no plan is torn out."""
    context, options = generator.context, generator.context.options
    requested_effects = find_requested_effects(context)
    if len(requested_effects) > options.spells:
        raise GrimoireError(
            f"the number of --effect values ({len(requested_effects)}) exceeds --spells {options.spells}"
        )
    plans = [SpellPlan(candidates=tuple(candidates)) for candidates in requested_effects.values()]
    generated_count = options.spells - len(context.imported_spells)
    subject_count = ceil(generated_count * SUBJECT_SHARE)
    for role in premise.key_spells:
        candidates = [
            candidate
            for candidate in list_named_candidates(context, role.effects)
            if (candidate.is_broad or candidate.level >= role.min_level)
            and lead_origin_id not in candidate.theme.never
            and candidate.matches_facts(generator.facts)
        ]
        candidate_keys = {candidate.key for candidate in candidates}
        plan = SpellPlan(candidates=tuple(candidates), role=role)
        if matching_plans := [
            spell_plan
            for spell_plan in plans
            if not spell_plan.role and spell_plan.candidates[0].key in candidate_keys
        ]:
            plans[plans.index(matching_plans[0])] = replace(matching_plans[0], role=role)
        elif candidates and len(plans) < generated_count:
            off_subject_count = sum(
                not _is_on_subject(context.subjects, spell_plan) for spell_plan in (*plans, plan)
            )
            if (
                not options.subjects
                or context.imported_spells
                or _is_on_subject(context.subjects, plan)
                or off_subject_count <= options.spells - subject_count
            ):
                plans.append(plan)
    missing_count = subject_count - sum(_is_on_subject(context.subjects, plan) for plan in plans)
    plans += [
        SpellPlan(is_on_subject=index < missing_count, allows_exceptional_level=True)
        for index in range(generated_count - len(plans))
    ]
    plans += [SpellPlan(imported=spell) for spell in context.imported_spells]
    if not context.system.has_availability:
        return plans
    return _congest_low_levels(generator, _assign_statuses(generator, plans, premise))


def _congest_low_levels(generator: TextGenerator, plans: list[SpellPlan]) -> list[SpellPlan]:
    """Exchange the statuses of imported spells, so that congestion falls mostly on the lower levels."""
    ranks = {
        index: imports.get_level(generator.context, plan.imported) + generator.rng.uniform(0, _LEVEL_JITTER)
        for index, plan in enumerate(plans)
        if plan.imported
    }
    statuses = sorted((plans[index].status for index in ranks), key=lambda status: status != "congested")
    statuses_by_index = dict(zip(sorted(ranks, key=ranks.__getitem__), statuses, strict=True))
    return [
        replace(plan, status=statuses_by_index.get(index, plan.status)) for index, plan in enumerate(plans)
    ]


def include_working_spell(
    generator: TextGenerator,
    plans: list[SpellPlan],
    candidates: Sequence[EffectCandidate],
    lead_origin_id: str,
) -> list[SpellPlan]:
    """Return `plans` with one undecided page limited to `candidates`, and working. `--working` is never exceeded."""
    context = generator.context
    candidates = _filter_new_candidates(generator, plans, candidates, lead_origin_id)
    indexes = [
        index
        for index, plan in enumerate(plans)
        if not plan.candidates and (plan.status == "obscure" or context.options.working is None)
    ]
    if not candidates or not indexes:
        return plans
    subject_candidates = [candidate for candidate in candidates if candidate.has_subject(context.subjects)]
    index = max(
        indexes,
        key=lambda index: (
            plans[index].is_on_subject == bool(subject_candidates),
            plans[index].status == "obscure",
        ),
    )
    theme_candidates = _select_theme_candidates(generator, subject_candidates or candidates)
    return [*plans[:index], SpellPlan("obscure", theme_candidates), *plans[index + 1 :]]


def include_useful_spells(
    generator: TextGenerator,
    plans: list[SpellPlan],
    candidates: Sequence[EffectCandidate],
    lead_origin_id: str,
) -> list[SpellPlan]:
    """Return `plans` with each undecided, off-subject page that can connect at any hour limited to `candidates`."""
    plans = list(plans)
    for index, plan in enumerate(plans):
        if (
            plan.candidates
            or plan.imported
            or plan.is_on_subject
            or plan.status in ("discontinued", "fleeting")
        ):
            continue
        if new_candidates := _filter_new_candidates(generator, plans, candidates, lead_origin_id):
            plans[index] = SpellPlan(plan.status, _select_theme_candidates(generator, new_candidates))
    return plans


def _filter_new_candidates(
    generator: TextGenerator,
    plans: list[SpellPlan],
    candidates: Sequence[EffectCandidate],
    lead_origin_id: str,
) -> list[EffectCandidate]:
    """Return the eligible candidates whose theme is in none of `plans`."""
    planned_theme_ids = {candidate.theme.id for plan in plans for candidate in plan.candidates}
    return [
        candidate
        for candidate in candidates
        if candidate.theme.id not in planned_theme_ids
        and lead_origin_id not in candidate.theme.never
        and candidate.matches_facts(generator.facts)
    ]


def _select_theme_candidates(
    generator: TextGenerator, candidates: Sequence[EffectCandidate]
) -> tuple[EffectCandidate, ...]:
    theme_id = generator.rng.choice(candidates).theme.id
    return tuple(candidate for candidate in candidates if candidate.theme.id == theme_id)


def _is_on_subject(subjects: Sequence[str], plan: SpellPlan) -> bool:
    return all(candidate.has_subject(subjects) for candidate in plan.candidates)


def _assign_statuses(generator: TextGenerator, plans: list[SpellPlan], premise: Premise) -> list[SpellPlan]:
    """Give the working statuses to the spells that the story still casts, then to the requested ones."""
    working_count = generator.context.options.working
    statuses = plan_statuses(generator, len(plans), working_count)

    def take_status(*preferred_statuses: Status) -> Status:
        status = next(
            (preferred_status for preferred_status in preferred_statuses if preferred_status in statuses),
            statuses[0],
        )
        statuses.remove(status)
        return status

    def is_cast_today(plan: SpellPlan) -> bool:
        return plan.role is not None and premise.find_last_caster(plan.role) == len(premise.owners)

    statuses_by_index: dict[int, SpellPlan] = {}
    for index in sorted(range(len(plans)), key=lambda index: not is_cast_today(plans[index])):
        plan = plans[index]
        if plan.role and is_cast_today(plan):
            expected_status = plan.role.works.status if plan.role.works else "obscure"
            status = take_status(expected_status, "fleeting", "dangerous", "obscure", "congested")
            # One spell of a book simply works, whatever the premise says.
            is_last_plain_spell = status == "obscure" and "obscure" not in (
                assigned_status.status for assigned_status in statuses_by_index.values()
            )
            if status not in WORKING_STATUSES and working_count is not None:
                status = "congested"
            elif not is_last_plain_spell:
                status = expected_status
        elif plan.role:
            status = take_status("obscure" if generator.rng.random() < 0.3 else "congested", "congested")
            status = "obscure" if status in WORKING_STATUSES else "congested"
        elif plan.candidates:
            status = take_status("obscure", "dangerous", "fleeting", "congested")
            status = "obscure" if status == "fleeting" and plan.candidates[0].effect.timed else status
        else:
            status = take_status()
        statuses_by_index[index] = replace(plan, status=status)
    return [statuses_by_index[index] for index in range(len(plans))]
