import pytest
from fuzz.scenarios import create_mutated_copy, create_samples, install_render_stubs, run_command

CASE_COUNT = 4


@pytest.fixture
def fuzz_scenario(tmp_path, monkeypatch, stub_export_images):
    """A function that runs a scenario's commands on each of CASE_COUNT mutations. Any exception fails the test."""
    install_render_stubs(monkeypatch)

    def run_scenario(scenario):
        create_samples(scenario, tmp_path / "samples")
        for seed in range(CASE_COUNT):
            directory = tmp_path / str(seed)
            print(create_mutated_copy(scenario, tmp_path / "samples", directory, seed))
            monkeypatch.chdir(directory)
            for command in scenario.commands:
                exit_status, stderr = run_command(command)
                assert exit_status in (0, 1), stderr
                if exit_status and not command.startswith("pack check"):
                    assert stderr.startswith("grimoire: ")
                    assert stderr.count("\n") == 1

    return run_scenario
