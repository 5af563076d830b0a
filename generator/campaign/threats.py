"""Stalkers' countdowns and rivals' schemes."""

import re
from collections.abc import Iterable
from typing import Annotated

from generator.campaign.lookup import find_caster, find_entity
from generator.campaign.parameters import CasterName
from generator.campaign.records import get_entity
from generator.campaign.session import CampaignSession
from generator.errors import GrimoireError
from generator.model.campaign import Campaign, Caster, Hunt, PendingSign, Scheme, Source
from generator.model.parameter import Parameter
from generator.systems import calendar
from generator.systems.plebeian.toll import DELAY_DAYS
lazy from generator.model.entities import Rival, Stalker


def send_stalker(
    session: CampaignSession,
    caster: CasterName,
    stalker: Annotated[str, Parameter("The name of a stalker in the campaign.")],
    *,
    d30: Annotated[
        int | None, Parameter("The arrival roll. By default, the one in the key.", (1, DELAY_DAYS.sides))
    ] = None,
) -> str:
    """Send a stalker after a caster, and start its countdown."""
    target = find_caster(session.campaign, caster)
    source, kind = find_entity(session.campaign, stalker, ("stalker",))
    record: Stalker = get_entity(session.records.load_record(source.digest), kind)
    start_hunt(session, target, record, record.arrives if d30 is None else d30 + DELAY_DAYS.modifier)
    return f"{record.name} is sent after {target.name}."


def start_hunt(session: CampaignSession, caster: Caster, stalker: Stalker, days: int) -> None:
    campaign = session.campaign
    arrival_clock = calendar.compute_arrival_clock(campaign.clock, days)
    hunt = Hunt(
        id=session.allocate_id(),
        caster=caster.name,
        name=stalker.name,
        sender=stalker.sender,
        stats=stalker.stats,
        summary=stalker.summary or f"{stalker.rule} {stalker.reveal} {stalker.riddance}",
        digest=session.records.add_record(stalker),
        arrival_clock=arrival_clock,
        signs=[
            PendingSign(clock=max(0, arrival_clock - hours * calendar.MINUTES_PER_HOUR), text=sign.text)
            for hours, sign in zip(calendar.list_sign_hours(days), stalker.signs, strict=False)
        ],
    )
    campaign.hunts.append(hunt)
    session.report_event(
        f"{hunt.name} [{hunt.id}], sent by {hunt.sender}, reaches {caster.name} "
        f"on {calendar.format_clock(arrival_clock)}."
    )
    update_hunts(session)


def update_hunts(session: CampaignSession) -> None:
    """Report each sign and arrival whose time has come."""
    clock = session.campaign.clock
    for hunt in session.campaign.hunts:
        while hunt.signs and hunt.signs[0].clock <= clock:
            sign_text = hunt.signs.pop(0).text
            session.report_event(f"A sign of {hunt.name}, whose quarry is {hunt.caster}: {sign_text}", "sign")
        if hunt.arrival_clock <= clock and not hunt.has_arrived:
            hunt.has_arrived = True
            session.report_event(
                f"{hunt.name} [{hunt.id}] arrives for {hunt.caster}. {hunt.stats}\n{hunt.summary}",
                "arrival",
                hunt.id,
            )


def describe_plan(rival: Rival) -> str:
    spell_name = (rival.uses or rival.seeks).name
    if rival.idea:
        return f"The spell is {spell_name}. {rival.scheme}"
    return f"The spell is {spell_name}, cast in order to {rival.scheme}."


def start_scheme(session: CampaignSession, source: Source, rival: Rival, scheme_day: int) -> None:
    """Schedule the scheme for `scheme_day`, where today is day 1. A rival has one scheme at a time."""
    if any(scheme.rival == rival.name for scheme in session.campaign.schemes):
        return
    scheme = Scheme(
        id=session.allocate_id(),
        source_id=source.id,
        rival=rival.name,
        trade=rival.trade,
        plan=describe_plan(rival),
        escalations=list(rival.escalation),
        next_day=session.campaign.day + scheme_day - 1,
    )
    session.campaign.schemes.append(scheme)
    session.report_event(
        f"The rival {rival.name} [{scheme.id}], {rival.trade}, acts on day {scheme.next_day}."
    )


