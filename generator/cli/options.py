"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from generator.cli.generator_flags import FlagParser
from generator.cli.option_groups import OptionValues
from generator.errors import GrimoireError
from generator.model.style_registry import list_styles
lazy from generator.model.generator_options import CONTENT_FILE_OPTIONS

BookPath = Annotated[Path, Argument(metavar="BOOK", help="A book.json or oneshot.json, or its directory.")]
SavedPath = Annotated[
    Path,
    Argument(
        metavar="PATH", help="A saved book, one-shot, encounter or hoard: its directory or its JSON file."
    ),
]
Seed = Annotated[
    str | None, Option(metavar="TEXT", help="Any text. The same seed and options give the same result.")
]
Json = Annotated[bool, Option("--json", help="Print only JSON on standard output.")]
RequestId = Annotated[
    str | None,
    Option(metavar="ID", help="For scripts: a repeated command with the same id is recorded once."),
]
Force = Annotated[bool, Option("--force", help="Replace existing files that this command writes.")]
System = Annotated[str | None, Option(metavar="token|plebeian", help="The magic system.")]
Region = Annotated[str | None, Option(metavar="urban|rural|nexus|none", help="Where it is cast.")]
Style = Annotated[
    str | None,
    Option(
        metavar="|".join([*list_styles(), "DIR"]),
        help="The page design. By default, one that suits the book.",
    ),
]
Paper = Annotated[
    str | None,
    Option(
        metavar="a5|a4|letter|half-letter",
        help="The players' page size, initially a5. GM pages are A4 for a5 and a4, and otherwise Letter.",
    ),
]
Ruleset = Annotated[
    str | None,
    Option(metavar="bx|5e|cairn|none", help="Give saves, checks and statistics in this game's terms."),
]
parse_sources = FlagParser(lambda: CONTENT_FILE_OPTIONS)


def parse_appearance(
    style: Style = None,
    paper: Paper = None,
    ruleset: Ruleset = None,
    low_ink: Annotated[
        bool | None,
        Option("--low-ink/--full-ink", help="Print on a white background, with the line art kept."),
    ] = None,
    stats: Annotated[
        bool | None, Option("--stats/--no-stats", help="Show or leave out the game numbers.")
    ] = None,
    bleed: Annotated[
        bool | None,
        Option("--bleed/--no-bleed", help="Add 3 mm of bleed to the handout and cards, for a print shop."),
    ] = None,
) -> OptionValues:
    return {
        "style": style,
        "paper": paper,
        "low_ink": low_ink,
        "stats": stats,
        "bleed": bleed,
        "ruleset": ruleset,
    }


def parse_cards(
    cards: Annotated[
        bool | None, Option("--cards/--no-cards", help="Make cards, with cut marks and backs.")
    ] = None,
    card_size: Annotated[
        str | None, Option(metavar="poker|tarot", help="Make cards of this size. [default: poker]")
    ] = None,
) -> OptionValues:
    return {"cards": "none" if cards is False else card_size or ("poker" if cards else None)}


def parse_extra_pdfs(
    booklet: Annotated[
        bool | None, Option("--booklet/--no-booklet", help="Also write booklet.pdf, imposed for folding.")
    ] = None,
    worksheet: Annotated[
        bool | None,
        Option("--worksheet/--no-worksheet", help="Also write worksheet.pdf, for the players' verdicts."),
    ] = None,
) -> OptionValues:
    return {"booklet": booklet, "worksheet": worksheet}


PRINTING_PARSERS = (parse_appearance, parse_extra_pdfs, parse_cards)


def parse_targets(
    spell: Annotated[int | None, Option(metavar="N", help="The spell's page number.")] = None,
    rival: Annotated[bool, Option("--rival", help="The rival.")] = False,
    stalker: Annotated[bool, Option("--stalker", help="The stalker.")] = False,
    familiar: Annotated[bool, Option("--familiar", help="The familiar.")] = False,
) -> OptionValues:
    targets = [
        *[spell] * (spell is not None),
        *["rival"] * rival,
        *["stalker"] * stalker,
        *["familiar"] * familiar,
    ]
    return {"targets": targets}


def get_single_target(target_values: OptionValues) -> int | str:
    """Return the one target in the result of `parse_targets`."""
    targets: list[int | str] = target_values["targets"]
    if not targets:
        raise GrimoireError("a target is required: pass one of --spell N, --rival, --stalker and --familiar")
    if len(targets) > 1:
        raise GrimoireError(
            f"pass exactly one of --spell N, --rival, --stalker and --familiar, not {len(targets)}"
        )
    return targets[0]
