"""Files saved by any released version still work, and its documented examples run. Never regenerate the samples."""

import re
import shlex
import shutil
from copy import replace
from pathlib import Path

import pdfs
import pytest
from book_edits import collect_texts, get_sought_number, join_texts, list_notes, modify_saved_book
from snapshots import read_json
from sweeps import mark_sweep_cases

from generator import api
from generator.generation.book import generate_book
from generator.generation.spans import find_edited_paths
from generator.generation.usage import UsageTracker
from generator.model.record import iter_strings
from generator.services.context_factory import create_context
from generator.storage.serialization import get_book, load_file

SAMPLES_DIRECTORY = Path(__file__).parents[1] / "samples"
FORMAT_1_DIRECTORY = SAMPLES_DIRECTORY / "format-1"
SAMPLE_PATHS = sorted(SAMPLES_DIRECTORY.glob("*/*/*.json"))
BOOK_PATHS = [path for path in SAMPLE_PATHS if path.stem == "book"]
# The "edited" sample has three undo steps and, since the last of them, manual edits and a renamed owner.
EDITED_DIRECTORY = FORMAT_1_DIRECTORY / "edited"
CUSTOM_TEXTS = {"You owe Marta a favour.", "My own note.", "One more.", "Damp, with one glove."}
CODE_BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.S)


def format_sample_id(path):
    return path.relative_to(SAMPLES_DIRECTORY).as_posix()


def copy_sample(directory, tmp_path):
    return shutil.copytree(directory, tmp_path / "sample")


def collect_saved_texts(data):
    return {path: text for path, text in iter_strings(data) if "history" not in path[:2]}


@pytest.fixture
def token_directory(tmp_path):
    return copy_sample(FORMAT_1_DIRECTORY / "token", tmp_path)


@pytest.mark.parametrize("path", SAMPLE_PATHS, ids=format_sample_id)
def test_sample_is_parsed_with_all_its_text(path):
    assert collect_saved_texts(read_json(path)).items() <= collect_texts(load_file(path)).items()


@pytest.mark.parametrize("path", mark_sweep_cases(SAMPLE_PATHS), ids=format_sample_id)
@pytest.mark.usefixtures("stub_art")
def test_sample_prints(tmp_path, path):
    expected_text = get_book(api.load(path)).spells[0].limit
    player_pdf, gm_pdf, *_ = api.print_book(shutil.copy(path, tmp_path), low_ink=True)
    assert pdfs.contains_text(pdfs.extract_text(player_pdf), expected_text)
    assert pdfs.contains_text(pdfs.extract_text(gm_pdf), expected_text)


@pytest.mark.parametrize("path", mark_sweep_cases(BOOK_PATHS, slice(-1, None)), ids=format_sample_id)
def test_sample_is_rerolled_and_restored(tmp_path, path):
    directory, book = copy_sample(path.parent, tmp_path), api.load(path)
    targets = (1, "rival", "stalker", "familiar")
    for target in targets:
        rerolled_book = api.change(directory, lambda entry, target=target: api.reroll(entry, target)).book
    assert rerolled_book.spells[1] == book.spells[1]
    for _ in targets:
        api.undo(directory)
    assert api.load(directory) == book


@pytest.mark.parametrize("name", ["token", "plebeian", "classics"])
def test_unedited_sample_has_no_edited_field(name):
    assert find_edited_paths(api.load(FORMAT_1_DIRECTORY / name)) == set()


def test_format_1_edits_persist_after_rerolls():
    book = api.load(EDITED_DIRECTORY)
    for target in (2, 3, "rival"):
        book = api.reroll(book, target)
    assert set(collect_texts(book).values()) >= CUSTOM_TEXTS


def test_format_1_lock_is_preserved():
    with pytest.raises(api.GrimoireError, match="is locked"):
        api.reroll(api.load(EDITED_DIRECTORY), 3, "name")


def test_pending_format_1_rename_is_propagated():
    book = api.load(EDITED_DIRECTORY)
    assert "Marsh" not in join_texts(book)
    assert {note.signed[:4] for note in list_notes(book) if note.owner == 3} == {"M.Q.", ""}


def test_format_1_undo_steps_restore_text_and_keep_manual_edits(tmp_path):
    directory = copy_sample(EDITED_DIRECTORY, tmp_path)
    first_version = read_json(directory / ".book.json.undo" / "000001.json")["before"]
    for _ in range(3):
        book = api.undo(directory).book
    assert [spell.effect for spell in book.spells] == [spell["effect"] for spell in first_version["spells"]]
    assert book.history.locks == ()
    assert CUSTOM_TEXTS - set(collect_texts(book).values()) == {"You owe Marta a favour."}
    assert "Marsh" not in join_texts(book)


