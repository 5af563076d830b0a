"""Updates the fields that depend on a field that the GM has edited. It needs only the built-in packs."""

import re
from copy import replace
from difflib import SequenceMatcher
lazy from collections.abc import Callable

from generator.editing.mentions import detach_mentions, rebind_mentions
from generator.editing.session import EditSession, create_builtin_context, list_note_lists
from generator.errors import GrimoireError
from generator.generation.spans import find_changed_values, find_pending_paths
from generator.generation.tracked_values import is_rewritten
from generator.model.spell import TokenSpell
from generator.systems.token.odds import get_dc
from generator.text.english import format_number_word
from generator.text.markup import MENTION_PATTERN, mark_text, strip_markup
lazy from generator.editing import spell_links
lazy from generator.generation.book_context import derive_book_context
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.entities.items import format_scroll_name
lazy from generator.generation.entities.stalker import list_sign_times
lazy from generator.generation.spell.candidates import list_named_candidates
lazy from generator.generation.story import BOOK_NOTE_PREFIXES
lazy from generator.model.book import Book
lazy from generator.model.spell import Note, Spell

type ContextFactory = Callable[[Book], GenerationContext]

CUSTOM_NOTE_EXPLANATION = "Your own note."
OUTDATED_NOTE_EXPLANATION = "Written before the line changed."
_MAX_YEAR = 9_999
# The similarity ratio from which one text is a correction of another.
_MIN_CORRECTION_SIMILARITY = 0.7


def propagate_changes(book: Book, create_context: ContextFactory = create_builtin_context) -> Book:
    """Return `book` with everything that depends on its pending edits updated. The function is idempotent."""
    if not (find_pending_paths(book) or find_changed_values(book)):
        return book
    session = EditSession.from_book(book)
    apply_pending_edits(session, create_context)
    return session.build_book()


def apply_pending_edits(
    session: EditSession, create_context: ContextFactory = create_builtin_context
) -> None:
    _remap_note_owners(session)
    _shift_eras(session)
    _clear_location_descriptions(session)
    for path, notes in list_note_lists(session.book):
        for note in notes:
            _propagate_note(session, path, note)
    for spell in session.book.spells:
        _propagate_effect(session, spell)
        if isinstance(spell, TokenSpell):
            _propagate_level(session, spell, create_context)
            _propagate_since_year(session, spell)
            _propagate_status(session, spell)
    _propagate_scroll(session)
    for spell_id in spell_links.list_missing_spell_ids(session.book):
        context = derive_book_context(create_builtin_context(session.book), session.book)
        spell_links.release_spell(
            session, context, spell_links.recreate_spell(context, session.book, spell_id)
        )
    spell_links.synchronize_links(session)
    _propagate_entity_numbers(session)


def is_correction(old_text: str, new_text: str) -> bool:
    matcher = SequenceMatcher(None, strip_markup(old_text), strip_markup(new_text), autojunk=False)
    return (
        matcher.quick_ratio() >= _MIN_CORRECTION_SIMILARITY and matcher.ratio() >= _MIN_CORRECTION_SIMILARITY
    )


def discard_note_evidence(session: EditSession, spell: TokenSpell) -> None:
    """Record that the notes on `spell`'s page say nothing about its current status."""
    path = f"spells/{spell.id}/secret"
    clues = {
        note_id: OUTDATED_NOTE_EXPLANATION
        for note_id, explanation in spell.secret.clues.items()
        if (note_id in spell.secret.evidence or not spell.secret.evidence)
        and not note_id.startswith(BOOK_NOTE_PREFIXES)
        and explanation != CUSTOM_NOTE_EXPLANATION
        and not session.is_edited(f"{path}/clues/{note_id}")
    }
    session.set_value(f"{path}/clues", spell.secret.clues | clues)
    session.set_value(f"{path}/evidence", {})


def _get_recorded_integer(session: EditSession, key: str, default: int) -> int:
    recorded_text = session.get_recorded_value(key) or ""
    return int(recorded_text) if re.fullmatch("[0-9]{1,4}", recorded_text) else default


