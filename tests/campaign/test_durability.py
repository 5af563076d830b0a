"""No casting is lost or recorded twice, whatever happens to the process or the files."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from generator import api
from generator.storage.campaign_store import CampaignStore

CAST_OPTIONS = {"take_one": True, "d6": [3]}
# Exits without any clean-up, as a killed process does, just before the rename whose index is argv[2].
KILLED_CAST_PROGRAM = """
import itertools, os, sys
from generator import api

indexes, replace_file = itertools.count(), os.replace
os.replace = lambda *paths: os._exit(9) if next(indexes) == int(sys.argv[2]) else replace_file(*paths)
api.change_campaign(sys.argv[1], "cast", "Ann", 1, take_one=True, request_id="cast")
os._exit(9)
"""


def cast_spell(directory, request_id=None):
    return api.change_campaign(directory, "cast", "Ann", 1, request_id=request_id, **CAST_OPTIONS)


def get_toll(directory):
    return api.get_campaign_status(directory).casters[0].toll


def count_castings(directory):
    return sum(change.entry.action == "cast" for change in api.read_campaign_log(directory, 100))


@pytest.mark.parametrize("rename_index", [1, 2, 3])
def test_retry_after_killed_process_records_one_casting(plebeian_campaign, rename_index):
    process = subprocess.run(
        [sys.executable, "-c", KILLED_CAST_PROGRAM, plebeian_campaign, str(rename_index)]
    )
    assert process.returncode == 9
    is_committed = rename_index == 3
    assert get_toll(plebeian_campaign) == is_committed
    api.change_campaign(plebeian_campaign, "note", "This entry may take the number of the lost one.")
    assert cast_spell(plebeian_campaign, "cast").is_repeat == is_committed
    assert get_toll(plebeian_campaign) == 1
    assert count_castings(plebeian_campaign) == 1


def test_concurrent_commands_and_threads_record_each_request_once(plebeian_campaign, grimoire):
    arguments = ("campaign", "cast", plebeian_campaign, "Ann", 1, "--take-1", "--d6", 3, "--request-id")
    with ThreadPoolExecutor(8) as executor:
        commands = [executor.submit(grimoire, *arguments, request_id) for request_id in ("a", "a", "b")]
        calls = [executor.submit(cast_spell, plebeian_campaign, str(index // 2)) for index in range(24)]
        for future in (*commands, *calls):
            future.result()
    assert get_toll(plebeian_campaign) == 14
    assert count_castings(plebeian_campaign) == 14


def test_repeated_request_stays_undone(plebeian_campaign):
    first_change = cast_spell(plebeian_campaign, "cast")
    for _ in range(2):
        api.undo_campaign(plebeian_campaign, request_id="undo")
    assert cast_spell(plebeian_campaign, "cast").entry.number == first_change.entry.number
    assert get_toll(plebeian_campaign) == 0
    assert len(api.get_campaign_status(plebeian_campaign).books) == 1


def test_request_id_of_another_action_is_a_conflict(plebeian_campaign):
    cast_spell(plebeian_campaign, "shared")
    with pytest.raises(api.ConflictError, match="used for the action cast"):
        api.change_campaign(plebeian_campaign, "advance", request_id="shared")


def test_undo_of_unexpected_entry_is_a_conflict(plebeian_campaign):
    number = cast_spell(plebeian_campaign).entry.number
    cast_spell(plebeian_campaign)
    with pytest.raises(api.ConflictError):
        api.undo_campaign(plebeian_campaign, expected=number)


def test_casting_and_status_do_not_read_the_log(plebeian_campaign, monkeypatch):
    monkeypatch.delattr(CampaignStore, "load_entry")
    monkeypatch.delattr(Path, "iterdir")
    cast_spell(plebeian_campaign, "new")
    assert get_toll(plebeian_campaign) == 1


def test_status_imports_no_content_or_generation(plebeian_campaign):
    program = (
        "import sys; from generator import cli; cli.run_command(['campaign', 'status', sys.argv[1]]); "
        "print([name for name in sys.modules if name.startswith(('generator.content', 'generator.generation'))])"
    )
    output = subprocess.check_output([sys.executable, "-c", program, plebeian_campaign], text=True)
    assert output.splitlines()[-1] == "[]"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "upgrade token-grimoire"),
        ({"day": 0}, "day: "),
        ({"casters": [{"name": "Ann", "taint": 7}]}, "taint"),
        ({"casters": [{"name": "Ann"}, {"name": "ANN"}]}, "duplicate name"),
        ({"casters": [{"name": "Ann", "foci": {"orb": {"name": "Orb", "powers": [1, 2]}}}]}, "powers"),
        (
            {"sources": [{"id": "a", "kind": "book", "title": "A", "identity": "", "digest": "../a"}]},
            "digest",
        ),
    ],
)
def test_invalid_campaign_file_is_rejected(tmp_path, changes, message):
    api.create_campaign(tmp_path)
    path = tmp_path / "campaign.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))
    with pytest.raises(api.GrimoireError, match=f"campaign.json: .*{message}"):
        api.get_campaign_status(tmp_path)


def test_taint_typed_into_the_file_fades(token_campaign):
    path = token_campaign / "campaign.json"
    path.write_text(path.read_text("utf-8").replace('"taint": 0', '"taint": 1'), "utf-8")
    api.change_campaign(token_campaign, "advance", days=2)
    assert api.get_campaign_status(token_campaign).casters[0].taint == 0
