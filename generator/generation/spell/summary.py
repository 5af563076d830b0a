"""Short descriptions of spells, for the entities that know or grant them."""

from copy import replace

from generator.generation.mentions import mention_spell
from generator.model.entities import KnownSpell
from generator.model.spell import TokenSpell
from generator.systems.terms import WORKING_STATUSES
from generator.systems.token import odds as token_odds
lazy from generator.model.spell import Spell
lazy from generator.systems.terms import Region, Status

MAX_RELIABILITY = 3
_RELIABILITY = {
    "obscure": MAX_RELIABILITY,
    "dangerous": MAX_RELIABILITY,
    "fleeting": 2,
    "congested": 1,
    "discontinued": 0,
}
_REGION_LABELS: dict[Region, str] = {
    "urban": "urban",
    "rural": "rural",
    "nexus": "nexus",
    "none": "elsewhere",
}


def get_status(spell: Spell) -> Status:
    return spell.secret.status if isinstance(spell, TokenSpell) else "obscure"


def get_level(spell: Spell) -> int:
    return spell.level if isinstance(spell, TokenSpell) else 0


def has_working_status(spell: Spell) -> bool:
    return get_status(spell) in WORKING_STATUSES


def get_reliability(spell: Spell) -> int:
    """Rank how surely a spell connects, from 0 to MAX_RELIABILITY."""
    return _RELIABILITY[get_status(spell)]


def refer_to_spell(spell: Spell) -> KnownSpell:
    """Return a reference to a page of the book."""
    level = spell.level if isinstance(spell, TokenSpell) else None
    return KnownSpell(
        spell_id=spell.id, level=level, name=mention_spell(spell, "name"), effect_id=spell.effect_id
    )


def summarize_spell(spell: Spell, *, in_book: bool = False) -> KnownSpell:
    """Return a summary that is complete without the book."""
    if isinstance(spell, TokenSpell):
        casting_parameters = (spell.time, spell.range, spell.duration, spell.save and f"save: {spell.save}")
        stats = "; ".join(
            filter(
                None, (f"Level {spell.level}, DC {spell.dc}", *casting_parameters, _describe_status(spell))
            )
        )
        restrictions = (
            spell.limit and f"Limit: {spell.limit}",
            spell.drawback and f"Drawback: {spell.drawback}",
        )
        text = f"{spell.effect}\n{' '.join(filter(None, restrictions))}".strip()
    else:
        stats = f"The magic of {spell.subject}"
        uses_text = "\n".join(f"Cost {cost}: {use_text}" for cost, use_text in enumerate(spell.uses, 1))
        text = "\n".join(filter(None, (spell.effect, uses_text, f"{spell.ruling} {spell.limit}".strip())))
    reference = replace(refer_to_spell(spell), stats=stats, text=text)
    return reference if in_book else replace(reference, spell_id=None, name=spell.name)


def _describe_status(spell: TokenSpell) -> str:
    status = spell.secret.status
    if status != "congested":
        return status + ", so no check" * (status == "obscure")
    thresholds = (
        f"{label} {token_odds.format_threshold(spell.compute_threshold(region))}"
        for region, label in _REGION_LABELS.items()
    )
    return f"congested, with thresholds of {', '.join(thresholds)}"
