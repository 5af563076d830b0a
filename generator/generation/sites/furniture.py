"""Positions furniture and stairs on a room's floor cells."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from random import Random
from typing import NamedTuple

from generator.content.schema.site import Placement, SymbolEntry
from generator.content.site_structure import SPIRAL_STAIRS
from generator.generation.sites.draft import LayoutError, RoomDraft, convert_point, sort_cells
from generator.model.graphs import find_reachable_nodes
from generator.model.polygons import CELL_CENTRE, DIRECTIONS
from generator.model.site import MAX_ROOM_FURNITURE, Furniture

_PATTERN_PLACEMENTS: tuple[Placement, ...] = ("sides", "rows", "columns", "line")


class Footprint(NamedTuple):
    """The cells of one symbol instance, and the cells directly behind, in front of and beside it."""

    centre: complex
    quarter_turns: int
    cells: list[complex]
    back_cells: list[complex]
    front_cells: list[complex]
    side_cells: list[complex]

    @property
    def facing(self) -> complex:
        return DIRECTIONS[self.quarter_turns] * 1j


@cache
def _build_origin_footprint(size: tuple[int, int], quarter_turns: int) -> Footprint:
    """Return the footprint whose back left cell is at the origin."""
    width, depth = size
    rotation = DIRECTIONS[quarter_turns]
    return Footprint(
        complex(width - 1, depth - 1) / 2 * rotation + CELL_CENTRE,
        quarter_turns,
        [complex(x, y) * rotation for x in range(width) for y in range(depth)],
        [complex(x, -1) * rotation for x in range(width)],
        [complex(x, depth) * rotation for x in range(width)],
        [complex(x, 0) * rotation for x in (-1, width)],
    )


def _iter_footprints(
    size: tuple[int, int],
    origins: Sequence[complex],
    free_cells: set[complex],
) -> Iterator[Footprint]:
    for quarter_turns in range(4):
        centre, _, *offset_lists = _build_origin_footprint(size, quarter_turns)
        for origin in origins:
            if origin in free_cells and all(origin + offset in free_cells for offset in offset_lists[0]):
                cell_lists = ([origin + offset for offset in offsets] for offsets in offset_lists)
                yield Footprint(origin + centre, quarter_turns, *cell_lists)


def _find_largest_rectangle(cells: set[complex]) -> tuple[complex, complex]:
    """Return the top left cell and the size of the largest rectangle in `cells`."""
    run_lengths: dict[complex, int] = {}
    best_cell, best_size = 0j, 0j
    for cell in reversed(sort_cells(cells)):
        width = run_lengths[cell] = run_lengths.get(cell + 1, 0) + 1
        height = 0
        while width := min(width, run_lengths.get(cell + height * 1j, 0)):
            height += 1
            if width * height > best_size.real * best_size.imag:
                best_cell, best_size = cell, complex(width, height)
    return best_cell, best_size


class RoomFurnisher:
    """Adds furniture to one room, and keeps its access cells mutually reachable."""

    def __init__(self, rng: Random, room: RoomDraft) -> None:
        self._rng, self._room = rng, room
        self._floor_cells = set(room.floor_cells)
        top_left, size = _find_largest_rectangle(self._floor_cells)
        self._centre = top_left + size / 2
        # The long axis, pointing away from the room's first door. In a square room, that door decides the axis.
        door_offset = room.access_cells[0] + CELL_CENTRE - self._centre if room.access_cells else 0j
        self._axis = DIRECTIONS[(size.imag, abs(door_offset.imag)) > (size.real, abs(door_offset.real))]
        if (door_offset / self._axis).real > 0:
            self._axis = -self._axis
        self._half_length, self._half_width = max(size.real, size.imag) / 2, min(size.real, size.imag) / 2

    def add_furniture(self, symbol: SymbolEntry, placement: Placement, count: int) -> int:
        """Add up to `count` instances of `symbol`, and return the number that fitted."""
        room, added_count = self._room, 0
        if not count:
            return 0
        free_cells = self._floor_cells - room.occupied_cells
        if not (symbol.walkable and placement in ("centre", "line")):
            free_cells.difference_update(room.access_cells)
        component_count = self._count_components(room.access_cells, room.blocked_cells)
        for footprint in self._rank_footprints(symbol, placement, free_cells):
            if added_count == count or len(room.furniture) == MAX_ROOM_FURNITURE:
                break
            if not free_cells.issuperset(footprint.cells):
                continue
            if not symbol.walkable:
                blocked_cells = room.blocked_cells.union(footprint.cells)
                # One cell stays empty for the room's number.
                if len(free_cells) == len(footprint.cells) and len(self._floor_cells) > 6:
                    continue
                if self._count_components(room.access_cells, blocked_cells) > component_count:
                    continue
                room.blocked_cells = blocked_cells
            free_cells.difference_update(footprint.cells)
            if placement in ("wall", "corner", "end") and symbol.size[1] == 1 and count > 1:
                free_cells.difference_update(footprint.front_cells)
            _add_instance(room, symbol, footprint)
            added_count += 1
        return added_count

    def _convert_to_local(self, point: complex) -> complex:
        """Return the offset of `point` from the room's centre: real along the long axis, imaginary across it."""
        return (point - self._centre) / self._axis

    def _count_components(self, cells: Sequence[complex], blocked_cells: set[complex]) -> int:
        """Return the number of separate walkable regions that contain `cells`."""
        walkable_cells, remaining_cells, component_count = self._floor_cells - blocked_cells, set(cells), 0
        if len(remaining_cells) < 2:
            return len(remaining_cells)
        while remaining_cells:
            remaining_cells -= find_reachable_nodes(
                remaining_cells.pop(),
                lambda cell: walkable_cells.intersection((cell + 1, cell - 1, cell + 1j, cell - 1j)),
            )
            component_count += 1
        return component_count

    def _rank_footprints(
        self, symbol: SymbolEntry, placement: Placement, free_cells: set[complex]
    ) -> list[Footprint]:
        """Return the footprints that suit `placement`, best first."""
        footprints = _iter_footprints(symbol.size, self._room.floor_cells, free_cells)
        if placement in _PATTERN_PLACEMENTS:
            matches = [
                footprint for footprint in footprints if self._matches_pattern(symbol, placement, footprint)
            ]
            return self._rng.sample(matches, len(matches))
        if placement in ("wall", "corner"):
            footprints = (
                footprint for footprint in footprints if self._floor_cells.isdisjoint(footprint.back_cells)
            )
        return sorted(footprints, key=lambda footprint: self._compute_cost(placement, footprint))

    def _compute_cost(self, placement: Placement, footprint: Footprint) -> float:
        offset, noise = self._convert_to_local(footprint.centre), self._rng.random()
        if placement == "centre":
            return abs(offset) + 0.3 * abs((footprint.facing / self._axis).real) + 0.1 * noise
        if placement == "end":
            return 9 * (footprint.facing != -self._axis) + 3 * abs(offset.imag) - offset.real + 0.1 * noise
        if placement == "scatter":
            return noise
        is_obstructed = any(
            cell not in self._floor_cells or cell in self._room.blocked_cells
            for cell in footprint.front_cells
        )
        is_in_corner = not self._floor_cells.issuperset(footprint.side_cells)
        return 2 * is_obstructed + (placement == "corner" and not is_in_corner) + noise

    def _matches_pattern(self, symbol: SymbolEntry, placement: Placement, footprint: Footprint) -> bool:
        width, depth = symbol.size
        offset, facing = self._convert_to_local(footprint.centre), footprint.facing / self._axis
        distance_from_start, distance_from_side = (
            offset.real + self._half_length,
            self._half_width - abs(offset.imag),
        )
        is_on_pitch = (distance_from_start - width / 2) % width == 0
        if placement == "sides":
            return facing.real == 0 and is_on_pitch and self._floor_cells.isdisjoint(footprint.back_cells)
        if placement == "line":
            return facing == 1j and is_on_pitch and -0.5 < offset.imag <= 0.5
        if self._half_length - abs(offset.real) < 1 + depth / 2 or facing != 1:
            return False
        if placement == "columns":
            return (
                distance_from_side == (self._half_width > 2) + width / 2 and distance_from_start // 1 % 2 == 1
            )
        aisle_half_width = 0.5 if self._half_width % 1 else 1 if self._half_width > 2 else 0
        distance_from_aisle = abs(offset.imag) - width / 2 - aisle_half_width
        return distance_from_aisle >= 0 and distance_from_aisle % width == 0


