"""The GM's page for a stalker."""

from generator.model.entities import Stalker
from generator.text.english import format_count
from generator.views.document import Emblem, Paragraph, Section, build_labelled_paragraphs
from generator.views.gm_text import format_spell_name
lazy from generator.model.book import Book


def build_stalker_section(stalker: Stalker, book: Book | None) -> Section:
    arrival_text = (
        f"{format_count(stalker.arrives, 'day')} after it is sent." if stalker.arrives else "Tonight."
    )
    arrival_text += " It may have been sent before the players got the book." * bool(book and stalker.arrives)
    blocks = (
        Paragraph(stalker.stats, role="stats"),
        *([Paragraph(stalker.summary, role="verdict")] if stalker.summary else []),
        *build_labelled_paragraphs(
            ("What it is", "" if stalker.summary else stalker.idea),
            (
                "Sent by",
                f"{stalker.sender}, over {format_spell_name(stalker.over, book)}. {stalker.why}",
                "stalker_sender",
            ),
            (
                "In your game",
                "" if book else "Any spell that the players have cast lately will do as the cause.",
            ),
            ("Errand", stalker.errand, "stalker_errand"),
            ("Arrives", arrival_text, "stalker_arrival"),
        ),
        *(Paragraph(sign.text, sign.when, "item", key="stalker_sign") for sign in stalker.signs),
        *build_labelled_paragraphs(
            ("Its blow", stalker.attack),
            ("Its rule", stalker.rule),
            ("To reveal it", stalker.reveal),
            ("What they see", stalker.seen),
            ("To be rid of it", stalker.riddance),
            ("A witness’s note", " ".join(stalker.handout.lines), "stalker_note"),
        ),
    )
    subtitle = "Invisible stalker. The quarry is whoever it is sent after."
    return Section(
        stalker.name, blocks, subtitle, "stalker", Emblem(stalker.seal, "", stalker.name, "stalker")
    )
