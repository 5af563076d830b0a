"""Repetition rates between books, and coverage of the library."""

import re
from collections import Counter
from statistics import mean

import pytest
from sample_books import build_documents, list_default_books, list_paragraphs, list_texts

from generator import api
from generator.text import english, proofread

# Paragraphs that the program words the same way in every book: rules, odds and cross-references.
FIXED_WORDING_LABELS = (
    "Reading the margins", "Casting from the book", "Seed", "Remake it", "Evidence", "Cast once", "Price", "Needs",
    "Arrives", "Sent by", "Dry runs", "Times", "Congestion", "Other spells", "Unless stated otherwise", "Corrections",
    "Rules and rites",
)  # fmt: skip
FIXED_WORDING = re.compile(
    r"^(?:Thresholds|Percentages|\(As a ritual|That adds|That done|It then needs|No check|It never connects|See page"
    r"|Cast at|The owners’ counts|It withholds|The pact is over|A note on|Level \d|Offered:|Taint \d|\* Inside"
    r"|Drops the threat|Acts on the threat|Failed castings are retried)"
)


def extract_sentences(book):
    """Return the distinct sentences of both PDFs, with names and numbers masked and fixed rules wording omitted."""
    names = {
        text
        for key, text in book.history.mentioned.items()
        if re.search(r":(name|given|surname|location)\^?$", key)
    }
    mask = re.compile("|".join([*map(re.escape, sorted(names, key=len, reverse=True)), r"\d+"]))
    paragraphs = [paragraph for document in build_documents(book) for paragraph in list_paragraphs(document)]
    return {
        mask.sub("_", sentence)
        for paragraph in paragraphs
        if paragraph.role not in ("stats", "heading") and not paragraph.label.startswith(FIXED_WORDING_LABELS)
        for sentence in english.split_sentences(re.sub(r"\(\d\) ", "", paragraph.text))
        if not FIXED_WORDING.match(sentence)
    }


def compute_repeat_rate(extract_items):
    """Return the share of a fifth book's items that were in the first four, as a mean of 20 sets."""
    repeat_rates = []
    for start_seed in range(0, 100, 5):
        *earlier_items, last_items = map(extract_items, list_default_books(5, start_seed))
        repeat_rates.append(len(last_items & set().union(*earlier_items)) / len(last_items))
    return mean(repeat_rates)


@pytest.mark.sweep
def test_fifth_book_repeats_few_sentences():
    repeat_rate = compute_repeat_rate(extract_sentences)
    print(f"Sentences of the fifth book seen before: {repeat_rate:.1%}")
    assert repeat_rate <= 0.10


@pytest.mark.sweep
def test_fifth_book_repeats_few_causes():
    repeat_rate = compute_repeat_rate(lambda book: {spell.secret.cause_id for spell in book.spells} - {None})
    print(f"Causes of the fifth book seen before: {repeat_rate:.1%}")
    assert repeat_rate <= 0.20


@pytest.mark.sweep
@pytest.mark.parametrize("options", [{}, {"setting": "fantasy"}, {"tone": "wry"}])
def test_no_title_is_shared_by_more_than_three_of_200_books(options):
    books = [api.book(f"title {index}", spells=1, **options) for index in range(200)]
    assert Counter(book.title for book in books).most_common(1)[0][1] <= 3


@pytest.mark.parametrize(
    "seed",
    [
        "first",
        pytest.param("second", marks=pytest.mark.sweep),
        pytest.param("third", marks=pytest.mark.sweep),
    ],
)
def test_avoid_option_prevents_duplicates_across_ten_books(seed):
    books = []
    for index in range(10):
        books.append(api.book(f"{seed} {index}", avoid=books))
    counts = Counter()
    for book in books:
        counts.update([("premise", book.premise_id), ("rival", book.rival.concept_id)])
        counts.update(("effect", spell.effect_id) for spell in book.spells)
        counts.update(("agenda", patron.secret.agenda_id) for patron in book.patrons)
        counts.update(("voice", owner.secret.voice_id) for owner in book.owners)
    assert [key for key, count in counts.items() if count > 1] == []


@pytest.mark.sweep
def test_ten_thousand_spells_are_varied_and_well_formed():
    spells = [spell for tone in ("dread", "wry") for spell in api.spells(5_000, "library", tone=tone)]
    effect_count, name_count = (
        len({spell.effect_id for spell in spells}),
        len({spell.name for spell in spells}),
    )
    print(f"10,000 spells: {effect_count} effects, {name_count} names")
    texts = {text for spell in spells for text in list_texts(spell)}
    assert {text: errors for text in texts if (errors := proofread.find_text_errors(text))} == {}
    assert effect_count >= 450
    assert name_count >= 7_500
    assert max(len(spell.name.split()) for spell in spells) <= 5
