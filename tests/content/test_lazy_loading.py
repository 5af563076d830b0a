"""A run reads only the content that it needs, and the result does not depend on what was read before."""

import re
from collections import Counter

import pytest

from generator import api
from generator.content import library
from generator.content.library import Library
from generator.content.pack import Pack
from generator.content.schema import tables
from generator.content.schema.entry import Entry
from generator.content.schema.evidence import Voice

LIBRARY = Library()


@pytest.fixture
def read_counts(monkeypatch):
    """Count the files read by directory, with a new library for each run."""
    counts, read_record = Counter(), Pack.read_record

    def count_read(pack, path, schema):
        counts[path.parent.name] += 1
        return read_record(pack, path, schema)

    monkeypatch.setattr(Pack, "read_record", count_read)
    monkeypatch.setattr(library, "get_core_library", Library)
    return counts


@pytest.mark.parametrize(
    ("generator_name", "collection"),
    [("spells", "themes"), ("spells", "voices"), ("book", "premises"), ("encounters", "situations")],
)
def test_run_reads_under_a_third_of_a_collection(read_counts, generator_name, collection):
    for seed in range(3):
        getattr(api, generator_name)(seed=seed)
    assert 0 < read_counts[collection] < len(LIBRARY.get_index(collection))


def test_result_is_independent_of_earlier_reads(monkeypatch):
    list(library.get_core_library().themes)
    expected_book = api.book(seed=1, spells=4)
    monkeypatch.setattr(Pack, "read_record", Pack.read_record.__wrapped__)  # Bypasses the tests' cache.
    monkeypatch.setattr(library, "get_core_library", Library)
    assert api.book(seed=1, spells=4) == expected_book


def test_invalid_entry_of_an_added_pack_is_reported_before_access(tmp_path):
    (tmp_path / "voices").mkdir()
    (tmp_path / "pack.toml").write_text('name = "Invalid"')
    (tmp_path / "voices/empty.toml").write_text("")
    with pytest.raises(api.GrimoireError, match=r"empty\.toml"):
        Library([tmp_path]).list_entries("voices", Voice)


def test_theme_search_is_independent_of_toml_formatting(tmp_path, monkeypatch):
    (tmp_path / "core/themes").mkdir(parents=True)
    (tmp_path / "core/pack.toml").write_text('name = "Reformatted"')
    _, theme_path = LIBRARY.get_index("themes")["accidents"]
    theme_source = re.sub(r"(?m)^subjects = .*$", "", theme_path.read_text("utf-8"))
    subjects_lines = {
        "compact": 'subjects=["tides"]',
        "escaped": r'subjects = ["\u0074ides"]',
        "literal": "subjects = ['tides']",
        "unrelated": 'subjects = ["roads"]  # not "tides"',
    }
    for theme_id, subjects_line in subjects_lines.items():
        (tmp_path / f"core/themes/{theme_id}.toml").write_text(f"{subjects_line}\n{theme_source}", "utf-8")
    monkeypatch.setattr("generator.content.pack.CORPORA", tmp_path)
    themes = Library().search_themes(lambda theme: "tides" in theme.subjects)
    assert [theme.id for theme in themes] == ["compact", "escaped", "literal"]


@pytest.mark.parametrize("table", [tables.PLATES, tables.SYMBOLS], ids=lambda table: table.name)
def test_table_index_equals_the_table(table):
    assert dict(LIBRARY.index_table(table)) == {entry.id: entry for entry in LIBRARY.get_table(table)}


def test_core_origins_have_no_constraints():
    """Selection assumes this, and so reads only the selected origin."""
    origins = map(LIBRARY.get_origin, LIBRARY.get_index("origins"))
    assert not any(getattr(origin, field_name) for origin in origins for field_name in Entry.model_fields)
