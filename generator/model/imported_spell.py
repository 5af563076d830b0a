"""A spell as read from an `--import` file, and the part of it that a saved spell has no other field for."""

import hashlib
from typing import Annotated, NamedTuple

from pydantic import Field

from generator.model.record import Record

MAX_IMPORTED_LEVEL = 99
STAT_LABELS = frozendict(time="Time", range="Range", area="Area", duration="Duration", save="Save")
RULING_LABEL = "In play"


class ImportedSpell(NamedTuple):
    """A field that the file lacks is empty. `costs`, `rulings` and `ruling` are those of a Plebeian spell."""

    name: str
    description: str
    level: int | None = None
    school: str = ""
    time: str = ""
    range: str = ""
    area: str = ""
    duration: str = ""
    save: str = ""
    components: str = ""
    higher_levels: str = ""
    limit: str = ""
    drawback: str = ""
    ruling: str = ""
    costs: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()

    @property
    def theme_id(self) -> str:
        """An id that depends only on the name and the description, and that no pack defines."""
        return "imported-" + hashlib.sha256(f"{self.name}\n{self.description}".encode()).hexdigest()[:12]

    @property
    def effect_id(self) -> str:
        return f"{self.theme_id}/effect"


class LabelledText(Record):
    label: str
    text: str


class ImportDetails(Record):
    """`level` is the file's, before any ruling. `stats` extend the stat line, and `paragraphs` the rules."""

    level: Annotated[int, Field(ge=-MAX_IMPORTED_LEVEL, le=MAX_IMPORTED_LEVEL)] | None = None
    school: str = ""
    components: str = ""
    stats: Annotated[tuple[LabelledText, ...], Field(max_length=10)] = ()
    paragraphs: Annotated[tuple[LabelledText, ...], Field(max_length=10)] = ()
