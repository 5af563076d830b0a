"""Inline markup that records where an entity was expanded into a text.

A mention is U+E010, a key, U+E011, the visible text and U+E012. The key is `entity:form`, with a trailing `^`
if the text was capitalised. Markup exists only in memory: a saved book stores plain text and spans.
"""

import re
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Self

from generator.text import english

MENTION_START, MENTION_SEPARATOR, MENTION_END = "\ue010", "\ue011", "\ue012"
MENTION_PATTERN = re.compile(
    f"{MENTION_START}([^{MENTION_START}{MENTION_SEPARATOR}]*){MENTION_SEPARATOR}([^{MENTION_START}{MENTION_END}]*){MENTION_END}"
)
_LEADING_MENTION = re.compile(f"{MENTION_START}([^{MENTION_SEPARATOR}]*?)\\^?{MENTION_SEPARATOR}(.?)")
_get_visible_text = itemgetter(2)


def strip_markup(text: str) -> str:
    return MENTION_PATTERN.sub(_get_visible_text, text) if MENTION_START in text else text


def mark_text(key: str, text: str) -> str:
    """Wrap `text` as a mention of `key`. Mentions do not nest, so markup inside `text` is removed."""
    return f"{MENTION_START}{key}{MENTION_SEPARATOR}{strip_markup(text)}{MENTION_END}"


def capitalize_marked(text: str) -> str:
    if match := _LEADING_MENTION.match(text):
        return f"{MENTION_START}{match[1]}^{MENTION_SEPARATOR}{match[2].upper()}{text[match.end() :]}"
    return english.capitalize_first(text)


def update_mentions(text: str, resolve_key: Callable[[str], str | None]) -> str:
    """Replace the visible text of each mention for which `resolve_key` returns a value."""

    def update_match(match: re.Match[str]) -> str:
        key = match[1]
        if (resolved_text := resolve_key(key.removesuffix("^"))) is None:
            return match[0]
        return mark_text(key, english.capitalize_first(resolved_text) if key.endswith("^") else resolved_text)

    return MENTION_PATTERN.sub(update_match, text) if MENTION_START in text else text


class Mention(str):
    """A marked mention of one form of an entity. Its other `forms` are available as Tracery modifiers."""

    entity: str
    forms: Mapping[str, str]

    def __new__(cls, entity: str, forms: Mapping[str, str], form: str = "name") -> Self:
        mention = super().__new__(cls, mark_text(f"{entity}:{form}", forms[form]))
        mention.entity, mention.forms = entity, forms
        return mention

    def get_form(self, form: str) -> Mention:
        return Mention(self.entity, self.forms, form)


def get_person_forms(name: str, pronoun: str) -> dict[str, str]:
    words = name.split() or [name]
    subject_pronoun, object_pronoun, possessive_pronoun = (
        ("he", "him", "his") if pronoun == "he" else ("she", "her", "her")
    )
    return {
        "name": name,
        "given": words[0],
        "surname": words[-1],
        "initials": "".join([f"{word[:1]}." for word in words]),
        "they": subject_pronoun,
        "them": object_pronoun,
        "their": possessive_pronoun,
    }
