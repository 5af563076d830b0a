"""The command line that generates a book or one-shot again."""

import re
import shlex

from generator.model.appearance import Layout
from generator.model.generator_options import BOOK_OPTIONS, SEED
from generator.model.options import Options

_BARE_ARGUMENT = re.compile(r"[A-Za-z0-9_./:=+-]+")
# Within double quotes, sh and cmd.exe treat only these differently.
_SHELL_SPECIFIC = re.compile(r'["$`%!]|\\(?:\\|$)')


def format_remake_command(command: str, seed: str, options: Options, layout: Layout, *extra: str) -> str:
    """Return one line for both sh and cmd.exe. If no quoting suits both, a second line is for cmd.exe."""
    arguments = [
        "grimoire",
        command,
        *_format_option(SEED.flag, seed),
        *extra,
        *_list_arguments(options, layout),
    ]
    if any(map(_SHELL_SPECIFIC.search, arguments)):
        return f"{shlex.join(arguments)}\nIn cmd.exe: {' '.join(map(_quote_for_cmd, arguments))}"
    return " ".join(
        argument if _BARE_ARGUMENT.fullmatch(argument) else f'"{argument}"' for argument in arguments
    )


def _list_arguments(options: Options, layout: Layout) -> list[str]:
    default_options, arguments = Options(), []
    for definition in BOOK_OPTIONS:
        option_value = getattr(options, definition.field, None)
        # With --import, the default number of spells depends on the file.
        is_required = definition.field == "spells" and options.import_file
        if option_value == getattr(default_options, definition.field, None) and not is_required:
            continue
        for argument_value in option_value or () if definition.is_repeatable else [option_value]:
            text = (
                "-".join(map(str, argument_value))
                if isinstance(argument_value, tuple)
                else str(argument_value)
            )
            arguments += _format_option(definition.flag, text)
    if layout.style:
        arguments += _format_option("--style", layout.style)
    if layout.paper != Layout().paper:
        arguments += _format_option("--paper", layout.paper)
    return [
        *arguments,
        *(_format_option("--ruleset", layout.ruleset) if layout.ruleset else ()),
        *["--low-ink"] * layout.low_ink,
        *["--bleed"] * layout.bleed,
        *["--no-stats"] * (not layout.stats),
    ]


def _format_option(flag: str, value: str) -> list[str]:
    return [f"{flag}={value}"] if value.startswith("-") else [flag, value]


def _quote_for_cmd(argument: str) -> str:
    """Quote for the C runtime's argument parser, then escape the metacharacters of cmd.exe."""
    if _BARE_ARGUMENT.fullmatch(argument):
        return argument
    escaped_argument = re.sub(r'(\\*)("|$)', lambda match: match[1] * 2 + '\\"' * bool(match[2]), argument)
    return re.sub(r'["%!^&|<>()]', r"^\g<0>", f'"{escaped_argument}"')
