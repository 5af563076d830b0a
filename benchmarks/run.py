"""Times each workload alternately with the baseline, and prints the ratio of their median times.

Usage: python benchmarks/run.py [--runs 7] [--only WORD] [--baseline SCRIPT]
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from workloads import (
    LONG_LOG_ENTRY_COUNT,
    SHELF_BOOK_COUNT,
    WebClient,
    call_campaign_api,
    prepare_campaign,
    write_inputs,
)

import generator
from generator import api
from generator.model.style_registry import list_styles
from generator.text.seeding import generate_seed

# A command, its target as a ratio to the baseline, and its target in MB for any one process.
COMMANDS: list[tuple[str, float | None, int | None]] = [
    *((f"book --style {style}", 0.9, 150) for style in list_styles()),
    *((kind, 0.2, None) for kind in ("spell", "familiar", "rival", "stalker", "scroll", "focus")),
    ("cast saved 1", 0.2, None),
    ("campaign status campaign", 0.2, None),
    ("encounter", 0.3, None),
    ("encounter --pdf encounter.pdf --force", 0.8, None),
    ("oneshot", 1.5, 200),
    ("book --spells 90", 3.5, 250),
    ("spell --count 5000 --json", 2, 150),
    ("spell --count 20000 --json", None, 150),
    ("rival --count 500 --json", 1.2, None),
    ("--help", 0.25, None),
    ("odds --level 2", 0.25, None),
    ("book --corpus 5mb.txt --no-pdf", 3, 500),
    *((command, None, None) for command in (
        "book --system plebeian", "book --names names.json --no-pdf", "spell --pdf one.pdf --force", "rules",
        "print saved", "print saved --booklet --cards --out bound", "reroll saved --spell 2", "add plain",
        "lock plain --spell 1", "export saved --to markdown --out x --force", "export saved --to png --out x --force",
        "pack check core", "hoard", "campaign advance campaign",
    )),
]  # fmt: skip
# A row's name, the requests that the browser sends for it, and its target as a ratio to the baseline.
WEB_REQUESTS: list[tuple[str, Callable[[WebClient], None], float | None]] = [
    ("re-roll a spell and show its page", WebClient.reroll_spell, 0.1),
    ("record a casting", WebClient.record_casting, 0.05),
    (f"a shelf of {SHELF_BOOK_COUNT} books", WebClient.list_records, 0.1),
    ("roll a book and show its first page", WebClient.roll_book, 0.6),
    ("the same for 90 spells", partial(WebClient.roll_book, spell_count=90), None),
]


class Sample(NamedTuple):
    seconds: float
    megabytes: float | None = None


class Workload(NamedTuple):
    """The ratio is to `measure_reference`, or by default to the baseline."""

    name: str
    measure_sample: Callable[[], Sample]
    max_ratio: float | None = None
    max_megabytes: int | None = None
    measure_reference: Callable[[], Sample] | None = None


def measure_command(*command: str) -> Sample:
    """Run `command` through stopwatch.py, because a child's peak memory starts at its parent's."""
    report = subprocess.check_output(
        [sys.executable, "-S", Path(__file__).with_name("stopwatch.py"), *command]
    )
    return Sample(*map(float, report.split()))


def measure_call(function: Callable[[], object]) -> Sample:
    start = time.perf_counter()
    function()
    return Sample(time.perf_counter() - start)


def iter_workloads(stack: ExitStack) -> Iterator[Workload]:
    executable = str(Path(sys.executable).with_name("grimoire"))
    for command, ratio, megabytes in COMMANDS:
        yield Workload(
            f"`{command}`", partial(measure_command, executable, *command.split()), ratio, megabytes
        )
    api_calls: dict[str, Callable[[], object]] = {
        "book and both PDFs": lambda: api.save(api.book(), generate_seed()),
        "one-shot and both PDFs": lambda: api.save(api.oneshot(), generate_seed()),
        "book, no PDF": api.book,
        "200-spell book, no PDF": lambda: api.book(spells=200),
        "an encounter": lambda: api.encounters(1),
        "a hoard": api.hoard,
        "500 rivals": lambda: api.rivals(500),
        "campaign status": lambda: api.get_campaign_status("campaign"),
    }
    for name, api_call in api_calls.items():
        yield Workload(f"API, warm: {name}", partial(measure_call, api_call))
    yield from iter_long_log_workloads(executable)
    start_client = cache(lambda: stack.enter_context(WebClient(executable)))

    def measure_requests(send_requests: Callable[[WebClient], None]) -> Sample:
        return measure_call(partial(send_requests, start_client()))

    for name, send_requests, max_ratio in WEB_REQUESTS:
        yield Workload(f"web, warm: {name}", partial(measure_requests, send_requests), max_ratio)


def iter_long_log_workloads(executable: str) -> Iterator[Workload]:
    """Yield rows that compare a campaign that has a long log with a new one."""

    def measure_subcommand(subcommand: str, entry_count: int) -> Sample:
        return measure_command(executable, "campaign", subcommand, prepare_campaign(entry_count))

    def measure_api_calls(entry_count: int) -> Sample:
        return measure_call(partial(call_campaign_api, prepare_campaign(entry_count)))

    measure_functions: dict[str, Callable[[int], Sample]] = {
        "`campaign status`": partial(measure_subcommand, "status"),
        "`campaign advance`": partial(measure_subcommand, "advance"),
        "API, warm: cast, advance, undo, status and log": measure_api_calls,
    }
    for name, measure_sample in measure_functions.items():
        yield Workload(
            f"{LONG_LOG_ENTRY_COUNT:,} log entries, against a new campaign: {name}",
            partial(measure_sample, LONG_LOG_ENTRY_COUNT),
            max_ratio=2,
            measure_reference=partial(measure_sample, 0),
        )


def format_row(workload: Workload, sample_pairs: list[tuple[Sample, Sample]]) -> str:
    """Return a Markdown table row. Each of `sample_pairs` is a sample of the reference and one of `workload`."""
    baseline_seconds, seconds = (
        statistics.median(pair[index].seconds for pair in sample_pairs) for index in (0, 1)
    )
    ratio = seconds / baseline_seconds
    peak_megabytes = max(sample.megabytes or 0 for _, sample in sample_pairs)
    target_results = [
        measurement <= target
        for measurement, target in ((ratio, workload.max_ratio), (peak_megabytes, workload.max_megabytes))
        if target
    ]
    cells = (
        workload.name,
        f"{seconds:.2f}",
        f"{ratio:.2f}",
        workload.max_ratio,
        round(peak_megabytes),
        workload.max_megabytes,
        target_results and ("yes" if all(target_results) else "NO"),
    )
    return f"| {' | '.join(str(cell or '') for cell in cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--only", default="")
    parser.add_argument("--baseline", type=Path, default=Path(__file__).with_name("baseline.py"))
    options = parser.parse_args()
    measure_baseline = partial(
        measure_command, sys.executable, str(options.baseline.resolve()), "baseline.pdf"
    )
    compileall.compile_dir(Path(generator.__file__).parent, quiet=1)  # An installed package is compiled.
    print("| Work | Seconds | Ratio | Target | Peak MB | Target MB | Met |\n|---|--:|--:|--:|--:|--:|---|")
    with ExitStack() as stack:
        os.chdir(stack.enter_context(tempfile.TemporaryDirectory()))
        write_inputs()
        for workload in iter_workloads(stack):
            if options.only not in workload.name:
                continue
            workload.measure_sample()
            measure_reference = workload.measure_reference or measure_baseline
            sample_pairs = [(measure_reference(), workload.measure_sample()) for _ in range(options.runs)]
            print(format_row(workload, sample_pairs), flush=True)


if __name__ == "__main__":
    main()
