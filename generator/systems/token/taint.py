"""Token Magic: the critical tables, and Taint."""

from typing import NamedTuple

from generator.systems.dice import Dice

NATURAL_20 = (
    "The effect is at its maximum.",
    "Nothing is consumed.",
    "+2 to the next casting roll.",
    "A boon, such as minor healing.",
    "A helpful extra, such as a stun.",
    "No Taint comes of this casting.",
)
# These have game-term slots.
NATURAL_1 = (
    "Backfire: the caster takes half the effect.",
    "It fizzles, and one of the caster’s resources is wasted.",
    "+1 Taint.",
    "A side effect hits nearby allies or objects.",
    "{modifier -2} to the caster’s next roll.",
    "Minor chaos in the surroundings.",
)
# Critical results with a mechanical effect, as (natural d20, d6).
NOTHING_CONSUMED_RESULT = (20, 2)
NO_SAVE_RESULT = (20, 6)
EXTRA_TAINT_RESULT = (1, 3)
NEXT_ROLL_MODIFIERS = {(20, 3): 2, (1, 5): -2}


class TaintLevel(NamedTuple):
    """`effect` has game-term slots."""

    effect: str
    fade_days: Dice


TAINT_LEVELS = (
    TaintLevel("aura glows faintly; +1 to casting", Dice(1, 2)),
    TaintLevel("a small bodily change", Dice(1, 6, 1)),
    TaintLevel("eerie; {modifier -2 reactions}", Dice(2, 6)),
    TaintLevel("unstable; small random effects", Dice(3, 6)),
    TaintLevel("stained aura; {modifier -4 reactions}", Dice(4, 6)),
    TaintLevel("a major mutation or dangerous aura, which scars for good if left unresolved", Dice(5, 6)),
)
MAX_TAINT = len(TAINT_LEVELS)


def get_casting_bonus(taint: int) -> int:
    return 1 if taint else 0


def get_reaction_penalty(taint: int) -> int:
    return -4 if taint >= 5 else -2 if taint >= 3 else 0


def compute_purified_fade_days(days: int) -> int:
    """Return the fading time after ritual purification: half of `days`, rounded up."""
    return (days + 1) // 2
