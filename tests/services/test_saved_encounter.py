"""A saved encounter, through the command and the HTTP interface."""

import json

import pytest

from generator import api
from generator.web.app import create_app
from generator.web.repository import BookRepository

pytestmark = pytest.mark.usefixtures("stub_renderer")


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir() if not path.name.startswith(".")}


def test_reroll_and_undo_update_the_map_files(grimoire_in_process, tmp_path):
    grimoire_in_process("encounter", "--seed", "saved", "--out", "night")
    original_files = read_files(tmp_path / "night")
    assert sorted(original_files) == ["encounter.json", "handout.pdf", "key.pdf", "map.dd2vtt", "map.png"]
    grimoire_in_process("reroll", "night", "--part", "map")
    rerolled_files = read_files(tmp_path / "night")
    assert [name for name in original_files if rerolled_files[name] == original_files[name]] == []
    grimoire_in_process("undo", "night")
    assert read_files(tmp_path / "night") == original_files


def test_json_has_the_situation_and_the_room_graph(grimoire_in_process):
    (encounter,) = grimoire_in_process.run_json("encounter", "--seed", "json", "--situation", "grave-goods")
    rooms = encounter["site"]["rooms"]
    assert encounter["situation_id"] == "grave-goods"
    assert {room_id for room in rooms for room_id in room["exits"]} == {room["id"] for room in rooms}


def test_unknown_room_in_an_edited_file_is_reported(grimoire_in_process, tmp_path):
    (path,) = api.save_entity(api.encounters(1, "edited")[0], tmp_path / "night", pdf=False)
    record_data = json.loads(path.read_bytes())
    record_data["entity"]["people"][0]["room_id"] = "nowhere"
    path.write_text(json.dumps(record_data), "utf-8")
    assert "has room_id 'nowhere'" in grimoire_in_process.expect_error("print", "night")


def test_browser_gives_players_only_the_map(tmp_path):
    client = create_app(BookRepository(tmp_path, {})).test_client()
    record_id = client.post("/api/roll", json={"generator": "encounter", "options": {"site": "crypt"}}).json[
        "id"
    ]
    url = f"/api/records/{record_id}"
    assert [sheet["id"] for sheet in client.get(f"{url}?view=player").json["sheets"]] == ["map"]
    assert client.get(f"{url}/files/map.png?view=player").data.startswith(b"\x89PNG")
    assert json.loads(client.get(f"{url}/files/map.dd2vtt?view=player").data)["line_of_sight"]
    assert client.get(f"{url}/files/key.pdf?view=player").status_code == 404
