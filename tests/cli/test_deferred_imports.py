"""A command imports only the modules that it uses."""

import subprocess
import sys

import pytest

from generator.cli.deferred_imports import is_import_deferred

SCRIPT = """
import sys
from generator.cli import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""
UNUSED_MODULES = {
    "generator.content.schema.premise",
    "generator.model.oneshot",
    "generator.model.site",
    "generator.model.campaign",
    "subprocess",
}


@pytest.mark.parametrize("arguments", [("spell",), ("cast", "saved", "1")], ids=" ".join)
def test_command_imports_no_unused_model(book_directory, arguments):
    process_result = subprocess.run(
        [sys.executable, "-c", SCRIPT, *arguments, "--seed", "1"],
        cwd=book_directory.parent,
        capture_output=True,
        text=True,
        check=True,
    )
    assert set(process_result.stderr.split()) & UNUSED_MODULES == set()


@pytest.mark.parametrize(
    ("importer", "module_name", "expected"),
    [
        ("generator.cli.app", "typer", True),
        ("typer.main", "subprocess", True),
        ("typer.main", "typer.core", False),
        ("PIL.Image", "logging", False),
        (None, "logging", False),
    ],
)
def test_library_imports_with_possible_side_effects_stay_eager(importer, module_name, expected):
    assert is_import_deferred(importer, module_name, None) is expected
