"""The targets and parts that can be re-rolled and locked, and the fields of each part.

A part's path is `target/part`, such as `s3/effect`. A field's path is as in `generation.spans`.
"""

from copy import replace
from typing import Any, Literal
lazy from collections.abc import Iterator

from generator.errors import GrimoireError, format_suggestion
from generator.generation.spell.assembly import PARTS
from generator.generation.spell.imports import IMPORTED_PARTS
lazy from generator.model.book import Book

EntityKey = Literal["rival", "stalker", "familiar"]
Target = int | EntityKey

# Fields that must agree with each other form one part.
ENTITY_PARTS: dict[EntityKey, dict[str, tuple[str, ...]]] = {
    "rival": {
        "name": ("name", "pronoun"),
        "grievance": ("grievance", "speech", "handout", "background"),
        "magic": ("rank", "seal", "seeks", "stats", "spells", "burden", "shows", "aid"),
        "scheme": ("scheme", "facts"),
        **{name: (name,) for name in ("trade", "look", "want", "tactics", "bargain", "flees", "fallback")},
    },
    "stalker": {
        "idea": (
            "name", "idea_id", "summary", "idea", "arrives", "signs", "attack", "rule", "reveal", "seen",
            "riddance", "handout",
        ),
        "sender": ("sender", "seal", "over", "why"),
        "stats": ("hits", "stats"),
        "errand": ("errand",),
    },
    "familiar": {
        "form": (
            "concept_id", "form", "idea", "body", "look", "voice", "tell", "appetite", "schedule", "period_days",
            "play", "missed", "facts", "handout", "grants", "spell", "seal", "stats",
        ),
        **{name: (name,) for name in ("name", "tie", "secret")},
    },
}  # fmt: skip


def get_part_fields(book: Book, target_id: str) -> dict[str, tuple[str, ...]]:
    """Return the dotted field names of each part of a spell or entity."""
    if target_id in ENTITY_PARTS:
        return ENTITY_PARTS[target_id]
    return {name: part.fields for name, part in PARTS[book.options.system].items()}


def list_imported_parts(book: Book, target_id: str) -> tuple[str, ...]:
    """Return the parts that came from an `--import` file, which no re-roll replaces."""
    spell = book.get_spell(target_id)
    return IMPORTED_PARTS if spell and spell.imported else ()


def get_target_id(book: Book, target: Target) -> str:
    if isinstance(target, int):
        if not 1 <= target <= len(book.spells):
            raise GrimoireError(
                f"spell number {target} is out of range: expected a number from 1 to {len(book.spells)}"
            )
        return book.spells[target - 1].id
    if getattr(book, target) is None:
        raise GrimoireError(f"--{target} is invalid: the book has no {target}")
    return target


def get_part_path(book: Book, target: Target, part: str | None = None) -> str:
    target_id = get_target_id(book, target)
    if part is None:
        return target_id
    if part not in (part_names := get_part_fields(book, target_id)):
        raise GrimoireError(f"unknown --part '{part}'. {format_suggestion(part, part_names)}")
    return f"{target_id}/{part}"


def get_field_path(target_id: str, field: str = "") -> str:
    """Return the path of a target's dotted `field`, or of the target itself."""
    prefix = target_id if target_id in ENTITY_PARTS else f"spells/{target_id}"
    return f"{prefix}/{field.replace('.', '/')}" if field else prefix


def format_target_options(target: Target, part: str | None = None) -> str:
    """Return the command-line options that select `target` and `part`."""
    return (f"--spell {target}" if isinstance(target, int) else f"--{target}") + f" --part {part}" * bool(
        part
    )


def is_within_path(path: str, ancestor_path: str) -> bool:
    return f"{path}/".startswith(f"{ancestor_path}/")


def get_value(record: Any, path: str) -> Any:
    """Return the value at the field path `path`, relative to `record`."""
    for path_segment in path.split("/"):
        record = (
            record[find_item_index(record, path_segment)]
            if isinstance(record, tuple)
            else getattr(record, path_segment)
        )
    return record


def find_item_index(items: tuple[Any, ...], path_segment: str) -> int:
    """Return the index of the item that `path_segment` names, by id or by index."""
    item_ids = [getattr(item, "id", None) for item in items]
    return item_ids.index(path_segment) if path_segment in item_ids else int(path_segment)


def list_target_ids(book: Book) -> list[str]:
    return [*(spell.id for spell in book.spells), *(key for key in ENTITY_PARTS if getattr(book, key))]


def iter_parts(book: Book, *target_ids: str) -> Iterator[tuple[str, list[Any]]]:
    """Yield the path of each part of `target_ids` or of every target, with the values of its fields."""
    for target_id in target_ids or list_target_ids(book):
        record = get_value(book, get_field_path(target_id))
        for name, fields in get_part_fields(book, target_id).items():
            yield f"{target_id}/{name}", [get_value(record, field.replace(".", "/")) for field in fields]


def is_locked(book: Book, part_path: str) -> bool:
    return any(is_within_path(part_path, lock) for lock in book.history.locks)


def set_lock(book: Book, target: Target, part: str | None, *, locked: bool) -> Book:
    path, target_id = get_part_path(book, target, part), get_target_id(book, target)
    locks = set(book.history.locks)
    if not locked and part and target_id in locks:
        locks = locks - {target_id} | {f"{target_id}/{name}" for name in get_part_fields(book, target_id)}
    locks = {lock for lock in locks if not is_within_path(lock, path)} | ({path} if locked else set())
    return replace(book, history=replace(book.history, locks=tuple(sorted(locks))))
