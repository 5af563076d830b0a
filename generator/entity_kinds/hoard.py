"""The entity kind `hoard`."""

from typing import Any

from generator.views.entity_registry import SavedEntityKind
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.hoard.assembly import generate_hoard, reroll_hoard
lazy from generator.model.book import Book
lazy from generator.model.hoard import Hoard
lazy from generator.model.option_definition import OptionDefinition
lazy from generator.systems.prices import DEFAULT_HOARD_SIZE, HOARD_SIZES
lazy from generator.views.document import Section
lazy from generator.views.handout import EntityHandout
lazy from generator.views.hoard import build_catalogue, build_hoard_sections

type _Record = Hoard


class HoardKind(SavedEntityKind[_Record]):
    summary = "Roll a dead mage's shelves or a dealer's stock."
    is_saved_by_default = True

    def get_record_types(self) -> tuple[type[Hoard], ...]:
        return (Hoard,)

    def list_options(self) -> tuple[OptionDefinition, ...]:
        lot_counts = ", ".join(f"{size} has {limits.lot_count}" for size, limits in HOARD_SIZES.items())
        return (
            OptionDefinition(
                "size",
                "Size",
                f"How many lots: {lot_counts}.",
                default=DEFAULT_HOARD_SIZE,
                choices=tuple(HOARD_SIZES),
                is_primary=True,
            ),
        )

    def generate_entity(
        self, context: GenerationContext, source: Book | None, values: dict[str, Any]
    ) -> Hoard:
        return generate_hoard(context, values.get("size", DEFAULT_HOARD_SIZE))

    def list_parts(self, entity: Hoard) -> dict[str, str]:
        lot_labels = {
            f"lot-{number}": f"Lot {number}: {lot.listing.name}" for number, lot in enumerate(entity.lots, 1)
        }
        return {"owner": "The owner", "catch": "The catch", "lots": "All the lots", **lot_labels}

    def reroll_part(self, context: GenerationContext, entity: Hoard, part: str) -> Hoard:
        return reroll_hoard(context, entity, part)

    def build_gm_sections(self, entity: Hoard, book: Book | None) -> list[Section]:
        return build_hoard_sections(entity)

    def build_handout(self, entity: Hoard, *, stats: bool) -> EntityHandout:
        return EntityHandout(catalogues=(build_catalogue(entity),))


KIND = HoardKind()
