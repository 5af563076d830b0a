"""Any dice, titles or corpus give a valid result or a one-line GrimoireError."""

import json
import random
import re

import pytest
from fuzz.strategies import build_text_strategy, call_or_reject_example, tracery_rules
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.importers.registry import load_corpus_model, load_title_grammar
from generator.systems.dice import parse_dice
from generator.text.verse import generate_verse

RESERVED_CHARACTER = re.compile(r"[\x00-\x1f\ue000-\uf8ff\ufdd0-\ufdef]")
perchance_items = build_text_strategy(
    [
        *"[]{}|^\\#. é\ue011",
        "Hex",
        "[noun]",
        "[noun.pluralForm]",
        "{a}",
        "{1-3}",
        "{x|y}",
        "^2",
        "^0",
        "\n    ",
    ],
    8,
)
documents = build_text_strategy(
    [
        *'\n\t,;|"*#>-.?¿[]()`\\1²\ue012',
        *(
            "the otter sleeps ",
            "Heron ",
            "name",
            "\n\n",
            "\n|-|-|\n",
            "<br>",
            "&#xE010;",
            "[^1]",
            "---\n",
            "3:16 ",
        ),
    ],
    30,
)
json_values = st.recursive(
    st.one_of(documents, st.none(), st.integers()),
    lambda children: st.lists(children, max_size=3) | st.dictionaries(st.sampled_from("ab"), children),
    max_leaves=6,
)


def assert_valid_title(path, text):
    path.write_text(text, "utf-8")
    title_grammar = call_or_reject_example(load_title_grammar, str(path))
    title = call_or_reject_example(title_grammar.generate_title, random.Random(1))
    assert 0 < len(title) <= 90
    assert not RESERVED_CHARACTER.search(title)


def assert_valid_verse(path, text):
    path.write_text(text, "utf-8")
    verse = generate_verse(call_or_reject_example(load_corpus_model, path), random.Random(1))
    assert verse.endswith((".", "?", "!"))
    assert not re.search(r"[\d²*\[\]]", verse)
    assert not RESERVED_CHARACTER.search(verse)


@settings(max_examples=25)
@given(build_text_strategy([*"0126dD+- ٣x", "2d6", "d20", "+1"], 3))
def test_parsed_dice_round_trip(text):
    dice = call_or_reject_example(parse_dice, text)
    assert parse_dice(str(dice)) == dice


@settings(max_examples=80)
@given(
    rules=st.fixed_dictionaries(
        {symbol: tracery_rules | st.lists(tracery_rules, max_size=3) for symbol in ("origin", "a", "b")}
    )
)
def test_tracery_grammar_produces_valid_title(tmp_path, rules):
    assert_valid_title(tmp_path / "titles.json", json.dumps(rules))


@settings(max_examples=60)
@given(output_item=perchance_items, noun_item=perchance_items)
def test_perchance_list_produces_valid_title(tmp_path, output_item, noun_item):
    assert_valid_title(tmp_path / "titles.txt", f"output\n  {output_item}\nnoun\n  {noun_item}\n")


@pytest.mark.parametrize("suffix", [".txt", ".md", ".csv"])
@settings(max_examples=40)
@given(text=documents)
def test_document_produces_valid_title(tmp_path, suffix, text):
    assert_valid_title(tmp_path / f"titles{suffix}", text)


@pytest.mark.parametrize("suffix", [".txt", ".md", ".csv"])
@settings(max_examples=40)
@given(text=documents)
def test_document_produces_valid_verse(tmp_path, suffix, text):
    assert_valid_verse(tmp_path / f"corpus{suffix}", text)


@settings(max_examples=40)
@given(data=json_values)
def test_json_corpus_produces_valid_verse(tmp_path, data):
    assert_valid_verse(tmp_path / "corpus.json", json.dumps(data))
