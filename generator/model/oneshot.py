"""A finished one-shot, as saved in oneshot.json."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from generator.model.appearance import Layout, Prop
from generator.model.book import Book
from generator.model.entities import Familiar, Focus, Pronoun, Rival, Scroll, Stalker
from generator.model.options import MAX_PARTY_LEVEL
from generator.model.record import LIST_LIMIT, Record, TermEntries
from generator.model.site import Site
from generator.systems.terms import Region

# The ids of the notes that a plot adds to the book.
MARGIN_CLUE_IDS = ("clue-1", "clue-2")


class Person(Record):
    """A group or a creature has no `pronoun`."""

    id: str = ""
    name: str
    role: str
    want: str
    voice: str
    knows: str
    pronoun: Pronoun | None = None
    stats: str = ""


class Conclusion(Record):
    id: str
    text: str


class Clue(Record):
    """`handout` says what the players are handed, or shown, when they find it. `source` is a room or person id."""

    text: str
    reveals: str | None
    leads_to: str | None
    handout: str | None
    source: str | None = None


class Scene(Record):
    id: str
    title: str
    minutes: Annotated[int, Field(ge=0, le=600)]
    cuttable: bool
    place: str
    region: Region
    aloud: str
    who: Annotated[tuple[str, ...], LIST_LIMIT]
    happens: str
    turn: str
    omens: Annotated[tuple[str, ...], LIST_LIMIT]
    clues: Annotated[tuple[Clue, ...], LIST_LIMIT]


class Ending(Record):
    outcome: str
    when: str
    text: str


class Lever(Record):
    name: str
    text: str


class RoomEntry(Record):
    """What there is to find in the room `id`."""

    id: str
    text: str


class Event(Record):
    """`minutes` is playing time. `where` maps a cast id, "rival" or "stalker" to a room id."""

    time: str
    minutes: Annotated[int, Field(ge=0, le=600)]
    text: str
    where: dict[str, str]


class SpellReference(Record):
    """`spell_id` is None for the scroll. `costs` are those of a Plebeian spell that apply."""

    spell_id: str | None
    costs: tuple[int, ...] = ()


class Route(Record):
    name: str
    text: str
    obstacle: str
    price: str
    best_spell: SpellReference | None = None


class FinaleStep(Record):
    name: str
    text: str


class Finale(Record):
    text: str
    steps: Annotated[tuple[FinaleStep, ...], LIST_LIMIT]
    early: str


class MagicRuling(Record):
    """What `spells`, which can connect, achieve in this plot. `use` is empty if `text` is about their very effect."""

    use: str = ""
    text: str
    spells: tuple[SpellReference, ...]


class ReadyCharacter(Record):
    """Every field is player-visible."""

    name: str
    trade: str
    reason: str
    gear: str
    level: int
    stats: str


class PlotHistory(Record):
    """`rerolls` counts re-rolls by part. `digests` has a checksum of each generated text, to detect manual edits."""

    rerolls: dict[str, int] = Field(default_factory=dict)
    digests: str = ""


class PlotSecret(Record):
    truth: str
    scheme: str
    stake: str
    idle: str
    odds: str
    fallback: str


class OneShot(Record):
    """`remakes` is false if it was built round an existing book. `arrival` is the stalker's scene.

    It has either `scenes`, or a `site` with the fields from `region` to `characters`.
    `revealed` has the ids of the clue handouts that the GM has revealed to the players.
    """

    format: Literal[2] = 2
    kind: Literal["oneshot"] = "oneshot"
    seed: str
    title: Annotated[str, Field(min_length=1, max_length=300)]
    plot_id: str
    structure: str
    hours: Annotated[int, Field(ge=2, le=5)]
    party_level: Annotated[int, Field(ge=1, le=MAX_PARTY_LEVEL)] | None = None
    remakes: bool
    hook: str
    arrival: str
    secret: PlotSecret
    cast: Annotated[tuple[Person, ...], LIST_LIMIT]
    conclusions: Annotated[tuple[Conclusion, ...], LIST_LIMIT]
    scenes: Annotated[tuple[Scene, ...], Field(max_length=12)] = ()
    site: Site | None = None
    region: Region = "urban"
    rooms: Annotated[tuple[RoomEntry, ...], LIST_LIMIT] = ()
    timeline: Annotated[tuple[Event, ...], Field(max_length=24)] = ()
    routes: Annotated[tuple[Route, ...], LIST_LIMIT] = ()
    clues: Annotated[tuple[Clue, ...], LIST_LIMIT] = ()
    turn: str = ""
    finale: Finale | None = None
    magic: Annotated[tuple[MagicRuling, ...], LIST_LIMIT] = ()
    characters: Annotated[tuple[ReadyCharacter, ...], Field(max_length=8)] = ()
    levers: Annotated[tuple[Lever, ...], LIST_LIMIT]
    endings: Annotated[tuple[Ending, ...], LIST_LIMIT]
    props: Annotated[tuple[Prop, ...], LIST_LIMIT]
    rival: Rival
    stalker: Stalker
    familiar: Familiar
    scroll: Scroll
    focus: Focus
    book: Book
    revealed: tuple[str, ...] = ()
    layout: Layout = Field(default_factory=Layout)
    history: PlotHistory = Field(default_factory=PlotHistory)
    game_terms: TermEntries = ()

    @model_validator(mode="after")
    def _check_structure(self) -> Self:
        if not self.site and not self.scenes:
            raise ValueError("`scenes` is empty and `site` is null. Expected one of them")
        room_ids = [room.id for room in self.site.rooms] if self.site else []
        for event in self.timeline:
            for room_id in event.where.values():
                if room_id not in room_ids:
                    raise ValueError(
                        f"timeline has room id '{room_id}'. Expected one of: {', '.join(room_ids)}"
                    )
        return self
