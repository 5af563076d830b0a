"""The entity kind `stalker`."""

from typing import Any

from generator.views.entity_registry import EntityKind
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.entities.stalker import StalkerRequest, generate_stalker
lazy from generator.model.book import Book
lazy from generator.model.entities import Stalker
lazy from generator.model.option_definition import OptionDefinition
lazy from generator.views.document import Section
lazy from generator.views.gm_stalker import build_stalker_section
lazy from generator.views.handout import EntityHandout

type _Record = Stalker


class StalkerKind(EntityKind[_Record]):
    summary = "Roll an invisible stalker."

    def get_record_types(self) -> tuple[type[Stalker], ...]:
        return (Stalker,)

    def list_options(self) -> tuple[OptionDefinition, ...]:
        return (
            OptionDefinition(
                "toll",
                "Toll",
                "The Plebeian Toll that called it, and so its Hits.",
                "integer",
                bounds=(1, 999),
                systems=("plebeian",),
                is_primary=True,
            ),
            OptionDefinition(
                "arrives",
                "Days to arrive",
                "By default, it arrives in d30 − 1 days.",
                "integer",
                metavar="DAYS",
                bounds=(0, 365),
                is_primary=True,
            ),
        )

    def generate_entity(
        self, context: GenerationContext, source: Book | None, values: dict[str, Any]
    ) -> Stalker:
        return generate_stalker(
            context, source, request=StalkerRequest(values.get("toll"), values.get("arrives"))
        )

    def build_gm_sections(self, entity: Stalker, book: Book | None) -> list[Section]:
        return [build_stalker_section(entity, book)]

    def build_handout(self, entity: Stalker, *, stats: bool) -> EntityHandout:
        return EntityHandout(props=(entity.handout,))


KIND = StalkerKind()