def _remap_note_owners(session: EditSession) -> None:
    """Keep each note with its writer when `owners` is reordered."""
    new_positions = {
        _get_recorded_integer(session, f"{owner.id}:position", 0): position
        for position, owner in enumerate(session.book.owners, 1)
    }
    for path, notes in list_note_lists(session.book):
        for note in notes:
            owner_path, position = f"{path}/{note.id}/owner", new_positions.get(note.owner, note.owner)
            if position != note.owner and owner_path not in session.pending_paths:
                session.set_value(owner_path, position)


def _shift_eras(session: EditSession) -> None:
    """Move each era, and `since`, with the year of the person to whom it is anchored."""
    book = session.book
    years_by_person_id = {book.compiler.id: book.compiler.year} | {
        owner.id: owner.year for owner in book.owners
    }
    year_offsets = {
        person_id: year - _get_recorded_integer(session, f"{person_id}:year", year)
        for person_id, year in years_by_person_id.items()
    }
    spells_by_path = {f"spells/{spell.id}": spell for spell in book.spells}
    spells_by_path |= {"scroll/spell": book.scroll.spell} if book.scroll else {}
    for path, spell in spells_by_path.items() if any(year_offsets.values()) else ():
        if not isinstance(spell, TokenSpell):
            continue
        year = 0
        for index, era in enumerate(spell.secret.history):
            year_offset = year_offsets.get(era.owner_id if index else book.compiler.id, 0)
            year = min(max(year, era.year + year_offset), _MAX_YEAR)
            session.update_value(f"{path}/secret/history/{index}/year", year)
        if spell.secret.history and spell.secret.since == spell.secret.history[-1].year:
            session.update_value(f"{path}/secret/since", year)


def _clear_location_descriptions(session: EditSession) -> None:
    for name in ("nexus", "site"):
        old_name, new_name = session.get_recorded_value(f"book:{name}"), getattr(session.book.secret, name)
        if f"secret/{name}" in session.pending_paths and old_name and not is_correction(old_name, new_name):
            session.update_value(f"secret/{name}_look", "")


def _propagate_note(session: EditSession, list_path: str, note: Note) -> None:
    """Sign a note as its new owner, and remove the tally, explanation and evidence that its new text lacks."""
    path, book = f"{list_path}/{note.id}", session.book
    if f"{path}/owner" in session.pending_paths and (mention := MENTION_PATTERN.search(note.signed)):
        rebound_note = rebind_mentions(note, mention[1].partition(":")[0], book.owners[note.owner - 1].id)
        session.update_value(f"{path}/signed", rebound_note.signed)
    if f"{path}/text" not in session.pending_paths:
        return
    if note.tries and not re.search(
        rf"(?i)\b(?:{note.tries}|{format_number_word(note.tries)})\b", strip_markup(note.text)
    ):
        session.update_value(f"{path}/tries", 0)
    session.set_value("secret/evidence", _remove_key(book.secret.evidence, note.id))
    if list_path.startswith("spells/") and (spell := book.get_spell(list_path.split("/")[1])):
        secret_path = f"spells/{spell.id}/secret"
        if not session.is_edited(f"{secret_path}/clues/{note.id}") and not note.id.startswith("story"):
            session.set_value(f"{secret_path}/clues", spell.secret.clues | {note.id: CUSTOM_NOTE_EXPLANATION})
        if isinstance(spell, TokenSpell):
            session.set_value(f"{secret_path}/evidence", _remove_key(spell.secret.evidence, note.id))


def _remove_key[V](mapping: dict[str, V], removed_key: str) -> dict[str, V]:
    return {key: value for key, value in mapping.items() if key != removed_key}


def _is_rewritten_field(session: EditSession, spell_id: str, field_path: str, text: str) -> bool:
    fingerprint = session.get_recorded_value(f"{spell_id}:{field_path.rpartition('/')[2]}-fingerprint") or ""
    return f"spells/{spell_id}/{field_path}" in session.pending_paths and is_rewritten(fingerprint, text)


