"""Pack validation: every error in a pack, with its file, its entry and the correction."""

from collections.abc import Iterator
from pathlib import Path

from generator.content.library import Library
from generator.content.pack import Collection, Pack, PackError, get_table_name
from generator.content.schema.book import Story
from generator.content.schema.entry import Entry
from generator.content.schema.evidence import Voice
from generator.content.schema.origin import Origin
from generator.content.schema.plate import Motif, PlateEntry, PlateObject
from generator.content.schema.plot import Plot
from generator.content.schema.premise import Premise
from generator.content.schema.site import SiteKind, SymbolEntry
from generator.content.schema.situation import Situation
from generator.content.schema.tables import TABLES, get_table_schema
from generator.content.schema.theme import Theme
from generator.content.site_structure import find_site_errors
from generator.content.sites import get_symbols
from generator.content.validation.bare_terms import find_bare_game_terms
from generator.content.validation.coverage import find_coverage_gaps
from generator.content.validation.effects import find_effect_errors, find_near_duplicates
from generator.content.validation.links import find_link_errors
from generator.content.validation.plates import find_motif_errors, find_plate_errors
from generator.content.validation.plots import find_plot_errors
from generator.content.validation.prose import find_prose_errors
from generator.content.validation.situations import find_situation_errors
from generator.content.validation.standards import find_standard_violations
from generator.errors import GrimoireError, format_suggestion

ENTRY_SCHEMAS: dict[Collection, type[Entry]] = {
    "themes": Theme, "origins": Origin, "voices": Voice, "stories": Story, "plots": Plot, "premises": Premise,
    "objects": PlateObject, "sites": SiteKind, "situations": Situation,
}  # fmt: skip


def validate_pack(source: str | Path) -> list[str]:
    library = Library([source])
    pack = library.packs[-1]
    errors: list[str] = []
    themes: dict[Path, Theme] = {}
    for name, path in {"pack.toml": pack.root, **pack.paths}.items():
        try:
            for entry, key_prefix, slots in _iter_file_entries(pack, name, path):
                messages = list(_find_entry_errors(entry, slots, library))
                errors += (f"{path}: {key_prefix}{message}" for message in messages)
                if isinstance(entry, Theme):
                    themes[path] = entry
        except PackError as error:
            errors += error.lines
        except GrimoireError as error:
            errors.append(str(error))
    errors += find_near_duplicates(themes, Library().themes if library.has_added_packs else ())
    if not errors and not library.has_added_packs:
        errors += (f"{pack.root}: {gap}" for gap in find_coverage_gaps(library))
    return list(dict.fromkeys(errors))


def _iter_file_entries(pack: Pack, name: str, path: Path) -> Iterator[tuple[Entry, str, str]]:
    """Yield each entry of one file, with its key prefix and the slots that its table provides."""
    directory = name.rpartition("/")[0]
    if name == "pack.toml":
        _ = pack.manifest
    elif name.endswith(".txt"):
        if directory == "origins" or name == "crosstalk.txt":
            pack.read_lines(path)
    elif directory == "tables":
        table_name = get_table_name(path)
        if table_name not in TABLES:
            raise GrimoireError(f"{path}: unknown table name. {format_suggestion(table_name, TABLES)}")
        for number, entry in enumerate(pack.read_record(path, get_table_schema(table_name)).entries, 1):
            yield entry, f"entries.{getattr(entry, 'id', None) or number}.", TABLES[table_name].slots
    elif directory in ENTRY_SCHEMAS:
        yield pack.read_record(path, ENTRY_SCHEMAS[directory]), "", ""
    else:
        suggestion = format_suggestion(directory, [*ENTRY_SCHEMAS, "tables"])
        raise GrimoireError(f"{path}: unknown directory '{directory}'. {suggestion}")


def _find_entry_errors(entry: Entry, slots: str, library: Library) -> Iterator[str]:
    if isinstance(entry, PlateEntry):
        yield from find_plate_errors(entry, library)
    if isinstance(entry, Motif):
        yield from find_motif_errors(entry, library)
    if isinstance(entry, Motif | PlateEntry | PlateObject | SymbolEntry):  # None contains prose.
        return
    yield from find_prose_errors(entry, slots)
    yield from find_link_errors(entry, library)
    if library.packs[-1].built_in:
        yield from find_bare_game_terms(entry)
        yield from find_standard_violations(entry)
    if isinstance(entry, Theme):
        yield from find_effect_errors(entry)
    elif isinstance(entry, SiteKind):
        yield from find_site_errors(entry, get_symbols(library))
    elif isinstance(entry, Situation):
        yield from find_situation_errors(entry, library)
    elif isinstance(entry, Plot):
        yield from find_plot_errors(entry, library)
