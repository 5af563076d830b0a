"""The passing of time, and the actions that pass it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from generator.campaign import threats
from generator.campaign.lookup import find_caster
from generator.campaign.parameters import CasterName
from generator.campaign.session import CampaignSession
from generator.campaign.taint import describe_taint, set_taint
from generator.errors import GrimoireError
from generator.model.campaign import MAX_DAY, Campaign, Caster, StatusChange
from generator.model.cast_options import TokenParameter
from generator.model.parameter import Parameter
from generator.systems import calendar
from generator.systems.token.taint import compute_purified_fade_days
from generator.text.english import format_count, join_words

MAX_ADVANCE_DAYS = 366
AutomaticPayment = Annotated[bool, Parameter("Pay each familiar on its day.")]
FadeRolls = Annotated[
    Sequence[int], TokenParameter("The days rolled for each new fading time, in order.", (1, 30))
]


def advance_time(
    session: CampaignSession,
    *,
    days: Annotated[int | None, Parameter("Days of 24 hours.", (0, MAX_ADVANCE_DAYS))] = None,
    hours: Annotated[int | None, Parameter("Hours.", (0, 1_000))] = None,
    minutes: Annotated[int | None, Parameter("Minutes.", (0, 10_000))] = None,
    pay: AutomaticPayment = False,
    fade: FadeRolls = (),
) -> str:
    """Pass time, by default one day, and show what happens."""
    counts = {"day": 1 if days is hours is minutes is None else days, "hour": hours, "minute": minutes}
    unit_minutes = (calendar.MINUTES_PER_DAY, calendar.MINUTES_PER_HOUR, 1)
    duration = sum((count or 0) * unit for count, unit in zip(counts.values(), unit_minutes, strict=True))
    if not duration:
        raise GrimoireError("--days, --hours and --minutes must total at least 1 minute, not 0")
    run_clock(session, duration, pays_familiars=pay, fade_rolls=fade)
    duration_text = join_words([format_count(count, unit) for unit, count in counts.items() if count])
    return f"Advanced {duration_text}, to {calendar.format_clock(session.campaign.clock)}."


def rest_casters(
    session: CampaignSession,
    casters: Annotated[Sequence[str], Parameter("By default, all of them.", metavar="CASTER")] = (),
    *,
    pay: AutomaticPayment = False,
    fade: FadeRolls = (),
) -> str:
    """Pass a week of safe rest, which clears all Toll that sustains no spell."""
    campaign = session.campaign
    names = [caster.name for caster in [find_caster(campaign, name) for name in casters] or campaign.casters]
    run_clock(session, calendar.REST_DAYS * calendar.MINUTES_PER_DAY, pays_familiars=pay, fade_rolls=fade)
    for caster in campaign.casters:
        sustained_toll = compute_sustained_toll(campaign, caster)
        if caster.name not in names or caster.toll <= sustained_toll:
            continue
        if hunts := [hunt for hunt in campaign.hunts if hunt.caster == caster.name and hunt.has_arrived]:
            session.report_event(
                f"{caster.name} keeps Toll {caster.toll}: no rest is safe until {hunts[0].name} "
                f"[{hunts[0].id}] is resolved."
            )
        else:
            suffix = ", which is sustained" * bool(sustained_toll)
            session.report_event(
                f"{caster.name}’s Toll falls from {caster.toll} to {sustained_toll}{suffix}."
            )
            caster.toll = sustained_toll
    resting_names = join_words(list(dict.fromkeys(names))) or "The party"
    return f"{resting_names} rested for a week, to {calendar.format_clock(campaign.clock)}."


def purify_caster(session: CampaignSession, caster: CasterName, *, fade: FadeRolls = ()) -> str:
    """Spend an hour to halve the time until a caster's Taint fades."""
    campaign = session.campaign
    target = find_caster(campaign, caster)
    if not target.taint or not target.fade_day:
        raise GrimoireError(f"cannot purify {target.name}: the caster has no fading Taint.")
    if target.is_purified:
        raise GrimoireError(
            f"cannot purify {target.name} twice at Taint {target.taint}: it fades on day {target.fade_day}."
        )
    previous_day, target.is_purified = target.fade_day, True
    target.fade_day = campaign.day + compute_purified_fade_days(previous_day - campaign.day)
    summary = (
        f"{target.name} is purified, in an hour. Taint {target.taint} fades on day {target.fade_day} "
        f"(it was day {previous_day})."
    )
    run_clock(session, calendar.MINUTES_PER_HOUR, fade_rolls=fade)
    return summary


def compute_sustained_toll(campaign: Campaign, caster: Caster) -> int:
    return sum(entry.toll for entry in campaign.consequences if entry.caster == caster.name)


