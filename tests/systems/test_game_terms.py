import pytest

from generator import api
from generator.content.pack import CORPORA
from generator.content.schema.entry import TextEntry
from generator.content.validation import validate_pack
from generator.content.validation.bare_terms import find_bare_game_terms
from generator.systems.game_terms import (
    GAME_TERM_PATTERN,
    GameTerm,
    format_game_term,
    parse_game_term,
    render_game_terms,
)


def create_pack(directory, trade_text):
    """Create a pack in which `trade_text` is the only entry of the rivals' `trades` table."""
    (directory / "tables").mkdir()
    (directory / "pack.toml").write_text('name = "Fixture"\n')
    (directory / "tables/trades.toml").write_text(
        f'replace = true\nentries = [{{ text = "{trade_text}" }}]\n'
    )
    return str(directory)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("save will", "Will save"),
        ("save fortitude 14", "Fortitude save against DC 14"),
        ("saves reflex", "Reflex saves"),
        ("check easy", "a DC 10 check"),
        ("check hard", "a DC 15 check"),
        ("check 12", "a DC 12 check"),
        ("modifier +1", "+1"),
        ("modifier -2", "−2"),
        ("modifier −2 defence", "−2 to Defence"),
        ("modifier -2 will", "−2 to Will saves"),
        ("damage 1", "1 damage"),
        ("damage 5d6 fire", "5d6 fire damage"),
        ("hp 1d6+1", "1d6+1 HP"),
        ("hp", "HP"),
        ("hd 3", "3 HD"),
        ("defence 12", "Defence 12"),
        ("hits 1", "1 Hit"),
        ("hits 2", "2 Hits"),
        ("stats damage=1d6 hd=2 hp=7 defence=12 attack=2", "HD 2, 7 HP, Defence 12, attack +2, 1d6 damage"),
        ("stats attack=0 will=-1", "attack +0, Will −1"),
        ("stats hits=2 action_dice=2d6", "2 Hits, 2d6 Action Dice"),
    ],
)
def test_token_format(source, expected):
    assert format_game_term("token", source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [("check easy", "a 3+ check"), ("check 12", "a 4+ check"), ("check hard", "a 5+ check")],
)
def test_plebeian_check_uses_an_action_die(source, expected):
    assert format_game_term("plebeian", source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("save will 14", GameTerm("save", save_type="will", dc=14)),
        ("modifier −2 defence", GameTerm("modifier", modifier=-2, target="defence")),
        ("damage 2d6 cold", GameTerm("damage", damage="2d6", damage_type="cold")),
        ("stats hd=2 attack=+2", GameTerm("stats", hd=2, attack=2)),
    ],
)
def test_parser_returns_structured_values(source, expected):
    assert parse_game_term(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        "",
        "armour 3",
        "save",
        "save luck",
        "modifier 2",
        "damage lots",
        "hd 1d6",
        "hp 99999",
        "stats",
        "stats ac=3",
    ],
)
def test_invalid_source_is_rejected_with_the_expected_syntax(source):
    with pytest.raises(api.GrimoireError, match="expected"):
        parse_game_term(source)


def test_pattern_matches_only_known_keywords():
    assert GAME_TERM_PATTERN.findall("{Moth} {saved} {hpx 1} {save will 14} {hd}") == ["save will 14", "hd"]


def test_rendering_leaves_other_braces_unchanged():
    assert render_game_terms("token", "{save the date}, {Moth}, {hd 2}") == "{save the date}, {Moth}, 2 HD"


@pytest.mark.parametrize(
    "text",
    [
        "Make a Will save.", "Reflex half.", "Roll against DC #dc#.", "Lose 1d6 HP.", "A dog of 2 HD.",
        "It has Defence 12.", "It deals 2d6 fire damage.", "It deals #damage# to all.", "Take -2 to climb.",
        "It has 3 Hits.", "It loses no Hits.", "Fortitude halves.", "It needs an attack roll.", "Roll under INT.",
        "Take {modifier +2} on your next casting roll.", "You cast at {modifier -2}.",
        "Your attacks are at {modifier -2}.", "Take {modifier -2} to reactions.",
    ],
)  # fmt: skip
def test_bare_game_term_is_reported(text):
    assert len(list(find_bare_game_terms(TextEntry(text=text)))) == 1


@pytest.mark.parametrize(
    "text",
    ["Make a {save will #dc#}.", "It deals {damage #damage#}.", "Open on 1-3 on a d6.", "Will you save me?"],
)
def test_slot_or_ordinary_prose_is_not_reported(text):
    assert list(find_bare_game_terms(TextEntry(text=text))) == []


def test_bare_game_term_in_a_user_pack_is_valid(tmp_path):
    assert validate_pack(create_pack(tmp_path, "a porter of 2 HD")) == []


def test_bare_game_term_in_a_built_in_pack_is_an_error(tmp_path, monkeypatch):
    (tmp_path / "core").symlink_to(CORPORA / "core")
    (tmp_path / "classics").mkdir()
    create_pack(tmp_path / "classics", "a porter of 2 HD")
    monkeypatch.setattr("generator.content.pack.CORPORA", tmp_path)
    (message,) = validate_pack("classics")
    assert "bare game term 'HD'" in message


def test_invalid_slot_in_a_user_pack_is_an_error(tmp_path):
    (message,) = validate_pack(create_pack(tmp_path, "a porter of {hd two}"))
    assert "invalid game term '{hd two}': expected {hd [N]}" in message


@pytest.mark.parametrize("system", ["token", "plebeian"])
def test_generated_oneshot_contains_no_slot(system):
    assert GAME_TERM_PATTERN.findall(api.oneshot("slots", system=system).model_dump_json()) == []
