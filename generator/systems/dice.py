"""Dice notation, seeded rolls and exact distributions."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple
lazy from fractions import Fraction

from generator.errors import GrimoireError

MAX_DICE, MAX_SIDES = 100, 1_000


class Dice(NamedTuple):
    dice_count: int
    sides: int
    modifier: int = 0

    def __str__(self) -> str:
        return f"{self.dice_count}d{self.sides}" + (f"{self.modifier:+}" if self.modifier else "")

    def roll_total(self, rng: random.Random) -> int:
        return sum(rng.randint(1, self.sides) for _ in range(self.dice_count)) + self.modifier

    def resolve_total(self, rng: random.Random, supplied_total: int | None, parameter: str) -> int:
        """Validate and return `supplied_total`, the value of `parameter`, or roll the dice if it is None."""
        if supplied_total is None:
            return self.roll_total(rng)
        minimum, maximum = self.dice_count + self.modifier, self.dice_count * self.sides + self.modifier
        if not minimum <= supplied_total <= maximum:
            raise GrimoireError(
                f"{parameter} must be from {minimum} to {maximum} for a roll of {self}, not {supplied_total}"
            )
        return supplied_total


def parse_dice(notation: str) -> Dice:
    match = re.fullmatch(r"([0-9]{0,4})d([0-9]{1,5})([+-][0-9]{1,4})?", notation.lower().replace(" ", ""))
    if not match:
        raise GrimoireError(f"invalid dice notation '{notation[:40]}': expected a form such as 2d6 or 1d6+1")
    dice = Dice(int(match[1] or 1), int(match[2]), int(match[3] or 0))
    if not (1 <= dice.dice_count <= MAX_DICE and 2 <= dice.sides <= MAX_SIDES):
        raise GrimoireError(
            f"dice notation '{dice}' is out of range: expected 1 to {MAX_DICE} dice of 2 to {MAX_SIDES:,} sides"
        )
    return dice


def roll_die(rng: random.Random, sides: int, supplied_result: int | None = None) -> int:
    """Validate and return `supplied_result`, or roll the die if it is None."""
    if supplied_result is None:
        return rng.randint(1, sides)
    if not 1 <= supplied_result <= sides:
        raise GrimoireError(f"a d{sides} result must be from 1 to {sides}, not {supplied_result}")
    return supplied_result


def select_weighted_key[Key](rng: random.Random, weights: Mapping[Key, int]) -> Key:
    """Return a random key of `weights`, with a probability proportional to its value."""
    return rng.choices(list(weights), list(weights.values()))[0]


def compute_sum_distribution(side_counts: Iterable[int]) -> dict[int, Fraction]:
    """Return the exact probability of each total. `side_counts` has one item for each die."""
    outcome_counts = Counter({0: 1})
    for sides in side_counts:
        previous_counts, outcome_counts = outcome_counts, Counter()
        for partial_sum, count in previous_counts.items():
            for face_value in range(1, sides + 1):
                outcome_counts[partial_sum + face_value] += count
    return {
        partial_sum: Fraction(count, outcome_counts.total()) for partial_sum, count in outcome_counts.items()
    }
