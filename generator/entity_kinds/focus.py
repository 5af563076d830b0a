"""The entity kind `focus`."""

from typing import Any, get_args

from generator.views.entity_registry import EntityKind
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.entities.items import generate_focus
lazy from generator.model.book import Book
lazy from generator.model.entities import Focus
lazy from generator.model.option_definition import OptionDefinition
lazy from generator.systems.terms import FocusKind
lazy from generator.views.document import Section
lazy from generator.views.gm_items import build_focus_section
lazy from generator.views.handout import EntityHandout

type _Record = Focus


class FocusEntityKind(EntityKind[_Record]):
    summary = "Roll a wand, staff or orb."

    def get_record_types(self) -> tuple[type[Focus], ...]:
        return (Focus,)

    def list_options(self) -> tuple[OptionDefinition, ...]:
        return (
            OptionDefinition(
                "kind", "Kind", "Which kind of focus.", choices=get_args(FocusKind), is_primary=True
            ),
        )

    def generate_entity(
        self, context: GenerationContext, source: Book | None, values: dict[str, Any]
    ) -> Focus:
        return generate_focus(context, source, values.get("kind"))

    def build_gm_sections(self, entity: Focus, book: Book | None) -> list[Section]:
        return [build_focus_section(entity, book)]

    def build_handout(self, entity: Focus, *, stats: bool) -> EntityHandout:
        return EntityHandout(props=(entity.handout,))


KIND = FocusEntityKind()
