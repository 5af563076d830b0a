"""Terminal output. Content is printed as plain text, never as markup."""

import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import typer
lazy import rich.box
lazy import rich.console
lazy import rich.table
lazy import rich.text

from generator.text.english import strip_control_characters
lazy from generator.views.document import Paragraph, Section, Table, Tracker

_MIN_PROGRESS_COUNT = 500
_MIN_WIDTH, _MAX_WIDTH = 30, 99
_FILE_DESCRIPTIONS = {
    "clue-*": "for the players, once they find it",
    "book.json": "the saved book, secrets included",
    "oneshot.json": "the saved one-shot, secrets included",
    "hoard.json": "the saved hoard, secrets included",
    "encounter.json": "the saved encounter, secrets included",
    "*map.png": "for the players: 70 pixels to a square",
    "*map.dd2vtt": "for a virtual tabletop, with walls and doors",
    "*handout.pdf": "for the players",
    "*handouts.pdf": "for the players",
    "*worksheet.pdf": "for the players",
    "*key.pdf": "for the GM only",
    "*packet.pdf": "for the GM only",
    "*booklet.pdf": "print on both sides, flipping on the short edge",
    "*cards.pdf": "print on both sides, flipping on the long edge",
}


def discard_stream(stream: TextIO) -> None:
    """Redirect `stream` to the null device, so that flushing it at exit cannot fail."""
    with Path(os.devnull).open("wb") as null_device:
        os.dup2(null_device.fileno(), stream.fileno())


@contextmanager
def ignore_output_errors(stream: TextIO | None = None) -> Iterator[None]:
    """Wrap output to `stream` (by default, stdout) whose loss must not make the command fail."""
    try:
        yield
    except OSError:
        discard_stream(stream or sys.stdout)


def print_line(text: str, *, bold: bool = False) -> None:
    typer.secho(strip_control_characters(text), bold=bold or None)


def print_status(text: str, end: str = "\n") -> None:
    """Print to stderr, if it is writable."""
    if sys.stderr is not None:
        with ignore_output_errors(sys.stderr):
            print(strip_control_characters(text), end=end, file=sys.stderr, flush=True)


def print_error(message: str) -> None:
    print_status(f"grimoire: {' '.join(message.split())}")


def print_paths(paths: Iterable[Path], *, describe: bool = True) -> None:
    """List files that have been written. The command has succeeded, so output errors are ignored."""
    with ignore_output_errors():
        for path in paths:
            descriptions = (text for pattern, text in _FILE_DESCRIPTIONS.items() if path.match(pattern))
            description = next(descriptions, None) if describe else None
            print_line(f"  {path}  ({description})" if description else f"  {path}")


def create_progress_reporter(total_count: int) -> Callable[[int], None] | None:
    """Return a callback that reports each percent on a terminal, or else each quarter."""
    is_terminal = sys.stderr is not None and sys.stderr.isatty()
    step_count, last_step = 100 if is_terminal else 4, 0

    def report_progress(done_count: int) -> None:
        nonlocal last_step
        if (step := done_count * step_count // total_count) > last_step:
            last_step = step
            line_terminator = "\r" if is_terminal and done_count < total_count else "\n"
            print_status(f"Rolled {done_count:,} of {total_count:,}", line_terminator)

    return report_progress if total_count >= _MIN_PROGRESS_COUNT else None


def wrap_text(text: str, label: str = "", indent: str = "") -> str:
    """Wrap `text` to the terminal width, keeping its line breaks. `indent` prefixes the first line."""
    width = max(min(shutil.get_terminal_size().columns - 1, _MAX_WIDTH), _MIN_WIDTH)
    label, hanging_indent = strip_control_characters(label), " " * len(indent)
    wrapped_text = "\n".join(
        textwrap.fill(
            line,
            width,
            initial_indent=hanging_indent if index else indent,
            subsequent_indent=hanging_indent,
            break_on_hyphens=False,
            break_long_words=False,
        )
        for index, line in enumerate(f"{label} {strip_control_characters(text)}".strip().splitlines())
    )
    return wrapped_text.replace(label, typer.style(label, bold=True), 1) if label else wrapped_text


def print_sections(sections: Iterable[Section]) -> None:
    for section in sections:
        typer.echo("\n".join(_format_section(section)) + "\n")


def _format_section(section: Section) -> Iterator[str]:
    yield typer.style(strip_control_characters(section.title), fg="red", bold=True)
    if section.subtitle:
        yield typer.style(wrap_text(section.subtitle), italic=True)
    for block in section.blocks:
        if isinstance(block, Table):
            yield _format_table(block)
        elif isinstance(block, Tracker):
            yield wrap_text("□" * block.boxes or "_" * 30, f"{block.label}:")
        elif isinstance(block, Paragraph):
            text = wrap_text(
                block.text, block.format_label(), "  - " if block.role in ("item", "use") else ""
            )
            text_by_role = {
                "stats": typer.style(text, fg="cyan"),
                "heading": typer.style(text, bold=True),
                "effect": f"\n{text}\n",
            }
            yield text_by_role.get(block.role, text)


def _format_table(block: Table) -> str:
    table = rich.table.Table(*block.header, box=rich.box.SIMPLE_HEAD)
    for row in block.rows:
        table.add_row(*(rich.text.Text(strip_control_characters(cell)) for cell in row))
    console = rich.console.Console(color_system=None)
    with console.capture() as capture:
        console.print(table)
    return capture.get().rstrip()
