"""Validation of arguments against the `Parameter` metadata of a function or dataclass."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Literal, get_origin

from generator.errors import GrimoireError, format_suggestion
from generator.model.parameter import DeclaredParameter, list_declared_parameters
from generator.services.arguments import check_range, check_type, parse_choice
from generator.systems.registry import get_system
from generator.systems.terms import System


@cache
def _map_parameters(function: Callable[..., object]) -> dict[str, DeclaredParameter]:
    return {parameter.name: parameter for parameter in list_declared_parameters(function)}


def parse_arguments(
    function: Callable[..., object], arguments: Mapping[str, Any], system: System, subject: str
) -> dict[str, Any]:
    """Return the `arguments` that are set. `subject` is what belongs to `system`, such as "spell"."""
    parameters, parsed_arguments = _map_parameters(function), {}
    for name, argument in arguments.items():
        if not (parameter := parameters.get(name)):
            raise GrimoireError(f"unknown keyword '{name}'. {format_suggestion(name, parameters)}")
        if not parameter.is_required and (argument is None or argument is False or argument in ((), [])):
            continue
        if system not in (parameter.metadata.systems or (system,)):
            labels = [
                entry.label
                for entry in parameters.values()
                if system in (entry.metadata.systems or (system,))
            ]
            raise GrimoireError(
                f"{parameter.label} does not apply to a {get_system(system).name} {subject}: "
                f"expected {', '.join(labels)}"
            )
        parsed_arguments[name] = _parse_argument(parameter, argument)
    return parsed_arguments


def _parse_argument(parameter: DeclaredParameter, argument: Any) -> Any:
    if get_origin(parameter.value_type) is Literal:
        return parse_choice(parameter.name, str(argument), parameter.value_type)
    is_sequence = get_origin(parameter.value_type) is Sequence
    if is_sequence and isinstance(argument, int | str):
        argument = [argument]
    check_type(parameter.name, argument, parameter.value_type)
    if bounds := parameter.metadata.bounds:
        for number in argument if is_sequence else [argument]:
            check_range(parameter.label, number, *bounds)
    return argument
