"""Invalid input and system failures give a one-line error and change no file."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
lazy import resource

import pytest
from polling import wait_until
from snapshots import list_visible_names, read_json, take_snapshot
from sweeps import mark_sweep_cases

from generator import api

requires_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux signals and resource limits")


def create_limit_setter(resource_name, limit):
    return lambda: resource.setrlimit(getattr(resource, resource_name), (limit, limit))


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("book --paper a6", "unknown paper 'a6'"),
        ("book --origin gin", "unknown --origin 'gin'"),
        ("book --origin djinn --without djinn", "exclude every origin"),
        ("book --level 7", "from 0 to 6"),
        ("book --level 4-2", "ascending range"),
        ("book --spells 0", "from 1 to 200"),
        ("book --spells many", "--spells"),
        ("book --working 10", "must not exceed --spells"),
        ("book --style gothic", "neither a built-in style nor a directory"),
        ("book --system plebeian --level 2", "--level does not apply to --system plebeian"),
        ("book --pack nowhere", "nowhere: no such pack"),
        ("book --sede 1", "--seed"),
        ("spell --count 201 --pdf x.pdf", "from 1 to 200"),
        ("odds", "--level"),
        ("odds --level 2 --region moon", "unknown region"),
        ("print nowhere", "nowhere: no such file"),
        ("spell --count 20001", "20,000"),
        ("book --spells 201", "200"),
        (f"book --seed {'s' * 201}", "200 characters"),
        ("conjure", "conjure"),
    ],
)
def test_invalid_option_writes_nothing(grimoire_in_process, tmp_path, arguments, expected_message):
    assert expected_message in grimoire_in_process.expect_error(*arguments.split())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("arguments", ["book", "oneshot", "oneshot --force", "print other"])
def test_existing_book_is_not_overwritten(grimoire_in_process, book_directory, arguments):
    directory_snapshot = take_snapshot(book_directory)
    api.save(api.book("other", spells=1), "other", pdf=False)
    message = grimoire_in_process.expect_error(*arguments.split(), "--out", book_directory)
    assert "book.json: already exists" in message
    assert take_snapshot(book_directory) == directory_snapshot


@pytest.mark.parametrize(
    ("corrupt_text", "expected_message"),
    [
        (lambda text: text[:900], "line"),
        (lambda text: "", "the file is empty"),
        (lambda text: "[]", "not a saved book"),
        (lambda text: re.sub(r'"format": \d+', '"format": 99', text), "exceeds the maximum supported format"),
        (lambda text: text.replace('"rite":', '"right":', 1), "spells.s1."),
        (lambda text: text.replace('"status": "', '"status": "un', 1), "spells.s1.secret.status"),
        (lambda text: text.replace('"id": "s2"', '"id": "s1"'), "duplicate id 's1'"),
        (lambda text: text.replace('"rite": "', '"rite": "' + "x" * 10_001, 1), "limit of 10,000"),
    ],
)
def test_corrupted_book_error_includes_path_and_preserves_file(
    grimoire_in_process, book_directory, corrupt_text, expected_message
):
    book_path = book_directory / "book.json"
    book_path.write_text(corrupt_text(book_path.read_text("utf-8")), "utf-8")
    directory_snapshot = take_snapshot(book_directory)
    for arguments in (("print", book_directory), ("reroll", book_directory, "--spell", 1)):
        message = grimoire_in_process.expect_error(*arguments)
        assert "book.json" in message
        assert expected_message in message
    assert take_snapshot(book_directory) == directory_snapshot


@requires_linux
@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    mark_sweep_cases(
        [
            ("book --no-pdf --corpus huge", "20 MB"),
            ("book --no-pdf --names huge", "5 MB"),
            ("print huge", "20 MB"),
            ("book --no-pdf --pack pack", "deep.toml"),
            ("book --no-pdf --corpus /dev/zero", "not a file"),
        ],
        slice(2, 4),
    ),
)
def test_oversized_input_is_rejected_within_a_memory_limit(grimoire, tmp_path, arguments, expected_message):
    (tmp_path / "pack/themes").mkdir(parents=True)
    (tmp_path / "pack/pack.toml").write_text('name = "Deep"')
    (tmp_path / "pack/themes/deep.toml").write_text("a = " + "[" * 100_000)
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(3_000_000_000)
    set_limit = create_limit_setter("RLIMIT_AS", 1_000_000_000)
    assert expected_message in grimoire.expect_error(*arguments.split(), preexec_fn=set_limit)


@requires_linux
def test_disk_full_error_leaves_files_unmodified(grimoire, book_directory):
    directory_snapshot, set_limit = take_snapshot(book_directory), create_limit_setter("RLIMIT_FSIZE", 20_000)
    message = grimoire.expect_error("reroll", book_directory, "--spell", 1, preexec_fn=set_limit)
    assert "cannot be written" in message
    assert take_snapshot(book_directory) == directory_snapshot


def test_output_directory_creation_error_includes_path(grimoire_in_process, tmp_path):
    (tmp_path / "file").write_text("mine")
    assert "file: cannot be written" in grimoire_in_process.expect_error(
        "book", "--no-pdf", "--out", "file/book"
    )


@requires_linux
@pytest.mark.parametrize(("function_name", "signal_name"), [("fsync", "SIGKILL"), ("replace", "SIGTERM")])
def test_signal_during_a_save_preserves_the_old_book(book_directory, book, function_name, signal_name):
    signal_number = int(signal.Signals[signal_name])
    script = (
        "import os, sys; from generator import api\n"
        f"function = os.{function_name}\n"
        f"os.{function_name} = lambda *arguments: (function(*arguments), os.kill(os.getpid(), {signal_number}))\n"
        "api.change(sys.argv[1], api.add_spell)"
    )
    assert subprocess.run([sys.executable, "-c", script, book_directory]).returncode == -signal_number
    assert api.load(book_directory) == book
    assert len(api.change(book_directory, api.add_spell).book.spells) == len(book.spells) + 1


@requires_linux
def has_running_process(group_id):
    """Return whether the process group has a member other than a zombie that awaits reaping."""
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            process_state, _, process_group = path.read_text().rpartition(")")[2].split()[:3]
            if int(process_group) == group_id and process_state != "Z":
                return True
    return False


def test_sigint_cleans_up_processes_and_files(grimoire, tmp_path):
    (temporary_directory := tmp_path / "temporary").mkdir()
    process = subprocess.Popen(
        [*grimoire.program, "book", "--spells", "60", "--out", tmp_path / "book"],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        env=os.environ | {"TMPDIR": str(temporary_directory)},
    )
    assert process.stderr.readline().startswith("Typesetting 60 spells")
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate()[1].strip() == ""
    assert process.returncode == 130
    wait_until(lambda: not has_running_process(process.pid))
    assert list(tmp_path.rglob("*")) == [temporary_directory]


@pytest.mark.usefixtures("stub_art")
@pytest.mark.sweep
def test_html_is_written_without_pango_and_a_browser(grimoire, tmp_path):
    (tmp_path / "modules").mkdir()
    (tmp_path / "modules/weasyprint.py").write_text("raise OSError(\"cannot load library 'libpango-1.0-0'\")")
    env, directory = {"PYTHONPATH": str(tmp_path / "modules"), "PATH": ""}, tmp_path / "book"
    assert "or install Pango" in grimoire.expect_error("book", "--spells", 1, "--out", directory, env=env)
    assert list_visible_names(directory) == ["book.json", "handout.html", "key.html"]
    page = (directory / "handout.html").read_text("utf-8")
    assert read_json(directory / "book.json")["compiler"]["name"] in page
    assert "data:image/" in page
    assert "asset:" not in page
    grimoire("reroll", directory, "--spell", 1, env=env)
    assert (directory / "handout.html").read_text("utf-8") != page
    api.print_book(directory)
    assert list_visible_names(directory) == ["book.json", "handout.pdf", "key.pdf"]
