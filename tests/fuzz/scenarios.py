"""For each reader: valid sample files, and the commands that read them."""

import io
import json
import random
import shlex
import shutil
from collections.abc import Callable
from contextlib import chdir, redirect_stderr, redirect_stdout
from copy import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import rtoml
from fuzz.mutation import mutate_file

from generator import api, cli
from generator.content.pack import CORPORA
from generator.services import map_files, render_jobs


class Scenario(NamedTuple):
    """`create_files` writes to the working directory, and `file_pattern` matches the files to mutate."""

    create_files: Callable[[], None]
    file_pattern: str
    commands: tuple[str, ...]
    ignored_keys: tuple[str, ...] = ()


def install_render_stubs(monkeypatch):
    """Build the HTML of each PDF and the geometry of each map, and rasterize neither."""

    def render_pdfs(filenames, create_job, layout):
        return {filename: create_job(filename).html.encode() for filename in filenames}

    monkeypatch.setattr(cli, "_is_rendering_likely", lambda arguments: False)
    monkeypatch.setattr(render_jobs, "render_pdfs", render_pdfs)
    monkeypatch.setattr(map_files, "render_map_png", lambda _: b"map")
    monkeypatch.setattr(map_files, "render_dd2vtt", lambda _: b"map")


def run_command(command):
    """Return the exit status and standard error."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as stderr:
        return cli.run_command(shlex.split(command)), stderr.getvalue()


def run_valid_commands(*commands):
    for command in commands:
        exit_status, stderr = run_command(command)
        assert exit_status == 0, f"{command}: {stderr}"


def create_samples(scenario, directory):
    directory.mkdir(parents=True)
    with chdir(directory):
        scenario.create_files()


def create_mutated_copy(scenario, sample_directory, directory, seed):
    """Copy the samples to `directory`, mutate one file, and describe the mutation."""
    rng = random.Random(seed)
    shutil.copytree(sample_directory, directory)
    path = rng.choice(sorted(directory.glob(scenario.file_pattern)))
    return f"{path.relative_to(directory)}: {mutate_file(rng, path, scenario.ignored_keys)}"


def create_campaign(system):
    run_valid_commands(
        f"campaign new game --seed fuzz --system {system}",
        "campaign add-caster game Ann",
        "campaign add-caster game Bob",
        f"book --seed fuzz --spells 3 --system {system} --out book --no-pdf",
        "edit book --familiar --field name --text Moth",
        "edit book --stalker --field name --text Hound",
        "campaign add game book",
        "campaign learn game Ann 1",
        "campaign show game book pages",
        f"campaign add-focus game Ann staff {'1' if system == 'token' else '5/1'}",
        "campaign give game Ann Moth",
        "campaign send game Bob Hound",
        f"campaign cast game Bob 1 {'--d20 2' if system == 'token' else '--dice 6,5 --sustain'}",
    )
    api.prepare_records("game", [replace(api.encounters(seed="fuzz", system=system)[0], name="Ambush")])
    run_valid_commands("campaign advance game --minutes 1 --request-id first")


def create_saved_record(command, *reroll_arguments):
    run_valid_commands(
        f"{command} --seed fuzz --out saved --no-pdf",
        *(f"reroll saved {arguments}" for arguments in reroll_arguments),
        "campaign new game --seed fuzz",
    )


def create_oneshot():
    run_valid_commands("book --seed fuzz --spells 2 --setting fantasy --tone dread --out book --no-pdf")
    create_saved_record("oneshot --from book --plot siege", "--part cast")


def create_pack(source_name, filename, entry_count=None):
    """Write a pack with a copy of the built-in file `source_name`, or its first `entry_count` entries."""
    path = Path("pack", filename)
    path.parent.mkdir(parents=True)
    Path("pack/pack.toml").write_text('format = 2\nname = "Fuzz"\n')
    data = rtoml.load(CORPORA / "core" / source_name)
    path.write_text(rtoml.dumps({"entries": data["entries"][:entry_count]} if entry_count else data), "utf-8")


def create_import_file(filename, text):
    Path(filename).write_text(text, "utf-8")
    run_valid_commands("book --seed fuzz --spells 1 --out saved --no-pdf")


CSV_SPELLS = """Name,Level,School,Range,Duration,Components,Description
Otter Call,1,Conjuration,30 feet,1 hour,"V, S","An otter arrives, and carries 2 pounds."
Damp Match,cantrip,Evocation,Touch,Instant,V,A wet match lights.
"""
MARKDOWN_SPELLS = """# Level 1

