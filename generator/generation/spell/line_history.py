"""The states that a spell's line has had, and the years in which they began."""

from copy import replace
from functools import partial
lazy from random import Random

from generator.model.evidence import Era
lazy from generator.generation.spell.draft import Draft
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.evidence import LineState

_PREVIOUS_STATE_WEIGHTS: dict[LineState, dict[LineState, int]] = {
    "clear": {"crowded": 7, "withdrawn": 3},
    "crowded": {"clear": 7, "withdrawn": 3},
    "withdrawn": {"clear": 3, "crowded": 7},
}
# Statuses that a trial's sign proves without a clue.
SELF_EVIDENT_STATUSES = ("discontinued", "obscure")
_OUTDATED_CROWD_SHARE = {"easy": 0, "normal": 0.7, "hard": 0.9}
_OUTDATED_WINDOW_SHARE = {"easy": 0, "normal": 0.7, "hard": 0.8}
_CHANGE_SHARE = {"easy": 0.5, "normal": 0.8, "hard": 0.95}
# Below this chance of connecting, a crowd is noticeable.
_MAX_NOTICEABLE_PERCENT = 90


def can_be_crowded(draft: Draft) -> bool:
    return draft.get_connect_percent(draft.fields["level"]) < _MAX_NOTICEABLE_PERCENT


def create_first_era(draft: Draft) -> Era:
    return Era(state="clear", year=draft.history.year, owner_id=draft.history.annotators[0].owner.id)


def generate_era(draft: Draft, rng: Random, state: LineState, owner_index: int) -> Era:
    """Return an era that begins before the notes of the owner at `owner_index`, and after those of earlier owners."""
    annotators = draft.history.annotators
    owner = annotators[owner_index].owner
    min_year = annotators[owner_index - 1].last_year + 1 if owner_index else draft.history.year
    year = rng.randint(min(owner.year, max(min_year, owner.year - 8)), owner.year)
    # A withdrawal's clue is written by somebody who saw it happen.
    return Era(state=state, year=owner.year if state == "withdrawn" else year, owner_id=owner.id)


def _select_outdated_window(draft: Draft, generator: TextGenerator) -> str:
    """Return the id of a window that the spell had before its withdrawal, or "" for none."""
    clue_slot, witness = draft.note_layout.get_slot("clue"), draft.note_layout.get_slot("decisive").writer
    annotators = draft.history.annotators
    windows = [window for window in draft.patron.origin.windows if window.inside]
    generator.set_year(annotators[clue_slot.writer].owner.year)
    if (
        clue_slot.writer < witness
        and not annotators[witness].is_confined
        and generator.has_eligible_entry(windows, unused=True)
        and generator.rng.random() < _OUTDATED_WINDOW_SHARE[draft.context.options.difficulty]
    ):
        return generator.select_entry(windows).key
    return ""


def generate_eras(draft: Draft, generator: TextGenerator, state: LineState) -> tuple[Era, ...]:
    """Return the states of the line in order. Each change falls between two owners' notes."""
    rng, annotators = generator.rng, draft.history.annotators
    layout, role, difficulty = draft.note_layout, draft.plan.role, draft.context.options.difficulty
    pivot, witness = layout.pivot, layout.get_slot("decisive").writer

    create_era, first_era = partial(generate_era, draft, rng), create_first_era(draft)
    if role:
        # The story's owners cast it, so it stays clear for as long as the notes allow.
        index = len(annotators) - 1 if role.works else pivot
        return (first_era,) if state == "clear" else (first_era, create_era(state, index))
    if draft.plan.status == "discontinued" and (window_id := _select_outdated_window(draft, generator)):
        # Every note but the decisive trial then reads like those of a fleeting page.
        return replace(first_era, window_id=window_id), create_era(state, witness)
    if (
        draft.plan.status in SELF_EVIDENT_STATUSES
        and can_be_crowded(draft)
        and pivot < witness
        and rng.random() < _OUTDATED_CROWD_SHARE[difficulty]
    ):
        # Every note but the decisive trial then reads like those of a congested page.
        return first_era, create_era("crowded", rng.randint(0, pivot)), create_era(state, witness)
    change_index = layout.get_slot("clue").writer if state == "withdrawn" else pivot
    if pivot == 0 or rng.random() >= _CHANGE_SHARE[difficulty]:
        return (first_era,) if state == "clear" else (first_era, create_era(state, change_index))
    weights = {
        key: weight
        for key, weight in _PREVIOUS_STATE_WEIGHTS[state].items()
        if can_be_crowded(draft) or key != "crowded"
    }
    previous_state = generator.select_key(weights)
    previous_eras = (first_era,) if previous_state == "clear" else (first_era, create_era(previous_state, 0))
    return (
        *previous_eras,
        create_era(state, change_index),
    )
