"""CSV and tab-separated tables, as a corpus or as titles."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from generator.errors import GrimoireError
from generator.importers import columns, title_list
from generator.importers.source import SourceFile
from generator.text.title_grammar import TitleGrammar

SUFFIXES = (".csv", ".tsv")
DELIMITERS = "\t;|,"
_SAMPLE_LENGTH = 50_000
_EXCEL_DELIMITER_LINE = re.compile(r'\s*"?sep=.[^\n]*\n', re.I)
# In prose, a space follows a comma or a semicolon.
_FIELD_BOUNDARY = re.compile(r'\S\t+\S|[\w"][;,]["\w]')


def is_table(text: str) -> bool:
    lines = [line for line in text.splitlines() if line.strip()]
    return len(lines) > 1 and sum(bool(_FIELD_BOUNDARY.search(line)) for line in lines) > len(lines) * 0.8


def read_passages(source: SourceFile) -> list[str]:
    return columns.extract_prose_passages(_read_columns(source), source.path)


def read_titles(source: SourceFile) -> TitleGrammar:
    titles = columns.select_title_cells(_read_columns(source), source.start_symbol, source.path)
    return title_list.build_title_grammar(titles, source.path)


def iter_rows(
    path: Path, text: str, delimiter: str, first_line_number: int = 1, *, strict: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Yield the cells of each row, with the line on which it starts. `strict` rejects unbalanced quotes."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line_number = first_line_number
    try:
        for row in reader:
            yield line_number, row
            line_number = first_line_number + reader.line_num
    except csv.Error as error:
        raise GrimoireError(f"{path}, line {line_number}: not valid CSV ({error})") from None


def _read_columns(source: SourceFile) -> list[list[str]]:
    """Return the table's columns, without a final "Total" row, or one-cell rows around a wider table."""
    delimiter_line = _EXCEL_DELIMITER_LINE.match(source.text)
    text = source.text[delimiter_line.end() if delimiter_line else 0 :]
    delimiter_scores = {
        delimiter: _score_delimiter(text[:_SAMPLE_LENGTH], delimiter) for delimiter in DELIMITERS
    }
    delimiter = (
        max(delimiter_scores, key=delimiter_scores.__getitem__)
        if max(delimiter_scores.values()) > 0.5
        else "\0"
    )
    rows = [row for _, row in iter_rows(source.path, text, delimiter) if any(map(str.strip, row))]
    if rows and rows[-1][0].strip().lower() == "total":
        rows.pop()
    multi_cell_rows = [row for row in rows if sum(bool(cell.strip()) for cell in row) > 1]
    return columns.transpose_rows(multi_cell_rows if len(multi_cell_rows) * 2 > len(rows) else rows)


def _score_delimiter(sample_text: str, delimiter: str) -> float:
    """Return the fraction of rows that `delimiter` splits into the commonest number of cells above one.

    `csv.Sniffer` is not used, since it fails on a title row and on prose that contains commas.
    """
    rows = csv.reader(io.StringIO(sample_text), delimiter=delimiter, skipinitialspace=True)
    width_counts = Counter(len(row) for row in rows if row)
    modal_count = max((count for width, count in width_counts.items() if width > 1), default=0)
    return modal_count / (width_counts.total() or 1)
