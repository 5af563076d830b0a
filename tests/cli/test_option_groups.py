"""A grouped command builds only the options that its command line uses."""

import inspect

import pytest
import typer

from generator.cli.app import build_app
from generator.cli.generation import create_generator_command


def list_parameter_names(*command_line):
    return set(inspect.signature(create_generator_command("spell").build_callback(command_line)).parameters)


def test_unused_options_are_omitted():
    assert list_parameter_names("spell", "--json", "--party-level=3") == {"json", "party_level"}


@pytest.mark.parametrize("flag", ["--help", "-h", "--sed", "--from"])
def test_flag_that_is_not_a_parameter_name_keeps_every_option(flag):
    assert list_parameter_names("spell", "--json", flag) == list_parameter_names()


@pytest.mark.parametrize("command_name", typer.main.get_command(build_app(["--help"])).commands)
def test_no_flag_is_spelled_like_another_parameter(command_name):
    """That parameter would be built in place of the flag's own."""
    parameters = typer.main.get_command(build_app([command_name, "--help"])).commands[command_name].params
    ambiguous_flags = [
        flag
        for parameter in parameters
        for flag in (*parameter.opts, *parameter.secondary_opts)
        for other_parameter in parameters
        if other_parameter is not parameter
        and flag.removeprefix("--").replace("-", "_") == other_parameter.name
    ]
    assert not ambiguous_flags
