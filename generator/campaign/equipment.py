"""Actions on a caster's foci, familiar and payments."""

import re
from typing import Annotated, Literal

from generator.campaign.lookup import find_caster, find_entity, parse_text
from generator.campaign.parameters import CasterName
from generator.campaign.records import get_entity
from generator.campaign.session import CampaignSession
from generator.campaign.threats import resolve_consequence
from generator.errors import GrimoireError
from generator.model.campaign import FAMILIAR_SPELL_ID, Campaign, Caster, HeldFocus, Pact, Source
from generator.model.cast_options import PlebeianParameter
from generator.model.parameter import Parameter
from generator.systems import calendar
from generator.systems.dice import parse_dice
from generator.systems.game_terms import render_game_terms
from generator.systems.registry import get_system
from generator.systems.terms import FocusKind
from generator.systems.token.system import FOCUS_MULTIPLIERS
lazy from generator.model.entities import Familiar, Focus


def give_entity(
    session: CampaignSession,
    caster: CasterName,
    name: Annotated[str, Parameter("The name of a familiar or focus in the campaign.")],
) -> str:
    """Give a caster a familiar or a focus from a book, or one rolled with --campaign."""
    campaign = session.campaign
    target = find_caster(campaign, caster)
    source, kind = find_entity(campaign, name, ("familiar", "focus"))
    entity = get_entity(session.records.load_record(source.digest), kind)
    for holder in campaign.casters:
        held_names = [focus.name for focus in holder.foci.values()]
        if entity.name in held_names or (holder.familiar and holder.familiar.name == entity.name):
            raise GrimoireError(
                f"cannot give {entity.name}: {holder.name} has it. Run `grimoire campaign take` first."
            )
    if not source.is_book:
        source.acquired_day = source.acquired_day or campaign.day
    if kind == "familiar":
        return _start_pact(campaign, target, source, entity)
    focus: Focus = entity
    themes = list(dict.fromkeys(filter(None, (focus.subject, focus.theme_id))))
    return _hold_focus(
        campaign, target, focus.kind, HeldFocus(name=focus.name, themes=themes, powers=list(focus.powers))
    )


def add_focus(
    session: CampaignSession,
    caster: CasterName,
    kind: Annotated[FocusKind, Parameter("The kind of focus.", metavar="wand|staff|orb")],
    power: Annotated[
        int | str,
        Parameter(
            "Token: 1, or 2 for a greater focus. Plebeian: a wand's dice (2d4), a staff's store and "
            "clearing (5/1), or an orb's cut and minimum (1/0)."
        ),
    ],
    *,
    theme: Annotated[str | None, Parameter("The theme or subject that it serves. By default, all.")] = None,
) -> str:
    """Give a caster a focus of your own."""
    campaign = session.campaign
    themes = [parse_text("--theme", theme)] if theme else []
    focus = HeldFocus(name=kind.capitalize(), themes=themes, powers=_parse_powers(campaign, kind, str(power)))
    return _hold_focus(campaign, find_caster(campaign, caster), kind, focus)


def take_entity(
    session: CampaignSession,
    caster: CasterName,
    kind: Annotated[
        Literal["familiar", "wand", "staff", "orb"],
        Parameter("What to take.", metavar="familiar|wand|staff|orb"),
    ],
) -> str:
    """Take away a caster's familiar or focus."""
    target = find_caster(session.campaign, caster)
    removed_entity: Pact | HeldFocus | None
    if kind == "familiar":
        removed_entity, target.familiar = target.familiar, None
    else:
        removed_entity = target.foci.pop(kind, None)
    if not removed_entity:
        raise GrimoireError(f"cannot take the {kind}: {target.name} has none.")
    return f"{target.name} no longer has the {kind} ({removed_entity.name})."


def pay_debt(
    session: CampaignSession,
    caster: CasterName,
    *,
    sacrifice: Annotated[bool, PlebeianParameter("Pay the oldest sacrifice, and not the familiar.")] = False,
) -> str:
    """Pay a caster's familiar, or else their oldest sacrifice."""
    campaign = session.campaign
    target = find_caster(campaign, caster)
    if (pact := target.familiar) and not sacrifice:
        # Arrears are settled first, and a payment with none outstanding covers the next due day.
        if pact.due_day == campaign.day or not pact.miss_count:
            pact.due_day += pact.period_days
        pact.miss_count = 0
        return f"{target.name} pays {pact.name}: {pact.fee}. The next payment is due on day {pact.due_day}."
    for debt in campaign.consequences:
        if debt.kind == "sacrifice" and debt.caster == target.name:
            return resolve_consequence(session, debt.id)
    raise GrimoireError(f"cannot pay: {target.name} owes no sacrifice{' and has no familiar' * (not pact)}.")


def describe_focus(campaign: Campaign, kind: FocusKind, focus: HeldFocus) -> str:
    power_text = render_game_terms(
        campaign.system, get_system(campaign.system).format_focus_power(kind, tuple(focus.powers))
    )
    theme_text = focus.themes[0] if focus.themes else "every spell"
    stored_text = f"; it now holds {focus.stored_amount}" * (kind == "staff")
    return f"{focus.name}, for {theme_text}: {power_text}{stored_text}"


def _hold_focus(campaign: Campaign, caster: Caster, kind: FocusKind, focus: HeldFocus) -> str:
    if kind in caster.foci:
        raise GrimoireError(
            f"{caster.name} may hold one {kind}, and has one. Run `grimoire campaign take` first."
        )
    caster.foci[kind] = focus
    return f"{caster.name} gains a focus. {describe_focus(campaign, kind, focus)}."


def _start_pact(campaign: Campaign, caster: Caster, source: Source, familiar: Familiar) -> str:
    if caster.familiar:
        raise GrimoireError(
            f"{caster.name} may have one familiar, and has {caster.familiar.name}. Run `grimoire campaign take` first."
        )
    spell_key = f"{source.id}/{FAMILIAR_SPELL_ID if familiar.spell else familiar.grants.spell_id}"
    period_days = familiar.period_days or calendar.DEFAULT_PAYMENT_PERIOD_DAYS
    caster.familiar = pact = Pact(
        name=familiar.name,
        spell_key=spell_key if any(spell.key == spell_key for spell in source.spells) else None,
        fee=familiar.appetite,
        period_days=period_days,
        due_day=campaign.day + period_days,
        penalties=list(familiar.missed),
    )
    return (
        f"{familiar.name} serves {caster.name}, and grants {familiar.grants.name}. "
        f"Its fee is first due on day {pact.due_day}: {pact.fee}."
    )


def _parse_powers(campaign: Campaign, kind: FocusKind, text: str) -> list[int]:
    if campaign.system == "token":
        if text not in map(str, FOCUS_MULTIPLIERS.values()):
            raise GrimoireError(f"POWER must be 1, or 2 for a greater focus, not '{text[:40]}'")
        return [int(text)]
    if kind == "wand":
        dice = parse_dice(text.removeprefix("+"))
        return [dice.dice_count, dice.sides]
    if not (match := re.fullmatch(r"([1-9][0-9]?)/([0-9]{1,2})", text)):
        raise GrimoireError(
            f"POWER of a Plebeian {kind} must be two numbers under 100, such as 5/1, not '{text[:40]}'"
        )
    return [int(match[1]), int(match[2])]
