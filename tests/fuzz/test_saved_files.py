"""A corrupted book, one-shot, encounter, hoard, campaign or undo step is usable, or is rejected."""

import json

import pytest
from fuzz.mutation import corrupt_data
from fuzz.scenarios import SAVED_FILE_SCENARIOS
from fuzz.strategies import call_or_reject_example, invalid_values
from hypothesis import given, settings
from hypothesis import strategies as st
from sweeps import mark_sweep_cases

from generator import api
from generator.services import render_jobs
from generator.services.export import build_export_files


@pytest.fixture(scope="module", params=mark_sweep_cases(["token", "plebeian", "oneshot"]))
def record(request):
    if request.param == "oneshot":
        return api.oneshot("fuzz", source=api.book("fuzz", spells=1))
    return api.book("fuzz", spells=2, system=request.param)


@pytest.mark.usefixtures("stub_export_images")
@settings(max_examples=8)
@given(location_seed=st.integers(0, 10**6), value=invalid_values | st.none())
def test_corrupted_record_that_loads_is_usable(tmp_path, record, location_seed, value):
    corrupted_data = corrupt_data(record.model_dump(mode="json"), location_seed, value)
    (tmp_path / "book.json").write_text(json.dumps(corrupted_data))
    loaded_record = call_or_reject_example(api.load, tmp_path)
    for audience in ("player", "gm"):
        assert build_export_files(loaded_record, "markdown", audience)
    layout = render_jobs.resolve_layout(loaded_record.layout, low_ink=True)
    assert render_jobs.build_job(render_jobs.get_pdf_filenames(loaded_record)[0], loaded_record, layout).html
    if loaded_record.kind == "book":
        assert call_or_reject_example(api.cast, loaded_record, 1).steps
        assert call_or_reject_example(api.reroll, loaded_record, 1) != loaded_record
        assert call_or_reject_example(api.reroll, loaded_record, "rival") != loaded_record


@pytest.mark.parametrize(
    "scenario_name",
    [
        name if name == "encounter-undo" else pytest.param(name, marks=pytest.mark.sweep)
        for name in SAVED_FILE_SCENARIOS
    ],
)
def test_mutated_saved_file_gives_a_result_or_a_one_line_error(fuzz_scenario, scenario_name):
    fuzz_scenario(SAVED_FILE_SCENARIOS[scenario_name])


def test_undo_error_names_the_corrupted_log_entry(tmp_path):
    api.create_campaign(tmp_path)
    api.change_campaign(tmp_path, "note", "Rain.")
    entry_data = json.loads((entry_path := tmp_path / "log/000002.json").read_text("utf-8"))
    entry_path.write_text(json.dumps(entry_data | {"previous_fields": {"day": 0}}))
    with pytest.raises(api.GrimoireError, match=r"000002\.json: day"):
        api.undo_campaign(tmp_path)
