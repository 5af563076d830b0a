"""Layouts differ between pages, and notes are linked to what they answer."""

import re
from itertools import pairwise

import pytest
from sample_books import list_default_books
from sweeps import mark_sweep_cases

from generator.model.appearance import Layout
from generator.model.style_registry import list_styles
from generator.rendering.context import RenderContext
from generator.rendering.pages.handout import build_handout_job
from generator.rendering.pages.note_anchors import find_note_anchors, find_superseding_owner
from generator.rendering.pages.spell_fitting import create_spell_fitter
from generator.views.document import Paragraph
from generator.views.handout import NoteView
from generator.views.player import build_book_handout


@pytest.mark.parametrize("style", mark_sweep_cases(list_styles(), slice(2)))
def test_neighbouring_pages_differ_and_a_style_has_four_layouts(style):
    used_names = set()
    for book in list_default_books(10):
        handout = build_book_handout(book)
        context = RenderContext(handout, Layout(style=style))
        names = [
            create_spell_fitter(context, page).layout.name for page in handout.spell_pages if page.number
        ]
        assert all(left != right for left, right in pairwise(names)), book.seed
        used_names.update(names)
    assert len(used_names) >= 4


def test_summary_precedes_the_rest_of_a_page():
    handout = build_book_handout(list_default_books(10)[0])
    html = build_handout_job(handout, Layout(low_ink=True), sheet_index=3).html
    assert re.search(r'</h2><p class="summary">(.*?)</p>', html)[1] == handout.spell_pages[0].summary


def test_note_is_anchored_to_the_noun_that_it_shares():
    paragraphs = [Paragraph("Light the candle."), Paragraph("Turn the mirror to the wall.")]
    notes = [NoteView(0, "Nothing tonight."), NoteView(1, "I have sold my mirror.")]
    (anchor,) = find_note_anchors(paragraphs, notes)
    assert anchor.note is notes[1]
    assert paragraphs[anchor.paragraph_index].text[anchor.start : anchor.end] == "mirror"


def test_only_superseded_count_has_strikethrough():
    notes = [NoteView(0, "Two in five.", tries=5), NoteView(1, "Rain."), NoteView(2, "None in six.", tries=6)]
    assert [find_superseding_owner(note, notes) for note in notes] == [2, None, None]
