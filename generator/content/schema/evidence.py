"""Entries from which margin notes and spell statuses are generated."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from generator.content.schema.entry import Entry, Id, Line, NonEmpty, Text, TextEntry
from generator.model.evidence import SignMeaning, Unreliability
from generator.model.record import Record
from generator.systems.terms import Complication

Manner = Literal["plain", "terse", "formal", "chatty", "anxious", "clinical", "devout", "bitter"]
CauseSize = Literal["few", "many", "vast"]
# A counted repetition of `\w` in the pattern would take 10 ms to compile.
_Word = Annotated[str, Field(pattern=r"^\w+$", max_length=40)]
TRIAL_SLOTS = "hits tries misses sign"


class Lesson(TextEntry):
    """A note that teaches what `#sign#` means, for voices that have no lessons of their own."""

    meaning: SignMeaning


class Spread(Record):
    """A note that the words have leaked (`setup`), and news that a crowd has them (`outcome`) or not (`decoy`)."""

    setup: Text
    outcome: Text
    decoy: Text


class Dispersal(Record):
    """Later news that a cause's crowd has gone (`outcome`) or not (`decoy`). The other fields are for the GM."""

    outcome: Text
    decoy: Text
    summary: Text
    text: Text
    lead: Text


class Condition(Entry):
    """A note of what keeps a spell open (`setup`), and later news that it has ended (`outcome`) or not (`decoy`)."""

    id: Id
    summary: Text
    why: Text
    revive: Text
    setup: Text
    outcome: Text
    decoy: Text


class Cause(Entry):
    """Why a line is congested. `lead` is a partial remedy, and `remedy` ends the cause."""

    id: Id
    text: Text
    clue: Text
    lead: Text
    competing: bool = True
    summary: str = ""
    remedy: str = ""
    size: CauseSize | None = None
    subjects: tuple[Id, ...] = ()
    crosstalk: tuple[Text, ...] = ()
    spread: Spread | None = None
    dispersal: Dispersal | None = None

    @property
    def has_competing_casts(self) -> bool:
        return self.size != "few" if self.size else self.competing


class Obscurity(Entry):
    """Why few cast a spell. An entry that `follows_crowd` is for a line that was once crowded."""

    follows_crowd: bool = False
    summary: str = ""
    text: Text
    lead: Text
    clue: Text


class Mishap(Entry):
    complication: Complication
    text: Text


class Discovery(Entry):
    """A rule of a Plebeian spell that only its margin reveals."""

    id: Id
    kind: Literal["safer", "price", "more"]
    text: Text
    clue: Text


class Miscopy(Entry):
    """A word of a spell (`text`), and the word that the compiler wrote by mistake (`error`)."""

    text: _Word
    error: _Word


class Exposure(Entry):
    """Why an owner's tallies are false (`why`), and the note in which another owner shows it (`text`)."""

    kind: Unreliability
    why: Text
    text: Text


class Voice(Entry):
    """One owner's manner of writing.

    `tally` and `blank` report any trial through the `#sign#` slot. A voice may instead give `open`, `busy`,
    `never` and `dead`, which name a hum, a sting or silence; the patrons of its book then have those signs.
    """

    SLOTS: ClassVar = {
        "*": "patron",
        **dict.fromkeys(("tally", "open", "busy"), TRIAL_SLOTS),
        **dict.fromkeys(("blank", "never", "dead", "lessons"), "tries sign"),
        "elsewhere": f"{TRIAL_SLOTS} place",
        "crosstalk": "heard",
        "quibble": "other thing",
        "agree": "other",
    }

    id: Id
    temper: Text
    manner: Manner | None = None
    inscription: NonEmpty[Line]
    tally: tuple[Line, ...] = ()
    blank: tuple[Line, ...] = ()
    lessons: dict[SignMeaning, NonEmpty[Line]] = {}  # noqa: RUF012  pydantic copies defaults.
    open: tuple[Line, ...] = ()
    busy: tuple[Line, ...] = ()
    never: tuple[Line, ...] = ()
    dead: tuple[Line, ...] = ()
    elsewhere: NonEmpty[Line]
    crosstalk: NonEmpty[Line]
    quibble: tuple[Line, ...] = ()
    asides: tuple[Line, ...] = ()
    agree: NonEmpty[Line]
    toll: NonEmpty[Line]

    @model_validator(mode="after")
    def _check_trial_lines(self) -> Self:
        has_sign_lines = self.tally and self.blank and len(self.lessons) == 3
        if not (has_sign_lines if self.tally else self.open and self.busy and self.never and self.dead):
            raise ValueError(
                "a voice requires either the keys tally, blank and 3 lessons, or open, busy, never and dead; "
                f"found {len(self.tally)} tally lines, {len(self.blank)} blank lines and {len(self.lessons)} lessons"
            )
        return self
