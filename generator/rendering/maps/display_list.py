"""Converts a map view to the few shapes and texts that both the SVG and the PNG writer draw."""

from cmath import rect
from collections.abc import Iterable, Iterator, Sequence
from math import pi, sin, tau
from random import Random
from typing import NamedTuple

from generator.model.polygons import (
    Polygon,
    Segment,
    compute_bounds,
    compute_midpoint,
    compute_normal,
    iter_edges,
    list_scanline_intervals,
    transpose_point,
)
from generator.model.site import LABEL_RADIUS, SYMBOL_UNITS_PER_SQUARE, WALL_RADIUS
from generator.model.svg_path import flatten_path
from generator.rendering.assets import FONT_DIRECTORY
from generator.rendering.maps.walls import list_walls, subtract_segments
from generator.views.site_map import MAP_MARGIN, FloorPlan, GmMap, MapOpening, get_plan

MAP_FONT = FONT_DIRECTORY / "SourceSans-Bold.ttf"
FEET_PER_SQUARE = 5
# Grey levels, from 0 to 255.
BLACK, WHITE, _GRID_GREY, _HIDDEN_GREY, _OUTDOOR_GREY, _DETAIL_GREY = 0, 255, 196, 218, 242, 40
# Lengths in squares.
WALL_WIDTH, _LINE_WIDTH, _FINE_WIDTH, _HATCH_PITCH = 2 * WALL_RADIUS, 0.05, 0.032, 0.56
# An upper bound on the mean width of a caption's characters, relative to the font size.
_CHARACTER_WIDTH = 0.6
_SCALE_SQUARES = 4

type Polyline = Sequence[complex]


class Shape(NamedTuple):
    """Polylines that share a style. All are filled before any is stroked."""

    polylines: Sequence[Polyline]
    fill: int | None = None
    stroke: int | None = None
    stroke_width: float = 0


class Text(NamedTuple):
    """`centre` is the middle of the text's capitals, and `size` is the font size in squares."""

    text: str
    centre: complex
    size: float
    fill: int = BLACK

    @property
    def baseline(self) -> float:
        return self.centre.imag + 0.33 * self.size


class DisplayList(NamedTuple):
    plan: FloorPlan
    shapes: list[Shape]
    texts: list[Text]


def build_display_list(site_map: FloorPlan | GmMap) -> DisplayList:
    plan = get_plan(site_map)
    walls = list_walls(plan)
    gaps = [opening.segment for opening in plan.openings]
    fences = [edge for floor in plan.floors if floor.outdoor for edge in iter_edges(floor.outline)]
    bulwarks = [
        edge
        for floor in plan.floors
        if floor.outdoor and floor.has_bulwark
        for edge in iter_edges(floor.outline)
    ]
    shapes = [
        Shape(list(_iter_rock_hatching(plan)), stroke=_DETAIL_GREY, stroke_width=_FINE_WIDTH),
        Shape([floor.outline for floor in plan.floors if floor.outdoor], _OUTDOOR_GREY),
        Shape([floor.outline for floor in plan.floors if not floor.outdoor], WHITE),
        Shape(site_map.hidden_outlines if isinstance(site_map, GmMap) else (), _HIDDEN_GREY),
        Shape(list(_iter_grid_lines(plan)), stroke=_GRID_GREY, stroke_width=_FINE_WIDTH * 0.8),
        Shape(subtract_segments(fences, gaps), stroke=BLACK, stroke_width=_LINE_WIDTH),
        Shape(subtract_segments(bulwarks, gaps), stroke=BLACK, stroke_width=WALL_RADIUS * 1.3),
        Shape(_list_symbol_paths(plan, "outline"), WHITE, BLACK, _LINE_WIDTH),
        Shape(_list_symbol_paths(plan, "detail"), stroke=_DETAIL_GREY, stroke_width=_FINE_WIDTH),
        Shape(_list_symbol_paths(plan, "solid"), BLACK),
        _build_wall_shape(walls, is_rough=plan.has_rough_walls),
        *_build_opening_shapes(plan.openings),
        *_build_entrance_arrows(plan),
    ]
    scale_shapes, scale_text = _build_scale_bar(plan)
    shapes += scale_shapes
    texts = [scale_text]
    texts += (
        Text(text, centre, min(0.72, max_width / _CHARACTER_WIDTH / len(text)))
        for text, centre, max_width in plan.captions
        if text
    )
    if isinstance(site_map, GmMap):
        shapes += _build_annotation_shapes(site_map)
        texts += (
            Text(label.text, label.centre, 0.74 if label.text[1:] else 0.9) for label in site_map.room_numbers
        )
        texts += (Text(label.text, label.centre, 0.66, WHITE) for label in site_map.markers)
        texts += (Text("S", position, 0.62) for position in site_map.secret_positions)
    return DisplayList(plan, [shape for shape in shapes if shape.polylines], texts)


