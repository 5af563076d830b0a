"""Reuse of the packs, title grammar and corpus that a book was generated with.

A book.json may come from anyone, so the paths in it are never opened. The paths in its manifest are:
the user passed them on this machine.
"""

from pathlib import Path
from typing import cast

from generator.content.pack import is_built_in_pack
from generator.errors import log_notice
from generator.model.options import Options
from generator.services.context_factory import SourceOptions
from generator.services.option_parsing import OptionValues, convert_to_list
from generator.storage.serialization import get_book, locate_file
lazy from generator.services.persistence import load_record
lazy from generator.storage.manifest import load_manifest


def map_source_paths(sources: SourceOptions) -> dict[str, str]:
    """Map each pack, grammar and corpus argument to its absolute path."""
    packs = [pack for pack in convert_to_list(sources.get("packs")) if not is_built_in_pack(pack)]
    arguments = [*packs, sources.get("names"), sources.get("corpus")]
    return {str(argument): str(Path(argument).absolute()) for argument in arguments if argument}


def load_source_option(arguments: OptionValues) -> OptionValues:
    """Replace a "source" path in `arguments` with its book, and add the files that it was generated with."""
    if "source" not in arguments:
        return arguments
    path = Path(arguments["source"])
    book, manifest = get_book(load_record(path)), load_manifest(locate_file(path))
    sources, notices = resolve_sources(
        book.options, cast(SourceOptions, arguments), manifest.source_paths if manifest else {}
    )
    for notice in notices:
        log_notice(notice)
    return {**arguments, **sources, "source": book}


def resolve_sources(
    options: Options, explicit_sources: SourceOptions, source_paths: dict[str, str]
) -> tuple[SourceOptions, list[str]]:
    """Complete `explicit_sources` from `source_paths`. Also return a notice for each source that is unavailable."""
    available_paths = {argument: path for argument, path in source_paths.items() if _is_available(path)}
    book_packs = [pack for pack in options.packs if not is_built_in_pack(pack)]
    explicit_packs = convert_to_list(explicit_sources.get("packs"))
    explicit_paths = {Path(pack).resolve() for pack in explicit_packs if not is_built_in_pack(pack)}
    recorded_packs = [
        available_paths[pack]
        for pack in book_packs
        if pack in available_paths and Path(available_paths[pack]).resolve() not in explicit_paths
    ]
    sources: SourceOptions = {
        "packs": [*recorded_packs, *explicit_packs],
        "names": explicit_sources.get("names") or available_paths.get(options.names or ""),
        "corpus": explicit_sources.get("corpus") or available_paths.get(options.corpus or ""),
    }
    missing_sources = [
        f"--{name} {getattr(options, name)}"
        for name in ("names", "corpus")
        if getattr(options, name) and not sources.get(name)
    ]
    if len(recorded_packs) + len(explicit_paths) < len(book_packs):
        missing_sources += [
            f"--pack {pack}"
            for pack in book_packs
            if pack not in available_paths and Path(pack).resolve() not in explicit_paths
        ]
    return sources, [
        f"This book was rolled with {option}, which was not used. The option is needed again for new text "
        "to draw from it."
        for option in missing_sources
    ]


def _is_available(path: str) -> bool:
    """`path` may have the form FILE:symbol."""
    return Path(path).exists() or Path(path.rpartition(":")[0]).is_file()
