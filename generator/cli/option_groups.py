"""Groups of options that several commands share."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, get_args

from typer.models import OptionInfo

OptionValues = dict[str, Any]
type OptionParser = Callable[..., OptionValues]
type Command = Callable[..., None]


class GroupedCommand:
    """A command that also takes the parameters of some parsers.

    Each key of `groups` names a parameter of `command`, which receives the merged results of those parsers.
    """

    def __init__(
        self, command: Command, groups: dict[str, tuple[OptionParser, ...]], help_text: str | None
    ) -> None:
        self._command, self._groups, self.__doc__ = command, groups, help_text

    def build_callback(self, command_line: Sequence[str] = ()) -> Command:
        """Return a function with one keyword parameter for each option, which is what Typer inspects.

        With a `command_line`, the options that it does not use are omitted, because each is slow to build.
        """
        parameters_by_parser = {
            parser: inspect.signature(parser).parameters
            for parsers in self._groups.values()
            for parser in parsers
        }

        def run_command(**arguments: Any) -> None:
            arguments = omitted_defaults | arguments
            group_values: dict[str, OptionValues] = {name: {} for name in self._groups}
            for group_name, parsers in self._groups.items():
                for parser in parsers:
                    parser_arguments = {name: arguments.pop(name) for name in parameters_by_parser[parser]}
                    group_values[group_name] |= parser(**parser_arguments)
            self._command(**arguments, **group_values)

        parameters: list[inspect.Parameter] = []
        for name, parameter in inspect.signature(self._command).parameters.items():
            if name not in self._groups:
                parameters.append(parameter)
            for parser in self._groups.get(name, ()):
                parameters += parameters_by_parser[parser].values()
        omitted_defaults = _map_unused_defaults(parameters, command_line) if command_line else {}
        parameters = [
            parameter.replace(kind=parameter.KEYWORD_ONLY)
            for parameter in parameters
            if parameter.name not in omitted_defaults
        ]
        run_command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run_command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run_command


def _map_unused_defaults(
    parameters: Sequence[inspect.Parameter], command_line: Sequence[str]
) -> OptionValues:
    """Return the default of each optional flag that is absent from `command_line`, by parameter name.

    The result is empty unless every flag is spelled like a parameter, so help and suggestions list every option.
    """
    used_names = {
        argument.removeprefix("--").partition("=")[0].replace("-", "_")
        for argument in command_line
        if argument.startswith("-")
    }
    if not used_names <= {parameter.name for parameter in parameters}:
        return {}
    return {
        parameter.name: parameter.default
        for parameter in parameters
        if parameter.name not in used_names
        and parameter.default in (None, False)
        and any(isinstance(metadata, OptionInfo) for metadata in get_args(parameter.annotation))
    }


def add_option_groups(**groups: tuple[OptionParser, ...]) -> Callable[[Command], GroupedCommand]:
    """Return a decorator that converts a function to a GroupedCommand."""
    return lambda command: GroupedCommand(command, groups, command.__doc__)
