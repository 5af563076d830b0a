"""The structure and text of generated books."""

import re
import shlex
from collections import Counter

import pdfs
import pytest
from sample_books import build_documents, list_default_books, list_paragraphs, list_texts, list_varied_books
from sweeps import mark_sweep_cases

from generator import api
from generator.text import english, proofread

WORKING_STATUSES = ("obscure", "fleeting", "dangerous")


def test_most_spells_fail_and_at_least_one_works_unconditionally():
    for book in list_default_books(30):
        statuses = Counter(spell.secret.status for spell in book.spells)
        assert 1 <= sum(statuses[status] for status in WORKING_STATUSES) < len(book.spells) / 2
        assert statuses["obscure"] >= 1
        assert statuses.most_common(1)[0][0] == "congested"


@pytest.mark.parametrize("working", [0, 1, 5, 9])
def test_working_option_sets_the_number_of_working_spells(working):
    for index in range(4):
        spells = api.book(f"working {index}", working=working).spells
        assert sum(spell.secret.status in WORKING_STATUSES for spell in spells) == working


@pytest.mark.parametrize("spell_count", mark_sweep_cases([1, 2, 200], slice(2)))
def test_spells_option_sets_the_number_of_spells(spell_count, tmp_path):
    api.save(api.book("count", spells=spell_count), tmp_path, pdf=False)
    assert len(api.load(tmp_path).spells) == spell_count


def test_default_book_repeats_no_theme():
    assert {len({spell.theme_id for spell in book.spells}) for book in list_default_books(30)} == {9}


def test_long_plebeian_book_repeats_no_spell():
    assert len({spell.effect_id for spell in api.book("long", system="plebeian", spells=90).spells}) == 90


def test_book_with_more_spells_than_the_library_reports_repeats(grimoire_in_process):
    output = grimoire_in_process.run_process("book", "--system", "plebeian", "--spells", 150, "--no-pdf")
    assert "different spells for these options" in output.stderr


def test_names_are_short_and_at_most_half_name_the_patron():
    for book in list_default_books(30):
        assert max(len(spell.name.split()) for spell in book.spells) <= 5
        assert sum(spell.patron in spell.name for spell in book.spells) <= 4


def test_handout_repeats_no_long_sentence():
    for book in list_default_books(30):
        paragraphs = [entry for entry in list_paragraphs(build_documents(book)[0]) if entry.role != "stats"]
        counts = Counter(sentence for entry in paragraphs for sentence in english.split_sentences(entry.text))
        assert [
            sentence for sentence, count in counts.items() if count > 1 and len(sentence.split()) > 5
        ] == []


@pytest.mark.parametrize("book_count", [5, pytest.param(32, marks=pytest.mark.sweep)])
def test_text_is_well_formed(book_count):
    books = (*list_default_books(book_count), *list_varied_books()[:book_count])
    texts = {text for book in books for text in list_texts(book)}
    assert {text: errors for text in texts if (errors := proofread.find_text_errors(text))} == {}


def test_story_beats_are_ordered_by_page():
    for book in list_default_books(30):
        beats = [
            (page_number, int(note.id.removeprefix("story-")))
            for page_number, spell in enumerate(book.spells, 1)
            for note in spell.marginalia
            if note.id.startswith("story")
        ]
        assert beats == sorted(beats, key=lambda beat: beat[1])
        assert (beats[0][0], beats[-1][0], book.endnotes[-1].id) == (1, 9, "story-end")


def test_numbers_of_owners_and_notes_vary():
    books = list_default_books(30)
    assert len({len(book.owners) for book in books}) >= 3
    assert len({len(spell.marginalia) for book in books for spell in book.spells}) >= 3


def test_modern_books_default_to_dread_and_fantasy_books_take_either_tone():
    assert {book.tone for book in list_default_books(30)} == {"dread"}
    assert {api.book(index, setting="fantasy", spells=1).tone for index in range(12)} == {"dread", "wry"}


def test_fantasy_book_excludes_modern_terms():
    pattern = re.compile(r"\b(?:\d{4}|(?:tele)?phones?|cars?|police|radio)\b|[£$€]")
    books = [book for book in list_varied_books() if book.options.setting == "fantasy"]
    assert [text for book in books for text in list_texts(book) if pattern.search(text)] == []


@pytest.mark.parametrize(
    ("system", "pattern"),
    [
        (
            "plebeian",
            r".{20}\b(?:DC|HP|HD|Taint|Defence \d|[Ll]evel \d|Will save|Reflex|Fortitude|[Cc]ongested)\b",
        ),
        ("token", r".{20}\b(?:Toll \d|\d Toll|Cost \d|\d Hits?|Action Dice)\b"),
    ],
)
def test_pages_exclude_stats_of_other_game_system(system, pattern):
    for book in (book for book in list_varied_books() if book.options.system == system):
        assert re.findall(pattern, " ".join(list_texts(build_documents(book)))) == []


def test_origin_and_level_options_filter_spells(grimoire_in_process):
    arguments = shlex.split(
        'spell --count 40 --origin "Genius Loci" --origin DJINN --without djinn --level 0-2'
    )
    spells = grimoire_in_process.run_json(*arguments)
    assert {spell["origin"] for spell in spells} == {"genius-loci"}
    assert {spell["level"] for spell in spells} == {0, 1, 2}


@pytest.mark.sweep
def test_remake_command_is_deterministic_across_processes(grimoire, tmp_path):
    options = shlex.split(
        '--seed "two words" --spells 2 --subject sea --owner "Jo Bloggs" --party-level 2 --paper letter'
    )
    grimoire("book", *options, "--out", "first", env={"PYTHONHASHSEED": "1"})
    command = re.search(r"grimoire (book .*?letter)", pdfs.extract_text(tmp_path / "first/key.pdf"))[1]
    grimoire(*shlex.split(command), "--out", "second", env={"PYTHONHASHSEED": "2"})
    for name in ("book.json", "handout.pdf", "key.pdf"):
        assert (tmp_path / "first" / name).read_bytes() == (tmp_path / "second" / name).read_bytes()


def test_default_directory_is_new_and_named_after_the_title(grimoire_in_process, tmp_path):
    for _ in range(2):
        grimoire_in_process("book", "--seed", "directory", "--no-pdf")
    first_directory, second_directory = sorted((tmp_path / "output").iterdir())
    assert first_directory.name == english.make_slug(api.load(first_directory).title)
    assert second_directory.name == f"{first_directory.name}-2"
