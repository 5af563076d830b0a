"""Table entries for stalkers, items and familiars' secrets."""

from typing import Literal

from generator.content.schema.entry import Entry, Id, NonEmpty, Text, Triple
from generator.systems.terms import FocusKind, System

Body = Literal["bird", "beast", "vermin", "swimmer", "object", "shade", "parasite", "manikin"]


class FamiliarSecret(Entry):
    text: Text
    clue: Text


class StalkerIdea(Entry):
    """`summary` is enough to run it. With `anywhere`, it is eligible for any one-shot."""

    id: Id
    name: Text
    idea: Text
    errands: NonEmpty[Text]
    signs: Triple[Text]
    rule: Text
    reveal: Text
    seen: Text
    riddance: Text
    attack: Text
    witness: Text
    summary: str = ""
    anywhere: bool = False


class Sending(Entry):
    system: System | None = None
    text: Text


class FixedFocus(Entry):
    """A Plebeian focus with a name and powers of its own. `powers` are the two numbers of its kind."""

    name: Text
    subject: Text
    powers: tuple[int, int]


class FocusAppearance(Entry):
    kind: FocusKind
    noun: Text
    text: Text
    fixed: FixedFocus | None = None


class History(Entry):
    label: Text
    truth: Text
