"""Creation and validation of packs."""

import os
from collections import Counter
from pathlib import Path

from generator.content.pack import CORPORA
from generator.errors import GrimoireError
from generator.services.arguments import check_range, validate_arguments
from generator.storage.transaction import write_files
lazy from generator.content.validation import validate_pack
lazy from generator.generation.usage_audit import count_entry_usage
lazy from generator.services.site_sheets import find_layout_errors

MAX_ROLLS = 20_000


@validate_arguments
def create_pack(folder: str | Path) -> list[Path]:
    """Copy the commented starter pack to the directory `folder`."""
    starter_directory = CORPORA / "starter"
    files = {
        Path(folder) / path.relative_to(starter_directory): path.read_bytes()
        for path in sorted(starter_directory.rglob("*.t*"))
    }
    if existing_path := next(filter(os.path.lexists, files), None):
        raise GrimoireError(f"{existing_path}: already exists. Choose another directory for the new pack.")
    write_files(files, overwrite=False)
    return list(files)


@validate_arguments
def check_pack(pack: str | Path) -> list[str]:
    """Return one line for each error in `pack`."""
    return validate_pack(pack) or list(find_layout_errors(pack))


@validate_arguments
def count_pack_usage(pack: str | Path, rolls: int = 200) -> Counter[str]:
    """Count how often each entry of `pack` is drawn in `rolls` books and one-shots, zeros included."""
    return count_entry_usage(pack, check_range("rolls", rolls, 0, MAX_ROLLS))
