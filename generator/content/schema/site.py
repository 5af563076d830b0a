"""sites/ID.toml and tables/symbols.toml: kinds of site, and the furniture symbols that they use."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from generator.content.schema.entry import Alternatives, Entry, Id, Text
from generator.model.record import Record
from generator.model.site import MAX_LEVELS, MAX_ROOMS, MIN_ROOMS, ConnectionKind, Layout, Level, Role, Symbol

MIN_FEATURES = 6
EMPTY_AREA, LEVEL_SEPARATOR = ".", "|"

Placement = Literal["wall", "corner", "centre", "scatter", "end", "sides", "rows", "columns", "line"]
# The level index, column index and row index of one word of a plan.
type Area = tuple[int, int, int]


def _wrap_range(raw_range: Any) -> Any:
    return (raw_range, raw_range) if isinstance(raw_range, int) else raw_range


_Bound = Annotated[int, Field(ge=0, le=40)]
# A number, or the two inclusive bounds of a range.
Range = Annotated[
    tuple[_Bound, _Bound], BeforeValidator(_wrap_range, json_schema_input_type=_Bound | tuple[_Bound, _Bound])
]


class SymbolEntry(Entry, Symbol):
    """A `walkable` symbol, such as a rug, blocks no route."""

    id: Id
    placement: Placement = "wall"
    walkable: bool = False


class FurnitureSpec(Record):
    """`count` is an upper limit: instances that do not fit are omitted. `placement` overrides the symbol's."""

    symbol: Id
    count: Range = (1, 1)
    placement: Placement | None = None


def _wrap_furniture(raw_furniture: Any) -> Any:
    return {"symbol": raw_furniture} if isinstance(raw_furniture, str) else raw_furniture


class RoomSpec(Entry):
    """`width` and `depth` are minimum sizes in squares. `exits` maps room ids to kinds of connection.

    An `optional` room is omitted from half of all sites, and its areas then belong to `merge_into`, if given.
    """

    id: Id
    name: Text
    roles: tuple[Role, ...] = ()
    descriptions: Alternatives
    width: Range = (3, 4)
    depth: Range = (3, 4)
    outdoor: bool = False
    windows: bool = True
    corner_radius: float = Field(0, ge=0, le=4)
    optional: bool = False
    merge_into: Id | None = None
    exits: dict[Id, ConnectionKind] = Field(default_factory=dict)
    furniture: tuple[
        Annotated[FurnitureSpec, BeforeValidator(_wrap_furniture, json_schema_input_type=Id | FurnitureSpec)],
        ...,
    ] = Field((), max_length=12)

    @property
    def is_hidden(self) -> bool:
        return "hidden" in self.roles


class EntranceSpec(Entry):
    name: Text
    room: Id
    kind: ConnectionKind = "door"
    width: int = Field(1, ge=1, le=3)


class FeatureSpec(Entry):
    id: Id
    name: Text
    room: Id
    symbol: Id
    text: Text


class Plan(Record):
    """`grid` has rows of room ids, with "." for an empty area and "|" between levels.

    The rooms in each group of `shuffle` exchange positions at random.
    """

    grid: str = Field(max_length=4_000)
    shuffle: tuple[Annotated[tuple[Id, ...], Field(max_length=MAX_ROOMS)], ...] = Field((), max_length=6)

    def parse_rows(self) -> list[list[list[str]]]:
        """Return the words of `grid`, indexed by row, level and column."""
        return [
            [level_text.split() for level_text in line.split(LEVEL_SEPARATOR)]
            for line in self.grid.splitlines()
            if line.strip()
        ]

    def parse_areas(self) -> dict[Area, str]:
        """Return the room id of each area that is not empty."""
        return {
            (level_index, column_index, row_index): word
            for row_index, row in enumerate(self.parse_rows())
            for level_index, words in enumerate(row)
            for column_index, word in enumerate(words)
            if word != EMPTY_AREA
        }


class SiteKind(Entry):
    """With `hosts_portable` false, a portable situation uses this kind only if the request names it."""

    SLOTS: ClassVar = {"*": "harm easy hard thug"}

    id: Id
    name: Text
    about: Text
    layout: Layout = "building"
    hosts_portable: bool = True
    levels: tuple[Level, ...] = Field((Level(),), min_length=1, max_length=MAX_LEVELS)
    plans: tuple[Plan, ...] = Field(min_length=1, max_length=8)
    entrances: tuple[EntranceSpec, ...] = Field(min_length=2, max_length=6)
    rooms: tuple[RoomSpec, ...] = Field(min_length=MIN_ROOMS, max_length=MAX_ROOMS)
    features: tuple[FeatureSpec, ...] = Field(min_length=MIN_FEATURES, max_length=24)
