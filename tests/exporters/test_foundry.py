import io
import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from sample_oneshots import generate_site_oneshot
from sample_sites import generate_sample_site

from generator import api
from generator.exporters.foundry.documents import Module
from generator.exporters.foundry.markup import format_rolls
from generator.exporters.foundry.scene import build_scene
from generator.rendering.maps.png import render_map_png
from generator.rendering.pdf_writer import NoPangoError
from generator.services.export import build_export_files
from generator.views.site_map import build_gm_map, build_player_map

PROJECT_DIRECTORY = Path(__file__).parents[2]
CLI_DIRECTORY = PROJECT_DIRECTORY / "node_modules" / "@foundryvtt" / "foundryvtt-cli"
REQUIRES_CLI = pytest.mark.skipif(
    not CLI_DIRECTORY.exists() and not os.environ.get("CI"), reason="foundryvtt-cli is not installed"
)
EXTRACT_SCRIPT = """
import { extractPack } from "@foundryvtt/foundryvtt-cli";
for (const packDirectory of process.argv.slice(1)) await extractPack(packDirectory, `${packDirectory}-json`);
"""


def find_manifest(files):
    (manifest,) = [json.loads(content) for path, content in files.items() if path.endswith("/module.json")]
    return manifest


@pytest.fixture(scope="module")
def small_book():
    return api.book("foundry", spells=2)


@pytest.fixture(scope="module")
def module_directory(small_book, tmp_path_factory):
    oneshot = generate_site_oneshot("foundry", source=small_book)
    paths = api.export(oneshot, "foundry", tmp_path_factory.mktemp("modules"), audience="gm")
    return next(path.parent for path in paths if path.name == "module.json")


@pytest.fixture(scope="module")
def extracted_packs(module_directory):
    """The documents of each pack of a one-shot's module, as Foundry's command-line tool reads them."""
    packs = json.loads((module_directory / "module.json").read_bytes())["packs"]
    pack_directories = [module_directory / pack["path"] for pack in packs]
    command = ["node", "--input-type=module", "--eval", EXTRACT_SCRIPT, *pack_directories]
    subprocess.run(command, cwd=PROJECT_DIRECTORY, check=True)
    return {
        directory.name: [json.loads(path.read_bytes()) for path in Path(f"{directory}-json").iterdir()]
        for directory in pack_directories
    }


@REQUIRES_CLI
@pytest.mark.sweep
def test_foundry_cli_reads_every_pack_and_every_reference_resolves(extracted_packs, module_directory):
    journals, (scene,) = extracted_packs["journal"], extracted_packs["scenes"]
    pages = [page for journal in journals for page in journal["pages"]]
    assert len(journals) == 3
    assert {page["type"] for page in pages} == {"text", "image"}
    assert {page["ownership"]["default"] for page in pages} == {0}
    assert all(len(wall["c"]) == 4 for wall in scene["walls"])
    assert all(result["name"] for table in extracted_packs["tables"] for result in table["results"])

    pack_json = json.dumps(extracted_packs)
    image_paths = set(re.findall(rf"modules/{module_directory.name}/(images/[\w.]+)", pack_json))
    assert image_paths == {f"images/{path.name}" for path in (module_directory / "images").iterdir()}
    ids = re.findall(r'"_id": "([A-Za-z0-9]{16})"', pack_json)
    assert len(set(ids)) == pack_json.count('"_id"')
    linked_ids = set(re.findall(r'(?:@UUID\[|"documentUuid": ")[\w.-]*\.(\w+)', pack_json))
    assert len(linked_ids) > 5
    assert linked_ids <= set(ids)


@pytest.mark.usefixtures("stub_export_images")
@pytest.mark.parametrize(("audience", "expected_access"), [("player", "OBSERVER"), ("gm", "NONE")])
def test_manifest_lists_packs_with_the_audience_ownership(small_book, audience, expected_access):
    files = build_export_files(api.edit(small_book, "book", "title", "Книга <b>"), "foundry", audience)
    manifest = find_manifest(files)
    assert re.fullmatch("[a-z0-9-]+", manifest["id"])
    assert "<" not in manifest["title"]
    assert [pack["type"] for pack in manifest["packs"]] == ["JournalEntry", "RollTable"]
    for pack in manifest["packs"]:
        assert f"{manifest['id']}/{pack['path']}/CURRENT" in files
        assert {pack["ownership"]["PLAYER"], pack["ownership"]["TRUSTED"]} == {expected_access}


