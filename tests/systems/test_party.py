"""Opponents and harm follow the party's level and size."""

import pytest

from generator.generation.party import build_party_slots
from generator.services.context_factory import create_context
from generator.systems.game_terms import render_game_terms
from generator.systems.party import PARTY_SLOTS


def render_slot(system_id, slot, party_level, party_size=4):
    context = create_context("party", system=system_id, party_level=party_level)
    return render_game_terms(system_id, build_party_slots(context, party_size)[slot])


@pytest.mark.parametrize(
    ("system_id", "slot", "party_level", "party_size", "expected"),
    [
        ("token", "thug", 2, 4, "HD 1, 4 HP, Defence 11, attack +1, 1d6 damage"),
        ("token", "monster", 3, 6, "HD 7, 48 HP, Defence 13, attack +7, 2d6 damage"),
        ("token", "heavy_harm", 9, 4, "5d6 HP"),
        ("plebeian", "thug", 1, 4, "2 Hits, 2d6 Action Dice"),
        ("plebeian", "monster", 6, 2, "8 Hits, 5d6 Action Dice, 2 Hits a blow"),
        ("plebeian", "harm", 1, 4, "1 Hit"),
        ("token", "gang", 1, 1, "two"),
        ("token", "few", 1, 6, "three"),
    ],
)
def test_slot_has_the_value_for_the_party(system_id, slot, party_level, party_size, expected):
    assert render_slot(system_id, slot, party_level, party_size) == expected


@pytest.mark.parametrize("system_id", ["token", "plebeian"])
@pytest.mark.parametrize("party_level", [1, 3, 6])
def test_every_slot_renders(system_id, party_level):
    assert "{" not in "".join(render_slot(system_id, slot, party_level) for slot in PARTY_SLOTS.split())
