"""Generates an encounter's treasure."""

from generator.generation.encounter.subjects import build_details
from generator.generation.world import format_money
from generator.model.encounter import Summary, Treasure
from generator.model.spell import TokenSpell
from generator.systems.party import list_treasure_values
from generator.systems.prices import convert_price
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.entities.items import generate_focus, generate_scroll
lazy from generator.model.book import Book
lazy from generator.model.encounter import TreasureKind
lazy from generator.model.entities import Scroll


def generate_treasure(
    context: GenerationContext,
    kind: TreasureKind,
    book: Book | None,
    previous_treasure: Treasure | None = None,
) -> Treasure:
    """The result has no `text` yet. A sum of money differs from that of `previous_treasure`."""
    rng = context.create_generator("treasure").rng
    if kind == "money":
        amounts = list_treasure_values(context.options.effective_party_level)
        names = [
            format_money(context, convert_price(amount, context.options.effective_setting))
            for amount in amounts
        ]
        previous_name = previous_treasure and previous_treasure.name
        return Treasure(
            kind=kind, name=rng.choice([name for name in names if name != previous_name] or names)
        )
    context = context.derive_context(str(rng.getrandbits(48)))
    if kind == "scroll":
        return Treasure(
            kind=kind, name="the scroll", item=_summarize_scroll(generate_scroll(context, status="obscure"))
        )
    focus = generate_focus(context, book)
    details = build_details(("Power", focus.power), ("Quirk", focus.quirk))
    summary = Summary(content_id=focus.theme_id, name=focus.name, subtitle=focus.look, details=details)
    return Treasure(kind=kind, name=f"the {focus.kind}", item=summary)


def _summarize_scroll(scroll: Scroll) -> Summary:
    spell = scroll.spell
    if isinstance(spell, TokenSpell):
        stats = (
            f"Level {spell.level}, DC {spell.dc}; {spell.time}; {spell.range}; reusable, and always connects."
        )
        rules = spell.effect
    else:
        stats, rules = (
            f"Cost {scroll.cost}, tolerance {scroll.tolerance}.",
            spell.uses[(scroll.cost or 1) - 1],
        )
    details = build_details(("Effect", f"{stats} {rules}"))
    return Summary(content_id=spell.effect_id, name=scroll.name, subtitle=scroll.look, details=details)
