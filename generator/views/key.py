"""The GM's key to a book."""

from copy import replace
from itertools import zip_longest

from generator import __version__
from generator.systems.plebeian import toll
from generator.systems.registry import get_system
from generator.systems.token import odds
from generator.text import english
from generator.views import gm_spell
from generator.views.document import Document, Paragraph, Section, Table, build_labelled_paragraphs
from generator.views.evidence import describe_note_location
from generator.views.gm_entities import build_entity_sections
from generator.views.gm_familiar import build_familiar_sections
from generator.views.gm_items import build_scroll_sections
from generator.views.key_summary import build_summary_section
from generator.views.remake_command import format_remake_command
from generator.views.rules_sheet import list_ruleset_rulings
lazy from generator.model.book import Book, Owner, Patron
lazy from generator.views.document import Block

_CORRECTIONS_RULING = "Each is right, and predates every trustworthy note."
# A Plebeian spell has one limit for five uses, which a story written for one use may pass.
_OWNERS_RULING = (
    "Where the story goes beyond a spell’s limit, the patron allowed it. Players get the rules as printed."
)
_REGION_PHRASES = {
    "urban": "in town",
    "rural": "in the country",
    "nexus": "at a nexus",
    "none": "where no region applies",
}


def build_key_document(book: Book, *, is_compact: bool = True) -> Document:
    """The printed key is compact, as it is used beside the handout. An export has every spell in full."""
    label = "As first rolled" if book.history.changed else "Remake it"
    provenance = build_labelled_paragraphs(
        ("Seed", book.seed),
        (
            f"{label}, with version {__version__}",
            # A campaign changes, so no command gives its book again.
            ""
            if book.secret.campaign_notes
            else format_remake_command("book", book.seed, book.options, book.layout),
        ),
    )

    sections = (
        build_summary_section(book, with_rival=True),
        *build_key_panels(book, provenance, is_compact=is_compact),
        *_build_entity_panels(book, is_compact=is_compact),
    )
    return Document(f"{book.title}: GM key", sections)


def _build_entity_panels(book: Book, *, is_compact: bool) -> list[Section]:
    # A stalker's summary repeats its rules. Without one, its section opens with `idea`.
    stalker = book.stalker and replace(book.stalker, summary="")
    entities = [entity for entity in (book.rival, stalker, book.familiar) if entity]
    sections = [section for entity in entities for section in build_entity_sections(entity, book)]
    if book.familiar and not is_compact:
        sections += build_familiar_sections(book.familiar, None)[1:]
    return [section._replace(is_panel=True) for section in sections]


def build_key_panels(book: Book, provenance: list[Paragraph], *, is_compact: bool = False) -> list[Section]:
    scroll_sections = build_scroll_sections(book.scroll, book, is_compact=is_compact) if book.scroll else []
    sections = [
        _build_story_section(book),
        *_build_campaign_sections(book),
        _build_rulings_section(book, provenance),
        *(gm_spell.build_spell_section(spell, book, is_compact=is_compact) for spell in book.spells),
        *scroll_sections,
        *(_build_patron_section(patron, book) for patron in book.patrons),
    ]
    return [section._replace(is_panel=True) for section in sections]


def _build_campaign_sections(book: Book) -> list[Section]:
    notes = book.secret.campaign_notes
    return [Section("From the campaign", tuple(Paragraph(note) for note in notes))] if notes else []


def _build_rulings_section(book: Book, provenance: list[Paragraph]) -> Section:
    system = get_system(book.options.system)
    blocks = (
        *(_build_evidence_rulings(book) if system.has_availability else [_build_toll_table()]),
        *build_labelled_paragraphs(
            ("Casting from the book", system.grimoire_rule),
            *list_ruleset_rulings(system.id, book.layout.ruleset),
            (
                "The owners’ castings",
                "" if system.has_levels or not book.secret.key_spells else _OWNERS_RULING,
            ),
            ("Corrections", _CORRECTIONS_RULING * any(spell.correction for spell in book.spells)),
            ("Repeats", book.describe_repeats()),
            ("Credits", " ".join(book.credits)),
        ),
        *provenance,
    )
    return Section("Rulings", blocks, anchor="rulings")


