"""Commands that create and validate packs."""

from pathlib import Path
from typing import Annotated, get_args

from typer import Argument, Option

from generator import api
from generator.cli import terminal
from generator.errors import GrimoireError
from generator.model.medium import Medium
from generator.text.english import format_count
lazy from generator.services.contact_sheets import write_contact_sheet
lazy from generator.services.site_sheets import write_site_sheet


def create_pack(directory: Annotated[Path, Argument(metavar="DIR", help="The directory to create.")]) -> None:
    """Write a small commented pack that works as it is."""
    terminal.print_paths(api.new_pack(directory), describe=False)
    with terminal.ignore_output_errors():
        terminal.print_line(f"Try it: grimoire book --pack {directory} --origin tidewrack")


def check_pack(
    pack: Annotated[str, Argument(metavar="DIR", help="A pack directory, 'core' or 'classics'.")] = "core",
    rolls: Annotated[
        int, Option(min=0, max=20_000, metavar="N", help="How many books to roll, to count each entry's use.")
    ] = 120,
    usage: Annotated[bool, Option("--usage", help="List every entry with its count.")] = False,
) -> None:
    """Report every error in a pack, and how often its entries are used."""
    if errors := api.check_pack(pack):
        for error in errors:
            terminal.print_line(error)
        raise GrimoireError(f"{pack}: {format_count(len(errors), 'error')}")
    counts_by_entry = api.pack_usage(pack, rolls) if rolls else {}
    counts_by_kind: dict[str, list[int]] = {}
    for entry_id, count in counts_by_entry.items():
        kind = entry_id.partition(":" if entry_id.startswith("tables/") else "/")[0]
        counts_by_kind.setdefault(kind, []).append(count)
        if usage:
            terminal.print_line(f"{count:>6}  {entry_id}")
    if counts_by_kind:
        terminal.print_line(f"{f'Use in {rolls} books':<28}{'entries':>8}{'unused':>8}{'most':>8}", bold=True)
    for kind, counts in counts_by_kind.items():
        terminal.print_line(f"{kind:<28}{len(counts):>8}{counts.count(0):>8}{max(counts):>8}")
    terminal.print_line(f"{pack}: no errors")


def write_sheet(
    pack: Annotated[str, Argument(metavar="DIR", help="A pack directory, 'core' or 'classics'.")] = "core",
    scenes: Annotated[
        list[str] | None,
        Option(
            "--scene",
            "-s",
            metavar="TEXT",
            help="An object id, or a scene such as 'moth around candle'. Repeatable.",
        ),
    ] = None,
    plate_ids: Annotated[
        list[str] | None,
        Option(
            "--plate", "-p", metavar="ID", help="A plate id. A theme id includes its effects. Repeatable."
        ),
    ] = None,
    site_ids: Annotated[
        list[str] | None,
        Option("--site", metavar="ID", help="A site kind, drawn with four seeds. Repeatable."),
    ] = None,
    medium: Annotated[
        Medium,
        Option(metavar="|".join(get_args(Medium)), case_sensitive=False, help="How the pictures are drawn."),
    ] = "engraving",
    hide_captions: Annotated[
        bool, Option("--blind", help="Shuffle the pictures, and print their captions here instead.")
    ] = False,
    output_path: Annotated[Path, Option("--out", metavar="FILE", help="The PNG to write.")] = Path(
        "sheet.png"
    ),
    overwrite: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Draw a contact sheet of a pack's objects, plates or sites."""
    if site_ids:
        if scenes or plate_ids:
            raise GrimoireError("--site cannot be combined with --scene or --plate. Draw two sheets.")
        write_site_sheet(output_path, pack, site_ids, overwrite=overwrite)
        terminal.print_paths([output_path], describe=False)
        return
    captions = write_contact_sheet(
        output_path,
        pack,
        scenes=scenes or (),
        plate_ids=plate_ids or (),
        medium=medium,
        hide_captions=hide_captions,
        overwrite=overwrite,
    )
    for number, caption in enumerate(captions if hide_captions else (), 1):
        terminal.print_line(f"{number}. {caption}")
    terminal.print_paths([output_path], describe=False)
