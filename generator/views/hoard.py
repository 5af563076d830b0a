"""A hoard's two views: the players' list, and the GM's key."""

from generator.generation.spell.summary import summarize_spell
from generator.model.book import Book
from generator.model.entities import Focus, Scroll
from generator.model.hoard import LookAlikeSecret
from generator.model.spell import TokenSpell
from generator.systems import prices
from generator.systems.registry import get_system
from generator.systems.terms import WORKING_STATUSES
from generator.text.english import capitalize_first, format_number_word
from generator.views.document import Paragraph, Section, Table, build_labelled_paragraphs
from generator.views.handout import CatalogueEntry, CatalogueView
lazy from generator.model.hoard import Hoard, Lot


def build_catalogue(hoard: Hoard) -> CatalogueView:
    listings = [lot.listing for lot in hoard.lots]
    entries = tuple(
        CatalogueEntry(
            number,
            listing.name,
            listing.byline,
            listing.description,
            hoard.format_money(listing.price),
            listing.plate,
        )
        for number, listing in enumerate(listings, 1)
    )
    count_word = format_number_word(prices.HOARD_SIZES[hoard.size].inspection_count)
    footer = f"Any {count_word} lots may be examined before purchase."
    return CatalogueView(hoard.name, hoard.style, hoard.preamble, hoard.signed, entries, footer)


def build_hoard_sections(hoard: Hoard) -> list[Section]:
    secret, catch = hoard.secret, hoard.secret.catch
    count_word = format_number_word(prices.HOARD_SIZES[hoard.size].inspection_count)
    discount_text = f" The limit is {secret.max_discount}% off: see Least." * bool(secret.max_discount)
    overview_paragraphs = build_labelled_paragraphs(
        ("Where", secret.place),
        ("Why these", secret.reason),
        ("Manner", secret.manner),
        ("Haggling" if secret.max_discount else "Terms", secret.terms + discount_text),
        (
            "Examining",
            (
                f"The party may examine {count_word} lots, for {prices.INSPECTION_MINUTES} minutes each. "
                "That shows a look-alike’s tell; its proof settles the matter. A real lot has no tell."
            ),
        ),
        ("Theft", "The seller does not fight, and reports a thief to the law. A stolen lot keeps its catch."),
    )
    catch_paragraphs = build_labelled_paragraphs(
        ("Warning", catch.warning), ("What happens", catch.text), ("Way out", catch.remedy)
    )
    subtitle = f"{'A dealer’s stock' if secret.max_discount else 'A dead owner’s hoard'} in {hoard.location}"
    catch_title = f"The catch: lot {catch.lot_number}, {hoard.get_lot(catch.lot_number).listing.name}"
    real_lot_number = next(
        (number for number, lot in enumerate(hoard.lots, 1) if isinstance(lot.item, Book)), 1
    )
    print_paragraph = Paragraph(
        f"grimoire print hoard.json --lot {real_lot_number}, in the hoard’s directory. Any real lot’s number works.",
        "To print a lot in full",
    )
    return [
        Section(hoard.name, tuple(overview_paragraphs), subtitle, "hoard"),
        Section("The lots", (_build_lot_table(hoard), print_paragraph)),
        Section(catch_title, tuple(catch_paragraphs), is_panel=True),
    ]


def _build_lot_table(hoard: Hoard) -> Table:
    discount = hoard.secret.max_discount

    def list_amounts(lot: Lot) -> list[int]:
        price = lot.listing.price
        return [price, *[price * (100 - discount) // 100] * bool(discount), lot.value]

    amount_rows = [list_amounts(lot) for lot in hoard.lots]
    rows = [
        (
            str(number),
            f"{lot.listing.name}\n{_classify_lot(lot)}"
            + ". The catch" * (number == hoard.secret.catch.lot_number),
            _describe_lot(lot),
            *map(hoard.format_money, amounts),
        )
        for number, (lot, amounts) in enumerate(zip(hoard.lots, amount_rows, strict=True), 1)
    ]
    totals = [hoard.format_money(sum(column)) for column in zip(*amount_rows, strict=True)]
    amount_header = ("Asked", *["Least"] * bool(discount), "Worth")
    amount_width = 6 if hoard.options.effective_setting == "modern" else 8
    return Table(
        ("Lot", "Listed as", "What it is", *amount_header),
        (*rows, ("", "All", "", *totals)),
        (4, 20, 76 - amount_width * len(amount_header), *[amount_width] * len(amount_header)),
    )


def _classify_lot(lot: Lot) -> str:
    if isinstance(lot.item, Focus):
        return f"{capitalize_first(lot.item.grade)} {lot.item.kind}"
    return f"Real {lot.listing.kind}" if lot.is_real else "LOOK-ALIKE"


def _describe_lot(lot: Lot) -> str:
    match item := lot.item:
        case LookAlikeSecret():
            return f"{item.text}\nTell: {item.tell}\nProof: {item.proof}"
        case Focus():
            return f"{item.power}\nQuirk: {item.quirk}"
        case Scroll():
            return _describe_scroll(item)
        case _:
            return _describe_book(item)


def _describe_scroll(scroll: Scroll) -> str:
    spell = scroll.spell
    if isinstance(spell, TokenSpell):
        return f"{spell.summary}\n{summarize_spell(spell).stats}. {spell.secret.summary.rstrip('.')}."
    return f"Cost {scroll.cost}, tolerance {scroll.tolerance}. {spell.uses[(scroll.cost or 1) - 1]}"


def _describe_book(book: Book) -> str:
    if not get_system(book.options.system).has_availability:
        return f"Every spell works: {'; '.join(f'{spell.name} ({spell.subject})' for spell in book.spells)}."
    lines = [
        f"Page {number}, {spell.name} (level {spell.level}, {spell.secret.status}): {spell.summary}"
        for number, spell in enumerate(book.spells, 1)
        if isinstance(spell, TokenSpell) and spell.secret.status in WORKING_STATUSES
    ]
    return "\n".join([f"Working spells: {len(lines)} of {len(book.spells)}.", *lines])
