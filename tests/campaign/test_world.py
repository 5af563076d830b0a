"""A campaign carries its world into new books and entities."""

import pytest

from generator import api
from generator.services.generator_catalog import list_generator_options, list_generators
from generator.views.key import build_key_document


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("world")
    api.create_campaign(directory)
    return directory


@pytest.fixture(scope="module")
def books(directory):
    """Three books of one seed, each prepared before the next is generated."""
    books = []
    for _ in range(3):
        books.append(api.book("world", spells=3, campaign=directory))
        api.prepare_records(directory, books[-1:])
    return books


def test_every_generator_takes_a_campaign():
    for name in list_generators():
        assert "campaign" in [definition.name for definition in list_generator_options(name)]


def test_books_share_location_and_tone(books):
    assert len({(book.location, book.tone) for book in books}) == 1


def test_books_repeat_no_premise_or_stalker(books):
    assert len({book.premise_id for book in books}) == 3
    assert len({book.stalker.idea_id for book in books}) == 3


def test_known_patron_returns_with_its_signs(books):
    known_patrons = {(patron.name, patron.secret.signs) for patron in books[0].patrons}
    assert (books[1].patrons[1].name, books[1].patrons[1].secret.signs) in known_patrons


def test_key_prints_the_escalation_that_adding_the_book_reports(books, directory):
    api.change_campaign(directory, "add", books[0])
    for book, escalation in zip(books[1:], books[0].rival.escalation[:2], strict=True):
        (section,) = (
            section for section in build_key_document(book).sections if section.title == "From the campaign"
        )
        assert section.blocks[1].text.endswith(escalation)
        assert api.change_campaign(directory, "add", book).entry.events[0].text.endswith(escalation)


def test_recurring_rival_sends_loose_stalker(books, directory):
    assert api.stalkers(seed="loose", campaign=directory)[0].sender.startswith(books[0].rival.name)


def test_option_overrides_the_campaign(books, directory):
    assert api.book("other", spells=1, campaign=directory, location="Xanadu").location == "Xanadu"


def test_discarded_entity_leaves_the_campaign(token_campaign):
    api.prepare_records(token_campaign, familiars := api.familiars(seed="spare"))
    api.change_campaign(token_campaign, "discard", familiars[0].name)
    assert [source["kind"] for source in api.get_campaign_status(token_campaign).books] == ["book"]
