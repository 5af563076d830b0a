"""The data of the GM's editor panel: each part's fields, and whether it is locked or edited."""

from collections.abc import Iterable
from typing import get_args

from generator.editing import parts
from generator.generation.spans import find_edited_paths
from generator.model.book import Book
from generator.model.record import iter_strings
from generator.model.spell import TokenSpell
from generator.systems.terms import LEVELS, Status
from generator.views import gm_spell
from generator.web.revisions import compute_field_revision

# String fields that the rules or the art interpret, and that cannot hold free text.
_NON_PROSE_FIELDS = frozenset({
    "id", "theme_id", "effect_id", "subject", "summary", "area", "status", "hint", "signed", "seal", "rank", "pronoun",
    "body", "kind", "seeks", "over", "grants", "spells", "when", "activity", "subjects", "cause_id", "history",
    "crosstalk", "failure_penalty", "idea_id", "concept_id", "spell", "plate", "correction", "subplot",
})  # fmt: skip
BOOK_TARGET_ID, SCROLL_TARGET_ID = "book", "scroll"
# The targets whose field paths are relative to the book, and which cannot be locked or re-rolled.
BOOK_LEVEL_TARGET_IDS = (BOOK_TARGET_ID, SCROLL_TARGET_ID)
# The book's field paths, by the heading under which its panel lists them.
_BOOK_FIELD_GROUPS = {
    "title": ("title", "description"),
    "finding": ("location", "found", "price", "secret/found_catch"),
    "compiler": ("compiler", "secret/compiler_truth"),
    "owners": ("owners",),
    "people": ("cast",),
    "patrons": ("patrons",),
    "endnotes": ("endnotes",),
    "leaves": ("leaves",),
    "story": tuple(
        f"secret/{name}"
        for name in (
            "about", "content_notes", "story_title", "story_truth", "story_lead", "site", "site_look", "hooks",
            "nexus", "nexus_look", "retreat",
        )
    ),
}  # fmt: skip
_NON_PROSE_BOOK_FIELDS = _NON_PROSE_FIELDS | {
    "origin",
    "agenda_id",
    "voice_id",
    "unreliability",
    "line_signs",
}


def build_panels(book: Book) -> dict[str, object]:
    """Return a panel for the book, its scroll and each spell and entity, keyed by target id."""
    edited_paths = find_edited_paths(book)
    panels: dict[str, object] = {
        BOOK_TARGET_ID: _build_group_panel(book, "The book", _BOOK_FIELD_GROUPS, edited_paths)
    }
    if book.scroll:
        panels[SCROLL_TARGET_ID] = _build_group_panel(
            book, book.scroll.name, _map_scroll_field_groups(book), edited_paths
        )
    return panels | {
        target_id: _build_panel(book, target_id, edited_paths) for target_id in parts.list_target_ids(book)
    }


def _map_scroll_field_groups(book: Book) -> dict[str, tuple[str, ...]]:
    """Return the paths of the scroll's spell fields by part name, and of its description under "scroll"."""
    part_fields = parts.get_part_fields(book, SCROLL_TARGET_ID)
    return {
        name: tuple(f"scroll/spell/{field.replace('.', '/')}" for field in part_fields[name])
        for name in _sort_part_names(part_fields)
    } | {"scroll": ("scroll/name", "scroll/look", "scroll/secret")}


def _sort_part_names(part_names: Iterable[str]) -> list[str]:
    return sorted(part_names, key=lambda name: (name != "name", name == "status"))


def _is_editable(steps: tuple[str, ...], text: str, excluded_fields: frozenset[str]) -> bool:
    """Only a displaced note has a lead-in to edit."""
    return excluded_fields.isdisjoint(steps) and (steps[-1] != "lead_in" or bool(text))


def _build_panel(book: Book, target_id: str, edited_paths: frozenset[str]) -> dict[str, object]:
    entity, part_fields = (
        parts.get_value(book, parts.get_field_path(target_id)),
        parts.get_part_fields(book, target_id),
    )
    part_panels = []
    for name in _sort_part_names(part_fields):
        field_paths = {field: parts.get_field_path(target_id, field) for field in part_fields[name]}
        fields = [
            _describe_field(book, ".".join(steps), text)
            for field, path in field_paths.items()
            for steps, text in iter_strings(parts.get_value(book, path), tuple(field.split(".")))
            if _is_editable(steps, text, _NON_PROSE_FIELDS)
        ]
        is_edited = _has_edited_field(field_paths.values(), edited_paths)
        is_locked = parts.is_locked(book, f"{target_id}/{name}")
        is_imported = name in parts.list_imported_parts(book, target_id)
        part_panels.append(
            {
                "name": name,
                "locked": is_locked,
                "edited": is_edited,
                "imported": is_imported,
                "fields": fields,
            }
        )
    return {
        "name": entity.name,
        "status": _format_status(entity) if isinstance(entity, TokenSpell) else "",
        "locked": parts.is_locked(book, target_id),
        "parts": part_panels,
        "choice_fields": [
            _describe_field(book, path, text) | {"choices": choices}
            for path, (text, choices) in _map_choice_fields(entity).items()
        ],
    }


def _build_group_panel(
    book: Book, panel_name: str, field_groups: dict[str, tuple[str, ...]], edited_paths: frozenset[str]
) -> dict[str, object]:
    """Return a panel whose parts are `field_groups`, which cannot be locked or re-rolled."""
    part_panels = []
    for name, paths in field_groups.items():
        fields = [
            _describe_field(book, ".".join(steps), text)
            for path in paths
            for steps, text in iter_strings(parts.get_value(book, path), tuple(path.split("/")))
            if _is_editable(
                steps[2:] if steps[:2] == ("scroll", "spell") else steps, text, _NON_PROSE_BOOK_FIELDS
            )
        ]
        if fields:
            part_panels.append(
                {"name": name, "edited": _has_edited_field(paths, edited_paths), "fields": fields}
            )
    return {"name": panel_name, "status": "", "parts": part_panels, "choice_fields": []}


def find_field_text(book: Book, target_id: str, field: str) -> str | None:
    """Return the saved value of a target's dotted `field`, or None if it is neither a string nor a choice field."""
    entity = (
        book if target_id in BOOK_LEVEL_TARGET_IDS else parts.get_value(book, parts.get_field_path(target_id))
    )
    if choice_field := _map_choice_fields(entity).get(field):
        return choice_field[0]
    return dict(iter_strings(entity)).get(tuple(field.split(".")))


def _map_choice_fields(entity: object) -> dict[str, tuple[str, tuple[str, ...]]]:
    """Return the value and the allowed values of each field that has a list control, by dotted path."""
    if not isinstance(entity, TokenSpell):
        return {}
    return {
        "level": (str(entity.level), tuple(map(str, LEVELS))),
        "secret.status": (entity.secret.status, get_args(Status)),
    }


def _describe_field(book: Book, path: str, text: str) -> dict[str, object]:
    return {"path": path, "text": text, "revision": compute_field_revision(book, text)}


def _has_edited_field(paths: Iterable[str], edited_paths: frozenset[str]) -> bool:
    return any(parts.is_within_path(edited_path, path) for path in paths for edited_path in edited_paths)


def _format_status(spell: TokenSpell) -> str:
    percentages = (f"{region} {gm_spell.get_connect_percent(spell, region)}%" for region in gm_spell.REGIONS)
    return f"{spell.secret.status.capitalize()}. Connects: {', '.join(percentages)}."
