import re
from copy import replace

import pytest

from generator import api
from generator.model.record import iter_strings
from generator.views import player


def test_no_stats_page_preserves_line_breaks_before_the_first_game_term(book):
    spell = replace(book.spells[0], effect="A bell rings.\nA door opens.\nIt deals 2d6 damage.", summary="")
    passages = player.build_spell_page(spell, 1, stats=False).passages
    assert [passage.text for passage in passages if passage.role == "effect"] == [
        "A bell rings.\nA door opens."
    ]


@pytest.mark.parametrize("system", ["token", "plebeian"])
@pytest.mark.parametrize("book_count", [3, pytest.param(20, marks=pytest.mark.sweep)])
def test_no_stats_handout_has_no_game_numbers(system, book_count):
    game_numbers = r"\b(?:DC|HP|HD|Taint|Toll \d|Level \d|Cost \d|\dd\d+|Hits?|Will save)\b"
    for seed in range(book_count):
        handout = player.build_book_handout(api.book(f"no stats {seed}", system=system), stats=False)
        assert re.findall(game_numbers, " ".join(text for _, text in iter_strings(handout))) == []
        for page in handout.spell_pages:
            assert any(paragraph.role in ("effect", "use") for paragraph in page.passages)
