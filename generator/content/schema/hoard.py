"""Table entries for hoards: their owners, and the worthless look-alikes among their lots."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from generator.content.schema.entry import Entry, Id, NonEmpty, Text
from generator.model.appearance import BuiltInStyle
from generator.systems.party import PARTY_SLOTS
from generator.systems.prices import LotKind

_CATCH_SLOTS = f"claimant lot fee debt {PARTY_SLOTS}"


class HoardCatch(Entry):
    """Trouble that comes with one real lot of `kind`. `pronoun` is that of `#claimant#`."""

    SLOTS: ClassVar = {"*": _CATCH_SLOTS}

    text: Text
    warning: Text
    remedy: Text
    kind: LotKind
    pronoun: Literal["he", "she"] | None = None


class HoardOwner(Entry):
    """`heading`, `preamble` and `signed` are on the players' list, and the other fields are for the GM.

    A dealer has a `manner` and a `max_discount`, in percent. A dead owner's lots are sold by `#agent#`.
    """

    SLOTS: ClassVar = {"*": "owner agent town easy hard"}

    id: Id
    pronoun: Literal["he", "she"] | None = None
    style: BuiltInStyle = "codex"
    subjects: tuple[Id, ...] = ()
    heading: Text
    preamble: Text
    signed: Text
    place: Text
    reason: Text
    terms: Text
    manner: str = ""
    max_discount: Annotated[int, Field(ge=0, le=90)] = 0
    catches: NonEmpty[HoardCatch]

    @model_validator(mode="after")
    def _check_dealer_fields(self) -> Self:
        if bool(self.manner) != bool(self.max_discount):
            raise ValueError("a dealer needs both manner and max_discount, and a dead owner has neither")
        return self


class LookAlike(Entry):
    """What a worthless lot really is. It is listed under the description of any real item of `kind`."""

    text: Text
    tell: Text
    proof: Text
    kind: LotKind
