"""The players' and the GM's map of a site, with its levels side by side. Lengths are in squares."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from generator.errors import GrimoireError
from generator.model.polygons import DIRECTIONS, Polygon, Segment, compute_bounds, compute_midpoint
from generator.model.site import ConnectionKind, Room, Site, Symbol
from generator.text.english import capitalize_first, format_count
from generator.text.markup import strip_markup

MAP_MARGIN, _LEVEL_GAP, _FOOTER_HEIGHT, _MIN_MAP_WIDTH = 1, 2, 1, 10
DOOR_RULINGS: dict[ConnectionKind, str] = {
    "locked": "Forcing a lock takes a noisy minute.",
    "secret": "Finding a secret door takes ten minutes.",
}
VisibleKind = Literal["door", "arch", "open", "window"]
_VISIBLE_KINDS: dict[ConnectionKind, VisibleKind] = {
    "door": "door", "locked": "door", "arch": "arch", "open": "open", "window": "window",
}  # fmt: skip


class Floor(NamedTuple):
    outline: Polygon
    outdoor: bool
    underground: bool
    has_bulwark: bool


class MapOpening(NamedTuple):
    kind: VisibleKind
    segment: Segment
    is_entrance: bool


class MapSymbol(NamedTuple):
    symbol: Symbol
    centre: complex
    rotation: complex
    is_entrance: bool


class MapLabel(NamedTuple):
    text: str
    centre: complex


class Caption(NamedTuple):
    text: str
    centre: complex
    max_width: float


class FloorPlan(NamedTuple):
    """Architecture and furniture only: no field can hold a lock, a secret door, a marker or a room's text."""

    width: int
    height: int
    alternative_text: str
    has_rough_walls: bool
    floors: tuple[Floor, ...]
    openings: tuple[MapOpening, ...]
    symbols: tuple[MapSymbol, ...]
    captions: tuple[Caption, ...]


class GmMap(NamedTuple):
    """`plan` includes the hidden rooms."""

    plan: FloorPlan
    room_numbers: tuple[MapLabel, ...]
    markers: tuple[MapLabel, ...]
    hidden_outlines: tuple[Polygon, ...]
    locked_doors: tuple[Segment, ...]
    secret_doors: tuple[Segment, ...]
    secret_hatches: tuple[complex, ...]

    @property
    def secret_positions(self) -> list[complex]:
        return [*map(compute_midpoint, self.secret_doors), *self.secret_hatches]


def build_player_map(site: Site) -> FloorPlan:
    """Return the plan of the visible rooms. Its size and origin depend on those rooms alone."""
    rooms = [room for room in site.rooms if not room.is_hidden]
    return _build_plan(site, rooms, f"Floor plan of {format_count(len(rooms), 'room')}.")


def build_gm_map(site: Site, markers: Mapping[str, str] = frozendict()) -> GmMap:
    """`markers` maps a letter to a room id. A room has positions for `len(room.marker_positions)` markers."""
    offsets = _compute_level_offsets(site.rooms)
    marker_labels = []
    for room_id in dict.fromkeys(markers.values()):
        room = site.get_room(room_id)
        letters = [letter for letter in markers if markers[letter] == room_id]
        if len(letters) > len(room.marker_positions):
            raise GrimoireError(
                f"room '{room_id}' has {len(letters)} markers. Expected at most {len(room.marker_positions)}."
            )
        for letter, position in zip(letters, room.marker_positions, strict=False):
            if len(letter) != 1:
                raise GrimoireError(f"marker '{letter}' has {len(letter)} characters. Expected 1.")
            marker_labels.append(MapLabel(letter, complex(*position) + offsets[room.level]))
    openings = _list_openings(site, site.rooms)
    room_list = "; ".join(f"{room.number}, {room.name}" for room in site.rooms)
    return GmMap(
        _build_plan(site, site.rooms, strip_markup(f"Map: {site.name}. Rooms: {room_list}.")),
        tuple(
            MapLabel(str(room.number), complex(*room.label_position) + offsets[room.level])
            for room in site.rooms
        ),
        tuple(marker_labels),
        tuple(_translate_outline(room, offsets) for room in site.rooms if room.is_hidden),
        locked_doors=tuple(segment for kind, segment, _ in openings if kind == "locked"),
        secret_doors=tuple(segment for kind, segment, _ in openings if kind == "secret"),
        secret_hatches=tuple(
            complex(*furniture.centre) + offsets[room.level]
            for room in site.rooms
            for furniture in room.furniture
            if furniture.is_secret
        ),
    )


