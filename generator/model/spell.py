"""A finished spell in either system. GM-only fields are under `secret`."""

from itertools import zip_longest
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from generator.model.appearance import Seal
from generator.model.evidence import DEFAULT_LINE_SIGNS, Era, Evidence, SignMeaning, Subplot, Year
from generator.model.imported_spell import ImportDetails
from generator.model.options import MAX_OWNERS
from generator.model.picture import Picture
from generator.model.plate import Plate
from generator.model.record import Record, TermEntries
from generator.systems.terms import Activity, Region, Status
from generator.systems.token import odds as token_odds

# An id that can be one step of a field's path, and the entity of a mention's key.
RecordId = Annotated[str, Field(pattern=r"^[^\s/:]+$")]
CorrectedField = Literal["components", "rite", "effect"]


class Component(Record):
    thing: str
    consumed: bool = False


class Note(Record):
    """One margin note. `owner` is a one-based index into the book's owners, and `tries` is drawn as tally marks.

    In a book, a note with a `lead_in` is printed on another spell's page, after that text. So is a note that
    `is_news`, which either has no reference to its spell, or ends with its `lead_in` and part of the incantation.
    """

    id: str = ""
    owner: Annotated[int, Field(ge=1, le=MAX_OWNERS)] = 3
    text: str
    signed: str = ""
    tries: Annotated[int, Field(ge=0, le=60)] = 0
    lead_in: str = ""
    is_news: bool = False

    @property
    def is_displaced(self) -> bool:
        return self.is_news or bool(self.lead_in)


class Correction(Record):
    """The page prints `error`, struck out, before the word `text` in `field`, which holds the correct reading."""

    field: CorrectedField
    text: Annotated[str, Field(min_length=1, max_length=40)]
    error: Annotated[str, Field(min_length=1, max_length=40)]
    owner: Annotated[int, Field(ge=1, le=MAX_OWNERS)]
    signed: str = ""


class FailurePenalty(Record):
    """The cost of a miss that connects: `damage` in dice notation, and minutes without any casting."""

    damage: Annotated[str, Field(pattern=r"^[1-9][0-9]?d([2-9]|[1-9][0-9])([+-][0-9]{1,2})?$")] | None = None
    lockout_minutes: Annotated[int, Field(ge=0, le=10_080)] = 0


class SpellSecret(Record):
    """`clues` explains each note by id. `discovery` is a rule that only the margin reveals."""

    agenda: str
    trace: str
    clues: dict[str, str]
    discovery: str = ""


class TokenSecret(SpellSecret):
    """`since` is the year in which the line stopped being clear, and `hint` is the margin's clue to the cause.

    `lead` is a partial remedy for a congestion, and `remedy` ends it. `evidence` is keyed by note id.
    """

    status: Status
    cause: str
    cause_id: str | None = None
    summary: str = ""
    remedy: str = ""
    crosstalk: str = ""
    lead: str
    hint: str
    since: Year | None
    history: tuple[Era, ...] = ()
    subplot: Subplot | None = None
    evidence: dict[str, Evidence] = Field(default_factory=dict)
    line_signs: Annotated[dict[SignMeaning, str], Field(min_length=3)] = Field(
        default_factory=lambda: {meaning: sign.forms[0] for meaning, sign in DEFAULT_LINE_SIGNS.items()}
    )
    activity: Activity
    competing: bool
    signs: Annotated[tuple[str, ...], Field(min_length=6, max_length=6)]


class BaseSpell(Record):
    id: RecordId
    name: Annotated[str, Field(min_length=1, max_length=300)]
    origin: str
    origin_name: str
    seal: Seal
    patron_id: str = ""
    patron: str
    epithet: str
    theme_id: str
    subject: str
    subjects: tuple[str, ...] = ()
    effect_id: str
    effect: str
    limit: str
    components: tuple[Component, ...]
    rite: str
    incantation: str
    marginalia: Annotated[tuple[Note, ...], Field(max_length=40)]
    correction: Correction | None = None
    plate: Plate | None = None
    picture: Picture | None = None
    imported: ImportDetails | None = None


class TokenSpell(BaseSpell):
    system: Literal["token"] = "token"
    summary: str
    level: Annotated[int, Field(ge=0, le=6)]
    dc: Annotated[int, Field(ge=0, le=99)]
    time: str
    range: str
    area: str
    duration: str
    save: str
    guise: str
    drawback: str
    taint: str
    taint_level: Annotated[int, Field(ge=1, le=6)]
    sure_taint: Annotated[int, Field(ge=0, le=6)] = 0
    failure_penalty: FailurePenalty | None = None
    secret: TokenSecret
    game_terms: TermEntries = ()

    def compute_threshold(self, region: Region) -> int:
        return token_odds.compute_threshold(self.level, region, self.secret.activity, self.secret.competing)


class PlebeianSpell(BaseSpell):
    """`costs` are the example uses at Cost 1 to 5, and `rulings` the numbers for each.

    Only an imported spell may have no `costs`.
    """

    system: Literal["plebeian"] = "plebeian"
    costs: Annotated[tuple[str, ...], Field(max_length=5)]
    rulings: Annotated[tuple[str, ...], Field(max_length=5)] = ()
    ruling: str
    secret: SpellSecret
    game_terms: TermEntries = ()

    @model_validator(mode="after")
    def _check_cost_count(self) -> Self:
        if len(self.costs) < 5 and (self.costs or not self.imported):
            raise ValueError(f"costs has {len(self.costs)} items: expected 5")
        return self

    def get_use(self, cost: int) -> str:
        """Return the example use at `cost`, or the effect of a spell that lists no uses."""
        return self.uses[cost - 1] if self.costs else self.effect

    @property
    def uses(self) -> list[str]:
        return [
            " ".join(filter(None, cost_and_ruling))
            for cost_and_ruling in zip_longest(self.costs, self.rulings)
        ]


Spell = Annotated[TokenSpell | PlebeianSpell, Field(discriminator="system")]
