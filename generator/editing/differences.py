"""Describes the differences between two versions of a book."""

from generator.editing import parts
from generator.generation.spans import find_edited_paths, find_pending_paths, iter_fields
from generator.text.english import capitalize_first
lazy from generator.model.book import Book


def describe_differences(old_book: Book, new_book: Book) -> list[str]:
    """Return one line for each changed spell, entity and lock."""
    old_values, new_values = dict(parts.iter_parts(old_book)), dict(parts.iter_parts(new_book))
    changed_parts: dict[str, list[str]] = {}
    for path in old_values | new_values:
        if old_values.get(path) != new_values.get(path):
            target_id, _, part = path.partition("/")
            changed_parts.setdefault(target_id, []).append(part)
    lines = [_describe_target(old_book, new_book, *target_change) for target_change in changed_parts.items()]
    for spell in new_book.spells:
        if (old_spell := old_book.get_spell(spell.id)) and old_spell.picture != spell.picture:
            lines.append(f"{capitalize_first(_format_target(new_book, spell.id))}, {spell.name}: picture")
    for old_entry, new_entry in zip(old_book.secret.key_spells, new_book.secret.key_spells, strict=False):
        if (old_spell := old_book.get_spell(old_entry.spell_id)) and new_entry.spell_id is None:
            lines.append(f"The story depends on {old_spell.name}, and now says that its page was torn out")
    for verb, book, other_book in (("Locked", new_book, old_book), ("Unlocked", old_book, new_book)):
        for lock in sorted(set(book.history.locks) - set(other_book.history.locks)):
            target_id, _, part = lock.partition("/")
            lines.append(f"{verb} {_format_target(new_book, target_id)}{f': {part}' * bool(part)}")
    return lines or ["Text changed" if old_book != new_book else "Nothing changed"]


def describe_dependent_changes(old_book: Book, new_book: Book) -> list[str]:
    """If the change is or follows an edit, return a line that lists the unedited fields updated to match it."""
    if old_book == new_book or old_book.history.rerolls != new_book.history.rerolls:
        return []
    old_values, new_values = (
        {path: container[key] for path, container, key in iter_fields(book.model_dump(mode="json"))}
        for book in (old_book, new_book)
    )
    changed_paths = [path for path, new_value in new_values.items() if old_values.get(path) != new_value]
    edited_paths = find_edited_paths(new_book)
    if len(old_book.spells) != len(new_book.spells) or edited_paths.isdisjoint(
        [*changed_paths, *find_pending_paths(old_book)]
    ):
        return []
    fields_by_target: dict[str, dict[str, None]] = {}
    for path_segments in (path.split("/") for path in changed_paths if path not in edited_paths):
        target_id = (
            path_segments.pop(0) if path_segments[0] in ("spells", "scroll", *parts.ENTITY_PARTS) else "book"
        )
        target_id = path_segments.pop(0) if target_id == "spells" else target_id
        name = path_segments[path_segments[0] == "secret"]
        if not name.endswith("_id"):
            fields_by_target.setdefault(_format_target(new_book, target_id), {})[name] = None
    summary_text = "; ".join(
        f"{target} ({', '.join(field_names)})" for target, field_names in fields_by_target.items()
    )
    return [f"Updated to match your edit: {summary_text}"] if summary_text else []


def _format_target(book: Book, target_id: str) -> str:
    return f"spell {number}" if (number := book.get_page_number(target_id)) else target_id


def _describe_target(old_book: Book, new_book: Book, target_id: str, part_names: list[str]) -> str:
    old_spell, new_spell = old_book.get_spell(target_id), new_book.get_spell(target_id)
    if old_spell and not new_spell:
        return f"Removed {_format_target(old_book, target_id)}, {old_spell.name}"
    if new_spell and not old_spell:
        return f"Added {_format_target(new_book, target_id)}, {new_spell.name}"
    name = (new_spell or getattr(new_book, target_id) or getattr(old_book, target_id)).name
    old_name = f" (was {old_spell.name})" if old_spell and old_spell.name != name else ""
    return (
        f"{capitalize_first(_format_target(new_book, target_id))}, {name}{old_name}: {', '.join(part_names)}"
    )
