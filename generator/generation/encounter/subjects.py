"""Generates the rival, stalker, familiar or spell that an encounter is about, and summarizes its rules."""

import re
from copy import replace

from generator.content.schema import tables
from generator.content.situations import SUBJECT_TABLES
from generator.generation.book_context import generate_private_spell
from generator.generation.spell.candidates import list_named_candidates
from generator.generation.spell.draft import SpellPlan
from generator.generation.spell.summary import summarize_spell
from generator.model.book import Character
from generator.model.encounter import Detail, Subject, Summary
from generator.model.entities import Familiar, Rival, Stalker
from generator.model.spell import TokenSpell
from generator.systems.token import odds as token_odds
from generator.text.english import capitalize_first
lazy from generator.content.schema.concept import FamiliarConcept, RivalConcept
lazy from generator.content.schema.creature import StalkerIdea
lazy from generator.content.schema.evidence import Cause
lazy from generator.content.schema.situation import Situation
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.encounter.planning import Target
lazy from generator.generation.entities.familiar import generate_familiar
lazy from generator.generation.entities.rival import SCHEME_DAYS, RivalRequest, generate_rival
lazy from generator.generation.entities.stalker import StalkerRequest, generate_stalker
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Book
lazy from generator.model.entities import KnownSpell
lazy from generator.model.spell import Spell
lazy from generator.systems.terms import Status

_STATUSES: dict[str, Status] = {"crowd": "congested", "revival": "discontinued", "taint": "obscure"}
# A Plebeian spell is summarized by its description and its uses up to this Cost.
_MAX_SUMMARIZED_COST = 2
_MAX_CAUSE_AGE = 6


def generate_subject(
    context: GenerationContext, situation: Situation, book: Book | None, target: Target | None
) -> Subject | None:
    if situation.kind == "sale":
        return None
    generator = context.create_generator(f"subject/{situation.id}")
    entity = target.entity if target else _generate_entity(generator, situation, book)
    match entity:
        case Rival():
            subject = _describe_rival(entity, book)
        case Stalker():
            subject = _describe_stalker(entity, target.quarry if target else "")
        case Familiar():
            subject = _describe_familiar(entity, book)
        case _:
            summary = _summarize_subject_spell(generator, situation, entity, book if target else None)
            subject = Subject(summary=summary, slots={"spell": f"“{entity.name}”", "patron": entity.patron})
    return replace(subject, constraints=target.constraints if target else None)


def list_entry_keys(subject: Subject) -> list[str]:
    """Return the keys that the pack entry of `subject` may have."""
    return [
        f"{table.schema.__name__.lower()}/{subject.summary.content_id}" for table in SUBJECT_TABLES.values()
    ]


def _generate_entity(
    generator: TextGenerator, situation: Situation, book: Book | None
) -> Rival | Stalker | Familiar | Spell:
    context = generator.context.derive_context(str(generator.rng.getrandbits(48)))

    def select_concept[E: (RivalConcept, StalkerIdea, FamiliarConcept)](table: tables.Table[E]) -> E | None:
        if not situation.suits:
            return None
        return generator.select_entry(table, lambda concept: concept.id in situation.suits)

    match situation.kind:
        case "rival":
            return generate_rival(context, book, RivalRequest(concept=select_concept(tables.RIVALS)))
        case "stalker":
            request = StalkerRequest(idea=select_concept(tables.STALKER_IDEAS), hunts_anywhere=True)
            return generate_stalker(context, book, request=request)
        case "familiar":
            return generate_familiar(context, book, concept=select_concept(tables.FAMILIARS))
        case _:
            candidates = tuple(list_named_candidates(context, situation.effects))
            return generate_private_spell(generator, SpellPlan(_STATUSES[situation.kind], candidates))


def build_details(*pairs: tuple[str, str]) -> tuple[Detail, ...]:
    """Return a detail for each (label, text) pair whose text is not empty."""
    return tuple(Detail(label=label, text=text) for label, text in pairs if text)


def _format_spell_name(name: str, spell_id: str | None, book: Book | None) -> str:
    page_number = book.get_page_number(spell_id) if book else None
    return f"{name} (page {page_number})" if page_number else name


def _describe_known_spell(known_spell: KnownSpell, book: Book | None) -> tuple[str, str]:
    """Return the spell's name and its main rules: a Token spell's effect, or a Plebeian one's cheapest uses."""
    name = _format_spell_name(known_spell.name, known_spell.spell_id, book)
    if book and known_spell.spell_id and (spell := book.get_spell(known_spell.spell_id)):
        known_spell = summarize_spell(spell)
    rule_lines = known_spell.text.splitlines()
    if known_spell.level is None:
        return name, " ".join(rule_lines[: _MAX_SUMMARIZED_COST + 1])
    # The last field of `stats` is the status, which does not affect a caster in an encounter.
    parameters = known_spell.stats.rpartition("; ")[0]
    return name, " ".join([f"{parameters}."] * bool(parameters) + rule_lines[:1])


