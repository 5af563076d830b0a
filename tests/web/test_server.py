"""The HTTP interface, through Flask's test client."""

import io
import mimetypes
import re
import socket
import subprocess
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest
from filelock import FileLock, Timeout
from sample_oneshots import generate_site_oneshot
from sweeps import mark_sweep_cases

from generator import api
from generator.rendering.render_pool import render_pool
from generator.services.book_transaction import BookTransaction
from generator.services.generator_catalog import list_generator_options
from generator.web.app import create_app
from generator.web.repository import BookRepository
from generator.web.shelf import get_record_id


@pytest.fixture
def book_file(small_book, tmp_path):
    return api.save(small_book, tmp_path / "book", pdf=False)[0]


@pytest.fixture
def book_url(book_file):
    return f"/api/records/{get_record_id(book_file)}"


def get_description(client, url):
    return client.get(f"{url}?view=gm").json


def post_roll(client, generator_name, **options):
    return client.post("/api/roll", json={"generator": generator_name, "options": options})


def roll_record(client, generator_name, **options):
    return f"/api/records/{post_roll(client, generator_name, **options).json['id']}"


def post_add_spell(client, url):
    return client.post(
        f"{url}/change", json={"action": "add", "revision": get_description(client, url)["revision"]}
    )


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_cross_origin_requests_are_rejected(client, tmp_path, headers):
    assert client.get("/api/records", headers=headers).status_code in (400, 403)
    assert client.post("/api/roll", json={"generator": "book"}, headers=headers).status_code in (400, 403)
    assert list(tmp_path.iterdir()) == []


def test_paths_outside_output_directory_are_not_served(book_file, book_url, tmp_path):
    (output_directory := tmp_path / "output").mkdir()
    (output_directory / "link").symlink_to(book_file.parent)
    client = create_app(BookRepository(output_directory, {})).test_client()
    for url in (book_url, "/api/records/..", "/fonts/..%2Fhandout.css", "/static/1/..%2Fapp.py"):
        assert client.get(url).status_code == 404
    assert client.get("/api/records?view=gm").json["records"] == []
    assert post_roll(client, "spell", corpus=str(book_file)).status_code == 400
    assert post_roll(client, "spell", campaign=str(tmp_path)).status_code == 404


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ({"spells": 999}, "from 1 to 200"),
        ({"level": "9"}, "from 0 to 6"),
        ({"spells": "2.5"}, "The Spells field must be an integer, not '2.5'."),
        ({"spells": ["2"]}, "The Spells field must be a single value"),
        ({"rank": "adept"}, "The book form has no field 'rank'"),
        ({"packs": ["mine"]}, "unknown --pack 'mine'"),
        ({"avoid": ["book"]}, "Record 'book' was not found"),
    ],
)
def test_invalid_roll_option_returns_error_message(client, options, expected_message):
    assert expected_message in post_roll(client, "book", **options).json["error"]


@pytest.mark.parametrize(
    ("body", "expected_status"),
    [("", 400), ("[]", 400), ('{"generator": 3}', 400), pytest.param("x" * 200_000, 413, id="oversized")],
)
def test_malformed_body_is_rejected(client, body, expected_status):
    assert client.post("/api/roll", data=body).status_code == expected_status


def test_form_includes_all_generator_options(client):
    for generator in client.get("/api/roll-form").json["generators"]:
        option_names = {definition.name for definition in list_generator_options(generator["name"])}
        assert {field["name"] for field in generator["fields"]} == option_names


def test_entities_are_generated_from_a_saved_book(client, repository, small_book, book_file):
    post_roll(client, "rival", source=get_record_id(book_file), rank="master", count="2", seed="shelf")
    record_entries = [entry for entry in repository.list_records(for_gm=True) if entry["kind"] == "rival"]
    rivals = [repository.load_record(entry["id"]).record.entity for entry in record_entries]
    expected_rivals = api.rivals(2, "shelf", source=small_book, rank="master")
    assert sorted(rivals, key=repr) == sorted(expected_rivals, key=repr)


def test_players_can_download_the_worksheet(client, book_url):
    assert client.get(f"{book_url}/files/worksheet.pdf").data.startswith(b"%PDF")


