"""The prose values of a JSON or JSON Lines file, as a corpus."""

import re
from typing import Any

from generator.importers.columns import extract_prose_passages
from generator.importers.source import SourceFile, check_line_count
from generator.text.files import parse_json

_JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
SUFFIXES = (".json", *_JSON_LINES_SUFFIXES)


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(?:\{\s*["}]|\[\s*["{\[])', text))


def parse_source(source: SourceFile) -> Any:
    """Return the value of a JSON file, or the list of the values of a JSON Lines file."""
    if source.path.suffix.lower() in _JSON_LINES_SUFFIXES:
        check_line_count(source)
        numbered_lines = enumerate(source.text.split("\n"), 1)
        return [
            parse_json(line, source.path, line_number) for line_number, line in numbered_lines if line.strip()
        ]
    return parse_json(source.text, source.path)


def read_passages(source: SourceFile) -> list[str]:
    columns: dict[str | int, list[str]] = {}
    _collect_strings(parse_source(source), "", columns)
    return extract_prose_passages(columns.values(), source.path)


def _collect_strings(json_value: object, key: str | int, columns: dict[str | int, list[str]]) -> None:
    """Append each string in `json_value` to the column of its nearest key, or of its index in an array of rows."""
    if isinstance(json_value, str) and json_value.strip():
        columns.setdefault(key, []).append(json_value.strip())
    elif isinstance(json_value, dict):
        for child_key, child in json_value.items():
            _collect_strings(child, child_key, columns)
    elif isinstance(json_value, list):
        for child in json_value:
            _collect_strings(dict(enumerate(child)) if isinstance(child, list) else child, key, columns)
