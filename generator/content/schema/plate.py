"""objects/ID.toml, tables/plates.toml and tables/motifs.toml: drawn objects, and the scenes composed of them."""

from typing import Annotated

from pydantic import Field

from generator.content.schema.entry import Entry, Id
from generator.model.plate import Composition, Drawing, SceneText


class PlateObject(Entry, Drawing):
    id: Id


class PlateEntry(Entry):
    """`id` is THEME, THEME/EFFECT or KIND:ID. Without a `composition`, one is derived from `id`."""

    id: Annotated[str, Field(pattern=r"^[a-z0-9-]+([/:][a-z0-9-]+)?$", max_length=130)]
    scene: SceneText
    composition: Composition | None = None


class Motif(Entry):
    """The scenes and the subject of an imported spell that uses one of `words`. With no words, it is neutral."""

    id: Id
    words: tuple[Annotated[str, Field(pattern=r"^\p{L}+$")], ...] = ()
    subject: Id | None = None
    scenes: Annotated[tuple[SceneText, ...], Field(min_length=1)]
