"""Plebeian: resolves one casting, from the Action Dice to the complications."""

import random
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from generator.errors import GrimoireError
from generator.systems.dice import Dice, roll_die
from generator.systems.plebeian import toll
from generator.systems.plebeian.toll import ACTION_DIE_SIDES
from generator.systems.terms import Complication


@dataclass(frozen=True)
class Attempt:
    """The inputs of one casting. Dice results that are not supplied are rolled.

    If `scroll_tolerance` is not None, the Toll is added to a scroll that holds `scroll_toll`.
    """

    cost: int
    toll: int = 0
    die_sides: int = ACTION_DIE_SIDES
    take_one: bool = False
    wand_dice: Dice | None = None
    orb_reduction: int = 0
    orb_minimum: int = 0
    staff_capacity: int = 0
    scroll_tolerance: int | None = None
    scroll_toll: int = 0
    action_rolls: tuple[int, ...] = ()
    complication_rolls: tuple[int, ...] = ()
    arrival_rolls: tuple[int, ...] = ()
    full_moon_days: int | None = None


class ComplicationResult(NamedTuple):
    """`days` is the delay of a sacrifice or a calling."""

    complication: Complication
    days: int
    text: str


@dataclass
class Outcome:
    """`toll` is the mage's total after the casting. The field names are JSON keys of `grimoire cast`."""

    toll: int
    result: Literal["works", "fails"] = "works"
    staff_stored: int = 0
    scroll_toll: int = 0
    scroll_destroyed: bool = False
    complications: list[ComplicationResult] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)


def resolve_casting(attempt: Attempt, rng: random.Random) -> Outcome:
    outcome = Outcome(attempt.toll)
    added_toll = _pay_cost(attempt, outcome, rng)
    if attempt.orb_reduction:
        added_toll = min(added_toll, max(attempt.orb_minimum, added_toll - attempt.orb_reduction))
        outcome.steps.append(
            f"The orb (−{attempt.orb_reduction}, minimum {attempt.orb_minimum}) leaves {added_toll}."
        )
    if attempt.scroll_tolerance is not None:
        _add_scroll_toll(attempt.scroll_toll, added_toll, attempt.scroll_tolerance, outcome)
        return outcome
    if stored_toll := min(added_toll, attempt.staff_capacity):
        outcome.staff_stored = stored_toll
        outcome.steps.append(
            f"The staff stores {stored_toll}, and {added_toll - stored_toll} goes to the mage."
        )
    outcome.toll += added_toll - stored_toll
    _roll_complications(attempt, outcome, rng)
    return outcome


def _pay_cost(attempt: Attempt, outcome: Outcome, rng: random.Random) -> int:
    """Return the Toll that the Action Dice generate."""
    cost, supplied_rolls = attempt.cost, attempt.action_rolls
    if attempt.take_one:
        if supplied_rolls:
            raise GrimoireError("--take-1 and --dice are mutually exclusive: taking 1 rolls no dice")
        outcome.steps.append(f"Cost {cost}, taking 1 over about ten minutes: {cost} Toll.")
        return cost
    if supplied_rolls and len(supplied_rolls) != cost:
        raise GrimoireError(f"--cost {cost} requires {cost} results in --dice, not {len(supplied_rolls)}")
    wand = attempt.wand_dice
    wand_sides = [wand.sides] * min(cost, wand.dice_count) if wand else []
    side_counts = wand_sides + [attempt.die_sides] * (cost - len(wand_sides))
    die_rolls = [
        roll_die(rng, sides, supplied_rolls[index] if supplied_rolls else None)
        for index, sides in enumerate(side_counts)
    ]
    roll_text = ", ".join(
        f"d{sides} shows {die_roll}" for sides, die_roll in zip(side_counts, die_rolls, strict=True)
    )
    wand_text = f" ({len(wand_sides)} from the wand)" if wand_sides else ""
    outcome.steps.append(f"Cost {cost}{wand_text}: {roll_text}. That is {sum(die_rolls)} Toll.")
    return sum(die_rolls)


def _roll_complications(attempt: Attempt, outcome: Outcome, rng: random.Random) -> None:
    complication_count = toll.count_complications(attempt.toll, outcome.toll)
    outcome.steps.append(
        f"The spell works. Toll goes from {attempt.toll} to {outcome.toll}, "
        f"which brings {complication_count or 'no'} complication{'s' * (complication_count != 1)}."
    )
    is_moon_known = attempt.full_moon_days is not None
    full_moon_days = toll.DELAY_DAYS.resolve_total(rng, attempt.full_moon_days, "full_moon_days")
    supplied_rolls, arrival_rolls = iter(attempt.complication_rolls), iter(attempt.arrival_rolls)
    for _ in range(complication_count):
        d6_roll = roll_die(rng, 6, next(supplied_rolls, None))
        complication = toll.COMPLICATIONS[d6_roll - 1]
        days = full_moon_days
        if complication != "sacrifice":
            arrival_roll = next(arrival_rolls, None) if complication == "calling" else None
            days = roll_die(rng, toll.DELAY_DAYS.sides, arrival_roll) + toll.DELAY_DAYS.modifier
        text = toll.describe_complication(complication, outcome.toll, days, is_moon_known=is_moon_known)
        outcome.complications.append(ComplicationResult(complication, days, text))
        outcome.steps.append(f"d6 shows {d6_roll}: {complication.capitalize()}. {text}")


def _add_scroll_toll(current_toll: int, added_toll: int, tolerance: int, outcome: Outcome) -> None:
    if current_toll >= tolerance:
        raise GrimoireError(
            f"--scroll-toll must be less than the tolerance {tolerance}, not {current_toll}: "
            "the scroll is already destroyed"
        )
    outcome.scroll_toll = current_toll + added_toll
    outcome.scroll_destroyed = outcome.scroll_toll >= tolerance
    result_text = "The spell works, and never ends."
    if outcome.scroll_toll > tolerance:
        outcome.result, result_text = "fails", "It is destroyed, and the spell fails."
    elif outcome.scroll_destroyed:
        result_text += " The scroll is destroyed."
    outcome.steps.append(
        f"The scroll now holds {outcome.scroll_toll} against a tolerance of {tolerance}. {result_text} "
        "The mage takes no Toll."
    )