def find_recurring_scheme(campaign: Campaign) -> Scheme | None:
    """Return the earliest scheme that can still escalate, or else the earliest that is not resolved."""
    return max(campaign.schemes, key=lambda scheme: bool(scheme.remaining_escalations), default=None)


def advance_scheme(session: CampaignSession, scheme: Scheme) -> None:
    if scheme.is_plan_done:
        escalate_scheme(session, scheme)
        return
    scheme.is_plan_done, scheme.next_day = True, session.campaign.day + calendar.ESCALATION_DAYS
    session.report_event(f"{scheme.rival} [{scheme.id}] acts. {scheme.plan}", "scheme")


def escalate_scheme(session: CampaignSession, scheme: Scheme) -> None:
    """Report the next escalation, if there is one. A plan that is not yet carried out keeps its day."""
    if not (escalations := scheme.remaining_escalations):
        return
    scheme.escalation_count += 1
    if scheme.is_plan_done:
        scheme.next_day = session.campaign.day + calendar.ESCALATION_DAYS
    session.report_event(f"{scheme.rival} [{scheme.id}] escalates. {escalations[0]}", "scheme")


def delay_scheme(
    session: CampaignSession,
    number: Annotated[int, Parameter("The rival's number, in brackets in the status.")],
    *,
    days: Annotated[int, Parameter("The length of the delay.", (1, 366))] = calendar.ESCALATION_DAYS,
) -> str:
    """Postpone a rival's next step, by default for a week."""
    schemes = {scheme.id: scheme for scheme in session.campaign.schemes if scheme.next_step}
    if not (scheme := schemes.get(number)):
        raise GrimoireError(
            f"NUMBER must be that of a rival with a step to come, {list(schemes)}, not {number}"
        )
    scheme.next_day += days
    return f"{scheme.rival} now acts on day {scheme.next_day}."


def resolve_consequence(
    session: CampaignSession, number: Annotated[int, Parameter("Its number, in brackets in the status.")]
) -> str:
    """End a stalker, a rival's scheme, a hidden price, a sacrifice or a sustained spell."""
    campaign = session.campaign
    for hunt in campaign.hunts:
        if hunt.id == number:
            campaign.hunts.remove(hunt)
            return f"{hunt.name} no longer hunts {hunt.caster}."
    for scheme in campaign.schemes:
        if scheme.id == number:
            campaign.schemes.remove(scheme)
            return f"{scheme.rival} is stopped."
    for consequence in campaign.consequences:
        if consequence.id == number:
            campaign.consequences.remove(consequence)
            return {
                "price": "{} is free of a hidden price. {}",
                "sacrifice": "{} no longer owes {}",
                "sustained": "{} stops sustaining {}. Its Toll stays until a rest.",
            }[consequence.kind].format(consequence.caster, consequence.text)
    numbers = [entry.id for entry in campaign.hunts] + [entry.id for entry in campaign.schemes]
    numbers += [entry.id for entry in campaign.consequences]
    raise GrimoireError(f"NUMBER must be one of the unresolved numbers {sorted(numbers)}, not {number}")


def remove_threat_numbers(event_text: str, caster_names: Iterable[str]) -> str:
    """Remove each " [2]", which is an argument of `campaign resolve`, unless it is in one of `caster_names`."""
    protected_names = [re.escape(name) for name in caster_names if "[" in name]
    pattern = "|".join((*protected_names, r"( \[\d+\])"))
    return re.sub(pattern, lambda match: "" if match[1] else match[0], event_text)
