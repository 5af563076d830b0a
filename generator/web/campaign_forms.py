"""The parameters of each form that casts a spell, or creates or changes a campaign."""

from functools import cache
from typing import Annotated

from generator.model.cast_options import CastOptions
from generator.model.parameter import DeclaredParameter, Parameter, list_declared_parameters
from generator.services.campaign import ACTIONS
from generator.services.campaign_casting import TRACKED_OPTIONS
from generator.systems.terms import System
from generator.web.forms import describe_field


def _declare_creation_parameters(
    *,
    name: Annotated[str, Parameter("The campaign's name.")],
    system: Annotated[System, Parameter("The magic system, which cannot be changed later.")],
    full_moon: Annotated[int | None, Parameter("The day of the first full moon. By default, rolled.")] = None,
    seed: Annotated[str | None, Parameter("Any text. It decides the dice that are not given.")] = None,
) -> None:
    """Start a campaign. Its first book decides any facts that are left blank."""


@cache
def map_form_parameters() -> dict[str, list[DeclaredParameter]]:
    """Return the parameters of each action, of "new", and of "free-cast", which no campaign records."""
    forms = {name: list_declared_parameters(function) for name, function in ACTIONS.items()}
    cast_parameters = list_declared_parameters(CastOptions)
    forms["free-cast"] = [*cast_parameters, *(field for field in forms["cast"] if field.name == "seed")]
    forms["cast"] += [parameter for parameter in cast_parameters if parameter.name not in TRACKED_OPTIONS]
    name, system, *other_parameters = list_declared_parameters(_declare_creation_parameters)
    world_parameters = [parameter for parameter in forms["world"] if parameter.name != "name"]
    forms["new"] = [name, system, *world_parameters, *other_parameters]
    return forms


def describe_forms() -> dict[str, object]:
    functions = ACTIONS | {"new": _declare_creation_parameters}
    return {
        name: {
            "help": functions[name].__doc__ if name in functions else "",
            "fields": list(map(describe_field, parameters)),
        }
        for name, parameters in map_form_parameters().items()
    }
