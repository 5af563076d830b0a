"""Keeps the story, the rival, the stalker and the familiar consistent with the spells that they refer to."""

from copy import replace

from generator.content.schema.evidence import Voice
from generator.editing.mentions import detach_mentions, rebind_mentions
from generator.editing.session import EditSession
from generator.generation.book import write_stub_note
from generator.generation.book_context import expand_rival_effect_text, generate_private_spell
from generator.generation.entities.familiar import remove_notes
from generator.generation.entities.rival_spells import describe_torn_spell, select_sought_spell
from generator.generation.ownership_history import Annotator
from generator.generation.people import mention_person
from generator.generation.spell.assembly import STANDALONE_ID
from generator.generation.spell.candidates import list_named_candidates
from generator.generation.spell.draft import SpellPlan
from generator.generation.spell.summary import get_level, refer_to_spell, summarize_spell
from generator.generation.text_generator import mark_game_terms
from generator.generation.torn_page import create_stub
from generator.model.book import Character
from generator.systems.ranks import RANKS
from generator.systems.registry import get_system
from generator.text.markup import strip_markup
from generator.text.seeding import create_rng
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Book, KeySpell
lazy from generator.model.entities import KnownSpell, Rival
lazy from generator.model.spell import Spell


def list_spell_links(book: Book) -> dict[str, KnownSpell]:
    """Return each entity's references to the book's spells, by field path."""
    links: dict[str, KnownSpell] = {}
    if book.rival:
        links["rival/seeks"] = book.rival.seeks
        links |= {f"rival/spells/{index}": known_spell for index, known_spell in enumerate(book.rival.spells)}
    if book.stalker:
        links["stalker/over"] = book.stalker.over
    if book.familiar:
        links["familiar/grants"] = book.familiar.grants
    return {path: known_spell for path, known_spell in links.items() if known_spell.spell_id}


def synchronize_links(session: EditSession) -> None:
    """Copy each spell's name and level to its references, and update the statistics that depend on a level."""
    for path, known_spell in list_spell_links(session.book).items():
        if spell := session.book.get_spell(known_spell.spell_id):
            session.update_value(
                path, replace(refer_to_spell(spell), stats=known_spell.stats, text=known_spell.text)
            )
    book = session.book
    if book.rival and not session.is_locked("rival/magic") and not session.is_edited("rival/rank"):
        level = max(known_spell.level or 0 for known_spell in (book.rival.seeks, *book.rival.spells))
        if level > RANKS[book.rival.rank].max_spell_level:
            rank = next(rank for rank, statistics in RANKS.items() if statistics.max_spell_level >= level)
            session.set_value("rival/rank", rank)
            update_rival_stats(session)
    if book.stalker and not session.is_locked("stalker/stats"):
        level = book.stalker.over.level or 0
        if session.get_recorded_value("stalker:level") not in (None, str(level)):
            rng = create_rng(book.seed, "stalker/stats", level)
            session.update_value(
                "stalker/hits", get_system(book.options.system).roll_stalker_hits(rng, level)
            )
            update_stalker_stats(session)


def update_rival_stats(session: EditSession) -> None:
    book, system = session.book, get_system(session.book.options.system)
    if book.rival:
        stats = system.roll_rival_stats(create_rng(book.seed, "rival/stats"), book.rival.rank)
        session.update_value("rival/stats", mark_game_terms(system.id, stats))


def update_stalker_stats(session: EditSession) -> None:
    stalker, system = session.book.stalker, get_system(session.book.options.system)
    if stalker:
        stats = system.format_stalker_stats(stalker.hits, stalker.over.level or 0)
        session.update_value("stalker/stats", mark_game_terms(system.id, stats))


def list_missing_spell_ids(book: Book) -> list[str]:
    """Return the ids that are referred to, but that no spell has."""
    links: list[KnownSpell | KeySpell] = [*list_spell_links(book).values(), *book.secret.key_spells]
    return sorted({link.spell_id for link in links if link.spell_id and not book.get_spell(link.spell_id)})


def recreate_spell(context: GenerationContext, book: Book, spell_id: str) -> Spell:
    """Generate a substitute for a spell that was deleted from the file, from what its references record."""
    known_spell = next((link for link in list_spell_links(book).values() if link.spell_id == spell_id), None)
    candidates = (
        list_named_candidates(context, [known_spell.effect_id], [known_spell.level or 0])
        if known_spell
        else []
    )
    generator = context.create_generator(f"{spell_id}/substitute")
    spell = generate_private_spell(generator, SpellPlan(candidates=tuple(candidates)))
    return spell.model_copy(
        update={"id": spell_id, "name": strip_markup(known_spell.name) if known_spell else spell.name}
    )


