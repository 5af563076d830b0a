"""Opponents and harm that suit a party's level and size. House rulings for both systems."""

from typing import Literal, NamedTuple

from generator.systems.ranks import PARTY_TIERS, get_party_tier
lazy from generator.systems.protocol import GameSystem

OpponentKind = Literal["bystander", "thug", "veteran", "monster"]
HarmSeverity = Literal["harm", "heavy_harm"]

DEFAULT_PARTY_SIZE, MAX_PARTY_SIZE = 4, 8
_MIN_GROUP_SIZE = 2


class OpponentStatistics(NamedTuple):
    """`hits`, `action_dice` and `blow_hits` apply to Plebeian, the rest to Token Magic."""

    hit_dice: int
    hit_points: int
    defence: int
    damage: str
    hits: int
    action_dice: str
    blow_hits: int = 1


class Harm(NamedTuple):
    """`dice` are of HP in Token Magic, and `hits` apply to Plebeian."""

    dice: str
    hits: int


# Each tuple has one value for each of PARTY_TIERS.
OPPONENTS: dict[OpponentKind, tuple[OpponentStatistics, ...]] = {
    "bystander": (OpponentStatistics(0, 2, 10, "1d2", 1, "1d6"),) * len(PARTY_TIERS),
    "thug": (
        OpponentStatistics(1, 4, 11, "1d6", 2, "2d6"),
        OpponentStatistics(2, 8, 12, "1d6", 3, "2d6"),
        OpponentStatistics(4, 15, 13, "1d8", 4, "3d6"),
    ),
    "veteran": (
        OpponentStatistics(2, 9, 13, "1d6", 3, "2d6"),
        OpponentStatistics(4, 16, 14, "1d8", 5, "3d6"),
        OpponentStatistics(6, 25, 15, "2d6", 7, "4d6"),
    ),
    "monster": (
        OpponentStatistics(4, 16, 12, "1d6", 6, "3d6"),
        OpponentStatistics(7, 32, 13, "2d6", 10, "4d6", 2),
        OpponentStatistics(10, 52, 14, "3d6", 16, "5d6", 2),
    ),
}
HARM: dict[HarmSeverity, tuple[Harm, ...]] = {
    "harm": (Harm("1d4", 1), Harm("1d8", 1), Harm("2d6", 2)),
    "heavy_harm": (Harm("1d8", 2), Harm("3d6", 3), Harm("5d6", 4)),
}
# The inclusive bounds of an encounter's money, in hundreds.
TREASURE_HUNDREDS = ((4, 12), (15, 40), (50, 150))
PARTY_SLOTS = " ".join((*OPPONENTS, *HARM, "gang", "few"))


def get_opponent_statistics(kind: OpponentKind, party_level: int, party_size: int) -> OpponentStatistics:
    """A monster fights alone, so its HP and Hits are in proportion to `party_size`."""
    statistics = OPPONENTS[kind][_get_tier_index(party_level)]
    if kind != "monster":
        return statistics
    return statistics._replace(
        hit_points=statistics.hit_points * party_size // DEFAULT_PARTY_SIZE,
        hits=max(_MIN_GROUP_SIZE, statistics.hits * party_size // DEFAULT_PARTY_SIZE),
    )


def get_group_sizes(party_size: int) -> dict[str, int]:
    """Return how many thugs (`gang`) or veterans (`few`) match a party. Each is plural."""
    return {"gang": max(_MIN_GROUP_SIZE, party_size), "few": max(_MIN_GROUP_SIZE, party_size // 2)}


def build_party_phrases(system: GameSystem, party_level: int, party_size: int) -> dict[str, str]:
    """Return each kind of opponent's stat line and each severity of harm, as text with game-term slots."""
    phrases: dict[str, str] = {
        kind: system.format_opponent_stats(get_opponent_statistics(kind, party_level, party_size))
        for kind in OPPONENTS
    }
    tier_index = _get_tier_index(party_level)
    return phrases | {severity: system.format_harm(tiers[tier_index]) for severity, tiers in HARM.items()}


def list_treasure_values(party_level: int) -> range:
    """Return the sums that an encounter's money may have, each equally likely."""
    min_hundreds, max_hundreds = TREASURE_HUNDREDS[_get_tier_index(party_level)]
    return range(100 * min_hundreds, 100 * max_hundreds + 1, 100)


def _get_tier_index(party_level: int) -> int:
    return PARTY_TIERS.index(get_party_tier(party_level))
