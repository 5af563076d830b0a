import pytest

from generator.views.document import Paragraph, Table
from generator.views.rules_sheet import build_rules_section


def list_blocks(system, block_type):
    return [block for block in build_rules_section(system).blocks if isinstance(block, block_type)]


def split_by_source(system):
    """Return the sheet's paragraph text, as "game" for the game's rules and "house" for text after a dagger."""
    partitions = [f"{block.label} {block.text}".partition("†") for block in list_blocks(system, Paragraph)]
    return {
        "game": " ".join(game_text for game_text, _, _ in partitions),
        "house": " ".join(house_text for _, _, house_text in partitions),
    }


@pytest.mark.parametrize(
    ("system", "source", "expected"),
    [
        ("token", "game", "INT score ÷ 2 spells, rounded down"),
        ("token", "game", "gifts such as Restore can clear Taint"),
        ("token", "game", "Casting from a grimoire or scroll needs no memorising"),
        ("token", "game", "Urban −10 (levels 0–2); rural +10 (levels 0–3); remote place or nexus +20; "
         "active patron −15; diminished patron +20; competing casts −10"),
        ("token", "house", "Every entry in a grimoire, and every scroll, has one in secret"),
        ("token", "house", "A threshold of 1 or less never connects"),
        ("token", "house", "congestion makes the spell obscure until somebody publishes it again"),
        ("token", "house", "a partial remedy adds 10"),
        ("token", "house", "skips that roll, but not Taint that a spell always gives"),
        ("plebeian", "game", "about one spell a level"),
        ("plebeian", "game", "even for a spell not mastered"),
        ("plebeian", "game", "regular payment or service"),
        ("plebeian", "house", "can be mastered on levelling up"),
        ("plebeian", "house", "from the open book, but only by taking 1"),
    ],
)  # fmt: skip
def test_sheet_states_the_rule_with_its_source(system, source, expected):
    assert expected in split_by_source(system)[source]


def test_level_table():
    assert [" ".join(row[1:]) for row in list_blocks("token", Table)[0].rows] == [
        "10 12 14 16 18 20 22",
        "25 35 50 65 75 85 95",
        "5† 10 20 30 40 50 60",
        "0 5 10 15 20 25 30",
    ]


def test_sacrifice_is_due_by_the_next_full_moon():
    (table,) = list_blocks("plebeian", Table)
    assert "100 × T coin, or T Hits of blood, by the next full moon" in table.rows[4][2]
