"""Re-rolls, additions and removals. Each takes a saved book and returns a new one."""

from copy import replace

from generator.editing import entity_parts, parts, spell_links, spell_parts
from generator.editing.propagation import propagate_changes
from generator.editing.session import EditSession
from generator.errors import GrimoireError
from generator.generation.book_context import derive_book_context, find_premise
from generator.generation.ownership_history import restore_ownership_history
from generator.generation.patron import restore_patron
from generator.generation.spell.assembly import generate_spell
from generator.generation.spell.candidates import find_requested_effects
from generator.generation.spell.draft import SpellPlan
from generator.generation.spell.status import STANDALONE_STATUS_WEIGHTS
from generator.generation.story import BOOK_NOTE_PREFIXES, add_note
from generator.model.options import MAX_SPELLS
lazy from generator.editing.parts import Target
lazy from generator.generation.context import GenerationContext
lazy from generator.model.book import Book
lazy from generator.model.spell import Spell

_MAX_ATTEMPTS = 10
# The number of attempts that draw from an entity's concept before the generic tables are used.
_CONCEPT_ATTEMPTS = 6
# Notes that would exceed this number on one page become endnotes.
_MAX_NOTES_PER_PAGE = 10


def reroll_target(context: GenerationContext, book: Book, target: Target, part: str | None = None) -> Book:
    """Return `book` with different text in `part` of `target`, or in each of its replaceable parts."""
    path, target_id = parts.get_part_path(book, target, part), parts.get_target_id(book, target)
    error_prefix = f"cannot re-roll {parts.format_target_options(target, part)}"
    if parts.is_locked(book, path):
        raise GrimoireError(f"{error_prefix}: the target is locked. Run `grimoire unlock` first.")
    if part in parts.list_imported_parts(book, target_id):
        raise GrimoireError(
            f"{error_prefix}: the spell's {part} is imported. Change it with `grimoire edit`."
        )
    book = propagate_changes(book)
    initial_session = EditSession.from_book(book)
    if not part and not (
        spell_parts.list_replaceable_parts(initial_session, target_id)
        if isinstance(target, int)
        else entity_parts.list_replaceable_parts(initial_session, target)
    ):
        raise GrimoireError(f"{error_prefix}: every part is locked or edited. Select one with --part.")
    old_values, counter_path = _get_part_values(book, path), path if isinstance(target, int) else target_id
    for attempt in range(1, _MAX_ATTEMPTS + 1):
        session = replace(initial_session, edited_paths=set(initial_session.edited_paths))
        reroll_counts = book.history.rerolls | {
            counter_path: book.history.rerolls.get(counter_path, 0) + attempt
        }
        session.update_history(rerolls=reroll_counts)
        attempt_context = replace(context, rerolls=reroll_counts)
        if isinstance(target, int):
            spell_parts.reroll_spell(session, attempt_context, target_id, part)
        else:
            is_generic = attempt > _CONCEPT_ATTEMPTS
            entity_parts.reroll_entity(session, attempt_context, target, part, is_generic=is_generic)
        if _get_part_values(new_book := _finish_change(session), path) != old_values:
            return new_book
    raise GrimoireError(
        f"{error_prefix}: the loaded packs have no alternative compatible with the other parts. "
        f"Edit it, or re-roll {parts.format_target_options(target)} as a whole."
    )


def add_spell(context: GenerationContext, book: Book) -> Book:
    """Append a spell for each of `context.options.effects` and `context.imported_spells`, or one random spell."""
    session = EditSession.from_book(propagate_changes(book))
    plans = [
        SpellPlan(candidates=tuple(candidates)) for candidates in find_requested_effects(context).values()
    ]
    plans += [SpellPlan(imported=spell) for spell in context.imported_spells]
    for plan in plans or [SpellPlan()]:
        _append_spell(session, context, plan)
    return _finish_change(session)


def remove_spell(context: GenerationContext, book: Book, number: int) -> Book:
    """The notes on its page that belong to the book move to the adjacent page."""
    spell_id = parts.get_target_id(book, number)
    if len(book.spells) == 1:
        raise GrimoireError(f"cannot remove --spell {number}: the minimum spell count is 1")
    if any(parts.is_within_path(lock, spell_id) for lock in book.history.locks):
        raise GrimoireError(
            f"cannot remove --spell {number}: the spell is locked. Run `grimoire unlock` first."
        )
    session = EditSession.from_book(propagate_changes(book))
    spells = list(session.book.spells)
    removed_spell, context = spells.pop(number - 1), derive_book_context(context, session.book)
    session.set_value("spells", tuple(spells))
    _move_book_notes(session, removed_spell, spells[max(0, number - 2)], is_first_page=number == 1)
    spell_links.release_spell(session, context, removed_spell)
    session.record_usage(context)
    return _finish_change(session)


def _get_part_values(book: Book, path: str) -> list[object]:
    return [
        field_values
        for part_path, field_values in parts.iter_parts(book, path.partition("/")[0])
        if parts.is_within_path(part_path, path)
    ]


def _finish_change(session: EditSession) -> Book:
    spell_links.synchronize_links(session)
    session.update_history(changed=True)
    return session.build_book()


def _append_spell(session: EditSession, context: GenerationContext, plan: SpellPlan) -> None:
    book, number, candidates = session.book, session.book.history.next_spell, plan.candidates
    if len(book.spells) >= MAX_SPELLS:
        raise GrimoireError(f"cannot add a spell: the book has reached the limit of {MAX_SPELLS} spells")
    while book.get_spell(f"s{number}"):
        number += 1
    context, premise = derive_book_context(context, book), find_premise(context, book)
    excluded_origins = {origin for candidate in candidates for origin in candidate.theme.never}
    if not (patrons := [patron for patron in book.patrons if patron.origin not in excluded_origins]):
        raise GrimoireError(
            f"cannot add --effect {candidates[0].key}: no patron of this book has an origin that allows it"
        )
    patron = min(patrons, key=lambda patron: sum(spell.patron_id == patron.id for spell in book.spells))
    status = context.create_generator(f"s{number}").select_key(STANDALONE_STATUS_WEIGHTS)
    spell = generate_spell(
        context,
        f"s{number}",
        restore_patron(context, patron, premise),
        restore_ownership_history(context, book, premise),
        replace(plan, status="obscure" if candidates else status),
    )
    session.set_value("spells", (*book.spells, spell))
    session.update_history(next_spell=number + 1)
    session.record_usage(context)


def _move_book_notes(
    session: EditSession, source_spell: Spell, destination_spell: Spell, *, is_first_page: bool
) -> None:
    notes = [note for note in source_spell.marginalia if note.id.startswith(BOOK_NOTE_PREFIXES)]
    old_path, new_path = f"spells/{source_spell.id}", f"spells/{destination_spell.id}"
    for note in reversed(notes) if is_first_page else notes:
        if len(destination_spell.marginalia) < _MAX_NOTES_PER_PAGE:
            destination_spell = add_note(
                destination_spell, note, source_spell.secret.clues.get(note.id, ""), is_earliest=is_first_page
            )
            session.move_edits(f"{old_path}/marginalia/{note.id}", f"{new_path}/marginalia/{note.id}")
            session.move_edits(f"{old_path}/secret/clues/{note.id}", f"{new_path}/secret/clues/{note.id}")
        else:
            session.insert_endnote(note)
            session.move_edits(f"{old_path}/marginalia/{note.id}", f"endnotes/{note.id}")
    session.set_value(new_path, destination_spell)
