import random
from statistics import mean

import pytest

from generator import api
from generator.systems.dice import Dice
from generator.systems.game_terms import render_game_terms
from generator.systems.plebeian import toll
from generator.systems.plebeian.casting import Attempt, resolve_casting


def resolve_attempt(*action_rolls, **overrides):
    default_fields = {"cost": len(action_rolls), "action_rolls": action_rolls}
    return resolve_casting(Attempt(**default_fields | overrides), random.Random(1))


def test_every_complication_uses_the_final_toll():
    outcome = resolve_attempt(6, 5, toll=4, complication_rolls=(1, 3, 4))
    assert (outcome.toll, outcome.result) == (15, "works")
    assert ["15" in result.text for result in outcome.complications] == [True, True, True]


@pytest.mark.parametrize(("initial_toll", "roll", "expected"), [(0, 4, 0), (0, 5, 1), (5, 4, 0), (9, 1, 1)])
def test_complication_count_is_the_multiples_of_5_reached(initial_toll, roll, expected):
    assert len(resolve_attempt(roll, toll=initial_toll).complications) == expected


@pytest.mark.parametrize(
    ("d6", "expected_name", "expected_text"),
    [
        (1, "feysickness", "Metal burns the mage for 6 hours"),
        (2, "fatigue", "d4s for 6 hours"),
        (3, "backlash", "6d4 on the mage and everyone within 10 ft"),
        (4, "silence", "no spells, for 6 hours"),
        (5, "sacrifice", "600 coin, or 6 Hits of blood, by the next full moon"),
        (6, "calling", "with 6 Hits"),
    ],
)
def test_complication_table(d6, expected_name, expected_text):
    (casting_result,) = resolve_attempt(6, complication_rolls=(d6,)).complications
    assert casting_result.complication == expected_name
    assert expected_text in render_game_terms("plebeian", casting_result.text)


def test_stalker_arrives_in_0_to_29_days():
    rng, attempt = random.Random(1), Attempt(1, action_rolls=(5,), complication_rolls=(6,))
    assert {resolve_casting(attempt, rng).complications[0].days for _ in range(500)} == set(range(30))


def test_zero_days_is_tonight():
    assert toll.describe_complication("calling", 5, 0).endswith("arrives tonight.")


def test_taking_one_triggers_complications():
    outcome = resolve_attempt(cost=3, take_one=True, toll=3)
    assert (outcome.toll, len(outcome.complications)) == (6, 1)


@pytest.mark.parametrize(
    ("rolls", "expected"), [((2, 2), ("works", False)), ((2, 3), ("works", True)), ((3, 3), ("fails", True))]
)
def test_scroll_under_equal_to_and_over_its_tolerance(rolls, expected):
    outcome = resolve_attempt(*rolls, scroll_tolerance=5, toll=4)
    assert (outcome.result, outcome.scroll_destroyed) == expected
    assert outcome.toll == 4


def test_sample_scroll_fails_26_times_in_36():
    assert toll.count_scroll_failures(2, 5) == (26, 36)


def test_wand_dice_pay_cost_and_add_toll():
    assert resolve_attempt(4, 4, 6, wand_dice=Dice(2, 4)).toll == 14


def test_wand_result_above_its_die_size_is_rejected():
    with pytest.raises(api.GrimoireError, match="d4 result must be from 1 to 4, not 5"):
        resolve_attempt(5, 1, wand_dice=Dice(2, 4))


def test_mage_may_choose_smaller_dice():
    assert "d4 shows 4" in resolve_attempt(4, die_sides=4).steps[0]


@pytest.mark.parametrize(
    ("rolls", "overrides", "expected"),
    [
        ((6, 3), {"orb_reduction": 1, "staff_capacity": 5}, 3),
        ((6, 1), {"orb_reduction": 3, "orb_minimum": 2, "staff_capacity": 5}, 0),
        ((1,), {"orb_reduction": 1}, 0),
        ((3,), {"orb_reduction": 3, "orb_minimum": 2}, 2),
        ((1,), {"orb_reduction": 3, "orb_minimum": 2}, 1),
    ],
)
def test_orb_applies_before_staff(rolls, overrides, expected):
    assert resolve_attempt(*rolls, **overrides).toll == expected


def test_expectation_for_cost_1():
    assert toll.compute_expectation(1) == pytest.approx((3.5, 2 / 6))


def test_simulated_castings_match_the_expectation():
    rng = random.Random(3)
    complication_counts = [len(resolve_casting(Attempt(3), rng).complications) for _ in range(5_000)]
    assert mean(complication_counts) == pytest.approx(toll.compute_expectation(3).complications, abs=0.03)
