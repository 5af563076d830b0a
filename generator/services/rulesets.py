"""The `ruleset` option, and the conversion of records to a ruleset."""

from typing import Any, cast, get_args

from generator.model.book import Book
from generator.model.record import Record
from generator.services.arguments import parse_choice, validate_arguments
from generator.systems.terms import RulesetId
lazy from generator.generation.ruleset_conversion import convert_record

NO_RULESET = "none"


def parse_ruleset(option_value: str | None, default: RulesetId | None = None) -> RulesetId | None:
    """Return `default` if `option_value` is None, and None if it is NO_RULESET."""
    if option_value is None:
        return default
    choice = parse_choice("ruleset", option_value, (*get_args(RulesetId), NO_RULESET))
    return None if choice == NO_RULESET else cast(RulesetId, choice)


@validate_arguments
def convert_terms(record: Record, ruleset: str) -> Any:
    """Return a copy of a book, one-shot or entity in the terms of `ruleset`, for display and not for saving."""
    return convert_record(record, parse_ruleset(ruleset))


def has_recorded_terms(record: Record) -> bool:
    """Return False for a book or one-shot whose statistics are all plain text, as after migration from format 1."""
    book = getattr(record, "book", record)
    if not isinstance(book, Book) or getattr(record, "game_terms", None):
        return True
    return any(":term " in span for spans in book.history.references.values() for span in spans)
