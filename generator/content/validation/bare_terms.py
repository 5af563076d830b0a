"""Detects bare game terms: game statistics that built-in content spells out instead of writing as slots."""

import re
from collections.abc import Iterator

from generator.content.schema.entry import Entry
from generator.model.record import iter_strings
from generator.systems.game_terms import GAME_TERM_PATTERN

_AMOUNT = r"(?:\b\d*d\d+(?:[+-]\d+)?|\b\d+|#\w+#)"
# Each pattern, with an example of the slot that replaces a match.
_BARE_TERM_RULES = (
    (
        re.compile(r"\b(?:Will|Reflex|Fortitude) (?:saves?|saving throws?|(?:for )?half|halves|negates)\b"),
        "save will",
    ),
    (re.compile(r"\bDC\b|\b\d\+ check"), "check 12"),
    (re.compile(r"\bHP\b|\b[Hh]it points?\b"), "hp 1d6"),
    (re.compile(r"\bHD\b|\b[Hh]it [Dd]ic?e\b"), "hd 3"),
    (re.compile(rf"{_AMOUNT} Hits?\b|(?<=[a-z,] )Hits?\b(?! [A-Z])"), "hits 2"),
    (re.compile(rf"\bDefence {_AMOUNT}|\bto Defence\b"), "defence 12"),
    (re.compile(rf"{_AMOUNT} damage\b|\b\d*d\d+ [a-z]+ damage\b|#(?:half_)?damage#"), "damage 2d6"),
    (re.compile(r"(?<![^\s(])[+−-]\d+\b"), "modifier -2"),
    (re.compile(r"\battack rolls?\b"), "attack"),
    (re.compile(r"\b(?:INT|WIS|STR|DEX|CON|CHA|WIL|AC|THAC0)\b|\bsaving throws?\b"), "check hard"),
)
# A modifier without a target is converted for general rolls. These patterns match one that has another purpose.
_MODIFIER = r"\{modifier [+−-]\d+\}"
_MODIFIER_RULES = (
    (
        re.compile(
            rf"{_MODIFIER} (?:to|on) (?:\w+ ){{0,2}}cast(?:ing)?\b"
            rf"|\bcast(?:ing(?: roll)?)?,? (?:(?:which|is|has|made|at|gains|takes|gets|adding) )+{_MODIFIER}"
        ),
        "casting +2",
    ),
    (
        re.compile(
            rf"{_MODIFIER} (?:to|on) (?:\w+ ){{0,2}}(?:attacks?|hit)\b"
            rf"|\b[Aa]ttacks? (?:\w+ ){{0,3}}(?:at|takes?|gains?) {_MODIFIER}"
        ),
        "attack -2",
    ),
    (re.compile(rf"{_MODIFIER} (?:to|on) reactions\b"), "modifier -2 reactions"),
)
# An effect's `save` key is an enumeration, such as "Will negates", and not prose.
_EXEMPT_KEYS = frozenset({"save"})


def find_bare_game_terms(entry: Entry) -> Iterator[str]:
    """Yield one error message, prefixed with its key path, for each bare game term in `entry`."""
    for key_path, text in iter_strings(entry):
        if key_path[-1] in _EXEMPT_KEYS:
            continue
        literal_text = GAME_TERM_PATTERN.sub("{}", text)
        for pattern, example in _BARE_TERM_RULES:
            for match in pattern.finditer(literal_text):
                yield f"{'.'.join(key_path)}: bare game term '{match[0]}'. Write a slot such as {{{example}}}."
        for pattern, example in _MODIFIER_RULES:
            for match in pattern.finditer(text):
                yield f"{'.'.join(key_path)}: '{match[0]}' lacks a target. Write a slot like {{{example}}}."
