"""Assigns grid cells to rooms. Each row and column of a plan is a track, sized to fit the rooms that span it."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, product
from random import Random

from generator.content.schema.site import Area, Plan, RoomSpec, SiteKind
from generator.content.site_structure import VERTICAL_KINDS
from generator.generation.sites.draft import LayoutError, RoomDraft, sort_cells
from generator.model.polygons import DIRECTIONS, compute_bounds
from generator.model.site import MAX_HEIGHT, MAX_WIDTH, Layout

# The number of empty squares between columns, and between rows.
_TRACK_GAPS: dict[Layout, tuple[int, int]] = {"vault": (2, 2), "cave": (2, 2), "train": (1, 0)}
_COLUMN_AXIS, _ROW_AXIS = 1, 2


def assign_cells(rng: Random, kind: SiteKind, plan: Plan, specs: Sequence[RoomSpec]) -> dict[str, RoomDraft]:
    """Return a draft for each of `specs`, by id. Rooms that have an exit between them share at least one edge."""
    areas = _vary_areas(rng, kind, plan, specs)
    column_gap, row_gap = _TRACK_GAPS.get(kind.layout, (0, 0))
    columns = _size_tracks(rng, areas, specs, _COLUMN_AXIS, column_gap)
    rows = _size_tracks(rng, areas, specs, _ROW_AXIS, row_gap)
    if columns[-1].stop > MAX_WIDTH or rows[-1].stop > MAX_HEIGHT:
        raise LayoutError(
            f"the plan is {columns[-1].stop} by {rows[-1].stop} squares, over the limit of {MAX_WIDTH} by {MAX_HEIGHT}"
        )
    levels = {room_id: area[0] for area, room_id in areas.items()}
    rooms = {spec.id: RoomDraft(spec, levels[spec.id], set()) for spec in specs}
    for (level, column, row), room_id in areas.items():
        # The gap between areas of one room belongs to that room.
        for column_span, row_span in product((0, 1), repeat=2):
            offsets = product(range(column_span + 1), range(row_span + 1))
            if all(areas.get((level, column + dx, row + dy)) == room_id for dx, dy in offsets):
                rooms[room_id].cells.update(
                    complex(x, y)
                    for x in range(columns[column].start, columns[column + column_span].stop)
                    for y in range(rows[row].start, rows[row + row_span].stop)
                )
    _validate_total_width(list(rooms.values()))
    if column_gap:
        for room in rooms.values():
            for target_id, connection_kind in room.spec.exits.items():
                target = rooms.get(target_id)
                if target and target.level == room.level and connection_kind not in VERTICAL_KINDS:
                    _add_tunnel(rng, room, target, column_gap)
    return rooms


def _vary_areas(rng: Random, kind: SiteKind, plan: Plan, specs: Sequence[RoomSpec]) -> dict[Area, str]:
    """Return the areas of `plan` after shuffling, merging omitted rooms and mirroring."""
    areas = plan.parse_areas()
    for group in plan.shuffle:
        room_ids = list(dict.fromkeys(group))
        permutation = dict(zip(room_ids, rng.sample(room_ids, len(room_ids)), strict=True))
        areas = {area: permutation.get(room_id, room_id) for area, room_id in areas.items()}
    owner_ids = {spec.id: spec.merge_into for spec in kind.rooms} | {spec.id: spec.id for spec in specs}
    column_sign, row_sign = rng.choice((1, -1)), rng.choice((1, -1))
    owned_areas = {
        (level, column * column_sign, row * row_sign): owner_id
        for (level, column, row), room_id in areas.items()
        if (owner_id := owner_ids[room_id])
    }
    first_column, first_row = (min(area[axis] for area in owned_areas) for axis in (_COLUMN_AXIS, _ROW_AXIS))
    return {
        (level, column - first_column, row - first_row): room_id
        for (level, column, row), room_id in owned_areas.items()
    }


def _size_tracks(
    rng: Random, areas: Mapping[Area, str], specs: Sequence[RoomSpec], axis: int, gap: int
) -> list[range]:
    """Return the coordinates of each track. A hidden room enlarges no track that a visible room uses."""
    spans = {
        spec.id: sorted({area[axis] for area, room_id in areas.items() if room_id == spec.id})
        for spec in specs
    }
    sizes = [1] * (max(area[axis] for area in areas) + 1)
    visible_tracks = {track for spec in specs if not spec.is_hidden for track in spans[spec.id]}
    for spec in sorted(specs, key=lambda spec: (spec.is_hidden, len(spans[spec.id]))):
        span = spans[spec.id]
        target_size = rng.randint(*sorted(spec.width if axis == _COLUMN_AXIS else spec.depth))
        growable_tracks = [track for track in span if not (spec.is_hidden and track in visible_tracks)]
        rng.shuffle(growable_tracks)
        while growable_tracks and sum(sizes[track] + gap for track in span) - gap < target_size:
            sizes[min(growable_tracks, key=sizes.__getitem__)] += 1
    starts = accumulate((size + gap for size in sizes), initial=0)
    return [range(start, start + size) for start, size in zip(starts, sizes, strict=False)]


def _validate_total_width(rooms: Sequence[RoomDraft]) -> None:
    total_width = 0
    for level in {room.level for room in rooms}:
        top_left, bottom_right = compute_bounds(
            cell for room in rooms if room.level == level for cell in room.cells
        )
        total_width += int((bottom_right - top_left).real) + 1
    if total_width > MAX_WIDTH:
        raise LayoutError(
            f"the levels are {total_width} squares wide in total, over the limit of {MAX_WIDTH}"
        )


def _add_tunnel(rng: Random, room: RoomDraft, target: RoomDraft, length: int) -> None:
    """Bridge the gap between two rooms. The tunnel belongs to a hidden room if there is one, so it stays secret."""
    owner, other = sorted((target, room), key=lambda draft: (not draft.spec.is_hidden, draft.spec.outdoor))
    if any(cell + direction in other.cells for cell in owner.cells for direction in DIRECTIONS):
        return
    candidates = [
        (cell, direction)
        for cell in sort_cells(owner.cells)
        for direction in DIRECTIONS
        if cell + direction not in owner.cells and cell + direction * (length + 1) in other.cells
    ]
    if not candidates:
        raise LayoutError(f"rooms '{room.spec.id}' and '{target.spec.id}' are not adjacent")

    def count_flanking_cells(candidate: tuple[complex, complex]) -> int:
        cell, direction = candidate
        return sum(
            (cell + side in owner.cells) + (cell + direction * (length + 1) + side in other.cells)
            for side in (direction * 1j, direction * -1j)
        )

    # The maximum is furthest from the corners of both rooms, where a tunnel could touch another.
    cell, direction = max(rng.sample(candidates, len(candidates)), key=count_flanking_cells)
    owner.tunnel_cells.update(cell + direction * distance for distance in range(1, length + 1))
    owner.cells |= owner.tunnel_cells
