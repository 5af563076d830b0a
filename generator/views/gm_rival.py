"""The GM's page for a rival."""

from generator.model.entities import Rival
from generator.systems.registry import get_system
from generator.views.document import (
    Emblem,
    Paragraph,
    Section,
    build_labelled_paragraphs,
    format_numbered_texts,
)
from generator.views.gm_text import describe_known_spell, format_spell_name, split_facts
lazy from generator.model.book import Book


def _describe_rival_requirement(rival: Rival, book: Book | None) -> str:
    target_spell_name = format_spell_name(rival.seeks, book)
    if not rival.idea:
        return f"The book, for {target_spell_name}, in order to {rival.scheme}."
    failure_rule = "is slipping, and fails on 1–3 on a d6"
    if rival.uses:
        return f"The book. The scheme’s spell {failure_rule}. The invocation of {target_spell_name} would steady it."
    source_hint = "" if book else " Add it to any book that the players hold."
    return f"The book, for {target_spell_name}. The version learned without it {failure_rule}.{source_hint}"


def _build_rival_outcome_paragraphs(rival: Rival) -> list[Paragraph]:
    """Return the result of each answer to the letter. A rival without an `idea` has no dated scheme."""
    if not rival.idea:
        return []
    return build_labelled_paragraphs(
        ("Given the book", "Drops the threat, but not the scheme."),
        (
            "Refused",
            "Acts on the threat next day. Failed castings are retried weekly.",
        ),
    )


def build_rival_section(rival: Rival, book: Book | None) -> Section:
    summary = f"{rival.idea} {rival.scheme} {rival.tactics}" if rival.idea else ""
    scheme_spell = (
        [(f"The scheme’s spell: {rival.uses.name}", describe_known_spell(rival.uses, book))]
        if rival.uses
        else []
    )
    blocks = (
        Paragraph(rival.stats, role="stats"),
        *([Paragraph(summary, role="verdict")] if summary else []),
        *build_labelled_paragraphs(
            *split_facts(rival.facts),
            ("Needs", _describe_rival_requirement(rival, book), "rival_requirement"),
        ),
        *_build_rival_outcome_paragraphs(rival),
        *build_labelled_paragraphs(
            ("That spell", "" if book else describe_known_spell(rival.seeks, book)),
            *scheme_spell,
            ("Look", rival.look, "rival_look"),
            ("Speech", rival.speech, "rival_speech"),
            ("In the long run", rival.want, "rival_goal"),
            ("Background", rival.background, "rival_background"),
            ("Grievance", rival.grievance, "rival_grievance"),
            ("Letter", " ".join(rival.handout.lines), "rival_letter"),
            (
                "Tactics",
                ""
                if summary
                else f"Once the letter’s deadline passes, its threat is carried out. After that: {rival.tactics}",
                "rival_tactics",
            ),
            ("If a spell fails", rival.fallback, "rival_fallback"),
            ("Would bargain", rival.bargain, "rival_bargain"),
            ("Flees", rival.flees, "rival_retreat"),
            (
                "If nobody stops it, a step a week or sooner",
                format_numbered_texts(rival.escalation),
            ),
            ("Shows", rival.shows),
            ("Carries", rival.aid, "rival_focus"),
        ),
        Paragraph(get_system(rival.system).known_spells_heading, role="heading"),
        *build_labelled_paragraphs(
            *((known_spell.name, describe_known_spell(known_spell, book)) for known_spell in rival.spells)
        ),
    )
    day_count_note = " Days count from when the players get the book." * bool(summary)
    subtitle = f"Rival {rival.rank}: {rival.trade}{'.' * bool(day_count_note)}{day_count_note}"
    return Section(rival.name, blocks, subtitle, "rival", Emblem(rival.seal, "", rival.name, "rival"))
