"""Spells from JSON: an array, an object that wraps one, an object keyed by name, one spell, or JSON Lines."""

from collections.abc import Iterator
from typing import Any

from generator.errors import GrimoireError
from generator.importers.json_values import parse_source
from generator.importers.source import SourceFile
from generator.importers.spells import fields
from generator.importers.spells.fields import SpellRow

_WRAPPER_KEYS = ("spells", "spell", "results", "data", "items")


def read_json_rows(source: SourceFile) -> Iterator[SpellRow]:
    for number, record in enumerate(_list_records(parse_source(source)), 1):
        if not isinstance(record, dict):
            raise GrimoireError(
                f"{source.path}, entry {number}: expected an object with a name and a description, "
                f"not {record!r:.40}"
            )
        yield SpellRow(f"entry {number}", _map_values(record))


def _list_records(json_value: Any) -> list[Any]:
    if not isinstance(json_value, dict):
        return json_value if isinstance(json_value, list) else [json_value]
    for key, child in json_value.items():
        if key.lower() in _WRAPPER_KEYS and isinstance(child, list | dict):
            return _list_records(child)
    children = list(json_value.values())
    if fields.has_required_columns(json_value) and not all(isinstance(child, dict) for child in children):
        return [json_value]
    if all(isinstance(child, dict) for child in children):
        return [
            child if "name" in fields.map_columns(child) else {"name": name} | child
            for name, child in json_value.items()
        ]
    if all(isinstance(child, list) for child in children):
        return [record for child in children for record in child]
    return [json_value]


def _map_values(record: dict[str, Any]) -> dict[str, Any]:
    if isinstance(record.get("fields"), dict):  # A database fixture.
        record = record["fields"]
    record = {key: json_value for key, json_value in record.items() if json_value not in (None, "", [], {})}
    json_values = list(record.values())
    values = {field: json_values[index] for field, index in fields.map_columns(record).items()}
    return {"save": record["dc"]} | values if isinstance(record.get("dc"), dict) else values
