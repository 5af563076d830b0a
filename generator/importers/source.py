"""The input that every reader receives."""

from pathlib import Path
from typing import NamedTuple

from generator.errors import GrimoireError

MAX_LINES = 200_000


class SourceFile(NamedTuple):
    """A decoded file. `start_symbol` is the part after the colon in `--names FILE:symbol`, or empty."""

    path: Path
    text: str
    start_symbol: str = ""


def check_line_count(source: SourceFile) -> None:
    """For a format that is parsed line by line."""
    if (line_count := source.text.count("\n")) > MAX_LINES:
        raise GrimoireError(f"{source.path}: has {line_count:,} lines. The limit is {MAX_LINES:,}.")
