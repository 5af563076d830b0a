"""Selects the cause of a congestion, and writes what its crowd is overheard saying."""

lazy from collections.abc import Callable, Sequence

from generator.content.schema import tables
from generator.generation.spell.effect import MAX_CROWDED_PERCENT
lazy from generator.content.library import Library
lazy from generator.content.schema.evidence import Cause
lazy from generator.generation.spell.draft import Draft
lazy from generator.generation.text_generator import TextGenerator

# The highest chance of connecting, with competing casts, that a vast crowd can leave.
MAX_VAST_PERCENT = 30
# The lowest chance of connecting, with no competing casts, that a few casters can leave.
MIN_FEW_PERCENT = 20
_RELATED_CAUSE_SHARE = 0.25


def select_cause(draft: Draft, generator: TextGenerator) -> Cause:
    """Select a cause whose size agrees with the spell's threshold, and whose subjects are the spell's or the book's."""
    is_consistent, is_sufficient = build_cause_predicates(draft)
    if generator.rng.random() < _RELATED_CAUSE_SHARE:
        related_causes = [
            cause
            for cause in _list_related_causes(draft.context.library, _get_subjects(draft))
            if is_consistent(cause) and is_sufficient(cause) and cause.key not in draft.context.avoided
        ]
        if generator.has_eligible_entry(related_causes, unused=True):
            return generator.select_entry(related_causes)
    return generator.select_entry(tables.CAUSES, is_consistent, is_sufficient)


def build_cause_predicates(draft: Draft) -> tuple[Callable[[Cause], bool], Callable[[Cause], bool]]:
    """Return whether a cause is consistent with the spell, and whether it is enough to congest the spell."""
    level, subjects = draft.fields["level"], _get_subjects(draft)
    lone_percent = draft.get_connect_percent(level, competing=False)
    competing_percent = draft.get_connect_percent(level)

    def is_consistent(cause: Cause) -> bool:
        if cause.subjects and subjects.isdisjoint(cause.subjects):
            return False
        if cause.size == "vast":
            return competing_percent <= MAX_VAST_PERCENT
        return cause.size != "few" or MIN_FEW_PERCENT <= lone_percent < 100

    def is_sufficient(cause: Cause) -> bool:
        return cause.has_competing_casts or lone_percent <= MAX_CROWDED_PERCENT + 10

    return is_consistent, is_sufficient


def _get_subjects(draft: Draft) -> frozenset[str]:
    return frozenset({*draft.fields.get("subjects", ()), *draft.context.subjects})


def _list_related_causes(library: Library, subjects: frozenset[str]) -> list[Cause]:
    """Return the causes that have one of `subjects`, and those of the user's packs."""
    return library.get_cached_value(
        ("related causes", subjects),
        lambda: [
            cause
            for cause in library.get_table(tables.CAUSES)
            if not subjects.isdisjoint(cause.subjects) or library.is_from_extra_pack(cause)
        ],
    )


def write_crosstalk(generator: TextGenerator, lines: Sequence[str]) -> str:
    """Return words overheard from a crowd: one of its own `lines`, or else a line from crosstalk.txt."""
    library = generator.context.library
    has_custom_corpus = any("crosstalk.txt" in pack.paths for pack in library.packs[1:])
    if lines and not (has_custom_corpus and generator.rng.random() < 0.5):
        return generator.generate_unique_text(lambda: generator.expand_rule(generator.rng.choice(lines)))
    words = library.get_markov_model("crosstalk.txt").generate_text(generator.rng).split()
    return " ".join("I" if word == "i" else word for word in words)
