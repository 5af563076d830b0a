"""The `campaign` commands."""

from dataclasses import asdict
from functools import partial
from json import dumps
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from generator import api
from generator.cli import campaign_output, terminal
from generator.cli.declared_flags import DeclaredFlagParser
from generator.cli.help_format import MetavarCommand
from generator.cli.option_groups import Command, GroupedCommand, OptionValues
from generator.cli.options import Force, Json, Paper, RequestId, Seed, System
from generator.errors import GrimoireError
from generator.model.cast_options import CastOptions
lazy from generator.services.campaign import ACTIONS, configure_world
lazy from generator.services.campaign_casting import TRACKED_OPTIONS
lazy from generator.services.campaign_reports import build_campaign_sheet, load_standalone_source
lazy from generator.views.campaign_sheet import build_status_document
lazy from generator.views.gm_entities import build_standalone_document

CampaignPath = Annotated[Path, Argument(metavar="DIR", help="The campaign's directory.")]


def create_campaign(
    path: CampaignPath,
    system: System = None,
    *,
    world: OptionValues,
    full_moon: Annotated[
        int | None, Option(metavar="DAY", help="The day of the first full moon. By default, a d30.")
    ] = None,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Start a campaign in a directory."""
    change = api.create_campaign(path, system, seed=seed, full_moon=full_moon, **world)
    campaign_output.print_change(change, as_json=json)


def show_status(path: CampaignPath, json: Json = False) -> None:
    """Show the day, the casters, the threats and the books."""
    status = api.get_campaign_status(path)
    if json:
        print(dumps(asdict(status), indent=2))
    else:
        terminal.print_sections(build_status_document(status).sections)


def show_sheet(
    path: CampaignPath,
    pdf: Annotated[Path | None, Option(metavar="FILE", help="Write the sheet to a PDF.")] = None,
    paper: Paper = None,
    force: Force = False,
) -> None:
    """Show the one-page sheet that prepares the next game."""
    if pdf:
        terminal.print_paths(api.print_campaign_sheet(path, pdf, paper=paper, force=force), describe=False)
    elif paper:
        raise GrimoireError(f"--paper {paper} requires --pdf FILE")
    else:
        terminal.print_sections(build_campaign_sheet(path).sections)


def show_source(
    path: CampaignPath,
    title: Annotated[str, Argument(metavar="TITLE", help="An encounter, hoard or entity in the campaign.")],
    pdf: Annotated[Path | None, Option(metavar="FILE", help="Write the players' and the GM's PDFs.")] = None,
    paper: Paper = None,
    force: Force = False,
) -> None:
    """Show or print one of the campaign's encounters, hoards or entities."""
    if pdf:
        terminal.print_paths(
            api.print_campaign_source(path, title, pdf, paper=paper, force=force), describe=False
        )
    elif paper:
        raise GrimoireError(f"--paper {paper} requires --pdf FILE")
    else:
        _print_source(path, title)


def _print_source(path: Path, name: str) -> None:
    terminal.print_sections(build_standalone_document([load_standalone_source(path, name)], "").sections)


def show_log(
    path: CampaignPath,
    count: Annotated[int, Option(metavar="N", help="How many entries, from the last.")] = 20,
    json: Json = False,
) -> None:
    """Show the last changes."""
    changes = api.read_campaign_log(path, count)
    if json:
        entries = [
            {**campaign_output.serialize_entry(entry), "is_undone": is_undone} for entry, is_undone in changes
        ]
        print(dumps(entries, indent=2))
        return
    for entry, is_undone in changes:
        prefix = f"{entry.number:>4}  {f'day {entry.day}':>7} {entry.time}  "
        typer.echo(terminal.wrap_text("(undone) " * is_undone + entry.summary, indent=prefix))
        for event in () if is_undone else entry.events:
            day_text = f"Day {event.day}: " * (event.day != entry.day)
            typer.echo(terminal.wrap_text(day_text + event.text, indent=" " * len(prefix) + "- "))


def undo_change(path: CampaignPath, request_id: RequestId = None, json: Json = False) -> None:
    """Reverse the last change. Repeat it to go further back."""
    campaign_output.print_change(api.undo_campaign(path, request_id=request_id), as_json=json)


def _run_action(
    action: str, path: CampaignPath, arguments: OptionValues, request_id: RequestId = None, json: Json = False
) -> None:
    change = api.change_campaign(path, action, request_id=request_id, **arguments)
    campaign_output.print_change(change, as_json=json)
    for event in change.entry.events:
        if event.encounter_id and not json and not change.is_repeat:
            with terminal.ignore_output_errors():
                _print_source(path, event.encounter_id)
                terminal.print_line(
                    f"For its map: grimoire campaign print DIR {event.encounter_id} --pdf FILE"
                )


def _create_action_command(action: str) -> GroupedCommand:
    parsers = [DeclaredFlagParser(lambda: ACTIONS[action])]
    if action == "cast":
        parsers.append(DeclaredFlagParser(lambda: CastOptions, hidden_names=TRACKED_OPTIONS))
    return GroupedCommand(
        partial(_run_action, action), {"arguments": tuple(parsers)}, ACTIONS[action].__doc__
    )


def register_commands(app: typer.Typer, requested_name: str) -> None:
    """Add the subcommand `requested_name` to `app`, or all of them if there is none of that name."""
    world_parser = DeclaredFlagParser(lambda: configure_world)
    commands: dict[str, Command | GroupedCommand] = {
        "new": GroupedCommand(create_campaign, {"world": (world_parser,)}, create_campaign.__doc__),
        "status": show_status,
        "sheet": show_sheet,
        "print": show_source,
        "log": show_log,
        "undo": undo_change,
    }
    if requested_name not in commands:
        commands |= {action: _create_action_command(action) for action in ACTIONS}
    for name, command in commands.items():
        if name == requested_name or requested_name not in commands:
            callback = command.build_callback() if isinstance(command, GroupedCommand) else command
            app.command(name, cls=MetavarCommand, help=command.__doc__, short_help=command.__doc__)(callback)
