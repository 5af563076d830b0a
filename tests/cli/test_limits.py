"""Past each limit, the real command prints one line, within 1 GB of address space."""

import json
import shlex
import shutil
import sys
from pathlib import Path
lazy import resource

import pytest
import rtoml
from PIL import Image

from generator import api
from generator.content.pack import CORPORA

pytestmark = [pytest.mark.sweep, pytest.mark.skipif(sys.platform != "linux", reason="uses RLIMIT_AS")]

CAMPAIGN, ENCOUNTER, HOARD = "game/campaign.json", "encounter/encounter.json", "hoard/hoard.json"
ONESHOT, UNDO_STEP = "oneshot/oneshot.json", "encounter/.encounter.json.undo/000001.json"
SITE, OBJECT, PLOT = "pack/sites/shop.toml", "pack/objects/abacus.toml", "pack/plots/siege.toml"
SYMBOLS = "pack/tables/symbols.toml"
CURVE = "C150-50-50 150 0 0"
_SITE_COMMAND, _IMPORT_COMMAND = "encounter --pack pack --site shop", "book --no-pdf --import {}"
COMMANDS_BY_FILENAME = {
    CAMPAIGN: "campaign status game",
    "game/log/000003.json": "campaign undo game",
    ENCOUNTER: "print encounter",
    HOARD: "print hoard",
    ONESHOT: "print oneshot",
    UNDO_STEP: "undo encounter",
    SITE: _SITE_COMMAND,
    SYMBOLS: _SITE_COMMAND,
    OBJECT: "pack sheet pack",
    PLOT: "oneshot --no-pdf --pack pack --plot siege",
    "picture.png": "edit book --spell 1 --field picture --text picture.png",
}


def limit_address_space():
    resource.setrlimit(resource.RLIMIT_AS, (1_000_000_000, 1_000_000_000))


@pytest.fixture(scope="module")
def sample_directory(tmp_path_factory):
    directory, book = tmp_path_factory.mktemp("samples"), api.book("limits", spells=1)
    api.save(book, directory / "book", pdf=False)
    api.save(api.oneshot("limits", source=book), directory / "oneshot", pdf=False)
    api.save_entity(api.encounters(seed="limits")[0], directory / "encounter", pdf=False)
    api.save_entity(api.hoard("limits", size="small"), directory / "hoard", pdf=False)
    api.create_campaign(directory / "game")
    api.change_campaign(directory / "game", "add-caster", "Ann")
    api.change_campaign(directory / "game", "add", book)
    for filename in (SITE, OBJECT, PLOT, SYMBOLS):
        (directory / filename).parent.mkdir(parents=True)
        shutil.copy(CORPORA / "core" / filename.removeprefix("pack/"), directory / filename)
    (directory / "pack/pack.toml").write_text('name = "Limits"')
    (directory / UNDO_STEP).parent.mkdir()
    return directory