def test_style_must_be_built_in(client, book_url):
    assert "style" in client.get(f"{book_url}?style=../x").json["error"]


def test_player_view_cannot_fetch_gm_outputs_or_hidden_clues(client, small_book, tmp_path):
    (file,) = api.save(generate_site_oneshot("server", source=small_book), tmp_path / "game", pdf=False)
    api.reveal_clues(file, "note")
    url = f"/api/records/{get_record_id(file)}"
    assert set(client.get(url).json) == {"public_title", "saved_layout", "styles", "sheets", "downloads"}
    assert client.get(f"{url}/files/clue-note.pdf").status_code == 200
    for path in ("page?sheet=key", "page?sheet=clue-letter", "files/packet.pdf", "files/clue-letter.pdf"):
        assert client.get(f"{url}/{path}").status_code == 404


def test_oneshot_spell_is_rerolled_and_map_is_downloadable(client, small_book, tmp_path):
    (file,) = api.save(generate_site_oneshot("server", source=small_book), tmp_path / "game", pdf=False)
    url = f"/api/records/{get_record_id(file)}"
    body = {"action": "reroll", "target_id": small_book.spells[0].id, "part": "name"}
    client.post(f"{url}/change", json=body | {"revision": get_description(client, url)["revision"]})
    assert api.load(file).book.spells[0].name != small_book.spells[0].name
    assert client.get(f"{url}/files/map.png").data.startswith(b"\x89PNG")


def test_player_view_lists_no_standalone_record(client):
    roll_record(client, "rival")
    assert client.get("/api/records?view=player").json["records"] == []


@pytest.mark.parametrize("action", ["reroll", "lock", "add", "remove", "undo"])
def test_change_with_stale_revision_is_rejected(client, small_book, book_file, book_url, action):
    revision = get_description(client, book_url)["revision"]
    api.change(book_file, lambda book: api.edit(book, 1, "limit", "From the command"))
    expected_content = book_file.read_bytes()
    body = {"action": action, "target_id": small_book.spells[0].id, "revision": revision}
    assert client.post(f"{book_url}/change", json=body).status_code == 409
    assert book_file.read_bytes() == expected_content


def test_cast_accepts_dice_notation_and_rejects_rerolled_spell(client, book_file, book_url):
    spell_id, spell = next(iter(get_description(client, book_url)["spells"].items()))
    body = {
        "spell_id": spell_id,
        "revision": spell["revision"],
        "values": {"d100": "00", "bonus": "+1", "d6": "2"},
    }
    assert client.post(f"{book_url}/cast", json=body).json["spell"] == spell["name"]
    api.change(book_file, lambda book: api.reroll(book, book.get_page_number(spell_id)))
    assert client.post(f"{book_url}/cast", json=body).status_code == 409


@pytest.mark.usefixtures("html_renderer")
def test_change_reprints_pdfs_with_last_printed_layout(client, repository, one_spell_directory):
    book_file = one_spell_directory / "book.json"
    book_url = f"/api/records/{get_record_id(book_file)}"
    api.print_book(book_file, low_ink=True)
    assert get_description(client, book_url)["saved_layout"]["low_ink"]
    original_pdf = book_file.with_name("handout.pdf").read_bytes()
    post_add_spell(client, book_url)
    repository.reprints.wait_for_reprints()
    assert book_file.with_name("handout.pdf").read_bytes() != original_pdf


def test_reprint_holds_the_lock_and_reports_failure(client, repository, book_file, book_url, monkeypatch):
    def raise_lock_error(*_):
        try:
            with FileLock(book_file.with_name(".book.json.lock"), timeout=0):
                pass
        except Timeout:
            raise api.GrimoireError("the lock is held") from None

    monkeypatch.setattr(BookTransaction, "refresh_pdfs", raise_lock_error)
    post_add_spell(client, book_url)
    repository.reprints.wait_for_reprints()
    assert get_description(client, book_url)["warning"].endswith("not reprinted: the lock is held")


