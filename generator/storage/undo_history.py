"""The undo steps of a saved book. Each step is a file with the book before and after one change."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from generator.errors import GrimoireError
from generator.model.book import Book
from generator.model.record import Record
from generator.storage import serialization
from generator.storage.transaction import Transaction
from generator.text.files import read_json
lazy from generator.editing.merging import revert_change

MAX_UNDO_STEPS = 20


def can_undo(path: Path) -> bool:
    return bool(_list_step_paths(serialization.locate_file(path)))


def push_step(transaction: Transaction, book_path: Path, previous_book: Record, revised_book: Record) -> None:
    """Add the writing of a new step, and the deletion of steps over the limit, to `transaction`."""
    step_paths = _list_step_paths(book_path)
    step_number = int(step_paths[-1].stem) + 1 if step_paths else 1
    undo_step = f'{{"before":{previous_book.model_dump_json()},"after":{revised_book.model_dump_json()}}}'
    transaction.write_file(
        _get_history_directory(book_path) / f"{step_number:06}.json",
        undo_step.encode(),
        mode_source=book_path,
    )
    for step_path in step_paths[: 1 - MAX_UNDO_STEPS]:
        transaction.delete_file(step_path)


def pop_step(transaction: Transaction, book_path: Path, current_book: Book) -> Book:
    """Return `current_book` with the last step reversed, and add the step's deletion to `transaction`.

    Manual edits made after that step are kept.
    """
    step_path = _get_last_step_path(book_path)
    previous_book, revised_book = _load_step(step_path, serialization.parse_book)
    if previous_book.seed != current_book.seed:
        raise GrimoireError(
            f"{step_path}: the undo step has seed {previous_book.seed!r}, but the book has {current_book.seed!r}. "
            "Delete the step."
        )
    try:
        restored_book = revert_change(
            previous_book,
            revised_book,
            current_book,
            lambda book_data: serialization.parse_book(book_data, "undo"),
        )
    except GrimoireError as error:
        raise GrimoireError(f"{book_path}: {error}") from None
    transaction.delete_file(step_path)
    return restored_book


def pop_unedited_step[R: Record](
    transaction: Transaction, path: Path, current_record: R, parse_record: Callable[[Any, str], R]
) -> R:
    """Like `pop_step`, for a record whose manual edits cannot be merged. Raise GrimoireError if it has any."""
    step_path = _get_last_step_path(path)
    previous_record, revised_record = _load_step(step_path, parse_record)
    if revised_record != current_record:
        raise GrimoireError(f"{path}: edited after the last change, so undo would discard those edits.")
    transaction.delete_file(step_path)
    return previous_record


def clear_history(transaction: Transaction, book_path: Path) -> None:
    for step_path in _list_step_paths(book_path):
        transaction.delete_file(step_path)


def _get_history_directory(book_path: Path) -> Path:
    return book_path.with_name(f".{book_path.name}.undo")


def _list_step_paths(book_path: Path) -> list[Path]:
    return sorted(_get_history_directory(book_path).glob("[0-9]" * 6 + ".json"))


def _get_last_step_path(book_path: Path) -> Path:
    if step_paths := _list_step_paths(book_path):
        return step_paths[-1]
    raise GrimoireError(f"{book_path}: there is no change to undo.")


def _load_step[R: Record](step_path: Path, parse_record: Callable[[Any, str], R]) -> tuple[R, R]:
    undo_step = read_json(step_path, 2 * serialization.MAX_MB)
    if not isinstance(undo_step, dict) or not {"before", "after"} <= undo_step.keys():
        raise GrimoireError(f"{step_path}: the undo step has no 'before' and 'after' keys. Delete the step.")
    return parse_record(undo_step["before"], str(step_path)), parse_record(undo_step["after"], str(step_path))
