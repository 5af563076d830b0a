"""The page on which players record their conclusions about a book. It is built from the players' view."""

from generator.systems.protocol import GameSystem
from generator.systems.terms import Status
from generator.views.document import Document, Paragraph, Section, Table
from generator.views.handout import Handout

_STATUS_MEANINGS: dict[Status, str] = {
    "congested": "So many others cast it that you seldom get through. Who are they?",
    "discontinued": "The patron has withdrawn it, and it never works.",
    "obscure": "Hardly anybody else knows it, so it simply works.",
    "fleeting": "It works only at certain times, and seems dead otherwise. When?",
    "dangerous": "It works, but each success has a hidden price. What is it?",
}
_SIGN_HEADINGS = (
    "A busy line:\nothers were casting it too",
    "No answer:\nnobody was listening",
    "A slip on an open line:\nthe caster’s own mistake",
)
_DISCOVERY_CHOICES = "a safer way\na price\na further use"


def build_worksheet_document(handout: Handout, system: GameSystem) -> Document:
    """`handout` is the players' view of a book."""
    sections = (_build_status_sections if system.has_availability else _build_discovery_sections)(handout)
    return Document(f"{handout.title}: worksheet", sections, for_gm=False, is_form=True)


def _build_status_sections(handout: Handout) -> tuple[Section, ...]:
    statuses = list(_STATUS_MEANINGS)
    verdict_choices = f"{' · '.join(statuses[:2])}\n{' · '.join(statuses[2:])}"
    spell_table = Table(
        ("Spell", "Circle your verdict", "Reasons: whose note, which year, which page"),
        tuple((name, verdict_choices, "") for name in _list_spell_names(handout)),
        (25, 25, 50),
    )
    legend = (Paragraph(meaning, status.capitalize(), "item") for status, meaning in _STATUS_MEANINGS.items())
    patrons = handout.volume.patrons if handout.volume else ()
    sign_table = Table(
        ("Patron", *_SIGN_HEADINGS),
        tuple((patron.emblem.patron, "", "", "") for patron in patrons),
        (25, 25, 25, 25),
    )
    return (
        Section(
            handout.title,
            (*legend, spell_table),
            "Which spells work today? Each is one of these five. A spell can change, so mind the dates, "
            "and the news on other pages.",
        ),
        Section(
            "The patrons’ signs",
            (sign_table,),
            "A casting fails in one of three ways, and each patron has its own sign for each.",
        ),
        _build_owner_section(
            handout,
            ("Trust their counts?", "yes · no", "What gives them away"),
            "A count may be a lie, a boast, or the result of a miscopied rite. "
            "A struck tally means only that a later owner tried again.",
        ),
    )


def _build_discovery_sections(handout: Handout) -> tuple[Section, ...]:
    spell_table = Table(
        ("Spell", "Circle what it hides", "What it is, and whose note shows it"),
        tuple((name, _DISCOVERY_CHOICES, "") for name in _list_spell_names(handout)),
        (25, 25, 50),
    )
    subtitle = "Every spell works. What does each margin hide that the compiler left out?"
    return (
        Section(handout.title, (spell_table,), subtitle),
        _build_owner_section(
            handout, ("Trust their notes?", "yes · no", "What became of them"), "Who had the book before you?"
        ),
    )


def _build_owner_section(handout: Handout, texts: tuple[str, str, str], subtitle: str) -> Section:
    """`texts` holds the question, its choices, and the heading of the blank column."""
    question, choices, blank_heading = texts
    inscriptions = handout.volume.inscriptions if handout.volume else ()
    rows = tuple((inscription.signed, choices, "") for inscription in inscriptions)
    return Section("The owners", (Table(("Owner", question, blank_heading), rows, (25, 25, 50)),), subtitle)


def _list_spell_names(handout: Handout) -> list[str]:
    return [
        f"{page.number}. {page.name}" if page.number else f"Loose: {page.name}"
        for page in handout.spell_pages
    ]
