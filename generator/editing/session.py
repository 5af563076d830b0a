"""A book with marked text, on which one change is being made."""

import re
from contextlib import contextmanager
from copy import replace
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Self
lazy from collections.abc import Iterator

from pydantic import BaseModel, ValidationError

from generator.content.library import load_library
from generator.errors import GrimoireError
from generator.generation.spans import embed_spans, extract_spans
from generator.model.book import Book
from generator.model.record import format_validation_errors
lazy from generator.content.pack import is_built_in_pack
lazy from generator.editing import parts
lazy from generator.generation.context import GenerationContext
lazy from generator.model.spell import Note

_CUSTOM_NOTE_PREFIX = "custom"


@dataclass
class EditSession:
    """`pending_paths` are the edits that have not been propagated. `extra_forms` is passed to `extract_spans`."""

    book: Book
    edited_paths: set[str]
    pending_paths: frozenset[str] = frozenset()
    extra_forms: dict[str, dict[str, str]] = field(default_factory=dict)

    @classmethod
    def from_book(cls, book: Book) -> Self:
        with _report_invalid_fields():
            marked_book = embed_spans(assign_note_ids(book))
        return cls(marked_book.book, set(marked_book.edited_paths), marked_book.pending_paths)

    def build_book(self) -> Book:
        """Return the book with every mention updated, as plain text."""
        with _report_invalid_fields():
            return extract_spans(self.book, self.edited_paths, self.extra_forms)

    def is_edited(self, path: str) -> bool:
        """Return whether the GM has edited the field at `path`, or any field below it."""
        return any(parts.is_within_path(edited_path, path) for edited_path in self.edited_paths)

    def is_locked(self, part_path: str) -> bool:
        return parts.is_locked(self.book, part_path)

    def discard_edits(self, path: str) -> None:
        self.edited_paths = {
            edited_path for edited_path in self.edited_paths if not parts.is_within_path(edited_path, path)
        }

    def move_edits(self, old_path: str, new_path: str) -> None:
        self.edited_paths = {
            new_path + edited_path.removeprefix(old_path)
            if parts.is_within_path(edited_path, old_path)
            else edited_path
            for edited_path in self.edited_paths
        }

    def get_recorded_value(self, key: str) -> str | None:
        """Return the value that a mention key or tracked value had before this change."""
        return self.book.history.mentioned.get(key)

    def set_value(self, path: str, value: object) -> None:
        """Set the field at `path`, even if it is edited."""
        self.book = _replace_value(self.book, path.split("/"), value)

    def update_value(self, path: str, value: object) -> None:
        """Set the field at `path`, except for anything in it that is edited."""
        self.set_value(path, self.merge_edits(path, parts.get_value(self.book, path), value))

    def update_fields(self, record_path: str, **values: object) -> None:
        for name, value in values.items():
            self.update_value(f"{record_path}/{name}", value)

    def update_history(self, **values: Any) -> None:
        self.book = replace(self.book, history=replace(self.book.history, **values))

    def insert_endnote(self, note: Note) -> None:
        """Add `note` before the last of `book.endnotes`."""
        endnotes = self.book.endnotes
        self.set_value("endnotes", (*endnotes[:-1], note, *endnotes[-1:]))

    def record_usage(self, context: GenerationContext) -> None:
        used_entry_keys = context.usage.entries.union(self.book.history.used_entries.split())
        self.update_history(used_entries=" ".join(sorted(used_entry_keys)))

    def merge_edits(self, path: str, old_value: Any, new_value: Any) -> Any:
        """Return `new_value` with the edited fields of `old_value`, or `old_value` if their structures differ."""
        if not self.is_edited(path):
            return new_value
        if isinstance(old_value, BaseModel) and type(new_value) is type(old_value):
            merged_fields = {
                name: self.merge_edits(f"{path}/{name}", element, getattr(new_value, name))
                for name, element in old_value
            }
            return new_value.model_copy(update=merged_fields)
        if (
            isinstance(old_value, tuple)
            and isinstance(new_value, tuple | list)
            and len(old_value) == len(new_value)
        ):
            indexed_pairs = enumerate(zip(old_value, new_value, strict=True))
            return tuple(
                self.merge_edits(f"{path}/{index}", *element_pair) for index, element_pair in indexed_pairs
            )
        return old_value


def create_builtin_context(book: Book) -> GenerationContext:
    """Return a context for `book` that reads only the built-in packs."""
    packs = [pack for pack in book.options.packs if is_built_in_pack(pack)]
    options = replace(book.options, effects=())
    return GenerationContext(load_library(packs), options, book.seed)


def list_note_lists(book: Book) -> list[tuple[str, tuple[Note, ...]]]:
    """Return the path and the notes of each margin, and of the endnotes."""
    margin_note_lists = [(f"spells/{spell.id}/marginalia", spell.marginalia) for spell in book.spells]
    scroll_margins = [("scroll/spell/marginalia", book.scroll.spell.marginalia)] if book.scroll else []
    return [*margin_note_lists, *scroll_margins, ("endnotes", book.endnotes)]


def assign_note_ids(book: Book) -> Book:
    """Give a new id to each note whose id is missing, repeated or unusable in a path."""
    for path, notes in list_note_lists(book):
        note_ids = [note.id for note in notes]
        unused_ids = (
            name for number in count(1) if (name := f"{_CUSTOM_NOTE_PREFIX}-{number}") not in note_ids
        )
        for index, note in enumerate(notes):
            if note.id in note_ids[:index] or not re.fullmatch(r"[a-z][\w-]*", note.id):
                notes = (*notes[:index], replace(note, id=next(unused_ids)), *notes[index + 1 :])
                book = _replace_value(book, path.split("/"), notes)
    return book


def _replace_value(container: Any, path_segments: list[str], new_value: object) -> Any:
    if not path_segments:
        return new_value
    path_segment, *remaining_steps = path_segments
    if isinstance(container, tuple):
        index = parts.find_item_index(container, path_segment)
        updated_element = _replace_value(container[index], remaining_steps, new_value)
        return (*container[:index], updated_element, *container[index + 1 :])
    return container.model_copy(
        update={path_segment: _replace_value(getattr(container, path_segment), remaining_steps, new_value)}
    )


@contextmanager
def _report_invalid_fields() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        message = next(format_validation_errors(error, Book, None)).removeprefix("top level: ")
        raise GrimoireError(f"cannot update the book's mentions: {message}") from None
