"""What a campaign adds to one casting, and what it records of the outcome."""

from collections.abc import Mapping
from typing import Any

from generator.campaign.session import CampaignSession
from generator.campaign.taint import describe_taint, set_taint
from generator.errors import GrimoireError
from generator.model.campaign import FAMILIAR_SPELL_ID, Campaign, Caster, Condition, HeldFocus, SpellEntry
from generator.systems import calendar
from generator.systems.plebeian.toll import COIN_PER_TOLL, FATIGUE_DIE_SIDES, TIMED_COMPLICATIONS
from generator.systems.terms import FocusKind
from generator.systems.token.odds import ORB_MODIFIER
from generator.systems.token.taint import NEXT_ROLL_MODIFIERS
from generator.text.english import make_slug
lazy from generator.model.spell import Spell, TokenSpell

type Foci = Mapping[FocusKind, HeldFocus]
_BLOCKING_CONDITIONS: tuple[Condition, ...] = ("silence", "lockout")


def is_granted_by_familiar(caster: Caster, spell_key: str) -> bool:
    return bool((pact := caster.familiar) and pact.spell_key == spell_key and not pact.is_withholding)


def check_castable(campaign: Campaign, caster: Caster, entry: SpellEntry) -> None:
    prefix = f"{caster.name} cannot cast {entry.name}"
    for condition in _BLOCKING_CONDITIONS:
        if end_clock := caster.conditions.get(condition):
            raise GrimoireError(
                f"{prefix}: {condition.capitalize()} lasts until {calendar.format_clock(end_clock)}."
            )
    if entry.key in caster.locked_spells:
        raise GrimoireError(f"{prefix}: it is locked until the start of day {campaign.day + 1}.")
    if entry.key.endswith(f"/{FAMILIAR_SPELL_ID}") and not is_granted_by_familiar(caster, entry.key):
        raise GrimoireError(f"{prefix}: it requires the familiar that grants it, with its fee paid.")


def select_foci(caster: Caster, spell: Spell) -> dict[FocusKind, HeldFocus]:
    """Return the caster's foci that serve the theme or a subject of `spell`."""
    spell_themes = set(map(make_slug, (spell.theme_id, spell.subject, *spell.subjects)))
    return {
        kind: focus
        for kind, focus in caster.foci.items()
        if not focus.themes or not spell_themes.isdisjoint(map(make_slug, focus.themes))
    }


def build_token_options(
    caster: Caster, spell_key: str, foci: Foci, options: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the fields of `CastOptions`. The given `options` replace the caster's statistics."""
    defaults: dict[str, Any] = {"wisdom": caster.wisdom, "taint": caster.taint}
    defaults["familiar"] = is_granted_by_familiar(caster, spell_key)
    if wand := foci.get("wand"):
        defaults["wand"] = wand.powers[0]
    if orb := foci.get("orb"):
        defaults["orb"] = ORB_MODIFIER * orb.powers[0]
    bonus = options.get("bonus", caster.bonus) + caster.next_roll_modifier
    return {**defaults, **options, "bonus": bonus, "staff": _get_staff_capacity(foci)}


def build_plebeian_options(caster: Caster, foci: Foci, options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fields of `CastOptions`. The given `options` replace the caster's statistics."""
    defaults: dict[str, Any] = {"toll": caster.toll}
    if wand := foci.get("wand"):
        defaults["wand"] = "{}d{}".format(*wand.powers)
    if orb := foci.get("orb"):
        defaults["orb"], defaults["orb_minimum"] = orb.powers
    sides = FATIGUE_DIE_SIDES if "fatigue" in caster.conditions else options.get("sides", caster.die_sides)
    return {**defaults, **options, "sides": sides, "staff": _get_staff_capacity(foci)}


def record_token_outcome(
    session: CampaignSession, caster: Caster, spell_key: str, spell: TokenSpell, outcome: Mapping[str, Any]
) -> None:
    """`spell` has its current status, and `outcome` has the fields of a Token `Outcome`."""
    campaign = session.campaign
    caster.next_roll_modifier = NEXT_ROLL_MODIFIERS.get(outcome["critical"], 0)
    if caster.next_roll_modifier:
        session.report_event(f"{caster.name} has {caster.next_roll_modifier:+} to the next casting roll.")
    if outcome["locked"]:
        caster.locked_spells.append(spell_key)
        session.report_event(f"It is locked for {caster.name} until the start of day {campaign.day + 1}.")
    if outcome["fades_in"]:
        set_taint(session, caster, outcome["taint"], outcome["fades_in"])
        session.report_event(f"{caster.name} has {describe_taint(session.campaign, caster)}.")
    if stored_taint := outcome["staff_stored"]:
        fade_day = campaign.day + calendar.STAFF_FADE_DAYS
        caster.foci["staff"].fade_days += [fade_day] * stored_taint
        session.report_event(f"{caster.name}’s staff holds that Taint until day {fade_day}.")
    if outcome["lockout_minutes"]:
        _apply_condition(session, caster, "lockout", outcome["lockout_minutes"])
    if outcome["result"] == "works" and spell.secret.status == "dangerous":
        price = session.add_consequence("price", caster, f"{spell.name}: {spell.secret.cause}")
        session.report_event(f"{caster.name} incurs the hidden price [{price.id}].")


def record_plebeian_outcome(
    session: CampaignSession,
    caster: Caster,
    spell_name: str,
    outcome: Mapping[str, Any],
    *,
    is_sustained: bool,
) -> None:
    """`outcome` has the fields of a Plebeian `Outcome`. The caller starts the hunt of each Calling."""
    added_toll, caster.toll = outcome["toll"] - caster.toll, outcome["toll"]
    session.report_event(f"{caster.name} has Toll {caster.toll}.")
    if outcome["staff_stored"]:
        staff = caster.foci["staff"]
        staff.stored_toll += outcome["staff_stored"]
        session.report_event(f"{caster.name}’s staff holds {staff.stored_toll} of {staff.powers[0]}.")
    if is_sustained:
        sustained_spell = session.add_consequence("sustained", caster, spell_name, toll=added_toll)
        session.report_event(f"{caster.name} sustains it [{sustained_spell.id}] with {added_toll} Toll.")
    complications = [complication_roll["complication"] for complication_roll in outcome["complications"]]
    for condition in TIMED_COMPLICATIONS:
        if condition in complications:
            _apply_condition(session, caster, condition, caster.toll * calendar.MINUTES_PER_HOUR)
    for _ in range(complications.count("sacrifice")):
        debt_text = session.index_terms(
            f"{COIN_PER_TOLL * caster.toll:,} coin, or {{hits {caster.toll}}} of blood."
        )
        debt = session.add_consequence(
            "sacrifice", caster, debt_text, due_day=session.campaign.next_full_moon_day
        )
        session.report_event(f"{caster.name} owes a sacrifice [{debt.id}] by day {debt.due_day}.", "payment")


def _get_staff_capacity(foci: Foci) -> int:
    return max(0, staff.powers[0] - staff.stored_amount) if (staff := foci.get("staff")) else 0


def _apply_condition(session: CampaignSession, caster: Caster, condition: Condition, minutes: int) -> None:
    end_clock = max(caster.conditions.get(condition, 0), session.campaign.clock + minutes)
    caster.conditions[condition] = end_clock
    session.report_event(
        f"{caster.name}’s {condition.capitalize()} lasts until {calendar.format_clock(end_clock)}."
    )
