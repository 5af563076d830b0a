"""A saved hoard: its files, its lots, its re-rolls and its PDFs."""

import json

import pdfs
import pytest

from generator import api
from generator.model.book import Book
from generator.services.saved_entities import build_record


@pytest.fixture(scope="module")
def hoard():
    return api.hoard("saved", size="small")


@pytest.fixture
def directory(hoard, tmp_path, stub_renderer):
    return api.save_entity(hoard, tmp_path / "hoard")[0].parent


def find_book_number(hoard):
    return next(number for number, lot in enumerate(hoard.lots, 1) if isinstance(lot.item, Book))


def read_printed_name(directory):
    return json.loads((directory / "key.pdf").read_bytes())["record"]["title"]


def test_command_saves_under_output_by_default(grimoire_in_process, hoard, tmp_path):
    output = grimoire_in_process("hoard", "--seed", "saved", "--size", "small", "--no-pdf")
    (hoard_file,) = tmp_path.glob("output/*/hoard.json")
    assert hoard.name in output
    assert api.load_entity(hoard_file) == hoard


def test_json_flag_alone_writes_no_file(grimoire_in_process, tmp_path):
    (hoard_data,) = grimoire_in_process.run_json("hoard", "--size", "small")
    assert len(hoard_data["lots"]) == 6
    assert list(tmp_path.iterdir()) == []


def test_printed_lot_is_the_stored_book(grimoire_in_process, hoard, directory):
    number = find_book_number(hoard)
    grimoire_in_process("print", directory, "--lot", number)
    (book_file,) = directory.glob(f"lot-{number}-*/book.json")
    assert api.load(book_file) == hoard.get_lot(number).item


def test_printing_a_lot_again_keeps_edits(hoard, directory):
    book_file = api.print_lot(directory, find_book_number(hoard))[0]
    api.change(book_file, lambda book: api.edit(book, 1, "name", "Edited Name"))
    api.print_lot(directory, find_book_number(hoard))
    assert api.load(book_file).spells[0].name == "Edited Name"


def test_look_alike_cannot_be_printed(hoard, directory):
    number = next(number for number, lot in enumerate(hoard.lots, 1) if not lot.is_real)
    with pytest.raises(api.GrimoireError, match=f"--lot {number} is a look-alike"):
        api.print_lot(directory, number)


def test_reroll_and_undo_update_the_file_and_the_pdfs(grimoire_in_process, hoard, directory):
    grimoire_in_process("reroll", directory, "--part", "owner")
    assert read_printed_name(directory) == api.load_entity(directory).name
    assert read_printed_name(directory) != hoard.name
    grimoire_in_process("undo", directory)
    assert api.load_entity(directory) == hoard
    assert read_printed_name(directory) == hoard.name


def test_undo_refuses_to_discard_a_manual_edit(directory):
    hoard_file = api.reroll_saved_entity(directory, "catch").files[0]
    record_data = json.loads(hoard_file.read_bytes())
    record_data["entity"]["preamble"] = "Edited."
    hoard_file.write_text(json.dumps(record_data), "utf-8")
    with pytest.raises(api.GrimoireError, match="would discard those edits"):
        api.undo_entity_change(directory)


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["reroll", "hoard"], "--part is required"),
        (["reroll", "hoard", "--part", "lot-7"], "unknown --part 'lot-7'"),
        (["reroll", "hoard", "--spell", "1"], "apply only to a book"),
        (["print", "hoard", "--lot", "0"], "--lot must be from 1 to 6, not 0"),
        (["undo", "hoard"], "no change to undo"),
        (["cast", "hoard/hoard.json", "1"], "not kind 'hoard'"),
        (["hoard", "--size", "huge"], "'huge'"),
        (["hoard", "--out", "other", "--count", "2"], "conflicts with --count 2"),
        (["hoard", "--size", "small", "--out", "hoard"], "already exists"),
    ],
)
def test_invalid_command_is_rejected(grimoire_in_process, directory, arguments, expected_message):
    assert expected_message in grimoire_in_process.expect_error(*arguments)


def test_key_states_the_catch_the_tells_and_the_print_command(hoard):
    key_text = pdfs.extract_text(pdfs.render_pdf(build_record(hoard), "key.pdf"))
    expected_texts = [
        hoard.secret.catch.text,
        f"grimoire print hoard.json --lot {find_book_number(hoard)}",
        *(lot.item.tell for lot in hoard.lots if not lot.is_real),
    ]
    assert [text for text in expected_texts if not pdfs.contains_text(key_text, text)] == []


@pytest.mark.sweep
@pytest.mark.parametrize("style", ["codex", "dossier", "zine"])
def test_list_prints_every_lot_without_overlap(hoard, style):
    pdf = pdfs.render_pdf(build_record(hoard), "handout.pdf", style=style, paper="half-letter", low_ink=True)
    descriptions = [lot.listing.description for lot in hoard.lots]
    assert [text for text in descriptions if not pdfs.contains_text(pdfs.extract_text(pdf), text)] == []
    assert pdfs.find_layout_errors(pdf) == []
