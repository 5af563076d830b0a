"""Turns each room's cells into a clockwise outline in the shape of its layout.

Edges are about one square long, and adjacent rooms have identical vertices, so any edge can become an opening.
"""

from cmath import rect
from collections import Counter
from collections.abc import Sequence
from math import ceil, floor, pi, sin, tan, tau
from random import Random

from generator.generation.sites.draft import LayoutError, RoomDraft, convert_point, sort_cells
from generator.model.polygons import (
    CELL_CENTRE,
    DIRECTIONS,
    Polygon,
    compute_bounds,
    iter_edges,
    list_scanline_intervals,
)
from generator.model.site import MIN_MARKERS, Layout

_CARRIAGE_RADIUS = 0.5
_BLOCK_OFFSETS = (0, 1, 1j, 1 + 1j)
# The distance, in squares, by which an outline may intrude into a floor cell.
_CELL_TOLERANCE = 0.15


def shape_outlines(rng: Random, layout: Layout, rooms: Sequence[RoomDraft]) -> None:
    """Set the `outline` and `floor_cells` of each of `rooms`."""
    for room in rooms:
        room.outline = _trace_outline(room)
    if layout == "cave":
        _distort_outlines(rng, rooms)
    elif layout in ("tower", "hull"):
        _clip_to_envelope(rng, layout, rooms)
    else:
        for room in rooms:
            is_carriage = layout == "train" and not room.spec.outdoor
            if radius := room.spec.corner_radius or is_carriage * _CARRIAGE_RADIUS:
                room.outline = _round_corners(room, radius, rooms)
    for room in rooms:
        points = [complex(*convert_point(point)) for point in room.outline]
        room.outline = [point for index, point in enumerate(points) if point != points[index - 1]]
        room.floor_cells = _list_floor_cells(room.outline) if room.outline else []
        if room.tunnel_cells:
            room.floor_cells = _remove_narrow_cells(room.floor_cells)
        if len(room.floor_cells) <= MIN_MARKERS:
            raise LayoutError(
                f"room '{room.spec.id}' has {len(room.floor_cells)} squares, under the minimum of {MIN_MARKERS + 1}"
            )


def _trace_outline(room: RoomDraft) -> list[complex]:
    edges = [
        (cell + CELL_CENTRE + direction * (0.5 - 0.5j), cell + CELL_CENTRE + direction * (0.5 + 0.5j))
        for cell in sort_cells(room.cells)
        for direction in DIRECTIONS
        if cell + direction not in room.cells
    ]
    successors = dict(edges)
    outline = [edges[0][0]]
    while len(outline) <= len(edges) and (point := successors[outline[-1]]) != outline[0]:
        outline.append(point)
    if len(outline) != len(edges):
        raise LayoutError(f"room '{room.spec.id}' encloses another area, or is not contiguous")
    return outline


def _list_floor_cells(outline: Polygon) -> list[complex]:
    def list_columns(y: float) -> set[int]:
        return {
            x
            for left, right in list_scanline_intervals(outline, y)
            for x in range(ceil(left - _CELL_TOLERANCE), floor(right + _CELL_TOLERANCE))
        }

    top_left, bottom_right = compute_bounds(outline)
    return [
        complex(x, y)
        for y in range(int(top_left.imag), int(bottom_right.imag))
        for x in sorted(
            list_columns(y + _CELL_TOLERANCE) & list_columns(y + 0.5) & list_columns(y + 1 - _CELL_TOLERANCE)
        )
    ]


def _remove_narrow_cells(cells: list[complex]) -> list[complex]:
    """Return the `cells` that belong to a block of two by two, which excludes tunnels."""
    cell_set = set(cells)
    blocks = ({cell + offset for offset in _BLOCK_OFFSETS} for cell in cells)
    wide_cells = {cell for block in blocks if block <= cell_set for cell in block}
    return [cell for cell in cells if cell in wide_cells]


def _round_corners(room: RoomDraft, radius: float, rooms: Sequence[RoomDraft]) -> list[complex]:
    """Replace each convex corner that touches no other visible indoor room with an arc."""
    outline = room.outline
    top_left, bottom_right = compute_bounds(outline)
    radius = min(radius, (bottom_right - top_left).real / 2, (bottom_right - top_left).imag / 2)
    edge_count = ceil(radius)
    neighbour_cells = {
        cell
        for other in rooms
        if other is not room
        and other.level == room.level
        and not other.spec.outdoor
        and other.spec.is_hidden <= room.spec.is_hidden
        for cell in other.cells
    }
    replacements: dict[complex, list[complex]] = {}
    for index, corner in enumerate(outline):
        incoming = corner - outline[index - 1]
        outgoing = incoming * 1j
        arc_points = [
            corner + step * distance for distance in range(edge_count) for step in (-incoming, outgoing)
        ]
        if (
            outline[(index - edge_count) % len(outline)] == corner - incoming * edge_count
            and outline[(index + edge_count) % len(outline)] == corner + outgoing * edge_count
            and replacements.keys().isdisjoint(arc_points)
            and neighbour_cells.isdisjoint(
                point - offset for point in arc_points for offset in _BLOCK_OFFSETS
            )
        ):
            centre = corner + (outgoing - incoming) * radius
            replacements |= {point: [] for point in arc_points}
            replacements[corner] = [centre - outgoing * rect(radius, pi / 12 * step) for step in range(7)]
    return [point for vertex in outline for point in replacements.get(vertex, [vertex])]


