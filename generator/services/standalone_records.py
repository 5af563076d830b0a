"""The stored form of a spell or entity that belongs to no book."""

from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, TypeAdapter, ValidationInfo, field_validator

from generator.errors import GrimoireError
from generator.model.appearance import Layout
from generator.model.book import Book
from generator.model.record import Record, convert_validation_error, validate_record
from generator.storage import serialization
from generator.storage.serialization import SavedRecord
from generator.systems.terms import Setting
from generator.text.files import read_json
from generator.views.entity_registry import (
    EntityKind,
    list_entity_kinds,
    list_saved_entity_kinds,
    load_entity_kind,
)


class StandaloneRecord(Record):
    """`entity` is a record of the entity kind `kind`. `source` is the book that it was generated from."""

    format: Literal[1] = 1
    kind: str
    title: str
    seed: str
    setting: Setting
    entity: Any
    source: Book | None = None
    layout: Layout = Field(default_factory=Layout)

    @field_validator("entity")
    @classmethod
    def parse_entity(cls, entity_data: Any, info: ValidationInfo) -> Any:
        if (kind_name := info.data.get("kind")) not in list_entity_kinds():
            raise ValueError(f"kind must be one of {', '.join(list_entity_kinds())}, not {kind_name!r}")
        return _get_entity_adapter(load_entity_kind(kind_name)).validate_python(entity_data)


type StoredRecord = SavedRecord | StandaloneRecord


@cache
def _get_entity_adapter(kind: EntityKind[Any]) -> TypeAdapter[Any]:
    return TypeAdapter(reduce(or_, kind.get_record_types()))


def list_standalone_filenames() -> list[str]:
    return [f"{kind_name}.json" for kind_name in list_saved_entity_kinds()]


def find_standalone_file(path: Path) -> Path | None:
    """Return the KIND.json that `path` is or contains, for any saved entity kind. A book has priority."""
    filenames = list_standalone_filenames()
    if not path.is_dir():
        return path if path.name.lower() in filenames else None
    if serialization.find_default_file(path):
        return None
    return next((path / filename for filename in filenames if (path / filename).is_file()), None)


def load_standalone(file: Path) -> StandaloneRecord:
    return parse_standalone(read_json(file, serialization.MAX_MB), str(file))


def parse_standalone(record_data: Any, source: str) -> StandaloneRecord:
    """Validate parsed JSON. Errors name `source`."""
    if not isinstance(record_data, dict):
        raise GrimoireError(f"{source}: expected a JSON object written by --out, not the output of --json.")
    serialization.check_text_lengths(record_data, source)
    with convert_validation_error(source, StandaloneRecord, record_data):
        return validate_record(StandaloneRecord, record_data)
