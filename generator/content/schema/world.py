"""Table entries for locations and subjects."""

from pydantic import Field

from generator.content.schema.entry import Entry, Id, NonEmpty, Text


class Nexus(Entry):
    name: Text
    look: Text


class Locale(Entry):
    """A country. `aliases` are matched against `--location`.

    `money` contains `{}` for the amount, and `later_money` replaces it from a given year.
    """

    id: Id
    money: Text
    later_money: dict[int, Text] = Field(default_factory=dict)
    aliases: tuple[Text, ...] = ()
    towns: NonEmpty[Text]


class Subject(Entry):
    id: Id
    about: Text
    aliases: tuple[Id, ...] = ()
