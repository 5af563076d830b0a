"""Conversion of the game terms within a text, with the adjacent articles and capitals in agreement."""

import re
from typing import NamedTuple
lazy from collections.abc import Sequence

from generator.errors import GrimoireError
from generator.systems.game_terms import GAME_TERM_PATTERN, parse_game_term, render_game_terms
lazy from generator.systems.rulesets.registry import get_ruleset
lazy from generator.systems.terms import RulesetId, System

# The number of preceding characters that can affect a term's form.
_CONTEXT_LENGTH = 60
_SENTENCE_START = re.compile(r"(?:^|[.!?] |\n)$")
_ARTICLE = re.compile(r"\b([Aa])n? $")
_VOWEL_SOUND = re.compile(r"[AaEeIiOo]|H[DP]\b|8|1[18](?!\d)")


class TermSpan(NamedTuple):
    """The text from `start` to `end` is the game term whose slot contains `source`."""

    start: int
    end: int
    source: str


def convert_spans(
    text: str, spans: Sequence[TermSpan], ruleset_id: RulesetId, spell_dc: int | None = None
) -> str:
    """Replace `spans`, which are ordered and disjoint. A span with an invalid source keeps its text."""
    ruleset = get_ruleset(ruleset_id)
    # In reverse order, so that each replacement leaves the remaining offsets valid.
    for start, end, source in reversed(spans):
        try:
            term = parse_game_term(source)
        except GrimoireError:
            continue
        context = text[max(0, start - _CONTEXT_LENGTH) : start]
        term_text = ruleset.format_term(term, context, spell_dc)
        if _SENTENCE_START.search(context) and not text[start].islower() and not re.match(r"d\d", term_text):
            term_text = term_text[:1].upper() + term_text[1:]
        if article := _ARTICLE.search(context):
            start -= len(article[0])
            term_text = re.sub(r"^an? ", "", term_text)
            term_text = f"{article[1]}{'n' * bool(_VOWEL_SOUND.match(term_text))} {term_text}"
        text = text[:start] + term_text + ruleset.adapt_following_text(term, text[end:])
    return text


def render_slots(system: System, text: str, ruleset_id: RulesetId | None) -> str:
    """Replace each valid slot in `text` with its term in the ruleset, or in `system` if that is None."""
    if ruleset_id is None:
        return render_game_terms(system, text)
    spans = [TermSpan(*match.span(), match[1]) for match in GAME_TERM_PATTERN.finditer(text)]
    return convert_spans(text, spans, ruleset_id)
