"""The shelf's routes: listing, removal, restoration, import and uploads."""

import io

import pytest
from PIL import Image

from generator import api
from generator.web.shelf import get_record_id


def list_records(client, key="records"):
    return client.get("/api/records?view=gm").json[key]


def remove_record(client, record_id):
    return client.post(f"/api/records/{record_id}/remove")


def test_summary_follows_a_change_to_the_file(client, directory):
    assert list_records(client)[0]["system"] == "token"
    api.change(directory, lambda book: api.edit(book, 1, "name", "Quagga"), pdf=False)
    assert list_records(client)[0]["spell_names"][0] == "Quagga"


@pytest.mark.parametrize("content", ["[]", "{", '{"title": 1, "spells": 3}', '{"title": "", "book": 3}'])
def test_malformed_file_is_not_listed(client, directory, content):
    (directory / "book.json").write_text(content)
    assert list_records(client) == []


def test_removed_book_is_restored_whole_beside_its_replacement(client, small_book, directory):
    (directory / "notes.txt").write_text("Mine")
    removed_id = remove_record(client, get_record_id(directory / "book.json")).json["id"]
    assert list_records(client) == []
    assert client.get("/api/records?view=player").json["removed"] == []
    api.save(small_book, directory, pdf=False)
    client.post(f"/api/removed/{removed_id}/restore")
    assert (directory.with_name("book-2") / "notes.txt").read_text() == "Mine"
    assert list_records(client, "removed") == []


def test_standalone_record_is_removed_alone_and_restored(client):
    record_id = client.post("/api/roll", json={"generator": "rival", "options": {"count": "2"}}).json["id"]
    removed_id = remove_record(client, record_id).json["id"]
    assert len(list_records(client)) == 1
    assert client.post(f"/api/removed/{removed_id}/restore").json["id"] == record_id


def test_directory_with_a_campaign_is_not_removed(client, directory):
    api.create_campaign(directory)
    assert "holds a campaign" in remove_record(client, get_record_id(directory / "book.json")).json["error"]


@pytest.mark.parametrize("content", [b"{", b"[]", b'{"format": 2}', b'{"entity": 1}'])
def test_invalid_import_names_the_file_and_saves_nothing(client, tmp_path, content):
    assert client.post("/api/records?filename=mine.json", data=content).json["error"].startswith("mine.json")
    assert list(tmp_path.iterdir()) == []


def test_upload_stays_in_the_output_directory(client, tmp_path):
    upload_id = client.post("/api/uploads?filename=../../titles.txt", data=b"One").json["id"]
    assert (tmp_path / ".uploads" / upload_id / "titles.txt").read_bytes() == b"One"


def test_uploaded_picture_replaces_a_plate(client, small_book, directory):
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
    upload_id = client.post("/api/uploads?filename=a.png", data=picture.getvalue()).json["id"]
    url = f"/api/records/{get_record_id(directory / 'book.json')}"
    body = {"action": "picture", "target_id": small_book.spells[0].id, "text": upload_id}
    client.post(f"{url}/change", json=body | {"revision": client.get(f"{url}?view=gm").json["revision"]})
    assert api.load(directory).spells[0].picture
