"""The entry point of the `grimoire` command, and the conversion of errors to exit statuses."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from typing import NoReturn
lazy import signal
lazy import threading

lazy import typer

from generator.cli.deferred_imports import defer_imports
from generator.errors import GrimoireError
lazy from generator.cli import batches, terminal
lazy from generator.cli.app import build_app
lazy from generator.rendering.render_pool import render_pool

_EXIT_SUCCESS, _EXIT_ERROR, _EXIT_USAGE, _EXIT_INTERRUPTED = 0, 1, 2, 130
_RENDERING_COMMANDS = {"book", "oneshot", "print", "reroll", "edit", "add", "remove", "undo"}


def main() -> NoReturn:
    gc.set_threshold(500_000, 100, 100)  # Most commands finish before the first collection.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Plugin discovery reads every installed package.
    if "serve" not in sys.argv[1:2]:  # The server's threads would run imports concurrently.
        defer_imports()
    sys.unraisablehook = _handle_unraisable_exception
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", encoding=None if stream.isatty() else "utf-8")
    exit_status = _EXIT_ERROR
    atexit.register(lambda: _terminate_process(exit_status))  # It runs after every handler registered later.
    try:
        exit_status = run_command(sys.argv[1:])
    except SystemExit as exit_request:  # The server's SIGTERM handler raises it.
        exit_status = int(exit_request.code or _EXIT_SUCCESS)
    sys.exit(exit_status)


def _terminate_process(exit_status: int) -> NoReturn:
    """Exit without freeing each module's objects, which takes about 3% of a short command's time."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    os._exit(exit_status)


def _handle_unraisable_exception(unraisable: sys.UnraisableHookArgs) -> None:
    """Repeat a Ctrl-C that arrived in a finalizer or weakref callback, where Python discards it."""
    if isinstance(unraisable.exc_value, KeyboardInterrupt):
        threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
    else:
        sys.__unraisablehook__(unraisable)


def run_command(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    try:
        if sys.stdout is None:
            raise GrimoireError("standard output is closed. Redirect it to a file or to the null device.")
        exit_status = _invoke_app(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _EXIT_INTERRUPTED
    except BrokenPipeError:
        terminal.discard_stream(sys.stdout)
        return _EXIT_SUCCESS
    except GrimoireError as error:
        terminal.print_error(str(error))
    except MemoryError:
        terminal.print_error("out of memory")
    except OSError as error:
        terminal.print_error(f"{error.filename or 'output'}: {error.strerror}")
        terminal.discard_stream(sys.stdout)
    else:
        return exit_status
    return _EXIT_ERROR


def _invoke_app(arguments: list[str]) -> int:
    if _is_rendering_likely(arguments):
        render_pool.start_workers()
    elif batches.is_parallel_batch_likely(arguments):
        render_pool.start_workers(preload_module=batches.PRELOAD_MODULE)
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    elif arguments in ([], ["campaign"], ["pack"]):
        arguments = [*arguments, "--help"]
    app = build_app(arguments)
    try:
        exit_status = app(arguments, prog_name="grimoire", standalone_mode=False)
    except typer.TyperException as error:
        command_path = getattr(getattr(error, "ctx", None), "command_path", "grimoire")
        message = error.format_message()
        terminator = "" if message.endswith((".", "?")) else "."
        terminal.print_error(f"{message}{terminator} See '{command_path} --help'.")
        return _EXIT_USAGE
    except typer.Abort:
        return _EXIT_INTERRUPTED
    return exit_status if isinstance(exit_status, int) else _EXIT_SUCCESS


def _is_rendering_likely(arguments: list[str]) -> bool:
    """Decide before any slow import, so that the render worker can start on another core."""
    if {"--no-pdf", "--help", "-h"} & set(arguments):
        return False
    return bool(_RENDERING_COMMANDS & set(arguments[:1]) or {"--pdf", "png"} & set(arguments))
