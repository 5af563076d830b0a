"""Actions by which the players change the status of a Token spell."""

from collections.abc import Sequence
from typing import Annotated

from generator.campaign.lookup import find_source, find_spell
from generator.campaign.parameters import BookName, SpellName
from generator.campaign.session import CampaignSession
from generator.errors import GrimoireError
from generator.model.campaign import Campaign, SpellEntry, StatusChange
from generator.model.parameter import Parameter
from generator.systems.calendar import PUBLICATION_DAYS
from generator.systems.terms import WORKING_STATUSES, Status
from generator.systems.token.odds import PARTIAL_REMEDY_MODIFIER
from generator.text.english import join_words


def clear_congestion(
    session: CampaignSession,
    spell: SpellName,
    *,
    book: BookName = None,
    partial: Annotated[bool, Parameter("A partial remedy, which adds 10 to the threshold.")] = False,
) -> str:
    """End the cause of a congestion, which makes the spell obscure."""
    entry, change = _start_change(session.campaign, spell, book, ("congested",))
    if partial:
        change.threshold_modifier += PARTIAL_REMEDY_MODIFIER
        return f"{entry.name} is still congested, with {change.threshold_modifier:+} to its threshold."
    session.campaign.status_changes[entry.key] = StatusChange(status="obscure")
    return f"{entry.name} is now obscure, and needs no availability check."


def revive_spell(session: CampaignSession, spell: SpellName, *, book: BookName = None) -> str:
    """Revive a discontinued spell, which makes it obscure."""
    entry, change = _start_change(session.campaign, spell, book, ("discontinued",))
    change.status = "obscure"
    return f"{entry.name} is revived. It is obscure, and needs no availability check."


def publish_spell(
    session: CampaignSession,
    spell: SpellName,
    *,
    book: BookName = None,
    d6: Annotated[int | None, Parameter("The days until it is congested.", (1, 6))] = None,
) -> str:
    """Publish a working spell, which congests it after 1d6 days."""
    entry, change = _start_change(session.campaign, spell, book, WORKING_STATUSES)
    if change.congestion_day:
        raise GrimoireError(
            f"{entry.name} is already published, and is congested from day {change.congestion_day}."
        )
    change.congestion_day = session.campaign.day + PUBLICATION_DAYS.resolve_total(session.rng, d6, "--d6")
    return f"{entry.name} is published, and is congested from day {change.congestion_day}."


def _start_change(
    campaign: Campaign, query: int | str, book: str | None, allowed_statuses: Sequence[Status]
) -> tuple[SpellEntry, StatusChange]:
    _, entry = find_spell(campaign, query, find_source(campaign, book) if book else None)
    status = campaign.get_spell_status(entry)
    if status is None:
        raise GrimoireError(f"{entry.name} has no status to change: Plebeian spells always work.")
    if status not in allowed_statuses:
        raise GrimoireError(f"{entry.name} must be {join_words(allowed_statuses, 'or')}, but is {status}.")
    return entry, campaign.status_changes.setdefault(entry.key, StatusChange(status=status))