def _build_circle(centre: complex, radius: float) -> Polyline:
    return [centre + rect(radius, tau * (step % 20) / 20) for step in range(21)]


def _build_box(segment: Segment, thickness: float) -> Polyline:
    start, end = segment
    offset = compute_normal(segment) * thickness / 2
    return [start - offset, end - offset, end + offset, start + offset, start - offset]


def _shorten_segment(segment: Segment, distance: float) -> Segment:
    offset = compute_normal(segment) * -1j * distance
    return segment[0] + offset, segment[1] - offset


def _iter_grid_lines(plan: FloorPlan) -> Iterator[Segment]:
    def iter_rows(outline: Polygon) -> Iterator[Segment]:
        top_left, bottom_right = compute_bounds(outline)
        for y in range(int(top_left.imag), int(bottom_right.imag)):
            for left, right in list_scanline_intervals(outline, y):
                yield complex(left, y), complex(right, y)

    for floor in plan.floors:
        yield from iter_rows(floor.outline)
        for start, end in iter_rows([transpose_point(point) for point in floor.outline]):
            yield transpose_point(start), transpose_point(end)


def _iter_rock_hatching(plan: FloorPlan) -> Iterator[Segment]:
    """Yield clusters of three parallel strokes, on a lattice, outside the walls of underground rooms."""
    lattice_points: dict[complex, None] = {}
    for floor in plan.floors:
        for start, end in iter_edges(floor.outline) if floor.underground and not floor.outdoor else ():
            sample_count = int(abs(end - start) / 0.3) + 1
            for index in range(-1, sample_count + 1) if start != end else ():
                for distance in (0.12, 0.44):
                    point = (
                        start + (end - start) * index / sample_count - compute_normal((start, end)) * distance
                    )
                    lattice_points[
                        complex(round(point.real / _HATCH_PITCH), round(point.imag / _HATCH_PITCH))
                    ] = None
    rng = Random(0)
    for lattice_point in lattice_points:
        centre = lattice_point * _HATCH_PITCH + rect(0.05, rng.uniform(0, tau))
        direction = rect(1, (lattice_point.real + lattice_point.imag) * pi / 2 + rng.uniform(0.1, 1.4))
        for offset in (-0.17j, 0, 0.17j):
            half_length = rng.uniform(0.2, 0.31)
            yield centre + (offset - half_length) * direction, centre + (offset + half_length) * direction


def _build_wall_shape(walls: Sequence[Segment], *, is_rough: bool) -> Shape:
    if not is_rough:
        return Shape([_build_box(_extend_wall(wall), WALL_WIDTH) for wall in walls], BLACK)
    polylines = [
        (wall[0], compute_midpoint(wall) + compute_normal(wall) * 0.08 * sin(97 * abs(wall[0])), wall[1])
        for wall in walls
    ]
    return Shape(polylines, stroke=BLACK, stroke_width=WALL_WIDTH * 0.9)


def _extend_wall(wall: Segment) -> Segment:
    """Extend a wall to fill its joints: by half its width if it is straight on the grid, and less on a curve."""
    is_on_grid = all(abs(value - round(value)) < 1e-6 for point in wall for value in (point.real, point.imag))
    return _shorten_segment(wall, -WALL_WIDTH * (0.5 if is_on_grid else 0.12))


def _list_symbol_paths(plan: FloorPlan, layer: str) -> list[Polyline]:
    return [
        [
            centre + (point / SYMBOL_UNITS_PER_SQUARE - complex(*symbol.size) / 2) * rotation
            for point in polyline
        ]
        for symbol, centre, rotation, _ in plan.symbols
        if (path_data := getattr(symbol, layer))
        for polyline in flatten_path(path_data)
    ]


