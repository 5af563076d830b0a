"""The `reveal` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from generator import api
from generator.cli import terminal
from generator.errors import GrimoireError


def reveal_clues(
    path: Annotated[Path, Argument(metavar="ONESHOT", help="A oneshot.json, or its directory.")],
    clue_ids: Annotated[
        list[str] | None, Argument(metavar="CLUE", help="Clue ids, such as letter. Omit to list them.")
    ] = None,
    all_clues: Annotated[bool, Option("--all", help="Every clue.")] = False,
    hide: Annotated[bool, Option("--hide", help="Hide the clues again.")] = False,
) -> None:
    """Reveal a one-shot's clues to the players, or list them."""
    clues = api.list_clues(api.load(path))
    selected_ids = [*(clue_ids or ()), *(clue.id for clue in clues if all_clues)]
    written_paths: list[Path] = []
    if selected_ids:
        clues, written_paths = (api.hide_clues if hide else api.reveal_clues)(path, *selected_ids)
    elif hide:
        raise GrimoireError(f"--hide requires --all or a CLUE: {', '.join(clue.id for clue in clues)}.")
    for clue in clues:
        state = "revealed" if clue.revealed else "hidden"
        terminal.print_line(f"{clue.id:<11} {state:<9} {clue.filename:<20} {clue.label}")
    terminal.print_paths(written_paths, describe=False)
