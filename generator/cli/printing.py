"""Commands that print, export and serve saved books."""

from pathlib import Path
from typing import Annotated

from typer import Option

from generator import api
from generator.cli import options, terminal
from generator.cli.option_groups import OptionValues, add_option_groups
from generator.cli.options import Force, SavedPath
from generator.exporters.registry import list_exporters
lazy from generator.web import server


@add_option_groups(printing=options.PRINTING_PARSERS)
def print_book(
    path: SavedPath,
    printing: OptionValues,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where to write the PDFs. By default, beside the JSON file.")
    ] = None,
    lot: Annotated[int | None, Option(metavar="N", help="Print this lot of a hoard in full.")] = None,
    force: Force = False,
) -> None:
    """Write the PDFs of a book, one-shot, encounter or hoard again."""
    if lot is None:
        terminal.print_paths(api.print_book(path, out, force=force, **printing))
    else:
        terminal.print_paths(api.print_lot(path, lot, out, force=force, **printing))


@add_option_groups(printing=(options.parse_appearance,))
def export_book(
    path: SavedPath,
    to: Annotated[
        str, Option(metavar="|".join(list_exporters()), help="The format. For Obsidian, use markdown.")
    ],
    out: Annotated[Path, Option(metavar="DIR", help="Where to write it.")],
    printing: OptionValues,
    audience: Annotated[str, Option("--for", metavar="player|gm", help="Who will read it.")] = "player",
    force: Force = False,
) -> None:
    """Export for Obsidian, Homebrewery, Foundry or another program."""
    terminal.print_paths(
        api.export(path, to, out, audience=audience, force=force, **printing), describe=False
    )


@add_option_groups(sources=(options.parse_sources,))
def start_server(
    sources: OptionValues,
    port: Annotated[
        int, Option(min=0, max=65_535, metavar="N", help="The port on 127.0.0.1, or 0 for any free port.")
    ] = 8_765,
    out: Annotated[Path, Option(metavar="DIR", help="The directory of saved books and campaigns.")] = Path(
        "output"
    ),
    campaign: Annotated[
        list[Path] | None, Option(metavar="DIR", help="Also offer this campaign, outside --out. Repeatable.")
    ] = None,
    browser: Annotated[bool, Option("--browser/--no-browser", help="Open the page.")] = True,
) -> None:
    """Roll, read and edit books, and run a campaign, in your browser."""
    server.run_server(
        out,
        port,
        sources,
        open_browser=browser,
        announce=lambda url: terminal.print_line(f"Token Grimoire is at {url} (Ctrl-C stops it)"),
        campaign_directories=campaign or (),
    )
