"""situations/ID.toml: an encounter's situation, written whole."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from generator.content.schema.concept import EffectId
from generator.content.schema.entry import Entry, Id, Rules, Text
from generator.errors import format_suggestion
from generator.model.encounter import TreasureKind
from generator.model.record import iter_strings
from generator.systems.party import PARTY_SLOTS, OpponentKind
from generator.systems.terms import SituationKind

SlotName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=30)]
ENTRANCES_KEY = "entrances"
FEATURE_COUNT, CLOCK_STEP_COUNT, MAX_PEOPLE = 3, 4, 5
# Kinds whose subject is a generated entity. It is the person, and the slot, that has the kind's name.
ENTITY_KINDS: tuple[SituationKind, ...] = ("rival", "stalker", "familiar")
# Kinds whose subject is a spell that fails, by the spell's status. They need a system with availability.
KINDS_BY_STATUS: dict[str, SituationKind] = {"congested": "crowd", "discontinued": "revival"}
KIND_SLOTS: dict[SituationKind, str] = {
    "rival": "spell",
    "stalker": "sender",
    "familiar": "spell",
    "crowd": "spell patron",
    "revival": "spell patron",
    "taint": "spell patron",
    "sale": "",
}


class PersonSpec(Entry):
    """`id` is the slot of the person's name, which is generated unless `name` is given."""

    id: SlotName
    name: Text | None = None
    pronoun: Literal["he", "she"] | None = None
    role: Text | None = None
    room: SlotName
    stats: OpponentKind | Literal["mage"] = "bystander"
    wants: Text
    does: Text


class ClockStepSpec(Entry):
    when: Text
    text: Text


class SituationFeature(Entry):
    name: Text
    room: SlotName
    text: Text


class TreasureSpec(Entry):
    kind: TreasureKind
    text: Text


class Situation(Entry):
    """`sites` lists the site kinds that it suits. Without any it is portable, and suits them all.

    Each key of `rooms` is a room's id or role, and the slot of its name. The value is its description.
    `suits` limits the subject to these ids of rival concepts, stalker ideas, familiar concepts or causes, and
    `effects` limits the spell. With `has_own_cause`, the text explains why the spell fails, so no book's spell fits.
    `locked` holds the keys of rooms whose doors are locked, and "entrances" if the site's are.
    """

    SLOTS: ClassVar = {"*": f"town place owner taint treasure easy hard small_sum large_sum {PARTY_SLOTS}"}

    id: Id
    kind: SituationKind
    title: Text
    subjects: tuple[Id, ...] = ()
    sites: tuple[Id, ...] = Field((), max_length=8)
    suits: tuple[Id, ...] = ()
    effects: tuple[EffectId, ...] = ()
    has_own_cause: bool = False
    locked: tuple[SlotName, ...] = ()
    hook: Text
    arrival: Text
    truth: Text
    resolution: Text
    success: Text
    lead: Text
    rooms: dict[SlotName, Text] = Field(min_length=1, max_length=8)
    people: tuple[PersonSpec, ...] = Field(min_length=1, max_length=MAX_PEOPLE)
    clock: tuple[ClockStepSpec, ...] = Field(min_length=CLOCK_STEP_COUNT, max_length=CLOCK_STEP_COUNT)
    features: tuple[SituationFeature, ...] = Field((), max_length=FEATURE_COUNT)
    treasure: TreasureSpec
    rules: Rules = Field(default_factory=dict)

    @model_validator(mode="after")
    def _check_room_keys(self) -> Self:
        for path, room in iter_strings({"people": self.people, "features": self.features}):
            if path[-1] == "room" and room not in self.rooms:
                suggestion = format_suggestion(room, self.rooms)
                raise ValueError(f"{'.'.join(path)}: '{room}' is not a key of [rooms]. {suggestion}")
        return self

    @property
    def needs_availability(self) -> bool:
        return self.kind in KINDS_BY_STATUS.values()
