"""The command registry."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from generator import __version__
from generator.cli.help_format import MetavarCommand
from generator.cli.option_groups import Command, GroupedCommand
lazy from generator.cli import campaign, casting, editing, generation, listing, packs, printing, reveal
lazy from generator.services.generator_catalog import list_generators

# Each value returns the command, and so imports its module.
_COMMANDS: dict[str, Callable[[], Command | GroupedCommand]] = {
    "list": lambda: listing.list_content,
    "odds": lambda: casting.show_odds,
    "cast": lambda: casting.cast_spell,
    "rules": lambda: casting.show_rules,
    "print": lambda: printing.print_book,
    "export": lambda: printing.export_book,
    "reroll": lambda: editing.reroll_target,
    "edit": lambda: editing.edit_field,
    "lock": lambda: editing.lock_target,
    "unlock": lambda: editing.unlock_target,
    "add": lambda: editing.add_spell,
    "remove": lambda: editing.remove_spell,
    "undo": lambda: editing.undo_change,
    "reveal": lambda: reveal.reveal_clues,
    "serve": lambda: printing.start_server,
}


def _print_version(is_requested: bool) -> None:
    if is_requested:
        print(f"token-grimoire {__version__}")
        raise typer.Exit


def _parse_global_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Roll a grimoire of new, playable spells, and typeset it as a prop with a GM key.

    Start with 'grimoire book', or with 'grimoire serve' for the browser page. 'grimoire COMMAND --help' lists a
    command's options.
    """


def build_app(arguments: list[str]) -> typer.Typer:
    """Only the command in `arguments` is built. Without one, the others are listed by name, for the help."""
    app, pack_app, campaign_app = (
        typer.Typer(
            add_completion=False,
            rich_markup_mode=None,
            pretty_exceptions_enable=False,
            context_settings={"help_option_names": ["--help", "-h"]},
        )
        for _ in range(3)
    )
    app.callback()(_parse_global_options)
    commands = {
        name: partial(generation.create_generator_command, name) for name in list_generators()
    } | _COMMANDS
    requested_name = "".join(arguments[:1])
    is_name_known = requested_name in (*commands, "pack", "campaign")
    for name, load_command in commands.items():
        if name == requested_name or (not is_name_known and name in arguments[:2]):
            command = load_command()
            callback = command.build_callback(arguments) if isinstance(command, GroupedCommand) else command
            app.command(name, cls=MetavarCommand, help=command.__doc__)(callback)
        elif not is_name_known:
            app.command(name, short_help=load_command().__doc__)(lambda: None)
    if "pack" in arguments[:2]:
        pack_app.command("new", cls=MetavarCommand)(packs.create_pack)
        pack_app.command("check", cls=MetavarCommand)(packs.check_pack)
        pack_app.command("sheet", cls=MetavarCommand)(packs.write_sheet)
    app.add_typer(pack_app, name="pack", help="Start or check a pack of your own content.")
    if arguments[:1] == ["campaign"]:
        campaign.register_commands(campaign_app, "".join(arguments[1:2]))
    app.add_typer(
        campaign_app, name="campaign", help="Keep the casters, the calendar and the log of a campaign."
    )
    return app
