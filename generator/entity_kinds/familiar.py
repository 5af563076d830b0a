"""The entity kind `familiar`."""

from typing import Any

from generator.views.entity_registry import EntityKind
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.entities.familiar import generate_familiar
lazy from generator.model.book import Book
lazy from generator.model.entities import Familiar
lazy from generator.views.document import Section
lazy from generator.views.gm_familiar import build_familiar_sections
lazy from generator.views.handout import EntityHandout
lazy from generator.views.player import build_spell_page

type _Record = Familiar


class FamiliarKind(EntityKind[_Record]):
    summary = "Roll a familiar, with its spell and its appetite."

    def get_record_types(self) -> tuple[type[Familiar], ...]:
        return (Familiar,)

    def generate_entity(
        self, context: GenerationContext, source: Book | None, values: dict[str, Any]
    ) -> Familiar:
        return generate_familiar(context, source)

    def build_gm_sections(self, entity: Familiar, book: Book | None) -> list[Section]:
        return build_familiar_sections(entity, book)

    def build_handout(self, entity: Familiar, *, stats: bool) -> EntityHandout:
        spell_pages = (build_spell_page(entity.spell, None, stats=stats),) if entity.spell else ()
        return EntityHandout(spell_pages, (entity.handout,))


KIND = FamiliarKind()
