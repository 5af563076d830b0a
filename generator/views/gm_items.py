"""The GM's pages for a scroll and a focus."""

from generator.model.entities import Scroll
from generator.systems.plebeian import toll
from generator.systems.registry import get_system
from generator.text.english import capitalize_first
from generator.views import player
from generator.views.document import Emblem, Paragraph, Section, Tracker, build_labelled_paragraphs
from generator.views.gm_spell import build_spell_section
from generator.views.gm_text import describe_known_spell, format_spell_name
lazy from generator.model.book import Book
lazy from generator.model.entities import Focus
lazy from generator.views.document import Block


def build_scroll_sections(
    scroll: Scroll, book: Book | None = None, *, is_compact: bool = False
) -> list[Section]:
    """`book` is given if the scroll is kept in it, and its key describes the patron."""
    spell_section = build_spell_section(scroll.spell, book, is_compact=is_compact)
    paragraphs = [
        block
        for block in spell_section.blocks
        if isinstance(block, Paragraph) and block.key != "expected_toll"
    ]
    return [
        _build_scroll_section(scroll),
        spell_section._replace(blocks=player.filter_scroll_use(scroll, paragraphs), emblem=None),
    ]


def _build_provenance_paragraphs(item: Scroll | Focus) -> list[Paragraph]:
    return build_labelled_paragraphs(
        ("History", " ".join(item.handout.lines[1:]), "provenance"),
        ("In truth", item.secret.truth, "provenance"),
        ("Names", item.secret.clue, "provenance"),
    )


def _build_scroll_section(scroll: Scroll) -> Section:
    blocks: list[Block] = [Paragraph("One loose, reusable entry. It needs no memorising.", role="stats")]
    if scroll.cost and scroll.tolerance:
        failure_count, roll_count = toll.count_scroll_failures(scroll.cost, scroll.tolerance)
        chance_text = (
            f"Fresh, with {scroll.cost}d6 put on it, it fails {failure_count:,} times in {roll_count:,} "
            f"({failure_count / roll_count:.0%}). At its tolerance it is destroyed; past that, the spell fails too. "
            "Paid for by the scroll, a use that would last a while lasts for good, unless its text names "
            "something that ends it; an instant one is simply done."
        )
        stats_paragraph = Paragraph(f"Cost {scroll.cost}, tolerance {scroll.tolerance}.", role="stats")
        blocks = [
            stats_paragraph,
            Paragraph(chance_text, "Chance of failing"),
            Tracker("Toll", scroll.tolerance),
        ]
    blocks += [Paragraph(scroll.look, "Look"), *_build_provenance_paragraphs(scroll)]
    return Section(
        scroll.name, tuple(blocks), "Scroll", "scroll", Emblem(scroll.spell.seal, "", scroll.name, "scroll")
    )


def build_focus_section(focus: Focus, book: Book | None) -> Section:
    example_text = ""
    if known_spell := focus.serves:
        example_text = (
            f"{format_spell_name(known_spell, book)}."
            if book
            else f"{known_spell.name}. {describe_known_spell(known_spell, book)}"
        )
        example_text += "\nIts thresholds are given without the orb." * get_system(
            focus.system
        ).is_availability_focus(focus.kind)
    blocks = (
        Paragraph(focus.power, role="stats"),
        *build_labelled_paragraphs(("Look", focus.look), ("Quirk", focus.quirk)),
        *_build_provenance_paragraphs(focus),
        *build_labelled_paragraphs(("A spell it serves", example_text)),
    )
    subtitle = f"{capitalize_first(focus.grade)} {focus.kind}"
    return Section(focus.name, blocks, subtitle, "focus", Emblem(focus.seal, "", focus.name, focus.kind))
