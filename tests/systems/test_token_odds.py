from itertools import product

import pytest

from generator import api
from generator.systems.token import odds as token_odds


@pytest.mark.parametrize(
    ("level", "options", "expected"),
    [
        (
            2,
            {"region": "urban", "patron": "active", "competing": True, "bonus": 3},
            (14, 15, 0.14, 0.5, 0.07),
        ),
        (3, {"region": "urban", "ritual": True}, (16, 65, 0.64, 0.35, 0.224)),
        (0, {"region": "URBAN", "patron": "Active", "competing": True}, (10, -10, 0, 0.55, 0)),
        (6, {"region": "nexus", "patron": "diminished"}, (22, 135, 1, 0.05, 0.05)),
    ],
)
def test_example_odds(level, options, expected):
    assert api.odds(level, **options) == expected


def test_odds_match_an_enumeration_of_all_rolls():
    regions, activities = ("none", "urban", "rural", "nexus"), ("neither", "active", "diminished")
    for level, region, activity, is_competing, is_ritual, bonus in product(
        range(7), regions, activities, (False, True), (False, True), (-12, 0, 3, 8, 25)
    ):
        threshold = (
            (25, 35, 50, 65, 75, 85, 95)[level]
            + {"urban": -10 * (level <= 2), "rural": 10 * (level <= 3), "nexus": 20, "none": 0}[region]
            + {"active": -15, "diminished": 20, "neither": 0}[activity]
            - 10 * is_competing
        )
        dc = 10 + 2 * level
        connect_count = sum(d100 < threshold for d100 in range(1, 101))
        cast_count = 1 + sum(d20 + bonus + 2 * is_ritual >= dc for d20 in range(2, 20))
        odds = api.odds(
            level, bonus=bonus, region=region, patron=activity, competing=is_competing, ritual=is_ritual
        )
        assert odds == pytest.approx(
            (dc, threshold, connect_count / 100, cast_count / 20, connect_count * cast_count / 2000)
        )


@pytest.mark.parametrize(
    ("threshold", "expected"),
    [(-10, "never connects"), (1, "never connects"), (2, "2 (1%)"), (135, "135 (100%)")],
)
def test_threshold_format(threshold, expected):
    assert token_odds.format_threshold(threshold) == expected


def test_ritual_minutes():
    assert [token_odds.get_ritual_minutes(level) for level in range(7)] == [5, 10, 20, 30, 40, 50, 60]


@pytest.mark.parametrize(("level", "casting_time", "expected"), [(0, "10 minutes", 10), (2, "1 hour", 60)])
def test_ritual_is_not_shorter_than_the_casting_time(level, casting_time, expected):
    assert token_odds.get_ritual_minutes(level, casting_time) == expected


def test_memorising_minutes():
    assert [token_odds.get_memorising_minutes(level) for level in (0, 1, 6)] == [0, 5, 30]


def test_memory_slots_round_down():
    assert [token_odds.get_memory_slots(score) for score in (12, 13, 16)] == [6, 6, 8]


def test_odds_command_json(grimoire):
    odds = grimoire.run_json("odds", "--level", 2, "--region", "urban", "--patron", "active", "--competing")
    assert odds == {"dc": 14, "threshold": 15, "p_available": 0.14, "p_cast": 0.35, "p_works": 0.049}


def test_odds_command_prints_threshold_and_probability(grimoire_in_process):
    output = grimoire_in_process("odds", "--level", 3, "--region", "urban", "--ritual")
    assert [" ".join(line.split()) for line in output.splitlines()] == [
        "Level 3, as a ritual of 30 minutes",
        "Connects 64% d100 under threshold 65",
        "Casts 35% d20+2 against DC 16",
        "Works 22.4%",
    ]


def test_odds_command_prints_never_connects(grimoire_in_process):
    output = grimoire_in_process(
        "odds", "--level", 0, "--region", "urban", "--patron", "active", "--competing"
    )
    assert output.splitlines()[1].endswith("0%  never connects")
