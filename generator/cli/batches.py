"""Serializes a generator's results as JSON. A large batch is generated in the render pool."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any
lazy from compression import zstd

lazy from generator.model.options import BATCH_BLOCK_SIZE, MAX_COUNT
lazy from generator.rendering.render_pool import render_pool

# A picklable function that takes a count, and the keyword parameters `first` and `progress`.
type BatchGenerator = Callable[..., list[Any]]
# What a worker imports while the command line is parsed.
PRELOAD_MODULE = "generator.services.generation"
_MIN_PARALLEL_COUNT = 400
# The number of records that a worker holds in memory, before rounding to whole blocks.
_MAX_CHUNK_SIZE = 500


def is_parallel_batch_likely(arguments: list[str]) -> bool:
    """Decide from the unparsed command line, so that the workers can start on another core."""
    return "--json" in arguments and any(
        flag == "--count" and count.isdecimal() and len(count) < 10 and int(count) >= _MIN_PARALLEL_COUNT
        for flag, count in pairwise(arguments)
    )


def serialize_records(records: Iterable[Any]) -> str:
    """Return `records` as the comma-separated items of a JSON array."""
    return ",\n".join(record.model_dump_json(indent=2) for record in records)


def generate_json_chunks(
    generate_batch: BatchGenerator, count: int, report_progress: Callable[[int], None] | None
) -> Iterable[str]:
    """Return `count` serialized records in chunks. The records are the same with or without the pool.

    Every chunk is generated before this returns, so a failure cannot leave an incomplete array in the output.
    The pool's chunks are held compressed until they are iterated.
    """
    if not _MIN_PARALLEL_COUNT <= count <= MAX_COUNT:
        return [serialize_records(generate_batch(count, progress=report_progress))]
    completed_count = 0

    def record_completion(chunk: tuple[int, bytes]) -> None:
        nonlocal completed_count
        completed_count += chunk[0]
        if report_progress:
            report_progress(completed_count)

    tasks = [partial(_generate_chunk, generate_batch, indexes) for indexes in split_batch(count)]
    chunks = render_pool.run_tasks(tasks, record_completion)
    return (zstd.decompress(compressed_json).decode() for _, compressed_json in chunks)


def split_batch(count: int) -> list[range]:
    """Divide `count` indexes evenly between two workers, in ranges that each start at a block's first index."""
    chunk_count = 2 * -(-count // (2 * _MAX_CHUNK_SIZE))
    start_indexes = {
        round(count * index / chunk_count / BATCH_BLOCK_SIZE) * BATCH_BLOCK_SIZE
        for index in range(chunk_count)
    }
    return [range(start, end) for start, end in pairwise([*sorted(start_indexes), count])]


def print_json_array(chunks: Iterable[str]) -> None:
    """Print `chunks`, which are results of `serialize_records`, as one array."""
    for index, chunk in enumerate(chunks):
        print("," if index else "[", chunk, sep="\n", end="")
    print("\n]")


def _generate_chunk(generate_batch: BatchGenerator, indexes: range) -> tuple[int, bytes]:
    """Return the number of records, and their compressed JSON."""
    records = generate_batch(len(indexes), first=indexes.start)
    return len(records), zstd.compress(serialize_records(records).encode(), level=1)