def describe_entrances(site: Site) -> str:
    """Return a sentence that lists the entrances, each with its room's number."""
    entrance_names = "; ".join(
        f"{entrance.name} ({site.get_room(entrance.room_id).number})" for entrance in site.entrances
    )
    return f"{capitalize_first(entrance_names)}."


def _compute_room_bounds(rooms: Sequence[Room]) -> Segment:
    return compute_bounds(complex(*point) for room in rooms for point in room.outline)


def _compute_level_offsets(rooms: Sequence[Room]) -> dict[int, complex]:
    """Return the translation of each level. All have the same vertical one, so that stairs are aligned."""
    offsets, left, top = {}, float(MAP_MARGIN), _compute_room_bounds(rooms)[0].imag
    for level in sorted({room.level for room in rooms}):
        top_left, bottom_right = _compute_room_bounds([room for room in rooms if room.level == level])
        offsets[level] = complex(left - top_left.real, MAP_MARGIN - top)
        left += (bottom_right - top_left).real + _LEVEL_GAP
    return offsets


def _translate_point(point: tuple[float, float], offset: complex) -> complex:
    return complex(round(point[0] + offset.real, 2), round(point[1] + offset.imag, 2))


def _translate_outline(room: Room, offsets: Mapping[int, complex]) -> Polygon:
    return tuple(_translate_point(point, offsets[room.level]) for point in room.outline)


def _list_openings(site: Site, rooms: Sequence[Room]) -> list[tuple[ConnectionKind, Segment, bool]]:
    level_offsets = _compute_level_offsets(rooms)
    offsets = {room.id: level_offsets[room.level] for room in rooms}
    return [
        (
            opening.kind,
            (_translate_point(opening.start, offset), _translate_point(opening.end, offset)),
            opening.is_entrance,
        )
        for opening in site.openings
        if (offset := offsets.get(opening.room_id)) is not None
    ]


def _build_plan(site: Site, rooms: Sequence[Room], alternative_text: str) -> FloorPlan:
    offsets = _compute_level_offsets(rooms)
    floors = tuple(
        Floor(
            _translate_outline(room, offsets),
            room.outdoor,
            site.levels[room.level].underground,
            site.layout == "hull" and "outside" not in room.roles,
        )
        for room in rooms
    )
    bottom_right = compute_bounds(point for floor in floors for point in floor.outline)[1]
    captions = []
    # A single level has no caption, which could imply a hidden one.
    for level, offset in offsets.items() if len(offsets) > 1 else ():
        level_bounds = _compute_room_bounds([room for room in rooms if room.level == level])
        centre = complex(
            (compute_midpoint(level_bounds) + offset).real, bottom_right.imag + MAP_MARGIN + 0.45
        )
        max_width = (level_bounds[1] - level_bounds[0]).real + MAP_MARGIN
        captions.append(Caption(site.levels[level].name, centre, max_width))
    return FloorPlan(
        width=max(_MIN_MAP_WIDTH, int(bottom_right.real) + MAP_MARGIN),
        height=int(bottom_right.imag) + MAP_MARGIN + _FOOTER_HEIGHT + bool(captions),
        alternative_text=alternative_text,
        has_rough_walls=site.layout == "cave",
        floors=floors,
        openings=tuple(
            MapOpening(_VISIBLE_KINDS[kind], segment, is_entrance)
            for kind, segment, is_entrance in _list_openings(site, rooms)
            if kind in _VISIBLE_KINDS
        ),
        symbols=tuple(
            MapSymbol(
                site.symbols[furniture.symbol],
                _translate_point(furniture.centre, offsets[room.level]),
                DIRECTIONS[furniture.quarter_turns],
                furniture.is_entrance,
            )
            for room in rooms
            for furniture in room.furniture
            if not furniture.is_secret
        ),
        captions=tuple(captions),
    )


def get_plan(site_map: GmMap | FloorPlan) -> FloorPlan:
    return site_map.plan if isinstance(site_map, GmMap) else site_map
