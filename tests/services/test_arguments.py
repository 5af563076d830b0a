"""Every API function works, or raises GrimoireError, whatever its arguments are."""

import inspect

import pytest

from generator import api

FUNCTION_NAMES = [name for name in api.__all__ if name.islower()]


@pytest.fixture
def valid_arguments(book, book_directory, tmp_path, monkeypatch):
    """A value of the right type for each required parameter in the API."""
    monkeypatch.chdir(tmp_path)
    return {
        **dict.fromkeys(("book", "thing", "oneshot", "record"), book),
        **dict.fromkeys(("number", "target", "level", "lot"), 1),
        **dict.fromkeys(("out", "file", "folder", "pack", "field", "text", "to", "collection"), "value"),
        "entity": book.spells[0],
        "ruleset": "5e",
        "part": "catch",
        "entity_kind": "spell",
        "action": "advance",
        "name": "value",
        "records": [book],
        "path": book_directory,
        "things": book.spells,
        "revision": api.add_spell,
    }


def list_named_parameters(function):
    parameters = inspect.signature(function).parameters.values()
    return [item for item in parameters if item.kind not in (item.VAR_KEYWORD, item.VAR_POSITIONAL)]


def select_required_arguments(function, valid_arguments):
    parameters = list_named_parameters(function)
    return {item.name: valid_arguments[item.name] for item in parameters if item.default is item.empty}


@pytest.mark.parametrize("name", FUNCTION_NAMES)
def test_unknown_keyword_is_rejected(name, valid_arguments):
    function = getattr(api, name)
    with pytest.raises(api.GrimoireError, match="papr"):
        function(**select_required_arguments(function, valid_arguments), papr="a4")


@pytest.mark.parametrize("name", FUNCTION_NAMES)
def test_wrong_type_is_rejected_for_every_parameter(name, valid_arguments):
    function = getattr(api, name)
    for parameter in list_named_parameters(function):
        with pytest.raises(api.GrimoireError, match=f"'{parameter.name}' must be"):
            function(**select_required_arguments(function, valid_arguments) | {parameter.name: 1.5})


@pytest.mark.parametrize(
    ("call", "expected_message"),
    [
        (lambda book: api.save(book, papr="a4"), "Did you mean 'paper'"),
        (lambda book: api.save(book, booklet="yes"), "'booklet' must be bool or None, not 'yes'"),
        (lambda book: api.save(book, "a\0b"), "'out' must be"),
        (lambda book: api.save(), "missing a required argument"),
        (lambda book: api.book(origins=[3]), "'origins' must be"),
        (lambda book: api.book(spells=True), "'spells' must be int"),
        (lambda book: api.spells(first=-1), "first must be a non-negative integer"),
        (lambda book: api.reroll("saved", 1), "'book' must be Book or OneShot, not 'saved'"),
        (lambda book: api.cast(book, 1, d20="20"), "'d20' must be int"),
        (lambda book: api.change("saved", lambda book: None), "must return a Book"),
        (lambda book: api.export("nowhere", "markdown", "out"), "nowhere: no such file"),
        (lambda book: api.print_loose(book.spells, "out.pdf", setting="noir"), "unknown setting"),
    ],
)
@pytest.mark.usefixtures("valid_arguments")
def test_error_includes_argument(book, call, expected_message):
    with pytest.raises(api.GrimoireError, match=expected_message):
        call(book)


def test_single_value_is_accepted_for_a_list(book):
    expected = api.book("7", spells=2, avoid=[book], origins=["djinn"])
    assert api.book(7, spells=2, avoid=book, origins="djinn") == expected


def test_export_accepts_a_path(book, book_directory, tmp_path):
    (from_path,) = api.export(str(book_directory), "homebrewery", tmp_path / "path")
    (from_record,) = api.export(book, "homebrewery", tmp_path / "record")
    assert from_path.read_bytes() == from_record.read_bytes()