def _build_evidence_rulings(book: Book) -> list[Paragraph]:
    bonus_text = ", ".join(
        f"{owner.name} {owner.secret.bonus:+}" for owner in sorted(book.owners, key=lambda owner: owner.year)
    )
    return build_labelled_paragraphs(
        (
            "Reading the margins",
            "The latest trustworthy count holds, unless later news overtakes it. Its sign says why it failed. "
            "Notes that blame technique are wrong. "
            f"Casting bonuses: {bonus_text}.",
        ),
        (
            "Dry runs",
            "The counts are of dry runs, which have no effect or price and lock nothing. The owners cast in earnest "
            "only once one took. The book does not teach the knack.",
        ),
        *(
            ("Unreliable", _describe_unreliability(book, owner))
            for owner in book.owners
            if owner.secret.unreliability
        ),
        (
            "Times",
            f"For each level, a ritual takes {odds.get_ritual_minutes(1)} minutes and memorising "
            f"{odds.get_memorising_minutes(1)}. A level 0 ritual takes {odds.get_ritual_minutes(0)}, and no ritual "
            "is shorter than the casting time.",
        ),
        ("Rules and rites", "These are on the players’ page that has the spell’s number."),
        ("Congestion", gm_spell.CONGESTION_RULING),
    )


def _describe_unreliability(book: Book, owner: Owner) -> str:
    location = describe_note_location(book, "exposure")
    return owner.secret.why_unreliable + (f" A note on {location} gives this away." if location else "")


def _build_toll_table() -> Table:
    toll_expectations = [toll.compute_expectation(cost) for cost in toll.COSTS]
    rows = (
        ("Expected Toll, on d6s", *(f"{expectation.toll:g}" for expectation in toll_expectations)),
        (
            "Expected complications, from no Toll",
            *(f"{expectation.complications:.2f}" for expectation in toll_expectations),
        ),
        ("Toll when taking 1", *map(str, toll.COSTS)),
    )
    return Table(("Every spell", *(f"Cost {cost}" for cost in toll.COSTS)), rows, (40, 12, 12, 12, 12, 12))


def _build_story_section(book: Book) -> Section:
    secret = book.secret
    key_spells = []
    for key_spell in secret.key_spells:
        spell = book.get_spell(key_spell.spell_id)
        label = f"{spell.name} (page {book.get_page_number(spell.id)})" if spell else "A page torn out"
        key_spells.append((label, key_spell.caused if spell else f"{key_spell.summary} {key_spell.caused}"))
    nexus_text = f"{english.capitalize_first(secret.nexus)}: {secret.nexus_look}".removesuffix(": ")
    blocks = build_labelled_paragraphs(
        *key_spells,
        ("The story’s lead", secret.story_lead, "story_lead"),
        (english.capitalize_first(secret.site), secret.site_look),
        *(("Hook", hook) for hook in secret.hooks),
        ("Found", f"{book.found} {secret.found_catch}".strip(), "found"),
        ("Appearance", book.description),
        ("Price", f"{book.price}, from anyone who knows what it is."),
        (
            "Places",
            _describe_locations(book) if get_system(book.options.system).has_availability else nexus_text,
        ),
    )
    return Section(f"The story: {secret.story_title}", tuple(blocks), anchor="history")


def _describe_locations(book: Book) -> str:
    secret = book.secret
    is_retreat_used = "book:retreat" in book.history.mentioned
    return (
        f"The owners’ counts were made {_REGION_PHRASES[book.options.region]}, unless they name a place. "
        + f"At {secret.retreat}, use the rural odds. " * is_retreat_used
        + f"The nearest nexus is at {secret.nexus}. {secret.nexus_look}"
    )


def _build_patron_section(patron: Patron, book: Book) -> Section:
    secret, system = patron.secret, get_system(book.options.system)
    page_numbers = [
        str(number) for number, spell in enumerate(book.spells, 1) if book.get_patron(spell) is patron
    ]
    blocks: list[Block] = [
        *build_labelled_paragraphs(
            ("Agenda", secret.agenda), ("Trace", secret.trace), ("If it gets its way", secret.stake)
        )
    ]
    if system.has_levels:
        row_cells = zip_longest(secret.signs, secret.boons, secret.banes, fillvalue="")
        rows = tuple((str(number), *row) for number, row in enumerate(row_cells, 1))
        blocks.append(Table(("d6", "Sign, at this Taint", "Natural 20", "Natural 1"), rows, (4, 32, 32, 32)))
    activity = f"{secret.activity} " if system.has_availability and secret.activity != "neither" else ""
    suffix = (
        f", of {'pages' if len(page_numbers) > 1 else 'page'} {english.join_words(page_numbers)}"
        if page_numbers
        else ""
    )
    subtitle = english.capitalize_first(f"{activity}{patron.origin_name} patron{suffix}")
    return Section(f"{patron.name}, {patron.epithet}", tuple(blocks), subtitle)
