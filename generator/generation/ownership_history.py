"""Generates a book's ownership history: owners, years and trial locations."""

from dataclasses import dataclass
from itertools import pairwise
lazy from collections.abc import Sequence

from generator.content.schema import tables
from generator.content.schema.entry import CURRENT_YEAR, OWNER_SLOTS
from generator.content.schema.evidence import Voice
from generator.content.schema.premise import Premise, PremiseOwner
from generator.generation.mentions import mention_year
from generator.generation.people import (
    generate_character,
    list_name_keys,
    mention_person,
    parse_person_option,
)
from generator.model.book import MIN_OWNERS, Character, Owner, OwnerSecret
from generator.model.spell import Note
from generator.text.markup import mark_text
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Book
lazy from generator.systems.terms import Region

# The latest year of compiling that leaves one year for each owner.
LATEST_YEAR = CURRENT_YEAR - MIN_OWNERS + 1
_STORY_SLOTS = ("first", "second", "third")
# An alias is not evaluated by `dataclass`, so only a run that needs one of these schemas imports it.
type _Premise = Premise
type _Script = PremiseOwner
type _Voice = Voice


@dataclass(frozen=True)
class Annotator:
    """An owner as a writer of notes. `position` is the one-based index in the book's list of owners."""

    owner: Owner
    position: int
    voice: _Voice
    script: _Script | None

    @property
    def is_reliable(self) -> bool:
        return self.owner.secret.unreliability is None

    @property
    def is_confined(self) -> bool:
        return self.script is not None and self.script.confined

    @property
    def last_year(self) -> int:
        return self.owner.year + self.owner.secret.tenure

    def create_note(self, note_id: str, text: str, year_offset: int = 0, attempt_count: int = 0) -> Note:
        year = mention_year(self.owner.id, self.owner.year, year_offset)
        signature = f"{mention_person(self.owner, 'initials')} {year}"
        return Note(id=note_id, owner=self.position, text=text, signed=signature, tries=attempt_count)


@dataclass(frozen=True)
class OwnershipHistory:
    """`annotators` are in chronological order. `places` has a mention of a quiet place for each region."""

    year: int
    annotators: tuple[Annotator, ...]
    places: dict[Region, str]
    premise: _Premise | None = None

    @property
    def reliable_annotators(self) -> list[Annotator]:
        return [annotator for annotator in self.annotators if annotator.is_reliable] or [*self.annotators]


def generate_open_years(generator: TextGenerator, compiled_year: int, owner_count: int) -> list[int]:
    """Return the years in which the owners acquired a book that has no written premise."""
    rng = generator.rng
    if generator.context.is_modern:
        last_year = rng.randint(min(CURRENT_YEAR, max(2008, compiled_year + 6 * owner_count)), CURRENT_YEAR)
    else:
        last_year = compiled_year + rng.randint(35, 90)
    boundary_years = [
        compiled_year + (last_year - compiled_year) * index // (owner_count - 1)
        for index in range(owner_count)
    ]
    return [
        *(
            rng.randint(start_year, start_year + (end_year - start_year) // 2)
            for start_year, end_year in pairwise(boundary_years)
        ),
        last_year,
    ]


def generate_annotators(
    context: GenerationContext, year: int, premise: Premise | None, id_prefix: str = ""
) -> tuple[Annotator, ...]:
    generator = context.create_generator("owners")
    if premise:
        base_year = 0 if context.is_modern else year
        years = [base_year + generator.rng.randint(*script.years) for script in premise.owners]
    else:
        years = generate_open_years(generator, year, MIN_OWNERS)
    requested_owners = (
        [parse_person_option(context.library, owner_option) for owner_option in context.options.owners]
        if premise
        else []
    )
    context.usage.names.update(name_key for name, _ in requested_owners for name_key in list_name_keys(name))
    annotators = []
    for number, owner_year in enumerate(years, 1):
        script, owner_id = premise.owners[number - 1] if premise else None, f"{id_prefix}owner-{number}"
        generator.set_year(owner_year)
        person = generate_character(generator, owner_id, script.pronoun if script else None)
        if len(years) - number < len(requested_owners):
            name, pronoun = requested_owners[len(years) - number]
            person = Character(id=owner_id, name=name, pronoun=pronoun or person.pronoun)
        voice = _select_voice(generator, script)
        is_unreliable = premise and premise.unreliable and premise.unreliable.owner == number
        has_false_tallies = (
            is_unreliable and context.system.has_availability and context.options.difficulty != "easy"
        )
        secret = OwnerSecret(
            voice_id=voice.id,
            temper="",
            bonus=generator.rng.randint(2, 4),
            tenure=premise.get_tenure(number) if premise else 0,
            unreliability=premise.unreliable.kind
            if premise and premise.unreliable and has_false_tallies
            else None,
        )
        owner = Owner(**vars(person), year=owner_year, inscription="", secret=secret)
        annotators.append(Annotator(owner, number, voice, script))
    return tuple(annotators)


def _select_voice(generator: TextGenerator, script: PremiseOwner | None) -> Voice:
    library, voice_manner = generator.context.library, script.manner if script else None
    return generator.select_entry(
        library.list_entries("voices", Voice),
        None,
        lambda voice: (
            voice_manner is None or voice.manner == voice_manner or library.is_from_extra_pack(voice)
        ),
        description="voice",
    )


def select_locations(context: GenerationContext, year: int) -> tuple[str, str, str]:
    """Return the name and description of a nexus, and the name of a rural retreat."""
    generator = context.create_generator("places", year)
    nexus = generator.select_entry(tables.NEXUSES)
    retreat_location = generator.select_entry(tables.RETREATS)
    return (
        generator.expand_rule(nexus.name),
        generator.expand_rule(nexus.look),
        generator.expand_rule(retreat_location.text),
    )


def mention_locations(nexus: str, retreat: str) -> dict[Region, str]:
    return {"nexus": mark_text("book:nexus", nexus), "rural": mark_text("book:retreat", retreat)}


def build_owner_slots(owners: Sequence[Owner]) -> dict[str, str]:
    """Return the slots by which stories mention `owners`, who are in chronological order."""
    slots: dict[str, str] = dict(zip(OWNER_SLOTS, map(mention_person, owners), strict=False))
    slots |= zip(_STORY_SLOTS, map(mention_person, owners[-MIN_OWNERS:]), strict=True)
    return slots | {
        f"year{number}": mention_year(owner.id, owner.year) for number, owner in enumerate(owners, 1)
    }


def list_owners_in_order(book: Book) -> list[Owner]:
    """Return the owners in the order in which they were generated, however the GM has reordered them."""
    return sorted(book.owners, key=lambda owner: owner.id)


def restore_ownership_history(
    context: GenerationContext, book: Book, premise: Premise | None
) -> OwnershipHistory:
    annotators = []
    for index, owner in enumerate(list_owners_in_order(book)):
        voice = context.library.get_entry("voices", owner.secret.voice_id, Voice)
        script = premise.owners[index] if premise else None
        annotators.append(Annotator(owner, book.owners.index(owner) + 1, voice, script))
    location_mentions = mention_locations(book.secret.nexus, book.secret.retreat)
    return OwnershipHistory(book.compiler.year, tuple(annotators), location_mentions, premise)
