"""Articles, numbers, capitalisation, quotes and character filtering."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from generator.text.inflection import pluralize_noun

_INITIAL_VOWEL_SOUND = re.compile(
    r"hour|honest|hono[u]?r|heir|8|1[18](?!\d)"
    r"|(?!e[uw]|onc?e\b|u[bcfhjkqrst][aeiou]|uni(?![nmd])|unanim|uv|ouija)[aeiouàáâäèéêìíîòóôöùúû]",
    re.IGNORECASE,
)
_MINOR_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
)
_NUMBER_WORDS = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_TENS_WORDS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SHORT_SLUG = re.compile(r"(?=.{1,60}$)[a-z0-9]+(?:-[a-z0-9]+)*")
_RESERVED_OR_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\ue000-\uf8ff\ufdd0-\ufdef\ufeff\u200b\xad]")
_SENTENCE_END = re.compile(
    r"\s(?:(?<=[.!?]\s)|(?<=[.!?][’”]\s))(?<!\b(?:Mr|Dr|St|No)\.\s)(?<!\bMrs\.\s)\s*(?![a-z\s])"
)


def get_article(text: str) -> str:
    return "an" if _INITIAL_VOWEL_SOUND.match(text.lstrip("‘“'\"")) else "a"


def add_article(text: str) -> str:
    return f"{get_article(text)} {text}" if text else text


def remove_article(text: str) -> str:
    return re.sub(r"^(?:an?|the|some|your) ", "", text)


def capitalize_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def convert_to_title_case(text: str) -> str:
    return " ".join(
        word if index and word in _MINOR_WORDS else capitalize_first(word)
        for index, word in enumerate(text.split(" "))
    )


def format_number_word(count: int) -> str:
    if count <= 20:
        return _NUMBER_WORDS[count]
    if count < 100:
        return _TENS_WORDS[count // 10 - 2] + (f"-{_NUMBER_WORDS[count % 10]}" if count % 10 else "")
    return str(count)


def format_count(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else pluralize_noun(noun)}"


def join_words(words: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


@lru_cache(maxsize=8_192)
def split_sentences(text: str) -> tuple[str, ...]:
    return tuple(_SENTENCE_END.split(text))


@lru_cache(maxsize=32_768)
def convert_quotes(text: str) -> str:
    """Replace ASCII quotes and minus signs with their typographic forms."""
    if "-" in text:
        text = re.sub(r"(?<=[ (])-(?=\d)", "−", text)
    if "'" not in text and '"' not in text:
        return text
    text = re.sub(r"(^|[\s(])'", r"\1‘", text).replace("'", "’")
    return re.sub(r'(^|[\s(])"', r"\1“", text).replace('"', "”")


def make_slug(text: str) -> str:
    """Return lower-case words joined by hyphens, for use as an id or a file name."""
    if _SHORT_SLUG.fullmatch(text):
        return text
    decomposed_text = unicodedata.normalize("NFKD", text)
    unaccented_text = "".join(
        character for character in decomposed_text if not unicodedata.combining(character)
    )
    return re.sub(r"[\W_]+", "-", re.sub("['’]", "", unaccented_text.lower())).strip("-")[:60].strip("-")


def strip_control_characters(text: str) -> str:
    """Remove control characters, which a terminal could interpret and a font cannot draw."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "", text)


def sanitize_text(text: str) -> str:
    """Remove ANSI colour codes, control and invisible characters, and the code points reserved for markup."""
    return strip_control_characters(_RESERVED_OR_INVISIBLE.sub("", text))


def find_word(text: str, word: str) -> int | None:
    """Return the offset of the first whole `word` that follows a space in `text`."""
    match = re.search(rf"(?<= ){re.escape(word)}(?![\w’-]|,\d)", text)
    return match.start() if match else None
