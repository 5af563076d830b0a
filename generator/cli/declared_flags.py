"""Conversion of declared parameters to the arguments and options of a command."""

import inspect
import os
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, Union, get_args, get_origin

from typer import Argument, Option

from generator.model.parameter import DeclaredParameter, list_declared_parameters


class DeclaredFlagParser:
    """A parser for `GroupedCommand`, whose result holds the given parameters of a function by name.

    `get_function` is called on demand, because it may import the model. The help omits `hidden_names`.
    """

    def __init__(
        self,
        get_function: Callable[[], Callable[..., object]],
        excluded_names: Collection[str] = (),
        hidden_names: Collection[str] = (),
    ) -> None:
        self._get_function, self._excluded_names, self._hidden_names = (
            get_function,
            excluded_names,
            hidden_names,
        )

    def __call__(self, **flag_values: Any) -> dict[str, Any]:
        arguments = {name: flag_value for name, flag_value in flag_values.items() if flag_value is not None}
        for parameter in self._list_parameters():
            if parameter.name in arguments and Path in get_args(parameter.value_type):
                arguments[parameter.name] = parse_path_or_name(arguments[parameter.name])
        return arguments

    @property
    def __signature__(self) -> inspect.Signature:
        return inspect.Signature(
            [
                _build_parameter(parameter, is_hidden=parameter.name in self._hidden_names)
                for parameter in self._list_parameters()
            ]
        )

    def _list_parameters(self) -> list[DeclaredParameter]:
        parameters = list_declared_parameters(self._get_function())
        return [parameter for parameter in parameters if parameter.name not in self._excluded_names]


def parse_path_or_name(argument: str) -> Path | str:
    """Return a Path if `argument` names an existing file or directory, and otherwise `argument`."""
    return Path(argument) if argument and os.path.lexists(argument) else argument


def _get_flag_type(value_type: Any) -> Any:
    """Return the type in which the command line gives a value of `value_type`."""
    members = get_args(value_type) if get_origin(value_type) is Union else (value_type,)
    members = tuple(member for member in members if member is not NoneType)
    sequences = [member for member in members if get_origin(member) is Sequence]
    if sequences and str not in members:
        item_type = _get_flag_type(get_args(sequences[0])[0])
        return list[item_type]  # type: ignore[valid-type]
    return members[0] if members in ((int,), (bool,)) else str


def _build_parameter(parameter: DeclaredParameter, *, is_hidden: bool) -> inspect.Parameter:
    metadata, flag_type = parameter.metadata, _get_flag_type(parameter.value_type)
    help_text = "".join(f"{system.capitalize()} only. " for system in metadata.systems) + metadata.help
    if parameter.is_positional:
        typer_parameter = Argument(metavar=parameter.label, help=help_text)
    else:
        help_text += " Repeatable." * (get_origin(flag_type) is list)
        metavar = metadata.metavar or (None if flag_type is bool else "TEXT" if flag_type is str else "N")
        typer_parameter = Option(*parameter.flags, metavar=metavar, help=help_text, hidden=is_hidden)
    is_required = parameter.is_required
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=parameter.default if is_required else None,
        annotation=Annotated[flag_type if is_required else flag_type | None, typer_parameter],
    )
