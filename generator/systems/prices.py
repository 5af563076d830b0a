"""The prices of books, scrolls and foci, and the sizes of hoards. House rulings for both systems.

An amount is in present-day money, until `convert_price` converts it for a setting.
"""

from typing import Literal, NamedTuple

from generator.systems.terms import WORKING_STATUSES, Setting, Status

LotKind = Literal["book", "scroll", "focus"]
HoardSize = Literal["small", "medium", "large"]


class HoardLimits(NamedTuple):
    """`look_alike_range` is inclusive. The party may examine `inspection_count` lots before buying."""

    lot_count: int
    look_alike_range: tuple[int, int]
    inspection_count: int


HOARD_SIZES: dict[HoardSize, HoardLimits] = {
    "small": HoardLimits(6, (1, 3), 2),
    "medium": HoardLimits(10, (2, 4), 3),
    "large": HoardLimits(16, (4, 7), 5),
}
DEFAULT_HOARD_SIZE: HoardSize = "medium"
INSPECTION_MINUTES = 10

MONEY_PER_COIN = 5
WORKING_PRICE_PER_LEVEL, CONGESTED_PRICE_PER_LEVEL, DISCONTINUED_PRICE = 150, 25, 10
PLEBEIAN_SPELL_PRICE, PRICE_PER_TOLERANCE = 250, 25
FOCUS_PRICES = {
    "lesser": 400,
    "ordinary": 600,
    "fine": 900,
    "greater": 1_800,
    "great": 2_000,
    "famous": 3_000,
}
LOOK_ALIKE_PRICE = 5
# What a seller expects for a lot, whatever it really is. A book's is for each of its spells.
BASE_ASKING_PRICES: dict[LotKind, int] = {"book": 150, "scroll": 150, "focus": 600}
ASKING_PERCENT_RANGE = (50, 150)
# The sums that a hoard's catch may demand.
CATCH_SUMS = {"fee": 100, "debt": 2_000}


def compute_token_spell_price(level: int, status: Status) -> int:
    if status == "discontinued":
        return DISCONTINUED_PRICE
    return (level + 1) * (
        WORKING_PRICE_PER_LEVEL if status in WORKING_STATUSES else CONGESTED_PRICE_PER_LEVEL
    )


def convert_price(amount: int, setting: Setting) -> int:
    """Return a present-day `amount` in the currency of `setting`."""
    return amount if setting == "modern" else amount // MONEY_PER_COIN
