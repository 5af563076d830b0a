"""Articles, inflection and the proofreader."""

import importlib

import pytest

from generator.text import english, inflection, proofread


@pytest.fixture
def inflect_engine():
    """The import takes two seconds, and collection would resolve a lazy import in every worker."""
    return importlib.import_module("inflect").engine()


def test_articles_agree_with_inflect(inflect_engine):
    words = "heir honest hat union unimportant one onion ewe eel urn usurer umbrella uniform utter eunuch"
    expected = list(map(inflect_engine.a, words.split()))
    assert list(map(english.add_article, words.split())) == expected


def test_numeral_articles_match_pronunciation():
    assert [english.get_article(number) for number in ("8", "11", "18", "100")] == ["an", "an", "an", "a"]


def test_plurals_agree_with_inflect(inflect_engine):
    words = (
        "calf shelf werewolf roof chief midwife penknife tooth dormouse mongoose watchman talisman human child "
        "echo piano church moth fox key lily soliloquy thesis sheep swordfish ox box self sheaf"
    )
    expected = list(map(inflect_engine.plural_noun, words.split()))
    assert list(map(inflection.pluralize_noun, words.split())) == expected


@pytest.mark.parametrize(
    ("singular", "expected"),
    [
        ("Golden Calf", "Golden Calves"),
        ("half-elf", "half-elves"),
        ("MONARCH", "MONARCHS"),
        ("McCoy", "McCoys"),
    ],
)
def test_plural_inflects_the_last_word_and_preserves_its_case(singular, expected):
    assert inflection.pluralize_noun(singular) == expected


@pytest.mark.parametrize(
    "pair",
    [
        *("Drop:Dropped", "unpin:unpinned", "stir:stirred", "quit:quit", "compel:compelled", "omit:omitted"),
        *("open:opened", "enter:entered", "visit:visited", "limit:limited", "seal:sealed", "hex:hexed"),
        *("Grind:Ground", "unbind:unbound", "foretell:foretold", "behave:behaved", "begin:began"),
        *("pray:prayed", "pry:pried", "curse:cursed", "mimic:mimicked", "give way:gave way"),
    ],
)
def test_past_tense_handles_doubling_and_irregular_verbs(pair):
    verb, expected = pair.split(":")
    assert inflection.convert_to_past_tense(verb) == expected


@pytest.mark.parametrize(
    "text", ["A #noun# here.", "the the end", "a owl", "an hat", "Wait , now", "Two.. stops", "((x))"]
)
def test_proofreader_reports_an_error(text):
    assert len(proofread.find_text_errors(text)) == 1


def test_proofreader_accepts_correct_text():
    assert proofread.find_text_errors("An owl waits an hour, and a ewe does not.") == []
