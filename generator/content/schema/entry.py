"""Base type of pack entries: eligibility constraints and the slots that their text may use."""

import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple

from pydantic import BeforeValidator, Field

from generator.model.record import Record
from generator.systems.terms import Setting, Tone

type NonEmpty[T] = Annotated[tuple[T, ...], Field(min_length=1)]
type Triple[T] = Annotated[tuple[T, ...], Field(min_length=3, max_length=3)]
type Sextuple[T] = Annotated[tuple[T, ...], Field(min_length=6, max_length=6)]
Text = Annotated[str, Field(min_length=1, max_length=4_000)]
Id = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=60)]
Tag = Annotated[str, Field(pattern=r"^[a-z0-9:|-]+$", max_length=300)]
# pydantic generates the schema of an alias once for all the fields that use it.
type Tags = tuple[Tag, ...]

FIRST_YEAR, CURRENT_YEAR = 1885, 2026
OWNER_SLOTS = ("owner1", "owner2", "owner3", "owner4", "owner5", "owner6")
PERSON_SLOTS = frozenset(
    {
        "compiler",
        "first",
        "second",
        "third",
        "other",
        "rival",
        "owner",
        "maker",
        "victim",
        "agent",
        "claimant",
        *OWNER_SLOTS,
    }
)


_CONSTRAINT_FIELDS = frozenset({"only", "tone"})


class Facts(NamedTuple):
    """The values against which entry constraints are matched. A `tone` or `year` of None matches any entry."""

    setting: Setting
    tone: Tone | None = None
    year: int | None = None
    tags: frozenset[str] = frozenset()


class Entry(Record):
    """`requires` lists tags that must all hold (`a|b` accepts either); `excludes` lists tags that must not."""

    # Set on first access. Unlike a `cached_property`, a slot is not copied or iterated with the fields.
    __slots__ = ("is_unconstrained", "key", "source_path")
    # Slot names by field. Those under "*" are available to every field and to nested entries.
    SLOTS: ClassVar[dict[str, str]] = {}

    only: Setting | None = None
    since: int | None = None
    until: int | None = None
    tone: Tone | None = None
    requires: Tags = ()
    excludes: Tags = ()
    provides: Tags = ()

    if TYPE_CHECKING:

        @property
        def key(self) -> str:
            """A stable identifier: `kind/id`, or a checksum of the first text field if there is no id."""

        @property
        def is_unconstrained(self) -> bool:
            """Whether the entry matches any facts."""

        @property
        def source_path(self) -> Path | None:
            """The file of a user's pack that defines the entry, or None for a built-in entry."""

    else:

        def __getattr__(self, name: str) -> Any:
            if name == "key":
                slot_value = self._compute_key()
            elif name == "is_unconstrained":
                constraints = self.only, self.since, self.until, self.tone, self.requires, self.excludes
                slot_value = constraints == (None, None, None, None, (), ())
            elif name == "source_path":
                slot_value = None
            else:
                return super().__getattr__(name)
            object.__setattr__(self, name, slot_value)
            return slot_value

    def _compute_key(self) -> str:
        for field_name, field_value in vars(self).items():
            if field_name not in _CONSTRAINT_FIELDS and field_value and isinstance(field_value, str):
                return (
                    f"{type(self).__name__.lower()}/{field_value}"
                    if field_name == "id"
                    else f"{zlib.crc32(field_value.encode()):08x}"
                )
        return ""

    def matches_setting(self, setting: Setting) -> bool:
        if setting == "fantasy":
            return self.only != "modern" and self.since is None
        return self.only != "fantasy"

    def matches_facts(self, facts: Facts) -> bool:
        """Return whether every constraint holds. `since` and `until` apply only in the modern setting."""
        if self.is_unconstrained:
            return True
        setting, tone, year, tags = facts
        if not self.matches_setting(setting) or (self.tone and tone and self.tone != tone):
            return False
        if year and setting == "modern" and not (self.since or year) <= year <= (self.until or year):
            return False
        if self.excludes and not tags.isdisjoint(self.excludes):
            return False
        return not self.requires or not any(tags.isdisjoint(tag.split("|")) for tag in self.requires)


def set_source_paths(node: object, path: Path) -> None:
    """Set `source_path` on every entry in `node`, however deeply it is nested."""
    if isinstance(node, Entry):
        object.__setattr__(node, "source_path", path)
    if isinstance(node, Record):
        node = vars(node)
    if isinstance(node, dict | tuple):
        for child_node in node.values() if isinstance(node, dict) else node:
            set_source_paths(child_node, path)


class TextEntry(Entry):
    text: Text


def wrap_text_entry(raw_entry: Any) -> Any:
    return {"text": raw_entry} if isinstance(raw_entry, str) else raw_entry


def wrap_alternatives(raw_alternatives: Any) -> Any:
    return [raw_alternatives] if isinstance(raw_alternatives, str) else raw_alternatives


Line = Annotated[TextEntry, BeforeValidator(wrap_text_entry, json_schema_input_type=str | TextEntry)]
# One string, or a list of lines of which one is selected.
Alternatives = Annotated[
    NonEmpty[Line], BeforeValidator(wrap_alternatives, json_schema_input_type=str | NonEmpty[Line])
]
Rules = dict[str, NonEmpty[Text]]


class Ingredient(Entry):
    thing: Text
    use: Text
    consumed: bool = False