def _describe_rival(rival: Rival, book: Book | None) -> Subject:
    known_spell = rival.uses or rival.seeks
    details = build_details(
        ("Look", rival.look),
        ("Speech", rival.speech),
        ("Scheme", f"{rival.idea} {rival.scheme}" if rival.idea else f"To {rival.scheme}."),
        _describe_known_spell(known_spell, book),
    )
    scheme_day = next((day for day in SCHEME_DAYS if day in rival.scheme), "the day of the scheme")
    subtitle = f"The rival. Tomorrow is {scheme_day}."
    summary = Summary(content_id=rival.concept_id, name=rival.name, subtitle=subtitle, details=details)
    return Subject(
        summary=summary,
        slots={"spell": f"“{known_spell.name}”"},
        role=rival.trade,
        stats=rival.stats,
        character=Character(id="rival", name=rival.name, pronoun=rival.pronoun),
    )


def _describe_stalker(stalker: Stalker, quarry: str) -> Subject:
    details = build_details(
        (
            "What it is",
            stalker.summary or f"{stalker.idea} {stalker.rule} {stalker.reveal} {stalker.riddance}",
        ),
        ("Learning this", "Study its traces for a round."),
        ("Errand", stalker.errand),
        ("Its blow", stalker.attack),
        ("Revealed", stalker.seen),
        ("Sent by", f"{stalker.sender}."),
    )
    subtitle = f"The stalker. Its quarry is {quarry or 'the player character who cast a spell last'}."
    summary = Summary(content_id=stalker.idea_id, name=stalker.name, subtitle=subtitle, details=details)
    slots = {"stalker": _format_inline_name(stalker.name), "sender": stalker.sender.partition(",")[0]}
    return Subject(summary=summary, slots=slots, role="an invisible stalker", stats=stalker.stats)


def _describe_familiar(familiar: Familiar, book: Book | None) -> Subject:
    spell_name = _format_spell_name(familiar.grants.name, familiar.grants.spell_id, book)
    spell = familiar.spell or (book.get_spell(familiar.grants.spell_id or "") if book else None)
    spell_summary = ""
    if isinstance(spell, TokenSpell):
        parameters = summarize_spell(spell).stats.rpartition("; ")[0]
        spell_summary = f"{parameters}. {spell.summary}"
    elif spell:
        spell_summary = f"Cost 1: {spell.uses[0]}"
    details = build_details(
        ("What it is", f"{familiar.idea} {familiar.look}".strip()),
        ("Voice", familiar.voice),
        ("Its fee", f"{capitalize_first(familiar.appetite)}, {familiar.schedule}. {familiar.play}".strip()),
        *zip(("Two missed (now)", "Three missed"), familiar.missed[1:], strict=False),
        (f"Grants {spell_name}", spell_summary),
    )
    summary = Summary(
        content_id=familiar.concept_id, name=familiar.name, subtitle="The familiar.", details=details
    )
    slots = {"familiar": _format_inline_name(familiar.name), "spell": f"“{familiar.grants.name}”"}
    # The rest of `stats` is the rule for its spell.
    return Subject(summary=summary, slots=slots, role=familiar.form, stats=familiar.stats.partition(". ")[0])


def _format_inline_name(name: str) -> str:
    return re.sub(r"^The ", "the ", name)


def _summarize_subject_spell(
    generator: TextGenerator, situation: Situation, spell: Spell, book: Book | None
) -> Summary:
    name, rules = _describe_known_spell(summarize_spell(spell, in_book=book is not None), book)
    subtitle, details = f"A spell of {spell.patron}, {spell.epithet}.", [("Effect", rules)]
    if situation.needs_availability and isinstance(spell, TokenSpell):
        details = [
            ("Effect", f"Level {spell.level}, DC {spell.dc}; {spell.time}; {spell.range}. {spell.summary}")
        ]
        details += _describe_failure(generator, situation, spell, is_in_book=book is not None)
    return Summary(content_id=spell.effect_id, name=name, subtitle=subtitle, details=build_details(*details))


def _describe_failure(
    generator: TextGenerator, situation: Situation, spell: TokenSpell, *, is_in_book: bool
) -> list[tuple[str, str]]:
    """Return why `spell` fails and what ends that, unless the situation states both."""
    cause, remedy = spell.secret.cause, spell.secret.remedy or spell.secret.lead
    if situation.has_own_cause:
        cause = remedy = ""
    elif situation.suits and not is_in_book:
        cause, remedy = _write_cause(
            generator, generator.select_entry(tables.CAUSES, lambda cause: cause.id in situation.suits), spell
        )
    # Without `suits`, the remedy's people and locations are not on the encounter's map.
    label_suffix = "" if situation.suits else " (later, elsewhere)"
    if situation.kind == "revival":
        return [("Withdrawn", f"It never connects. {cause}".strip()), (f"To revive it{label_suffix}", remedy)]
    threshold = spell.compute_threshold(generator.context.options.region)
    percent = token_odds.get_status_connect_percent("congested", threshold)
    odds = f"It connects on a d100 roll of {percent} or less." if percent else "Here, it never connects."
    return [("Congested", f"{odds} {cause}".strip()), (f"To clear the line{label_suffix}", remedy)]


def _write_cause(generator: TextGenerator, cause: Cause, spell: TokenSpell) -> tuple[str, str]:
    last_year = generator.facts.year if generator.context.is_modern else None
    year = (last_year or spell.secret.since or _MAX_CAUSE_AGE) - generator.rng.randint(0, _MAX_CAUSE_AGE)
    slots = {
        "year": generator.context.options.format_year(max(year, cause.since or 1)),
        "patron": spell.patron,
    }
    return generator.expand_rule(cause.text, **slots), generator.expand_rule(
        cause.remedy or cause.lead, **slots
    )
