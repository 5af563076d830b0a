"""The mutable state of a room while its site is laid out."""

from dataclasses import dataclass, field

from generator.content.schema.site import RoomSpec
from generator.model.polygons import CELL_CENTRE
from generator.model.site import Furniture


class LayoutError(Exception):
    """One layout attempt cannot satisfy its site kind. The message names the constraint."""


@dataclass(eq=False)
class RoomDraft:
    """`cells` are the grid cells assigned by the plan, and `floor_cells` those inside the finished `outline`.

    `access_cells` must stay unobstructed and mutually reachable. `blocked_cells` are the `occupied_cells` that
    are not walkable.
    """

    spec: RoomSpec
    level: int
    cells: set[complex]
    tunnel_cells: set[complex] = field(default_factory=set)
    outline: list[complex] = field(default_factory=list)
    floor_cells: list[complex] = field(default_factory=list)
    access_cells: list[complex] = field(default_factory=list)
    occupied_cells: set[complex] = field(default_factory=set)
    blocked_cells: set[complex] = field(default_factory=set)
    furniture: list[Furniture] = field(default_factory=list)
    label_positions: list[complex] = field(default_factory=list)

    def find_nearest_cell(self, point: complex) -> complex:
        return min(self.floor_cells, key=lambda cell: abs(cell + CELL_CENTRE - point))


def sort_cells(cells: set[complex]) -> list[complex]:
    return sorted(cells, key=lambda cell: (cell.imag, cell.real))


def convert_point(point: complex) -> tuple[float, float]:
    return round(point.real, 2) + 0.0, round(point.imag, 2) + 0.0
