"""Commands that change a saved book."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Option

from generator import api
from generator.cli import options, terminal
from generator.cli.generator_flags import FlagParser
from generator.cli.option_groups import OptionValues, add_option_groups
from generator.cli.options import BookPath, SavedPath, Style
from generator.errors import GrimoireError
lazy from generator.editing.oneshot import list_parts
lazy from generator.model.generator_options import EFFECTS, IMPORT_FILE
lazy from generator.services.arguments import parse_choice
lazy from generator.services.editing import Change
lazy from generator.services.saved_entities import EntityChange
lazy from generator.services.standalone_records import find_standalone_file
lazy from generator.storage.serialization import SavedRecord

_PART_HELP = (
    "One part only. A spell has name, effect, rite, incantation, drawback, taint, status and marginalia."
)
LockPart = Annotated[str | None, Option(metavar="NAME", help=_PART_HELP)]
RerollPart = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help=f"{_PART_HELP} A one-shot has map, cast, characters and plot. An encounter has situation, subject, "
        "site, map, people and treasure. A hoard has owner, catch, lots and lot-N.",
    ),
]


@add_option_groups(target=(options.parse_targets,), sources=(options.parse_sources,))
def reroll_target(
    path: SavedPath, target: OptionValues, sources: OptionValues, part: RerollPart = None, style: Style = None
) -> None:
    """Re-roll one part of a book, one-shot, encounter or hoard."""
    if not find_standalone_file(path):
        _apply_change(path, lambda record: _reroll_record(record, target, part, sources), style)
    elif target["targets"]:
        raise GrimoireError(
            f"{path}: --spell, --rival, --stalker and --familiar apply only to a book. Pass --part."
        )
    else:
        _print_change(api.reroll_saved_entity(path, part, style=style, **sources))


@add_option_groups(target=(options.parse_targets,))
def edit_field(
    path: BookPath,
    target: OptionValues,
    field: Annotated[
        str,
        Option(
            "--field",
            "--part",
            metavar="KEY",
            help="The key in book.json: a spell's, such as effect or marginalia.2.text, or with no target "
            "the book's, such as title or owners.1.name.",
        ),
    ],
    text: Annotated[
        str,
        Option("--text", metavar="TEXT", help="The new text. For a spell's picture, the path of an image."),
    ],
    style: Style = None,
) -> None:
    """Rewrite one field of a book. Re-rolls then keep it."""
    edit_target = options.get_single_target(target) if target["targets"] else "book"
    _apply_change(path, lambda book: api.edit(book, edit_target, field, text), style)


@add_option_groups(target=(options.parse_targets,))
def lock_target(path: BookPath, target: OptionValues, part: LockPart = None) -> None:
    """Protect a spell or creature, or one part of it, from re-rolls."""
    _apply_change(path, lambda book: api.lock(book, part=part, target=options.get_single_target(target)))


@add_option_groups(target=(options.parse_targets,))
def unlock_target(path: BookPath, target: OptionValues, part: LockPart = None) -> None:
    """Remove a lock."""
    _apply_change(path, lambda book: api.unlock(book, part=part, target=options.get_single_target(target)))


@add_option_groups(values=(FlagParser(lambda: [EFFECTS, IMPORT_FILE]), options.parse_sources))
def add_spell(path: BookPath, values: OptionValues, style: Style = None) -> None:
    """Append generated or imported spells to a book."""
    _apply_change(path, lambda book: api.add_spell(book, **values), style)


@add_option_groups(sources=(options.parse_sources,))
def remove_spell(
    path: BookPath,
    spell: Annotated[int, Option(metavar="N", help="The spell's page number.")],
    sources: OptionValues,
    style: Style = None,
) -> None:
    """Remove a spell from a book."""
    _apply_change(path, lambda book: api.remove_spell(book, spell, **sources), style)


def undo_change(path: SavedPath, style: Style = None) -> None:
    """Undo the last change to a book, one-shot, encounter or hoard."""
    undo = api.undo_entity_change if find_standalone_file(path) else api.undo
    _print_change(undo(path, style=style))


def _reroll_record(
    record: SavedRecord, target: OptionValues, part: str | None, sources: OptionValues
) -> SavedRecord:
    if record.kind == "book" or target["targets"]:
        return api.reroll(record, options.get_single_target(target), part, **sources)
    part_names = tuple(list_parts(record))
    if part is None:
        raise GrimoireError(
            f"pass --part ({', '.join(part_names)}), or one of --spell N, --rival, --stalker and --familiar"
        )
    return api.reroll(record, parse_choice("--part", part, part_names), **sources)


def _apply_change(
    path: Path, revise_book: Callable[[SavedRecord], SavedRecord], style: str | None = None
) -> None:
    _print_change(api.change(path, revise_book, style=style))


def _print_change(change: Change | EntityChange) -> None:
    with terminal.ignore_output_errors():
        for line in change.changes:
            terminal.print_line(line)
    terminal.print_paths(change.files, describe=False)
