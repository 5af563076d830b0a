"""Generates and parses person names."""

from functools import lru_cache

from generator.content.schema import tables
from generator.model.book import Character
from generator.text.english import convert_quotes
from generator.text.markup import Mention, get_person_forms
lazy from generator.content.library import Library
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.entities import Pronoun

_MAX_ATTEMPTS = 24
_PRONOUNS: tuple[Pronoun, Pronoun] = ("she", "he")
_HONORIFICS: dict[Pronoun, frozenset[str]] = {
    "she": frozenset(
        {"mrs", "ms", "miss", "lady", "dame", "mother", "sister", "aunt", "madam", "widow", "queen"}
    ),
    "he": frozenset({"mr", "sir", "lord", "father", "brother", "uncle", "king"}),
}


def generate_character(generator: TextGenerator, entity_id: str, pronoun: Pronoun | None = None) -> Character:
    """Return a person who shares no name, rhyme or initials with anyone else in the book."""
    pronoun = pronoun or generator.rng.choice(_PRONOUNS)
    used_names = generator.context.usage.names
    for _ in range(_MAX_ATTEMPTS):
        given_name = generator.select_entry(
            tables.FEMALE_NAMES if pronoun == "she" else tables.MALE_NAMES
        ).text
        name = f"{convert_quotes(given_name)} {convert_quotes(generator.select_entry(tables.SURNAMES).text)}"
        if used_names.isdisjoint(list_name_keys(name)):
            break
    used_names.update(list_name_keys(name))
    return Character(id=entity_id, name=name, pronoun=pronoun)


def list_name_keys(name: str) -> tuple[str, ...]:
    words = name.split()
    return words[0], words[-1], words[0][0] + words[-1][0], words[-1][-4:]


def parse_person_option(library: Library, option_value: str) -> tuple[str, Pronoun | None]:
    """Parse NAME, NAME:she or NAME:he. With no suffix, infer the pronoun from an honorific or a given name."""
    name, _, suffix = option_value.rpartition(":")
    for pronoun in _PRONOUNS:
        if name.strip() and suffix.strip().lower() == pronoun:
            return " ".join(name.split()), pronoun
    words = option_value.split()
    first_word = words[0].rstrip(".").lower()
    for pronoun, table in zip(_PRONOUNS, (tables.FEMALE_NAMES, tables.MALE_NAMES), strict=True):
        if first_word in _HONORIFICS[pronoun] or any(
            name_entry.text.lower() == first_word for name_entry in library.get_table(table)
        ):
            return " ".join(words), pronoun
    return " ".join(words), None


def mention_person(person: Character, form: str = "surname") -> Mention:
    return _mention_name(person.id, person.name, person.pronoun, form)


@lru_cache(maxsize=256)
def _mention_name(entity_id: str, name: str, pronoun: Pronoun, form: str) -> Mention:
    return Mention(entity_id, get_person_forms(name, pronoun), form)
