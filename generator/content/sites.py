"""Looks up site kinds and furniture symbols, and checks a kind's structure on first use."""

from collections.abc import Mapping

from generator.content.library import Library
from generator.content.pack import PackError
from generator.content.schema.site import SiteKind, SymbolEntry
from generator.content.schema.tables import SYMBOLS
from generator.content.site_structure import find_site_errors


def get_symbols(library: Library) -> Mapping[str, SymbolEntry]:
    return library.index_table(SYMBOLS)


def get_site_kind(library: Library, kind_id: str) -> SiteKind:
    """Return the kind, or raise PackError if its rooms, plans or references are inconsistent."""

    def load_kind() -> SiteKind:
        kind = library.get_entry("sites", kind_id, SiteKind)
        if errors := list(find_site_errors(kind, get_symbols(library))):
            raise PackError(library.get_index("sites")[kind_id][1], errors)
        return kind

    return library.get_cached_value(("site kind", kind_id), load_kind)
