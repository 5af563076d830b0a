"""Spells from the rows of a CSV file or a Markdown table."""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from generator.errors import GrimoireError
from generator.importers import delimited
from generator.importers.columns import MAX_COLUMNS
from generator.importers.source import SourceFile, check_line_count
from generator.importers.spells import fields
from generator.importers.spells.fields import SpellRow

_MAX_TITLE_ROWS = 30
_MARKDOWN_DELIMITER_ROW = re.compile(r"^\|? ?:?-+:? ?\|", re.MULTILINE)


def has_csv_header(text: str) -> bool:
    return _find_header(text) is not None and not _MARKDOWN_DELIMITER_ROW.search(text)


def read_csv_rows(source: SourceFile) -> Iterator[SpellRow]:
    check_line_count(source)
    if not (header := _find_header(source.text)):
        first_line = source.text.lstrip().partition("\n")[0]
        raise GrimoireError(
            f"{source.path}: no header row has both a Name column and a Description column. "
            f"The first row is {first_line[:80]!r}."
        )
    line_index, delimiter = header
    table_text = source.text.split("\n", line_index)[-1]
    rows = delimited.iter_rows(source.path, table_text, delimiter, line_index + 1, strict=True)
    for row in convert_table(rows, source.path):
        yield row._replace(values={field: _parse_cell(cell) for field, cell in row.values.items()})


def _find_header(text: str) -> tuple[int, str] | None:
    """Return the index of the first line with a name column and a description column, and its delimiter."""
    for index, line in enumerate(text.split("\n", _MAX_TITLE_ROWS)[:_MAX_TITLE_ROWS]):
        for delimiter in delimited.DELIMITERS:
            if fields.has_required_columns(line.split(delimiter, MAX_COLUMNS)):
                return index, delimiter
    return None


def convert_table(numbered_rows: Iterable[tuple[int, list[str]]], path: Path) -> Iterator[SpellRow]:
    """The first row is the header. Empty rows, repeated headers and a "Total" row are skipped."""
    row_iterator = iter(numbered_rows)
    header_line_number, headers = next(row_iterator)
    if len(headers) > MAX_COLUMNS and any(headers[MAX_COLUMNS:]):
        raise GrimoireError(f"{path}: has {len(headers):,} columns. The limit is {MAX_COLUMNS}.")
    indexes = fields.map_columns(headers)
    for field, index in indexes.items():
        if [header.strip().casefold() for header in headers].count(headers[index].strip().casefold()) > 1:
            raise GrimoireError(
                f"{path}, line {header_line_number}: two columns are named {headers[index][:40]!r}. "
                f"Rename the one that is not the {field}."
            )
    for line_number, cells in row_iterator:
        values = {field: cells[index] for field, index in indexes.items() if index < len(cells)}
        first_cell = next(filter(None, map(str.strip, cells)), "")
        is_total = first_cell.lower() == "total" and not any(map(str.isalpha, values.get("description", "")))
        if not first_cell or cells == headers or is_total:
            continue
        if any(map(str.strip, cells[len(headers) :])):
            raise GrimoireError(
                f"{path}, line {line_number}: the row has {len(cells)} cells, but the header has {len(headers)}. "
                "Quote or escape each cell that contains the delimiter."
            )
        yield SpellRow(f"line {line_number}", values)


def _parse_cell(cell: str) -> object:
    """Return the list or dictionary that a data-frame export wrote as a Python literal, or else `cell`."""
    if not cell.startswith(("[]", "['", '["', "{'")) or len(cell) > fields.MAX_TEXT_LENGTH:
        return cell
    try:
        with warnings.catch_warnings(action="ignore"):
            literal = ast.literal_eval(cell)
        json.dumps(literal, ensure_ascii=False).encode()  # Rejects other types, and lone surrogates.
    except SyntaxError, ValueError, TypeError, RecursionError, MemoryError:
        return cell
    return literal
