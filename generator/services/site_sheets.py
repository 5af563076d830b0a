"""Sample sites of one kind, for pack authors: a contact sheet, and a check that each can be laid out."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from generator.content.library import Library
from generator.content.sites import get_site_kind
from generator.errors import GrimoireError
from generator.generation.context import GenerationContext
from generator.generation.sites.assembly import generate_site
from generator.model.options import Options
from generator.model.site import Site
from generator.storage.transaction import write_files
from generator.views.site_map import build_gm_map
lazy from generator.rendering.maps.contact_sheet import render_map_sheet

MAX_SHEET_KINDS = 4
_SHEET_SAMPLES, _CHECK_SAMPLES = 4, 8


def write_site_sheet(path: Path, pack: str, kind_ids: Sequence[str], *, overwrite: bool) -> None:
    """Write a PNG of the GM's map of each of `kind_ids`, on several seeds."""
    if len(kind_ids) > MAX_SHEET_KINDS:
        raise GrimoireError(f"--site is given {len(kind_ids)} times. Expected at most {MAX_SHEET_KINDS}.")
    library = Library([pack])
    sites = [site for kind_id in kind_ids for site in _generate_samples(library, kind_id, _SHEET_SAMPLES)]
    write_files({path: render_map_sheet([build_gm_map(site) for site in sites])}, overwrite=overwrite)


def find_layout_errors(pack: str | Path) -> Iterator[str]:
    """Yield one line for each site kind of `pack` that fails to generate."""
    library = Library([pack])
    for kind_id in library.packs[-1].index_directory("sites"):
        try:
            _generate_samples(library, kind_id, _CHECK_SAMPLES)
        except GrimoireError as error:
            yield str(error)


def _generate_samples(library: Library, kind_id: str, count: int) -> list[Site]:
    """The first sample has every optional room."""
    kind = get_site_kind(library, kind_id)
    options = Options.model_validate({"setting": "modern" if kind.matches_setting("modern") else "fantasy"})
    return [
        generate_site(
            GenerationContext(library, options, f"sample/{index}"),
            kind_id,
            required_rooms=() if index else [room.id for room in kind.rooms],
            year=None,
        )
        for index in range(count)
    ]