@pytest.mark.usefixtures("stub_export_images")
def test_gm_manifest_does_not_name_the_encounter(tmp_path):
    (encounter,) = api.encounters(1, "foundry")
    files = api.export(encounter, "foundry", tmp_path, audience="gm")
    assert encounter.name not in next(path for path in files if path.name == "module.json").read_text("utf-8")


@pytest.mark.usefixtures("stub_export_images")
@pytest.mark.parametrize("audience", ["player", "gm"])
def test_spell_table_results_have_a_name_and_only_public_text(small_book, audience):
    files = build_export_files(small_book, "foundry", audience)
    (table,) = [json.loads(content) for path, content in files.items() if path.endswith(".table.json")]
    assert table["formula"] == "1d2"
    assert [result["range"] for result in table["results"]] == [[1, 1], [2, 2]]
    for result, spell in zip(table["results"], small_book.spells, strict=True):
        assert result["name"] == spell.name
        assert result["description"] == f"<p><em>{spell.patron}, {spell.epithet}</em></p>"


def test_module_without_a_pdf_renderer_has_opaque_plates_and_a_notice(small_book, monkeypatch, caplog):
    def raise_no_renderer(*_):
        raise NoPangoError

    monkeypatch.setattr("generator.exporters.foundry.package.render_page_images", raise_no_renderer)
    files = build_export_files(small_book, "foundry")
    images = [Image.open(io.BytesIO(content)) for path, content in files.items() if "/images/" in path]
    assert [(image.mode, image.getpixel((0, 0))) for image in images] == [("L", 255)] * 3
    assert "no page pictures" in caplog.text


@pytest.mark.parametrize(
    ("text", "expected_html"),
    [
        ("Take 2d6+1, or a d4.", "Take [[/r 2d6+1]]{2d6+1}, or a [[/r d4]]{d4}."),
        ("1d8−1 damage", "[[/r 1d8-1]]{1d8−1} damage"),
        ("1d6 + 1d4", "[[/r 1d6]]{1d6} + [[/r 1d4]]{1d4}"),
        ("[1d6]", "[<span></span>[[/r 1d6]]{1d6}]"),
        ("on d6s, by Ad4, seed-d20", "on d6s, by Ad4, seed-d20"),
    ],
)
def test_dice_formulas_become_inline_rolls(text, expected_html):
    assert format_rolls(text) == expected_html


@pytest.fixture(scope="module")
def site():
    """A site with both a locked and a secret door."""
    sites = (generate_sample_site("crypt", seed) for seed in range(100))
    return next(site for site in sites if (gm_map := build_gm_map(site)).secret_doors and gm_map.locked_doors)


def test_gm_scene_has_its_secrets_in_walls_and_a_hidden_tile(site):
    gm_map, module = build_gm_map(site), Module("trial")
    scene = build_scene(gm_map, "Crypt", module)
    background = module.image_files[scene["background"]["src"].removeprefix("modules/trial/")]
    assert background == render_map_png(gm_map.plan)
    assert Image.open(io.BytesIO(background)).size == (scene["width"], scene["height"])
    assert sum(wall["door"] == 2 for wall in scene["walls"]) == len(gm_map.secret_doors)
    assert sum(wall["ds"] == 2 for wall in scene["walls"]) == len(gm_map.locked_doors)
    assert [tile["hidden"] for tile in scene["tiles"]] == [True]


@pytest.mark.usefixtures("stub_export_images")
def test_player_scene_has_only_walls_and_closed_doors(site):
    scene = build_scene(build_player_map(site), "Crypt", Module("trial"))
    assert {(wall["door"], wall["ds"]) for wall in scene["walls"]} == {(0, 0), (1, 0)}
    assert scene["tiles"] == []


@pytest.mark.usefixtures("stub_export_images")
def test_a_wall_separates_adjacent_levels():
    scene = build_scene(build_player_map(generate_sample_site("boat", 0)), "Boat", Module("trial"))
    coordinates = [wall["c"] for wall in scene["walls"]]
    (divider_x,) = [x for x, top, _, bottom in coordinates if (top, bottom) == (0, scene["height"])]
    assert sum(min(x0, x1) <= divider_x <= max(x0, x1) for x0, _, x1, _ in coordinates) == 1
