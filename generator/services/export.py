"""Export of a saved record to another program's format, for the players or the GM."""

from pathlib import Path
from typing import Literal, Unpack

from generator.exporters.registry import list_exporters, load_exporter
from generator.model.appearance import Layout
from generator.model.book import Book
from generator.model.oneshot import OneShot
from generator.model.record import Record
from generator.services.arguments import parse_choice, validate_arguments
from generator.services.book_transaction import open_record
from generator.services.export_sources import build_export_source
from generator.services.layout_options import parse_layout
from generator.services.persistence import apply_manual_edits
from generator.services.render_jobs import PrintOptions
from generator.services.saved_entities import build_record
from generator.services.standalone_records import StoredRecord
from generator.storage.transaction import require_absent_paths, write_files

Audience = Literal["player", "gm"]


@validate_arguments
def export_record(
    thing: Record | str | Path,
    to: str,
    out: str | Path,
    *,
    audience: str = "player",
    force: bool = False,
    **printing: Unpack[PrintOptions],
) -> list[Path]:
    """Write an export to the directory `out`. Given a path, use and update that record's manifest."""
    export_format = parse_choice("format", to, tuple(list_exporters()))
    audience = parse_choice("audience", audience, Audience)
    directory = Path(out)

    def build_files(record: StoredRecord, layout: Layout) -> dict[Path, bytes]:
        contents = _build_contents(record, export_format, layout, for_gm=audience == "gm")
        files = {directory / name: content for name, content in contents.items()}
        if not force:
            require_absent_paths(*files)
        return files

    if not isinstance(thing, str | Path):
        record = thing if isinstance(thing, Book | OneShot) else build_record(thing)
        files = build_files(record, parse_layout(printing, record.layout))
        write_files(files, overwrite=force)
        return list(files)
    with open_record(thing) as transaction:
        output_set = transaction.get_output_set(directory, f"{export_format}-{audience}")
        layout = transaction.update_layout(output_set, printing)
        files = build_files(apply_manual_edits(transaction.record), layout)
        transaction.write_outputs(output_set, directory, files)
        transaction.delete_stale_outputs(output_set, directory, files)
        transaction.commit_changes()
    return list(files)


def build_export_files(
    record: StoredRecord, export_format: str, audience: str = "player", **printing: Unpack[PrintOptions]
) -> dict[str, bytes]:
    """Return the files of an export by relative path, without writing them."""
    return _build_contents(
        record,
        parse_choice("format", export_format, tuple(list_exporters())),
        parse_layout(printing, record.layout),
        for_gm=parse_choice("audience", audience, Audience) == "gm",
    )


def _build_contents(
    record: StoredRecord, export_format: str, layout: Layout, *, for_gm: bool
) -> dict[str, bytes]:
    return load_exporter(export_format)(build_export_source(record, layout, for_gm=for_gm))