def run_clock(
    session: CampaignSession, duration: int, *, pays_familiars: bool = False, fade_rolls: Sequence[int] = ()
) -> None:
    """Move the clock on by `duration` minutes, and apply each timed rule in chronological order."""
    campaign, remaining_rolls = session.campaign, iter(fade_rolls)
    end_clock = campaign.clock + duration
    if (end_day := calendar.split_clock(end_clock)[0]) > MAX_DAY:
        raise GrimoireError(f"the campaign's day must be at most {MAX_DAY:,}, not {end_day:,}")
    for caster in campaign.casters:
        if pays_familiars:
            _pay_due_fee(session, caster)
        if caster.taint and not caster.fade_day:  # Taint that was typed into campaign.json.
            set_taint(session, caster, caster.taint)
    while (clock := campaign.clock) < end_clock:
        next_clock = min(end_clock, *(timer for timer in _iter_timers(campaign) if timer > clock))
        campaign.day, campaign.minute = calendar.split_clock(next_clock)
        if campaign.minute == 0:
            _start_day(session, remaining_rolls, pays_familiars)
        for caster in campaign.casters:
            _end_conditions(session, caster)
            if campaign.minute == calendar.NIGHTFALL_MINUTE:
                _clear_staff_toll(session, caster)
        threats.update_hunts(session)


def _iter_timers(campaign: Campaign) -> Iterator[int]:
    yield calendar.compute_clock(campaign.day + 1)
    yield calendar.compute_clock(campaign.day, calendar.NIGHTFALL_MINUTE)
    for caster in campaign.casters:
        yield from caster.conditions.values()
    for hunt in campaign.hunts:
        yield hunt.arrival_clock
        yield from (sign.clock for sign in hunt.signs)


def _start_day(session: CampaignSession, fade_rolls: Iterator[int], pays_familiars: bool) -> None:
    campaign = session.campaign
    if campaign.next_full_moon_day == campaign.day:
        session.report_event("The moon is full tonight.")
    for caster in campaign.casters:
        if caster.locked_spells:
            spell_names = join_words([campaign.get_spell_name(key) for key in caster.locked_spells])
            session.report_event(f"{caster.name} may cast {spell_names} again.")
            caster.locked_spells = []
        _fade_taint(session, caster, fade_rolls)
        _update_pact(session, caster, pays_familiars)
    for debt in campaign.consequences:
        if debt.due_day in (campaign.day, campaign.day - 1):
            state = "is due tonight" if debt.due_day == campaign.day else "is overdue"
            session.report_event(f"{debt.caster}’s sacrifice [{debt.id}] {state}: {debt.text}", "payment")
    for spell_key, change in campaign.status_changes.items():
        if change.congestion_day and change.congestion_day <= campaign.day:
            campaign.status_changes[spell_key] = StatusChange(status="congested", is_published=True)
            session.report_event(
                f"{campaign.get_spell_name(spell_key)} is now congested, with competing casts."
            )
    for scheme in campaign.schemes:
        if scheme.next_day <= campaign.day:
            threats.advance_scheme(session, scheme)


def _fade_taint(session: CampaignSession, caster: Caster, fade_rolls: Iterator[int]) -> None:
    day = session.campaign.day
    if caster.taint and caster.fade_day and caster.fade_day <= day:
        set_taint(session, caster, caster.taint - 1, next(fade_rolls, None) if caster.taint > 1 else None)
        session.report_event(
            f"{caster.name}’s Taint fades, leaving {describe_taint(session.campaign, caster)}."
        )
    if (staff := caster.foci.get("staff")) and any(fade_day <= day for fade_day in staff.fade_days):
        staff.fade_days = [fade_day for fade_day in staff.fade_days if fade_day > day]
        session.report_event(
            f"Taint fades from {caster.name}’s staff, which now holds {staff.stored_amount}."
        )


def _update_pact(session: CampaignSession, caster: Caster, pays_familiars: bool) -> None:
    day = session.campaign.day
    if not (pact := caster.familiar):
        return
    if pact.due_day < day:
        pact.miss_count += 1
        pact.due_day += pact.period_days
        penalty = "".join(pact.penalties[pact.miss_count - 1 : pact.miss_count])
        session.report_event(
            f"{caster.name} has missed {format_count(pact.miss_count, 'payment')} to {pact.name}. {penalty}",
            "payment",
        )
        if pact.miss_count == calendar.FINAL_MISS_COUNT:
            caster.familiar = None
            return
    if pays_familiars:
        _pay_due_fee(session, caster)
    elif pact.due_day == day:
        session.report_event(f"{caster.name} must pay {pact.name} today: {pact.fee}.", "payment")


def _pay_due_fee(session: CampaignSession, caster: Caster) -> None:
    if (pact := caster.familiar) and pact.due_day == session.campaign.day:
        pact.miss_count, pact.due_day = 0, pact.due_day + pact.period_days
        session.report_event(f"{caster.name} pays {pact.name}: {pact.fee}.", "payment")


def _end_conditions(session: CampaignSession, caster: Caster) -> None:
    for condition, end_clock in list(caster.conditions.items()):
        if end_clock <= session.campaign.clock:
            del caster.conditions[condition]
            session.report_event(f"{caster.name}’s {condition.capitalize()} ends.")


def _clear_staff_toll(session: CampaignSession, caster: Caster) -> None:
    if (staff := caster.foci.get("staff")) and staff.stored_toll:
        staff.stored_toll = max(0, staff.stored_toll - staff.powers[-1])
        session.report_event(f"At moonrise, the Toll in {caster.name}’s staff falls to {staff.stored_toll}.")
