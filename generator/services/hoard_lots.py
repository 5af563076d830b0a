"""Prints one lot of a saved hoard in full, from the copy that the hoard holds."""

from pathlib import Path
from typing import Unpack

from generator.errors import GrimoireError
from generator.model.book import Book
from generator.model.hoard import Hoard, LookAlikeSecret
from generator.services.arguments import validate_arguments
from generator.services.persistence import get_last_layout, load_record, print_book, write_record
from generator.services.render_jobs import PrintOptions
from generator.services.saved_entities import load_entity, locate_entity_file
from generator.services.standalone_printing import print_entities
from generator.services.standalone_records import StandaloneRecord, StoredRecord, load_standalone
from generator.storage import serialization
from generator.storage.manifest import load_manifest
from generator.text.filenames import make_file_stem


def build_lot_record(hoard: Hoard, lot_number: int) -> StoredRecord:
    """Return the book, or a record of the scroll or focus, that a real lot is."""
    lot = hoard.get_lot(lot_number)
    if isinstance(lot.item, LookAlikeSecret):
        real_numbers = ", ".join(map(str, hoard.real_lot_numbers))
        raise GrimoireError(
            f"--lot {lot_number} is a look-alike, which has no pages. Real lots: {real_numbers}."
        )
    if isinstance(lot.item, Book):
        return lot.item
    setting = hoard.options.effective_setting
    return StandaloneRecord(
        kind=lot.listing.kind, title=lot.item.name, seed="", setting=setting, entity=lot.item
    )


@validate_arguments
def print_lot(
    path: str | Path,
    lot: int,
    out: str | Path | None = None,
    *,
    force: bool = False,
    **printing: Unpack[PrintOptions],
) -> list[Path]:
    """Write the files of lot number `lot` to `out`, by default a subdirectory of the hoard's.

    A book is saved like any other. If it is already saved there, it is printed again with its edits.
    """
    hoard_file = locate_entity_file(path)
    if not isinstance(hoard := load_entity(hoard_file), Hoard):
        raise GrimoireError(f"{hoard_file}: --lot applies only to a saved hoard.")
    record = build_lot_record(hoard, lot)
    if printing.get("ruleset") is None:
        printing["ruleset"] = get_last_layout(hoard_file, load_standalone(hoard_file)).ruleset
    directory = Path(out or hoard_file.parent / f"lot-{lot}-{make_file_stem(record.title)}")
    if isinstance(record, StandaloneRecord):
        file = directory / f"{record.kind}.pdf"
        return print_entities([record.entity], file, setting=record.setting, force=force, **printing)
    if (book_file := serialization.find_default_file(directory)) and load_record(
        book_file
    ).seed == record.seed:
        return print_book(book_file, force=force, **printing)
    manifest = load_manifest(hoard_file)
    return write_record(
        record, directory, printing, manifest.source_paths if manifest else {}, pdf=True, force=force
    )