def _propagate_effect(session: EditSession, spell: Spell) -> None:
    if _is_rewritten_field(session, spell.id, "effect", spell.effect):
        session.update_value(f"spells/{spell.id}/limit", "")
        if isinstance(spell, TokenSpell):
            session.update_fields(
                f"spells/{spell.id}", guise="", summary=mark_text(f"{spell.id}:summary", "")
            )


def _propagate_scroll(session: EditSession) -> None:
    """Update the scroll's name from its spell's, and remove the text that described a rewritten effect."""
    if not session.book.scroll:
        return
    spell = session.book.scroll.spell
    if "scroll/spell/name" in session.pending_paths:
        for path in ("scroll/name", "scroll/handout/heading"):
            session.update_value(path, format_scroll_name(spell))
    fingerprint = session.get_recorded_value("scroll:effect-fingerprint") or ""
    if "scroll/spell/effect" in session.pending_paths and is_rewritten(fingerprint, spell.effect):
        session.update_value("scroll/spell/limit", "")
        if isinstance(spell, TokenSpell):
            session.update_fields("scroll/spell", guise="", summary="")


def _propagate_level(session: EditSession, spell: TokenSpell, create_context: ContextFactory) -> None:
    """Update the DC and, if the effect is in a loaded pack, the values that it scales. Damage is a mention."""
    path, old_level = f"spells/{spell.id}", _get_recorded_integer(session, f"{spell.id}:level", spell.level)
    if old_level == spell.level:
        return
    if spell.dc == get_dc(old_level) and f"{path}/dc" not in session.pending_paths:
        session.set_value(f"{path}/dc", get_dc(spell.level))
    try:
        context = create_context(session.book)
    except GrimoireError:  # A pack of the book is unavailable.
        context = create_builtin_context(session.book)
    for _, theme, effect, _, _ in list_named_candidates(context, [spell.effect_id], range(7))[:1]:
        session.update_fields(path, **effect.compute_dimensions(spell.level))
        generator = context.create_generator(f"{spell.id}/level", patron=spell.patron)
        generator.rules = theme.rules
        slot_values = effect.get_slot_values(min(max(spell.level, effect.levels[0]), effect.levels[1]))
        session.extra_forms[spell.id] = {
            f"slot-{slot}": generator.expand_rule(slot_values[slot]) for slot in effect.by_level
        }


def _propagate_since_year(session: EditSession, spell: TokenSpell) -> None:
    """`since` is GM-only, so the notes keep the year that they have."""
    path, secret = f"spells/{spell.id}", spell.secret
    if f"{path}/secret/since" not in session.pending_paths or secret.since is None:
        return
    if len(secret.history) > 1:
        session.update_value(f"{path}/secret/history/{len(secret.history) - 1}/year", secret.since)
    for note in spell.marginalia:
        if f"{spell.id}:date" in note.text:
            session.set_value(f"{path}/marginalia/{note.id}/text", detach_mentions(note, spell.id).text)


def _propagate_status(session: EditSession, spell: TokenSpell) -> None:
    """Remove the GM-only text that explained a previous status or cause. The players' text is unchanged."""
    path, secret = f"spells/{spell.id}/secret", spell.secret
    has_new_status = session.get_recorded_value(f"{spell.id}:status") not in (None, secret.status)
    if has_new_status or _is_rewritten_field(session, spell.id, "secret/cause", secret.cause):
        session.update_fields(path, cause_id=None, summary="", lead="", remedy="", hint="", crosstalk="")
        session.update_value(f"{path}/subplot", None)
    if has_new_status:
        session.update_fields(path, cause="", since=None, competing=False, history=())
        discard_note_evidence(session, spell)


def _propagate_entity_numbers(session: EditSession) -> None:
    stalker = session.book.stalker
    if "rival/rank" in session.pending_paths:
        spell_links.update_rival_stats(session)
    if "stalker/hits" in session.pending_paths:
        spell_links.update_stalker_stats(session)
    if stalker and "stalker/arrives" in session.pending_paths:
        sign_times = list_sign_times(stalker.arrives)
        if len(sign_times) == len(stalker.signs):
            signs = tuple(
                replace(sign, when=time_text)
                for sign, time_text in zip(stalker.signs, sign_times, strict=True)
            )
            session.update_value("stalker/signs", signs)
