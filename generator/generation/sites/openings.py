"""Selects the outline edges that become doors, gaps, entrances and windows."""

from collections.abc import Sequence
from math import floor
from random import Random

from generator.content.schema.site import EntranceSpec
from generator.generation.sites.draft import LayoutError, RoomDraft, convert_point
from generator.model.polygons import CELL_CENTRE, Segment, compute_midpoint, compute_normal, iter_edges
from generator.model.site import ConnectionKind, Opening

_MIN_EDGE_LENGTH, _MAX_EDGE_LENGTH = 0.7, 1.7
# An arch in a shared wall of this length or more is two or three squares wide.
_MIN_WIDE_ARCH_WALL = 5
# Distances in squares: between windows, between a window and a door, and kept clear outside an entrance.
_WINDOW_SPACING, _WINDOW_DOOR_SPACING, _ENTRANCE_CLEARANCE = 3.4, 1.4, 4


class OpeningPlanner:
    """Adds openings to the rooms of one level, and reserves the floor cells in front of them."""

    def __init__(self, rng: Random, rooms: Sequence[RoomDraft]) -> None:
        self.openings: list[Opening] = []
        self._rng = rng
        self._owners = {edge: room for room in rooms for edge in iter_edges(room.outline)}
        self._indoor_cells = {cell for room in rooms if not room.spec.outdoor for cell in room.floor_cells}
        self._floor_cells = {cell for room in rooms for cell in (*room.floor_cells, *room.tunnel_cells)}
        self._door_midpoints: list[complex] = []

    def connect_rooms(self, room: RoomDraft, target: RoomDraft, kind: ConnectionKind) -> None:
        """A door swings into `target`, unless that side is outdoors or a tunnel."""
        if target.spec.outdoor:
            room, target = target, room
        edges = [edge for edge in iter_edges(target.outline) if self._get_neighbour(edge) is room]
        if kind == "open" and edges:
            self.openings += (_build_opening(kind, target, edge) for edge in edges)
            self._reserve_cells(edges[len(edges) // 2], target, room)
            return
        door_edges = {edge for edge in edges if _has_door_length(edge)} or self._find_facing_edges(
            target, room
        )
        width = 2 + len(edges) % 2 if kind == "arch" and len(edges) >= _MIN_WIDE_ARCH_WALL else 1
        segments = _list_runs(target, door_edges, width) or _list_runs(target, door_edges, 1)
        if not segments:
            raise LayoutError(f"rooms '{room.spec.id}' and '{target.spec.id}' share no wall that fits a door")
        segment = self._select_segment(
            segments, is_centred=kind == "arch" or "passage" not in room.spec.roles
        )
        if not room.spec.outdoor and not _is_beside_floor(target, segment):
            room, target, segment = target, room, (segment[1], segment[0])
        self._add_door(_build_opening(kind, target, segment), segment, target, room)

    def add_entrance(self, room: RoomDraft, entrance: EntranceSpec) -> None:
        edges = {
            edge
            for edge in iter_edges(room.outline)
            if self._is_exterior(edge, self._floor_cells, _ENTRANCE_CLEARANCE)
            and _is_beside_floor(room, edge)
        }
        inner_edges = edges.intersection(_list_inner_edges(room))
        segments = (
            _list_runs(room, inner_edges, entrance.width)
            or _list_runs(room, edges, entrance.width)
            or _list_runs(room, edges, 1)
        )
        if not segments:
            raise LayoutError(
                f"room '{room.spec.id}' has no exterior wall for the entrance '{entrance.name}'"
            )
        segment = self._select_segment(segments, is_centred=True)
        self._add_door(_build_opening(entrance.kind, room, segment, is_entrance=True), segment, room)

    def add_windows(self, room: RoomDraft) -> None:
        window_midpoints: list[complex] = []
        inner_edges = _list_inner_edges(room)
        candidates = [
            edge for edge in iter_edges(room.outline) if self._is_exterior(edge, self._indoor_cells, 2)
        ]
        for edge in [edge for edge in candidates if edge in inner_edges] or candidates:
            midpoint = compute_midpoint(edge)
            if all(abs(midpoint - other) > _WINDOW_SPACING for other in window_midpoints) and all(
                abs(midpoint - other) > _WINDOW_DOOR_SPACING for other in self._door_midpoints
            ):
                window_midpoints.append(midpoint)
                self.openings.append(_build_opening("window", room, edge))

    def _get_neighbour(self, edge: Segment) -> RoomDraft | None:
        return self._owners.get((edge[1], edge[0]))

    def _is_exterior(self, edge: Segment, obstacle_cells: set[complex], clearance: int) -> bool:
        """Return whether `edge` fits an opening, and has none of `obstacle_cells` within `clearance` outside it."""
        neighbour = self._get_neighbour(edge)
        if not _has_door_length(edge) or (neighbour and not neighbour.spec.outdoor):
            return False
        midpoint, normal = compute_midpoint(edge), compute_normal(edge)
        points = (midpoint - normal * (distance + 0.5) for distance in range(clearance))
        return obstacle_cells.isdisjoint(complex(floor(point.real), floor(point.imag)) for point in points)

    def _find_facing_edges(self, room: RoomDraft, yard: RoomDraft) -> set[Segment]:
        """Return the exterior edges of a curved wall that are beside the outdoor room `yard`."""
        return {
            edge
            for edge in iter_edges(room.outline)
            if yard.spec.outdoor
            and self._is_exterior(edge, self._indoor_cells, 1)
            and _is_beside_floor(yard, edge)
        }

    def _select_segment(self, segments: Sequence[Segment], *, is_centred: bool) -> Segment:
        """Prefer a segment that is clear of other doors and, if `is_centred`, near the middle of `segments`."""
        centre = sum(map(compute_midpoint, segments)) / len(segments)

        def compute_cost(segment: Segment) -> float:
            midpoint, clearance = compute_midpoint(segment), abs(segment[1] - segment[0]) / 2 + 0.6
            conflict_count = sum(abs(midpoint - other) < clearance for other in self._door_midpoints)
            return 100 * conflict_count + is_centred * abs(midpoint - centre) + self._rng.uniform(0, 1.2)

        return min(segments, key=compute_cost)

    def _add_door(self, opening: Opening, segment: Segment, *rooms: RoomDraft) -> None:
        start, end = segment
        square_count = max(1, round(abs(end - start)))
        step = (end - start) / square_count
        for index in range(square_count):
            edge = (start + step * index, start + step * (index + 1))
            if any(abs(compute_midpoint(edge) - other) < 0.3 for other in self._door_midpoints):
                raise LayoutError(f"room '{opening.room_id}' has too little wall for its doors")
            self._door_midpoints.append(compute_midpoint(edge))
            self._reserve_cells(edge, *rooms)
        self.openings.append(opening)

    @staticmethod
    def _reserve_cells(edge: Segment, *rooms: RoomDraft) -> None:
        for room in rooms:
            room.access_cells.append(room.find_nearest_cell(compute_midpoint(edge)))


def _list_runs(room: RoomDraft, usable_edges: set[Segment], edge_count: int) -> list[Segment]:
    """Return each straight segment of the room's outline that consists of `edge_count` of `usable_edges`."""
    edges = list(iter_edges(room.outline))
    return [
        segment
        for index, edge in enumerate(edges)
        if all(edges[index - offset] in usable_edges for offset in range(edge_count))
        and _is_straight(segment := (edges[index - edge_count + 1][0], edge[1]), edge)
    ]


def _list_inner_edges(room: RoomDraft) -> list[Segment]:
    """Return the edges of the room's outline that do not end at a corner."""
    edges = list(iter_edges(room.outline))
    return [
        edge
        for index, edge in enumerate(edges)
        if all(
            abs(compute_normal(edges[other % len(edges)]) - compute_normal(edge)) < 0.7
            for other in (index - 1, index + 1)
        )
    ]


def _has_door_length(edge: Segment) -> bool:
    return _MIN_EDGE_LENGTH <= abs(edge[1] - edge[0]) <= _MAX_EDGE_LENGTH


def _is_beside_floor(room: RoomDraft, edge: Segment) -> bool:
    midpoint = compute_midpoint(edge)
    return abs(room.find_nearest_cell(midpoint) + CELL_CENTRE - midpoint) < 1.1


def _is_straight(segment: Segment, edge: Segment) -> bool:
    return abs(compute_normal(segment) - compute_normal(edge)) < 0.01


def _build_opening(
    kind: ConnectionKind, room: RoomDraft, segment: Segment, *, is_entrance: bool = False
) -> Opening:
    start, end = map(convert_point, segment)
    return Opening(kind=kind, room_id=room.spec.id, start=start, end=end, is_entrance=is_entrance)