@pytest.fixture
def get_refusal(grimoire, sample_directory, tmp_path, monkeypatch):
    """A function that returns the error of a command, or of the command that reads a filename."""
    shutil.copytree(sample_directory, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run_capped_command(filename=None, command=None):
        command = command or COMMANDS_BY_FILENAME.get(filename, _IMPORT_COMMAND.format(filename))
        return grimoire.expect_error(*shlex.split(command), preexec_fn=limit_address_space)

    return run_capped_command


def update_value(filename, key_path, convert_value):
    """Apply `convert_value` at the dotted `key_path`, in which `*` selects every element of a list."""

    def update_node(node, keys):
        if not keys:
            return convert_value(node)
        for key in range(len(node)) if keys[0] == "*" else [int(keys[0]) if keys[0].isdecimal() else keys[0]]:
            node[key] = update_node(node.get(key) if isinstance(node, dict) else node[key], keys[1:])
        return node

    path, codec = Path(filename), json if filename.endswith(".json") else rtoml
    path.write_text(
        codec.dumps(update_node(codec.loads(path.read_text("utf-8")), key_path.split("."))), "utf-8"
    )


def repeat_first(count):
    return lambda entries: entries[:1] * count


@pytest.mark.parametrize(
    ("filename", "expected_message"),
    [
        *((filename, "20 MB") for filename in (CAMPAIGN, ENCOUNTER, HOARD, ONESHOT, "picture.png")),
        (UNDO_STEP, "40 MB"),
        ("game/log/000003.json", "40 MB"),
        ("spells.csv", "10 MB"),
        (SITE, "20 MB"),
    ],
)
def test_oversized_file_is_refused(get_refusal, filename, expected_message):
    with Path(filename).open("wb") as file:
        file.truncate(3_000_000_000)
    assert expected_message in get_refusal(filename)


@pytest.mark.parametrize(
    ("filename", "prefix", "fragment", "count", "suffix", "expected_message"),
    [
        (UNDO_STEP, "[", "[],", 13_000_000, "0]", "2,000,000 commas"),
        (CAMPAIGN, "", "[", 100_000, "", "nesting depth"),
        (CAMPAIGN, '{"sources": [', "{},", 900_000, "{}]}", "50,000 objects"),
        (PLOT, "turns = [", "{},", 600_000, "]", "50,000 objects"),
        (PLOT, "turns = [", "0,", 900_000, "]", "500,000 values"),
        (PLOT, "turns = [", "{},", 49_000, "]", "invalid or missing values"),
        ("spells.json", "[", "{},", 3_000_000, "{}]", "2,000,000 commas"),
        ("spells.json", "[", '{"name": "A", "desc": "B"},', 300_000, "{}]", "10,000 spells"),
        ("spells.jsonl", "", "1\n", 4_900_000, "", "200,000"),
        ("spells.csv", "Name,Description\n", "\n", 9_000_000, "", "200,000"),
        ("spells.csv", "Name,Description\n", "A,B\n", 190_000, "", "10,000 spells"),
        ("spells.csv", "Name,Description", ",x", 4_000_000, "\nA,B", "The limit is 200."),
        ("spells.csv", "Name,Description\n", "A", 121, ",B", "The limit is 120."),
        ("spells.csv", "Name,Description,Range\nA,B,", "x", 401, "", "The limit is 400."),
        ("spells.json", '{"name": "A", "desc": "', "x ", 4_000_000, '"}', "The limit is 9,500."),
        ("spells.md", "# A\n", "x", 9_000_000, "", "3,000,000"),
        ("spells.md", "# A\n", "x\n", 1_000_000, "", "100,000"),
        ("spells.md", "# A\n", "[", 2_000_000, "", "30,000"),
        ("spells.md", "# A\n", "*a", 1_000_000, "", "200,000"),
        ("spells.md", "", "# A\nB\n", 10_001, "", "10,000 spells"),
    ],
)
def test_repeated_text_is_refused(get_refusal, filename, prefix, fragment, count, suffix, expected_message):
    Path(filename).write_text(prefix + fragment * count + suffix)
    assert expected_message in get_refusal(filename)


@pytest.mark.parametrize(
    ("filename", "key_path", "convert_value", "expected_message"),
    [
        (CAMPAIGN, "casters", repeat_first(21), "at most 20 items"),
        (CAMPAIGN, "sources", repeat_first(201), "at most 200 items"),
        (CAMPAIGN, "day", lambda _: 100_001, "100000"),
        (CAMPAIGN, "sources.0.title", lambda _: "x" * 10_001, "10000 characters"),
        (HOARD, "entity.lots", repeat_first(41), "at most 40 items"),
        (ONESHOT, "cast", repeat_first(101), "at most 100 items"),
        (ENCOUNTER, "entity.clock", repeat_first(101), "at most 100 items"),
        (ENCOUNTER, "entity.hook", lambda _: "x " * 9_000_000, "10,000"),
        (ENCOUNTER, "entity.site.rooms", repeat_first(13), "at most 12 items"),
        (ENCOUNTER, "entity.site.openings", repeat_first(501), "at most 500 items"),
        (ENCOUNTER, "entity.site.rooms.0.outline", repeat_first(501), "at most 500 items"),
        (ENCOUNTER, "entity.site.rooms.0.outline", lambda _: [[0, 0], [50, 0], [0, 50]], "64 by 40"),
        (ENCOUNTER, "entity.site.rooms.*.furniture", repeat_first(121), "at most 120 items"),
        (
            ENCOUNTER,
            "entity.site.symbols",
            lambda _: {str(index): {} for index in range(201)},
            "at most 200 items",
        ),
        (SITE, "rooms", repeat_first(13), "at most 12 items"),
        (SITE, "levels", repeat_first(4), "at most 3 items"),
        (SITE, "plans", repeat_first(9), "at most 8 items"),
        (SITE, "entrances", repeat_first(7), "at most 6 items"),
        (SITE, "features", repeat_first(25), "at most 24 items"),
        (SITE, "rooms.*.width", lambda _: 40, "limit of 48"),
        (PLOT, "cast", repeat_first(101), "at most 100 items"),
        (SYMBOLS, "entries.0.outline", lambda _: "M0 0" + "h1" * 900_000, "2000 characters"),
        (SYMBOLS, "entries.0.outline", lambda _: "M0 0" + CURVE * 100, "at most 2,000"),
        (SYMBOLS, "entries.0.outline", lambda _: "M0 0h999", "outside the range"),
        (OBJECT, "shapes", lambda _: [{"rect": [0, 0, 9, 9]}] * 51, "expected 5 to 50"),
        (
            OBJECT,
            "shapes",
            lambda _: [{"rect": [0, 0, 9, 9]}] * 5 + [{"line": "M0 0h9"}] * 41,
            "expected 0 to 40",
        ),
        (OBJECT, "shapes", lambda _: [{"rect": [0, 0, 9, 9], "spin": [36, 0, 0]}] * 9, "expected 0 to 300"),
        (OBJECT, "shapes", lambda _: [{"path": "M0 0" + "h9v9H0z" * 200}] * 50, "expected 0 to 60000"),
    ],
)
def test_oversized_value_is_refused(get_refusal, filename, key_path, convert_value, expected_message):
    update_value(filename, key_path, convert_value)
    assert expected_message in get_refusal(filename)


def test_map_with_too_many_furniture_points_is_refused(get_refusal):
    symbol = dict.fromkeys(("outline", "detail", "solid"), "M0 0" + CURVE * 30)
    update_value(ENCOUNTER, "entity.site.rooms.*.furniture", repeat_first(120))
    update_value(ENCOUNTER, "entity.site.symbols", lambda symbols: dict.fromkeys(symbols, symbol))
    assert "200,000" in get_refusal(ENCOUNTER)


def test_picture_with_too_many_pixels_is_refused(get_refusal):
    Image.new("1", (8_000, 8_000)).save("picture.png")
    assert "50 megapixels" in get_refusal("picture.png")


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        ("campaign advance game --days 367", "366"),
        (f"campaign add-caster game {'x' * 81}", "80"),
        (f"campaign note game {'x' * 2_001}", "2,000"),
        ("spell --campaign game --count 20000", "20"),
        ("pack sheet" + " --site shop" * 5, "at most 4"),
        ("pack sheet" + " --scene abacus" * 61, "1 to 60"),
    ],
    ids=lambda text: text[:30],
)
def test_oversized_argument_is_refused(get_refusal, command, expected_message):
    assert expected_message in get_refusal(command=command)
