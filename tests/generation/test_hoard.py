"""Generation and re-rolling of hoards."""

import math
import re
from collections import Counter
from copy import replace

import pytest

from generator import api
from generator.content.library import get_core_library
from generator.content.schema import tables
from generator.generation.hoard.lots import LotPlan, generate_lot
from generator.generation.world import initialize_world
from generator.model.book import Book
from generator.services.context_factory import create_context
from generator.systems import prices

FOLD_COUNT = 5


@pytest.fixture(scope="module")
def hoard():
    return api.hoard("fixture", size="small", location="Dayton, Ohio", party_level=1, subjects="sea")


def list_books(hoard):
    return [lot.item for lot in hoard.lots if isinstance(lot.item, Book)]


def test_lot_and_look_alike_counts_follow_the_size(hoard):
    limits = prices.HOARD_SIZES["small"]
    min_count, max_count = limits.look_alike_range
    assert len(hoard.lots) == limits.lot_count
    assert min_count <= sum(not lot.is_real for lot in hoard.lots) <= max_count


def test_catch_names_a_real_lot(hoard):
    catch = hoard.secret.catch
    assert hoard.get_lot(catch.lot_number).is_real
    assert f"lot {catch.lot_number}" in catch.text.lower()


def test_options_apply_to_the_owner_and_the_books(hoard):
    owners = {owner.id: owner for owner in get_core_library().get_table(tables.HOARD_OWNERS)}
    books = list_books(hoard)
    assert "sea" in owners[hoard.secret.owner_id].subjects
    assert {book.location for book in books} == {"Dayton, Ohio"}
    assert {book.options.party_level for book in books} == {1}
    assert {book.options.subjects for book in books} == {("sea",)}


@pytest.mark.parametrize("options", [{"location": "Nowhere Known"}, {"system": "plebeian"}])
def test_book_price_equals_its_value_in_the_hoard(options):
    hoard = api.hoard("price", size="small", **options)
    values = [hoard.format_money(lot.value) for lot in hoard.lots if isinstance(lot.item, Book)]
    assert values == [book.price for book in list_books(hoard)]


def test_book_is_reproduced_by_its_seed_and_options(hoard):
    book = list_books(hoard)[0]
    options = book.options.model_dump(exclude_defaults=True)
    assert api.book(book.seed, **options) == book


@pytest.mark.parametrize(
    ("level", "status", "expected_price"),
    [(0, "obscure", 150), (3, "dangerous", 600), (2, "congested", 75), (6, "discontinued", 10)],
)
def test_spell_price_follows_the_table(level, status, expected_price):
    assert prices.compute_token_spell_price(level, status) == expected_price


@pytest.mark.parametrize("kind", ["book", "scroll", "focus"])
def test_listing_is_independent_of_whether_the_lot_is_real(kind):
    real_lot, false_lot = (
        generate_lot(initialize_world(create_context("listing")), 1, LotPlan(kind, is_real), [])
        for is_real in (True, False)
    )
    assert real_lot.listing == false_lot.listing
    assert not false_lot.is_real


def test_lot_reroll_changes_only_that_lot(hoard):
    revised_hoard = api.reroll_entity(hoard, "lot-2")
    is_changed = [old != new for old, new in zip(hoard.lots, revised_hoard.lots, strict=True)]
    assert is_changed == [False, True, False, False, False, False]
    assert revised_hoard.lots[1].is_real == hoard.lots[1].is_real
    assert revised_hoard.secret == hoard.secret


def test_catch_reroll_selects_the_other_catch(hoard):
    revised_hoard = api.reroll_entity(hoard, "catch")
    assert revised_hoard.secret.catch.entry_key != hoard.secret.catch.entry_key
    assert replace(revised_hoard, secret=hoard.secret, rerolls={}, game_terms=hoard.game_terms) == hoard


def test_owner_reroll_keeps_the_lots_and_the_currency(hoard):
    revised_hoard = api.reroll_entity(hoard, "owner")
    assert revised_hoard.secret.owner_id != hoard.secret.owner_id
    assert revised_hoard.lots == hoard.lots
    assert revised_hoard.money == hoard.money


def test_lots_reroll_keeps_the_owner(hoard):
    revised_hoard = api.reroll_entity(hoard, "lots")
    assert revised_hoard.name == hoard.name
    assert revised_hoard.lots != hoard.lots
    assert revised_hoard.get_lot(revised_hoard.secret.catch.lot_number).is_real


def list_features(index, listing):
    """Return what players can see of a lot: its position, length, wording, picture and price."""
    text = f"{listing.name} {listing.byline} {listing.description}"
    return {
        f"index:{index}",
        f"length:{len(text) // 25}",
        f"plate:{listing.plate and listing.plate.scene}",
        f"price:{listing.kind}:{int(math.log2(listing.price))}",
        *re.findall(r"\w+", text.lower()),
    }


def compute_auc(samples):
    """Return the cross-validated area under the ROC curve of naive Bayes on (features, is_real) `samples`."""
    scores = {True: [], False: []}
    for fold_index in range(FOLD_COUNT):
        feature_counts, class_counts = {True: Counter(), False: Counter()}, Counter()
        for index, (features, is_real) in enumerate(samples):
            if index % FOLD_COUNT != fold_index:
                feature_counts[is_real].update(features)
                class_counts[is_real] += 1
        real_share = class_counts[True] / class_counts.total()
        for features, is_real in samples[fold_index::FOLD_COUNT]:
            log_ratios = (
                math.log(
                    (feature_counts[True][feature] / real_share + 4)
                    / (feature_counts[False][feature] / (1 - real_share) + 4)
                )
                for feature in features
            )
            scores[is_real].append(sum(log_ratios))
    win_count = sum(real_score > false_score for real_score in scores[True] for false_score in scores[False])
    return win_count / (len(scores[True]) * len(scores[False]))


@pytest.mark.sweep
def test_classifier_cannot_identify_look_alikes_from_the_list():
    lots = [
        indexed_lot for seed in range(14) for indexed_lot in enumerate(api.hoard(seed, size="large").lots)
    ]
    samples = [(list_features(index, lot.listing), lot.is_real) for index, lot in lots]
    leaking_samples = [(features | {f"leak:{is_real}"}, is_real) for features, is_real in samples]
    assert compute_auc(samples) < 0.65
    assert compute_auc(leaking_samples) > 0.8