def _list_door_leaves(segment: Segment) -> list[tuple[complex, complex, complex]]:
    """Return the hinge, the closed end and the open end of each leaf. A wide door has two leaves."""
    start, end = _shorten_segment(segment, min(WALL_WIDTH / 2, abs(segment[1] - segment[0]) / 4))
    middle = compute_midpoint(segment)
    leaves = [(start, middle), (end, middle)] if abs(end - start) > 1.5 else [(start, end)]
    return [(hinge, tip, hinge + compute_normal(segment) * abs(tip - hinge)) for hinge, tip in leaves]


def _build_opening_shapes(openings: Iterable[MapOpening]) -> list[Shape]:
    frames: list[Polyline] = []
    fine_lines: list[Polyline] = []
    leaves: list[Polyline] = []
    for kind, segment, _ in openings:
        if kind == "window":
            frames.append(_build_box(_shorten_segment(segment, WALL_WIDTH / 2), WALL_WIDTH * 1.3))
            fine_lines.append(segment)
        elif kind == "door":
            for hinge, closed_end, open_end in _list_door_leaves(segment):
                leaves.append((hinge, open_end))
                quarter_turn = (open_end - hinge) / (closed_end - hinge)
                fine_lines.append(
                    [hinge + (closed_end - hinge) * quarter_turn ** (step / 6) for step in range(7)]
                )
    return [
        Shape(frames, WHITE, BLACK, _FINE_WIDTH),
        Shape(fine_lines, stroke=BLACK, stroke_width=_FINE_WIDTH),
        Shape(leaves, stroke=BLACK, stroke_width=_LINE_WIDTH * 1.6),
    ]


def _build_entrance_arrows(plan: FloorPlan) -> list[Shape]:
    """An arrow points into its room: from outside an opening, or across the front edge of stairs or a hatch."""

    def build_arrow(tip: complex, direction: complex) -> Polyline:
        return [tip + direction * point for point in (0, -0.55 + 0.3j, -0.41, -0.55 - 0.3j, 0)]

    arrows = [
        build_arrow(compute_midpoint(segment) - compute_normal(segment) * 0.25, compute_normal(segment))
        for _, segment, is_entrance in plan.openings
        if is_entrance
    ]
    arrows += (
        build_arrow(centre + rotation * 1j * (symbol.size[1] / 2 + 0.3), rotation * 1j)
        for symbol, centre, rotation, is_entrance in plan.symbols
        if is_entrance
    )
    return [Shape(arrows, stroke=WHITE, stroke_width=0.3), Shape(arrows, BLACK)]


def _build_scale_bar(plan: FloorPlan) -> tuple[list[Shape], Text]:
    origin = complex(MAP_MARGIN, plan.height - 0.5)
    boxes = [_build_box((origin + index, origin + index + 1), 0.2) for index in range(_SCALE_SQUARES)]
    text = Text(f"{_SCALE_SQUARES * FEET_PER_SQUARE} ft", origin + _SCALE_SQUARES + 1, 0.66)
    return [Shape(boxes, WHITE, BLACK, _FINE_WIDTH), Shape(boxes[::2], BLACK)], text


def _build_annotation_shapes(gm_map: GmMap) -> list[Shape]:
    """A locked door has a bar with a dot across its opening. A secret door or hatch has a box for its S."""
    lock_bars = [_build_box(segment, _LINE_WIDTH) for segment in gm_map.locked_doors]
    lock_dots = [_build_circle(compute_midpoint(segment), 0.16) for segment in gm_map.locked_doors]
    secret_boxes = [
        _build_box((position - 0.28, position + 0.28), 0.56) for position in gm_map.secret_positions
    ]
    return [
        Shape(lock_bars, BLACK),
        Shape([_build_circle(label.centre, LABEL_RADIUS) for label in gm_map.room_numbers], WHITE),
        Shape([*lock_dots, *(_build_circle(label.centre, LABEL_RADIUS) for label in gm_map.markers)], BLACK),
        Shape(secret_boxes, WHITE, BLACK, _FINE_WIDTH),
    ]
