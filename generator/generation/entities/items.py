"""Generates scrolls and foci (wands, staves and orbs)."""

from generator.content.plates import find_portrait
from generator.content.schema import tables
from generator.generation.book_context import (
    generate_extra_page,
    generate_private_spell,
    mention_last_owner,
)
from generator.generation.mentions import mention_spell
from generator.generation.ownership_history import list_owners_in_order
from generator.generation.people import generate_character, mention_person
from generator.generation.spell.draft import SpellPlan
from generator.generation.spell.marginalia import describe_use
from generator.generation.spell.status import STANDALONE_STATUS_WEIGHTS
from generator.generation.spell.summary import get_reliability, has_working_status, summarize_spell
from generator.model.appearance import Prop
from generator.model.entities import Focus, Scroll, Secret
from generator.systems.plebeian.toll import COSTS
from generator.text import english
lazy from generator.content.schema.creature import FocusAppearance
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.spell.candidates import EffectCandidate
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Book, Character
lazy from generator.model.spell import Spell
lazy from generator.systems.terms import FocusKind, Status

_SCROLL_STATUS_WEIGHTS: dict[Status, int] = {**STANDALONE_STATUS_WEIGHTS, "congested": 4, "discontinued": 1}


def generate_scroll(
    context: GenerationContext,
    book: Book | None = None,
    status: Status | None = None,
    max_level: int = 6,
    candidates: tuple[EffectCandidate, ...] = (),
) -> Scroll:
    generator = context.create_generator("scroll")
    default_status = generator.select_key(_SCROLL_STATUS_WEIGHTS)
    plan = SpellPlan(status or default_status, candidates, max_level=max_level)
    spell = generate_extra_page(generator, book, plan) if book else generate_private_spell(generator, plan)
    cost, tolerance = context.system.roll_scroll_statistics(generator.rng)
    if cost:
        spell = _remove_other_uses(spell, cost)
    _bind_provenance(generator, book, spell)
    if book:  # Every owner may have written on it.
        generator.set_year(book.compiler.year)
    name, appearance = format_scroll_name(spell), generator.write_line(tables.SCROLL_APPEARANCES)
    label, secret = _write_provenance(generator, spell, "scroll", name, appearance)
    return Scroll(
        system=context.options.system,
        name=name,
        look=appearance,
        cost=cost,
        tolerance=tolerance,
        spell=spell,
        handout=label,
        secret=secret,
    )


def format_scroll_name(spell: Spell) -> str:
    return f"Scroll of “{spell.name}”"


def _remove_other_uses(spell: Spell, cost: int) -> Spell:
    """A scroll casts one use, so it keeps no anecdote about another Cost."""
    other_uses = {describe_use(other_cost) for other_cost in COSTS if other_cost != cost}
    notes = tuple(note for note in spell.marginalia if spell.secret.clues[note.id] not in other_uses)
    return spell.model_copy(update={"marginalia": notes})


def generate_focus(
    context: GenerationContext,
    book: Book | None = None,
    kind: FocusKind | None = None,
    serving: Spell | None = None,
    *,
    has_plate: bool = True,
) -> Focus:
    """Without `has_plate`, the label has no picture, whose selection reads every object file."""
    generator, system = context.create_generator("focus"), context.system

    def is_eligible_appearance(appearance: FocusAppearance) -> bool:
        is_redundant = (
            serving is not None
            and has_working_status(serving)
            and system.is_availability_focus(appearance.kind)
        )
        allows_fixed = system.has_fixed_foci and not (book or serving)
        return (
            appearance.kind == (kind or appearance.kind)
            and not is_redundant
            and (allows_fixed or not appearance.fixed)
        )

    appearance = generator.select_entry(tables.FOCUS_APPEARANCES, is_eligible_appearance)
    needs_congestion = system.is_availability_focus(appearance.kind)
    if book and not serving:
        serving = max(
            generator.shuffle_items(book.spells),
            key=lambda spell: (has_working_status(spell) != needs_congestion, get_reliability(spell)),
        )
    spell = serving or generate_private_spell(
        generator, SpellPlan("congested" if needs_congestion else "obscure")
    )
    crafter = _bind_provenance(generator, book, spell)
    powers: tuple[int, ...]
    if appearance.fixed:
        name, subject, grade, powers = (
            appearance.fixed.name,
            appearance.fixed.subject,
            "famous",
            appearance.fixed.powers,
        )
    else:
        name, subject = (
            f"The {crafter.surname} {generator.expand_rule(appearance.noun)}",
            spell.subject,
        )
        grade, powers = system.roll_focus_statistics(generator.rng, appearance.kind)
    description = generator.expand_rule(appearance.text)
    label, secret = _write_provenance(
        generator, spell, appearance.kind, name, description, has_plate=has_plate
    )
    power = generator.expand_rule(system.format_focus_power(appearance.kind, powers))
    return Focus(
        kind=appearance.kind,
        system=system.id,
        name=name,
        seal=spell.seal,
        look=description,
        grade=grade,
        theme_id="" if appearance.fixed else spell.theme_id,
        subject=subject,
        serves=None
        if appearance.fixed
        else summarize_spell(spell, in_book=book is not None and spell in book.spells),
        powers=powers,
        power=f"For the magic of {subject if appearance.fixed else mention_spell(spell, 'subject')}: {power}.",
        quirk=generator.write_line(tables.QUIRKS),
        handout=label,
        secret=secret,
    )


def describe_focus(focus: Focus) -> str:
    return f"{focus.name}, {english.add_article(focus.grade)} {focus.kind}. {focus.look} {focus.power}"


def _bind_provenance(generator: TextGenerator, book: Book | None, spell: Spell) -> Character:
    crafter = generate_character(generator, "maker")
    generator.slots |= {
        "maker": mention_person(crafter, "name"),
        # The first owner, since any later one may have written on a scroll.
        "owner": mention_person(list_owners_in_order(book)[0], "name")
        if book
        else mention_last_owner(generator, None),
        "patron": spell.patron,
    }
    return crafter


def _write_provenance(
    generator: TextGenerator, spell: Spell, kind: str, name: str, appearance: str, *, has_plate: bool = True
) -> tuple[Prop, Secret]:
    history = generator.select_entry(tables.HISTORIES)
    label = Prop(
        kind="label",
        heading=name,
        lines=(appearance, generator.expand_rule(history.label)),
        signed=f"No. {generator.rng.randint(11, 480)}",
        plate=find_portrait(generator.context.library, appearance, f"item:{kind}") if has_plate else None,
    )
    glosses = {
        "maker": "made it",
        "owner": "is a former owner",
        "patron": f"({spell.epithet}) is the {spell.origin_name} patron of its magic",
    }
    # The label introduces the people that it names, but not a patron.
    unexplained_slots = [
        slot
        for slot in glosses
        if f"#{slot}" in history.label + history.truth
        and (slot == "patron" or f"#{slot}" not in history.label)
    ]
    names = " ".join(f"{generator.slots[slot]} {glosses[slot]}." for slot in unexplained_slots)
    return label, Secret(truth=generator.expand_rule(history.truth), clue=names)
