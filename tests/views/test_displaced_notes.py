"""A displaced note stands on another page, identifies its spell, and is cited with that page in the key."""

from copy import replace

import pytest

from generator import api
from generator.views.displaced_notes import list_page_notes
from generator.views.evidence import describe_evidence
from generator.views.player import build_book_handout, build_spell_page


@pytest.fixture(scope="module")
def book():
    """A book of four spells, in which the counts of the first are displaced, and the third has no notes."""
    book = api.book("displaced", spells=4, difficulty="easy")
    spell = book.spells[0]
    notes = tuple(replace(note, lead_in="Back to the one" * bool(note.tries)) for note in spell.marginalia)
    return replace(
        book,
        spells=(
            replace(spell, marginalia=notes),
            book.spells[1],
            replace(book.spells[2], marginalia=()),
            book.spells[3],
        ),
    )


def test_note_moves_to_another_page_and_names_a_component(book):
    pages = {page.number: page for page in build_book_handout(book).spell_pages}
    note = next(note for note in book.spells[0].marginalia if note.lead_in)
    expected_texts = {
        f"Back to the one that needs {component.thing}: {note.text}"
        for component in book.spells[0].components
    }
    assert [note for note in pages[1].notes if note.tries] == []
    assert expected_texts & {note.text for note in pages[3].notes if note.is_displaced}


def test_shared_components_are_replaced_by_the_name(book):
    first_spell, second_spell = book.spells[:2]
    pages = list_page_notes([first_spell, replace(second_spell, components=first_spell.components)])
    assert f"the one headed “{first_spell.name}”: " in " ".join(note.text for note in pages[1])


def test_loose_page_keeps_its_notes(book):
    spell = book.spells[0]
    assert [note.text for note in build_spell_page(spell, None).notes] == [
        note.text for note in spell.marginalia
    ]


def test_key_cites_the_page(book):
    assert "(page 3) had" in describe_evidence(book.spells[0], book)


@pytest.mark.parametrize(("difficulty", "expected"), [("easy", False), ("normal", True), ("hard", True)])
def test_difficulty_determines_displacement(difficulty, expected):
    spells = api.book("displaced", spells=20, difficulty=difficulty).spells
    assert any(note.lead_in for spell in spells for note in spell.marginalia) == expected
