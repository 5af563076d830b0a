"""Derives wall segments from a plan's outlines and openings."""

from collections.abc import Iterable, Iterator, Sequence

from generator.model.polygons import Segment, iter_edges
from generator.views.site_map import FloorPlan

# The distance, in squares, within which two segments count as collinear.
_TOLERANCE = 0.03


def list_walls(plan: FloorPlan, extra_gaps: Sequence[Segment] = ()) -> list[Segment]:
    """Return the walls of the indoor rooms, each once, without the plan's openings or `extra_gaps`."""
    gaps = [*(opening.segment for opening in plan.openings), *extra_gaps]
    walls: list[Segment] = []
    for floor in plan.floors:
        if not floor.outdoor:
            walls += subtract_segments(iter_edges(floor.outline), [*gaps, *walls])
    return walls


def subtract_segments(segments: Iterable[Segment], gaps: Sequence[Segment]) -> list[Segment]:
    """Return the parts of `segments` that no collinear segment of `gaps` covers."""
    return [
        part
        for segment in segments
        if segment[0] != segment[1]
        for part in _iter_uncovered_parts(segment, gaps)
    ]


def _iter_uncovered_parts(segment: Segment, gaps: Sequence[Segment]) -> Iterator[Segment]:
    start, end = segment
    length = abs(end - start)
    direction = (end - start) / length
    intervals = sorted(
        sorted((first.real, second.real))
        for gap_start, gap_end in gaps
        if abs((first := (gap_start - start) / direction).imag) < _TOLERANCE
        and abs((second := (gap_end - start) / direction).imag) < _TOLERANCE
    )
    position = 0.0
    for gap_from, gap_to in (*intervals, [length, length]):
        if min(gap_from, length) - position > _TOLERANCE:
            yield start + direction * position, start + direction * min(gap_from, length)
        position = max(position, gap_to)
