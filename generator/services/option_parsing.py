"""Validation and normalisation of generator options, according to their definitions."""

import re
import reprlib
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from generator.errors import GrimoireError, format_suggestion
from generator.model.book import Book
from generator.model.generator_options import CAMPAIGN, SOURCE
from generator.model.option_definition import OptionDefinition, ValueType
from generator.model.record import Record
from generator.services.arguments import check_range, check_type, parse_choice
from generator.services.generator_catalog import list_generator_options, list_inapplicable_options
from generator.storage.serialization import SavedRecord
from generator.text.english import join_words, make_slug, sanitize_text
lazy from generator.services.campaign_world import apply_campaign_defaults

OptionValues = dict[str, Any]

_PYTHON_TYPES: dict[ValueType, Any] = {
    "integer": int,
    "id": str,
    "text": str,
    "verbatim": str | int,
    "path": str | Path,
    "book": str | Path | SavedRecord,
}
# Python decodes a byte of the command line that is not valid UTF-8 as a surrogate.
_SURROGATE = re.compile("[\ud800-\udfff]")


def parse_generator_options(generator_name: str, arguments: Mapping[str, Any]) -> OptionValues:
    """Return the given options by name. Raise GrimoireError for one that cannot take effect."""
    definitions = list_generator_options(generator_name)
    remaining_arguments = dict(arguments)
    for definition, generator_names in list_inapplicable_options(generator_name).values():
        removed_arguments = [remaining_arguments.pop(keyword, None) for keyword in definition.keywords]
        if any(map(_is_argument_provided, removed_arguments)):
            raise GrimoireError(
                f"{definition.flag} does not apply to {generator_name}, only to {join_words(generator_names)}."
            )
    option_values = parse_options(definitions, remaining_arguments)
    given_definitions = [definition for definition in definitions if definition.name in option_values]
    if source := option_values.get(SOURCE.name):
        check_type(SOURCE.name, source, Book)
        _check_source_conflicts(given_definitions, option_values, source)
        option_values["system"] = source.options.system
    if CAMPAIGN.name in option_values:
        option_values = apply_campaign_defaults(option_values)
    for definition in given_definitions:
        _apply_system_constraint(definition, option_values)
    return option_values


def parse_options(definitions: Iterable[OptionDefinition], arguments: Mapping[str, Any]) -> OptionValues:
    """Return the normalised `arguments` by option name, without those that are None or an empty list."""
    definitions_by_keyword = {
        keyword: definition for definition in definitions for keyword in definition.keywords
    }
    option_values: OptionValues = {}
    for keyword, argument in arguments.items():
        if not (definition := definitions_by_keyword.get(keyword)):
            option_names = {definition.name for definition in definitions_by_keyword.values()}
            raise GrimoireError(f"unknown keyword '{keyword}'. {format_suggestion(keyword, option_names)}")
        if not _is_argument_provided(argument):
            continue
        if definition.name in option_values:
            raise GrimoireError(f"pass only one of the keywords {join_words(definition.keywords)}.")
        option_values[definition.name] = _parse_argument(definition, keyword, argument)
    return option_values


def convert_to_list(argument: Any) -> list[Any]:
    """Normalise an argument that is None, one item or a collection. A set is sorted, for determinism."""
    if isinstance(argument, str | int | Path | Record):
        return [argument]
    return sorted(argument, key=str) if isinstance(argument, set | frozenset) else list(argument or ())


def _is_argument_provided(argument: object) -> bool:
    return argument is not None and not (isinstance(argument, list | tuple | set) and not argument)


def _parse_argument(definition: OptionDefinition, keyword: str, argument: Any) -> Any:
    item_type = _PYTHON_TYPES[definition.value_type]
    if not definition.is_repeatable:
        check_type(keyword, argument, item_type)
        return _parse_item(definition, argument)
    check_type(keyword, argument, item_type | Collection[item_type])  # type: ignore[valid-type]
    elements = convert_to_list(argument)
    if len(elements) > definition.max_count:
        raise GrimoireError(
            f"{definition.flag} may be given at most {definition.max_count} times, not {len(elements):,}"
        )
    return tuple(_parse_item(definition, element) for element in elements)


def _parse_item(definition: OptionDefinition, element: Any) -> Any:
    if definition.choices:
        return parse_choice(definition.flag, element, definition.choices)
    match definition.value_type:
        case "integer":
            return check_range(definition.flag, element, *definition.bounds) if definition.bounds else element
        case "path" | "book":
            return str(element) if isinstance(element, Path) else element
        case _:
            return _parse_string(definition, str(element))


def _parse_string(definition: OptionDefinition, argument: str) -> object:
    text = argument
    if definition.value_type != "verbatim":
        text = sanitize_text(argument).strip()
        if _SURROGATE.search(text):
            raise GrimoireError(f"{definition.flag} must be valid UTF-8, not {reprlib.repr(argument)}")
        if definition.value_type == "id":
            text = "/".join(map(make_slug, text.split("/")))
        if not text:
            raise GrimoireError(f"{definition.flag} must not be blank, but is {reprlib.repr(argument)}")
    if definition.max_length and len(text) > definition.max_length:
        raise GrimoireError(
            f"{definition.flag} must have at most {definition.max_length:,} characters, not {len(text):,}"
        )
    try:
        return definition.parse_text(text) if definition.parse_text else text
    except ValueError as error:
        raise GrimoireError(f"{definition.flag} {error}, not {reprlib.repr(argument)}") from None


def _check_source_conflicts(
    definitions: Iterable[OptionDefinition], option_values: OptionValues, source: Book
) -> None:
    source_values = {
        "system": source.options.system,
        "setting": source.options.effective_setting,
        "location": source.location,
    }
    for definition in definitions:
        source_value = source_values.get(definition.name)
        if definition.is_fixed_by_source and option_values[definition.name] != source_value:
            reason = (
                f"the source book's {definition.name} is {source_value}"
                if source_value
                else "the source book is already written"
            )
            raise GrimoireError(f"{definition.flag} conflicts with {SOURCE.flag}: {reason}.")


def _apply_system_constraint(definition: OptionDefinition, option_values: OptionValues) -> None:
    """Imply the option's system if none is given. An option at its default value suits every system."""
    if not definition.systems or (
        definition.default is not None
        and option_values[definition.name] == _parse_item(definition, definition.default)
    ):
        return
    if (system := option_values.setdefault("system", definition.systems[0])) not in definition.systems:
        raise GrimoireError(
            f"{definition.flag} does not apply to --system {system}, only to {join_words(definition.systems)}."
        )