def _add_instance(
    room: RoomDraft,
    symbol: SymbolEntry,
    footprint: Footprint,
    *,
    is_secret: bool = False,
    is_entrance: bool = False,
) -> None:
    room.occupied_cells.update(footprint.cells)
    room.furniture.append(
        Furniture(
            symbol=symbol.id,
            centre=convert_point(footprint.centre),
            quarter_turns=footprint.quarter_turns,
            is_secret=is_secret,
            is_entrance=is_entrance,
        )
    )


def _extend_spiral_stairs(rooms: Sequence[RoomDraft], symbol: SymbolEntry) -> bool:
    """Continue a spiral staircase in one of `rooms` into the other, and return whether that was possible."""
    for source_room, target_room in permutations(rooms, 2) if symbol.id == SPIRAL_STAIRS else ():
        centres = [
            complex(*furniture.centre) for furniture in source_room.furniture if furniture.symbol == symbol.id
        ]
        free_cells = set(target_room.floor_cells).difference(
            target_room.occupied_cells, target_room.access_cells
        )
        for footprint in _iter_footprints(symbol.size, target_room.floor_cells, free_cells):
            if footprint.centre in centres:
                _add_instance(target_room, symbol, footprint)
                target_room.access_cells.append(footprint.cells[-1])
                return True
    return False


def add_stairs(
    rng: Random, rooms: Sequence[RoomDraft], symbols: Sequence[SymbolEntry], *, is_secret: bool
) -> None:
    """Add the first of `symbols` that fits, at the same position in each of `rooms` and preferably along a wall.

    Stairs in only one room lead out of the site, and are an entrance.
    """
    free_cells = set.intersection(
        *(set(room.floor_cells).difference(room.occupied_cells, room.access_cells) for room in rooms)
    )
    if _extend_spiral_stairs(rooms, symbols[0]):
        return
    floor_cell_sets = [set(room.floor_cells) for room in rooms]

    def compute_cost(footprint: Footprint) -> float:
        surrounding_cells = (*footprint.back_cells, *footprint.side_cells)
        return rng.random() + sum(
            len(floor_cells.intersection(surrounding_cells))
            + 5 * floor_cells.isdisjoint(footprint.front_cells)
            for floor_cells in floor_cell_sets
        )

    for symbol in symbols:
        if footprints := list(_iter_footprints(symbol.size, rooms[0].floor_cells, free_cells)):
            footprint = min(footprints, key=compute_cost)
            for room in rooms:
                _add_instance(room, symbol, footprint, is_secret=is_secret, is_entrance=len(rooms) == 1)
                landing_cells = [cell for cell in footprint.front_cells if cell in room.floor_cells]
                room.access_cells += [footprint.cells[-1], *(() if is_secret else landing_cells)]
            return
    room_ids = " and ".join(f"'{room.spec.id}'" for room in rooms)
    raise LayoutError(f"there is no free square for '{symbols[0].id}' in {room_ids}")
