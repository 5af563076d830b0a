"""Regenerates parts of one spell, and keeps the fields that the GM has edited."""

import re
from copy import replace
lazy from collections.abc import Collection

from generator.editing import parts
from generator.editing.propagation import discard_note_evidence
from generator.editing.session import EditSession
from generator.editing.spell_links import release_spell
from generator.generation.book_context import derive_book_context, find_premise
from generator.generation.ownership_history import restore_ownership_history
from generator.generation.patron import restore_patron
from generator.generation.spell.assembly import PARTS, write_parts
from generator.generation.spell.draft import Draft, SpellPlan
from generator.generation.spell.status import CURRENT_STATES, MAX_CONGESTED_PERCENT, STANDALONE_STATUS_WEIGHTS
from generator.generation.spell.summary import get_level, get_status, has_working_status
from generator.generation.story import add_note
from generator.model.evidence import Era
from generator.model.spell import TokenSpell
from generator.systems.ranks import RANKS
from generator.systems.terms import WORKING_STATUSES
lazy from generator.generation.context import GenerationContext
lazy from generator.model.book import Book
lazy from generator.model.spell import Spell
lazy from generator.systems.terms import Status

# The other fields of a part describe these, so an edit to one of these protects the whole part.
_DEFINING_FIELDS = {"effect": ("effect",), "status": ("secret.cause",), "rite": ("rite", "components")}
# The ids of the notes that the marginalia part writes. Any other note belongs to the book or to the GM.
_GENERATED_NOTE_ID = re.compile(r"n\d+")


def list_replaceable_parts(session: EditSession, spell_id: str) -> list[str]:
    """Return the parts that are not locked, and that have a field that regeneration may replace."""
    imported_parts = parts.list_imported_parts(session.book, spell_id)
    return [
        name
        for name, fields in parts.get_part_fields(session.book, spell_id).items()
        if name not in imported_parts
        and not session.is_locked(f"{spell_id}/{name}")
        and not any(
            session.is_edited(parts.get_field_path(spell_id, field))
            for field in _DEFINING_FIELDS.get(name, () if name == "marginalia" else fields[:1])
        )
    ]


def reroll_spell(session: EditSession, context: GenerationContext, spell_id: str, part: str | None) -> None:
    """Regenerate `part` and its dependants, discarding edits to `part`; or, without one, every replaceable part."""
    spell: Spell = parts.get_value(session.book, f"spells/{spell_id}")
    if part == "marginalia":
        for note in spell.marginalia:
            if _GENERATED_NOTE_ID.fullmatch(note.id):
                session.discard_edits(f"spells/{spell_id}/marginalia/{note.id}")
                session.discard_edits(f"spells/{spell_id}/secret/clues/{note.id}")
    for field in PARTS[spell.system][part].fields if part else ():
        if field != "marginalia":
            session.discard_edits(parts.get_field_path(spell_id, field))
    replaceable_names = list_replaceable_parts(session, spell_id)
    if part != "status" and "marginalia" not in replaceable_names and "status" in replaceable_names:
        replaceable_names.remove("status")  # The locked notes are evidence of the current cause.
    part_names = {part} if part else set(replaceable_names)
    for name in replaceable_names:
        if part_names.intersection(PARTS[spell.system][name].dependencies):
            part_names.add(name)
    regenerate_parts(session, context, spell, part_names, changes_status=part == "status")


def regenerate_parts(
    session: EditSession,
    context: GenerationContext,
    spell: Spell,
    part_names: Collection[str],
    *,
    changes_status: bool = False,
) -> None:
    draft, path = (
        _create_draft(session, context, spell, has_new_effect="effect" in part_names),
        f"spells/{spell.id}",
    )
    if changes_status:
        draft.plan = replace(draft.plan, status=_select_other_status(draft, session.book, spell))
    new_spell = spell
    for name, part in PARTS[spell.system].items():
        if name not in part_names:
            continue
        _load_spell(draft, session.book, new_spell, clears_evidence=name == "marginalia")
        generated_spell = write_parts(draft, [name])
        for field in (field.replace(".", "/") for field in part.fields if field != "marginalia"):
            session.update_value(f"{path}/{field}", parts.get_value(generated_spell, field))
        if name == "marginalia":
            _replace_notes(session, new_spell, generated_spell)
        new_spell = parts.get_value(session.book, path)
    if isinstance(new_spell, TokenSpell) and "status" in part_names and "marginalia" not in part_names:
        discard_note_evidence(session, new_spell)
    if "effect" in part_names:
        release_spell(session, draft.context, spell)
    session.record_usage(draft.context)


