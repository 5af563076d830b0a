"""The entity kind `rival`."""

from typing import Any, get_args

from generator.views.entity_registry import EntityKind
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.entities.rival import RivalRequest, generate_rival
lazy from generator.model.book import Book
lazy from generator.model.entities import Rival
lazy from generator.model.option_definition import OptionDefinition
lazy from generator.systems.terms import Rank
lazy from generator.views.document import Section
lazy from generator.views.gm_rival import build_rival_section
lazy from generator.views.handout import EntityHandout

type _Record = Rival


class RivalKind(EntityKind[_Record]):
    summary = "Roll a rival mage."

    def get_record_types(self) -> tuple[type[Rival], ...]:
        return (Rival,)

    def list_options(self) -> tuple[OptionDefinition, ...]:
        return (
            OptionDefinition(
                "rank", "Rank", "How strong the rival is.", choices=get_args(Rank), is_primary=True
            ),
        )

    def generate_entity(
        self, context: GenerationContext, source: Book | None, values: dict[str, Any]
    ) -> Rival:
        return generate_rival(context, source, request=RivalRequest(values.get("rank")))

    def build_gm_sections(self, entity: Rival, book: Book | None) -> list[Section]:
        return [build_rival_section(entity, book)]

    def build_handout(self, entity: Rival, *, stats: bool) -> EntityHandout:
        return EntityHandout(props=(entity.handout,))


KIND = RivalKind()
