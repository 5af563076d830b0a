"""A corrupted `--import` file is usable, or is rejected."""

import pytest
from fuzz.scenarios import IMPORT_SCENARIOS


@pytest.mark.parametrize(
    "scenario_name",
    [name if name == "csv" else pytest.param(name, marks=pytest.mark.sweep) for name in IMPORT_SCENARIOS],
)
def test_mutated_import_file_gives_a_result_or_a_one_line_error(fuzz_scenario, scenario_name):
    fuzz_scenario(IMPORT_SCENARIOS[scenario_name])
