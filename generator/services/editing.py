"""Edits of books and one-shots. Each edit returns a new record, and `apply_change` applies one to a saved file."""

from collections.abc import Callable
from contextvars import ContextVar
from copy import replace
from pathlib import Path
from typing import Any, NamedTuple, Unpack, cast

from generator.editing import differences, fields, operations, parts
from generator.editing.parts import Target
from generator.errors import GrimoireError, log_notice
from generator.generation.context import GenerationContext
from generator.model.book import Book
from generator.model.generator_options import CONTENT_FILE_OPTIONS, EFFECTS, IMPORT_FILE
from generator.model.oneshot import OneShot
from generator.services.arguments import parse_choice, validate_arguments
from generator.services.book_transaction import BookTransaction, open_book
from generator.services.context_factory import SourceOptions, create_context
from generator.services.option_parsing import parse_options
from generator.services.persistence import apply_manual_edits
from generator.services.sources import resolve_sources
from generator.storage import serialization, undo_history
from generator.storage.serialization import SavedRecord
lazy from generator.editing import oneshot as oneshot_editing
lazy from generator.services.pictures import set_picture
lazy from generator.services.spell_import import read_new_spells

# Set while `apply_change` runs its callback, so that edits can use the saved book's source paths.
_active_transaction: ContextVar[BookTransaction | None] = ContextVar("active_transaction", default=None)


class Change(NamedTuple):
    """`changes` describes the differences, and `files` lists the paths written."""

    book: SavedRecord
    changes: list[str]
    files: list[Path]


def _parse_target(target: int | str) -> Target:
    return target if isinstance(target, int) else parse_choice("target", target, tuple(parts.ENTITY_PARTS))


def _normalize_part(part: str | None) -> str | None:
    return part and part.strip().lower()


def _create_edit_context(book: Book, explicit_sources: SourceOptions) -> GenerationContext:
    transaction = _active_transaction.get()
    source_paths = transaction.manifest.source_paths if transaction else {}
    sources, notices = resolve_sources(book.options, explicit_sources, source_paths)
    for notice in notices:
        if transaction:
            transaction.notices.append(notice)
        else:
            log_notice(notice)
    return create_context(book.seed, book, **sources)


def _revise_book[R: SavedRecord](record: R, revision: Callable[[Book], Book], sources: SourceOptions) -> R:
    """Apply `revision` to a book, or to a one-shot's book, whose plot is then updated to match."""
    if isinstance(record, Book):
        return cast(R, revision(record))
    assert isinstance(record, OneShot)
    book = oneshot_editing.extract_book(record)
    if (revised_book := revision(book)) == book:
        return record
    return cast(R, oneshot_editing.replace_book(_create_edit_context(book, sources), record, revised_book))


@validate_arguments
def reroll_target[R: SavedRecord](
    book: R, target: int | str, part: str | None = None, **sources: Unpack[SourceOptions]
) -> R:
    """`target` is a spell number, "rival", "stalker" or "familiar". Edits are kept, except those in `part`.

    For a one-shot, `target` may also be "map", "cast", "characters" or "plot".
    """
    part = _normalize_part(part)
    if isinstance(book, OneShot) and isinstance(target, str):
        part_names = tuple(oneshot_editing.list_parts(book))
        target = parse_choice("target", target, (*part_names, *parts.ENTITY_PARTS))
        if (target, part) == ("stalker", "errand"):
            raise GrimoireError(
                "cannot re-roll --stalker --part errand: the plot sets it. Re-roll --part plot."
            )
        if target in part_names and part:
            raise GrimoireError(f"target '{target}' has no parts, so part must be None, not '{part}'")
        if target in part_names:
            return cast(
                R, oneshot_editing.reroll_part(_create_edit_context(book.book, sources), book, target)
            )
    return _revise_book(
        book,
        lambda old_book: operations.reroll_target(
            _create_edit_context(old_book, sources), old_book, _parse_target(target), part
        ),
        sources,
    )


def _set_lock[R: SavedRecord](record: R, target: int | str, part: str | None, *, locked: bool) -> R:
    return _revise_book(
        record,
        lambda book: parts.set_lock(book, _parse_target(target), _normalize_part(part), locked=locked),
        {},
    )


@validate_arguments
def lock_target[R: SavedRecord](book: R, target: int | str, part: str | None = None) -> R:
    return _set_lock(book, target, part, locked=True)


@validate_arguments
def unlock_target[R: SavedRecord](book: R, target: int | str, part: str | None = None) -> R:
    return _set_lock(book, target, part, locked=False)


@validate_arguments
def add_spell[R: SavedRecord](book: R, **options: Any) -> R:
    """Append a spell for each of `effects` and each spell in `import_file`, or else one random spell.

    The other options are SourceOptions.
    """
    option_values = parse_options((EFFECTS, IMPORT_FILE, *CONTENT_FILE_OPTIONS), options)
    import_file = option_values.pop(IMPORT_FILE.name, None)
    effect_ids, sources = option_values.pop(EFFECTS.name, ()), cast(SourceOptions, option_values)

    def append_spells(old_book: Book) -> Book:
        context = _create_edit_context(old_book, sources)
        if import_file is not None:
            context = replace(context, imported_spells=read_new_spells(context, old_book, Path(import_file)))
        return operations.add_spell(
            replace(context, options=replace(context.options, effects=effect_ids)), old_book
        )

    return _revise_book(book, append_spells, sources)


