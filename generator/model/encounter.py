"""A generated encounter. Only the visible rooms of `site` are player-visible."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from generator.model.book import Character
from generator.model.options import Options
from generator.model.record import LIST_LIMIT, Record, TermEntries
from generator.model.site import Entrance, Feature, Site
from generator.systems.party import MAX_PARTY_SIZE
from generator.systems.terms import SituationKind, System, Tone

TreasureKind = Literal["money", "scroll", "focus"]


class Detail(Record):
    label: str
    text: str


class Summary(Record):
    """The rules of a generated entity or spell that an encounter needs. `content_id` is its pack entry's id."""

    content_id: str
    name: str
    subtitle: str
    details: Annotated[tuple[Detail, ...], LIST_LIMIT]


class SubjectConstraints(Record):
    """What a situation's `kind`, `suits` and `effects` must match. `spell_id` is set for a book's spell."""

    kind: SituationKind
    content_id: str | None = None
    effect_id: str | None = None
    spell_id: str | None = None


class Subject(Record):
    """The rival, stalker, familiar or spell. It has `constraints` if it existed before the encounter.

    `role` and `stats` describe its participant, and `character` is a rival's name and pronoun.
    """

    summary: Summary
    slots: dict[str, str]
    role: str = ""
    stats: str = ""
    character: Character | None = None
    constraints: SubjectConstraints | None = None


class Participant(Record):
    """One person, creature or group. `letter` is its marker on the GM's map."""

    letter: Annotated[str, Field(pattern=r"^[A-Z]$")]
    name: str
    role: str
    room_id: str
    stats: str
    wants: str
    does: str


class ClockStep(Record):
    when: str
    text: str


class Treasure(Record):
    """`name` is the noun phrase by which `text` refers to it."""

    kind: TreasureKind
    name: str
    text: str = ""
    item: Summary | None = None


class Encounter(Record):
    """The fields from `cast` onwards are the inputs of a re-roll. `rerolls` holds a count for each part's path."""

    kind: SituationKind
    situation_id: str
    name: str
    system: System
    tone: Tone
    location: str
    party_size: Annotated[int, Field(ge=1, le=MAX_PARTY_SIZE)]
    party_level: int
    hook: str
    arrival: str
    truth: str
    people: Annotated[tuple[Participant, ...], LIST_LIMIT]
    subject: Subject | None
    clock: Annotated[tuple[ClockStep, ...], LIST_LIMIT]
    resolution: str
    treasure: Treasure
    lead: str
    success: str
    site: Site
    cast: Annotated[tuple[Character, ...], LIST_LIMIT]
    seed: str
    options: Options
    subjects: tuple[str, ...]
    tags: tuple[str, ...]
    requested_kind: SituationKind | None
    requested_site: str | None
    has_source: bool
    rerolls: dict[str, int]
    used_entries: tuple[str, ...]
    game_terms: TermEntries = ()

    @model_validator(mode="after")
    def validate_room_ids(self) -> Self:
        room_ids = [room.id for room in self.site.rooms]
        occupants: tuple[Participant | Feature | Entrance, ...] = (
            *self.people,
            *self.site.features,
            *self.site.entrances,
        )
        for occupant in occupants:
            if occupant.room_id not in room_ids:
                raise ValueError(
                    f"'{occupant.name}' has room_id '{occupant.room_id}'. Allowed values: {', '.join(room_ids)}"
                )
        return self
