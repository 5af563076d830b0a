"""Positions a room's number and markers clear of its walls, its door annotations and each other."""

from collections.abc import Sequence

from generator.generation.sites.draft import LayoutError, RoomDraft
from generator.model.polygons import CELL_CENTRE, compute_distance, iter_edges
from generator.model.site import LABEL_RADIUS, MAX_MARKERS, MIN_MARKERS, WALL_RADIUS

# The minimum distance from a label's centre to a lock or to the S of a secret door, in squares.
_ANNOTATION_CLEARANCE = 0.7


def list_label_positions(room: RoomDraft, door_annotations: Sequence[complex]) -> list[complex]:
    """Return positions on empty cells first, and then by distance from the room's centre."""
    annotations = [
        *door_annotations,
        *(complex(*furniture.centre) for furniture in room.furniture if furniture.is_secret),
    ]
    centre = sum(room.floor_cells) / len(room.floor_cells)
    positions: list[complex] = []
    for cell in sorted(
        room.floor_cells,
        key=lambda cell: (cell in room.occupied_cells, cell in room.access_cells, abs(cell - centre)),
    ):
        position = cell + CELL_CENTRE
        for annotation in annotations:
            if 0 < (distance := abs(position - annotation)) < _ANNOTATION_CLEARANCE:
                position = annotation + (position - annotation) * (_ANNOTATION_CLEARANCE + 0.01) / distance
        if (
            all(abs(position - annotation) >= _ANNOTATION_CLEARANCE for annotation in annotations)
            and all(abs(position - other) >= 2 * LABEL_RADIUS for other in positions)
            and all(
                compute_distance(position, edge) >= LABEL_RADIUS + WALL_RADIUS
                for edge in iter_edges(room.outline)
            )
        ):
            positions.append(position)
        if len(positions) > MAX_MARKERS:
            break
    if len(positions) <= MIN_MARKERS:
        raise LayoutError(
            f"room '{room.spec.id}' has space for {len(positions)} labels, under the minimum of {MIN_MARKERS + 1}"
        )
    return positions
