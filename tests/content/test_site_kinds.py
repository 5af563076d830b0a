"""Validation of site kinds, and the commands that show them."""

import pytest
from PIL import Image

from generator import api

ROOM_TEMPLATE = (
    '[[rooms]]\nid = "{}"\nname = "Room"\ndescriptions = "Bare boards."\nroles = ["{}"]\nexits = {{ {} }}\n'
)
FEATURE_TEMPLATE = (
    '[[features]]\nid = "f{}"\nname = "Chest"\nroom = "hall"\nsymbol = "chest"\ntext = "It deals #harm#."\n'
)
LODGE = """
name = "Lodge"
about = "A small lodge."
entrances = [{ name = "the door", room = "porch" }, { name = "the back door", room = "shed" }]
plans = [{ grid = "porch hall den\\nshed hall nook" }]
""" + "".join(
    [
        ROOM_TEMPLATE.format("porch", "entrance", 'hall = "door"'),
        ROOM_TEMPLATE.format("hall", "main", 'den = "arch", shed = "locked"'),
        ROOM_TEMPLATE.format("den", "private", 'nook = "open"'),
        ROOM_TEMPLATE.format("shed", "store", ""),
        ROOM_TEMPLATE.format("nook", "service", ""),
        *map(FEATURE_TEMPLATE.format, range(6)),
    ]
)


def write_pack(directory, site_text):
    (directory / "sites").mkdir()
    (directory / "pack.toml").write_text('name = "Test"')
    (directory / "sites" / "lodge.toml").write_text(site_text)
    return directory


def test_valid_kind_has_no_errors(tmp_path):
    assert api.check_pack(write_pack(tmp_path, LODGE)) == []


@pytest.mark.parametrize(
    ("old_text", "new_text", "message"),
    [
        ('hall = "door"', 'hal = "door"', "unknown room 'hal'"),
        ('hall = "door"', 'nook = "door"', "must be adjacent"),
        ('hall = "door"', 'hall = "stairs"', "on two levels"),
        ('nook = "open"', "", "rooms.nook: unreachable"),
        ('"private"', '"main"', "role 'private'"),
        ('"service"', '"hidden"', "must be 'secret'"),
        ('"chest"', '"chets"', "Did you mean 'chest'?"),
        ("shed hall nook", "shed hall", "row 2 has 2 columns"),
        ("shed hall nook", "shed hall | nook", "row 2 has 2 levels"),
        ("shed hall nook", "shed nook hall", "not contiguous"),
        ('id = "hall"', 'id = "hall"\ndepth = 40', "over the limit of 48 by 30"),
        ('id = "nook"', 'id = "nook"\nwidth = 41', "less than or equal to 40"),
    ],
)
def test_invalid_kind_is_reported(tmp_path, old_text, new_text, message):
    errors = api.check_pack(write_pack(tmp_path, LODGE.replace(old_text, new_text)))
    assert message in "\n".join(errors)
    assert "lodge.toml" in errors[0]


def test_list_includes_pack_kind(grimoire_in_process, tmp_path):
    entries = grimoire_in_process.run_json("list", "sites", "--pack", write_pack(tmp_path, LODGE))
    assert {"lodge", "crypt"} <= {entry["id"] for entry in entries}


def test_sheet_draws_pack_kind(grimoire_in_process, tmp_path):
    grimoire_in_process("pack", "sheet", write_pack(tmp_path, LODGE), "--site", "lodge")
    with Image.open(tmp_path / "sheet.png") as image:
        assert image.getextrema() == (0, 255)


def test_sheet_rejects_unknown_kind(grimoire_in_process):
    assert "Did you mean 'crypt'?" in grimoire_in_process.expect_error("pack", "sheet", "--site", "cript")