def _distort_outlines(rng: Random, rooms: Sequence[RoomDraft]) -> None:
    """Smooth each outline, then displace all vertices by one continuous field, so that rooms stay disjoint."""
    phases = [rng.uniform(0, tau) for _ in range(4)]
    displaced_points: dict[tuple[int, complex], complex] = {}
    vertex_counts = Counter(
        (room.level, vertex) for room in rooms if not room.spec.is_hidden for vertex in room.outline
    )
    # A vertex that two rooms share follows the visible room, whose wall then shows no trace of a secret door.
    for room in sorted(rooms, key=lambda room: room.spec.is_hidden):
        outline = room.outline
        for index, vertex in enumerate(outline):
            previous_vertex, next_vertex = outline[index - 1], outline[(index + 1) % len(outline)]
            is_convex = next_vertex - vertex == (vertex - previous_vertex) * 1j
            point = vertex + (previous_vertex + next_vertex - 2 * vertex) * (0.38 if is_convex else 0.2)
            point += (next_vertex - previous_vertex) * -0.5j * rng.uniform(-0.08, 0.42)
            for neighbour in (previous_vertex, next_vertex):  # Widen the mouth of a tunnel.
                if vertex_counts[room.level, vertex] > 1 and vertex_counts[room.level, neighbour] > 1:
                    point += (vertex - neighbour) * 0.17
            point += 0.55 * sin(point.imag * 0.7 + phases[0]) + 0.35 * sin(point.real * 0.4 + phases[1])
            point += 0.65j * sin(point.real * 0.6 + phases[2]) + 0.3j * sin(point.imag * 0.4 + phases[3])
            displaced_points.setdefault((room.level, vertex), point)
        room.outline = [displaced_points[room.level, vertex] for vertex in outline]


def _clip_to_envelope(rng: Random, layout: Layout, rooms: Sequence[RoomDraft]) -> None:
    """Clip the rooms to one ellipse or hull, which spans all rooms that are neither outside nor hidden."""
    top_left, bottom_right = compute_bounds(
        point
        for room in rooms
        if "outside" not in room.spec.roles and not room.spec.is_hidden
        for point in room.outline
    )
    size, centre = bottom_right - top_left, (top_left + bottom_right) / 2
    unit_envelope = _build_circle(size) if layout == "tower" else _build_hull(rng, size, rooms, centre)
    envelope = [
        centre + complex(point.real * size.real, point.imag * size.imag) / 2 for point in unit_envelope
    ]
    for room in rooms:
        if compute_bounds([top_left, bottom_right, *room.outline]) == (top_left, bottom_right) and (
            "outside" not in room.spec.roles
        ):
            room.outline = _clip_polygon(room.outline, envelope)


def _build_circle(size: complex) -> list[complex]:
    """Return a regular polygon inside the unit square, with edges about one square long when scaled to `size`."""
    vertex_count = 4 * max(2, round(pi * (size.real + size.imag) / 8))
    radius = 0.999 * abs(complex(1, tan(pi / vertex_count)))
    return [rect(radius, tau * (index + 0.5) / vertex_count) for index in range(vertex_count)]


def _build_hull(rng: Random, size: complex, rooms: Sequence[RoomDraft], centre: complex) -> list[complex]:
    """Return a convex hull shape inside the unit square. The bow is at the end nearer to the first room."""
    bow_length = min(1.0, rng.uniform(1.6, 2.0) * size.imag / size.real)
    stern_length = bow_length / 2
    fractions = [step / 6 for step in range(7)]
    side = [
        complex(-1 + stern_length * fraction, -1 + 0.3 * (1 - fraction) ** 2) for fraction in fractions[::2]
    ]
    side += [complex(1 - bow_length * (1 - fraction), -1 + fraction**2.4) for fraction in fractions]
    hull = [*side, *(point.conjugate() for point in reversed(side[:-1]))]
    first_room_centre = sum(rooms[0].outline) / len(rooms[0].outline)
    return hull if first_room_centre.real >= centre.real else [-point for point in hull]


def _clip_polygon(polygon: list[complex], envelope: Polygon) -> list[complex]:
    """Apply Sutherland-Hodgman clipping. `envelope` is convex and clockwise."""
    for clip_start, clip_end in iter_edges(envelope):
        rotation = (clip_end - clip_start).conjugate()
        distances = [((point - clip_start) * rotation).imag for point in polygon]
        clipped_points = []
        for index, (point, distance) in enumerate(zip(polygon, distances, strict=True)):
            previous_distance = distances[index - 1]
            if (distance < 0) != (previous_distance < 0):
                clipped_points.append(
                    point + (polygon[index - 1] - point) * distance / (distance - previous_distance)
                )
            if distance >= 0:
                clipped_points.append(point)
        polygon = clipped_points
    return polygon
