"""Rival and familiar concepts assembled from the tables of separate parts, which packs may extend."""

lazy from collections.abc import Collection, Sequence
lazy from typing import Any

from generator.content.schema import tables
from generator.content.schema.concept import FamiliarConcept, RivalConcept, RivalGrievance
lazy from generator.content.schema.concept_parts import Form
lazy from generator.content.schema.creature import Body
lazy from generator.content.schema.tables import Table
lazy from generator.generation.text_generator import TextGenerator

OPEN_CONCEPT_ID = "open"
RIVAL_TABLES: tuple[Table[Any], ...] = (
    tables.TRADES, tables.RIVAL_APPEARANCES, tables.MANNERS, tables.RIVAL_GOALS, tables.GRIEVANCES,
    tables.DEMANDS, tables.TACTICS, tables.BARGAINS, tables.RIVAL_FLEE_CONDITIONS, tables.FALLBACKS,
)  # fmt: skip
FAMILIAR_TABLES: tuple[Table[Any], ...] = (
    tables.FORMS, tables.APPETITES, tables.FAMILIAR_NAMES, tables.FAMILIAR_SECRETS, tables.FAMILIAR_BOOK_RELATIONS,
)  # fmt: skip
_OPEN_SHARE = 0.5


def prefers_open_concept(generator: TextGenerator, part_tables: Sequence[Table[Any]]) -> bool:
    """Return whether to assemble a concept: always if a pack replaces a table or the themes, else sometimes."""
    library = generator.context.library
    if not library.has_added_packs:
        return False
    entry_pools = [library.get_table(table) for table in part_tables]
    if library.has_replaced_pool(*entry_pools, library.themes):
        return True
    return (
        any(
            library.is_from_extra_pack(content_entry)
            for entry_pool in entry_pools
            for content_entry in entry_pool
        )
        and generator.rng.random() < _OPEN_SHARE
    )


def assemble_rival_concept(generator: TextGenerator) -> RivalConcept:
    """The result has no idea and no schemes: the scheme comes from the effect of the spell sought."""
    manner_entry, grievance = (
        generator.select_entry(tables.MANNERS),
        generator.select_entry(tables.GRIEVANCES),
    )
    return RivalConcept.model_construct(
        id=OPEN_CONCEPT_ID,
        trade=generator.select_entry(tables.TRADES).text,
        idea="",
        look=generator.select_entry(tables.RIVAL_APPEARANCES).text,
        speech=f"{manner_entry.text} “{manner_entry.sample}”",
        home=f"lodgings near {generator.select_entry(tables.RETREATS).text}",
        wants=(generator.select_entry(tables.RIVAL_GOALS),),
        schemes=(),
        grievances=(
            RivalGrievance.model_construct(
                text=grievance.text, letter=f"{manner_entry.opening}\n{grievance.letter}"
            ),
        ),
        demand=f"{generator.select_entry(tables.DEMANDS).text}\n{manner_entry.closing}",
        tactics=generator.select_entry(tables.TACTICS).text,
        bargain=generator.select_entry(tables.BARGAINS).text,
        flees=generator.select_entry(tables.RIVAL_FLEE_CONDITIONS).text,
        fallback=generator.select_entry(tables.FALLBACKS).text,
        sending="",
        escalation=(),
    )


def assemble_familiar_concept(
    generator: TextGenerator, barred_bodies: Collection[Body]
) -> tuple[FamiliarConcept, Form]:
    """The result has no idea, and has a theme only if its form names one."""
    form_entry = generator.select_entry(
        tables.FORMS, lambda table_entry: table_entry.body not in barred_bodies
    )
    appetite = generator.select_entry(
        tables.APPETITES,
        lambda table_entry: (
            table_entry.id == form_entry.appetite
            if form_entry.appetite
            else form_entry.body in table_entry.fits
        ),
    )
    concept = FamiliarConcept.model_construct(
        id=OPEN_CONCEPT_ID,
        names=(generator.select_entry(tables.FAMILIAR_NAMES).text,),
        themes=(form_entry.theme,) if form_entry.theme else (),
        idea="",
        period_days=0,
        secrets=(generator.select_entry(tables.FAMILIAR_SECRETS),),
        ties=(generator.select_entry(tables.FAMILIAR_BOOK_RELATIONS),),
        **{name: getattr(form_entry, name) for name in ("body", "kind", "look", "voice", "tell", "greeting")},
        **{name: getattr(appetite, name) for name in ("wants", "schedule", "play", "terms", "missed")},
    )
    return concept, form_entry
