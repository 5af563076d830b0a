"""Familiars, rivals, stalkers and items. Only `handout` and a spell's public fields are player-visible."""

from typing import Annotated, Literal

from pydantic import Field

from generator.model.appearance import Prop, Seal
from generator.model.record import Record, TermEntries
from generator.model.spell import RecordId, Spell
from generator.systems.terms import FocusKind, Rank, System

Pronoun = Literal["he", "she"]


class KnownSpell(Record):
    """A spell summary. With a `spell_id` it refers to a book's spell, and stores no text inside that book."""

    spell_id: RecordId | None
    level: Annotated[int, Field(ge=0, le=6)] | None
    name: str
    effect_id: str = ""
    stats: str = ""
    text: str = ""


class Secret(Record):
    truth: str
    clue: str = ""


class Familiar(Record):
    """`spell` is None if `grants` refers to a page of the containing book. `period_days` may be unknown.

    `secret_check` is the check that makes it tell its secret.
    """

    kind: Literal["familiar"] = "familiar"
    system: System
    concept_id: str = "open"
    name: str
    form: str
    idea: str = ""
    body: str
    seal: Seal
    look: str
    voice: str
    tell: str
    stats: str
    grants: KnownSpell
    spell: Spell | None
    appetite: str
    schedule: str
    period_days: int | None = None
    play: str
    missed: tuple[str, ...]
    facts: tuple[str, ...] = ()
    tie: str
    secret_check: str = ""
    handout: Prop
    secret: Secret
    game_terms: TermEntries = ()


class Rival(Record):
    """`burden` is current Taint or Toll. `uses` is the spell of the scheme, if that is not the one it `seeks`.

    With an `idea`, `scheme` is whole sentences; without one, it is a phrase that follows "in order to".
    """

    kind: Literal["rival"] = "rival"
    system: System
    concept_id: str = "open"
    name: Annotated[str, Field(pattern=r"\S")]
    pronoun: Pronoun
    trade: str
    idea: str = ""
    rank: Rank
    seal: Seal
    look: str
    speech: str
    want: str
    grievance: str
    seeks: KnownSpell
    uses: KnownSpell | None = None
    scheme: str
    stats: str
    spells: tuple[KnownSpell, ...]
    burden: Annotated[int, Field(ge=0, le=999)]
    shows: str
    aid: str
    tactics: str
    bargain: str
    flees: str
    fallback: str
    background: str
    sending: str = ""
    escalation: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    handout: Prop
    game_terms: TermEntries = ()

    def depends_on_spell(self, spell_id: str) -> bool:
        return any(spell_link.spell_id == spell_id for spell_link in (self.seeks, *self.spells))


class Sign(Record):
    when: str
    text: str


class Stalker(Record):
    """`hits` is HP in Token Magic. `over` is the spell because of which it was sent."""

    kind: Literal["stalker"] = "stalker"
    system: System
    name: str
    seal: Seal
    idea_id: str = ""
    summary: str = ""
    sender: str
    over: KnownSpell
    why: str
    errand: str
    hits: int
    stats: str
    attack: str
    arrives: Annotated[int, Field(ge=0)]
    signs: tuple[Sign, ...]
    idea: str
    rule: str
    reveal: str
    seen: str
    riddance: str
    handout: Prop
    game_terms: TermEntries = ()


class Scroll(Record):
    """Only a Plebeian scroll has a `cost` and a `tolerance`."""

    kind: Literal["scroll"] = "scroll"
    system: System
    name: str
    look: str
    cost: Annotated[int, Field(ge=1, le=5)] | None
    tolerance: Annotated[int, Field(ge=1, le=60)] | None
    spell: Spell
    handout: Prop
    secret: Secret
    game_terms: TermEntries = ()


class Focus(Record):
    kind: FocusKind
    system: System
    name: str
    seal: Seal
    look: str
    grade: str
    theme_id: str
    subject: str
    serves: KnownSpell | None
    powers: tuple[int, ...]
    power: str
    quirk: str
    handout: Prop
    secret: Secret
    game_terms: TermEntries = ()


Entity = Familiar | Rival | Stalker | Scroll | Focus
