"""An entity kind, a style and an exporter, each registered by one module, reach every interface."""

import importlib
import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pdfs
import pytest

from generator import api
from generator.exporters.registry import unregister_exporter
from generator.model.style_registry import unregister_style
from generator.views.entity_registry import unregister_entity_kind
from generator.web.app import create_app
from generator.web.repository import BookRepository
from generator.web.shelf import get_record_id

MODULE_NAMES = [f"toy_extensions.{name}" for name in ("omen_kind", "ledger_style", "title_exporter")]


@pytest.fixture(scope="module", autouse=True)
def register_extensions():
    for module_name in MODULE_NAMES:
        importlib.import_module(module_name)
    yield
    unregister_entity_kind("omen")
    unregister_style("ledger")
    unregister_exporter("title-only")
    for module_name in MODULE_NAMES:
        del sys.modules[module_name]


@pytest.fixture
def client(tmp_path):
    return create_app(BookRepository(tmp_path, {})).test_client()


@pytest.fixture
def book_url(book_directory):
    return f"/api/records/{get_record_id(book_directory / 'book.json')}"


def run_python(script):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent.parent)}
    return subprocess.check_output([sys.executable, "-c", script], env=environment, encoding="utf-8")


@pytest.mark.parametrize("expected_text", ["Roll an omen.", "--bird rook|owl", "|ledger|", "|title-only"])
def test_help_lists_the_extension(help_text, expected_text):
    assert expected_text in help_text


@pytest.fixture(scope="module")
def help_text():
    return run_python(
        f"import {', '.join(MODULE_NAMES)}\n"
        "from generator.cli import run_command\n"
        "for command in ([], ['omen'], ['export']): run_command([*command, '--help'])"
    )


def test_command_generates_the_kind(grimoire_in_process):
    assert "A white owl\nThe well is poisoned." in grimoire_in_process("omen", "--bird", "OWL")


def test_option_of_the_kind_is_rejected_by_other_commands(grimoire_in_process):
    assert "only to omen" in grimoire_in_process.expect_error("spell", "--bird", "owl")


def test_command_uses_the_style(grimoire_in_process, book_directory, tmp_path):
    grimoire_in_process("export", book_directory, "--to", "html", "--style", "ledger", "--out", "html")
    assert "Audited by" in next((tmp_path / "html").iterdir()).read_text("utf-8")


def test_command_uses_the_exporter(grimoire_in_process, book, book_directory, tmp_path):
    grimoire_in_process("export", book_directory, "--to", "title-only", "--out", "text")
    assert (tmp_path / "text/title.txt").read_text("utf-8") == book.title


def test_api_prints_the_kind_for_each_audience(tmp_path):
    paths = api.print_loose(api.generate_entities("omen", bird="owl"), tmp_path / "omen.pdf", low_ink=True)
    player_text, gm_text = map(pdfs.extract_text, paths)
    assert pdfs.contains_text(player_text, "Seen at dawn.")
    assert not pdfs.contains_text(player_text, "poisoned")
    assert pdfs.contains_text(gm_text, "The well is poisoned.")


def test_api_uses_the_style(book, tmp_path):
    (path,) = api.export(book, "html", tmp_path, style="ledger")
    assert "Audited by" in path.read_text("utf-8")


def test_api_uses_the_exporter(book, tmp_path):
    assert api.export(book, "title-only", tmp_path) == [tmp_path / "title.txt"]


def test_web_form_has_the_kind_and_its_option(client):
    generator = client.get("/api/roll-form").json["generators"][-1]
    assert generator["label"] == "Omen"
    assert "bird" in [field["name"] for field in generator["fields"]]


def test_web_page_saves_and_loads_the_kind(client):
    record_id = client.post("/api/roll", json={"generator": "omen", "options": {"bird": "owl"}}).json["id"]
    assert client.get(f"/api/records/{record_id}?view=gm").json["title"] == "A white owl"


def test_web_page_offers_the_style(client, book_url):
    assert "ledger" in client.get(f"{book_url}?style=ledger").json["styles"]


def test_web_page_downloads_the_export(client, book_url):
    archive = zipfile.ZipFile(io.BytesIO(client.get(f"{book_url}/files/title-only-player.zip").data))
    assert archive.namelist() == ["title.txt"]


def test_listing_the_commands_imports_no_model():
    script = "import sys; from generator.cli import run_command; run_command(['--help']); print(*sys.modules)"
    assert "pydantic" not in run_python(script).split()
