from copy import replace

import pytest

from generator import api


def replace_first_spell(book, secret_changes, **spell_changes):
    spell, *other_spells = book.spells
    spell = replace(spell, secret=replace(spell.secret, **secret_changes), **spell_changes)
    return replace(book, spells=(spell, *other_spells))


@pytest.fixture(scope="module")
def obscure_book(book):
    return replace_first_spell(book, {"status": "obscure"})


@pytest.fixture(scope="module")
def congested_book(book):
    """A book whose first spell has DC 14, and threshold 50 where no region applies."""
    secret_changes = {"status": "congested", "activity": "neither", "competing": False}
    return replace_first_spell(book, secret_changes, level=2, dc=14)


@pytest.fixture(scope="module")
def plebeian_book():
    return api.book("calling", system="plebeian", spells=2)


@pytest.fixture(scope="module")
def hollow_veil_book():
    """A book whose only spell is The Hollow Veil of Thaumiel, with no availability check."""
    book = api.book("veil", spells=1, packs=["classics"], effects=["hollow-veil/hollow-veil"])
    return replace_first_spell(book, {"status": "obscure"})


def test_failed_hollow_veil_costs_1d6_hp(hollow_veil_book):
    outcomes = [api.cast(hollow_veil_book, 1, str(seed), d20=2).outcome for seed in range(60)]
    assert {outcome.get("hp_lost") for outcome in outcomes} == {1, 2, 3, 4, 5, 6}


def test_failed_hollow_veil_prevents_casting_for_an_hour(hollow_veil_book):
    assert "The caster can cast no spell for 60 minutes." in api.cast(hollow_veil_book, 1, d20=2).steps


def test_hollow_veil_does_not_report_no_taint(hollow_veil_book):
    cast_result = api.cast(hollow_veil_book, 1, d20=20, d6=6)
    steps = " ".join(cast_result.steps)
    assert cast_result.outcome["taint"] == 1
    assert "no taint" not in steps.lower()
    assert hollow_veil_book.patrons[0].secret.boons[5] not in steps


def test_natural_20_includes_the_text_of_the_spell_and_its_patron(obscure_book):
    spell = obscure_book.spells[0]
    steps = api.cast(obscure_book, 1, d20=20, d6=4, will=1, taint=2).steps
    assert f"From {spell.patron}: {obscure_book.get_patron(spell).secret.boons[3]}" in steps
    assert f"How it shows: {spell.secret.signs[2]}" in steps
    assert f"Drawback: {spell.drawback}" in steps


def test_miss_is_reported_without_a_sensory_sign(obscure_book):
    assert "A miss. The spell is locked for the day." in api.cast(obscure_book, 1, d20=2).steps


def test_failed_availability_check_is_reported_without_a_sensory_sign(congested_book):
    steps = api.cast(congested_book, 1, region="none", d100=50).steps
    assert "Availability: d100 shows 50, and must be under 50. It does not connect." in steps


@pytest.mark.parametrize(
    ("foci", "expected"), [({}, "fizzle"), ({"orb": 10}, "miss"), ({"orb": 10, "wand": 1}, "works")]
)
def test_token_foci(congested_book, foci, expected):
    assert api.cast(congested_book, 1, region="none", d100=59, d20=13, **foci).outcome["result"] == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"d20": 21}, "a d20 result must be from 1 to 20, not 21"),
        ({"toll": 3}, "--toll does not apply to a Token Magic spell"),
        ({"taint": 7}, "--taint must be from 0 to 6, not 7"),
        ({"wand": "2d4"}, "--wand must be 1 or 2 for a Token Magic spell, not '2d4'"),
        ({"orb": 5}, "--orb must be 10 or 20"),
    ],
)
def test_invalid_token_option(obscure_book, options, message):
    with pytest.raises(api.GrimoireError, match=message):
        api.cast(obscure_book, 1, **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cost": 3, "dice": "1,2"}, "--cost 3 requires 3 results in --dice, not 2"),
        ({"cost": 0}, "--cost must be from 1 to 5, not 0"),
        ({"dice": "six"}, "--dice must be die results such as 6,5, not 'six'"),
        ({"dice": "1", "take_one": True}, "--take-1 and --dice are mutually exclusive"),
        ({"scroll_toll": 2}, "--scroll-toll 2 requires --scroll"),
        ({"scroll": 5, "scroll_toll": 5}, "--scroll-toll must be less than the tolerance 5"),
        ({"d20": 3}, "--d20 does not apply to a Plebeian spell"),
    ],
)
def test_invalid_plebeian_option(plebeian_book, options, message):
    with pytest.raises(api.GrimoireError, match=message):
        api.cast(plebeian_book, 1, **options)


def test_calling_generates_a_rival_and_a_stalker(plebeian_book):
    cast_result = api.cast(plebeian_book, 2, "calling", toll=4, dice="3,1", d6=6)
    rival, stalker = cast_result.called
    assert stalker.hits == 8
    assert stalker.arrives == cast_result.outcome["complications"][0]["days"]
    assert stalker.sender.startswith(rival.name)
    assert stalker.over.name == cast_result.spell


def test_cast_command_json(grimoire, obscure_book, tmp_path):
    api.save(obscure_book, tmp_path / "book", pdf=False)
    outcome = grimoire.run_json("cast", "book", 1, "--d20", 20, "--d6", 4, "--will", 1, "--taint", 2)
    components = obscure_book.spells[0].components
    assert (outcome["result"], outcome["taint"], outcome["locked"]) == ("works", 3, False)
    assert outcome["consumed"] == [component.thing for component in components if component.consumed]


def test_cast_command_prints_steps_and_called_entities(grimoire_in_process, plebeian_book, tmp_path):
    api.save(plebeian_book, tmp_path / "book", pdf=False)
    output = grimoire_in_process("cast", "book", 2, "--dice", "5", "--d6", 6)
    assert " 1. Cost 1: d6 shows 5." in output
    assert "Invisible stalker" in output
