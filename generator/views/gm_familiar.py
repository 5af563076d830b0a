"""The GM's page for a familiar."""

from generator.model.entities import Familiar
from generator.systems.registry import get_system
from generator.text.english import capitalize_first, format_count
from generator.views.document import Emblem, Paragraph, Replacements, Section, build_labelled_paragraphs
from generator.views.gm_spell import build_spell_section
from generator.views.gm_text import describe_known_spell, format_spell_name, split_facts
lazy from generator.model.book import Book

_EASY_DC = 10

# The spell skips the availability check while the familiar is paid, and is withheld otherwise.
_GRANTED_SPELL: Replacements = {"availability": None, "patron_motive": None}


def build_familiar_sections(familiar: Familiar, book: Book | None) -> list[Section]:
    """A familiar from outside `book` is followed by the whole spell that it grants."""
    if not familiar.spell or (book and book.familiar == familiar):
        return [build_familiar_section(familiar, book)]
    return [
        build_familiar_section(familiar, book, with_spell_text=False),
        build_spell_section(familiar.spell)._replace(emblem=None).replace_paragraphs(_GRANTED_SPELL),
    ]


def _describe_pact_rules(familiar: Familiar) -> str:
    """Return the rulings that apply to every familiar unless its other text overrides them."""
    due_text = (
        f"Payment is first due in {format_count(familiar.period_days, 'day')}. "
        if familiar.period_days
        else ""
    )
    return (
        f"{due_text}A day’s search finds whatever the fee needs. Failed checks can be retried daily. "
        "Paying late clears all misses. Coaxing out the secret takes "
        f"{familiar.secret_check or get_system(familiar.system).format_check(_EASY_DC)}. "
        "Killed, it returns at dawn. "
        "Dismissal is the third miss; other endings cost only the spell."
    )


def build_familiar_section(familiar: Familiar, book: Book | None, *, with_spell_text: bool = True) -> Section:
    spell_name = format_spell_name(familiar.grants, book)
    appetite = f"{capitalize_first(familiar.appetite)}, {familiar.schedule}."
    summary = f"{familiar.idea} It grants {spell_name}. Its fee: {familiar.appetite}, {familiar.schedule}."
    first_miss = f" If that is missed: {familiar.missed[0]}" if familiar.missed else ""
    spell_text = (
        describe_known_spell(familiar.grants, None)
        if with_spell_text
        else "Its full text follows. The familiar only carries it: the rite and side effects come from the patron."
    )
    blocks = (
        Paragraph(familiar.stats, role="stats"),
        Paragraph(summary.strip() + first_miss, role="verdict"),
        *build_labelled_paragraphs(
            ("Look", familiar.look),
            ("Voice", familiar.voice),
            ("Tell", familiar.tell),
            ("Tie to the book", familiar.tie, "familiar_tie"),
            (familiar.grants.name, spell_text),
            ("Paying it", familiar.play or appetite),
        ),
        *(
            Paragraph(text, f"{count_word} missed", "item")
            for count_word, text in zip(("Two", "Three"), familiar.missed[1:], strict=False)
        ),
        *build_labelled_paragraphs(
            *split_facts(familiar.facts),
            ("Secret", familiar.secret.truth),
            ("How it could come out", familiar.secret.clue),
            ("Unless stated otherwise", _describe_pact_rules(familiar)),
            ("Its terms", "\n".join(familiar.handout.lines)),
        ),
    )
    emblem = Emblem(familiar.seal, "", familiar.name, familiar.body)
    return Section(familiar.name, blocks, f"Familiar: {familiar.form}", "familiar", emblem)
