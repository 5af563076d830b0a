"""The metadata of a parameter that the command, the API and the browser page all accept."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

from generator.systems.terms import System


class Parameter(NamedTuple):
    """The metadata of an `Annotated` type. `bounds` are inclusive, and empty `systems` means all systems."""

    help: str
    bounds: tuple[int, int] | None = None
    systems: tuple[System, ...] = ()
    metavar: str | None = None
    # The flags, if they do not follow from the parameter's name.
    flags: tuple[str, ...] = ()


class DeclaredParameter(NamedTuple):
    """`default` is `inspect.Parameter.empty` for a required parameter."""

    name: str
    value_type: Any
    metadata: Parameter
    default: Any
    is_positional: bool

    @property
    def is_required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def flags(self) -> tuple[str, ...]:
        return self.metadata.flags or (f"--{self.name.replace('_', '-')}",)

    @property
    def label(self) -> str:
        """The name of the parameter in the command's help and in error messages."""
        return (self.metadata.metavar or self.name.upper()) if self.is_positional else self.flags[0]


def list_declared_parameters(function: Callable[..., object]) -> list[DeclaredParameter]:
    """Return the parameters of a function or dataclass that are annotated with a `Parameter`."""
    return [
        DeclaredParameter(
            name,
            parameter.annotation.__origin__,
            parameter.annotation.__metadata__[0],
            parameter.default,
            parameter.kind != parameter.KEYWORD_ONLY,
        )
        for name, parameter in inspect.signature(function).parameters.items()
        if hasattr(parameter.annotation, "__metadata__")
    ]
