"""Table entries from which open rival and familiar concepts are assembled."""

from generator.content.schema.creature import Body
from generator.content.schema.entry import Entry, Id, Text, Triple


class Form(Entry):
    id: Id
    body: Body
    kind: Text
    look: Text
    voice: Text
    tell: Text
    greeting: Text
    appetite: Id | None = None
    theme: Id | None = None
    spell_name: str = ""


class Appetite(Entry):
    id: Id
    fits: tuple[Body, ...]
    wants: Text
    schedule: Text
    play: Text
    terms: Text
    missed: Triple[Text]


class Manner(Entry):
    text: Text
    sample: Text
    opening: Text
    closing: Text


class Grievance(Entry):
    id: Id
    text: Text
    letter: Text


class TollSign(Entry):
    heavy: bool
    text: Text