## Otter Call
*1st-level conjuration*

**Range:** 30 feet
**Duration:** 1 hour

An otter arrives.

- It carries 2 pounds.

## Damp Match
Range: Touch

A wet match lights.
"""
JSON_SPELLS = json.dumps(
    {
        "results": [
            {
                "name": "Otter Call", "level": 1, "desc": ["An otter arrives.", "It carries 2 pounds."],
                "school": {"name": "Conjuration"}, "components": ["V", "M"], "material": "a fish",
                "area_of_effect": {"type": "cone", "size": 15}, "concentration": True, "duration": "1 hour",
                "dc": {"dc_type": {"name": "DEX"}, "dc_success": "half"}, "higher_level": ["Two otters."],
            },
            {
                "name": "Damp Match", "description": "A wet match lights.", "drawback": "It smokes.",
                "costs": ["One match.", "Two.", "A box.", "A log.", "A pond."], "rulings": ["No heat."],
                "components": {"verbal": True, "material": False}, "limit": "Once a day.",
            },
        ]
    },
    indent=1,
)  # fmt: skip

_CAMPAIGN_COMMANDS = tuple(
    f"campaign {subcommand} game {arguments}"
    for subcommand, _, arguments in (
        command.partition(" ")
        for command in (
            "status", "log", "sheet --pdf sheet.pdf", "advance --minutes 1 --request-id first", "undo",
            "cast Ann 1", "cast Bob 2", "pay Ann", "set Bob --unlock", "learn Bob 2", "forget Ann 1", "delay 1",
            "add book", "show book cover 2", "send Ann Hound", "print Ambush --pdf out.pdf", "purify Bob", "clear 1",
            "revive 2", "publish 3", "advance --days 40", "rest --pay", "take Ann familiar", "give Bob Moth",
            "world --ruleset 5e", "resolve 2", "remove-caster Bob", "status --json", "sheet",
        )
    )
)  # fmt: skip
_CAMPAIGN_COMMANDS += ("stalker --campaign game", "spell --campaign game")
_EXPORT_COMMANDS = tuple(
    f"export saved --to {export_format} --for {audience} --out {export_format}"
    for export_format, audience in (("markdown", "gm"), ("foundry", "gm"), ("homebrewery", "player"))
)
_SAVED_COMMANDS = ("print saved --ruleset 5e", *_EXPORT_COMMANDS, "campaign add game saved")
_BOOK_COMMAND = "book --seed fuzz --spells 2 --out book"
# Their readers are those of a book, which has its own scenarios.
_BOOK_KEYS = ("book", "rival", "stalker", "familiar", "scroll", "spells", "owners", "patrons")


def build_reroll_commands(*part_names):
    return tuple(f"reroll saved --part {part_name}" for part_name in part_names)


def build_pack_scenario(source_name, filename, *commands, entry_count=None):
    commands = (
        "pack check pack --rolls 0",
        *(command.replace("PACK", "--pack pack") for command in commands),
    )
    return Scenario(partial(create_pack, source_name, filename, entry_count), f"pack/{filename}", commands)


def build_import_scenario(filename, text):
    commands = (
        f"{_BOOK_COMMAND} --import {filename}",
        f"add saved --import {filename}",
        f"book --seed fuzz --system plebeian --import {filename} --out plebeian --no-pdf",
        "cast plebeian 1 --cost 2",
        "reroll book --spell 1",
    )
    return Scenario(partial(create_import_file, filename, text), filename, commands)


_create_encounter = partial(create_saved_record, "encounter --kind rival", "--part people")
_create_hoard = partial(create_saved_record, "hoard --size small", "--part catch")
_UNDO_PATTERN, _UNDO_COMMANDS = "saved/.*.undo/*", ("undo saved", "print saved")

SAVED_FILE_SCENARIOS = {
    "token-campaign": Scenario(partial(create_campaign, "token"), "game/campaign.json", _CAMPAIGN_COMMANDS),
    "plebeian-campaign": Scenario(
        partial(create_campaign, "plebeian"), "game/campaign.json", _CAMPAIGN_COMMANDS
    ),
    "campaign-log": Scenario(
        partial(create_campaign, "token"),
        "game/log/00001[0-3].json",
        ("campaign world game --ruleset bx", *_CAMPAIGN_COMMANDS[1:4], *["campaign undo game"] * 6),
    ),
    "campaign-records": Scenario(partial(create_campaign, "plebeian"), "game/records/*", _CAMPAIGN_COMMANDS),
    "encounter": Scenario(
        _create_encounter,
        "saved/encounter.json",
        (
            *_SAVED_COMMANDS,
            *build_reroll_commands("people", "treasure", "map", "subject", "site", "situation"),
        ),
    ),
    "hoard": Scenario(
        _create_hoard,
        "saved/hoard.json",
        (*_SAVED_COMMANDS, "print saved --lot 1", *build_reroll_commands("catch", "lot-1", "owner")),
        _BOOK_KEYS,
    ),
    "oneshot": Scenario(
        create_oneshot,
        "saved/oneshot.json",
        (
            "reveal saved --all",
            *_SAVED_COMMANDS,
            *build_reroll_commands("cast", "characters", "map"),
            "reroll saved --spell 1",
        ),
        _BOOK_KEYS,
    ),
    "book-undo": Scenario(
        partial(create_saved_record, "book --spells 2", "--spell 1"), _UNDO_PATTERN, _UNDO_COMMANDS
    ),
    "encounter-undo": Scenario(_create_encounter, _UNDO_PATTERN, _UNDO_COMMANDS),
    "oneshot-undo": Scenario(create_oneshot, _UNDO_PATTERN, _UNDO_COMMANDS, _BOOK_KEYS[1:]),
}
PACK_SCENARIOS = {
    "site": build_pack_scenario(
        "sites/shop.toml", "sites/sample.toml", "encounter --seed fuzz PACK --site sample --pdf out.pdf"
    ),
    "symbols": build_pack_scenario(
        "tables/symbols.toml",
        "tables/symbols.toml",
        "encounter --seed fuzz PACK --site shop --pdf out.pdf",
        entry_count=12,
    ),
    "situation": build_pack_scenario(
        "situations/bed-four.toml",
        "situations/sample.toml",
        "encounter --seed fuzz PACK --situation sample --pdf out.pdf",
        "list situations PACK",
    ),
    "plot": build_pack_scenario(
        "plots/siege.toml", "plots/sample.toml", "oneshot --seed fuzz PACK --plot sample --hours 5 --out out"
    ),
    "premise": build_pack_scenario(
        "premises/anyone-up.toml",
        "premises/sample.toml",
        "book --seed fuzz PACK --premise sample --spells 6 --out book",
        "list premises PACK",
    ),
    "object": build_pack_scenario("objects/abacus.toml", "objects/sample.toml", "pack sheet pack"),
    "plates": build_pack_scenario(
        "tables/plates.draw-1.toml",
        "tables/plates.toml",
        f"{_BOOK_COMMAND} PACK --effect accidents/owed-injury",
        entry_count=2,
    ),
}
IMPORT_SCENARIOS = {
    "csv": build_import_scenario("spells.csv", CSV_SPELLS),
    "markdown": build_import_scenario("spells.md", MARKDOWN_SPELLS),
    "json": build_import_scenario("spells.json", JSON_SPELLS),
}
SCENARIOS = SAVED_FILE_SCENARIOS | PACK_SCENARIOS | IMPORT_SCENARIOS
