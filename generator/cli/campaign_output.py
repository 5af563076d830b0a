"""Terminal output of castings and campaign changes."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from json import dumps
from typing import Any

from typer import echo

from generator.cli import terminal
lazy from generator.model.campaign import Event, LogEntry
lazy from generator.services.campaign import CampaignChange

# The actions that pass time, whose events are listed by day.
_TIMED_ACTIONS = ("advance", "rest")


def print_steps(odds: str, steps: Sequence[str]) -> None:
    echo(terminal.wrap_text(odds))
    for step_number, step in enumerate(steps, 1):
        echo(terminal.wrap_text(step, indent=f"{step_number:>2}. "))
    echo()


def serialize_entry(entry: LogEntry) -> Mapping[str, Any]:
    """Return the JSON object of `entry`. A casting's keys are at the top level, as without a campaign."""
    return entry.model_dump(mode="json", exclude={"casting", "previous_fields"}) | (entry.casting or {})


def print_change(change: CampaignChange, *, as_json: bool) -> None:
    """The change is already saved, so output errors are ignored."""
    entry = change.entry
    with terminal.ignore_output_errors():
        if as_json:
            print(dumps({**serialize_entry(entry), "is_repeat": change.is_repeat}, indent=2))
            return
        if change.is_repeat:
            terminal.print_status(f"This request is already recorded, as entry {entry.number}.")
        if entry.action in _TIMED_ACTIONS:
            _print_days(entry.events)
            echo(terminal.wrap_text(entry.summary))
            return
        if entry.casting:
            terminal.print_line(entry.summary, bold=True)
            print_steps(entry.casting["odds"], entry.casting["steps"])
        else:
            echo(terminal.wrap_text(entry.summary))
        for event in entry.events:
            echo(terminal.wrap_text(event.text, indent="  - "))


def _print_days(events: Sequence[Event]) -> None:
    for day, daily_events in groupby(events, lambda event: event.day):
        terminal.print_line(f"Day {day}", bold=True)
        for event in daily_events:
            echo(
                terminal.wrap_text(event.text, indent=f"  {event.time if event.time != '00:00' else '':5}  ")
            )
