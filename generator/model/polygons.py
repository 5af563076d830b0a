"""Polygon geometry for site plans. A point is a complex number, and a cell is the point of its top left corner."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil, floor

type Polygon = Sequence[complex]
type Segment = tuple[complex, complex]

CELL_CENTRE = 0.5 + 0.5j
DIRECTIONS = (1 + 0j, 1j, -1 + 0j, -1j)


def iter_edges(polygon: Polygon) -> Iterator[Segment]:
    return pairwise((*polygon, polygon[0]))


def compute_midpoint(segment: Segment) -> complex:
    return (segment[0] + segment[1]) / 2


def compute_normal(segment: Segment) -> complex:
    """Return the unit normal that points into a clockwise polygon of which `segment` is an edge."""
    return (segment[1] - segment[0]) / abs(segment[1] - segment[0]) * 1j


def compute_distance(point: complex, segment: Segment) -> float:
    start, end = segment
    fraction = min(1.0, max(0.0, ((point - start) / (end - start)).real))
    return abs(point - start - (end - start) * fraction)


def compute_bounds(points: Iterable[complex]) -> Segment:
    """Return the top left and bottom right corners of the smallest grid-aligned box that contains `points`."""
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    return complex(floor(min(xs)), floor(min(ys))), complex(ceil(max(xs)), ceil(max(ys)))


def transpose_point(point: complex) -> complex:
    return complex(point.imag, point.real)


def list_scanline_intervals(polygon: Polygon, y: float) -> list[tuple[float, float]]:
    """Return the x intervals in which the horizontal line at `y` is inside `polygon`."""
    crossings = sorted(
        start.real + (end.real - start.real) * (y - start.imag) / (end.imag - start.imag)
        for start, end in iter_edges(polygon)
        if (start.imag <= y) != (end.imag <= y)
    )
    return list(zip(crossings[::2], crossings[1::2], strict=True))


def remove_collinear_points(polygon: Polygon) -> list[complex]:
    return [
        point
        for index, point in enumerate(polygon)
        if abs(
            ((point - polygon[index - 1]).conjugate() * (polygon[(index + 1) % len(polygon)] - point)).imag
        )
        > 1e-6
    ]
