"""A finished hoard. Its top-level text and each lot's `listing` are player-visible."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from generator.errors import GrimoireError
from generator.model.appearance import BuiltInStyle
from generator.model.book import Book
from generator.model.entities import Focus, Scroll
from generator.model.options import Options
from generator.model.plate import Plate
from generator.model.record import Record, TermEntries
from generator.systems.prices import HoardSize, LotKind
from generator.systems.terms import Tone

MAX_LOTS = 40
Amount = Annotated[int, Field(ge=0, le=10**9)]
LotItem = Book | Scroll | Focus


class Listing(Record):
    """One entry of the players' list. `price` is the asking price."""

    kind: LotKind
    name: Annotated[str, Field(min_length=1, max_length=400)]
    byline: Annotated[str, Field(max_length=400)]
    description: Annotated[str, Field(max_length=1_000)]
    plate: Plate | None = None
    price: Amount


class LookAlikeSecret(Record):
    kind: Literal["look-alike"] = "look-alike"
    text: str
    tell: str
    proof: str


class Lot(Record):
    """`value` is the true price of `item`. `source_id` is the premise or effect that `listing` describes."""

    listing: Listing
    item: Annotated[LotItem | LookAlikeSecret, Field(discriminator="kind")]
    value: Amount
    source_id: str = ""

    @property
    def is_real(self) -> bool:
        return not isinstance(self.item, LookAlikeSecret)


class Catch(Record):
    """`entry_key` identifies the content entry, so that a re-roll can select another."""

    lot_number: Annotated[int, Field(ge=1)]
    entry_key: str = ""
    warning: str
    text: str
    remedy: str


class HoardSecret(Record):
    """Only a dealer has a `manner`, and a `max_discount` above 0 percent."""

    owner_id: str
    owner: str
    agent: str
    place: str
    reason: str
    terms: str
    manner: str = ""
    max_discount: Annotated[int, Field(ge=0, le=90)] = 0
    catch: Catch


class Hoard(Record):
    """`money` is the currency's format, with `{}` for the amount. `tags` are the facts decided so far."""

    kind: Literal["hoard"] = "hoard"
    name: Annotated[str, Field(min_length=1, max_length=300)]
    preamble: Annotated[str, Field(max_length=4_000)]
    signed: Annotated[str, Field(max_length=400)]
    style: BuiltInStyle
    size: HoardSize
    money: Annotated[str, Field(max_length=40)]
    lots: Annotated[tuple[Lot, ...], Field(min_length=1, max_length=MAX_LOTS)]
    secret: HoardSecret
    seed: str
    tone: Tone
    location: str
    subjects: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    options: Options
    rerolls: dict[str, int] = Field(default_factory=dict)
    game_terms: TermEntries = ()

    @model_validator(mode="after")
    def _check_catch_lot(self) -> Self:
        if (lot_number := self.secret.catch.lot_number) > len(self.lots):
            raise ValueError(f"secret.catch.lot_number must be from 1 to {len(self.lots)}, not {lot_number}")
        return self

    @property
    def real_lot_numbers(self) -> list[int]:
        return [number for number, lot in enumerate(self.lots, 1) if lot.is_real]

    def format_money(self, amount: int) -> str:
        return self.money.replace("{}", f"{amount:,}")

    def get_lot(self, lot_number: int) -> Lot:
        """Return the lot with the one-based `lot_number`."""
        if not 1 <= lot_number <= len(self.lots):
            raise GrimoireError(f"--lot must be from 1 to {len(self.lots)}, not {lot_number}")
        return self.lots[lot_number - 1]
