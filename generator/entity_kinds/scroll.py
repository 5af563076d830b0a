"""The entity kind `scroll`."""

from typing import Any

from generator.views.entity_registry import EntityKind
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.entities.items import generate_scroll
lazy from generator.generation.spell.candidates import list_requested_candidates
lazy from generator.model.book import Book
lazy from generator.model.entities import Scroll
lazy from generator.model.generator_options import DIFFICULTY, EFFECTS
lazy from generator.model.option_definition import OptionDefinition
lazy from generator.views.document import Section
lazy from generator.views.gm_items import build_scroll_sections
lazy from generator.views.handout import EntityHandout
lazy from generator.views.player import build_scroll_page

type _Record = Scroll


class ScrollKind(EntityKind[_Record]):
    summary = "Roll a scroll."

    def get_record_types(self) -> tuple[type[Scroll], ...]:
        return (Scroll,)

    def list_options(self) -> tuple[OptionDefinition, ...]:
        return EFFECTS, DIFFICULTY

    def generate_entity(
        self, context: GenerationContext, source: Book | None, values: dict[str, Any]
    ) -> Scroll:
        return generate_scroll(context, source, candidates=list_requested_candidates(context))

    def build_gm_sections(self, entity: Scroll, book: Book | None) -> list[Section]:
        return build_scroll_sections(entity)

    def build_handout(self, entity: Scroll, *, stats: bool) -> EntityHandout:
        return EntityHandout((build_scroll_page(entity, stats=stats),), (entity.handout,))


KIND = ScrollKind()
