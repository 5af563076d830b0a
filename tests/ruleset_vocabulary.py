"""Patterns of the terms that must not occur in each ruleset's text."""

import re

from generator.model.record import iter_strings

_NATIVE_TERMS = (
    r"\b(?:Will (?:saves?|negates|resists|half|notices|ends|avoids|\(see|[+−])|(?:Reflex|Fortitude)(?: [a-z(+−])"
    r"|Defence \d|to Defence|(?<=[\da-zT] )Hits?\b(?! Di)|DC \d+ check|\d\+ check|attack \+)|\{[a-z]"
)
_BX_TERMS = r"\b(?:THAC0|versus (?:Spells|Breath|Poison)|saves as (?:fighter|magic)|hp)\b"
_FIFTH_EDITION_TERMS = r"\b(?:saving throws?|Hit Dic?e|\d to hit|(?:Wisdom|Dexterity|Constitution) sav)"
_CAIRN_TERMS = r"\b(?:WIL|(?:STR|DEX) saves?|Armor|HP)\b"
FOREIGN_TERMS = {
    "bx": re.compile(
        rf"{_NATIVE_TERMS}|{_FIFTH_EDITION_TERMS}|{_CAIRN_TERMS}|(?:an?|against) DC \d+(?![\d.,:])"
    ),
    "5e": re.compile(rf"{_NATIVE_TERMS}|{_BX_TERMS}|{_CAIRN_TERMS}|\bHD\b"),
    "cairn": re.compile(
        rf"{_NATIVE_TERMS}|{_BX_TERMS}|{_FIFTH_EDITION_TERMS}|\b(?:HD|AC|hit points?|attack roll|ability check)\b"
        r"|an? DC \d"
    ),
}
# Cairn has numeric modifiers only for Armor, and in a sentence about the casting rules.
_MODIFIER = re.compile(r"(?<![\w–])[+−]\d(?!\d* (?:Armor|Taint))")
_CASTING_CONTEXT = re.compile(r"(?i)cast|spell|INT\b|Occult|Taint|urban|threshold|d20")


def find_foreign_terms(text, ruleset):
    """Return each term of another ruleset in `text`, with its context."""
    matches = [
        text[max(0, match.start() - 50) : match.end() + 30] for match in FOREIGN_TERMS[ruleset].finditer(text)
    ]
    if ruleset == "cairn" and _MODIFIER.search(text):
        sentences = re.split(r"(?<=[.!?]) |\n", text)
        matches += [
            line for line in sentences if _MODIFIER.search(line) and not _CASTING_CONTEXT.search(line)
        ]
    return matches


def join_texts(node):
    """Return the strings of a record or a view, one on each line, except those that only editing reads."""
    return "\n".join(
        text for path, text in iter_strings(node) if "history" not in path and "game_terms" not in path
    )
