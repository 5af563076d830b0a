"""Applies the price table to generated spells, books, scrolls and foci. Amounts are in present-day money."""

lazy from collections.abc import Iterable

from generator.model.entities import Focus, Scroll
from generator.model.spell import TokenSpell
from generator.systems import prices
lazy from generator.model.book import Book
lazy from generator.model.spell import Spell


def compute_spells_price(spells: Iterable[Spell]) -> int:
    return sum(
        prices.compute_token_spell_price(spell.level, spell.secret.status)
        if isinstance(spell, TokenSpell)
        else prices.PLEBEIAN_SPELL_PRICE
        for spell in spells
    )


def compute_item_price(item: Book | Scroll | Focus) -> int:
    match item:
        case Focus():
            return prices.FOCUS_PRICES[item.grade]
        case Scroll(tolerance=int(tolerance)):
            return prices.PRICE_PER_TOLERANCE * tolerance
        case Scroll():
            return compute_spells_price([item.spell])
        case _:
            return compute_spells_price(item.spells)
