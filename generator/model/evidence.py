"""A spell's status history, and the facts that each margin note states."""

from typing import Annotated, Literal

from pydantic import Field

from generator.model.record import Record
from generator.systems.terms import Region

Year = Annotated[int, Field(ge=0, le=9_999)]
LineState = Literal["clear", "crowded", "withdrawn"]
SignMeaning = Literal["busy", "dead", "miscast"]
Unreliability = Literal["liar", "boaster", "miscopier"]
EvidenceKind = Literal[
    "trial", "success", "crosstalk", "cause", "withdrawal", "window", "price", "obscurity", "lesson", "exposure",
    "setup", "news",
]  # fmt: skip


class Era(Record):
    """A period of one line state. It begins in `year`, and `owner_id` is the first owner to meet it.

    A clear line with a `window_id` is open only in that window.
    """

    state: LineState
    year: Year
    owner_id: str
    window_id: str = ""


class Subplot(Record):
    """The text of a note on the spell's page (`setup`), and of later `news` on another page.

    With `is_change`, the news shows the line's last change of state. `crosstalk` is of a crowd that then left.
    News with a `lead_in` needs no setup, because it goes on to quote the spell's incantation.
    """

    id: str
    setup: str
    news: str
    is_change: bool = False
    crosstalk: str = ""
    lead_in: str = ""


class Evidence(Record):
    """What one note states, whether or not it is true. It was written `later` years into its owner's tenure.

    A trial has `hits`, a `sign_id`, and perhaps a `region` or a circumstance (`is_in_window`).
    A lesson has a `sign_id`, its `meaning`, and the
    patron as `subject_id`. An exposure has an `unreliability`, and the owner as `subject_id`.
    A setup and its news have the same `subject_id`, or else that of the news is the id of the spell that it
    quotes. News of a change has the line's new `state`.
    """

    kind: EvidenceKind
    later: int = 0
    hits: int = 0
    sign_id: str = ""
    region: Region | None = None
    is_in_window: bool | None = None
    meaning: SignMeaning | None = None
    subject_id: str = ""
    unreliability: Unreliability | None = None
    state: LineState | None = None


class LineSign(Record):
    """What a caster notices when one patron's spell fails in one way."""

    id: str
    forms: Annotated[tuple[str, ...], Field(min_length=1)]


# The signs of a patron whose origin, or whose book's voices, define no others.
DEFAULT_LINE_SIGNS: dict[SignMeaning, LineSign] = {
    "busy": LineSign.model_construct(id="hum", forms=("a hum",)),
    "dead": LineSign.model_construct(id="silence", forms=("silence",)),
    "miscast": LineSign.model_construct(id="sting", forms=("a sting",)),
}
