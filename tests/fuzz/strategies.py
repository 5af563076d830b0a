"""Hypothesis strategies and assertions that the fuzz tests share."""

from fuzz.mutation import INVALID_VALUES
from hypothesis import reject
from hypothesis import strategies as st

from generator import api


def build_text_strategy(fragments, max_size):
    return st.lists(st.sampled_from(fragments), min_size=1, max_size=max_size).map("".join)


invalid_values = st.sampled_from([value for value in INVALID_VALUES if value is not None])
tracery_rules = build_text_strategy(
    [*"#[]:,.\\() é\ue010", "a", "b", "origin", "POP", "#a#", "#b.s#", "#b.ed#", ".replace", ".they", "[a:"],
    14,
)


def call_or_reject_example(function, *arguments):
    """Return the result. A one-line GrimoireError discards the example, and any other exception fails the test.

    Hypothesis fails a test whose examples are all discarded.
    """
    try:
        return function(*arguments)
    except api.GrimoireError as error:
        message = str(error)
    assert len(message.splitlines()) == 1
    return reject()