def release_spell(session: EditSession, context: GenerationContext, old_spell: Spell) -> None:
    """Update everything that depended on `old_spell`, whose page has been removed or has a new effect."""
    generator = context.create_generator(f"{old_spell.id}/release")
    private_spell = detach_mentions(old_spell, old_spell.id).model_copy(update={"id": STANDALONE_ID})
    key_spell = _detach_key_spell(session, generator, old_spell.id)
    if key_spell and all(leaf.kind != "stub" for leaf in session.book.leaves):
        session.set_value("leaves", (*session.book.leaves, create_stub(old_spell)))
    scheme_spell = describe_torn_spell(key_spell) if key_spell else summarize_spell(private_spell)
    if session.book.get_spell(old_spell.id) is None:
        _detach_memorised_spell(session, old_spell.id, private_spell)
    if (rival := session.book.rival) and rival.seeks.spell_id == old_spell.id:
        _retarget_rival(session, generator, rival, scheme_spell, is_key_spell=key_spell is not None)
    _retarget_stalker(
        session, old_spell.id, private_spell, was_sought=bool(rival and rival.seeks.spell_id == old_spell.id)
    )
    _detach_familiar(session, old_spell, private_spell)


def _detach_key_spell(session: EditSession, generator: TextGenerator, spell_id: str) -> KeySpell | None:
    book = session.book
    key_spell = next((entry for entry in book.secret.key_spells if entry.spell_id == spell_id), None)
    if key_spell is None:
        return None
    session.set_value(f"secret/key_spells/{key_spell.id}/spell_id", None)
    owner = book.last_owner
    voice = generator.context.library.list_entries("voices", Voice)[0]  # A stub note does not use the voice.
    generator.set_year(owner.year)
    note = write_stub_note(generator, Annotator(owner, book.owners.index(owner) + 1, voice, None))
    if all(endnote.id != note.id for endnote in book.endnotes):
        session.insert_endnote(note)
    return key_spell


def _detach_memorised_spell(session: EditSession, spell_id: str, private_spell: Spell) -> None:
    for index, known_spell in enumerate(session.book.rival.spells if session.book.rival else ()):
        if known_spell.spell_id == spell_id:
            _replace_link(session, f"rival/spells/{index}", summarize_spell(private_spell))


def _retarget_rival(
    session: EditSession,
    generator: TextGenerator,
    rival: Rival,
    scheme_spell: KnownSpell,
    *,
    is_key_spell: bool,
) -> None:
    """Select the rival's new target spell. A retained scheme still uses `scheme_spell`."""
    book, memorised_ids = session.book, [known_spell.spell_id for known_spell in rival.spells]
    target_spell, max_level = book.get_spell(rival.seeks.spell_id), RANKS[rival.rank].max_spell_level
    if target_spell is None or (is_key_spell and not session.is_locked("rival/magic")):
        target_spell = select_sought_spell(generator, book, max_level, memorised_ids)
        if get_level(target_spell) > max_level and (
            session.is_locked("rival/magic") or session.is_edited("rival/rank")
        ):
            target_spell = select_sought_spell(generator, book, max_level)
    _replace_link(session, "rival/seeks", refer_to_spell(target_spell))
    if target_spell.id in memorised_ids:
        substitute_spell = generate_private_spell(generator, SpellPlan(max_level=max_level))
        _detach_memorised_spell(session, target_spell.id, substitute_spell)
    if rival.idea or session.is_locked("rival/scheme") or session.is_edited("rival/scheme"):
        session.set_value("rival/uses", rival.uses or scheme_spell)
    else:
        rival_mention = mention_person(Character(id="rival", name=rival.name, pronoun=rival.pronoun))
        session.update_fields(
            "rival",
            scheme=expand_rival_effect_text(generator, target_spell, "scheme", rival_mention),
            uses=None,
        )


def _retarget_stalker(session: EditSession, spell_id: str, private_spell: Spell, *, was_sought: bool) -> None:
    stalker, rival = session.book.stalker, session.book.rival
    if (
        not stalker
        or stalker.over.spell_id != spell_id
        or (session.book.get_spell(spell_id) and not was_sought)
    ):
        return
    if rival and rival.seeks.spell_id:
        session.set_value("stalker", rebind_mentions(stalker, spell_id, rival.seeks.spell_id))
    _replace_link(session, "stalker/over", rival.seeks if rival else summarize_spell(private_spell))


def _detach_familiar(session: EditSession, old_spell: Spell, private_spell: Spell) -> None:
    """Embed `old_spell` in the familiar's record, unless its page now has another spell of the same theme."""
    familiar, new_spell = session.book.familiar, session.book.get_spell(old_spell.id)
    if not familiar or familiar.grants.spell_id != old_spell.id:
        return
    if new_spell is None or new_spell.theme_id != old_spell.theme_id or session.is_locked("familiar/form"):
        familiar = replace(detach_mentions(familiar, old_spell.id), spell=remove_notes(private_spell))
        session.set_value("familiar", familiar)
        _replace_link(session, "familiar/grants", summarize_spell(private_spell))


def _replace_link(session: EditSession, path: str, known_spell: KnownSpell) -> None:
    session.discard_edits(f"{path}/spell_id")
    session.update_value(path, known_spell)