def test_migrated_surname_is_not_renamed_in_spell_title(token_directory):
    modify_saved_book(token_directory, lambda data: data["spells"][1].update(name="The Orchard Gate"))
    book = api.edit(api.load(token_directory), "book", "owners.3.name", "Zed Quillon")
    assert set(re.findall(r"\w+ Orchard \w+", join_texts(book))) == {"The Orchard Gate"}


def test_migrated_name_will_is_not_renamed_in_saves(token_directory):
    def rename_owner(data):
        data["owners"][0]["name"] = data["history"]["mentioned"]["owner/0"] = "Will"
        data["endnotes"][0]["text"] = "Will failed a Will save."

    book = api.edit(modify_saved_book(token_directory, rename_owner), "book", "owners.1.name", "Voss")
    assert book.endnotes[0].text == "Voss failed a Will save."


def test_shared_surname_is_not_renamed(token_directory):
    def share_surname(data):
        data["owners"][1]["name"] = data["history"]["mentioned"]["owner/1"] = "Ann Feeney"

    book = modify_saved_book(token_directory, share_surname)
    assert api.edit(book, "book", "owners.2.name", "Ann Voss").secret.story_truth == book.secret.story_truth


def test_manually_reversed_format_1_owners_retain_notes(token_directory):
    expected, actual = (
        [(book.owners[note.owner - 1].name, note.text) for note in list_notes(book)]
        for book in (
            api.load(token_directory),
            modify_saved_book(token_directory, lambda data: data["owners"].reverse()),
        )
    )
    assert actual == expected


def test_pending_format_1_numbers_are_propagated(token_directory):
    def set_numbers(data):
        data["spells"][1]["level"], data["stalker"]["hits"] = 5, 77

    book = modify_saved_book(token_directory, set_numbers)
    assert book.spells[1].dc == 20
    assert "77 HP" in book.stalker.stats


@pytest.mark.parametrize("is_locked", [False, True])
def test_migrated_scheme_updates_with_target_spell_unless_locked(token_directory, is_locked):
    book = api.load(token_directory)
    rerolled_book = api.reroll(api.lock(book, "rival") if is_locked else book, get_sought_number(book))
    assert (rerolled_book.rival.scheme == book.rival.scheme) == is_locked


def test_migrated_hollow_veil_has_failure_penalty():
    spell = next(
        spell for spell in api.load(FORMAT_1_DIRECTORY / "classics").spells if spell.theme_id == "hollow-veil"
    )
    assert spell.failure_penalty.model_dump() == {"damage": "1d6", "lockout_minutes": 60}


@pytest.mark.parametrize("key", ["compiler", "owners", "patrons", "history", "spells"])
@pytest.mark.parametrize("value", [None, 7, [7]])
def test_invalid_format_1_value_is_reported(token_directory, key, value):
    with pytest.raises(api.GrimoireError, match=key):
        modify_saved_book(token_directory, lambda data: data.update({key: value}))


def test_format_1_origin_is_drawn():
    assert (
        api.spells(1, "old", packs=[FORMAT_1_DIRECTORY / "pack"], origins=["tidewrack"])[0].origin
        == "tidewrack"
    )


def test_format_1_pack_entries_are_drawn():
    missing_texts = {
        "as if it were canal traffic", "The Low Pound", "a canal toll clerk", "a dredger of disused canals",
        "in grey silt", "Mind your stern", "the summit tunnel", "never paid the salvage", "on the lock beam",
        "by barge", "a week of digging", "wades off", "Swings a windlass", "a rope fender", "fresh tar", "Bilge",
        "hit the weir", "fished it out of a lock",
    }  # fmt: skip
    context = create_context("", spells=1, packs=[FORMAT_1_DIRECTORY / "tables-pack"])
    for seed in range(300):
        book_text = join_texts(generate_book(replace(context, seed=str(seed), usage=UsageTracker())))
        if not (missing_texts := {text for text in missing_texts if text not in book_text}):
            break
    assert missing_texts == set()


def test_format_1_plot_is_drawn():
    packs = [FORMAT_1_DIRECTORY / "tables-pack"]
    source_book = api.book("plot", spells=1)
    assert any(
        api.oneshot(seed, source=source_book, packs=packs).plot_id == "the-stoppage" for seed in range(100)
    )


@pytest.mark.parametrize(
    "page",
    mark_sweep_cases(sorted(SAMPLES_DIRECTORY.glob("docs-*/*.md")), slice(-2, None)),
    ids=format_sample_id,
)
@pytest.mark.usefixtures("html_renderer")
def test_released_examples_run(grimoire_in_process, tmp_path, page):
    for filename, language, text in CODE_BLOCK.findall(page.read_text("utf-8")):
        if filename:
            (tmp_path / filename).parent.mkdir(exist_ok=True)
            (tmp_path / filename).write_text(text, "utf-8")
        elif language == "python":
            exec(text, {})
        else:
            for line in text.splitlines():
                assert grimoire_in_process(*shlex.split(line.removeprefix("$ grimoire")))
