"""Text that the GM's pages of several entity kinds share."""

lazy from collections.abc import Sequence

from generator.text.english import capitalize_first
lazy from generator.model.book import Book
lazy from generator.model.entities import KnownSpell


def format_spell_name(known_spell: KnownSpell, book: Book | None) -> str:
    page_number = book.get_page_number(known_spell.spell_id) if book else None
    return f"{known_spell.name} (page {page_number})" if page_number else known_spell.name


def describe_known_spell(known_spell: KnownSpell, book: Book | None) -> str:
    page_number = book.get_page_number(known_spell.spell_id) if book else None
    sentences = (
        f"See page {page_number}." * bool(page_number),
        known_spell.stats and f"{known_spell.stats}.",
        known_spell.text,
    )
    return " ".join(filter(None, sentences))


def split_facts(facts: Sequence[str]) -> list[tuple[str, str]]:
    """Return the label and text of each "Label: text". A fact without a label gets an empty one."""
    fact_partitions = (fact.partition(": ") for fact in facts)
    return [(label, capitalize_first(text)) if text else ("", label) for label, _, text in fact_partitions]
