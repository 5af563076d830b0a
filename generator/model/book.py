"""A finished grimoire, as saved in book.json."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from generator.model.appearance import BuiltInStyle, Cover, Layout, Prop, Seal, Wear
from generator.model.entities import Familiar, Pronoun, Rival, Scroll, Stalker
from generator.model.evidence import DEFAULT_LINE_SIGNS, Evidence, LineSign, SignMeaning, Unreliability, Year
from generator.model.options import MAX_OWNERS, MAX_SPELLS, Options
from generator.model.plate import Plate
from generator.model.record import Record
from generator.model.spell import Correction, Note, RecordId, Spell
from generator.systems.terms import Activity, Tone

FORMAT = 2
MIN_OWNERS = 3
SixTexts = Annotated[tuple[str, ...], Field(min_length=6, max_length=6)]


class PatronSecret(Record):
    """`signs` are of Taint, by level. `line_signs` are of a failed casting, by meaning."""

    agenda_id: str
    activity: Activity
    agenda: str
    trace: str
    stake: str
    signs: SixTexts
    boons: SixTexts
    banes: SixTexts
    line_signs: Annotated[dict[SignMeaning, LineSign], Field(min_length=3)] = DEFAULT_LINE_SIGNS


class Patron(Record):
    id: str
    name: str
    epithet: str
    origin: str
    origin_name: str
    seal: Seal
    repute: str
    secret: PatronSecret


class Character(Record):
    """A named person whom the book's text mentions."""

    id: str
    name: Annotated[str, Field(pattern=r"\S")]
    pronoun: Pronoun

    @property
    def surname(self) -> str:
        return self.name.rpartition(" ")[2]


class Compiler(Character):
    year: Year
    role: str
    preface: str
    warning: str


class OwnerSecret(Record):
    """`tenure` is the number of years from the owner's first note to their last."""

    voice_id: str
    role: str = ""
    temper: str
    bonus: Annotated[int, Field(ge=-20, le=40)]
    tenure: Annotated[int, Field(ge=0, le=99)] = 1
    unreliability: Unreliability | None = None
    why_unreliable: str = ""


class Owner(Character):
    year: Year
    inscription: str
    secret: OwnerSecret


class KeySpell(Record):
    """A spell on which the story turns. `spell_id` is None if its page has been torn out."""

    id: RecordId
    spell_id: RecordId | None
    effect_id: str
    summary: str
    caused: str


class BookSecret(Record):
    """`evidence` is keyed by the id of a lesson or exposure note. `tags` are the facts decided so far."""

    about: str = ""
    content_notes: str = ""
    found_catch: str
    compiler_truth: str
    story_id: str
    story_title: str
    story_truth: str
    story_lead: str
    key_spells: tuple[KeySpell, ...] = ()
    site: str = ""
    site_look: str = ""
    hooks: tuple[str, ...] = ()
    campaign_notes: tuple[str, ...] = ()
    nexus: str
    nexus_look: str
    retreat: str
    evidence: dict[str, Evidence] = Field(default_factory=dict)
    tags: tuple[str, ...] = ()


class History(Record):
    """The state that editing needs. See docs/architecture.md for the encoding of `references` and `digests`.

    `digests` are of each field as generated, so a field that differs has been edited. `references` locates
    each mention of an entity, and `mentioned` has the text that those mentions last had.
    """

    next_spell: int = 1
    changed: bool = False
    rerolls: dict[str, int] = Field(default_factory=dict)
    locks: tuple[str, ...] = ()
    avoided: tuple[str, ...] = ()
    used_entries: str = ""
    mentioned: dict[str, str] = Field(default_factory=dict)
    references: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    digests: dict[str, str] = Field(default_factory=dict)


class Book(Record):
    """`cast` are the story's other people, and `leaves` the props stored in the book."""

    format: Literal[2] = 2
    kind: Literal["book"] = "book"
    seed: str
    title: Annotated[str, Field(min_length=1, max_length=300)]
    premise_id: str
    tone: Tone
    subjects: tuple[str, ...] = ()
    location: str
    compiler: Compiler
    description: str
    found: str
    price: str
    style: BuiltInStyle
    cover: Cover
    wear: tuple[Wear, ...]
    plate: Plate | None = None
    owners: Annotated[tuple[Owner, ...], Field(min_length=MIN_OWNERS, max_length=MAX_OWNERS)]
    cast: Annotated[tuple[Character, ...], Field(max_length=40)] = ()
    patrons: Annotated[tuple[Patron, ...], Field(min_length=1, max_length=20)]
    spells: Annotated[tuple[Spell, ...], Field(min_length=1, max_length=MAX_SPELLS)]
    endnotes: Annotated[tuple[Note, ...], Field(max_length=400)]
    leaves: Annotated[tuple[Prop, ...], Field(max_length=20)] = ()
    scroll: Scroll | None = None
    rival: Rival | None = None
    stalker: Stalker | None = None
    familiar: Familiar | None = None
    secret: BookSecret
    options: Options
    credits: tuple[str, ...] = ()
    layout: Layout = Field(default_factory=Layout)
    history: History = Field(default_factory=History)

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        for kind, records in (("spells", self.spells), ("owners", self.owners), ("patrons", self.patrons)):
            record_ids = [record.id for record in records]
            if len(set(record_ids)) < len(record_ids):
                duplicate_id = max(record_ids, key=record_ids.count)
                raise ValueError(f"{kind}: duplicate id {duplicate_id!r}; ids must be unique")
        spells = self.list_all_spells()
        for spell in spells:
            if spell.system != self.options.system:
                raise ValueError(
                    f"spell {spell.id!r}: system must be {self.options.system!r}, not {spell.system!r}"
                )
        notes: list[Note | Correction] = [
            *self.endnotes,
            *(note for spell in spells for note in spell.marginalia),
        ]
        notes += [spell.correction for spell in spells if spell.correction]
        for note in notes:
            if note.owner > len(self.owners):
                raise ValueError(
                    f"a note's `owner` is {note.owner}, but the book has {len(self.owners)} owners"
                )
        return self

    @property
    def last_owner(self) -> Owner:
        return max(reversed(self.owners), key=lambda owner: owner.year)

    def describe_repeats(self) -> str:
        """Return why some spells have the same effect, or "" if none do."""
        effect_count = len({spell.effect_id for spell in self.spells})
        if effect_count == len(self.spells):
            return ""
        return (
            f"The loaded packs have only {effect_count} different spells for these options, so the book repeats "
            f"{len(self.spells) - effect_count} of them under other names."
        )

    def get_page_number(self, spell_id: str | None) -> int | None:
        """Return a spell's one-based index, which is also its printed page number."""
        return next((number for number, spell in enumerate(self.spells, 1) if spell.id == spell_id), None)

    def list_all_spells(self) -> tuple[Spell, ...]:
        """Return `spells`, and then the scroll's spell if there is one."""
        return (*self.spells, self.scroll.spell) if self.scroll else self.spells

    def get_spell(self, spell_id: str | None) -> Spell | None:
        return next((spell for spell in self.spells if spell.id == spell_id), None)

    def get_patron(self, spell: Spell) -> Patron:
        """Return the spell's patron by id, or else one of the same origin."""
        return max(
            self.patrons, key=lambda patron: (patron.id == spell.patron_id, patron.origin == spell.origin)
        )
