"""Random campaigns agree with an independent model after every change, refusal and undo."""

import pickle
import random
from contextlib import nullcontext

import pytest
from campaign_books import build_campaign_book, start_campaign
from campaign_model import PlebeianModel, TokenModel

from generator import api
from generator.model.campaign import Campaign, LogEntry
from generator.services import campaign as campaign_service
from generator.services import campaign_casting, campaign_encounters, campaign_reports
from generator.storage.campaign_store import CampaignStore

MODELS = {"token": TokenModel, "plebeian": PlebeianModel}
UNDO_PROBABILITY = 0.12


class MemoryStore(CampaignStore):
    """Keeps campaign.json and the log as bytes, which every change parses again."""

    def __init__(self):
        super().__init__("memory")
        self.files = {}

    def has_campaign(self):
        return True

    def acquire_lock(self):
        return nullcontext()

    def load_campaign(self):
        return Campaign.model_validate_json(self.files["campaign"])

    def load_entry(self, number):
        return LogEntry.model_validate_json(self.files[number])

    def commit_change(self, campaign, entry):
        self.files |= {"campaign": campaign.model_dump_json(), entry.number: entry.model_dump_json()}


def describe_status(status):
    """Return `status` in the form of `CampaignModel.describe_state`."""
    casters = [
        (
            caster.taint,
            caster.fade_day,
            caster.next_roll_modifier,
            caster.toll,
            caster.locked_spells,
            caster.conditions,
            sum(focus["stored"] for focus in caster.foci),
            caster.familiar and (caster.familiar["due_day"], caster.familiar["miss_count"]),
        )
        for caster in status.casters
    ]
    (rival,) = status.rivals
    return {
        "time": f"day {status.day}, {status.time}",
        "casters": casters,
        "consequences": {
            entry["id"]: (entry["kind"], entry["caster"], entry["due_day"] or entry["toll"] or None)
            for entry in status.consequences
        },
        "stalkers": {
            entry["id"]: (entry["caster"], entry["arrival"], entry["has_arrived"])
            for entry in status.stalkers
        },
        "rival_day": rival["next_day"] if rival["next_step"] else None,
        "spells": [
            spell["scroll"]["toll"] if spell["scroll"] else spell["status"]
            for spell in status.books[0]["spells"]
        ],
    }


def play_campaign(directory, system, seed, step_count):
    rng, model, snapshots = random.Random(seed), MODELS[system](), []
    for step in range(step_count):
        if snapshots and rng.random() < UNDO_PROBABILITY:
            model, request = pickle.loads(snapshots.pop()), "undo"
            api.undo_campaign(directory)
        else:
            snapshot = pickle.dumps(model)
            (name,) = rng.choices(list(model.action_weights), list(model.action_weights.values()))
            request = getattr(model, f"play_{name}")(rng, rng.choice(model.casters))
            action, arguments, options, is_accepted = request
            with nullcontext() if is_accepted else pytest.raises(api.GrimoireError):
                api.change_campaign(directory, action, *arguments, **options)
            snapshots += [snapshot] * is_accepted
        assert describe_status(api.get_campaign_status(directory)) == model.describe_state(), (
            seed,
            step,
            request,
        )


@pytest.mark.parametrize("system", MODELS)
def test_campaign_on_disk_agrees_with_model(tmp_path, system):
    play_campaign(start_campaign(tmp_path, system), system, "disk", 60)


@pytest.mark.parametrize("campaign_count", [10, pytest.param(1_000, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("system", MODELS)
def test_campaigns_in_memory_agree_with_model(monkeypatch, system, campaign_count):
    store = MemoryStore()
    for module in (campaign_service, campaign_reports):
        monkeypatch.setattr(module, "CampaignStore", lambda path: store)
    monkeypatch.setattr(
        campaign_casting, "generate_called_stalker", lambda *_: build_campaign_book(system).stalker
    )
    monkeypatch.setattr(campaign_encounters, "prepare_arrival_encounters", lambda _: None)
    start_campaign("memory", system)
    initial_files = store.files
    for seed in range(campaign_count):
        store.files = dict(initial_files)
        play_campaign("memory", system, seed, 40 if seed % 10 == 0 else 12)
