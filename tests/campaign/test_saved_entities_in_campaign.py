"""Saved encounters and hoards join a campaign through the command."""

import json

import pytest

from generator import api


@pytest.fixture
def campaign_directory(tmp_path):
    api.create_campaign(tmp_path / "campaign", "token")
    return tmp_path / "campaign"


def list_source_kinds(campaign_directory):
    return [
        source["kind"]
        for source in json.loads((campaign_directory / "campaign.json").read_bytes())["sources"]
    ]


@pytest.mark.parametrize("arguments", [("hoard", "--size", "small"), ("encounter",)])
def test_saved_entity_is_prepared_in_campaign(grimoire_in_process, campaign_directory, arguments):
    grimoire_in_process(
        *arguments, "--seed", "1", "--campaign", campaign_directory, "--out", "saved", "--no-pdf"
    )
    assert list_source_kinds(campaign_directory) == [arguments[0]]


def test_add_accepts_an_encounter_directory(grimoire_in_process, campaign_directory):
    grimoire_in_process("encounter", "--seed", "1", "--out", "saved", "--no-pdf")
    grimoire_in_process("campaign", "add", campaign_directory, "saved")
    assert list_source_kinds(campaign_directory) == ["encounter"]
