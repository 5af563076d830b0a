"""Undo reverses one change, and keeps later manual edits."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from book_edits import apply_manual_edit, collect_texts, get_sought_number, modify_saved_book
from sweeps import mark_sweep_cases

from generator import api
from generator.generation.spans import find_edited_paths
from generator.storage import serialization

CHANGES = {
    "reroll": lambda book: api.reroll(book, get_sought_number(book)),
    "reroll-rival": lambda book: api.reroll(book, "rival"),
    "remove": lambda book: api.remove_spell(book, get_sought_number(book)),
    "add": api.add_spell,
    "rename": lambda book: api.edit(book, "book", "patrons.1.name", "Will"),
}
MANUAL_EDITS = {
    "title": lambda data: data.update(title="Mine"),
    "owner-name": lambda data: data["owners"][0].update(name="Zed Quillon"),
    "owner-year": lambda data: data["owners"][-1].update(year=2030),
    "owner-order": lambda data: data["owners"].reverse(),
}


@pytest.fixture(scope="module")
def book():
    return api.book("undo", spells=4)


def test_undo_reverts_changes_in_reverse_order(book_directory, book):
    for change in CHANGES.values():
        api.change(book_directory, change)
    for _ in CHANGES:
        api.undo(book_directory)
    assert api.load(book_directory) == book


@pytest.mark.parametrize(
    ("change", "manual_edit"), mark_sweep_cases(product(CHANGES, MANUAL_EDITS), slice(None, None, 3))
)
def test_undo_equals_manual_edit_of_original(book_directory, book, change, manual_edit):
    api.change(book_directory, CHANGES[change])
    modify_saved_book(book_directory, MANUAL_EDITS[manual_edit])
    assert api.undo(book_directory).book == apply_manual_edit(book, MANUAL_EDITS[manual_edit])


def test_manual_reordering_persists_after_two_undo_steps(book_directory, book):
    api.change(book_directory, CHANGES["reroll"])
    api.change(book_directory, CHANGES["remove"])
    modify_saved_book(book_directory, MANUAL_EDITS["owner-order"])
    api.undo(book_directory)
    assert api.undo(book_directory).book == apply_manual_edit(book, MANUAL_EDITS["owner-order"])


def test_undo_preserves_rewritten_field_as_an_edit(book_directory, book):
    api.change(book_directory, lambda entry: api.reroll(entry, 1))
    modify_saved_book(book_directory, lambda data: data["spells"][0].update(limit="Mine."))
    restored_book = api.undo(book_directory).book
    assert collect_texts(restored_book) == collect_texts(book) | {("spells", "1", "limit"): "Mine."}
    assert find_edited_paths(restored_book) == {"spells/s1/limit"}


def test_undo_refuses_to_separate_corrected_effect_from_its_name(book_directory):
    effect = api.change(book_directory, lambda book: api.reroll(book, 1)).book.spells[0].effect
    corrected_book = modify_saved_book(
        book_directory, lambda data: data["spells"][0].update(effect=effect.replace(" ", " very ", 1))
    )
    with pytest.raises(
        api.GrimoireError, match="would discard the manual correction to field 'effect' of spell 1"
    ):
        api.undo(book_directory)
    assert api.load(book_directory) == corrected_book


def test_undo_refuses_to_remove_edited_spell(book_directory):
    api.change(book_directory, api.add_spell)
    modify_saved_book(book_directory, lambda data: data["spells"][-1].update(limit="Mine."))
    with pytest.raises(api.GrimoireError, match="would discard manual edits"):
        api.undo(book_directory)


def test_undo_without_history_is_rejected(book_directory):
    with pytest.raises(api.GrimoireError, match="no change to undo"):
        api.undo(book_directory)


def test_concurrent_changes_are_all_saved(book_directory):
    def edit_limit(number):
        api.change(book_directory, lambda book: api.edit(book, number, "limit", f"By {number}"))

    with ThreadPoolExecutor(4) as executor:
        list(executor.map(edit_limit, range(1, 5)))
    assert [spell.limit for spell in api.load(book_directory).spells[:4]] == ["By 1", "By 2", "By 3", "By 4"]


def test_stale_revision_is_rejected(book_directory):
    revision = serialization.get_revision(book_directory)
    api.change(book_directory, api.add_spell)
    with pytest.raises(api.ConflictError):
        api.change(book_directory, api.add_spell, expected=revision)
