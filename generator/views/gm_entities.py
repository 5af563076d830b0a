"""The GM's pages for entities of any registered kind."""

lazy from collections.abc import Sequence

from generator.views.document import Document, Section, build_labelled_paragraphs
from generator.views.entity_registry import find_entity_kind
lazy from generator.model.book import Book
lazy from generator.model.entities import Entity
lazy from generator.model.spell import Spell


def build_standalone_document(
    entities: Sequence[Spell | Entity], seed: str, book: Book | None = None
) -> Document:
    sections: list[Section] = []
    for entity in entities:
        first_section, *other_sections = build_entity_sections(entity, book)
        sections += [first_section._replace(new_page=True), *other_sections]
    last_section = sections.pop()
    sections.append(
        last_section._replace(blocks=(*last_section.blocks, *build_labelled_paragraphs(("Seed", seed))))
    )
    title = entities[0].name if len(entities) == 1 else f"{entities[0].name} and others"
    return Document(title, tuple(sections), entity_per_page=True)


def build_entity_sections(entity: Spell | Entity, book: Book | None) -> list[Section]:
    return find_entity_kind(entity).build_gm_sections(entity, book)
