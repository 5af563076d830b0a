"""A campaign, as saved in campaign.json, and the entries of its log.

These records are mutable: each change loads its own copy. A field named `..._clock` counts minutes from 00:00
on day 1. A spell key is "SOURCE_ID/SPELL_ID".
"""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from generator.model.record import MAX_TERM_COUNT, MAX_TEXT_LENGTH
from generator.systems import calendar
from generator.systems.terms import FocusKind, Region, RulesetId, Setting, Status, System, Tone
from generator.systems.token.taint import MAX_TAINT

FORMAT = 1
MAX_CASTERS, MAX_SOURCES, MAX_CONSEQUENCES = 20, 200, 200
MAX_DAY, MAX_TOLL, MAX_MODIFIER, MAX_INTELLIGENCE = 100_000, 999, 99, 40
MAX_NAME_LENGTH, MAX_NOTE_LENGTH = 80, 2_000
# The ids of the spells of a source that are not pages.
SCROLL_SPELL_ID, FAMILIAR_SPELL_ID = "scroll", "familiar"

Count = Annotated[int, Field(ge=0, le=10**9)]
Day = Annotated[int, Field(ge=1, le=2 * MAX_DAY)]
Modifier = Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
# The name of a file in the campaign's records directory.
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
Condition = Literal["feysickness", "fatigue", "silence", "lockout"]
EventKind = Literal["notice", "sign", "arrival", "scheme", "payment"]


class CampaignModel(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, str_max_length=MAX_TEXT_LENGTH)


class LogModel(BaseModel):
    """Its text joins fields of the campaign, so it has no length limit."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


class SpellEntry(CampaignModel):
    """`status` is the one that the source states. `page` is None for a spell that is not in a book."""

    key: str
    name: str
    page: int | None = None
    effect_id: str
    status: Status | None = None

    @property
    def spell_id(self) -> str:
        """The spell's id within its source."""
        return self.key.partition("/")[2]


class Source(CampaignModel):
    """A book, one-shot or standalone entity, of which the campaign keeps a copy.

    `acquired_day` is None until the players have it. `alias` is the name of the directory that it was added
    from. `entities` maps each kind to a name, and `handouts` maps the id of each showable item to its label.
    """

    id: Annotated[str, Field(pattern=r"^[^/]+$")]
    kind: str
    title: str
    identity: str
    digest: Digest
    alias: str = ""
    acquired_day: Day | None = None
    spells: list[SpellEntry] = Field(default_factory=list)
    entities: dict[str, str] = Field(default_factory=dict)
    handouts: dict[str, str] = Field(default_factory=dict)

    @property
    def is_book(self) -> bool:
        return self.kind in ("book", "oneshot")


class StatusChange(CampaignModel):
    """What the players have done to a Token spell. `congestion_day` is when its publication takes effect."""

    status: Status
    is_published: bool = False
    threshold_modifier: Count = 0
    congestion_day: Day | None = None


class ScrollState(CampaignModel):
    """The Toll on a Plebeian scroll. `cost` is None for a scroll that the GM made from a page."""

    cost: Annotated[int, Field(ge=1, le=5)] | None = None
    tolerance: Annotated[int, Field(ge=1, le=MAX_TOLL)]
    toll: Count = 0

    @property
    def is_destroyed(self) -> bool:
        return self.toll >= self.tolerance


class HeldFocus(CampaignModel):
    """It serves every spell if `themes` is empty. A Token staff has one of `fade_days` for each stored Taint."""

    name: str
    themes: list[str] = Field(default_factory=list)
    powers: Annotated[list[Annotated[int, Field(ge=0, le=MAX_TOLL)]], Field(min_length=1, max_length=2)]
    stored_toll: Count = 0
    fade_days: list[Day] = Field(default_factory=list)

    @property
    def stored_amount(self) -> int:
        return self.stored_toll + len(self.fade_days)


class Pact(CampaignModel):
    """A caster's familiar. `penalties` has the text for one, two and three missed payments."""

    name: str
    spell_key: str | None
    fee: str
    period_days: Annotated[int, Field(ge=1, le=MAX_DAY)]
    due_day: Day
    miss_count: Annotated[int, Field(ge=0, lt=calendar.FINAL_MISS_COUNT)] = 0
    penalties: list[str]

    @property
    def is_withholding(self) -> bool:
        return self.miss_count >= calendar.WITHHOLDING_MISS_COUNT


class Caster(CampaignModel):
    """`known_spells` are memorised or mastered. `conditions` maps each to the clock value at which it ends."""

    name: Name
    bonus: Modifier = 0
    wisdom: Modifier = 0
    intelligence: Annotated[int, Field(ge=1, le=MAX_INTELLIGENCE)] = 10
    die_sides: Annotated[int, Field(ge=2, le=100)] = 6
    taint: Annotated[int, Field(ge=0, le=MAX_TAINT)] = 0
    fade_day: Day | None = None
    is_purified: bool = False
    next_roll_modifier: Modifier = 0
    toll: Count = 0
    known_spells: list[str] = Field(default_factory=list)
    locked_spells: list[str] = Field(default_factory=list)
    conditions: dict[Condition, Count] = Field(default_factory=dict)
    foci: dict[FocusKind, HeldFocus] = Field(default_factory=dict)
    familiar: Pact | None = None


