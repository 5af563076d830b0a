"""Helpers that compare the contents of directories."""

import json


def take_snapshot(directory):
    """Map the relative path of each file to its content, and of each directory to None. Omit lock files."""
    prefix = f"{directory.as_posix()}/"  # `Path.relative_to` takes longer than reading the file.
    return {
        path.as_posix().removeprefix(prefix): path.read_bytes() if path.is_file() else None
        for path in directory.rglob("*")
        if path.suffix != ".lock"
    }


def list_visible_names(directory):
    return sorted(path.name for path in directory.iterdir() if not path.name.startswith("."))


def read_json(path):
    """Read a saved book, or a file written with the `stub_renderer` fixture."""
    return json.loads(path.read_bytes())
