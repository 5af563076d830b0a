"""Reads an `--import` file for a new book or a saved one, and reports the rulings that apply to it."""

from copy import replace
from pathlib import Path
lazy from collections.abc import Sequence

from generator.content.schema.premise import Premise
from generator.errors import GrimoireError, log_notice
from generator.generation.context import GenerationContext
from generator.generation.spell import imports
from generator.importers.registry import read_spells
from generator.model.book import Book
from generator.model.imported_spell import ImportedSpell
from generator.model.options import MAX_SPELLS
from generator.text.english import format_count


def import_into_context(
    context: GenerationContext, path: Path, *, has_spell_count: bool
) -> GenerationContext:
    """Return `context` with the spells selected for a new book.

    Pages are reserved for `--effect` and for the key spells of `--premise`. Unless `has_spell_count`, the book has
    no other generated spell.
    """
    options, file_spells = context.options, read_spells(path)
    allowed_spells, reserved_count = imports.filter_by_level(context, file_spells), len(options.effects)
    if options.premise:
        reserved_count += len(context.library.get_entry("premises", options.premise, Premise).key_spells)
    if not has_spell_count:
        spell_count = max(min(len(allowed_spells), options.spells) + reserved_count, options.working or 0)
        options = replace(options, spells=min(spell_count, MAX_SPELLS))
    if options.spells <= reserved_count:
        raise GrimoireError(
            f"--spells {options.spells} leaves no page for --import, because --premise and --effect need "
            f"{reserved_count}. Pass --spells {reserved_count + 1} or more."
        )
    spells = imports.select_spells(context, allowed_spells, options.spells - reserved_count)
    if len(spells) < len(file_spells):
        log_notice(
            f"The book has {len(spells)} of the {len(file_spells):,} spells in {path}. --spells sets the number."
        )
    _log_level_rulings(context, spells)
    return replace(context, options=options, imported_spells=spells)


def read_new_spells(context: GenerationContext, book: Book, path: Path) -> tuple[ImportedSpell, ...]:
    """Return the spells of `path` that `book` does not already have, in the file's order."""
    effect_ids, file_spells = {spell.effect_id for spell in book.spells}, read_spells(path)
    spells = tuple(spell for spell in file_spells if spell.effect_id not in effect_ids)
    if not spells:
        raise GrimoireError(f"{path}: the book already has every spell in this file")
    if len(book.spells) + len(spells) > MAX_SPELLS:
        raise GrimoireError(
            f"{path}: cannot add {len(spells):,} spells to a book of {len(book.spells)}. "
            f"The limit is {MAX_SPELLS} spells in a book."
        )
    if skipped_count := len(file_spells) - len(spells):
        log_notice(f"Skipped {format_count(skipped_count, 'spell')} that the book already has.")
    _log_level_rulings(context, spells)
    return spells


def _log_level_rulings(context: GenerationContext, spells: Sequence[ImportedSpell]) -> None:
    rulings = {
        f"a spell {'with no level' if spell.level is None else f'of level {spell.level}'} is cast as level {level}"
        for spell in spells
        if (level := imports.get_level(context, spell)) != spell.level
    }
    if rulings and context.system.has_levels:
        log_notice(f"House ruling: {'; '.join(sorted(rulings))}.")
