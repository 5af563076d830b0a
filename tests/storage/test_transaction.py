"""Failure injection at every write step of every command that writes."""

import errno
import itertools
import os
import shutil
import signal
from pathlib import Path

import pytest
from snapshots import take_snapshot
from sweeps import mark_sweep_cases

from generator.errors import GrimoireError
from generator.storage.transaction import write_files

WRITE_FUNCTIONS = [
    (Path, "open"),
    (Path, "mkdir"),
    (Path, "replace"),
    (Path, "unlink"),
    (os, "fsync"),
    (shutil, "copy2"),
    (shutil, "copymode"),
]
COMMANDS = {
    "edit": "edit work/book --spell 2 --field limit --text Edited",
    "new book": "book --spells 2 --seed new --out work/new/book",
    "book": "book --spells 2 --seed new --out work/book --force",
    "print": "print work/book --paper a4 --no-booklet --cards",
    "reroll": "reroll work/book --spell 1",
    "undo": "undo work/book",
    "export": "export work/book --to homebrewery --out work/export --no-stats --force",
    "pack new": "pack new work/pack",
}


def raise_disk_full():
    raise OSError(errno.ENOSPC, "No space left on device")


def send_interrupt():
    signal.raise_signal(signal.SIGINT)


def inject_failure(monkeypatch, failing_step, trigger_failure):
    """Call `trigger_failure` before write call number `failing_step`. Return the list of calls so far."""
    recorded_calls = []

    def wrap_function(function):
        def count_call(*arguments, **options):
            is_read = function.__name__ == "open" and "r" in (*arguments[1:2], options.get("mode", "r"))[0]
            if not is_read:
                recorded_calls.append(function.__name__)
                if len(recorded_calls) == failing_step:
                    trigger_failure()
            return function(*arguments, **options)

        return count_call

    for owner, name in WRITE_FUNCTIONS:
        monkeypatch.setattr(owner, name, wrap_function(getattr(owner, name)))
    return recorded_calls


def restore_snapshot(directory, snapshot):
    """Directories are kept where possible, because the manifest records an inode."""
    for name in sorted(take_snapshot(directory).keys() - snapshot.keys(), reverse=True):
        path = directory / name
        (shutil.rmtree if path.is_dir() else Path.unlink)(path)
    for name, file_content in snapshot.items():
        if file_content is not None:
            (directory / name).write_bytes(file_content)


@pytest.mark.usefixtures("stub_renderer")
@pytest.mark.parametrize("trigger_failure", [raise_disk_full, send_interrupt])
@pytest.mark.parametrize("command_name", mark_sweep_cases(COMMANDS))
def test_transaction_is_atomic_on_failure(grimoire_in_process, tmp_path, command_name, trigger_failure):
    command = COMMANDS[command_name]
    runner, directory = grimoire_in_process, tmp_path / "work"
    runner("book", "--spells", 2, "--seed", "old", "--out", "work/book", "--booklet")
    runner("reroll", "work/book", "--spell", 2)
    runner("export", "work/book", "--to", "homebrewery", "--out", "work/export")
    (directory / "book/key.pdf").write_text("annotated")
    old_files = take_snapshot(directory)
    runner(*command.split())
    new_files = take_snapshot(directory)
    assert new_files != old_files

    failed_calls = set()
    for failing_step in itertools.count(1):
        restore_snapshot(directory, old_files)
        with pytest.MonkeyPatch.context() as monkeypatch:
            recorded_calls = inject_failure(monkeypatch, failing_step, trigger_failure)
            process_result = runner.run_process(*command.split())
        if len(recorded_calls) < failing_step:
            break
        files = take_snapshot(directory)
        if files == old_files:
            assert process_result.returncode != 0
            failed_calls.add(recorded_calls[failing_step - 1])
        else:  # After the commit, a temporary file may survive, or Ctrl-C may arrive.
            assert {name: files[name] for name in files if not name.endswith(".tmp")} == new_files
            assert process_result.returncode in (0, 130)
    assert {"open", "replace"} <= failed_calls


def test_rollback_error_includes_backup_path(tmp_path, monkeypatch):
    paths = [tmp_path / "first", tmp_path / "second"]
    write_files(dict.fromkeys(paths, b"old"), overwrite=False)
    replace_functions = iter([Path.replace])
    monkeypatch.setattr(
        Path, "replace", lambda *arguments: next(replace_functions, lambda *_: raise_disk_full())(*arguments)
    )
    with pytest.raises(GrimoireError, match="could not be rolled back") as error:
        write_files(dict.fromkeys(paths, b"new"), overwrite=True)
    (copy_path,) = tmp_path.glob("*.tmp")
    assert f"rename {copy_path} to {paths[0]}" in str(error.value)
    assert copy_path.read_bytes() == b"old"


def test_directory_is_not_replaced_by_a_file(tmp_path):
    (tmp_path / "key.pdf").mkdir()
    with pytest.raises(GrimoireError, match="not a regular file"):
        write_files({tmp_path / "handout.pdf": b"new", tmp_path / "key.pdf": b"new"}, overwrite=True)
    assert take_snapshot(tmp_path) == {"key.pdf": None}