@pytest.mark.parametrize(
    ("kind", "download_name"),
    mark_sweep_cases(
        [
            ("spell", "cards.pdf"),
            ("familiar", "handout.pdf"),
            ("rival", "key.pdf"),
            ("stalker", "key.pdf"),
            ("scroll", "handout.pdf"),
            ("focus", "cards.pdf"),
        ],
        slice(None, None, 3),
    ),
)
@pytest.mark.usefixtures("stub_art")
def test_standalone_record_is_displayed_and_downloaded(client, kind, download_name):
    url = roll_record(client, kind)
    description = get_description(client, url)
    sheet_id = description["sheets"][-1]["id"]
    assert "<p" in client.get(f"{url}/page?view=gm&sheet={sheet_id}").json["body"]
    assert client.get(f"{url}/files/{download_name}?view=gm").data.startswith(b"%PDF")


def test_book_sheets_are_rendered_without_a_pdf(client, book_url, monkeypatch):
    monkeypatch.setattr(render_pool, "run_tasks", None)
    for sheet in get_description(client, book_url)["sheets"]:
        assert "<p" in client.get(f"{book_url}/page?view=gm&sheet={sheet['id']}").json["body"]


@pytest.mark.usefixtures("stub_art")
def test_rival_letter_is_for_the_gm_view_only(client, book_url):
    assert client.get(f"{book_url}/files/rival-handout.pdf?view=gm").data.startswith(b"%PDF")
    for path in ("files/rival-handout.pdf", "page?sheet=entity-rival"):
        assert client.get(f"{book_url}/{path}").status_code == 404


@pytest.mark.parametrize(("view", "expected_sheet_ids"), [("gm", {"key", "rival"}), ("player", set())])
def test_search_covers_only_the_sheets_of_the_view(client, book_file, book_url, view, expected_sheet_ids):
    api.change(book_file, lambda book: api.edit(book, "rival", "want", "A quagga."), pdf=False)
    assert (
        set(client.get(f"{book_url}/search?view={view}&search=quagga").json["matches"]) == expected_sheet_ids
    )


def test_rules_sheet_is_downloaded(client):
    assert client.get("/api/rules.pdf?system=token&paper=letter").data.startswith(b"%PDF")


@pytest.mark.parametrize("audience", ["player", "gm"])
def test_export_is_downloaded_as_archive(client, book_url, audience):
    response = client.get(f"{book_url}/files/homebrewery-{audience}.zip?view=gm")
    (filename,) = zipfile.ZipFile(io.BytesIO(response.data)).namelist()
    assert ("-gm." in filename) == (audience == "gm")


def test_serve_command_serves_the_page(grimoire, tmp_path):
    command = [*grimoire.program, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(url) as response:
                assert b"<title>Token Grimoire" in response.read()
        finally:
            process.terminate()
    assert process.returncode == 0


def test_script_has_its_media_type_when_js_is_registered_as_plain_text(client, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    script_url = re.search(r'src="(.+?)"', client.get("/").text)[1]
    assert client.head(script_url).mimetype == "text/javascript"


@pytest.mark.parametrize("path", ["/", "/api/records?view=gm"])
def test_documents_and_data_are_not_cached(client, path):
    assert client.get(path).cache_control.no_store


def test_port_in_use_is_reported(grimoire):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        assert f"Cannot listen on --port {port}" in grimoire.expect_error(
            "serve", "--no-browser", "--port", port
        )


@pytest.mark.usefixtures("stub_art")
def test_hoard_lots_are_downloads_of_the_gm_view_only(client):
    url = roll_record(client, "hoard", size="small")
    name = next(
        download["name"] for download in get_description(client, url)["downloads"] if download["part"]
    )
    assert client.get(f"{url}/files/{name}?view=gm").data.startswith(b"%PDF")
    assert client.get(f"{url}/files/{name}?view=player").status_code == 404


def test_ruleset_applies_to_pages_and_rules_sheet(client, book_url):
    assert "THAC0" in client.get(f"{book_url}/page?view=gm&sheet=key&ruleset=bx").text
    assert "THAC0" not in client.get(f"{book_url}/page?view=gm&sheet=key&ruleset=none").text
    assert "In Cairn" in client.get("/api/rules?ruleset=cairn").text
