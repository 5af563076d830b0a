"""A plate: the objects that an illustration shows, and their arrangement. All of it is public."""

import re
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from generator.errors import format_suggestion
from generator.model.record import Record
lazy from generator.model.svg_path import flatten_path

MIN_OUTLINES, MAX_OUTLINES, MAX_LINES, MAX_SHAPE_COPIES = 5, 50, 40, 300
MAX_PATH_LENGTH, MAX_TOTAL_PATH_LENGTH = 2_000, 60_000
MAX_PATH_POINTS = 2_000
MAX_FIGURES, MAX_MARKS = 3, 3

Composition = Literal["emblem", "still-life", "plan", "gesture", "herbal", "chart", "vignette"]
Relation = Literal[
    "inside", "from", "on", "over", "before", "around", "beside", "above", "to", "linked", "swaps", "sees", "repels",
]  # fmt: skip
Mark = Literal[
    "small", "large", "flipped", "inverted", "tilted", "fallen", "ghost", "dark", "broken", "many", "reflected",
    "shadow", "rays", "flames", "drips", "smoke", "sound", "motion", "rising", "falling", "spinning", "sparks",
    "crossed", "ringed", "bound", "caged", "submerged", "buried", "rain", "frost", "asleep", "question", "speech",
    "thought",
]  # fmt: skip


def count_points(path_data: str) -> int:
    """Return the number of points in `path_data` after its curves are flattened."""
    return sum(map(len, flatten_path(path_data)))


def _validate_path_data(path_data: str) -> str:
    if (point_count := count_points(path_data)) > MAX_PATH_POINTS:
        raise ValueError(f"the path flattens to {point_count:,} points: expected at most {MAX_PATH_POINTS:,}")
    return path_data


PathData = Annotated[str, Field(max_length=MAX_PATH_LENGTH), AfterValidator(_validate_path_data)]
Coordinate = Annotated[float, Field(ge=-50, le=150)]
Length = Annotated[float, Field(ge=0.1, le=150)]
Grade = Annotated[float, Field(ge=0, le=9)]
CopyCount = Annotated[int, Field(ge=2, le=36)]
ObjectId = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=60)]
_GEOMETRY_KEYS = ("path", "ellipse", "rect", "tube", "line")


class Shape(Record):
    """One outline or line, in a box of 100 by 100 units with y pointing down.

    `ellipse` is the centre and two radii. `rect` is the top left corner and the size. `tube` is a centre line of
    `width`, which tapers to `end_width`. `repeat` is a count and an offset, and `spin` a count and a centre.
    """

    path: PathData | None = None
    ellipse: tuple[Coordinate, Coordinate, Length, Length] | None = None
    rect: tuple[Coordinate, Coordinate, Length, Length] | None = None
    tube: PathData | None = None
    line: PathData | None = None
    tone: Grade | None = None
    angle: Annotated[float, Field(ge=-180, le=180)] = 45
    round: Grade = 5
    width: Annotated[float, Field(ge=0.1, le=40)] | None = None
    end_width: Annotated[float, Field(ge=0, le=40)] | None = None
    corner: Annotated[float, Field(ge=0, le=50)] = 0
    rotate: Annotated[float, Field(ge=-360, le=360)] = 0
    edge: bool = True
    clip: bool = False
    mirror: bool | None = None
    repeat: tuple[CopyCount, Coordinate, Coordinate] | None = None
    spin: tuple[CopyCount, Coordinate, Coordinate] | None = None

    @model_validator(mode="after")
    def _check_geometry(self) -> Self:
        if (key_count := sum(getattr(self, key) is not None for key in _GEOMETRY_KEYS)) != 1:
            raise ValueError(f"has {key_count} of the keys {', '.join(_GEOMETRY_KEYS)}: expected exactly one")
        return self

    @property
    def copy_count(self) -> int:
        return (self.repeat[0] if self.repeat else 1) * (self.spin[0] if self.spin else 1)


class Drawing(Record):
    """One object's shapes, back to front.

    `interior` (left, top, width, height) contains another object, and `outlet` emits flames, smoke or sound.
    """

    name: Annotated[str, Field(min_length=1, max_length=80)]
    keywords: Annotated[
        tuple[Annotated[str, Field(min_length=2, max_length=40)], ...], Field(max_length=30)
    ] = ()
    mirror: bool = False
    interior: tuple[Coordinate, Coordinate, Length, Length] | None = None
    outlet: tuple[Coordinate, Coordinate] | None = None
    shapes: Annotated[tuple[Shape, ...], Field(max_length=MAX_OUTLINES + MAX_LINES)]

    @model_validator(mode="after")
    def _check_limits(self) -> Self:
        line_count = sum(shape.line is not None for shape in self.shapes)
        path_length = sum(
            len(shape.path or shape.tube or shape.line or "") * shape.copy_count for shape in self.shapes
        )
        for noun, count, minimum, maximum in (
            ("outlines", len(self.shapes) - line_count, MIN_OUTLINES, MAX_OUTLINES),
            ("lines", line_count, 0, MAX_LINES),
            ("copies", sum(shape.copy_count for shape in self.shapes), 0, MAX_SHAPE_COPIES),
            ("characters of path data", path_length, 0, MAX_TOTAL_PATH_LENGTH),
        ):
            if not minimum <= count <= maximum:
                raise ValueError(f"shapes has {count} {noun}: expected {minimum} to {maximum}")
        return self


class FigureSpec(NamedTuple):
    object_id: str
    marks: tuple[str, ...]


class Scene(NamedTuple):
    """`relations[i]` joins `figures[i]` to `figures[i + 1]`."""

    figures: tuple[FigureSpec, ...]
    relations: tuple[str, ...]


def parse_scene(text: str) -> Scene:
    """Parse `OBJECT[+MARK]... [RELATION OBJECT[+MARK]...]...`, such as "eye inside keyhole+rays"."""
    words = text.lower().split()
    if len(words) not in range(1, 2 * MAX_FIGURES, 2):
        raise ValueError(f"must be 1 to {MAX_FIGURES} object ids separated by relations")
    figures = tuple(FigureSpec(word.split("+")[0], tuple(word.split("+")[1:])) for word in words[::2])
    _check_terms("relation", words[1::2], get_args(Relation))
    for object_id, marks in figures:
        _check_terms("mark", marks, get_args(Mark))
        if (
            not re.fullmatch(r"[a-z0-9-]+", object_id)
            or len(set(marks)) < len(marks)
            or len(marks) > MAX_MARKS
        ):
            raise ValueError(f"'{object_id}' must be an object id with at most {MAX_MARKS} different marks")
    return Scene(figures, tuple(words[1::2]))


def _check_terms(kind: str, terms: list[str] | tuple[str, ...], allowed_terms: tuple[str, ...]) -> None:
    for term in terms:
        if term not in allowed_terms:
            raise ValueError(f"unknown {kind} '{term}'. {format_suggestion(term, allowed_terms)}")


@lru_cache(maxsize=2_048)
def _normalize_scene(text: str) -> str:
    parse_scene(text)
    return " ".join(text.lower().split())


SceneText = Annotated[str, Field(max_length=300), AfterValidator(_normalize_scene)]


class Plate(Record):
    """`drawings` holds the objects that come from a pack, so that the book prints without it."""

    scene: SceneText
    composition: Composition = "emblem"
    drawings: Annotated[dict[ObjectId, Drawing], Field(max_length=8)] = Field(default_factory=dict)
