"""Sets one field of a book, and regenerates the unedited fields that no longer fit it."""

from copy import replace
from typing import Any, Literal
lazy from collections.abc import Callable

from generator.editing import entity_parts, parts, spell_links, spell_parts
from generator.editing.propagation import propagate_changes
from generator.editing.session import EditSession
from generator.errors import GrimoireError, format_suggestion, log_notice
from generator.generation.spell.summary import get_status
lazy from generator.editing.parts import Target
lazy from generator.editing.propagation import ContextFactory
lazy from generator.model.book import Book
lazy from generator.model.spell import TokenSpell


def edit_field(
    book: Book,
    target: Target | Literal["book"],
    field: str,
    value: str | int,
    parse_book: Callable[[dict[str, Any]], Book],
    create_context: ContextFactory,
) -> Book:
    """`field` is a dotted path in the target's JSON, with lists indexed from 1. `parse_book` validates the result."""
    book = propagate_changes(book)
    target_json = data = book.model_dump(mode="json")
    if target != "book":
        target_id = parts.get_target_id(book, target)
        target_json = data["spells"][target - 1] if isinstance(target, int) else data[target_id]
    elif (name := field.lower().partition(".")[0]) not in data and name in TokenSpell.model_fields:
        raise GrimoireError(f"field '{field}' requires a target: --spell N, --rival, --stalker or --familiar")
    container, key = _find_field(target_json, field)
    container[key] = value
    edited_book = parse_book(data)
    edited_book = replace(edited_book, history=replace(edited_book.history, changed=True))
    edited_book = propagate_changes(edited_book, create_context)
    try:
        return _regenerate_neighbours(book, edited_book, create_context)
    except GrimoireError as error:
        log_notice(f"The text that depends on field '{field}' was not regenerated: {error}")
        return edited_book


def _find_field(record: dict[str, Any], field: str) -> tuple[Any, str | int]:
    """Return the container of the scalar that `field` names, and its key. The prefix `secret.` is optional."""
    path_segments = field.lower().split(".")
    if path_segments[0] not in record and path_segments[0] in record.get("secret", {}):
        path_segments.insert(0, "secret")
    field_value: Any = record
    for path_segment in path_segments:
        keys_by_segment: dict[str, str | int] = (
            {name: name for name in field_value} if isinstance(field_value, dict) else {}
        )
        if isinstance(field_value, list):
            keys_by_segment = {str(index + 1): index for index in range(len(field_value))}
        if path_segment not in keys_by_segment:
            raise GrimoireError(
                f"unknown field '{field}'. {format_suggestion(path_segment, keys_by_segment)}"
            )
        container, key = field_value, keys_by_segment[path_segment]
        field_value = container[key]
    if isinstance(field_value, dict | list):
        example_key = "1" if isinstance(field_value, list) else next(iter(field_value), "KEY")
        raise GrimoireError(
            f"field '{field}' is not a scalar value: expected a nested field, such as '{field}.{example_key}'"
        )
    return container, key


def _regenerate_neighbours(old_book: Book, book: Book, create_context: ContextFactory) -> Book:
    """Write new text for a changed status, or for the rival's changed pronoun."""
    old_statuses = {spell.id: get_status(spell) for spell in old_book.spells}
    spell = next(
        (
            book_spell
            for book_spell in book.spells
            if old_statuses.get(book_spell.id) not in (None, get_status(book_spell))
        ),
        None,
    )
    has_new_pronoun = book.rival and old_book.rival and book.rival.pronoun != old_book.rival.pronoun
    if not spell and not has_new_pronoun:
        return book
    session, context = (
        EditSession.from_book(book),
        replace(create_context(book), rerolls=book.history.rerolls),
    )
    if spell:
        part_names = [] if session.is_edited(f"spells/{spell.id}/secret/cause") else ["status"]
        part_names += [] if session.is_locked(f"{spell.id}/marginalia") else ["marginalia"]
        spell_parts.regenerate_parts(
            session, context, parts.get_value(session.book, f"spells/{spell.id}"), part_names
        )
    else:
        entity_parts.regenerate_rival_for_pronoun(session, context)
    spell_links.synchronize_links(session)
    return session.build_book()
