"""Binds each of a book's leaves in after the spell that it concerns, judging by public text only."""

lazy from collections.abc import Sequence

from generator.views.handout import build_prop_paragraphs
lazy from generator.model.appearance import Prop
lazy from generator.model.book import Book
lazy from generator.views.handout import SpellPageView


def bind_leaves(book: Book, pages: Sequence[SpellPageView]) -> list[SpellPageView]:
    """Return `pages` with `book.leaves`. A leaf follows the page that ranks highest by these criteria, in order.

    The leaf names the spell; the page has no other leaf; owners whom the leaf names wrote on it; the preface
    and the notes name the spell often.
    """
    bound_pages = list(pages)
    note_texts = [note.text for page in pages for note in page.notes] + [note.text for note in book.endnotes]
    story_text = " ".join((book.compiler.preface, *note_texts))

    def select_page_index(leaf: Prop) -> int:
        leaf_text = " ".join(paragraph.text for paragraph in build_prop_paragraphs(leaf))
        owner_indexes = {index for index, owner in enumerate(book.owners) if owner.surname in leaf_text}
        ranks = [
            (
                page.name in leaf_text,
                -len(page.leaves),
                sum(note.owner_index in owner_indexes for note in page.notes),
                story_text.count(page.name),
            )
            for page in bound_pages
        ]
        return ranks.index(max(ranks))

    for leaf in book.leaves:
        page = bound_pages[page_index := select_page_index(leaf)]
        bound_pages[page_index] = page._replace(leaves=(*page.leaves, leaf))
    return bound_pages
