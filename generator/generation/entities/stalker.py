"""Generates an invisible stalker, whose rule, reveal and riddance come from one `StalkerIdea`."""

from copy import replace
from typing import NamedTuple

from generator.content.schema import tables
from generator.generation.entities.rival import generate_rival
from generator.generation.people import mention_person
from generator.model.appearance import Prop
from generator.model.book import Character
from generator.model.entities import Sign, Stalker
from generator.systems.calendar import HOURS_PER_DAY, MIN_DAYS_FOR_DAILY_SIGNS, list_sign_hours
from generator.systems.plebeian.toll import DELAY_DAYS
from generator.text import english
from generator.text.markup import mark_text
lazy from generator.content.schema.creature import StalkerIdea
lazy from generator.generation.context import GenerationContext
lazy from generator.model.book import Book
lazy from generator.model.entities import Rival


class StalkerRequest(NamedTuple):
    """Values that a stalker must have. With `hits`, it answers a Plebeian Calling of that Toll."""

    hits: int | None = None
    days: int | None = None
    idea: StalkerIdea | None = None
    hunts_anywhere: bool = False


def generate_stalker(
    context: GenerationContext,
    book: Book | None = None,
    sender: Rival | None = None,
    request: StalkerRequest = StalkerRequest(),  # noqa: B008  It is immutable.
    *,
    is_embedded: bool = False,
) -> Stalker:
    generator, system = context.create_generator("stalker"), context.system
    sender = sender or (book and book.rival) or context.carry_over.rival or generate_rival(context, book)
    has_sender_reason = bool(sender.sending) and request.hits is None
    # Without a reason of the sender's own, it is sent over a spell that both the sender and the players have.
    shared_spells = (known_spell for known_spell in sender.spells if known_spell.spell_id or not book)
    trigger_spell = sender.seeks if has_sender_reason else next(shared_spells, sender.seeks)
    if is_embedded and trigger_spell.spell_id:
        trigger_spell = replace(trigger_spell, stats="", text="")
    sender_mention = mention_person(Character(id="rival", name=sender.name, pronoun=sender.pronoun))
    generator.slots |= {"rival": sender_mention, "spell": f"“{trigger_spell.name}”"}
    idea = request.idea or generator.select_entry(
        tables.STALKER_IDEAS, None, lambda idea_entry: idea_entry.anywhere or not request.hunts_anywhere
    )
    rolled_days, level = DELAY_DAYS.roll_total(generator.rng), trigger_spell.level or 0
    arrival_days = rolled_days if request.days is None else request.days
    hit_count = request.hits or system.roll_stalker_hits(generator.rng, level)
    expand_rule = generator.expand_rule
    if has_sender_reason:
        reason = sender.sending
    else:
        reason = expand_rule(
            generator.select_entry(
                tables.SENDINGS, lambda idea_entry: idea_entry.system in (None, system.id)
            ).text
        )
    return Stalker(
        system=system.id,
        name=expand_rule(idea.name),
        seal=sender.seal,
        idea_id=idea.id,
        summary=expand_rule(idea.summary),
        sender=f"{sender_mention.get_form('name')}, {mark_text('rival:trade', sender.trade)}",
        over=trigger_spell,
        why=reason,
        errand=expand_rule(generator.rng.choice(idea.errands)),
        hits=hit_count,
        stats=expand_rule(system.format_stalker_stats(hit_count, level)),
        attack=expand_rule(idea.attack),
        arrives=arrival_days,
        signs=tuple(
            Sign(when=time_text, text=expand_rule(sign))
            for time_text, sign in zip(list_sign_times(arrival_days), idea.signs, strict=True)
        ),
        idea=expand_rule(idea.idea),
        rule=expand_rule(idea.rule),
        reveal=expand_rule(idea.reveal),
        seen=expand_rule(idea.seen),
        riddance=expand_rule(idea.riddance),
        handout=Prop(kind="note", heading="", lines=(expand_rule(idea.witness),)),
    )


def list_sign_times(days: int) -> list[str]:
    """Return the times of the three signs, for a stalker that arrives in `days` days."""
    unit, unit_hours = ("day", HOURS_PER_DAY) if days >= MIN_DAYS_FOR_DAILY_SIGNS else ("hour", 1)
    return [f"{english.format_count(hours // unit_hours, unit)} before" for hours in list_sign_hours(days)]
