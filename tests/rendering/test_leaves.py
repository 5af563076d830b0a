"""Leaves are bound in among the spells, and corrections are printed at the words that they replace."""

import re
from copy import replace

import pdfs
import pytest
from sample_books import list_default_books
from sample_views import build_bound_handout, build_spell, render_handout
from sweeps import mark_sweep_cases

from generator import api
from generator.model.appearance import Layout, Prop
from generator.rendering.pages.corrections import expand_correction
from generator.rendering.pages.handout import build_handout_job, list_sheet_names
from generator.text.english import find_word
from generator.views.handout import CorrectionView
from generator.views.player import build_book_handout

STUB = Prop(kind="stub", heading="", lines=("Rite: Knock on the t", "and wait for an answ"))
LETTER = Prop(kind="letter", heading="Dear Sir,", lines=("The rent is late.",))


def test_leaf_follows_the_spell_that_it_names(book):
    leaf = replace(LETTER, lines=(f"Do not cast {book.spells[1].name}.",))
    pages = build_book_handout(replace(book, leaves=(leaf,))).spell_pages
    assert [page.number for page in pages if page.leaves] == [2]


def test_leaf_follows_the_page_of_the_owner_whom_it_names(book):
    spells = [replace(spell, marginalia=()) for spell in book.spells]
    note = book.spells[1].marginalia[0]
    spells[1] = replace(spells[1], marginalia=(note,))
    leaf = replace(LETTER, signed=book.owners[note.owner - 1].name)
    pages = build_book_handout(replace(book, spells=tuple(spells), leaves=(leaf,))).spell_pages
    assert [page.number for page in pages if page.leaves] == [2]


@pytest.mark.parametrize("style", mark_sweep_cases(["codex", "printout"]))
def test_leaves_have_no_numbers_and_keep_the_sides_alternating(style):
    handout = build_bound_handout(build_spell(1)._replace(leaves=(STUB, STUB, LETTER)), build_spell(2))
    layout = Layout(style=style, low_ink=True)
    pdf = render_handout(handout, style=style, low_ink=True)
    sides = re.findall(r'class="sheet \w+ (\w+)', build_handout_job(handout, layout).html)
    assert list_sheet_names(handout, layout)[3:8] == ["spell-1", "stub", "stub", "letter", "spell-2"]
    assert pdfs.open_pdf(pdf).page_labels[3:] == ["1", "A stub", "A stub", "A letter", "2", "Patrons"]
    assert sides == ["recto", "verso"] * 4 + ["recto"]
    assert pdfs.find_layout_errors(pdf) == []


def test_removing_a_key_spell_leaves_a_stub_of_its_text(book):
    spell = book.get_spell(book.secret.key_spells[0].spell_id)
    edited_book = api.remove_spell(book, book.get_page_number(spell.id))
    (stub,) = (leaf for leaf in edited_book.leaves if leaf.kind == "stub")
    assert any(line[:12] in spell.rite + spell.effect + spell.limit for line in stub.lines)


def test_book_with_too_few_pages_for_its_key_spells_has_a_stub():
    books = [api.book(f"stub {index}", spells=1) for index in range(3)]
    for book in books:
        has_torn_spell = any(key_spell.spell_id is None for key_spell in book.secret.key_spells)
        assert [leaf.kind for leaf in book.leaves].count("stub") == has_torn_spell
    assert any(leaf.kind == "stub" for book in books for leaf in book.leaves)


def test_each_correction_is_by_a_reliable_owner_and_changes_one_passage():
    corrected_fields = set()
    for book in list_default_books(10):
        for page in (page for page in build_book_handout(book).spell_pages if page.correction):
            passages = [expand_correction(passage, page.correction) for passage in page.passages]
            assert len(set(passages) - set(page.passages)) == 1
            assert book.owners[page.correction.owner_index].secret.unreliability is None
            corrected_fields.add(page.correction.field)
    assert corrected_fields == {"components", "rite", "effect"}


@pytest.mark.parametrize(("effect", "expected_count"), [("Light a candle.", 1), ("Light a lamp.", 0)])
def test_correction_is_printed_only_while_its_word_remains(effect, expected_count):
    spell = build_spell(effect=effect)._replace(
        correction=CorrectionView("effect", "candle", "cradle", 1, "M.K.")
    )
    html = build_handout_job(build_bound_handout(spell), Layout(low_ink=True), sheet_index=3).html
    assert html.count('<del class="by1">cradle</del> <ins class="hand1">candle <small>M.K.') == expected_count


@pytest.mark.parametrize("text", ["within 100 ft", "within 10,000 ft", "within 210 ft", "a 10-foot pole"])
def test_part_of_a_word_is_not_corrected(text):
    assert find_word(text, "10") is None
