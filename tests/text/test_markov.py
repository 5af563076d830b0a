"""Names and verses from Markov models."""

import random

import pytest

from generator import api
from generator.text.markov import build_word_model
from generator.text.names import NameModel, generate_unique_name
from generator.text.verse import format_verse, generate_verse


def sample_texts(model):
    rng = random.Random(1)
    return {model.generate_text(rng) for _ in range(100)}


def test_one_line_corpus_generates_that_line():
    assert sample_texts(build_word_model(["only this line"])) == {"only this line"}


def test_spliced_line_takes_the_punctuation_of_its_opening():
    model = build_word_model(["what hides under the stair at night?", "moths sleep under the lamp by day."])
    assert sample_texts(model) == {
        "what hides under the lamp by day?",
        "moths sleep under the stair at night.",
    }


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("open the gate,", "Open the gate."),
        ("open the gate!", "Open the gate!"),
        ("Who keeps the gate", "Who keeps the gate?"),
        ("Who keeps the gate shall keep it long.", "Who keeps the gate shall keep it long."),
        ("¿dónde duerme la garza", "¿Dónde duerme la garza?"),
        ("月が沈む。", "月が沈む。"),
    ],
)
def test_verse_is_capitalised_and_punctuated(line, expected):
    assert format_verse(line) == expected


def test_patron_name_is_inserted_before_capitalisation():
    model = build_word_model(["#patron# hears"])
    assert generate_verse(model, random.Random(1), "the Toad King") == "The Toad King hears."


def test_multi_word_names_are_untruncated_and_capitalised():
    names = ["Father Tallow", "the widow of the fen", "OLD NAN PIKE", "Angus McRae"]
    expected = {"Father Tallow", "The Widow of the Fen", "Old Nan Pike", "Angus McRae"}
    assert sample_texts(NameModel(names)) == expected


def test_long_one_word_name_is_not_truncated():
    assert sample_texts(NameModel(["Quickthornblade"])) == {"Quickthornblade"}


def test_one_word_names_are_recombined():
    assert sample_texts(NameModel(["Moranix", "Velanto"])) == {"Moranto", "Velanix"}


def test_multi_word_names_with_a_common_prefix_are_all_used():
    names, rng, used_keys = ["Old Nan", "Old Pike", "Old Tallow"], random.Random(1), set()
    assert sorted(generate_unique_name(NameModel(names), rng, used_keys) for _ in names) == names


def test_multi_word_pack_names_generate_untruncated_patron_names(tmp_path):
    names = ["Father Tallow", "Old Nan Pike", "The Fen Widow", "Sister Sedge", "Old Father Pike"]
    api.new_pack(pack := tmp_path / "pack")
    (pack / "origins/tidewrack.names.txt").write_text("\n".join(names), "utf-8")
    book = api.book("names", spells=2, packs=[pack], origins=["tidewrack"])
    assert {patron.name for patron in book.patrons} <= set(names)


def test_splice_does_not_turn_an_object_into_a_subject():
    lines = ["Pour the light from my eyes, and go", "Before the light was poured, you were empty"]
    model = build_word_model(lines, 4, 12, is_single_splice=True)
    assert {model.generate_text(random.Random(seed)) for seed in range(40)} == set(lines)
