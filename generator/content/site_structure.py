"""The structural rules of a site kind, on which its layout depends."""

from collections import Counter
from collections.abc import Collection, Iterator

from generator.content.schema.site import Area, Plan, SiteKind
from generator.errors import format_suggestion
from generator.model.graphs import find_reachable_nodes
from generator.model.site import ESSENTIAL_ROLES, MIN_ROOMS, ConnectionKind

SPIRAL_STAIRS = "spiral-stairs"
# Each is also the id of the symbol that is drawn for it.
VERTICAL_KINDS: tuple[ConnectionKind, ...] = ("stairs", "hatch", "ramp")


def find_site_errors(kind: SiteKind, symbol_ids: Collection[str]) -> Iterator[str]:
    if reference_errors := list(_find_reference_errors(kind, symbol_ids)):
        yield from reference_errors
        return
    yield from _find_room_errors(kind)
    yield from _find_graph_errors(kind)
    for number, plan in enumerate(kind.plans, 1):
        yield from (f"plans.{number}.grid: {message}" for message in _find_plan_errors(kind, plan))


def _find_reference_errors(kind: SiteKind, symbol_ids: Collection[str]) -> Iterator[str]:
    room_ids = [room.id for room in kind.rooms]
    for key, entry_ids in (("rooms", room_ids), ("features", [feature.id for feature in kind.features])):
        for entry_id, count in Counter(entry_ids).items():
            if count > 1:
                yield f"{key}.{entry_id}: the id is defined {count} times. Rename or remove the duplicates."
    room_references = [
        *((f"rooms.{room.id}.exits", room_id) for room in kind.rooms for room_id in room.exits),
        *((f"rooms.{room.id}.merge_into", room.merge_into) for room in kind.rooms if room.merge_into),
        *((f"entrances.{number}.room", entrance.room) for number, entrance in enumerate(kind.entrances, 1)),
        *((f"features.{feature.id}.room", feature.room) for feature in kind.features),
    ]
    for number, plan in enumerate(kind.plans, 1):
        room_references += [
            (f"plans.{number}.grid", word) for word in dict.fromkeys(plan.parse_areas().values())
        ]
        room_references += [
            (f"plans.{number}.shuffle", room_id) for group in plan.shuffle for room_id in group
        ]
    for key, room_id in room_references:
        if room_id not in room_ids:
            yield f"{key}: unknown room '{room_id}'. {format_suggestion(room_id, room_ids)}"
    for key, symbol_id in (
        *((f"rooms.{room.id}.furniture", spec.symbol) for room in kind.rooms for spec in room.furniture),
        *((f"features.{feature.id}.symbol", feature.symbol) for feature in kind.features),
        *(("levels", symbol_id) for symbol_id in (*VERTICAL_KINDS, SPIRAL_STAIRS)),
    ):
        if symbol_id not in symbol_ids:
            yield f"{key}: unknown symbol '{symbol_id}'. {format_suggestion(symbol_id, symbol_ids)}"


def _find_room_errors(kind: SiteKind) -> Iterator[str]:
    permanent_rooms = {room.id: room for room in kind.rooms if not room.optional and not room.is_hidden}
    if len(permanent_rooms) < MIN_ROOMS:
        yield f"rooms: {len(permanent_rooms)} are neither optional nor hidden. Expected at least {MIN_ROOMS}."
    for role in ESSENTIAL_ROLES:
        if not any(role in room.roles for room in permanent_rooms.values()):
            yield f"rooms: none has the role '{role}'. Add it to a room that is neither optional nor hidden."
    for room in kind.rooms:
        if room.merge_into and room.merge_into not in permanent_rooms:
            yield f"rooms.{room.id}.merge_into: '{room.merge_into}' is optional or hidden. Use another room."
    entrance_count = sum(entrance.room in permanent_rooms for entrance in kind.entrances)
    if entrance_count < 2:
        yield f"entrances: {entrance_count} lead to rooms that are neither optional nor hidden. Expected at least 2."