@validate_arguments
def remove_spell[R: SavedRecord](book: R, number: int, **sources: Unpack[SourceOptions]) -> R:
    return _revise_book(
        book,
        lambda old_book: operations.remove_spell(_create_edit_context(old_book, sources), old_book, number),
        sources,
    )


@validate_arguments
def edit_field[R: SavedRecord](book: R, target: int | str, field: str, text: str | int) -> R:
    """Set one field of a spell, an entity or the "book". `field` is a path in book.json, indexed from 1.

    For a spell's field "picture", `text` is the path of an image to embed, or "" to remove it.
    """

    def set_field(old_book: Book) -> Book:
        if field.lower() == "picture" and isinstance(target, int):
            return set_picture(old_book, target, str(text))
        return fields.edit_field(
            old_book,
            "book" if str(target).lower() == "book" else _parse_target(target),
            field,
            text,
            lambda book_data: serialization.parse_book(book_data, f"field '{field}'"),
            lambda edited_book: _create_edit_context(edited_book, {}),
        )

    return _revise_book(book, set_field, {})


@validate_arguments
def apply_change(
    path: str | Path,
    revision: Callable[[Any], SavedRecord],
    *,
    expected: str | None = None,
    pdf: bool = True,
    style: str | Path | None = None,
) -> Change:
    """Save `revision(book)`, an undo step and the updated PDFs in one transaction.

    Raise ConflictError if `expected` is given and is not the file's current revision.
    """
    with open_book(path, expected) as transaction:
        previous_book = transaction.record
        token = _active_transaction.set(transaction)
        try:
            revised_book = revision(apply_manual_edits(previous_book))
        finally:
            _active_transaction.reset(token)
        if not isinstance(revised_book, type(previous_book)):
            raise GrimoireError(
                f"change(): 'revision' must return a {type(previous_book).__name__}, not {type(revised_book).__name__}."
            )
        if revised_book != previous_book:
            # Reject a book that could not be loaded again.
            serialization.parse_data(revised_book.model_dump(mode="json"), str(transaction.path))
            undo_history.push_step(transaction.files, transaction.path, previous_book, revised_book)
        change = _commit_change(transaction, revised_book, pdf=pdf, style=style)
        if not isinstance(previous_book, Book) or not isinstance(revised_book, Book):
            return change
        return change._replace(
            changes=change.changes + differences.describe_dependent_changes(previous_book, revised_book)
        )


@validate_arguments
def undo_change(
    path: str | Path, *, expected: str | None = None, pdf: bool = True, style: str | Path | None = None
) -> Change:
    """Reverse the last change to a saved book. The keywords are those of `apply_change`."""
    with open_book(path, expected) as transaction:
        record = transaction.record
        restored_record = (
            undo_history.pop_step(transaction.files, transaction.path, record)
            if isinstance(record, Book)
            else _pop_oneshot_step(transaction, record)
        )
        return _commit_change(transaction, restored_record, pdf=pdf, style=style)


def _pop_oneshot_step(transaction: BookTransaction, oneshot: OneShot) -> SavedRecord:
    """Clues that were revealed after the step stay revealed, unless the step replaced the plot."""

    def parse_step_record(record_data: Any, source: str) -> OneShot:
        record = serialization.parse_data(record_data, source)
        if not isinstance(record, OneShot):
            raise GrimoireError(f"{source}: the undo step has kind '{record.kind}'. Expected 'oneshot'.")
        return replace(record, revealed=oneshot.revealed) if record.plot_id == oneshot.plot_id else record

    return undo_history.pop_unedited_step(transaction.files, transaction.path, oneshot, parse_step_record)


def _describe_differences(old_record: SavedRecord, new_record: SavedRecord) -> list[str]:
    if isinstance(old_record, OneShot) and isinstance(new_record, OneShot):
        return oneshot_editing.describe_differences(old_record, new_record)
    return differences.describe_differences(
        serialization.get_book(old_record), serialization.get_book(new_record)
    )


def _commit_change(
    transaction: BookTransaction, revised_book: SavedRecord, *, pdf: bool, style: str | Path | None
) -> Change:
    previous_book = transaction.record
    if revised_book != previous_book:
        transaction.save_record(revised_book)
    revised_book = apply_manual_edits(revised_book)
    needs_rendering = pdf and (
        style or previous_book.model_copy(update={"history": revised_book.history}) != revised_book
    )
    pdf_paths = transaction.refresh_pdfs(revised_book, {"style": style}) if needs_rendering else []
    change = Change(
        revised_book,
        _describe_differences(previous_book, revised_book),
        [transaction.path, *pdf_paths],
    )
    transaction.commit_changes()
    return change
