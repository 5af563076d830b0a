"""Selects a content entry by facts, a constraint and preferences."""

from typing import Protocol
lazy from collections.abc import Callable, Sequence
lazy from pathlib import Path
lazy from random import Random

from generator.content.lazy_collections import LazySequence
from generator.errors import GrimoireError
lazy from generator.content.schema.entry import Facts

_MAX_SAMPLES = 12


class Selectable(Protocol):
    def matches_facts(self, facts: Facts) -> bool: ...


class NoEligibleEntryError(GrimoireError):
    def __init__(self, description: str, facts: Facts, entries: Sequence[object]) -> None:
        year_suffix = f", year {facts.year}" if facts.year and facts.setting == "modern" else ""
        tone_suffix = f", tone {facts.tone}" if facts.tone else ""
        super().__init__(
            f"{_describe_source(entries)} no eligible {description} "
            f"for setting {facts.setting}{tone_suffix}{year_suffix}"
        )


def _describe_source(entries: Sequence[object]) -> str:
    """Return the start of an error message, which names the files if users' packs define all of `entries`."""
    paths = sorted(set(map(_get_source_path, entries)), key=str)
    if not paths or None in paths:
        return "the loaded packs have"
    return f"{paths[0]}{f' and {len(paths) - 1} more' * (len(paths) > 1)}:"


def _get_source_path(entry: object) -> Path | None:
    """`entry` may be a tuple that contains a pack's entry, as an effect candidate does."""
    components = entry if isinstance(entry, tuple) else (entry,)
    return next(filter(None, (getattr(component, "source_path", None) for component in components)), None)


def select_entry[E: Selectable](
    rng: Random,
    facts: Facts,
    entries: Sequence[E],
    constraint: Callable[[E], bool] | None,
    preferences: Sequence[Callable[[E], object]],
    description: str,
) -> E:
    """Return a random entry that matches `facts` and `constraint`, or raise NoEligibleEntryError.

    Each of `preferences`, in order, narrows the candidates unless that would leave none.
    """
    # Rejection sampling gives the same distribution as filtering, and is faster when most entries qualify.
    # Filtering a LazySequence would also read every file.
    entry_count = len(entries)
    for _ in range(entry_count if type(entries) is LazySequence else min(_MAX_SAMPLES, entry_count)):
        entry = entries[int(rng.random() * entry_count)]
        for preference in preferences:
            if not preference(entry):
                break
        else:
            if entry.matches_facts(facts) and (constraint is None or constraint(entry)):
                return entry
    candidates = list(filter(constraint, [entry for entry in entries if entry.matches_facts(facts)]))
    if not candidates:
        raise NoEligibleEntryError(description, facts, entries)
    for preference in preferences:
        candidates = list(filter(preference, candidates)) or candidates
    return rng.choice(candidates)