class Consequence(CampaignModel):
    """A hidden price, a sacrifice or a sustained spell. It lasts until the GM resolves its `id`."""

    id: Count
    kind: Literal["price", "sacrifice", "sustained"]
    caster: str
    text: str
    day: Day
    due_day: Day | None = None
    toll: Count = 0


class PendingSign(CampaignModel):
    clock: Count
    text: str


class Hunt(CampaignModel):
    """A stalker that has been sent after `caster`. `digest` names the stalker's whole record."""

    id: Count
    caster: str
    name: str
    sender: str
    stats: str
    summary: str
    digest: Digest
    arrival_clock: Count
    has_arrived: bool = False
    signs: list[PendingSign] = Field(default_factory=list)


class Scheme(CampaignModel):
    """The rival of source `source_id`, who next acts on `next_day`.

    The plan is carried out first, and then each escalation. `escalation_count` of them are past.
    """

    id: Count
    source_id: str
    rival: str
    trade: str
    plan: str
    escalations: list[str]
    next_day: Day
    is_plan_done: bool = False
    escalation_count: Count = 0

    @property
    def remaining_escalations(self) -> list[str]:
        return self.escalations[self.escalation_count :]

    @property
    def next_step(self) -> str:
        """The empty string, if the scheme is complete."""
        return "".join(self.remaining_escalations[:1]) if self.is_plan_done else self.plan


class Campaign(CampaignModel):
    """`revision` is the number of the last log entry, and `undo_entry` that of the entry to undo, or 0."""

    format: Literal[1] = 1
    kind: Literal["campaign"] = "campaign"
    name: Name
    seed: str
    system: System
    setting: Setting | None = None
    tone: Tone | None = None
    location: Name | None = None
    region: Region | None = None
    party_level: Annotated[int, Field(ge=1, le=36)] | None = None
    ruleset: RulesetId | None = None
    day: Annotated[int, Field(ge=1, le=MAX_DAY)] = 1
    minute: Annotated[int, Field(ge=0, lt=calendar.MINUTES_PER_DAY)] = calendar.START_MINUTE
    first_full_moon_day: Day
    revision: Count = 0
    undo_entry: Count = 0
    next_id: Count = 1
    casters: Annotated[list[Caster], Field(max_length=MAX_CASTERS)] = Field(default_factory=list)
    consequences: Annotated[list[Consequence], Field(max_length=MAX_CONSEQUENCES)] = Field(
        default_factory=list
    )
    hunts: Annotated[list[Hunt], Field(max_length=MAX_CONSEQUENCES)] = Field(default_factory=list)
    schemes: Annotated[list[Scheme], Field(max_length=MAX_SOURCES)] = Field(default_factory=list)
    status_changes: dict[str, StatusChange] = Field(default_factory=dict)
    scrolls: dict[str, ScrollState] = Field(default_factory=dict)
    shown: dict[str, list[str]] = Field(default_factory=dict)
    sources: Annotated[list[Source], Field(max_length=MAX_SOURCES)] = Field(default_factory=list)
    game_terms: Annotated[tuple[str, ...], Field(max_length=MAX_TERM_COUNT)] = ()

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        names = [caster.name.casefold() for caster in self.casters]
        if len(set(names)) < len(names):
            raise ValueError(f"casters: duplicate name {max(names, key=names.count)!r}; names must be unique")
        power_count = 1 if self.system == "token" else 2
        for caster in self.casters:
            for kind, focus in caster.foci.items():
                if len(focus.powers) != power_count:
                    raise ValueError(
                        f"{caster.name}'s {kind}: powers must have length {power_count}, not {len(focus.powers)}"
                    )
        return self

    @property
    def clock(self) -> int:
        return calendar.compute_clock(self.day, self.minute)

    @property
    def next_full_moon_day(self) -> int:
        return calendar.compute_next_full_moon(self.first_full_moon_day, self.day)

    def get_spell_name(self, spell_key: str) -> str:
        """Return `spell_key` itself if no source has that spell."""
        spells = (spell for source in self.sources for spell in source.spells)
        return next((spell.name for spell in spells if spell.key == spell_key), spell_key)

    def get_spell_status(self, spell: SpellEntry) -> Status | None:
        change = self.status_changes.get(spell.key)
        return change.status if change else spell.status


class Event(LogModel):
    """An arrival has the `hunt_id` of its stalker, and the `encounter_id` of the source that was prepared for it."""

    day: int
    time: str
    kind: EventKind = "notice"
    text: str
    hunt_id: int | None = None
    encounter_id: str | None = None


class LogEntry(LogModel):
    """One change, begun at `day` and `time`.

    `casting` has the keys of `grimoire cast --json`. `previous_fields` has the former value of each field of
    the campaign that changed. `undone_entry` is the number of the entry that an undo reversed.
    """

    number: int
    action: str
    request_id: str | None = None
    day: int
    time: str
    summary: str
    events: list[Event] = Field(default_factory=list)
    casting: dict[str, Any] | None = None
    undone_entry: int | None = None
    previous_fields: dict[str, Any] = Field(default_factory=dict)
