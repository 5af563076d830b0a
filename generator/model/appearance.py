"""Record types for a book's appearance, props and print layout."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from generator.model.plate import Plate
from generator.model.record import Record
from generator.model.style_registry import list_styles
from generator.systems.terms import RulesetId


def _validate_style_name(name: str) -> str:
    if (normalized_name := name.strip().lower()) not in list_styles():
        raise ValueError(f"must be one of {', '.join(list_styles())}")
    return normalized_name


BuiltInStyle = Annotated[
    str,
    AfterValidator(_validate_style_name),
    Field(json_schema_extra=lambda schema: schema.update(enum=[*list_styles()])),
]
Cover = Literal["oxblood", "black", "green", "blue", "tan", "grey"]
Wear = Literal["water", "burn", "ring", "ink", "tape", "mould", "wax"]
Seal = Literal[
    "seelie",
    "unseelie",
    "infernal",
    "qliphothic",
    "genius-loci",
    "egregore",
    "djinn",
    "chthonic",
    "pagan-deity",
]
Paper = Literal["a5", "a4", "letter", "half-letter"]
CardSize = Literal["poker", "tarot"]


class Layout(Record):
    """`style` is a built-in style name or a directory; None derives it from the book's binding."""

    style: str | None = None
    paper: Paper = "a5"
    low_ink: bool = False
    stats: bool = True
    bleed: bool = False
    booklet: bool = False
    worksheet: bool = False
    cards: CardSize | None = None
    ruleset: RulesetId | None = None


class Prop(Record):
    """A standalone player handout, such as a letter. On a receipt, a line is `item | amount`."""

    kind: Literal["letter", "receipt", "clipping", "page", "terms", "note", "label", "plate", "stub"]
    heading: str
    lines: tuple[str, ...]
    signed: str = ""
    plate: Plate | None = None
