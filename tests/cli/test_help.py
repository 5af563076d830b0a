"""The help text, and the hints in usage errors."""

import re

import pytest

from generator import api


@pytest.mark.parametrize(
    ("arguments", "expected_usage"),
    [
        ("help", "grimoire [OPTIONS]"),
        ("help undo", "grimoire undo"),
        ("undo -h", "grimoire undo"),
        ("pack", "grimoire pack"),
        ("campaign", "grimoire campaign"),
    ],
)
def test_help_request_prints_usage(grimoire_in_process, arguments, expected_usage):
    assert grimoire_in_process(*arguments.split()).startswith(f"Usage: {expected_usage}")


def test_command_summaries_are_not_truncated(grimoire_in_process):
    assert "..." not in grimoire_in_process("--help").partition("Commands:")[2]


def collect_help_texts(run_command, *arguments):
    """Return the help of a command and of all its subcommands."""
    help_text = run_command(*arguments, "--help")
    command_names = re.findall(r"(?m)^  ([a-z-]+)  ", help_text.partition("Commands:")[2])
    return help_text + "".join(collect_help_texts(run_command, *arguments, name) for name in command_names)


def test_help_shows_metavars_instead_of_python_types(grimoire_in_process):
    help_texts = collect_help_texts(grimoire_in_process)
    assert re.search(r"(?m)^  CASTER  +The caster's name", help_texts)
    assert re.findall(r".*<[a-z]\S*>.*", help_texts) == []


def test_usage_error_names_the_help_command(grimoire_in_process):
    assert "See 'grimoire campaign status --help'." in grimoire_in_process.expect_error("campaign", "status")


def test_parent_directory_error_lists_the_saved_books(grimoire_in_process, tmp_path):
    (tmp_path / "output/chapel").mkdir(parents=True)
    (tmp_path / "output/chapel/book.json").touch()
    assert "Found: chapel" in grimoire_in_process.expect_error("print", "output")


def test_pdf_argument_is_rejected(grimoire_in_process, tmp_path):
    (tmp_path / "key.pdf").touch()
    assert "not a PDF" in grimoire_in_process.expect_error("print", "key.pdf")


def test_edit_without_target_sets_a_book_field(grimoire_in_process, tmp_path):
    api.save(api.book("title", spells=2), tmp_path / "book", pdf=False)
    grimoire_in_process("edit", "book", "--field", "title", "--text", "Soundings")
    assert api.load(tmp_path / "book").title == "Soundings"
    error_message = grimoire_in_process.expect_error("edit", "book", "--field", "effect", "--text", "Rain.")
    assert "requires a target: --spell N" in error_message
