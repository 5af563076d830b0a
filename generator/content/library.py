"""The built-in pack with other packs overlaid. Each file is read on first use."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from generator.content.lazy_collections import LazyMapping, LazySequence
from generator.content.pack import MAX_FILE_MB, Collection, Pack
from generator.content.schema.entry import Entry
from generator.content.schema.origin import Origin
from generator.content.schema.tables import Table, get_table_schema
from generator.content.schema.theme import Theme
from generator.errors import GrimoireError, format_suggestion
from generator.model.record import iter_strings
from generator.text import markov
from generator.text.english import convert_quotes
from generator.text.files import read_toml
from generator.text.names import NameModel


class Library:
    def __init__(self, packs: Sequence[str | Path] = ()) -> None:
        self.packs = [Pack("core"), *(Pack(source) for source in packs if str(source) != "core")]
        self._cache: dict[Hashable, Any] = {}
        self._added_object_ids: set[int] = set()

    def get_cached_value[T](self, key: Hashable, compute_value: Callable[[], T]) -> T:
        """Return a value derived from the content, computing it once for this library."""
        if key not in self._cache:
            self._cache[key] = compute_value()
        cached_value: T = self._cache[key]
        return cached_value

    @property
    def has_added_packs(self) -> bool:
        return len(self.packs) > 1

    def is_from_extra_pack(self, entry: object) -> bool:
        """Return whether `entry` comes from a pack other than the core one."""
        return id(entry) in self._added_object_ids

    def has_replaced_pool(self, *entry_pools: Sequence[object]) -> bool:
        """Return whether one of `entry_pools` has no entry of the core pack."""
        return any(all(map(self.is_from_extra_pack, entry_pool)) for entry_pool in entry_pools)

    def get_index(self, collection: Collection) -> dict[str, tuple[Pack, Path]]:
        def build_index() -> dict[str, tuple[Pack, Path]]:
            index: dict[str, tuple[Pack, Path]] = {}
            base_pack = self.packs[0]
            for pack in self.packs:
                if collection in pack.manifest.replaces:
                    index.clear()
                    base_pack = pack
                index |= {key: (pack, path) for key, path in pack.index_directory(collection).items()}
            if not index:
                manifest_path = base_pack.list_files()["pack.toml"]
                raise GrimoireError(f"{manifest_path}: replaces the {collection}, but defines none")
            return index

        return self.get_cached_value(("index", collection), build_index)

    def get_entry[E: Entry](self, collection: Collection, entry_id: str, schema: type[E]) -> E:
        def load_entry() -> E:
            index = self.get_index(collection)
            if entry_id not in index:
                raise GrimoireError(
                    f"unknown id '{entry_id}' in {collection}. {format_suggestion(entry_id, index)} "
                    "If a pack defines it, pass --pack."
                )
            pack, path = index[entry_id]
            entry = pack.read_record(path, schema)
            self._register_entries(pack, [entry])
            return entry

        return self.get_cached_value((collection, entry_id), load_entry)

    def list_entries[E: Entry](self, collection: Collection, schema: type[E]) -> Sequence[E]:
        """A built-in entry is read on first access. The others are read now, so that any seed reports their errors."""

        def build_sequence() -> Sequence[E]:
            index = self.get_index(collection)
            for entry_id, (pack, _) in index.items():
                if not pack.built_in:
                    self.get_entry(collection, entry_id, schema)
            return LazySequence(tuple(index), partial(self.get_entry, collection, schema=schema))

        return self.get_cached_value(("entries", collection), build_sequence)

    def search_themes(self, predicate: Callable[[Theme], bool]) -> list[Theme]:
        """Return the themes that satisfy `predicate`, sorted by id. This reads every theme."""
        return sorted(filter(predicate, self.themes), key=lambda theme: theme.id)

    def get_origin(self, origin_id: str) -> Origin:
        return self.get_entry("origins", origin_id, Origin)

    def get_theme(self, theme_id: str) -> Theme:
        return self.get_entry("themes", theme_id, Theme)

    @property
    def themes(self) -> Sequence[Theme]:
        return self.list_entries("themes", Theme)

    def get_table[E: Entry](self, table: Table[E]) -> tuple[E, ...]:
        return self.get_cached_value(("table", table.name), lambda: self._load_table(table))

    def index_table[E: Entry](self, table: Table[E]) -> Mapping[str, E]:
        """Return the entries of `table` by id. Without added packs, each is validated on first access."""

        def build_index() -> Mapping[str, E]:
            if self.has_added_packs:
                return {vars(entry)["id"]: entry for entry in self.get_table(table)}
            raw_entries = {
                raw_entry["id"]: raw_entry
                for path in self.packs[0].table_paths[table.name]
                for raw_entry in read_toml(path, MAX_FILE_MB, trusted=True)["entries"]
            }
            return LazyMapping(
                raw_entries, lambda entry_id: table.schema.model_validate(raw_entries[entry_id])
            )

        return self.get_cached_value(("table index", table.name), build_index)

    def _load_table[E: Entry](self, table: Table[E]) -> tuple[E, ...]:
        entries: list[E] = []
        for pack in self.packs:
            files = [
                pack.read_record(path, get_table_schema(table.name))
                for path in pack.table_paths.get(table.name, ())
            ]
            new_entries = [entry for file in files for entry in file.entries]
            new_ids = {getattr(entry, "id", None) for entry in new_entries} - {None}
            if any(file.replace for file in files):
                entries.clear()
            entries = [entry for entry in entries if getattr(entry, "id", None) not in new_ids] + new_entries
            self._register_entries(pack, new_entries)
        return tuple(entries)

    def get_markov_model(self, *filenames: str) -> markov.MarkovModel:
        """Return the model of the first of `filenames` that exists in the last pack to have any of them.

        All of `filenames` are in one directory.
        """

        def build_model() -> markov.MarkovModel:
            for pack in reversed(self.packs):
                paths = pack.list_files(filenames[0].rpartition("/")[0])
                if name := next((name for name in filenames if name in paths), None):
                    lines = convert_quotes("\n".join(pack.read_lines(paths[name]))).splitlines()
                    if name.endswith(".names.txt"):
                        return NameModel(lines)
                    word_range = (5, 9) if name == "crosstalk.txt" else (6, 12)
                    return markov.build_word_model(lines, *word_range, is_single_splice=True)
            raise GrimoireError(
                f"{self.packs[-1].root}: {filenames[-1]} is missing. Expected one entry per line."
            )

        return self.get_cached_value(("model", filenames), build_model)

    def find_source_path(self, rule: str) -> Path:
        """Return the file that contains `rule`, for an error message."""
        for pack in reversed(self.packs):
            for name, path in pack.paths.items():
                if name.endswith(".toml") and any(
                    rule == text for _, text in iter_strings(read_toml(path, MAX_FILE_MB))
                ):
                    return path
        return self.packs[-1].root

    def _register_entries(self, pack: Pack, entries: Sequence[Entry]) -> None:
        if pack is not self.packs[0]:
            self._added_object_ids.update(map(id, entries))


@cache
def get_core_library() -> Library:
    return Library()


def load_library(packs: Sequence[str | Path]) -> Library:
    return Library(packs) if packs else get_core_library()
