"""The registry of entity kinds: every record type that can be generated outside a book."""

from abc import ABC, abstractmethod
from typing import Any

from generator.errors import GrimoireError
from generator.registry import Registry
lazy from generator.generation.context import GenerationContext
lazy from generator.model.book import Book
lazy from generator.model.option_definition import OptionDefinition
lazy from generator.views.document import Section
lazy from generator.views.handout import EntityHandout
lazy from generator.views.map_sheet import MapSheet


class EntityKind[E](ABC):
    """One kind of entity. Its record `E` is a pydantic model with a `name` field."""

    # The help text of the kind's command.
    summary: str
    # No entry repeats within a block of this many entities of a batch. It must be a divisor of 60.
    entry_block_size = 12

    @abstractmethod
    def get_record_types(self) -> tuple[type[E], ...]:
        """Return the classes of the kind's records."""

    def list_options(self) -> tuple[OptionDefinition, ...]:
        """Return the options that the kind takes besides those of every generator."""
        return ()

    @abstractmethod
    def generate_entity(self, context: GenerationContext, source: Book | None, values: dict[str, Any]) -> E:
        """`values` holds the parsed options that the user gave, by name."""

    @abstractmethod
    def build_gm_sections(self, entity: E, book: Book | None) -> list[Section]:
        """`book` is the book that `entity` belongs to, or was generated from."""

    def build_map_sheet(self, entity: E) -> MapSheet | None:
        """Return the GM's page, if the PDF has that in place of the sections."""
        return None

    @abstractmethod
    def build_handout(self, entity: E, *, stats: bool) -> EntityHandout:
        """Return the players' pages, from public fields only. `stats` includes the game numbers."""


class SavedEntityKind[E](EntityKind[E]):
    """A kind that `--out` saves in a directory, and that is re-rolled by part.

    Its record also has the fields `seed` and `options`, from the context that generated it.
    """

    # Whether the command saves without `--out`, and so has no `--pdf`.
    is_saved_by_default = False

    @abstractmethod
    def list_parts(self, entity: E) -> dict[str, str]:
        """Return the label of each part that can be re-rolled, by name."""

    @abstractmethod
    def reroll_part(self, context: GenerationContext, entity: E, part: str) -> E:
        """`context` has only the seed and options of `entity`. `part` is one of `list_parts`."""


_ENTITY_KINDS = Registry[EntityKind[Any]]("entity kind")
register_entity_kind = _ENTITY_KINDS.register_entry
unregister_entity_kind = _ENTITY_KINDS.unregister_entry
list_entity_kinds = _ENTITY_KINDS.list_labels
load_entity_kind = _ENTITY_KINDS.load_implementation

register_entity_kind("spell", "Spell", "generator.entity_kinds.spell:KIND")
register_entity_kind("familiar", "Familiar", "generator.entity_kinds.familiar:KIND")
register_entity_kind("rival", "Rival", "generator.entity_kinds.rival:KIND")
register_entity_kind("stalker", "Stalker", "generator.entity_kinds.stalker:KIND")
register_entity_kind("scroll", "Scroll", "generator.entity_kinds.scroll:KIND")
register_entity_kind("focus", "Wand, staff or orb", "generator.entity_kinds.focus:KIND")
register_entity_kind("encounter", "Encounter", "generator.entity_kinds.encounter:KIND")
register_entity_kind("hoard", "Hoard", "generator.entity_kinds.hoard:KIND")


def list_saved_entity_kinds() -> dict[str, SavedEntityKind[Any]]:
    kinds = {name: load_entity_kind(name) for name in list_entity_kinds()}
    return {name: kind for name, kind in kinds.items() if isinstance(kind, SavedEntityKind)}


def find_entity_kind(entity: object) -> EntityKind[Any]:
    """Return the kind of the record `entity`."""
    for kind in map(load_entity_kind, list_entity_kinds()):
        if isinstance(entity, kind.get_record_types()):
            return kind
    raise GrimoireError(
        f"{type(entity).__name__} is not an entity kind. Allowed kinds: {', '.join(list_entity_kinds())}."
    )
