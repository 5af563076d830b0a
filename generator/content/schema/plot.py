"""plots/ID.toml: a one-shot, as a situation on a site or as a graph of scenes."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from generator.content.schema.entry import Entry, Id, NonEmpty, Text, Triple
from generator.content.schema.magic import MAGIC_USES, MagicUse
from generator.model.record import LIST_LIMIT
from generator.systems.characters import Archetype
from generator.systems.party import PARTY_SLOTS, OpponentKind
from generator.systems.terms import Region

PropKind = Literal["letter", "receipt", "clipping", "page"]
CORE_HOURS = 2
# The shortest game that includes an entry.
Hours = Annotated[int, Field(ge=CORE_HOURS, le=5)]
_SITE_KEYS = ("site_name", "rooms", "timeline", "routes", "clues", "finale", "magic", "characters")
_SCENE_KEYS = ("scenes", "idle", "want", "arrival")


class LocationSet(Entry):
    words: dict[str, Text]


class Role(Entry):
    """A group or a creature has a fixed `name`. Anyone else gets a generated one."""

    id: Id
    role: Text
    want: Text
    voice: Text
    knows: Text
    pronoun: Literal["he", "she"] | None = None
    name: str = ""
    stats: OpponentKind = "bystander"


class Conclusion(Entry):
    id: Id
    text: Text


class Clue(Entry):
    """On a site, `source` is the id of the room or person that has it."""

    text: Text
    reveals: Id | None = None
    leads_to: Id | None = None
    prop: Literal[PropKind, "margin-1", "margin-2"] | None = None
    source: Id | None = None
    hours: Hours = CORE_HOURS


class Scene(Entry):
    id: Id
    hours: Hours
    title: Text
    place: Text
    region: Region
    weight: Annotated[int, Field(ge=1, le=9)]
    aloud: Text
    who: tuple[Id, ...]
    happens: Text
    clues: Annotated[tuple[Clue, ...], LIST_LIMIT] = ()


class Prop(Entry):
    kind: PropKind
    heading: Text
    lines: Annotated[NonEmpty[Text], LIST_LIMIT]
    signed: str = ""


class Margin(Entry):
    text: Text


class PlotTurn(Entry):
    scene: Id | None = None
    text: Text


class Ending(Entry):
    outcome: Literal["won", "bargain", "lost"]
    when: Text
    text: Text


class PlotRoom(Entry):
    """`id` is a room of the site kind, and `name` replaces its name. `locked` applies to all its doors."""

    id: Id
    name: str = ""
    seen: Text
    find: str = ""
    locked: bool = False


class PlotEvent(Entry):
    """`where` maps the id of each person who is on the site to a room id."""

    time: Text
    text: Text
    where: dict[Id, Id]
    hours: Hours = CORE_HOURS


class PlotSpell(Entry):
    """What `effect` (`theme/effect`) achieves here. `route` names the route whose obstacle it passes best."""

    effect: Text
    text: Text
    route: str = ""


class PlotRoute(Entry):
    name: Text
    text: Text
    obstacle: Text
    price: Text
    hours: Hours = CORE_HOURS


class PlotStep(Entry):
    name: Text
    text: Text


class PlotFinale(Entry):
    """`early` is what happens if the players come before its time."""

    text: Text
    steps: Triple[PlotStep]
    early: Text


class PlotCharacter(Entry):
    archetype: Archetype
    trade: Text
    reason: Text
    gear: Text


class Plot(Entry):
    """It has a `site` and the keys in _SITE_KEYS, or else those in _SCENE_KEYS."""

    SLOTS: ClassVar = {
        "*": "rival first second third book spell patron nexus stalker familiar appetite scroll focus component "
        f"scheme town site easy hard small_sum large_sum {PARTY_SLOTS}"
    }

    id: Id
    structure: Text
    titles: NonEmpty[Text]
    truth: Text
    hook: Text
    idle: str = ""
    want: str = ""
    errand: Text
    arrival: Id | None = None
    fallback: Text
    publish: Text
    places: NonEmpty[LocationSet]
    cast: Annotated[NonEmpty[Role], LIST_LIMIT]
    conclusions: Annotated[NonEmpty[Conclusion], LIST_LIMIT]
    scenes: tuple[Scene, ...] = Field((), max_length=12)
    props: Annotated[NonEmpty[Prop], LIST_LIMIT]
    margins: Annotated[tuple[Margin, ...], Field(min_length=2, max_length=2)]
    turns: tuple[PlotTurn, ...] = ()
    endings: Annotated[NonEmpty[Ending], LIST_LIMIT]
    site: Id | None = None
    site_name: str = ""
    region: Region = "urban"
    features: tuple[Id, ...] = ()
    rooms: Annotated[tuple[PlotRoom, ...], LIST_LIMIT] = ()
    timeline: tuple[PlotEvent, ...] = Field((), max_length=7)
    routes: Annotated[tuple[PlotRoute, ...], LIST_LIMIT] = ()
    clues: Annotated[tuple[Clue, ...], LIST_LIMIT] = ()
    finale: PlotFinale | None = None
    spells: Annotated[tuple[PlotSpell, ...], LIST_LIMIT] = ()
    magic: dict[MagicUse, Text] = Field(default_factory=dict)
    characters: tuple[PlotCharacter, ...] = ()

    @property
    def route_spells(self) -> tuple[PlotSpell, ...]:
        return tuple(spell for spell in self.spells if spell.route)

    @model_validator(mode="after")
    def _check_required_keys(self) -> Self:
        required_keys, barred_keys = (
            (_SITE_KEYS, _SCENE_KEYS) if self.site else ((*_SCENE_KEYS, "turns"), _SITE_KEYS)
        )
        description = "a plot with a `site`" if self.site else "a plot without a `site`"
        if missing_keys := [key for key in required_keys if not getattr(self, key)]:
            raise ValueError(f"{description} requires these keys: {', '.join(missing_keys)}")
        if extra_keys := [key for key in barred_keys if getattr(self, key)]:
            raise ValueError(f"{description} does not allow these keys: {', '.join(extra_keys)}")
        if self.site and (missing_uses := [use for use in MAGIC_USES if use not in self.magic]):
            raise ValueError(f"`magic` requires a line for these uses: {', '.join(missing_uses)}")
        if self.site and all(event.hours > CORE_HOURS for event in self.timeline):
            raise ValueError(f"`timeline` requires an entry with hours = {CORE_HOURS}")
        return self
