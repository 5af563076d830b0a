"""origins/ID.toml: one kind of patron, its voice and its agendas."""

from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from generator.content.schema.entry import (
    Alternatives,
    Entry,
    Id,
    Ingredient,
    Line,
    NonEmpty,
    Rules,
    Sextuple,
    Text,
    TextEntry,
    wrap_text_entry,
)
from generator.model.appearance import Seal


class Act(TextEntry):
    """A step of a rite. With `first`, it is a preparation and precedes the other steps."""

    first: bool = False


class Sign(Entry):
    """What a caster notices when a casting fails. `forms` are paraphrases; the first is the plainest."""

    id: Id
    forms: NonEmpty[Text]


class Agenda(Entry):
    id: Id
    epithets: NonEmpty[Text]
    repute: Text
    wants: Text
    trace: Text
    stake: Text
    hints: NonEmpty[Line]
    acts: NonEmpty[Annotated[Act, BeforeValidator(wrap_text_entry, json_schema_input_type=str | Act)]]


class Withdrawal(Entry):
    summary: str = ""
    why: Text
    revive: Text
    clue: Text


class Window(Entry):
    """`inside` and `outside` are remarks that imply whether a trial was made in the window."""

    when: Text
    lead: str = ""
    clue: Text
    inside: str = ""
    outside: str = ""


class Price(Entry):
    summary: str = ""
    price: Text
    remedy: Text
    clue: Text


class Origin(Entry):
    SLOTS: ClassVar = {"*": "patron", "titles": "noun"}

    id: Id
    name: Text
    nature: Text
    seal: Seal
    titles: NonEmpty[Line]
    materials: NonEmpty[Ingredient]
    taint: Sextuple[NonEmpty[Line]]
    boons: Sextuple[Alternatives]
    banes: Sextuple[Alternatives]
    signs: tuple[Sign, ...] = ()
    rules: Rules = Field(default_factory=dict)
    agendas: NonEmpty[Agenda]
    withdrawals: NonEmpty[Withdrawal]
    windows: NonEmpty[Window]
    prices: NonEmpty[Price]


class NamedPatron(Entry):
    """A fixed patron name, selected before any name is generated for its origin."""

    name: Text
    origin: Id
    agenda: Agenda | None = None
