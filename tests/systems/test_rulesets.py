"""The conversion of each kind of game term to each ruleset."""

import pytest

from generator.systems.rulesets.prose import render_slots

THUG = "{stats hd=1 hp=4 defence=11 attack=1 damage=1d6}"


@pytest.mark.parametrize(
    ("text", "bx_text", "fifth_edition_text", "cairn_text"),
    [
        ("Make a {save will 14}.", "Make a save versus Spells.",
         "Make a DC 14 Wisdom saving throw.", "Make a WIL save."),
        ("{save fortitude} ends it.", "Save versus Poison ends it.",
         "Constitution saving throw ends it.", "STR save ends it."),
        ("A {save fortitude}.", "A save versus Poison.", "A Constitution saving throw.", "A STR save."),
        ("{save_outcome reflex half}", "Save versus Breath for half", "Dexterity save for half", "DEX save for half"),
        ("save: {save_outcome will ends}", "save: versus Spells ends", "save: Wisdom ends", "save: WIL ends"),
        ("with {check easy}", "with an ability check", "with a DC 10 ability check", "with a save"),
        ("with {check hard}", "with an ability check at −4",
         "with a DC 15 ability check", "with a save at disadvantage"),
        ("take {modifier -2} to all rolls", "take −2 to all rolls",
         "take −2 to all rolls", "take disadvantage on all rolls"),
        ("gain {modifier +4} to hide", "gain +4 to hide", "gain +4 to hide", "gain double advantage to hide"),
        ("a {modifier +2} die", "a +2 die", "a +2 die", "an advantage die"),
        ("for {modifier -2 defence}", "for a 2-point AC penalty", "for −2 to AC", "for −1 Armor"),
        ("cast at {casting -2}", "cast at −2", "cast at −2", "cast at −2"),
        ("attacks are {attack -4}", "attacks are at −4",
         "attacks are made with disadvantage", "attacks are impaired"),
        ("deals {damage 5d6 fire}", "deals 5d6 fire damage", "deals 5d6 fire damage", "deals d12 fire damage"),
        ("loses {hp 1}", "loses 1 hp", "loses 1 hit point", "loses 1 HP"),
        ("for each {hp}", "for each hit point", "for each hit point", "for each HP"),
        ("deals {hits 2}", "deals 2d6 damage", "deals 2d6 damage", "deals d8 damage"),
        ("heals you for {hits 2}", "heals you for 2d6 hp", "heals you for 2d6 hit points", "heals you for d8 HP"),
        ("a wolf with {hits 2}", "a wolf with 6 hp", "a wolf with 6 hit points", "a wolf with 6 HP"),
        ("up to {hd 3}", "up to 3 HD", "up to 3 Hit Dice", "up to 6 HP"),
        ("{save the date}", "{save the date}", "{save the date}", "{save the date}"),
        (
            THUG,
            "AC 8 [11], HD 1, 4 hp, THAC0 19 [+0], 1d6 damage, saves as fighter 1, morale 7",
            "AC 11, 8 hit points, +3 to hit, 1d6+1 damage, saving throws +0",
            "4 HP, 10 STR, 10 DEX, 10 WIL, attack (d6)",
        ),
        (
            "{stats hits=5 action_dice=3d6 role=mage}",
            "AC 7 [12], HD 3, 15 hp, THAC0 19 [+0], saves as magic-user 3, casts with 3d6 Action Dice",
            "AC 12, 30 hit points, +3 to hit, saving throws +1, casts with 3d6 Action Dice",
            "6 HP, 1 Armor, 14 STR, 10 DEX, 15 WIL, casts with 3d6 Action Dice",
        ),
    ],
)  # fmt: skip
def test_term_is_converted(text, bx_text, fifth_edition_text, cairn_text):
    converted_texts = [render_slots("token", text, ruleset) for ruleset in ("bx", "5e", "cairn")]
    assert converted_texts == [bx_text, fifth_edition_text, cairn_text]


@pytest.mark.parametrize(
    ("ruleset", "expected_text"),
    [
        ("bx", "AC 6 [13], 25 hp, THAC0 17 [+2], 1d8 damage, saves as fighter 4. STR 16"),
        ("5e", "AC 13, 25 hit points, +5 to hit, 1d8+3 damage. STR +3"),
        ("cairn", "7 HP, 1 Armor, 16 STR, 11 DEX, 10 WIL, weapon (d8)"),
    ],
)
def test_ready_character_is_converted(ruleset, expected_text):
    assert render_slots("plebeian", "{character fighter 4}", ruleset).startswith(expected_text)
