"""The generation context of a saved book, and spells generated beside one."""

from copy import replace
lazy from collections.abc import Iterable, Sequence

from generator.content.schema import tables
from generator.content.schema.premise import Premise
from generator.errors import GrimoireError
from generator.generation.mentions import TORN_SPELL_FORMS, get_spell_forms, mention_year
from generator.generation.ownership_history import (
    build_owner_slots,
    list_owners_in_order,
    restore_ownership_history,
)
from generator.generation.patron import restore_patron
from generator.generation.people import generate_character, list_name_keys, mention_person
from generator.generation.spell.assembly import STANDALONE_ID, generate_spell, generate_standalone_spell
from generator.generation.spell.candidates import list_named_candidates
from generator.generation.usage import UsageTracker
from generator.generation.world import apply_world, resolve_subjects
from generator.model.record import iter_strings
from generator.model.spell import TokenSpell
from generator.text import english
from generator.text.markup import Mention, mark_text, strip_markup
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.spell.draft import SpellPlan
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Book, Character, Owner
lazy from generator.model.oneshot import OneShot
lazy from generator.model.spell import Spell

_TRACKED_ENTRY_KINDS = (
    "premise/",
    "story/",
    "plot/",
    "agenda/",
    "cause/",
    "rivalconcept/",
    "familiarconcept/",
    "stalkeridea/",
)


def find_premise(context: GenerationContext, book: Book) -> Premise | None:
    """Return the premise of `book`, if it has a written one that still fits its owners."""
    if book.premise_id not in context.library.get_index("premises"):
        return None
    premise = context.library.get_entry("premises", book.premise_id, Premise)
    return premise if len(premise.owners) == len(book.owners) else None


def build_story_slots(
    compiler: Character, year: int, owners: Sequence[Owner], cast: Iterable[Character]
) -> dict[str, str]:
    slots = {
        "compiler": mention_person(compiler),
        "year0": mention_year(compiler.id, year),
        **build_owner_slots(owners),
    }
    return slots | {person.id.removeprefix("cast-"): mention_person(person) for person in cast}


def derive_book_context(
    context: GenerationContext, book: Book, *, skipped_spell_id: str = ""
) -> GenerationContext:
    """Return `context` with the facts, entities and usage of `book`, apart from one spell that is being replaced."""
    subjects = resolve_subjects(context.library, context.options.subjects) or book.subjects
    context = replace(
        context, tone=context.options.tone or book.tone, usage=_build_usage(book, skipped_spell_id)
    )
    context = apply_world(context, book.location or _get_default_town(context), subjects, book.secret.tags)
    slots = build_story_slots(book.compiler, book.compiler.year, list_owners_in_order(book), book.cast)
    slots |= {
        "site": mark_text("book:site", book.secret.site),
        "nexus": mark_text("book:nexus", book.secret.nexus),
    }
    for number, key_spell in enumerate(book.secret.key_spells, 1):
        spell = book.get_spell(key_spell.spell_id)
        forms = get_spell_forms(spell, book.get_page_number(spell.id)) if spell else TORN_SPELL_FORMS
        slots[f"spell{number}"] = Mention(key_spell.id, forms, "quoted")
    return replace(context, slots={**context.slots, **slots})


def _get_default_town(context: GenerationContext) -> str:
    """Return the town for new text in a book that has no location, such as one migrated from format 1."""
    locales, setting = context.library.get_table(tables.LOCALES), context.options.effective_setting
    return next((locale.towns[0] for locale in locales if locale.matches_setting(setting)), "the town")


def _build_usage(book: Book, skipped_spell_id: str) -> UsageTracker:
    spells = [
        spell
        for spell in (*book.spells, *([book.scroll.spell] if book.scroll else []))
        if spell.id != skipped_spell_id
    ]
    usage = UsageTracker(
        entries=set(book.history.used_entries.split()),
        themes={spell.theme_id for spell in spells},
        effects={spell.effect_id for spell in spells},
    )
    for path, text in iter_strings((*spells, *book.owners, *book.endnotes)):
        if "signs" not in path:
            usage.record_text(text)
    for person in (book.compiler, *book.owners, *book.cast):
        usage.names.update(list_name_keys(person.name))
    for spell in spells:
        usage.counts["patron names"] += strip_markup(spell.patron) in strip_markup(spell.name)
        usage.counts["exceptional"] += (
            isinstance(spell, TokenSpell) and spell.level > book.options.allowed_levels[-1]
        )
    return usage


