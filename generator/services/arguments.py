"""Validation of the arguments of API functions."""

import functools
import inspect
import reprlib
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from types import NoneType
from typing import Any, Literal, TypeAliasType, TypeVar, Union, Unpack, get_args, get_origin

from generator.errors import GrimoireError, format_suggestion
from generator.text.english import make_slug


def parse_choice(parameter: str, argument: object, allowed_values: Any) -> Any:
    """Return the member of the Literal or tuple `allowed_values` that matches `argument`, ignoring case and spacing.

    None is returned unchanged.
    """
    choices = get_args(allowed_values) or allowed_values
    if argument is None:
        return None
    if (slug := make_slug(str(argument))) not in choices:
        raise GrimoireError(f"unknown {parameter} '{argument}'. {format_suggestion(slug, choices)}")
    return slug


def check_range(parameter: str, value: int, minimum: int, maximum: int) -> int:
    if not minimum <= value <= maximum:
        raise GrimoireError(f"{parameter} must be from {minimum:,} to {maximum:,}, not {value}")
    return value


def check_type(parameter: str, value: object, annotation: Any) -> None:
    if not _matches_type(value, annotation):
        raise GrimoireError(f"'{parameter}' must be {_format_type(annotation)}, not {_format_value(value)}.")


def validate_arguments[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Raise GrimoireError for a missing or unknown argument, or one that does not match its annotation.

    pydantic's `validate_call` would build the schema of every record type on each command's first call.
    """

    @functools.wraps(function)
    def call_validated(*args: P.args, **kwargs: P.kwargs) -> R:
        signature, annotations = _inspect_function(function)
        for name in kwargs:
            if name not in annotations and "**" not in annotations:
                raise GrimoireError(f"unknown keyword '{name}'. {format_suggestion(name, annotations)}")
        try:
            arguments = signature.bind(*args, **kwargs).arguments
        except TypeError as error:
            raise GrimoireError(f"{error}.") from None
        for name, argument in (arguments | kwargs).items():
            check_type(name, argument, annotations.get(name, Any))
        return function(*args, **kwargs)

    return call_validated


@functools.cache
def _inspect_function(function: Callable[..., object]) -> tuple[inspect.Signature, dict[str, Any]]:
    """Return the signature, and each parameter's type. The key "**" means that any keyword is accepted."""
    signature = inspect.signature(function)
    annotations: dict[str, Any] = {}
    for name, parameter in signature.parameters.items():
        if parameter.kind == parameter.VAR_POSITIONAL:
            annotations[name] = Collection[parameter.annotation]  # type: ignore[name-defined]
        elif parameter.kind != parameter.VAR_KEYWORD:
            annotation = parameter.annotation
            annotations[name] = annotation.__bound__ if isinstance(annotation, TypeVar) else annotation
        elif get_origin(parameter.annotation) is Unpack:
            annotations |= get_args(parameter.annotation)[0].__annotations__
        else:
            annotations["**"] = Any
    return signature, annotations


def _matches_type(value: object, annotation: Any) -> bool:
    origin_type, type_arguments = get_origin(annotation), get_args(annotation)
    if annotation is Any:
        return True
    if isinstance(annotation, TypeAliasType):
        return _matches_type(value, annotation.__value__)
    if origin_type is Union:
        # Where a path is accepted, NUL is invalid: the operating system rejects it.
        if Path in type_arguments and isinstance(value, str | Path) and "\0" in str(value):
            return False
        return any(_matches_type(value, member_type) for member_type in type_arguments)
    if origin_type is Literal:
        return value in type_arguments
    if hasattr(annotation, "__metadata__"):
        return _matches_type(value, type_arguments[0])
    if not isinstance(value, origin_type or annotation):
        return False
    if origin_type and isinstance(value, Collection) and not isinstance(value, Mapping):
        return not isinstance(value, str | bytes) and all(
            _matches_type(element, type_arguments[0]) for element in value
        )
    return annotation is bool or not isinstance(value, bool)


def _format_type(annotation: Any) -> str:
    origin_type, type_arguments = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, TypeAliasType):
        return _format_type(annotation.__value__)
    if origin_type is Union:
        return " or ".join(map(_format_type, type_arguments))
    if origin_type is Literal:
        return " or ".join(map(repr, type_arguments))
    if hasattr(annotation, "__metadata__"):
        return _format_type(type_arguments[0])
    if origin_type and issubclass(origin_type, Collection):
        return f"a list of ({_format_type(type_arguments[0])})"
    return "None" if annotation is NoneType else str((origin_type or annotation).__name__)


def _format_value(value: object) -> str:
    if value is None or isinstance(value, str | bytes | int | float | Path | list | tuple):
        return reprlib.repr(value)
    return f"an instance of {type(value).__name__}"
