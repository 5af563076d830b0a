"""Actions on a caster's statistics and known spells."""

from collections.abc import Sequence
from typing import Annotated

from generator.campaign.lookup import find_caster, find_source, find_spell, parse_text
from generator.campaign.parameters import BookName, CasterName
from generator.campaign.session import CampaignSession
from generator.campaign.taint import describe_taint, set_taint
from generator.campaign.timeline import compute_sustained_toll
from generator.errors import GrimoireError
from generator.model.campaign import (
    FAMILIAR_SPELL_ID,
    MAX_CASTERS,
    MAX_INTELLIGENCE,
    MAX_MODIFIER,
    MAX_TOLL,
    Campaign,
    Caster,
)
from generator.model.cast_options import PlebeianParameter, TokenParameter
from generator.model.parameter import Parameter
from generator.systems.token.odds import get_memory_slots
from generator.systems.token.taint import MAX_TAINT
from generator.text.english import join_words

_MODIFIER_BOUNDS = (-MAX_MODIFIER, MAX_MODIFIER)
Bonus = Annotated[int | None, TokenParameter("INT modifier + Occult.", _MODIFIER_BOUNDS)]
Wisdom = Annotated[int | None, TokenParameter("The WIS modifier.", _MODIFIER_BOUNDS)]
Intelligence = Annotated[
    int | None,
    TokenParameter("The INT score, half of which is memory slots.", (1, MAX_INTELLIGENCE), metavar="SCORE"),
]
DieSides = Annotated[int | None, PlebeianParameter("The size of the Action Dice.", (2, 100))]
SpellNames = Annotated[Sequence[int | str], Parameter("Pages or names.", metavar="SPELL")]


def add_caster(
    session: CampaignSession,
    name: Annotated[str, Parameter("The caster's name.")],
    *,
    bonus: Bonus = None,
    wisdom: Wisdom = None,
    intelligence: Intelligence = None,
    sides: DieSides = None,
) -> str:
    """Add a caster, by default with no bonuses, INT 10 and d6s."""
    campaign = session.campaign
    if len(campaign.casters) >= MAX_CASTERS:
        raise GrimoireError(
            f"cannot add '{name[:80]}': the campaign has the maximum of {MAX_CASTERS} casters"
        )
    caster = Caster(name=_parse_unique_name(campaign, "NAME", name))
    _set_statistics(campaign, caster, bonus=bonus, wisdom=wisdom, intelligence=intelligence, die_sides=sides)
    campaign.casters.append(caster)
    return f"{caster.name} joins: {describe_statistics(campaign, caster)}."


def remove_caster(session: CampaignSession, caster: CasterName) -> str:
    """Remove a caster, with their stalkers and debts."""
    campaign = session.campaign
    target = find_caster(campaign, caster)
    campaign.casters.remove(target)
    campaign.hunts = [hunt for hunt in campaign.hunts if hunt.caster != target.name]
    campaign.consequences = [entry for entry in campaign.consequences if entry.caster != target.name]
    return f"{target.name} leaves the campaign."


def update_caster(
    session: CampaignSession,
    caster: CasterName,
    *,
    taint: Annotated[int | None, TokenParameter("The new Taint.", (0, MAX_TAINT))] = None,
    fade: Annotated[int | None, TokenParameter("The days rolled for the Taint to fade.", (1, 30))] = None,
    toll: Annotated[int | None, PlebeianParameter("The new Toll.", (0, MAX_TOLL))] = None,
    bonus: Bonus = None,
    wisdom: Wisdom = None,
    intelligence: Intelligence = None,
    sides: DieSides = None,
    next_roll: Annotated[
        int | None, TokenParameter("The modifier of the next casting roll.", _MODIFIER_BOUNDS)
    ] = None,
    unlock: Annotated[bool, Parameter("End the caster's locks and timed complications.")] = False,
    name: Annotated[str | None, Parameter("A new name.")] = None,
) -> str:
    """Set a caster's Taint, Toll or statistics by hand."""
    campaign = session.campaign
    target = find_caster(campaign, caster)
    if not unlock and {taint, fade, toll, bonus, wisdom, intelligence, sides, next_roll, name} == {None}:
        raise GrimoireError("at least one value is required, such as --taint, --toll or --unlock.")
    if toll is not None and toll < (sustained_toll := compute_sustained_toll(campaign, target)):
        raise GrimoireError(
            f"--toll must be at least the {sustained_toll} that {target.name} sustains, not {toll}. "
            "Run `grimoire campaign resolve` on the spell first."
        )
    _set_statistics(
        campaign,
        target,
        toll=toll,
        bonus=bonus,
        wisdom=wisdom,
        intelligence=intelligence,
        die_sides=sides,
        next_roll_modifier=next_roll,
    )
    if fade is not None or taint not in (None, target.taint):
        set_taint(session, target, target.taint if taint is None else taint, fade)
    if unlock:
        target.locked_spells, target.conditions = [], {}
        session.report_event(f"{target.name} has no locks or timed complications.")
    if name is not None:
        _rename_caster(campaign, target, name)
    return (
        f"{target.name} now has {describe_burden(campaign, target)}; {describe_statistics(campaign, target)}."
    )