def _find_graph_errors(kind: SiteKind) -> Iterator[str]:
    rooms = {room.id: room for room in kind.rooms}
    neighbours: dict[str, list[str]] = {room_id: [] for room_id in rooms}
    for room in kind.rooms:
        for target_id, connection_kind in room.exits.items():
            key = f"rooms.{room.id}.exits.{target_id}"
            hidden_count = room.is_hidden + rooms[target_id].is_hidden
            if target_id == room.id or target_id in neighbours[room.id]:
                yield f"{key}: the two rooms are identical or already connected. Remove this exit."
            elif hidden_count == 1 and connection_kind != "secret":
                yield f"{key}: an exit to or from a hidden room must be 'secret', not '{connection_kind}'."
            elif (
                hidden_count == 0
                and connection_kind == "secret"
                and kind.layout in ("vault", "cave", "train")
            ):
                yield f"{key}: in layout '{kind.layout}', a 'secret' exit must lead to a hidden room."
            neighbours[room.id].append(target_id)
            neighbours[target_id].append(room.id)
    for number, entrance in enumerate(kind.entrances, 1):
        if rooms[entrance.room].is_hidden and entrance.kind != "secret":
            yield f"entrances.{number}.kind: an entrance to a hidden room must be 'secret', not '{entrance.kind}'."
    start_id = next((room.id for room in kind.rooms if not room.optional), kind.rooms[0].id)
    reachable_ids = find_reachable_nodes(
        start_id, lambda room_id: () if rooms[room_id].optional else neighbours[room_id]
    )
    for room_id in rooms:
        if room_id not in reachable_ids:
            yield f"rooms.{room_id}: unreachable from '{start_id}' when optional rooms are omitted. Add an exit."


def _find_plan_errors(kind: SiteKind, plan: Plan) -> Iterator[str]:
    rows = plan.parse_rows()
    for number, row in enumerate(rows, 1):
        if len(row) != len(kind.levels):
            yield f"row {number} has {len(row)} levels. Expected {len(kind.levels)}, as in levels, separated by '|'."
            return
        for words in row:
            if len(words) != len(rows[0][0]):
                yield f"row {number} has {len(words)} columns in a level. Expected {len(rows[0][0])}, as in row 1."
                return
    areas_by_room: dict[str, set[Area]] = {room.id: set() for room in kind.rooms}
    for area, room_id in plan.parse_areas().items():
        areas_by_room[room_id].add(area)
    for room in kind.rooms:
        areas = areas_by_room[room.id]
        if not areas:
            yield f"room '{room.id}' is missing. Add it."
        elif not _is_contiguous(areas):
            yield f"the areas of room '{room.id}' are not contiguous. Join them on one level."
        adjacent_areas = {neighbour for area in areas for neighbour in _list_adjacent_areas(area)}
        if room.merge_into and adjacent_areas.isdisjoint(areas_by_room[room.merge_into]):
            yield f"room '{room.id}' is not adjacent to its merge_into room '{room.merge_into}'. Move one."
        for target_id, connection_kind in room.exits.items():
            target_areas = areas_by_room[target_id]
            is_adjacent = not adjacent_areas.isdisjoint(target_areas)
            is_stacked = not {area[1:] for area in areas}.isdisjoint(area[1:] for area in target_areas)
            if connection_kind in VERTICAL_KINDS and not is_stacked:
                yield f"'{room.id}' and '{target_id}' need one row and column on two levels for '{connection_kind}'."
            elif not is_adjacent and not (is_stacked and connection_kind in (*VERTICAL_KINDS, "secret")):
                yield f"'{room.id}' and '{target_id}' must be adjacent for the exit '{connection_kind}'. Move one."


def _list_adjacent_areas(area: Area) -> list[Area]:
    level, column, row = area
    return [
        (level, column + 1, row),
        (level, column - 1, row),
        (level, column, row + 1),
        (level, column, row - 1),
    ]


def _is_contiguous(areas: set[Area]) -> bool:
    return areas == find_reachable_nodes(
        min(areas), lambda area: areas.intersection(_list_adjacent_areas(area))
    )
