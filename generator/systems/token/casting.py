"""Token Magic: resolves one casting, from the d20 to the Taint."""

import random
from dataclasses import dataclass, field
from typing import Literal

from generator.systems.dice import Dice, roll_die
from generator.systems.terms import Status
from generator.systems.token import odds, taint


@dataclass(frozen=True)
class Attempt:
    """The inputs of one casting. A die whose result is None is rolled.

    `bonus` includes insight and a wand, and `threshold` includes an orb. `sure_taint` applies to every
    success. `failure_damage` and `failure_lockout_minutes` apply to a miss that connects.
    """

    dc: int
    status: Status = "obscure"
    threshold: int = 0
    sure_taint: int = 0
    failure_damage: Dice | None = None
    failure_lockout_minutes: int = 0
    bonus: int = 0
    wisdom: int = 0
    taint: int = 0
    staff_capacity: int = 0
    is_ritual: bool = False
    is_in_window: bool = True
    has_familiar: bool = False
    casting_roll: int | None = None
    availability_roll: int | None = None
    critical_roll: int | None = None
    will_roll: int | None = None
    fade_roll: int | None = None
    damage_roll: int | None = None

    @property
    def total_bonus(self) -> int:
        return self.bonus + odds.RITUAL_BONUS * self.is_ritual + taint.get_casting_bonus(self.taint)

    @property
    def effective_status(self) -> Status:
        """The status after the casting window and the familiar are applied."""
        if self.status == "fleeting" and not self.is_in_window:
            return "discontinued"
        return "obscure" if self.has_familiar and self.status == "congested" else self.status


@dataclass
class Outcome:
    """`critical` is (natural d20, d6), and `fades_in` is in days. Field names are JSON keys of `grimoire cast`.

    `steps` have game-term slots.
    """

    taint: int
    result: Literal["works", "miss", "fizzle"] = "fizzle"
    consumed: bool = False
    locked: bool = True
    critical: tuple[int, int] | None = None
    taint_gained: int = 0
    fades_in: int | None = None
    staff_stored: int = 0
    hp_lost: int = 0
    lockout_minutes: int = 0
    steps: list[str] = field(default_factory=list)


def resolve_casting(attempt: Attempt, rng: random.Random) -> Outcome:
    d20, d100 = roll_die(rng, 20, attempt.casting_roll), roll_die(rng, 100, attempt.availability_roll)
    d6, will_roll = roll_die(rng, 6, attempt.critical_roll), roll_die(rng, 20, attempt.will_roll)
    outcome, bonus, is_natural = Outcome(attempt.taint), attempt.total_bonus, d20 in (1, 20)
    steps = outcome.steps
    steps.append(f"Casting roll: d20 shows {d20}, {bonus:+} makes {d20 + bonus}, against DC {attempt.dc}.")
    is_connected, availability_text = _check_availability(attempt, d100)
    steps.append(f"Availability: {availability_text}")
    if not is_connected:
        if is_natural:
            steps.append(f"The natural {d20} is cancelled.")
        steps.append(
            "The spell fizzles, and is locked for the day. Nothing is consumed; no drawback, no Taint."
        )
        return outcome
    added_taint = 0
    if odds.check_casting_roll(d20, bonus, attempt.dc):
        outcome.result, outcome.locked, added_taint = "works", False, attempt.sure_taint
        steps.append("The spell works, and may be cast again.")
        if added_taint:
            steps.append(f"This spell always gives {added_taint} Taint.")
    else:
        outcome.result = "miss"
        steps.append("A miss. The spell is locked for the day.")
        _apply_failure_penalty(attempt, outcome, rng)
    if is_natural:
        outcome.critical = (d20, d6)
        added_taint += _resolve_critical(attempt, outcome, outcome.critical, will_roll)
    outcome.consumed = outcome.critical != taint.NOTHING_CONSUMED_RESULT
    _apply_taint(attempt, outcome, added_taint, rng)
    return outcome


