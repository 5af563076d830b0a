"""Applies change requests. Ids and revisions are checked while the file's lock is held."""

from pathlib import Path
from typing import Any

from generator import api
from generator.editing.oneshot import extract_book
from generator.editing.parts import ENTITY_PARTS
from generator.errors import ConflictError, GrimoireError
from generator.model.book import Book
from generator.services.saved_entities import EntityChange
from generator.services.standalone_records import find_standalone_file
from generator.storage.serialization import SavedRecord, get_book
from generator.web.editor_panels import BOOK_LEVEL_TARGET_IDS, BOOK_TARGET_ID, find_field_text
from generator.web.repository import BookRepository
from generator.web.requests import ChangeRequest
from generator.web.revisions import compute_field_revision, compute_spell_revision
from generator.web.uploads import find_upload

MAX_NAME_LENGTH = 300


def apply_change(repository: BookRepository, file: Path, body: ChangeRequest) -> str:
    """Change the saved `file` without reprinting it, and return a summary."""
    if find_standalone_file(file):
        return "; ".join(_change_entity(file, body, repository.sources).changes)
    match body.action:
        case "reveal":
            api.reveal_clues(file, body.target_id, expected=body.revision, pdf=False)
            return f"Revealed the {body.target_id}"
        case "hide":
            api.hide_clues(file, body.target_id, expected=body.revision, pdf=False)
            return f"Hid the {body.target_id}"
        case "undo":
            change = api.undo(file, expected=body.revision, pdf=False)
        case "edit":
            change = api.change(file, lambda book: _edit_field(book, body), pdf=False)
        case _:
            change = api.change(
                file, lambda book: _apply_action(repository, book, body), expected=body.revision, pdf=False
            )
    repository.cache_record(change.book)
    return "; ".join(change.changes)


def _change_entity(file: Path, body: ChangeRequest, sources: dict[str, Any]) -> EntityChange:
    match body.action:
        case "reroll":
            return api.reroll_saved_entity(file, body.part, expected=body.revision, pdf=False, **sources)
        case "undo":
            return api.undo_entity_change(file, expected=body.revision, pdf=False)
        case _:
            raise GrimoireError(
                f"The action for {file.name} must be 'reroll' or 'undo', not {body.action!r}."
            )


def find_unchanged_spell(book: Book, spell_id: str, revision: str) -> int:
    """Return the current number of the spell, which must still have `revision`."""
    number = _find_spell_number(book, spell_id)
    spell = book.spells[number - 1]
    if revision != compute_spell_revision(book, spell):
        raise ConflictError(f"Spell {number} was modified concurrently, and is now named '{spell.name}'.")
    return number


def _find_spell_number(book: Book, spell_id: str) -> int:
    if number := book.get_page_number(spell_id):
        return number
    raise ConflictError(f"Spell {spell_id!r} was removed from the book.")


def _resolve_target(book: Book, target_id: str) -> int | str:
    return target_id if target_id in ENTITY_PARTS else _find_spell_number(book, target_id)


def _apply_action(repository: BookRepository, record: SavedRecord, body: ChangeRequest) -> SavedRecord:
    book, sources = get_book(record), repository.sources
    match body.action:
        case "picture":
            picture_path = str(find_upload(repository.output_directory, body.text)) if body.text else ""
            return api.edit(record, _find_spell_number(book, body.target_id), "picture", picture_path)
        case "add" if body.text:
            return api.add_spell(
                record, import_file=find_upload(repository.output_directory, body.text), **sources
            )
        case "add":
            return api.add_spell(record, effects=[body.effect_id] if body.effect_id else [], **sources)
        case "remove":
            return api.remove_spell(record, _find_spell_number(book, body.target_id), **sources)
        case "reroll" if record.kind == "oneshot" and not body.target_id:
            return api.reroll(record, body.part or "", **sources)
        case "reroll":
            return api.reroll(record, _resolve_target(book, body.target_id), body.part, **sources)
        case _:
            set_lock = api.lock if body.action == "lock" else api.unlock
            return set_lock(record, _resolve_target(book, body.target_id), body.part)


def _edit_field(record: SavedRecord, body: ChangeRequest) -> SavedRecord:
    book = record if isinstance(record, Book) else extract_book(record)
    target = (
        BOOK_TARGET_ID if body.target_id in BOOK_LEVEL_TARGET_IDS else _resolve_target(book, body.target_id)
    )
    saved_text = find_field_text(book, body.target_id, body.field)
    if saved_text is None or body.revision != compute_field_revision(book, saved_text):
        raise ConflictError(f"Not saved: the field '{body.field}' changed after you began editing it.")
    if body.field.rpartition(".")[2] in ("name", "title") and (
        not body.text.strip() or len(body.text) > MAX_NAME_LENGTH
    ):
        raise GrimoireError(
            f"The field '{body.field}' must be a non-blank string of 1 to {MAX_NAME_LENGTH} characters, "
            f"not {body.text!r:.40} (length {len(body.text):,})."
        )
    return api.edit(record, target, body.field, body.text)
