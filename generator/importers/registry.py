"""Selects the reader for a `--corpus`, `--names` or `--import` file, by its suffix or else by its content."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from generator.errors import GrimoireError
from generator.importers import (
    delimited,
    json_values,
    markdown,
    perchance,
    plain_text,
    title_list,
    tracery_json,
)
from generator.importers.source import SourceFile
from generator.importers.spells.fields import SpellRow, build_spell
from generator.importers.spells.json_records import read_json_rows
from generator.importers.spells.markdown_spells import read_markdown_rows
from generator.importers.spells.tables import has_csv_header, read_csv_rows
from generator.model.imported_spell import ImportedSpell
from generator.text.corpus import extract_clauses
from generator.text.english import sanitize_text
from generator.text.files import read_text
from generator.text.title_grammar import TitleGrammar
lazy from generator.text.markov import MarkovModel, build_word_model

MAX_CORPUS_MB, MAX_TITLES_MB = 20, 5
MAX_SPELL_FILE_MB, MAX_FILE_SPELLS = 10, 10_000
_DETECTION_LENGTH = 20_000
# Text formats whose markup would otherwise be read as words.
_UNSUPPORTED_SUFFIXES = (".rtf", ".html", ".htm", ".xml", ".yaml", ".yml", ".toml")
_SPREADSHEET_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")


class Reader[Result](NamedTuple):
    """One format. `matches_content` receives the start of a file whose suffix no reader lists."""

    suffixes: tuple[str, ...]
    matches_content: Callable[[str], bool]
    read_source: Callable[[SourceFile], Result]


CORPUS_READERS: tuple[Reader[list[str]], ...] = (
    Reader(json_values.SUFFIXES, json_values.is_json, json_values.read_passages),
    Reader(markdown.SUFFIXES, markdown.is_markdown, markdown.read_passages),
    Reader(delimited.SUFFIXES, delimited.is_table, delimited.read_passages),
    Reader((), lambda text: True, plain_text.read_passages),
)
TITLE_READERS: tuple[Reader[TitleGrammar], ...] = (
    Reader((".json",), json_values.is_json, tracery_json.read_titles),
    Reader((".perchance",), perchance.is_perchance, perchance.read_titles),
    Reader(markdown.SUFFIXES, markdown.is_markdown, markdown.read_titles),
    Reader(delimited.SUFFIXES, delimited.is_table, delimited.read_titles),
    Reader((), lambda text: True, title_list.read_titles),
)
SPELL_READERS: tuple[Reader[Iterator[SpellRow]], ...] = (
    Reader(json_values.SUFFIXES, json_values.is_json, read_json_rows),
    Reader(markdown.SUFFIXES, lambda text: not has_csv_header(text), read_markdown_rows),
    Reader(delimited.SUFFIXES, lambda text: True, read_csv_rows),
)


def read_spells(path: Path) -> list[ImportedSpell]:
    """Return the distinct spells of the `--import` file `path`. Raises GrimoireError if one is invalid."""
    if path.suffix.lower() in _SPREADSHEET_SUFFIXES:
        raise GrimoireError(f"{path}: the format {path.suffix} is not supported. Save the sheet as CSV.")
    source = _read_source(path, MAX_SPELL_FILE_MB)
    rows = list(islice(_select_reader(SPELL_READERS, source).read_source(source), MAX_FILE_SPELLS + 1))
    if len(rows) > MAX_FILE_SPELLS:
        raise GrimoireError(f"{path}: has more than the limit of {MAX_FILE_SPELLS:,} spells")
    if not rows:
        raise GrimoireError(
            f"{path}: contains no spells. Expected a table with Name and Description columns, "
            "a Markdown heading for each spell, or JSON objects with a name and a description."
        )
    spells = [build_spell(row, path) for row in rows]
    return list({(spell.name, spell.description): spell for spell in spells}.values())


def read_corpus_clauses(path: Path) -> list[str]:
    """Return the clauses of the corpus file `path`. Raises GrimoireError if it has none."""
    source = _read_source(path, MAX_CORPUS_MB)
    if clauses := extract_clauses(_select_reader(CORPUS_READERS, source).read_source(source)):
        return clauses
    raise GrimoireError(f"{path}: contains no text for --corpus. Expected lines or sentences of words.")


def load_corpus_model(path: Path) -> MarkovModel:
    """Return the incantation model for `--corpus`."""
    return build_word_model(read_corpus_clauses(path))


def load_title_grammar(specifier: str) -> TitleGrammar:
    """Return the title generator for `--names`. `specifier` is FILE or FILE:symbol."""
    filename, separator, start_symbol = specifier.rpartition(":")
    if not separator or Path(specifier).is_file() or "/" in start_symbol or "\\" in start_symbol:
        filename, start_symbol = specifier, ""
    source = _read_source(Path(filename), MAX_TITLES_MB, start_symbol)
    return _select_reader(TITLE_READERS, source).read_source(source)


def _read_source(path: Path, limit_mb: int, start_symbol: str = "") -> SourceFile:
    # A word processor writes a manual line break as a vertical tab, and a page break as a form feed.
    text = read_text(path, limit_mb).replace("\v", "\n").replace("\f", "\n")
    return SourceFile(path, sanitize_text(text), start_symbol)


def _select_reader[Result](readers: Sequence[Reader[Result]], source: SourceFile) -> Reader[Result]:
    suffix = source.path.suffix.lower()
    if suffix in _UNSUPPORTED_SUFFIXES:
        raise GrimoireError(
            f"{source.path}: the format {suffix} is not supported. Save it as plain text, Markdown, CSV or JSON."
        )
    for reader in readers:
        if suffix in reader.suffixes:
            return reader
    return next(reader for reader in readers if reader.matches_content(source.text[:_DETECTION_LENGTH]))
