"""Validation of a plate's id and of the objects in its scene."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import get_args

from generator.content.library import Library
from generator.content.pack import PackError
from generator.content.schema import tables
from generator.content.schema.creature import Body
from generator.content.schema.entry import FIRST_YEAR, Entry
from generator.content.schema.plate import Motif, PlateEntry, PlateObject
from generator.content.schema.premise import Premise
from generator.errors import format_suggestion
from generator.model.plate import parse_scene
from generator.systems.terms import SETTINGS, FocusKind


def find_plate_errors(plate: PlateEntry, library: Library) -> Iterator[str]:
    with suppress(PackError):  # The file that has the error reports it.
        known_ids = _list_sibling_ids(plate.id, library)
        if plate.id not in known_ids:
            yield f"id: unknown id '{plate.id}'. {format_suggestion(plate.id, known_ids)}"
            return
        for figure in parse_scene(plate.scene).figures:
            yield from _find_object_errors(
                figure.object_id, _list_illustrated_entries(plate.id, library), library
            )
        # A subject or an item may share its scene with a spell, but two spells may not.
        spell_plates = [
            other_plate
            for other_plate in library.get_table(tables.PLATES)
            if ":" not in other_plate.id + plate.id
        ]
        for other_plate in spell_plates:
            if other_plate.id != plate.id and other_plate.scene == plate.scene:
                yield f"scene: '{plate.scene}' is also the scene of '{other_plate.id}'. Change one."
            elif other_plate.id == plate.id and other_plate.scene != plate.scene:
                yield f"id: '{plate.id}' is defined twice. Remove one."


def find_motif_errors(motif: Motif, library: Library) -> Iterator[str]:
    with suppress(PackError):  # The file that has the error reports it.
        subject_ids = [subject.id for subject in library.get_table(tables.SUBJECTS)]
        if motif.subject and motif.subject not in subject_ids:
            yield f"subject: unknown subject '{motif.subject}'. {format_suggestion(motif.subject, subject_ids)}"
        for scene in motif.scenes:
            for figure in parse_scene(scene).figures:
                yield from _find_object_errors(figure.object_id, [], library)


def _list_sibling_ids(plate_id: str, library: Library) -> Collection[str]:
    """Return the valid plate ids of the same kind as `plate_id`."""
    if ":" in plate_id:
        ids_by_kind = {
            "subject": [subject.id for subject in library.get_table(tables.SUBJECTS)],
            "premise": library.get_index("premises"),
            "body": get_args(Body),
            "item": (*get_args(FocusKind), "scroll"),
        }
        return [f"{kind}:{entry_id}" for kind, entry_ids in ids_by_kind.items() for entry_id in entry_ids]
    theme_id = plate_id.partition("/")[0]
    if theme_id == plate_id or theme_id not in library.get_index("themes"):
        return library.get_index("themes")
    return [f"{theme_id}/{effect.id}" for effect in library.get_theme(theme_id).effects]


def _list_illustrated_entries(plate_id: str, library: Library) -> list[Entry]:
    """Return the entries whose constraints limit the books in which the plate appears."""
    if ":" in plate_id:
        kind, _, entry_id = plate_id.partition(":")
        return [library.get_entry("premises", entry_id, Premise)] if kind == "premise" else []
    theme_id, _, effect_id = plate_id.partition("/")
    theme = library.get_theme(theme_id)
    return [theme, *(effect for effect in theme.effects if effect.id == effect_id)]


def _find_object_errors(object_id: str, entries: list[Entry], library: Library) -> Iterator[str]:
    object_ids = library.get_index("objects")
    if object_id not in object_ids:
        yield f"scene: unknown object '{object_id}'. {format_suggestion(object_id, object_ids)}"
        return
    plate_object = library.get_entry("objects", object_id, PlateObject)
    first_years = [
        entry.years[0] if isinstance(entry, Premise) and entry.years else entry.since for entry in entries
    ]
    first_year = max(filter(None, first_years), default=FIRST_YEAR)
    for setting in SETTINGS:
        if all(entry.matches_setting(setting) for entry in entries) and not plate_object.matches_setting(
            setting
        ):
            yield f"scene: object '{object_id}' is not eligible in the {setting} setting. Use another."
            return
    if (plate_object.since or 0) > first_year:
        yield f"scene: object '{object_id}' has since = {plate_object.since}, later than {first_year}. Use another."
