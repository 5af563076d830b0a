import random

import pytest

from generator.systems.dice import Dice
from generator.systems.token import ceilings, taint
from generator.systems.token.casting import Attempt, resolve_casting


def resolve_attempt(**overrides):
    """Resolve a casting at DC 14 that succeeds unless `overrides` changes it."""
    default_fields = {
        "dc": 14,
        "casting_roll": 15,
        "availability_roll": 1,
        "critical_roll": 1,
        "will_roll": 20,
    }
    return resolve_casting(Attempt(**default_fields | overrides), random.Random(1))


@pytest.mark.parametrize(("d100", "expected"), [(49, "works"), (50, "fizzle"), (51, "fizzle")])
def test_d100_must_be_strictly_under_the_threshold(d100, expected):
    assert resolve_attempt(status="congested", threshold=50, availability_roll=d100).result == expected


@pytest.mark.parametrize("threshold", [-10, 0, 1])
def test_threshold_of_1_or_less_never_connects(threshold):
    outcome = resolve_attempt(status="congested", threshold=threshold)
    assert outcome.steps[1] == "Availability: in these conditions it never connects."


@pytest.mark.parametrize("natural_roll", [1, 20])
def test_fizzle_cancels_a_natural_roll_and_has_no_cost(natural_roll):
    outcome = resolve_attempt(
        status="discontinued", casting_roll=natural_roll, critical_roll=3, will_roll=1, sure_taint=1
    )
    assert (outcome.critical, outcome.taint, outcome.consumed, outcome.locked) == (None, 0, False, True)
    assert f"The natural {natural_roll} is cancelled." in outcome.steps


@pytest.mark.parametrize(("d20", "expected"), [(11, ("works", False, True)), (10, ("miss", True, True))])
def test_total_must_reach_the_dc(d20, expected):
    outcome = resolve_attempt(casting_roll=d20, bonus=3)
    assert (outcome.result, outcome.locked, outcome.consumed) == expected


def test_natural_20_always_succeeds():
    assert resolve_attempt(casting_roll=20, dc=40).result == "works"


def test_natural_1_always_misses():
    assert resolve_attempt(casting_roll=1, bonus=40).result == "miss"


def test_ritual_taint_and_other_bonuses_add():
    assert Attempt(dc=10, bonus=2, is_ritual=True, taint=4).total_bonus == 5


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ({"status": "discontinued"}, "fizzle"),
        ({"status": "discontinued", "has_familiar": True}, "fizzle"),
        ({"status": "obscure"}, "works"),
        ({"status": "dangerous"}, "works"),
        ({"status": "fleeting"}, "works"),
        ({"status": "fleeting", "is_in_window": False}, "fizzle"),
        ({"status": "congested", "has_familiar": True}, "works"),
    ],
)
def test_result_by_status(overrides, expected):
    assert resolve_attempt(availability_roll=100, **overrides).result == expected


@pytest.mark.parametrize(
    ("natural_roll", "d6", "expected_text", "expected_taint", "is_consumed"),
    [
        (20, 1, "maximum", 1, True), (20, 2, "Nothing is consumed", 1, False), (20, 3, "+2", 1, True),
        (20, 4, "boon", 1, True), (20, 5, "stun", 1, True), (20, 6, "No Taint", 0, True),
        (1, 1, "half the effect", 1, True), (1, 2, "wasted", 1, True), (1, 3, "+1 Taint", 2, True),
        (1, 4, "side effect", 1, True), (1, 5, "{modifier -2}", 1, True), (1, 6, "chaos", 1, True),
    ],
)  # fmt: skip
def test_critical_result_with_a_failed_save(natural_roll, d6, expected_text, expected_taint, is_consumed):
    outcome = resolve_attempt(casting_roll=natural_roll, critical_roll=d6, will_roll=1)
    (critical_step,) = [step for step in outcome.steps if step.startswith(f"Natural {natural_roll}:")]
    assert expected_text in critical_step
    assert (outcome.taint, outcome.consumed) == (expected_taint, is_consumed)


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        pytest.param({"casting_roll": 20, "will_roll": 12, "wisdom": 2}, 0, id="save-equals-dc"),
        pytest.param({"casting_roll": 20, "will_roll": 11, "wisdom": 2}, 1, id="save-below-dc"),
        pytest.param({"casting_roll": 1, "critical_roll": 3}, 1, id="extra-taint-despite-save"),
        pytest.param(
            {"casting_roll": 20, "critical_roll": 6, "sure_taint": 1}, 1, id="sure-taint-not-skipped"
        ),
        pytest.param({"casting_roll": 2, "sure_taint": 1}, 0, id="no-sure-taint-on-miss"),
        pytest.param({"casting_roll": 1, "critical_roll": 3, "will_roll": 1, "taint": 5}, 6, id="maximum"),
        pytest.param({"casting_roll": 1, "will_roll": 1, "staff_capacity": 1}, 0, id="staff"),
        pytest.param(
            {"casting_roll": 1, "critical_roll": 3, "will_roll": 1, "staff_capacity": 1},
            1,
            id="staff-overflow",
        ),
    ],
)
def test_resulting_taint(overrides, expected):
    assert resolve_attempt(**overrides).taint == expected


@pytest.mark.parametrize("overrides", [{"casting_roll": 15}, {"casting_roll": 2, "status": "discontinued"}])
def test_failure_penalty_does_not_apply_to_a_success_or_a_fizzle(overrides):
    outcome = resolve_attempt(failure_damage=Dice(1, 6), failure_lockout_minutes=60, **overrides)
    assert (outcome.hp_lost, outcome.lockout_minutes) == (0, 0)


@pytest.mark.parametrize(
    ("level", "fade_dice", "reaction_penalty"),
    [(1, "1d2", 0), (2, "1d6+1", 0), (3, "2d6", -2), (4, "3d6", -2), (5, "4d6", -4), (6, "5d6", -4)],
)
def test_taint_level(level, fade_dice, reaction_penalty):
    outcome = resolve_attempt(sure_taint=1, taint=level - 1)
    assert f"({fade_dice})" in outcome.steps[-1]
    assert taint.get_reaction_penalty(level) == reaction_penalty
    assert taint.get_casting_bonus(level) == 1


def test_purification_halves_the_fading_time_rounded_up():
    assert [taint.compute_purified_fade_days(days) for days in (1, 2, 7, 30)] == [1, 1, 4, 15]


def test_damage_ceilings():
    expected = ["1", "1d6", "3d6", "5d6", "7d6", "9d6", "11d6"]
    assert [ceiling.damage for ceiling in ceilings.CEILINGS] == expected


@pytest.mark.parametrize(
    ("level", "damage", "has_cost", "expected_count"),
    [(3, True, False, 1), (3, True, True, 0), (3, False, False, 0), (2, False, True, 2)],
)
def test_ceiling_breaches(level, damage, has_cost, expected_count):
    dimensions = {"range": "100 ft", "area": "30-ft radius", "duration": "instant"}
    assert (
        len(ceilings.list_ceiling_violations(level, dimensions, damage=damage, has_cost=has_cost))
        == expected_count
    )


def test_simulated_castings_match_the_probabilities():
    rng, attempt = random.Random(7), Attempt(14, "congested", 45, bonus=3)
    casting_results = [resolve_casting(attempt, rng).result for _ in range(10_000)]
    assert casting_results.count("fizzle") / 10_000 == pytest.approx(0.56, abs=0.015)
    assert casting_results.count("works") / 10_000 == pytest.approx(0.22, abs=0.015)