def is_critical_overridden(attempt: Attempt, critical_rolls: tuple[int, int]) -> bool:
    """Return whether `critical_rolls` is the "no Taint" result for a spell that gives Taint regardless."""
    return critical_rolls == taint.NO_SAVE_RESULT and attempt.sure_taint > 0


def _check_availability(attempt: Attempt, d100: int) -> tuple[bool, str]:
    """Return whether the spell connects, and the explanation."""
    if attempt.effective_status == "discontinued":
        reason = "it is outside its window" if attempt.status == "fleeting" else "the patron has withdrawn it"
        return False, f"{reason}, so it does not connect."
    if attempt.effective_status != "congested":
        return True, "no check is needed."
    if not odds.get_connect_percent(attempt.threshold):
        return False, f"in these conditions it {odds.NEVER_CONNECTS}."
    is_connected = odds.check_connection(d100, attempt.threshold)
    result_text = "It connects." if is_connected else "It does not connect."
    return is_connected, f"d100 shows {d100}, and must be under {attempt.threshold}. {result_text}"


def _apply_failure_penalty(attempt: Attempt, outcome: Outcome, rng: random.Random) -> None:
    if attempt.failure_damage:
        outcome.hp_lost = max(0, attempt.failure_damage.resolve_total(rng, attempt.damage_roll, "--damage"))
        outcome.steps.append(
            f"The failure costs the caster {{hp {outcome.hp_lost}}} ({attempt.failure_damage})."
        )
    if minutes := attempt.failure_lockout_minutes:
        outcome.lockout_minutes = minutes
        outcome.steps.append(f"The caster can cast no spell for {minutes} minute{'s' * (minutes > 1)}.")


def _resolve_critical(
    attempt: Attempt, outcome: Outcome, critical_rolls: tuple[int, int], will_roll: int
) -> int:
    """Apply the critical table and the Will save, and return the Taint that they add."""
    natural_roll, d6_roll = critical_rolls
    effect_text = (taint.NATURAL_20 if natural_roll == 20 else taint.NATURAL_1)[d6_roll - 1]
    if is_critical_overridden(attempt, critical_rolls):
        effect_text = "The {taint_save} is skipped, but the spell’s own Taint still applies."
    outcome.steps.append(f"Natural {natural_roll}: d6 shows {d6_roll}. {effect_text}")
    if critical_rolls == taint.NO_SAVE_RESULT:
        return 0
    save_total = will_roll + attempt.wisdom
    is_save_failed = save_total < attempt.dc
    outcome.steps.append(
        f"{{taint_save}}: d20 shows {will_roll}, {attempt.wisdom:+} makes {save_total}, against DC {attempt.dc}. "
        + ("Failed: +1 Taint." if is_save_failed else "Saved.")
    )
    return is_save_failed + (critical_rolls == taint.EXTRA_TAINT_RESULT)


def _apply_taint(attempt: Attempt, outcome: Outcome, added_taint: int, rng: random.Random) -> None:
    if stored_taint := min(added_taint, attempt.staff_capacity):
        outcome.staff_stored = stored_taint
        outcome.steps.append(f"The staff holds {stored_taint} Taint.")
    if added_taint == stored_taint:
        return
    outcome.taint = min(taint.MAX_TAINT, attempt.taint + added_taint - stored_taint)
    outcome.taint_gained = outcome.taint - attempt.taint
    taint_level = taint.TAINT_LEVELS[outcome.taint - 1]
    outcome.fades_in = days = taint_level.fade_days.resolve_total(rng, attempt.fade_roll, "--fade")
    outcome.steps.append(
        f"Taint is now {outcome.taint}: {taint_level.effect}. It fades by one level in {days} "
        f"day{'s' * (days > 1)} ({taint_level.fade_days}), "
        f"or {taint.compute_purified_fade_days(days)} with purification."
    )