def build_eras(book: Book, status: Status, since: int | None) -> tuple[Era, ...]:
    """Return a line history with at most one change, for a spell that has no recorded history."""
    owners = sorted(book.owners, key=lambda owner: owner.year)
    first_era = Era(state="clear", year=book.compiler.year, owner_id=owners[0].id)
    if status not in CURRENT_STATES:
        return (first_era,)
    year = owners[0].year if since is None else since
    witness = next((owner for owner in owners if owner.year >= year), owners[-1])
    return first_era, Era(state=CURRENT_STATES[status], year=year, owner_id=witness.id)


def _create_draft(
    session: EditSession, context: GenerationContext, spell: Spell, *, has_new_effect: bool
) -> Draft:
    book, plan = session.book, SpellPlan(get_status(spell))
    context = derive_book_context(context, book, skipped_spell_id=spell.id)
    premise = find_premise(context, book)
    if has_new_effect:
        context.usage.themes.add(spell.theme_id)
        context.usage.effects.add(spell.effect_id)
        if session.is_edited(f"spells/{spell.id}/level"):
            options = replace(context.options, levels=(get_level(spell),) * 2, party_level=None)
            context = replace(context, options=options)
        elif book.rival and book.rival.depends_on_spell(spell.id):
            plan = replace(plan, max_level=RANKS[book.rival.rank].max_spell_level)
    elif premise:
        key_spell_roles = zip(book.secret.key_spells, premise.key_spells, strict=False)
        plan = replace(
            plan,
            role=next((role for key_spell, role in key_spell_roles if key_spell.spell_id == spell.id), None),
        )
    patron = restore_patron(context, book.get_patron(spell), premise)
    return Draft(context, patron, restore_ownership_history(context, book, premise), plan, {"id": spell.id})


def _load_spell(draft: Draft, book: Book, spell: Spell, *, clears_evidence: bool) -> None:
    draft.fields = spell.model_dump()
    draft.secret = draft.fields.pop("secret")
    if isinstance(spell, TokenSpell):
        secret = spell.secret
        draft.secret["history"] = secret.history or build_eras(book, secret.status, secret.since)
        draft.secret["subplot"] = secret.subplot
        draft.secret["evidence"] = {} if clears_evidence else secret.evidence


def _select_other_status(draft: Draft, book: Book, spell: Spell) -> Status:
    """Keep a working status for the last working spell, and for a spell on which an entity depends."""
    excluded_statuses = {get_status(spell)}
    if draft.get_connect_percent(get_level(spell)) > MAX_CONGESTED_PERCENT:
        excluded_statuses.add("congested")
    if book.familiar and book.familiar.grants.spell_id == spell.id:
        excluded_statuses |= {"discontinued", "fleeting"}
    if book.rival and book.rival.depends_on_spell(spell.id):
        excluded_statuses |= {"discontinued", "congested"}
    requires_working_status = has_working_status(spell) and sum(map(has_working_status, book.spells)) == 1
    status_weights = {
        status: weight
        for status, weight in STANDALONE_STATUS_WEIGHTS.items()
        if status not in excluded_statuses and (status in WORKING_STATUSES or not requires_working_status)
    }
    return draft.create_generator("status/selection").select_key(status_weights)


def _replace_notes(session: EditSession, old_spell: Spell, new_spell: Spell) -> None:
    """Set the notes of `new_spell`, keeping the book's notes and the edited notes of `old_spell`."""
    path, generated_ids = f"spells/{old_spell.id}", [note.id for note in new_spell.marginalia]
    for note in old_spell.marginalia:
        is_edited = any(
            session.is_edited(f"{path}/{name}/{note.id}") for name in ("marginalia", "secret/clues")
        )
        if not is_edited and _GENERATED_NOTE_ID.fullmatch(note.id):
            continue
        explanation = old_spell.secret.clues.get(note.id, "")
        if note.id in generated_ids:
            notes = tuple(note if new_note.id == note.id else new_note for new_note in new_spell.marginalia)
            secret = replace(new_spell.secret, clues=new_spell.secret.clues | {note.id: explanation})
            new_spell = new_spell.model_copy(update={"marginalia": notes, "secret": secret})
            generated_ids.remove(note.id)
        else:
            new_spell = add_note(new_spell, note, explanation)
    session.set_value(f"{path}/marginalia", new_spell.marginalia)
    session.set_value(f"{path}/secret/clues", new_spell.secret.clues)
    if isinstance(new_spell, TokenSpell):
        evidence = {
            note_id: note_evidence
            for note_id, note_evidence in new_spell.secret.evidence.items()
            if note_id in generated_ids
        }
        session.set_value(f"{path}/secret/evidence", evidence)
