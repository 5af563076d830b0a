"""premises/ID.toml: one book's subject, people, key spells, story and rival."""

from itertools import pairwise
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from generator.content.schema.book import Beat, Binding, Find
from generator.content.schema.concept import GAME_SLOTS, EffectId, RivalConcept
from generator.content.schema.entry import CURRENT_YEAR, Entry, Id, Line, NonEmpty, Rules, Text
from generator.content.schema.evidence import TRIAL_SLOTS, Exposure, Manner
from generator.content.schema.origin import Agenda
from generator.model.options import MAX_OWNERS, Level

OwnerNumber = Annotated[int, Field(ge=1, le=MAX_OWNERS)]
Pronoun = Literal["he", "she"]
YearRange = tuple[int, int]


class PremiseCompiler(Entry):
    role: Text
    pronoun: Pronoun | None = None
    preface: Text
    warning: Text
    fate: Text


class PremiseOwner(Entry):
    """`years` bounds the year of acquisition: absolute if modern, and counted from compiling if fantasy.

    A `confined` owner cannot go out, and so reports the outside world only as hearsay.
    """

    SLOTS: ClassVar = {"tally": TRIAL_SLOTS, "blank": "tries sign"}

    years: YearRange
    role: str = ""
    pronoun: Pronoun | None = None
    manner: Manner | None = None
    confined: bool = False
    motive: str = ""
    inscription: str = ""
    tally: tuple[Line, ...] = ()
    blank: tuple[Line, ...] = ()
    asides: tuple[Line, ...] = ()


class KeySpellStatus(Entry):
    """Why a key spell works: few cast it (`obscure`), or it has a hidden price (`dangerous`).

    `known_by` is the first owner who knows enough to write `clue`.
    """

    status: Literal["obscure", "dangerous"]
    summary: Text
    text: Text
    lead: Text
    clue: Text
    known_by: OwnerNumber = 1


class KeySpellRole(Entry):
    """`note` is owner `by`'s margin note on the spell's page; `caused` says what casting it led to.

    `drawback` replaces the effect's drawbacks, if the story is not true of them all.
    """

    effects: NonEmpty[EffectId]
    min_level: Level = 0
    nouns: tuple[Text, ...] = ()
    by: OwnerNumber
    note: Text
    caused: Text
    drawback: str = ""
    works: KeySpellStatus | None = None


class UnreliableOwner(Exposure):
    owner: OwnerNumber
    by: OwnerNumber


class StoryExplanation(Entry):
    """One explanation of the story. `clue` is a note that points to it, and `ending` the last owner's last."""

    text: Text
    lead: Text
    clue: Beat | None = None
    ending: Text


class Site(Entry):
    kind: Id
    name: Text
    look: Text


class PremiseProp(Entry):
    """A prop that is stored in the book, such as a letter."""

    kind: Literal["letter", "clipping", "page", "note"]
    heading: str = ""
    lines: NonEmpty[Text]
    signed: str = ""


class Premise(Entry):
    """`years` bounds the year of compiling in the modern setting. `cast` gives other people's pronouns by slot."""

    SLOTS: ClassVar = {"*": f"compiler patron town {GAME_SLOTS}"}

    id: Id
    name: Text
    about: str = ""
    subjects: tuple[Id, ...] = ()
    years: YearRange = (0, 0)
    locales: tuple[Id, ...] = ()
    origins: tuple[Id, ...] = ()
    content_notes: str = ""
    plate: str = ""
    titles: NonEmpty[Text]
    hooks: tuple[Text, ...] = ()
    cast: dict[Id, Pronoun] = Field(default_factory=dict)
    rules: Rules = Field(default_factory=dict)
    compiler: PremiseCompiler
    bindings: tuple[Binding, ...] = ()
    finds: tuple[Find, ...] = ()
    site: Site | None = None
    patron: Agenda | None = None
    key_spells: Annotated[tuple[KeySpellRole, ...], Field(max_length=3)] = ()
    owners: Annotated[tuple[PremiseOwner, ...], Field(min_length=3, max_length=MAX_OWNERS)]
    beats: NonEmpty[Beat]
    unreliable: UnreliableOwner | None = None
    truths: NonEmpty[StoryExplanation]
    leaves: tuple[PremiseProp, ...] = ()
    rival: RivalConcept | None = None

    def _list_all_beats(self) -> list[Beat]:
        return [*self.beats, *(truth.clue for truth in self.truths if truth.clue)]

    def get_tenure(self, owner_number: int) -> int:
        """Return the years between an owner's acquisition of the book and their last dated note."""
        return max((beat.later for beat in self._list_all_beats() if beat.by == owner_number), default=0)

    def find_last_caster(self, role: KeySpellRole) -> int:
        """Return the number of the last owner for whom the story needs the key spell to work."""
        slot = f"#spell{self.key_spells.index(role) + 1}"
        if role.works or any(slot in truth.ending for truth in self.truths):
            return len(self.owners)
        return max(role.by, *(beat.by if slot in beat.text else 0 for beat in self._list_all_beats()))

    @model_validator(mode="after")
    def _check_owner_numbers(self) -> Self:
        owner_numbers = [beat.by for beat in self.beats] + [role.by for role in self.key_spells]
        owner_numbers += [truth.clue.by for truth in self.truths if truth.clue]
        owner_numbers += [self.unreliable.by, self.unreliable.owner] if self.unreliable else []
        if max(owner_numbers) > len(self.owners):
            raise ValueError(
                f"owner number {max(owner_numbers)} exceeds the owner count of {len(self.owners)}"
            )
        if self.unreliable and self.unreliable.by <= self.unreliable.owner:
            raise ValueError(
                f"unreliable.by ({self.unreliable.by}) must be greater than "
                f"unreliable.owner ({self.unreliable.owner})"
            )
        return self

    @model_validator(mode="after")
    def _check_years(self) -> Self:
        if self.only is None:
            raise ValueError('the key `only` is missing: expected "modern" or "fantasy"')
        year_ranges = [
            (owner.years[0], owner.years[1] + self.get_tenure(owner_number))
            for owner_number, owner in enumerate(self.owners, 1)
        ]
        for start_year, end_year in (self.years, *(owner.years for owner in self.owners)):
            if start_year > end_year:
                raise ValueError(f"`years` must be in ascending order, not [{start_year}, {end_year}]")
        if self.years[1] > year_ranges[0][0] or any(
            previous_range[1] >= next_range[0] for previous_range, next_range in pairwise(year_ranges)
        ):
            raise ValueError(
                f"owners' years (with `later`) must follow {self.years} without overlap: {year_ranges}"
            )
        if year_ranges[-1][1] > CURRENT_YEAR:
            raise ValueError(
                f"the last owner's end year {year_ranges[-1][1]} exceeds the maximum of {CURRENT_YEAR}"
            )
        return self
