"""Schemas of complete rival and familiar concepts."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from generator.content.schema.creature import Body, FamiliarSecret
from generator.content.schema.entry import Entry, Id, Line, NonEmpty, Text, Triple

EffectId = Annotated[str, Field(pattern=r"^[a-z0-9-]+/[a-z0-9-]+$")]
GAME_SLOTS = "harm easy hard thug small_sum large_sum"


class Scheme(Entry):
    """`victim_pronoun` fixes the pronoun of `#victim#`, where the text needs one."""

    text: Text
    victim_pronoun: Literal["he", "she"] | None = None
    facts: tuple[Text, ...] = ()


class RivalGrievance(Entry):
    text: Text
    letter: Text


class RivalConcept(Entry):
    """The schemes use one of `effects`. A premise's rival omits them, and uses its first key spell.

    Each of `facts`, here and for a familiar, is "Label: text", and settles something that the other fields mention.
    `focus` names the rival's focus, and `sign` describes the Taint or Toll. Without them, both come from tables.
    """

    SLOTS: ClassVar = {
        "*": f"rival owner patron town day {GAME_SLOTS}",
        "schemes": "victim",
        "grievances": "spell",
    }

    id: Id
    pronoun: Literal["he", "she"] | None = None
    effects: tuple[EffectId, ...] = ()
    trade: Text
    idea: Text
    look: Text
    focus: Text | None = None
    sign: Text | None = None
    speech: Text
    home: Text
    wants: NonEmpty[Line]
    schemes: NonEmpty[Scheme]
    grievances: NonEmpty[RivalGrievance]
    demand: Text
    tactics: Text
    bargain: Text
    flees: Text
    fallback: Text
    sending: Text
    escalation: Triple[Text]
    facts: tuple[Text, ...] = ()


class FamiliarConcept(Entry):
    """It grants one of `effects`, or else a spell of one of `themes`, and is paid every `period_days` days."""

    SLOTS: ClassVar = {"*": f"familiar {GAME_SLOTS}", "ties": "owner"}

    id: Id
    names: NonEmpty[Text]
    body: Body
    kind: Text
    themes: NonEmpty[Id]
    effects: tuple[EffectId, ...] = ()
    idea: Text
    look: Text
    voice: Text
    tell: Text
    greeting: Text
    wants: Text
    schedule: Text
    period_days: Annotated[int, Field(ge=1, le=365)]
    play: Text
    terms: Text
    missed: Triple[Text]
    secrets: NonEmpty[FamiliarSecret]
    ties: NonEmpty[Line]
    facts: tuple[Text, ...] = ()
