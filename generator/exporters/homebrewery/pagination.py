"""Distributes measured Markdown blocks over two-column pages."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from generator.exporters.homebrewery.metrics import PAGE_HEIGHT

# The reserve absorbs errors in the estimates.
_MAX_CONTENT_HEIGHT = PAGE_HEIGHT - 24


class MeasuredBlock(NamedTuple):
    """`heights` are those of the block's parts, between which a column may break.

    A wide block spans both columns. `table_header` precedes the first of a table's rows on each page.
    """

    markdown: str
    heights: tuple[float, ...]
    is_wide: bool = False
    keeps_with_next: bool = False
    table_header: MeasuredBlock | None = None


def paginate_blocks(blocks: Iterable[MeasuredBlock]) -> list[list[MeasuredBlock]]:
    pages: list[list[MeasuredBlock]] = [[]]
    for group in _iter_unbreakable_groups(blocks):
        if pages[-1] and estimate_height([*pages[-1], *group]) > _MAX_CONTENT_HEIGHT:
            pages.append([])
        pages[-1] += group
    return pages


def estimate_height(blocks: Sequence[MeasuredBlock]) -> float:
    """Return the height of one page's `blocks`, with the columns between wide blocks balanced."""
    total_height = 0.0
    for is_wide, adjacent_blocks in groupby(blocks, key=lambda block: block.is_wide):
        heights = _list_part_heights(adjacent_blocks)
        run_height = sum(heights)
        total_height += (
            run_height if is_wide else min(max(height, run_height - height) for height in accumulate(heights))
        )
    return total_height


def _list_part_heights(blocks: Iterable[MeasuredBlock]) -> list[float]:
    heights: list[float] = []
    previous_block = None
    for block in blocks:
        first_height, *other_heights = block.heights
        if block.table_header and not (previous_block and previous_block.table_header is block.table_header):
            first_height += sum(block.table_header.heights)
        if previous_block and previous_block.keeps_with_next:
            first_height += heights.pop()
        heights += [first_height, *other_heights]
        previous_block = block
    return heights


def _iter_unbreakable_groups(blocks: Iterable[MeasuredBlock]) -> Iterator[list[MeasuredBlock]]:
    group: list[MeasuredBlock] = []
    for block in blocks:
        group.append(block)
        if not block.keeps_with_next:
            yield group
            group = []
    if group:
        yield group
