"""News on another page can overtake a spell's counts, and only the setup on the spell's page links the two."""

from collections import Counter

import pytest
from book_edits import apply_manual_edit
from sample_books import list_default_books

from generator import api
from generator.generation.spell.subplots import MAX_SUBPLOT_BOOK_SPELLS
from generator.views.evidence import describe_evidence
from generator.views.player import build_book_handout


def list_subplot_spells(*, is_change):
    """Return (book, page number, spell) for each sample spell that has such a subplot."""
    return [
        (book, number, spell)
        for book in list_default_books(30)
        for number, spell in enumerate(book.spells, 1)
        if spell.secret.subplot and spell.secret.subplot.is_change == is_change
    ]


def find_news(spell):
    return next((note for note in spell.marginalia if note.is_news), None)


def get_year(note):
    return int(note.signed.split()[-1])


def test_news_leads_to_each_state():
    states = Counter(spell.secret.history[-1].state for *_, spell in list_subplot_spells(is_change=True))
    assert states.keys() == {"clear", "crowded", "withdrawn"}


def test_decoy_states_no_change():
    spells = [spell for *_, spell in list_subplot_spells(is_change=False)]
    assert {spell.secret.evidence[find_news(spell).id].state for spell in spells} == {None}


def test_news_of_a_change_is_later_than_every_note_of_evidence():
    for *_, spell in list_subplot_spells(is_change=True):
        news = find_news(spell)
        notes = [note for note in spell.marginalia if note.id in spell.secret.evidence and note != news]
        assert max(map(get_year, notes)) < get_year(news) == spell.secret.history[-1].year


def test_setup_is_on_the_page_and_news_is_on_the_page_that_the_key_cites():
    for book, number, spell in list_subplot_spells(is_change=True):
        texts = {
            page.number: [note.text for note in page.notes] for page in build_book_handout(book).spell_pages
        }
        news = find_news(spell)
        (host_number,) = [page for page in texts for text in texts[page] if text.startswith(news.text)]
        assert any(spell.secret.subplot.setup in text for text in texts[number])
        assert host_number != number
        assert f"{news.signed} (page {host_number}), " in describe_evidence(spell, book)


def test_news_without_a_setup_quotes_only_its_spell():
    quoted_spells = [
        (book, spell)
        for book, _, spell in list_subplot_spells(is_change=True)
        if not spell.secret.subplot.setup
    ]
    assert quoted_spells
    for book, spell in quoted_spells:
        news = find_news(spell)
        texts = [note.text for page in build_book_handout(book).spell_pages for note in page.notes]
        text = next(text for text in texts if text.startswith(news.text))
        quotation = text.removeprefix(f"{news.text} {news.lead_in} ‘").removesuffix("’.")
        assert [other for other in book.spells if quotation in other.incantation] == [spell]


def test_news_applies_to_one_spell():
    for book, _, spell in list_subplot_spells(is_change=True) + list_subplot_spells(is_change=False):
        other_secrets = [other.secret for other in book.spells if other is not spell]
        other_ids = {secret.subplot.id for secret in other_secrets if secret.subplot}
        assert spell.secret.subplot.id not in other_ids | {
            f"cause/{secret.cause_id}" for secret in other_secrets
        }


@pytest.mark.parametrize(
    "options", [{"difficulty": "easy", "spells": 20}, {"spells": 1}, {"spells": MAX_SUBPLOT_BOOK_SPELLS + 1}]
)
def test_book_has_no_news(options):
    assert [spell for spell in api.book("no news", **options).spells if find_news(spell)] == []


def test_normal_book_has_at_most_four_subplots():
    counts = [sum(bool(spell.secret.subplot) for spell in book.spells) for book in list_default_books(30)]
    assert max(counts) == 4


def test_scroll_has_no_subplot():
    scrolls = [book.scroll for book in list_default_books(30) if book.scroll]
    assert {scroll.spell.secret.subplot for scroll in scrolls} == {None}


def test_rerolled_notes_keep_the_subplot():
    book, number, spell = list_subplot_spells(is_change=True)[0]
    new_spell = api.reroll(book, number, "marginalia").spells[number - 1]
    assert find_news(new_spell).text == find_news(spell).text
    assert any(spell.secret.subplot.setup in note.text for note in new_spell.marginalia)


def test_rerolled_notes_drop_the_subplot_of_an_edited_status():
    book, number, spell = list_subplot_spells(is_change=True)[0]
    book = apply_manual_edit(
        book, lambda data: data["spells"][number - 1]["secret"].update(status="dangerous")
    )
    new_spell = api.reroll(book, number, "marginalia").spells[number - 1]
    assert spell.secret.subplot.news not in [note.text for note in new_spell.marginalia]
