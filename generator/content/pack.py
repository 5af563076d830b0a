"""One pack directory: its file index, and validation of each file against its schema."""

import os
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from generator.content.schema.entry import set_source_paths
from generator.errors import GrimoireError
from generator.model.record import Record, format_validation_errors, validate_record
from generator.text.english import make_slug
from generator.text.files import read_text, read_toml

CORPORA = Path(import_module("generator.corpora").__path__[0])
BUILT_IN = ("core", "classics")
MAX_FILE_MB, MAX_PACK_MB, MAX_FILES = 2, 20, 2_000
Collection = Literal[
    "themes", "origins", "voices", "stories", "plots", "premises", "objects", "sites", "situations"
]


class Manifest(Record):
    """pack.toml. A pack extends the packs before it, except in the collections that it `replaces`."""

    format: Literal[1, 2] = 1
    name: str
    credit: str = ""
    replaces: tuple[Collection, ...] = ()


class PackError(GrimoireError):
    """All validation errors of one file. The message gives the first."""

    def __init__(self, path: Path, errors: list[str]) -> None:
        suffix = f" ({len(errors) - 1} more: run 'grimoire pack check')" if len(errors) > 1 else ""
        super().__init__(f"{path}: {errors[0]}{suffix}")
        self.lines = [f"{path}: {error}" for error in errors]


def is_built_in_pack(source: str | Path) -> bool:
    return str(source).lower() in BUILT_IN


def get_table_name(path: Path) -> str:
    """Return the table that a file belongs to: both causes.toml and causes.recent.toml give "causes"."""
    return make_slug(path.name.partition(".")[0]).replace("-", "_")


def _is_content_file(relative_path: str) -> bool:
    return relative_path.endswith((".toml", ".txt")) and "/." not in f"/{relative_path}"


class Pack:
    def __init__(self, source: str | Path) -> None:
        self._indexes: dict[str, dict[str, Path]] = {}
        self._listings: dict[str, dict[str, Path]] = {}
        self.built_in = is_built_in_pack(source)
        self.root = CORPORA / str(source).lower() if self.built_in else Path(source)
        if self.root.is_file() and self.root.name.lower() == "pack.toml":
            self.root = self.root.parent
        if not self.root.is_dir():
            raise GrimoireError(f"{source}: no such pack directory. Create one with 'grimoire pack new'.")

    @cached_property
    def paths(self) -> dict[str, Path]:
        """The pack's files, by lower-case relative path."""
        paths: dict[str, Path] = {}
        total_bytes, prefix_length = 0, len(self.root.parts)
        for pattern in ("*", "*/*"):
            for path in self.root.glob(pattern):
                name = "/".join(path.parts[prefix_length:]).lower()
                if not _is_content_file(name):
                    continue
                paths[name] = path
                if not self.built_in:
                    if not path.resolve().is_relative_to(self.root.resolve()):
                        raise GrimoireError(
                            f"{path}: the symlink's target is outside the pack. Copy the file into the pack."
                        )
                    total_bytes += path.stat().st_size
                if len(paths) > MAX_FILES or total_bytes > MAX_PACK_MB * 1_000_000:
                    raise GrimoireError(
                        f"{self.root}: the pack exceeds the limit of {MAX_FILES:,} files or {MAX_PACK_MB} MB"
                    )
        return dict(sorted(paths.items()))

    def list_files(self, directory_name: str = "") -> dict[str, Path]:
        """Return the items of `paths` in one directory. Of a built-in pack, only that directory is listed."""
        if directory_name not in self._listings:
            directory, prefix = self.root / directory_name, directory_name and f"{directory_name}/"
            if self.built_in:
                names = sorted(os.listdir(directory)) if directory.is_dir() else ()  # noqa: PTH208
                paths = {prefix + name: directory / name for name in names if _is_content_file(name)}
            else:
                paths = {
                    name: path
                    for name, path in self.paths.items()
                    if name.rpartition("/")[0] == directory_name
                }
            self._listings[directory_name] = paths
        return self._listings[directory_name]

    @cached_property
    def manifest(self) -> Manifest:
        if "pack.toml" not in self.list_files():
            raise GrimoireError(f"{self.root}: not a pack: pack.toml is missing")
        return self.read_record(self.list_files()["pack.toml"], Manifest)

    def index_directory(self, name: str) -> dict[str, Path]:
        """Return the TOML files of one subdirectory, by id."""
        if name not in self._indexes:
            self._indexes[name] = {
                make_slug(key.removeprefix(f"{name}/").removesuffix(".toml")): path
                for key, path in self.list_files(name).items()
                if key.endswith(".toml")
            }
        return self._indexes[name]

    @cached_property
    def table_paths(self) -> dict[str, list[Path]]:
        paths: dict[str, list[Path]] = {}
        for path in self.index_directory("tables").values():
            paths.setdefault(get_table_name(path), []).append(path)
        return paths

    def read_record[R: Record](self, path: Path, schema: type[R]) -> R:
        toml_data: dict[str, Any] = read_toml(path, MAX_FILE_MB, trusted=self.built_in)
        if "id" in schema.model_fields:
            toml_data["id"] = make_slug(path.stem)
        try:
            record = validate_record(schema, toml_data)
        except ValidationError as error:
            raise PackError(path, list(format_validation_errors(error, schema, toml_data))) from None
        if not self.built_in:
            set_source_paths(record, path)
        return record

    def read_lines(self, path: Path) -> list[str]:
        text = path.read_text("utf-8") if self.built_in else read_text(path, MAX_FILE_MB)
        if lines := [" ".join(line.split()) for line in text.splitlines() if line.strip()]:
            return lines
        raise GrimoireError(f"{path}: the file is empty. Expected one entry per line.")
