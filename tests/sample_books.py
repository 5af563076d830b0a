"""Generated books shared between tests, and helpers that list their text."""

from functools import cache

from generator import api
from generator.model.record import iter_strings
from generator.views.document import Paragraph
from generator.views.handout import convert_to_document
from generator.views.key import build_key_document
from generator.views.player import build_book_handout


@cache
def get_default_book(index):
    return api.book(f"sample {index}")


def list_default_books(count, start=0):
    return [get_default_book(index) for index in range(start, start + count)]


@cache
def list_varied_books():
    """Return books of every system, setting and tone."""
    return [
        api.book(f"varied {index}", system=system, setting=setting, tone=tone)
        for index in range(4)
        for system in ("token", "plebeian")
        for setting in ("modern", "fantasy")
        for tone in ("dread", "wry")
    ]


def build_documents(book):
    return convert_to_document(build_book_handout(book)), build_key_document(book)


def list_paragraphs(document):
    return [
        block for section in document.sections for block in section.blocks if isinstance(block, Paragraph)
    ]


def list_texts(record):
    """Return every string of a book or entity, without the editing history and the seed."""
    return [
        text
        for path, text in iter_strings(record)
        if "history" not in path[:2] and not {"seed", "game_terms"} & set(path)
    ]
