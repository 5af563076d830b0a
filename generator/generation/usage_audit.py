"""Counts how often each entry of a pack is selected."""

from collections import Counter
from itertools import product
lazy from collections.abc import Iterator
lazy from pathlib import Path

from generator.content.library import Library
from generator.content.schema.entry import Entry
from generator.content.schema.tables import TABLES
from generator.content.validation import ENTRY_SCHEMAS
from generator.errors import GrimoireError
from generator.generation.book import generate_book
from generator.generation.context import GenerationContext
from generator.generation.oneshot.assembly import generate_oneshot
from generator.model.options import Options

# Lists that are printed whole or in order, and are not selected from.
_UNSELECTED_FIELDS = frozenset(
    {"beats", "cast", "conclusions", "scenes", "props", "margins", "owners", "key_spells", "leaves"}
)


def count_entry_usage(source: str | Path, book_count: int) -> Counter[str]:
    library, usage_counts = Library([source]), Counter[int]()
    option_variants = [
        Options.model_validate({"system": system, "setting": setting, "tone": tone})
        for system, setting, tone in product(("token", "plebeian"), ("modern", "fantasy"), ("dread", "wry"))
    ]
    errors = []
    for index in range(book_count):
        context = GenerationContext(
            library,
            option_variants[index % len(option_variants)],
            f"audit/{index}",
            selection_counts=usage_counts,
        )
        try:
            generate_oneshot(context, 3) if index % 5 == 0 else generate_book(context)
        except GrimoireError as error:  # A pack may support only one system or setting.
            errors.append(error)
    if errors and len(errors) == book_count:
        raise errors[0]
    return Counter({name: usage_counts[id(entry)] for name, entry in _iter_pack_entries(library)})


def _iter_pack_entries(library: Library) -> Iterator[tuple[str, Entry]]:
    for collection, schema in ENTRY_SCHEMAS.items():
        # Books look up objects, plates, sites and symbols by id, and never select them or situations.
        for entry_id in (
            library.packs[-1].index_directory(collection)
            if collection not in ("objects", "sites", "situations")
            else ()
        ):
            entry = library.get_entry(collection, entry_id, schema)
            yield from [] if collection == "origins" else [(f"{collection}/{entry_id}", entry)]
            yield from _iter_nested_entries(entry, f"{collection}/{entry_id}:")
    for name, table in TABLES.items():
        entries = [
            entry
            for entry in library.get_table(table)
            if name not in ("plates", "motifs", "symbols")
            and (library.is_from_extra_pack(entry) or not library.has_added_packs)
        ]
        for number, entry in enumerate(entries, 1):
            yield f"tables/{name}:{getattr(entry, 'id', None) or number}", entry


def _iter_nested_entries(entry: Entry, prefix: str) -> Iterator[tuple[str, Entry]]:
    for field, field_value in entry:
        if isinstance(field_value, tuple) and field not in _UNSELECTED_FIELDS:
            nested_entries = [
                nested_entry
                for row in field_value
                for nested_entry in (row if isinstance(row, tuple) else [row])
            ]
            for number, nested_entry in enumerate(nested_entries, 1):
                if isinstance(nested_entry, Entry):
                    name = f"{prefix}{field}.{getattr(nested_entry, 'id', None) or number}"
                    yield name, nested_entry
                    yield from _iter_nested_entries(nested_entry, f"{name}.")