def learn_spells(
    session: CampaignSession, caster: CasterName, spells: SpellNames, *, book: BookName = None
) -> str:
    """Memorise spells, up to half the INT score, or master them in Plebeian."""
    campaign = session.campaign
    target, spell_keys = find_caster(campaign, caster), _find_spell_keys(campaign, spells, book)
    for spell_key in spell_keys:
        if spell_key.endswith(f"/{FAMILIAR_SPELL_ID}"):
            raise GrimoireError(
                f"cannot learn {campaign.get_spell_name(spell_key)}: only its familiar grants it."
            )
    target.known_spells = list(dict.fromkeys([*target.known_spells, *spell_keys]))
    _check_memory(campaign, target)
    verb = "memorises" if campaign.system == "token" else "masters"
    return f"{target.name} {verb} {join_words([campaign.get_spell_name(key) for key in spell_keys])}."


def forget_spells(
    session: CampaignSession, caster: CasterName, spells: SpellNames, *, book: BookName = None
) -> str:
    """Remove spells from those that a caster has memorised or mastered."""
    campaign = session.campaign
    target, spell_keys = find_caster(campaign, caster), _find_spell_keys(campaign, spells, book)
    for spell_key in spell_keys:
        if spell_key not in target.known_spells:
            raise GrimoireError(
                f"cannot forget {campaign.get_spell_name(spell_key)}: {target.name} has not learned it."
            )
        target.known_spells.remove(spell_key)
    return f"{target.name} forgets {join_words([campaign.get_spell_name(key) for key in spell_keys])}."


def describe_burden(campaign: Campaign, caster: Caster) -> str:
    return describe_taint(campaign, caster) if campaign.system == "token" else f"Toll {caster.toll}"


def describe_statistics(campaign: Campaign, caster: Caster) -> str:
    if campaign.system != "token":
        return f"Action Dice are d{caster.die_sides}s"
    next_roll_text = f", {caster.next_roll_modifier:+} to the next casting roll" * bool(
        caster.next_roll_modifier
    )
    return f"casts at {caster.bonus:+}, WIS {caster.wisdom:+}, INT {caster.intelligence}{next_roll_text}"


def _find_spell_keys(campaign: Campaign, queries: Sequence[int | str], book: str | None) -> list[str]:
    if not queries:
        raise GrimoireError("SPELL requires at least one page or name.")
    source = find_source(campaign, book) if book else None
    return list(dict.fromkeys(find_spell(campaign, query, source)[1].key for query in queries))


def _parse_unique_name(
    campaign: Campaign, parameter: str, argument: str, renamed_caster: Caster | None = None
) -> str:
    name = parse_text(parameter, argument)
    for caster in campaign.casters:
        if caster is not renamed_caster and caster.name.casefold() == name.casefold():
            raise GrimoireError(f"{parameter} '{name}' must be unique, but the caster {caster.name} exists.")
    return name


def _rename_caster(campaign: Campaign, caster: Caster, argument: str) -> None:
    name = _parse_unique_name(campaign, "--name", argument, caster)
    for hunt in campaign.hunts:
        hunt.caster = name if hunt.caster == caster.name else hunt.caster
    for consequence in campaign.consequences:
        consequence.caster = name if consequence.caster == caster.name else consequence.caster
    caster.name = name


def _set_statistics(campaign: Campaign, caster: Caster, **statistics: int | None) -> None:
    for field_name, field_value in statistics.items():
        if field_value is not None:
            setattr(caster, field_name, field_value)
    _check_memory(campaign, caster)


def _check_memory(campaign: Campaign, caster: Caster) -> None:
    slot_count = get_memory_slots(caster.intelligence)
    if campaign.system == "token" and len(caster.known_spells) > slot_count:
        raise GrimoireError(
            f"{caster.name} can memorise at most {slot_count} spells at INT {caster.intelligence}, "
            f"not {len(caster.known_spells)}. Run `grimoire campaign forget` first."
        )
