import inspect
import json
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import rtoml

from generator import api

REPOSITORY_ROOT = Path(__file__).parent.parent
DOC_PATHS = [REPOSITORY_ROOT / "README.md", *sorted((REPOSITORY_ROOT / "docs").glob("*.md"))]
CODE_BLOCK_PATTERN = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.S)


@pytest.mark.sweep
@pytest.mark.parametrize(
    "page",
    [page for page in DOC_PATHS if re.search("```(console|python)", page.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_documented_examples_exit_with_status_0(grimoire, tmp_path, page):
    for relative_path, language, text in CODE_BLOCK_PATTERN.findall(page.read_text("utf-8")):
        if relative_path:
            (tmp_path / relative_path).parent.mkdir(exist_ok=True)
            (tmp_path / relative_path).write_text(text, "utf-8")
        elif language == "console":
            assert all(grimoire(*shlex.split(line.removeprefix("$ grimoire"))) for line in text.splitlines())
        elif language == "python":
            assert subprocess.run([sys.executable, "-c", text], cwd=tmp_path).returncode == 0


def test_every_link_target_exists():
    for page in DOC_PATHS:
        assert [
            link
            for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
            if not (page.parent / link).exists()
        ] == []


def list_heading_anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", DOC_PATHS, ids=lambda page: page.name)
def test_every_link_anchor_exists(page):
    assert [
        f"{link}#{anchor}"
        for link, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
        if anchor not in list_heading_anchors(page.parent / (link or page.name))
    ] == []


def test_every_public_function_is_documented():
    text = (REPOSITORY_ROOT / "docs/api.md").read_text("utf-8")
    assert [
        name for name in api.__all__ if name != "ConflictError" and not re.search(rf"[`.]{name}\b", text)
    ] == []


def test_documented_positional_parameters_match_the_signatures():
    text = (REPOSITORY_ROOT / "docs/api.md").read_text("utf-8")
    mismatched_names = []
    for name, parameters_text in re.findall(r"`(\w+)\(([^`*)]*)", text):
        if name in api.__all__:
            documented_names = re.findall(r"(?:^|, )(\w+)", parameters_text)
            parameters = inspect.signature(getattr(api, name)).parameters.values()
            actual_names = [
                parameter.name
                for parameter in parameters
                if parameter.kind is parameter.POSITIONAL_OR_KEYWORD
            ]
            if documented_names != actual_names:
                mismatched_names.append(name)
    assert mismatched_names == []


def test_schemas_match_the_types():
    expected_schemas = runpy.run_path(REPOSITORY_ROOT / "docs/make_schemas.py")["build_schemas"]()
    directory = REPOSITORY_ROOT / "docs/schemas"
    assert {
        path.relative_to(directory).as_posix(): json.loads(path.read_bytes())
        for path in directory.rglob("*.json")
    } == {name: json.loads(text) for name, text in expected_schemas.items()}


@pytest.mark.parametrize(
    ("schema", "relative_path"),
    [
        ("pack-themes", "corpora/starter/themes/flotsam.toml"),
        ("pack-premises", "corpora/core/premises/vacant-possession.toml"),
        ("pack-origins", "corpora/core/origins/djinn.toml"),
        ("tables/warnings", "corpora/core/tables/warnings.toml"),
    ],
)
def test_pack_files_match_the_schemas(schema, relative_path):
    assert list_schema_errors(schema, rtoml.loads((REPOSITORY_ROOT / relative_path).read_text("utf-8"))) == []


@pytest.mark.parametrize("kind", ["book", "oneshot"])
def test_saved_records_match_the_schemas(kind, tmp_path):
    (path,) = api.save(getattr(api, kind)("schema"), tmp_path, pdf=False)
    assert list_schema_errors(kind, json.loads(path.read_bytes())) == []


def list_schema_errors(schema_name, data):
    schema = json.loads((REPOSITORY_ROOT / f"docs/schemas/{schema_name}.json").read_bytes())
    return [error.message for error in jsonschema.Draft202012Validator(schema).iter_errors(data)]
