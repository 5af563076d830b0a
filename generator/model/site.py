"""A generated site: finished geometry and text. Lengths are in 5-foot squares, with y pointing down.

All levels share one coordinate system, so a staircase has the same position on both of its levels.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from generator.errors import GrimoireError, format_suggestion
from generator.model.plate import PathData, count_points
from generator.model.polygons import compute_bounds
from generator.model.record import LIST_LIMIT, Record

MIN_ROOMS, MAX_ROOMS, MAX_LEVELS = 5, 12, 3
# The size of all levels side by side.
MAX_WIDTH, MAX_HEIGHT = 48, 30
MAX_ROOM_FURNITURE = 120
# Every room has positions for at least MIN_MARKERS markers.
MIN_MARKERS, MAX_MARKERS = 3, 8
SYMBOL_UNITS_PER_SQUARE = 10
# The radius of a room number or marker, and half the thickness of a wall.
LABEL_RADIUS, WALL_RADIUS = 0.39, 0.1
# Curved walls and margins extend a site beyond its plan.
MAX_SAVED_WIDTH, MAX_SAVED_HEIGHT = 64, 40
MAX_OUTLINE_POINTS, MAX_OPENINGS, MAX_SYMBOLS = 500, 500, 200
# The points of all furniture, after its curves are flattened.
MAX_FURNITURE_POINTS = 200_000

Role = Literal["entrance", "main", "private", "store", "service", "passage", "outside", "hidden"]
ESSENTIAL_ROLES: tuple[Role, ...] = ("entrance", "main", "private", "store")
Layout = Literal["building", "tower", "hull", "train", "vault", "cave"]
ConnectionKind = Literal["door", "arch", "open", "locked", "secret", "window", "hatch", "stairs", "ramp"]

Coordinate = Annotated[float, Field(ge=-5, le=MAX_WIDTH + 5)]
type Point = tuple[Coordinate, Coordinate]
LevelIndex = Annotated[int, Field(ge=0, lt=MAX_LEVELS)]


class Symbol(Record):
    """A plan symbol as SVG path data, at 10 units to a square, with its back at y = 0.

    `outline` is filled with white, `detail` is only stroked, and `solid` is filled with black.
    """

    size: tuple[Annotated[int, Field(ge=1, le=8)], Annotated[int, Field(ge=1, le=8)]] = (1, 1)
    outline: PathData | None = None
    detail: PathData | None = None
    solid: PathData | None = None

    @property
    def point_count(self) -> int:
        return sum(count_points(path) for path in (self.outline, self.detail, self.solid) if path)


class Furniture(Record):
    """One instance of a symbol, rotated clockwise by `quarter_turns`. Stairs and hatches are furniture too."""

    symbol: str
    centre: Point
    quarter_turns: int = Field(ge=0, le=3)
    is_secret: bool = False
    is_entrance: bool = False


class Level(Record):
    name: str = Field("", max_length=30)
    underground: bool = False


class Room(Record):
    """`exits` holds room ids. `outline` is clockwise. `level` is an index into `Site.levels`."""

    id: str
    number: int
    name: str
    description: str
    roles: tuple[Role, ...]
    exits: Annotated[tuple[str, ...], LIST_LIMIT]
    level: LevelIndex
    outdoor: bool
    outline: tuple[Point, ...] = Field(min_length=3, max_length=MAX_OUTLINE_POINTS)
    label_position: Point
    marker_positions: Annotated[tuple[Point, ...], LIST_LIMIT]
    furniture: tuple[Furniture, ...] = Field(max_length=MAX_ROOM_FURNITURE)

    @property
    def is_hidden(self) -> bool:
        return "hidden" in self.roles


class Opening(Record):
    """A door, gap or window. It follows the outline of `room_id` clockwise, and a door swings into that room."""

    kind: ConnectionKind
    room_id: str
    start: Point
    end: Point
    is_entrance: bool = False


class Connection(Record):
    kind: ConnectionKind
    room_ids: tuple[str, str]


class Entrance(Record):
    name: str
    kind: ConnectionKind
    room_id: str


class Feature(Record):
    """An object that players can use. `text` is its rule, and `symbol` is drawn in its room."""

    id: str
    name: str
    room_id: str
    symbol: str
    text: str


class Site(Record):
    """`kind` is the id of the site kind. `rooms` is in numerical order, with hidden rooms last."""

    kind: str
    name: str
    layout: Layout
    levels: tuple[Level, ...] = Field(min_length=1, max_length=MAX_LEVELS)
    rooms: tuple[Room, ...] = Field(min_length=1, max_length=MAX_ROOMS)
    connections: Annotated[tuple[Connection, ...], LIST_LIMIT]
    entrances: Annotated[tuple[Entrance, ...], LIST_LIMIT]
    features: Annotated[tuple[Feature, ...], LIST_LIMIT]
    openings: tuple[Opening, ...] = Field(max_length=MAX_OPENINGS)
    symbols: dict[str, Symbol] = Field(max_length=MAX_SYMBOLS)

    @model_validator(mode="after")
    def validate_references(self) -> Self:
        room_ids = {room.id for room in self.rooms}
        if all(room.is_hidden for room in self.rooms):
            raise ValueError("every room has the role 'hidden'. Expected at least one without it")
        for room in self.rooms:
            if room.level >= len(self.levels):
                raise ValueError(
                    f"room '{room.id}' has level {room.level}. Expected 0 to {len(self.levels) - 1}"
                )
            for furniture in room.furniture:
                if furniture.symbol not in self.symbols:
                    raise ValueError(
                        f"room '{room.id}' has symbol '{furniture.symbol}', which is not in symbols"
                    )
        for opening in self.openings:
            if opening.room_id not in room_ids:
                raise ValueError(f"an opening has room_id '{opening.room_id}', which is not in rooms")
            if opening.start == opening.end:
                raise ValueError(f"an opening has both start and end at {opening.start}. Expected two points")
        return self

    @model_validator(mode="after")
    def validate_size(self) -> Self:
        level_bounds = [
            compute_bounds(
                complex(*point) for room in self.rooms if room.level == level for point in room.outline
            )
            for level in {room.level for room in self.rooms}
        ]
        top_left, bottom_right = compute_bounds(corner for bounds in level_bounds for corner in bounds)
        width, height = sum((end - start).real for start, end in level_bounds), (bottom_right - top_left).imag
        if width > MAX_SAVED_WIDTH or height > MAX_SAVED_HEIGHT:
            raise ValueError(
                f"the map is {width:.0f} by {height:.0f} squares, "
                f"over the limit of {MAX_SAVED_WIDTH} by {MAX_SAVED_HEIGHT}"
            )
        point_count = sum(
            self.symbols[furniture.symbol].point_count for room in self.rooms for furniture in room.furniture
        )
        if point_count > MAX_FURNITURE_POINTS:
            raise ValueError(
                f"the furniture's paths have {point_count:,} points, over the limit of {MAX_FURNITURE_POINTS:,}"
            )
        return self

    def get_room(self, room_id: str) -> Room:
        rooms_by_id = {room.id: room for room in self.rooms}
        if room_id not in rooms_by_id:
            raise GrimoireError(
                f"site '{self.kind}' has no room '{room_id}'. {format_suggestion(room_id, rooms_by_id)}"
            )
        return rooms_by_id[room_id]
