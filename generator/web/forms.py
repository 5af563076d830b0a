"""Form fields from declared parameters, and the conversion of their submitted values to arguments."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, Union, get_args, get_origin

from generator.errors import GrimoireError
from generator.model.parameter import DeclaredParameter
from generator.text.english import capitalize_first

type FormValue = bool | int | str | list[str]
FieldType = Literal["flag", "integer", "integers", "text", "texts"]

_LABELS = {
    "wisdom": "WIS", "intelligence": "INT", "will": "Will d20", "fade": "Fade days", "sides": "Die size",
    "take_one": "Take 1", "scroll": "Scroll tolerance", "scroll_toll": "Toll on scroll", "dice": "Action Dice",
    "pay": "Pay familiars", "next_roll": "Next roll",
}  # fmt: skip
# The page's equivalent of each command, or flag of no form, that an error can name.
_COMMAND_ADVICE = {
    "Run `grimoire campaign add`": "Use “Add from the shelf”",
    "Run `grimoire campaign add-caster`": "Use “Add a caster”",
    "Run `grimoire campaign forget`": "Use “Forget spells”",
    "Run `grimoire campaign resolve`": "Use “Resolve”",
    "Run `grimoire campaign take`": "Use “Take away”",
    "Run `grimoire familiar --campaign DIR`": "Use “Roll one”",
    "Run `grimoire stalker --campaign DIR`": "Use “Roll one”",
    "Run `grimoire unlock`": "Use “Unlock”",
    "--spell": "spell",
    "--effect": "effect",
}


def format_field_label(name: str) -> str:
    return _LABELS.get(name) or (name if name[1:].isdecimal() else capitalize_first(name.replace("_", " ")))


def get_field_type(parameter: DeclaredParameter) -> FieldType:
    value_type = parameter.value_type
    member_types = set(get_args(value_type) if get_origin(value_type) is Union else [value_type])
    if Sequence[int] in member_types:
        return "integers"
    if get_origin(value_type) is Sequence:
        return "texts"
    if member_types <= {int, type(None)}:
        return "integer"
    return "flag" if value_type is bool else "text"


def describe_field(parameter: DeclaredParameter) -> dict[str, object]:
    metavar = parameter.metadata.metavar or ""
    literal_values = get_args(parameter.value_type) if get_origin(parameter.value_type) is Literal else ()
    return {
        "name": parameter.name,
        "label": format_field_label(parameter.name),
        "help": parameter.metadata.help,
        "type": get_field_type(parameter),
        "choices": metavar.split("|") if "|" in metavar else literal_values,
        "systems": parameter.metadata.systems,
        "is_required": parameter.is_required,
    }


def parse_form_values(
    parameters: Sequence[DeclaredParameter], form_values: Mapping[str, FormValue]
) -> dict[str, Any]:
    parameters_by_name = {parameter.name: parameter for parameter in parameters}
    if unknown_names := sorted(form_values.keys() - parameters_by_name.keys()):
        raise GrimoireError(
            f"The form has no field {unknown_names[0]!r:.40}. Its fields are {', '.join(parameters_by_name)}."
        )
    for parameter in parameters:
        if parameter.is_required and form_values.get(parameter.name) in (None, "", []):
            raise GrimoireError(f"The {format_field_label(parameter.name)} field is required.")
    return {name: _parse_value(parameters_by_name[name], value) for name, value in form_values.items()}


def _parse_value(parameter: DeclaredParameter, form_value: FormValue) -> object:
    match get_field_type(parameter):
        case "integer":
            return _parse_integer(parameter.name, str(form_value))
        case "integers":
            return [_parse_integer(parameter.name, text) for text in re.findall(r"[^\s,]+", str(form_value))]
        case _:
            return form_value


def _parse_integer(name: str, text: str) -> int:
    if name == "d100" and text.strip() == "00":  # Percentile dice show 100 as "00".
        return 100
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        raise GrimoireError(
            f"The {format_field_label(name)} field must be an integer, not {text!r:.40}."
        ) from None


@contextmanager
def replace_flags_in_errors(labels_by_flag: Mapping[str, str]) -> Iterator[None]:
    """Make an error name a form's fields and the page's buttons where it would name flags, arguments and commands."""
    try:
        yield
    except GrimoireError as error:
        # Quoted text is the user's, so the first alternative matches it and leaves it unchanged.
        replacements = _COMMAND_ADVICE | {flag: f"“{label}”" for flag, label in labels_by_flag.items()}
        message = re.sub(
            r"(?<!\w)'[^']*'|Run `[^`]*`|--[a-z][a-z0-9-]*|^[A-Z]+\b",
            lambda match: replacements.get(match[0], match[0]),
            str(error),
        )
        error.args = (message,)
        raise


def map_field_labels(parameters: Sequence[DeclaredParameter]) -> dict[str, str]:
    return {parameter.label: format_field_label(parameter.name) for parameter in parameters}
