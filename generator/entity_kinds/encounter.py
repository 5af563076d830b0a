"""The entity kind `encounter`."""

from typing import Any, get_args

from generator.views.entity_registry import SavedEntityKind
lazy from generator.content.schema.situation import ENTITY_KINDS
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.encounter.assembly import generate_encounter, reroll_encounter
lazy from generator.generation.encounter.planning import EncounterRequest
lazy from generator.model.book import Book
lazy from generator.model.encounter import Encounter
lazy from generator.model.option_definition import OptionDefinition
lazy from generator.model.options import MAX_SPELLS
lazy from generator.systems.party import DEFAULT_PARTY_SIZE, MAX_PARTY_SIZE
lazy from generator.systems.terms import SituationKind
lazy from generator.views.document import Section
lazy from generator.views.encounter import build_encounter_sections, build_encounter_sheet
lazy from generator.views.handout import EntityHandout
lazy from generator.views.map_sheet import MapSheet
lazy from generator.views.site_map import build_player_map

type _Record = Encounter


class EncounterKind(SavedEntityKind[_Record]):
    summary = "Roll an encounter: one page with a map."
    entry_block_size = 60

    def get_record_types(self) -> tuple[type[Encounter], ...]:
        return (Encounter,)

    def list_options(self) -> tuple[OptionDefinition, ...]:
        return (
            OptionDefinition(
                "party_size",
                "Party size",
                "How many characters there are.",
                "integer",
                default=DEFAULT_PARTY_SIZE,
                bounds=(1, MAX_PARTY_SIZE),
                is_primary=True,
            ),
            OptionDefinition(
                "kind", "Kind", "What it is about.", choices=get_args(SituationKind), is_primary=True
            ),
            OptionDefinition("site", "Site", "Where it happens.", collection="sites", is_primary=True),
            OptionDefinition("situation", "Situation", "One written situation.", collection="situations"),
            OptionDefinition(
                "spell",
                "Spell",
                "With --from, the page of the spell that it is about.",
                "integer",
                bounds=(1, MAX_SPELLS),
            ),
        )

    def generate_entity(
        self, context: GenerationContext, source: Book | None, values: dict[str, Any]
    ) -> Encounter:
        request = EncounterRequest(
            kind=values.get("kind"),
            site_id=values.get("site"),
            situation_id=values.get("situation"),
            party_size=values.get("party_size", DEFAULT_PARTY_SIZE),
            spell_number=values.get("spell"),
        )
        return generate_encounter(context, source, request)

    def list_parts(self, entity: Encounter) -> dict[str, str]:
        """A subject that came from a book is not a part."""
        has_generated_subject = entity.subject is not None and entity.subject.constraints is None
        subject_noun = entity.kind if entity.kind in ENTITY_KINDS else "spell"
        return {
            "situation": "The situation",
            **({"subject": f"The {subject_noun}"} if has_generated_subject else {}),
            "site": "The kind of site",
            "map": "The map",
            "people": "The people’s names",
            "treasure": "The treasure",
        }

    def reroll_part(self, context: GenerationContext, entity: Encounter, part: str) -> Encounter:
        return reroll_encounter(context, entity, part)

    def build_gm_sections(self, entity: Encounter, book: Book | None) -> list[Section]:
        return build_encounter_sections(entity)

    def build_map_sheet(self, entity: Encounter) -> MapSheet:
        return build_encounter_sheet(entity)

    def build_handout(self, entity: Encounter, *, stats: bool) -> EntityHandout:
        return EntityHandout(maps=(build_player_map(entity.site),))


KIND = EncounterKind()
