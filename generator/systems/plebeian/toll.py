"""Plebeian: Toll, complications and their probabilities."""

from functools import cache
from typing import Literal, NamedTuple, get_args

from generator.systems.dice import Dice, compute_sum_distribution
from generator.systems.terms import Complication

COSTS = range(1, 6)
ACTION_DIE_SIDES = 6
TOLL_PER_COMPLICATION = 5
COIN_PER_TOLL = 100
NEARBY_FEET = 10
FATIGUE_DIE_SIDES = 4
# The complications that last T hours.
TIMED_COMPLICATIONS: tuple[Literal["feysickness", "fatigue", "silence"], ...] = (
    "feysickness",
    "fatigue",
    "silence",
)
# Days until the next full moon, or until a stalker arrives in either system.
DELAY_DAYS = Dice(1, 30, -1)
COMPLICATIONS: tuple[Complication, ...] = get_args(Complication)
_EFFECT_TEMPLATES: dict[Complication, str] = {
    "feysickness": "Metal burns the mage for {toll} hours. Worn armour deals {{hits 1}} before it comes off.",
    "fatigue": "The mage’s Action Dice are d4s for {toll} hours.",
    "backlash": "{{blast {toll}}} on the mage and everyone {distance}.",
    "silence": "No speech, and so no spells, for {toll} hours.",
    "sacrifice": "The mage’s god or patron is due {coin} coin, or {{hits {toll}}} of blood, "
    "by the next full moon ({delay}{moon_caveat}).",
    "calling": "A rival’s invisible stalker, with {{hits {toll}}}, hunts the mage and arrives {delay}.",
}


class Expectation(NamedTuple):
    toll: float
    complications: float


def count_complications(toll_before: int, toll_after: int) -> int:
    return toll_after // TOLL_PER_COMPLICATION - toll_before // TOLL_PER_COMPLICATION


def format_delay(days: int) -> str:
    return {0: "tonight", 1: "in 1 day"}.get(days, f"in {days} days")


def describe_complication(
    complication: Complication, toll: int | None = None, days: int = 0, *, is_moon_known: bool = False
) -> str:
    """Return the effect for a total of `toll`, or in terms of T if `toll` is None. It has game-term slots."""
    moon_caveat = "" if is_moon_known else ", if its date is unknown"
    template = _EFFECT_TEMPLATES[complication].replace("{moon_caveat}", moon_caveat)
    if toll is None:
        return template.format(
            toll="T", coin=f"{COIN_PER_TOLL} × T", distance="nearby", delay="in d30 − 1 days"
        )
    return template.format(
        toll=toll,
        coin=f"{COIN_PER_TOLL * toll:,}",
        distance=f"within {NEARBY_FEET} ft",
        delay=format_delay(days),
    )


@cache
def compute_expectation(cost: int, toll: int = 0) -> Expectation:
    """Return the mean Toll and complication count of one casting with d6s, starting from `toll`."""
    distribution = compute_sum_distribution([ACTION_DIE_SIDES] * cost).items()
    return Expectation(
        float(sum(total * probability for total, probability in distribution)),
        float(
            sum(count_complications(toll, toll + total) * probability for total, probability in distribution)
        ),
    )


def count_scroll_failures(cost: int, tolerance: int) -> tuple[int, int]:
    """Return the number of outcomes that exceed an unused scroll's `tolerance`, and the number of outcomes."""
    outcome_count: int = ACTION_DIE_SIDES**cost
    distribution = compute_sum_distribution([ACTION_DIE_SIDES] * cost).items()
    failure_probability = sum(probability for total, probability in distribution if total > tolerance)
    return int(outcome_count * failure_probability), outcome_count
