"""Generates a spell or entity in the browser, outside any book, and writes its JSON file."""

from itertools import count
from pathlib import Path
from typing import Any

from generator import api
from generator.services.option_parsing import parse_generator_options
from generator.services.standalone_printing import get_entity_setting
from generator.services.standalone_records import StandaloneRecord
from generator.storage import serialization
from generator.storage.transaction import write_files
from generator.text.english import make_slug
from generator.views.entity_registry import list_saved_entity_kinds

DIRECTORY_NAME = "standalone"


def generate_standalone(kind_name: str, arguments: dict[str, Any]) -> list[StandaloneRecord]:
    """`arguments` are keywords of `api.generate_entities`, and include the seed."""
    option_values = parse_generator_options(kind_name, arguments)
    shared_fields = {
        "seed": option_values["seed"],
        "setting": get_entity_setting(option_values),
        "source": option_values.get("source"),
    }
    return [
        StandaloneRecord(kind=kind_name, title=entity.name, entity=entity, **shared_fields)
        for entity in api.generate_entities(kind_name, **arguments)
    ]


def save_standalone(record: StandaloneRecord, output_directory: Path) -> Path:
    """Write `record` to a new file under `output_directory`, and return its path."""
    if record.kind in list_saved_entity_kinds():
        directory = serialization.get_unused_directory(output_directory, record.title)
        return api.save_entity(record.entity, directory, source=record.source, pdf=False)[0]
    file = get_unused_file(output_directory, make_slug(f"{record.kind} {record.title}"))
    write_files({file: serialization.serialize_record(record)}, overwrite=False)
    return file


def get_unused_file(output_directory: Path, stem: str) -> Path:
    candidates = (output_directory / DIRECTORY_NAME / f"{stem}-{number}.json" for number in count(1))
    return next(candidate for candidate in candidates if not candidate.exists())