def list_seen_keys(record: Book | OneShot) -> list[str]:
    """Return the keys that `--avoid` excludes: effects, and entries that players would recognise."""
    book = record if record.kind == "book" else record.book
    spells = [
        *book.spells,
        *(source_record.scroll.spell for source_record in (record, book) if source_record.scroll),
    ]
    seen_keys = [spell.effect_id for spell in spells]
    for source_record in (record, book):
        known_spells = [
            *(source_record.rival.spells if source_record.rival else ()),
            *([source_record.familiar.grants] if source_record.familiar else []),
        ]
        seen_keys += [known_spell.effect_id for known_spell in known_spells if known_spell.effect_id]
    seen_keys += [
        f"story/{book.secret.story_id}",
        *(f"voice/{owner.secret.voice_id}" for owner in book.owners),
    ]
    seen_keys += [f"agenda/{patron.secret.agenda_id}" for patron in book.patrons]
    seen_keys += [f"plot/{plot_id}"] if (plot_id := getattr(record, "plot_id", None)) else []
    return seen_keys + [
        key for key in book.history.used_entries.split() if key.startswith(_TRACKED_ENTRY_KINDS)
    ]


def mention_last_owner(generator: TextGenerator, book: Book | None) -> Mention:
    return mention_person(book.last_owner if book else generate_character(generator, "loose-owner"), "name")


def mention_unconfined_owner(generator: TextGenerator, book: Book | None) -> Mention:
    """Mention the latest owner who could go out, for general text that may assume so."""
    premise = find_premise(generator.context, book) if book else None
    if not book or not premise:
        return mention_last_owner(generator, book)
    owners = [
        owner
        for owner, script in zip(list_owners_in_order(book), premise.owners, strict=True)
        if not script.confined
    ]
    return mention_person((owners or [book.last_owner])[-1], "name")


def generate_private_spell(generator: TextGenerator, plan: SpellPlan) -> Spell:
    """Generate a spell from outside the book, of a theme that is not yet used."""
    context, usage = generator.context, generator.context.usage
    private_usage = UsageTracker(entries=usage.entries, themes=usage.themes, effects=usage.effects)
    context = replace(
        context.derive_context(str(generator.rng.getrandbits(48))), usage=private_usage, rerolls={}
    )
    return generate_standalone_spell(context, plan)


def generate_extra_page(generator: TextGenerator, book: Book, plan: SpellPlan) -> Spell:
    """Generate one more spell from a book's patrons, annotated by its owners."""
    context = generator.context.derive_context(str(generator.rng.getrandbits(48)))
    if not (
        patrons := [patron for patron in book.patrons if patron.origin in context.list_allowed_origins()]
    ):
        origin_names = english.join_words(sorted({patron.origin for patron in book.patrons}))
        raise GrimoireError(
            f"the allowed origins exclude the source book's patron origins ({origin_names}): "
            "pass one of them as --origin, or pass the book's --pack"
        )
    premise = find_premise(context, book)
    patron = restore_patron(context, generator.rng.choice(patrons), premise)
    return generate_spell(
        context, STANDALONE_ID, patron, restore_ownership_history(context, book, premise), plan
    )


def expand_rival_effect_text(
    generator: TextGenerator, spell: Spell, field: str, rival: Mention, cost_index: int = -1
) -> str:
    """Expand the `scheme` or `ploy` of a spell's effect for one rival. A Plebeian spell uses one of its Costs."""
    candidates = list_named_candidates(generator.context, [spell.effect_id], range(7))
    if not candidates:  # Its pack is not loaded.
        return {"scheme": "settle an old score", "ploy": "It works as printed."}[field]
    effect = candidates[min(cost_index, len(candidates) - 1)].effect
    slots = {
        slot: generator.expand_rule(rule) for slot, rule in effect.get_slot_values(effect.levels[0]).items()
    }
    return generator.expand_rule(getattr(effect, field), **slots, rival=rival, patron=spell.patron)
