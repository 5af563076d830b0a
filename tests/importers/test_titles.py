"""`--names` files in each format."""

import json
import random

import pytest

from generator.errors import GrimoireError
from generator.importers.registry import load_title_grammar

TITLES = {"The Tin Gate", "The Tin Heron"}
FIXTURES = {
    "plain.txt": "The Tin Gate\n\n  The Tin Heron  \n",
    "numbered.txt": "Canal spells\n\n1. The Tin Gate\n2-6) The Tin Heron\n",
    "bulleted.txt": "Canal spells:\n• the tin gate\n• the tin heron\n",
    "list.md": "# Spells\n\nFor the canal game.\n\n- **The Tin Gate**\n- [The Tin Heron](heron.md)\n",
    "table.md": "| d2 | Result |\n|--|--|\n| 1 | The Tin Gate |\n| 2 | The Tin Heron |\n",
    "table.csv": "school;Name;level\ncanal;The Tin Gate;1\nlock;The Tin Heron;2\nTotal;all;3\n",
    "array.json": '["The Tin Gate", "The Tin Heron"]',
    "grammar.json": '{"Origin": "The Tin #noun#", "noun": ["Gate", "Heron"]}',
    "grammar.txt": '{"origin": "The Tin #noun#", "noun": ["Gate", "Heron"]}',
    "metadata.json": '{"origin": ["The Tin Gate", "The Tin Heron"], "_meta": {"version": 3}, "todo": null}',
    "colour-codes.json": json.dumps({"origin": "\x1b[1mThe Tin #noun#\x1b[0m", "noun": ["Gate", "Heron"]}),
    "private-use.json": json.dumps({"origin": "The \ue010Tin\ue011 #noun#\ue012", "noun": ["Gate", "Heron"]}),
    "private-use.md": "- The &#xE010;Tin Gate\n- The Tin \ue012Heron",
    "perchance.txt": "title\n  Canal spells\n\nnoun\n  Gate // common\n  Heron\n\noutput\n  The Tin [noun]\n",
    "perchance-first-list.txt": "title = Canal spells\nspell\n\tThe Tin Gate\n\tThe Tin Heron\n",
    "perchance-plugin.txt": "dice = {import:dice-plugin}\n$output = The Tin {Gate|Heron}\nother\n  [dice(6)]\n",
}


@pytest.fixture
def sample_titles(tmp_path):
    def sample_titles(text, filename="titles.txt", symbol_suffix=""):
        (tmp_path / filename).write_text(text, "utf-8")
        title_grammar, rng = load_title_grammar(f"{tmp_path / filename}{symbol_suffix}"), random.Random(1)
        return [title_grammar.generate_title(rng) for _ in range(100)]

    return sample_titles


@pytest.mark.parametrize("filename", FIXTURES)
def test_title_import_extracts_only_titles(sample_titles, filename):
    assert set(sample_titles(FIXTURES[filename], filename)) == TITLES


def test_plain_list_is_literal_text(sample_titles):
    titles = ["[Greater] Hex #2 of #3#", "7 Bells", "Left\\Right: {a}", "Salt, Then Iron"]
    assert set(sample_titles("\n".join(titles))) == set(titles)


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ("[beast.bird.titleCase] Ward", {"Eider Duck Ward"}),
        ("Ward of [beast.hoofed.pluralForm.upperCase]", {"Ward of CALVES"}),
        ("{A} [beast.bird]", {"An eider duck"}),
        ("Ward {1-3}", {"Ward 1", "Ward 2", "Ward 3"}),
        ("{Hex|{Low|High} Ward|Unused^0}", {"Hex", "Low Ward", "High Ward"}),
        (r"Ward \[#1\]", {"Ward [#1]"}),
    ],
)
def test_perchance_syntax_is_expanded(sample_titles, item, expected):
    perchance_source = f"output\n  {item}\nbeast\n  bird\n    eider duck\n  hoofed\n    calf\n"
    assert set(sample_titles(perchance_source)) == expected


def test_perchance_odds_weight_the_selection(sample_titles):
    assert 80 <= sample_titles("output\n  Common ^9\n  Rare\n").count("Common") < 100


@pytest.mark.parametrize(
    ("filename", "symbol_suffix", "expected"),
    [
        ("grammar.json", ":NOUN", {"Gate", "Heron"}),
        ("perchance.txt", ":noun", {"Gate", "Heron"}),
        ("table.csv", ":school", {"Canal", "Lock"}),
    ],
)
def test_symbol_suffix_selects_the_source(sample_titles, filename, symbol_suffix, expected):
    assert set(sample_titles(FIXTURES[filename], filename, symbol_suffix)) == expected


@pytest.mark.parametrize(
    ("filename", "text", "cause"),
    [
        ("invalid.json", '{"origin": ["a",\n "b" "c"]}', "line 2"),
        ("invalid.json", '{"title": ["a"]}', "no start symbol 'origin'"),
        ("invalid.json", '{"origin": ["#origin#"]}', "unbounded recursion"),
        ("invalid.json", '{"origin": ["#spell from#"], "spell form": ["x"]}', "Did you mean 'spell form'"),
        ("invalid.json", '{"origin": "#about#", "about": {"a": 1}}', "'#about#' has no rules"),
        ("invalid.json", r'{"origin": "#noun#\n#noun#", "noun": "Gate"}', "paragraphs.*FILE:symbol: noun"),
        ("invalid.json", "[1]", "expected a Tracery grammar"),
        ("invalid.txt", "\n", "contains no titles"),
        ("invalid.csv", "level,text\n1,The gate opens.\n", "no column has the header 'name'"),
        ("invalid.txt", "output\n  [nuon]\nnoun\n  Gate\n", "line 2: undefined list 'nuon'"),
        (
            "invalid.txt",
            "output\n  Hex\n  [x = noun.selectOne]\n",
            "line 3: unsupported Perchance expression",
        ),
        ("invalid.txt", "output\n  [noun.selectMany]\nnoun\n  Gate\n", "unsupported property 'selectMany'"),
        ("invalid.txt", "output\n  {Gate|Heron\n", "unclosed '{'"),
    ],
)
def test_invalid_titles_error_includes_file_and_cause(sample_titles, filename, text, cause):
    with pytest.raises(GrimoireError, match=f"{filename}.*{cause}"):
        sample_titles(text, filename)


def test_command_uses_a_title_list_and_a_corpus(grimoire, tmp_path):
    (tmp_path / "titles.txt").write_bytes("The Widow’s Gate\r\n".encode("cp1252"))
    (tmp_path / "corpus.txt").write_bytes("1 żółta ćma śpi pod łąką\r\n".encode("cp1250"))
    spell = grimoire.run_json("spell", "--count", 2, "--names", "titles.txt", "--corpus", "corpus.txt")[0]
    assert spell["name"] == "The Widow’s Gate"
    assert spell["incantation"] == "Żółta ćma śpi pod łąką."


def test_command_writes_nothing_for_invalid_titles(grimoire_in_process, tmp_path):
    (tmp_path / "invalid.json").write_text("[1]")
    assert "invalid.json" in grimoire_in_process.expect_error("book", "--names", "invalid.json")
    assert not (tmp_path / "output").exists()
