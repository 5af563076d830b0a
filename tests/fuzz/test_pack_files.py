"""A corrupted pack is usable, or is rejected."""

import pytest
import rtoml
from fuzz.mutation import corrupt_data
from fuzz.scenarios import PACK_SCENARIOS, create_pack
from fuzz.strategies import invalid_values, tracery_rules
from hypothesis import given, settings
from hypothesis import strategies as st

from generator import api


@settings(max_examples=6)
@given(
    filename=st.sampled_from(["themes/flotsam.toml", "origins/tidewrack.toml", "tables/finds.toml"]),
    location_seed=st.integers(0, 10**6),
    value=invalid_values.filter(lambda value: value != 10**30) | tracery_rules,
)
def test_corrupted_pack_generates_a_book_or_fails_its_check(tmp_path_factory, filename, location_seed, value):
    api.new_pack(pack := tmp_path_factory.mktemp("pack"))
    corrupted_data = corrupt_data(rtoml.load(pack / filename), location_seed, value)
    (pack / filename).write_text(rtoml.dumps(corrupted_data), "utf-8")
    check_errors = api.check_pack(pack)
    try:
        spell_count = len(api.book("fuzz", spells=3, packs=[pack], origins=["tidewrack"]).spells)
    except api.GrimoireError:
        assert check_errors
    else:
        assert spell_count == 3


@pytest.mark.parametrize(
    "scenario_name",
    [name if name == "situation" else pytest.param(name, marks=pytest.mark.sweep) for name in PACK_SCENARIOS],
)
def test_mutated_pack_file_gives_a_result_or_a_one_line_error(fuzz_scenario, scenario_name):
    fuzz_scenario(PACK_SCENARIOS[scenario_name])


def test_plot_with_an_unknown_timeline_room_is_rejected(grimoire_in_process, tmp_path):
    create_pack("plots/siege.toml", "plots/sample.toml")
    plot_data = rtoml.load(plot_path := tmp_path / "pack/plots/sample.toml")
    for event in plot_data["timeline"]:
        event["where"]["rival"] = "nowhere"
    plot_path.write_text(rtoml.dumps(plot_data), "utf-8")
    message = grimoire_in_process.expect_error("oneshot", "--pack", "pack", "--plot", "sample", "--no-pdf")
    assert "sample.toml" in message
    assert "'nowhere'" in message
