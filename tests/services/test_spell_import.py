"""Books made from, and extended by, an `--import` file."""

import json
import shlex

import pytest

from generator import api
from generator.errors import GrimoireError
from generator.importers.spells.fields import MAX_TEXT_LENGTH
from generator.model.appearance import Layout
from generator.storage.serialization import parse_data
from generator.views import player
from generator.views.remake_command import format_remake_command

LITERAL_TEXT = "Say #patron# [x:y] {save will 14} <b>'now'</b> -1 \\d *twice*."
RECORDS = [
    {"name": "#origin# {hp 3}", "desc": [LITERAL_TEXT, "A second paragraph."]},
    {"name": "Frost Nail", "desc": "It hurts.", "level": 9, "range": "30 ft", "components": "V, S"},
    {"name": "Tin Whistle", "desc": "It is heard.", "level": 0},
]
NAMES = {record["name"] for record in RECORDS}


def write_records(directory, records=RECORDS):
    (path := directory / "spells.json").write_text(json.dumps(records))
    return path


def get_spell_number(book, name):
    return next(number for number, spell in enumerate(book.spells, 1) if spell.name == name)


def get_spell(book, name):
    return book.spells[get_spell_number(book, name) - 1]


@pytest.fixture(scope="module")
def spell_file(tmp_path_factory):
    return write_records(tmp_path_factory.mktemp("import"))


@pytest.fixture(scope="module", params=["token", "plebeian"])
def book(request, spell_file):
    return api.book("import", import_file=spell_file, system=request.param)


def test_book_has_only_the_imported_spells(book):
    assert sorted(spell.name for spell in book.spells) == sorted(NAMES)


def test_story_has_no_key_spells_without_spare_pages(book):
    assert book.secret.key_spells == ()


@pytest.mark.parametrize("stats", [True, False])
def test_page_has_the_literal_paragraphs(book, stats):
    page = player.build_spell_page(get_spell(book, RECORDS[0]["name"]), 1, stats=stats)
    assert [paragraph.text for paragraph in page.passages[3:5]] == RECORDS[0]["desc"]


def test_stat_line_omits_absent_fields(book):
    spell = get_spell(book, RECORDS[0]["name"])
    assert player.format_stat_line(spell).removeprefix("DC 12 · ") == spell.origin_name


def test_level_above_six_has_a_ruling(book):
    page = player.build_spell_page(get_spell(book, "Frost Nail"), 1)
    expected_text = "Level 9, cast as 6 · DC 22" if book.options.system == "token" else "this is Cost 5"
    assert expected_text in page.stats + page.passages[-1].text


def test_subjects_follow_the_words(book):
    assert get_spell(book, "Frost Nail").subjects == ("sky",)


def test_reroll_keeps_the_imported_fields(book):
    number = get_spell_number(book, RECORDS[0]["name"])
    fields = {"name", "effect", "limit", "drawback", "level", "imported", "plate"}
    rerolled_spell = api.reroll(book, number).spells[number - 1]
    assert rerolled_spell.model_dump(include=fields) == book.spells[number - 1].model_dump(include=fields)


@pytest.mark.parametrize("part", ["name", "effect"])
def test_reroll_of_an_imported_part_is_rejected(book, part):
    with pytest.raises(GrimoireError, match=f"the spell's {part} is imported"):
        api.reroll(book, 1, part)


@pytest.mark.parametrize("system", ["token", "plebeian"])
def test_book_with_the_longest_descriptions_loads_after_a_removal(tmp_path, system):
    path = write_records(tmp_path, [{"name": name, "desc": "x" * MAX_TEXT_LENGTH} for name in "AB"])
    book = api.book("long", import_file=path, system=system)
    book = api.remove_spell(book, book.get_page_number(book.rival.seeks.spell_id))
    assert parse_data(book.model_dump(mode="json"), "book.json") == book


def test_row_order_does_not_change_the_book(tmp_path):
    first_book = api.book("order", import_file=write_records(tmp_path), spells=2)
    assert api.book("order", import_file=write_records(tmp_path, RECORDS[::-1]), spells=2) == first_book


def test_level_option_filters_the_file(spell_file):
    spells = api.book("level", import_file=spell_file, level="6").spells
    assert {spell.name for spell in spells} == NAMES - {"Tin Whistle"}


def test_spare_pages_hold_generated_spells(spell_file):
    spells = api.book("spare", import_file=spell_file, spells=7).spells
    assert sum(spell.imported is None for spell in spells) == 4


def test_premise_adds_its_key_spells(spell_file):
    book = api.book("premise", import_file=spell_file, premise="vacant-possession")
    assert len(book.spells) == len(RECORDS) + len(book.secret.key_spells)


def test_premise_without_a_page_for_imports_is_rejected(spell_file):
    with pytest.raises(GrimoireError, match="leaves no page for --import"):
        api.book("premise", import_file=spell_file, premise="vacant-possession", spells=1)


def test_remake_command_has_the_spell_count(spell_file):
    options = api.book("remake", import_file=spell_file, spells=9).options
    assert "--spells" in shlex.split(format_remake_command("book", "remake", options, Layout()))


def test_add_appends_only_new_spells(book, tmp_path):
    path = write_records(tmp_path, [*RECORDS, {"name": "Soot", "desc": "It is black."}])
    assert [spell.name for spell in api.add_spell(book, import_file=path).spells[3:]] == ["Soot"]


@pytest.mark.parametrize("system", ["token", "plebeian"])
def test_generated_spell_json_keeps_its_rules(tmp_path, system):
    spell = api.spells(1, "round trip", system=system)[0]
    path = write_records(tmp_path, [spell.model_dump(mode="json")])
    fields = {"name", "effect", "limit", "drawback", "level", "range", "costs", "rulings", "ruling"}
    imported_spell = api.book("round trip", import_file=path, system=system).spells[0]
    assert imported_spell.model_dump(include=fields) == spell.model_dump(include=fields)
