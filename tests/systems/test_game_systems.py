import random
import re

import pytest

from generator import api
from generator.systems.game_terms import render_game_terms
from generator.systems.ranks import get_party_tier
from generator.systems.registry import get_system

TOKEN, PLEBEIAN = get_system("token"), get_system("plebeian")


def collect_samples(roll_function, *arguments):
    """Return the set of results of `roll_function(rng, *arguments)` over 500 seeded calls."""
    rng = random.Random(1)
    return {roll_function(rng, *arguments) for _ in range(500)}


def test_unknown_system_is_rejected():
    with pytest.raises(api.GrimoireError, match="unknown system 'bx': expected one of token, plebeian"):
        get_system("bx")


@pytest.mark.parametrize(
    ("system", "expected"), [(TOKEN, ("modern", True, True)), (PLEBEIAN, ("fantasy", False, False))]
)
def test_default_setting_and_capabilities(system, expected):
    assert (system.home_setting, system.has_levels, system.has_availability) == expected


@pytest.mark.parametrize(
    ("system", "symbol", "expected"),
    [
        (TOKEN, "harm", "1d6 HP"),
        (TOKEN, "easy", "a DC 10 check"),
        (TOKEN, "thug", "HD 1, 4 HP, Defence 11, attack +1, 1d6 damage"),
        (PLEBEIAN, "harm", "1 Hit"),
        (PLEBEIAN, "hard", "a 5+ check"),
        (PLEBEIAN, "thug", "2 Hits, 2d6 Action Dice"),
    ],
)
def test_system_phrases_are_formatted(system, symbol, expected):
    assert render_game_terms(system.id, system.phrases[symbol]) == expected


@pytest.mark.parametrize(
    ("party_level", "expected"),
    [
        (1, ("dabbler", 2, 3)), (2, ("dabbler", 2, 3)), (3, ("adept", 4, 5)), (5, ("adept", 4, 5)),
        (6, ("master", 6, None)), (20, ("master", 6, None)),
    ],
)  # fmt: skip
def test_party_tier(party_level, expected):
    tier = get_party_tier(party_level)
    assert (tier.rival_rank, tier.max_spell_level, tier.exceptional_spell_level) == expected


def test_party_level_below_one_is_rejected():
    with pytest.raises(api.GrimoireError, match="at least 1, not 0"):
        get_party_tier(0)


@pytest.mark.parametrize(
    ("rank", "expected"),
    [
        ("dabbler", "HD 1, Defence 10, attack +0, 1d4 damage, Will +0, INT 12 (+1), Occult +1. "
         "Casts at +2, up to level 2, and can memorise 6 spells."),
        ("adept", "HD 3, Defence 11, attack +1, 1d4 damage, Will +1, INT 14 (+2), Occult +3. "
         "Casts at +5, up to level 4, and can memorise 7 spells."),
        ("master", "HD 5, Defence 12, attack +2, 1d4 damage, Will +2, INT 16 (+3), Occult +5. "
         "Casts at +8, up to level 6, and can memorise 8 spells."),
    ],
)  # fmt: skip
def test_token_rival_stat_line(rank, expected):
    stat_line = render_game_terms("token", TOKEN.roll_rival_stats(random.Random(1), rank))
    assert re.sub(r"\d+ HP, ", "", stat_line) == expected


@pytest.mark.parametrize(
    ("rank", "expected_prefix", "expected_spell_count"),
    [("dabbler", "3 Hits, 2d6", 1), ("adept", "5 Hits, 3d6", 2), ("master", "8 Hits, 4d6", 4)],
)
def test_plebeian_rival_statistics(rank, expected_prefix, expected_spell_count):
    stat_line = render_game_terms("plebeian", PLEBEIAN.roll_rival_stats(random.Random(1), rank))
    assert stat_line.startswith(f"{expected_prefix} Action Dice.")
    assert PLEBEIAN.get_rival_spell_count(rank) == expected_spell_count


def test_token_burden_states_the_effects_of_taint():
    burdens = collect_samples(TOKEN.roll_rival_burden)
    assert {burden.value: render_game_terms("token", burden.description) for burden in burdens} == {
        1: "Taint 1 (+1 to casting).",
        2: "Taint 2 (+1 to casting).",
        3: "Taint 3 (+1 to casting, −2 to reactions).",
        4: "Taint 4 (+1 to casting, −2 to reactions).",
    }


@pytest.mark.parametrize(("toll", "remaining_toll", "is_heavy"), [(4, 1, False), (5, 5, True), (12, 3, True)])
def test_plebeian_burden_states_the_toll_until_the_next_complication(toll, remaining_toll, is_heavy):
    expected = (toll, f"Toll {toll}, so {remaining_toll} more brings a complication.", is_heavy)
    assert expected in collect_samples(PLEBEIAN.roll_rival_burden)


def test_token_stalker_stat_line():
    assert render_game_terms("token", TOKEN.format_stalker_stats(17, 3)) == (
        "HD 5, 17 HP, Defence 13, attack +5, 1d8 damage. Attacks on it are at −4 while it is unseen."
    )


@pytest.mark.parametrize(("system", "expected"), [(TOKEN, range(4, 13)), (PLEBEIAN, range(6, 12))])
def test_stalker_hits_for_a_level_0_spell(system, expected):
    assert collect_samples(system.roll_stalker_hits, 0) == set(expected)


@pytest.mark.parametrize(
    ("system", "kind", "powers", "expected"),
    [
        (TOKEN, "wand", (1,), "+1 to casting rolls"),
        (TOKEN, "staff", (2,), "holds 2 Taint"),
        (TOKEN, "orb", (2,), "adds 20 to the availability threshold"),
        (PLEBEIAN, "wand", (2, 4), "+2d4 each casting"),
        (PLEBEIAN, "staff", (5, 1), "stores 5 Toll, and clears 1 each moonrise"),
        (PLEBEIAN, "orb", (1, 0), "lowers each casting’s Toll by 1, to a minimum of 0"),
    ],
)
def test_focus_power(system, kind, powers, expected):
    assert render_game_terms(system.id, system.format_focus_power(kind, powers)).startswith(expected)


def test_greater_token_focus_is_double():
    assert collect_samples(TOKEN.roll_focus_statistics, "wand") == {("ordinary", (1,)), ("greater", (2,))}


@pytest.mark.parametrize(("kind", "second_value_sign"), [("wand", -1), ("staff", 1), ("orb", -1)])
def test_plebeian_focus_power_increases_with_grade(kind, second_value_sign):
    foci = sorted(
        collect_samples(PLEBEIAN.roll_focus_statistics, kind),
        key=lambda focus: (focus.powers[0], second_value_sign * focus.powers[1]),
    )
    assert [focus.grade for focus in foci] == ["lesser", "lesser", "fine", "fine", "great", "great"]


def test_only_a_plebeian_scroll_has_a_cost():
    assert collect_samples(TOKEN.roll_scroll_statistics) == {(None, None)}
    assert {scroll.cost for scroll in collect_samples(PLEBEIAN.roll_scroll_statistics)} == {1, 2, 3, 4, 5}
