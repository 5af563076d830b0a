"""Fixtures shared by all test packages."""

import compileall
import gc
import json
import os
import signal
import subprocess
import sys
from functools import cache, wraps
from pathlib import Path

import pytest
from art_stubs import rasterize_stub_plate, render_stub_paper
from hypothesis import HealthCheck, settings

from generator import api, cli
from generator.content.pack import Pack
from generator.services import render_jobs

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell's background job inherits an ignored SIGINT, which would disable the Ctrl-C tests' signal.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The content library is a large, long-lived object graph, which each full collection would traverse.
gc.set_threshold(200_000, 20, 100)


def pytest_configure(config):
    """Compile the package once. With PYTHONDONTWRITEBYTECODE, every subprocess would otherwise compile it."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(api.__file__).parent, quiet=2)


@pytest.fixture(scope="session", autouse=True)
def built_in_record_cache():
    """Parse each built-in pack file once. A call with `packs` creates a library, which would parse it again."""
    read_record = Pack.read_record

    @cache
    def read_built_in_record(path, schema):
        return read_record(core_pack, path, schema)

    @wraps(read_record)
    def read_cached_record(pack, path, schema):
        return read_built_in_record(path, schema) if pack.built_in else read_record(pack, path, schema)

    core_pack = Pack("core")
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(Pack, "read_record", read_cached_record)
        yield


class CommandRunner:
    """Runs `grimoire` as a subprocess in `working_directory`."""

    program = (sys.executable, "-m", "generator")

    def __init__(self, working_directory):
        self.working_directory = working_directory

    def run_process(self, *arguments, env=None, **subprocess_options):
        """Return the CompletedProcess. `env` is added to the current environment."""
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            cwd=self.working_directory,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            **subprocess_options,
        )

    def __call__(self, *arguments, **options):
        """Assert exit status 0, and return stdout."""
        process_result = self.run_process(*arguments, **options)
        assert process_result.returncode == 0, process_result.stderr
        return process_result.stdout

    def run_json(self, *arguments):
        """Run with --json, and return the parsed stdout."""
        return json.loads(self(*arguments, "--json"))

    def expect_error(self, *arguments, **options):
        """Assert exit status 1 or 2 with a one-line error message, and return the message."""
        process_result = self.run_process(*arguments, **options)
        assert process_result.returncode in (1, 2), process_result.stdout + process_result.stderr
        assert process_result.stderr.startswith("grimoire: "), process_result.stderr
        assert process_result.stderr.count("\n") == 1, process_result.stderr
        return process_result.stderr


class InProcessRunner(CommandRunner):
    """Runs commands in the test process, which is faster. The result's stderr includes logged notices."""

    def __init__(self, working_directory, capsys, caplog):
        super().__init__(working_directory)
        self._capsys, self._caplog = capsys, caplog

    def run_process(self, *arguments):
        self._capsys.readouterr()
        self._caplog.clear()
        exit_status = cli.run_command(list(map(str, arguments)))
        stdout, stderr = self._capsys.readouterr()
        notices = "".join(f"{message}\n" for message in self._caplog.messages)
        return subprocess.CompletedProcess(arguments, exit_status, stdout, notices + stderr)


@pytest.fixture
def grimoire_in_process(tmp_path, monkeypatch, capsys, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "_is_rendering_likely", lambda arguments: False)
    return InProcessRunner(tmp_path, capsys, caplog)


@pytest.fixture
def stub_renderer(monkeypatch):
    """Replace each PDF of a book with a JSON object of its inputs: "filename", "layout" and "record"."""

    def build_job(filename, record, layout):
        render_inputs = {
            "filename": filename,
            "layout": layout.model_dump(),
            "record": record.model_dump(mode="json"),
        }
        return json.dumps(render_inputs).encode()

    def render_pdfs(filenames, create_job, layout):
        return {filename: create_job(filename) for filename in filenames}

    monkeypatch.setattr(render_jobs, "build_job", build_job)
    monkeypatch.setattr(render_jobs, "render_pdfs", render_pdfs)


@pytest.fixture
def html_renderer(monkeypatch, stub_art):
    """Replace each PDF of a book with the HTML of its real render job."""

    def render_pdfs(filenames, create_job, layout):
        return {filename: create_job(filename).build_standalone_html().encode() for filename in filenames}

    monkeypatch.setattr(render_jobs, "render_pdfs", render_pdfs)


@pytest.fixture
def stub_art(monkeypatch):
    """Replace each plate and paper texture of a page with a nearly blank image. The layout is unchanged."""
    monkeypatch.setattr("generator.rendering.illustrations.rasterize_plate", rasterize_stub_plate)
    monkeypatch.setattr("generator.rendering.context.render_paper", render_stub_paper)


@pytest.fixture
def stub_export_images(monkeypatch):
    """Replace each plate and map of an export with its renderer's arguments, and omit the page pictures."""

    def serialize_arguments(*arguments):
        return repr(arguments).encode()

    monkeypatch.setattr("generator.exporters.images._render_plate", serialize_arguments)
    monkeypatch.setattr("generator.exporters.images.render_map_png", serialize_arguments)
    monkeypatch.setattr("generator.exporters.foundry.scene.render_map_png", serialize_arguments)
    monkeypatch.setattr("generator.exporters.foundry.package.render_page_images", lambda *_: [])


@pytest.fixture
def grimoire(tmp_path):
    return CommandRunner(tmp_path)


@pytest.fixture(scope="session")
def book():
    return api.book("fixture")


@pytest.fixture
def one_spell_directory(tmp_path):
    """Like `book_directory`, for a test that prints the book."""
    return api.save(api.book("fixture", spells=1), tmp_path / "saved", pdf=False)[0].parent


@pytest.fixture
def book_directory(book, tmp_path):
    """A directory named "saved" that contains the book.json of `book`, and no PDF."""
    return api.save(book, tmp_path / "saved", pdf=False)[0].parent
