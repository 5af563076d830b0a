"""The state of a campaign with its references resolved, for the GM and for the players."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from generator.campaign.equipment import describe_focus
from generator.model.campaign import Campaign, Caster, Source
from generator.systems import calendar
from generator.systems.terms import RulesetId, System
from generator.systems.token.odds import get_memory_slots


@dataclass(frozen=True)
class CasterStatus:
    """`conditions` maps each to the time at which it ends. `familiar` has the fields of `Pact`, and `spell`."""

    name: str
    taint: int
    toll: int
    locked_spells: list[str]
    fade_day: int | None
    is_purified: bool
    bonus: int
    wisdom: int
    intelligence: int
    die_sides: int
    next_roll_modifier: int
    known_spells: list[str]
    memory_slots: int | None
    conditions: dict[str, str]
    foci: list[dict[str, Any]]
    familiar: dict[str, Any] | None


@dataclass(frozen=True)
class CalendarEntry:
    day: int
    text: str


@dataclass(frozen=True)
class CampaignStatus:
    """The JSON object of `grimoire campaign status`. `books` lists every source."""

    name: str
    system: System
    ruleset: RulesetId | None
    location: str | None
    tone: str | None
    day: int
    time: str
    next_full_moon_day: int
    revision: int
    undo_entry: int
    casters: list[CasterStatus]
    consequences: list[dict[str, Any]]
    stalkers: list[dict[str, Any]]
    rivals: list[dict[str, Any]]
    books: list[dict[str, Any]]
    calendar: list[CalendarEntry]


@dataclass(frozen=True)
class PlayerCaster:
    name: str
    taint: int
    toll: int
    locked_spells: list[str]
    conditions: dict[str, str]


@dataclass(frozen=True)
class PlayerStatus:
    """What the players may see. `shown` maps a source's id to the ids of its shown handouts."""

    day: int
    time: str
    casters: list[PlayerCaster]
    shown: dict[str, list[str]]


def build_status(campaign: Campaign) -> CampaignStatus:
    return CampaignStatus(
        **campaign.model_dump(
            include={"name", "system", "ruleset", "location", "tone", "day", "revision", "undo_entry"}
        ),
        time=calendar.format_time(campaign.minute),
        next_full_moon_day=campaign.next_full_moon_day,
        casters=[_build_caster_status(campaign, caster) for caster in campaign.casters],
        consequences=[consequence.model_dump() for consequence in campaign.consequences],
        stalkers=[
            hunt.model_dump(exclude={"signs", "arrival_clock"})
            | {
                "arrival": calendar.format_clock(hunt.arrival_clock),
                "arrival_day": (arrival_day := calendar.split_clock(hunt.arrival_clock)[0]),
                "days_left": max(0, arrival_day - campaign.day),
            }
            for hunt in campaign.hunts
        ],
        rivals=[scheme.model_dump() | {"next_step": scheme.next_step} for scheme in campaign.schemes],
        books=[_describe_source(campaign, source) for source in campaign.sources],
        calendar=sorted(
            (CalendarEntry(day, text) for day, text in _iter_calendar(campaign) if day >= campaign.day),
            key=lambda entry: entry.day,
        ),
    )


def build_player_status(campaign: Campaign) -> PlayerStatus:
    casters = [_build_caster_status(campaign, caster) for caster in campaign.casters]
    return PlayerStatus(
        campaign.day,
        calendar.format_time(campaign.minute),
        [
            PlayerCaster(caster.name, caster.taint, caster.toll, caster.locked_spells, caster.conditions)
            for caster in casters
        ],
        {source_id: item_ids for source_id, item_ids in campaign.shown.items() if item_ids},
    )


def _build_caster_status(campaign: Campaign, caster: Caster) -> CasterStatus:
    pact = caster.familiar
    return CasterStatus(
        **caster.model_dump(exclude={"locked_spells", "known_spells", "conditions", "foci", "familiar"}),
        locked_spells=list(map(campaign.get_spell_name, caster.locked_spells)),
        known_spells=list(map(campaign.get_spell_name, caster.known_spells)),
        memory_slots=get_memory_slots(caster.intelligence) if campaign.system == "token" else None,
        conditions={name: calendar.format_clock(end_clock) for name, end_clock in caster.conditions.items()},
        foci=[
            {
                "kind": kind,
                "name": focus.name,
                "stored": focus.stored_amount,
                "text": describe_focus(campaign, kind, focus),
            }
            for kind, focus in caster.foci.items()
        ],
        familiar=pact.model_dump()
        | {
            "spell": pact.spell_key and campaign.get_spell_name(pact.spell_key),
            "is_withholding": pact.is_withholding,
        }
        if pact
        else None,
    )


def _describe_source(campaign: Campaign, source: Source) -> dict[str, Any]:
    spells = [
        spell.model_dump(include={"key", "name", "page"})
        | {
            "status": campaign.get_spell_status(spell),
            "change": change.model_dump() if (change := campaign.status_changes.get(spell.key)) else None,
            "scroll": scroll.model_dump() if (scroll := campaign.scrolls.get(spell.key)) else None,
        }
        for spell in source.spells
    ]
    source_fields = source.model_dump(include={"id", "kind", "title", "acquired_day", "entities", "handouts"})
    return source_fields | {"spells": spells, "shown": campaign.shown.get(source.id, [])}


def _iter_calendar(campaign: Campaign) -> Iterator[tuple[int, str]]:
    yield campaign.next_full_moon_day, "Full moon"
    for caster in campaign.casters:
        if caster.fade_day and caster.taint:
            yield caster.fade_day, f"{caster.name}’s Taint fades to {caster.taint - 1}"
        if pact := caster.familiar:
            yield pact.due_day, f"{caster.name} must pay {pact.name}"
    for debt in campaign.consequences:
        if debt.due_day:
            yield debt.due_day, f"{debt.caster}’s sacrifice is due"
    for hunt in campaign.hunts:
        for sign_day in dict.fromkeys(calendar.split_clock(sign.clock)[0] for sign in hunt.signs):
            yield sign_day, f"A sign of {hunt.name}"
        if not hunt.has_arrived:
            yield calendar.split_clock(hunt.arrival_clock)[0], f"{hunt.name} reaches {hunt.caster}"
    for scheme in campaign.schemes:
        if scheme.next_step:
            yield scheme.next_day, f"{scheme.rival} acts"
    for spell_key, change in campaign.status_changes.items():
        if change.congestion_day:
            yield change.congestion_day, f"{campaign.get_spell_name(spell_key)} becomes congested"
