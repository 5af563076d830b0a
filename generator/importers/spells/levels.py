"""Parses a spell's level as people write it: "3", "3rd-level evocation", "Cantrip" or "Cleric 2, Wizard 3"."""

import re

from generator.model.imported_spell import MAX_IMPORTED_LEVEL

_MAX_LEVEL_LENGTH = 200
_ABSENT_LEVELS = ("", "-", "–", "—", "?", "n/a", "none")
_LEVELS_BY_WORD = {"cantrip": 0, "cantrips": 0, "orison": 0, "zero": 0} | {
    word: level
    for words in (
        "one two three four five six seven eight nine",
        "first second third fourth fifth sixth seventh eighth ninth",
        "i ii iii iv v vi vii viii ix",
    )
    for level, word in enumerate(words.split(), 1)
}
_NUMBER = r"\d{1,2}(?:st|nd|rd|th)?|" + "|".join(_LEVELS_BY_WORD)
_LEVEL_PHRASE = re.compile(
    rf"\b(?:(?:level|circle) ({_NUMBER})|({_NUMBER})[ -](?:level|circle)|(cantrips?))\b", re.IGNORECASE
)
_NUMERIC_LEVEL = re.compile(r"([+-]?\d+)(?:[.,]0+)?(?:e\+0+)?")
_CLASS_LEVEL = re.compile(r"(?:[^\W\d][^\d]*)?(\d{1,2})(?:st|nd|rd|th)?")


def parse_level(text: str) -> int | None:
    """Return None for an empty value, and the lowest of several classes' levels. Raise ValueError otherwise."""
    level_text = " ".join(text.lower().replace("−", "-").split())
    if level_text in _ABSENT_LEVELS:
        return None
    level = _find_level(level_text) if len(level_text) <= _MAX_LEVEL_LENGTH else None
    if level is None or abs(level) > MAX_IMPORTED_LEVEL:
        raise ValueError(
            f"the level must be an integer up to {MAX_IMPORTED_LEVEL}, or text such as '3rd' or 'cantrip', "
            f"not {text[:40]!r}"
        )
    return level


def split_level_phrase(text: str) -> tuple[int, str, str] | None:
    """Return the level of a phrase such as "2nd-level" in `text`, and the text before and after it."""
    if not (match := _LEVEL_PHRASE.search(text)):
        return None
    word = (match[1] or match[2] or match[3]).casefold()
    level = _LEVELS_BY_WORD.get(word, int(re.sub(r"\D", "", word) or 0))
    return level, text[: match.start()], text[match.end() :]


def _find_level(text: str) -> int | None:
    if match := _NUMERIC_LEVEL.fullmatch(text):
        return int(match[1])
    if text in _LEVELS_BY_WORD:
        return _LEVELS_BY_WORD[text]
    if phrase := split_level_phrase(text):
        return phrase[0]
    class_matches = [_CLASS_LEVEL.fullmatch(entry) for entry in re.split(r"[,;] ", text)]
    return min(int(match[1]) for match in class_matches if match) if all(class_matches) else None
