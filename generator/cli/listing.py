"""The `list` command."""

from json import dumps
from typing import Annotated

from typer import Argument, Option, echo

from generator import api
from generator.cli import terminal
from generator.cli.generator_flags import FlagParser
from generator.cli.option_groups import OptionValues, add_option_groups
from generator.cli.options import Json
lazy from generator.model.generator_options import PACKS
lazy from generator.services.content_listing import ContentEntry


@add_option_groups(sources=(FlagParser(lambda: [PACKS]),))
def list_content(
    collection: Annotated[
        str,
        Argument(
            metavar="COLLECTION",
            help="One of subjects, themes, effects, premises, plots, sites, situations and origins.",
        ),
    ],
    search: Annotated[
        str | None, Option(metavar="TEXT", help="Only the entries that contain all of these words.")
    ] = None,
    json: Json = False,
    *,
    sources: OptionValues,
) -> None:
    """List the values of --subject, --effect and other options."""
    entries = api.list_content(collection, search, **sources)
    if json:
        print(dumps([entry._asdict() for entry in entries], indent=2, ensure_ascii=False))
        return
    if not entries:
        terminal.print_status(f"No {collection.lower()} match --search {search!r}.")
    for entry in entries:
        echo(terminal.wrap_text(_format_details(entry), entry.id))
        echo(terminal.wrap_text(entry.summary or entry.name, indent="    "))


def _format_details(entry: ContentEntry) -> str:
    detail_texts = (
        entry.setting,
        entry.tone,
        entry.levels and f"level {_format_range(*entry.levels)}",
        entry.years and _format_range(*entry.years),
        ", ".join(entry.subjects),
        entry.aliases and f"or {', '.join(entry.aliases)}",
    )
    text = "; ".join(detail_text for detail_text in detail_texts if detail_text)
    return text and f"({text})"


def _format_range(minimum: int, maximum: int) -> str:
    return str(minimum) if minimum == maximum else f"{minimum}-{maximum}"
