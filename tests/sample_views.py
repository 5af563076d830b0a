"""Handouts with synthetic text of a chosen length, for tests that must not depend on generated content."""

import re
from itertools import cycle, islice

from generator.model.appearance import Layout
from generator.rendering.job import render_jobs_to_pdf
from generator.rendering.pages.handout import build_handout_job
from generator.views.document import Emblem, Paragraph
from generator.views.handout import Handout, NoteView, PatronEntry, SpellPageView, Volume

_WORDS = ("a", "lantern", "under", "the", "stair", "is", "answering", "when", "you", "knock")
_MARKER_INTERVAL = 5


def generate_text(word_count, marker_prefix="m"):
    """Return `word_count` words, of which every fifth is a unique marker such as "m15"."""
    words = islice(cycle(_WORDS), word_count)
    return " ".join(
        f"{marker_prefix}{number}" if number % _MARKER_INTERVAL == 0 else word
        for number, word in enumerate(words, 1)
    )


def find_markers(text, marker_prefix="m"):
    return re.findall(rf"\b{marker_prefix}\d+\b", text)


def build_notes(note_count, word_count, tallies=True):
    """Return notes by up to six owners. The markers of the second note are "n1x5", "n1x10" and so on."""
    return tuple(
        NoteView(
            index % 6,
            generate_text(word_count, f"n{index}x"),
            "M.K., March 1911",
            tries=index % 3 * 2 * tallies,
        )
        for index in range(note_count)
    )


def build_spell(number=1, effect=None, notes=(), name=None):
    name = name or f"The Trial Piece {number}"
    passages = (
        Paragraph(generate_text(15, "c"), "Components", key="rite"),
        Paragraph(generate_text(35, "r"), "Rite", key="rite"),
        Paragraph(generate_text(20, "v"), role="verse"),
        Paragraph(effect or generate_text(80), role="effect"),
        Paragraph(generate_text(25, "l"), "Limit"),
        Paragraph(generate_text(45, "d"), "Drawback"),
    )
    stats = "Level 1 · DC 12 · Seelie · Time: 1 action · Range: 30 ft · Duration: 1 hour · No save"
    emblem = Emblem("seelie", "Orrin", name)
    return SpellPageView(number, name, "Orrin, the Late Guest", "Level 1", stats, emblem, passages, notes)


def build_bound_handout(*spells, **volume_fields):
    """Return a book of `spells`. It has three pages before them, and one after."""
    patron = PatronEntry("Orrin, the Late Guest", generate_text(30, "p"), Emblem("seelie", "Orrin", "Orrin"))
    volume = Volume(
        title="A Trial Binding",
        compiler="Ada Quill",
        role="a clerk",
        date="1901",
        preface=generate_text(50, "f"),
        warning="Return it by dusk.",
        description="A ledger.",
        cover="green",
        wear=(),
        inscriptions=build_notes(3, 10),
        patrons=(patron,) * 3,
        endnotes=(),
    )
    volume = volume._replace(**volume_fields)
    return Handout(volume.title, "codex", True, volume, spells)


def build_unbound_handout(*spells):
    return Handout("Trial pages", "codex", True, None, spells)


def render_job(job):
    """Return the PDF of `job`, and assert that there were no warnings."""
    (result,) = render_jobs_to_pdf([job])
    assert result.warnings == []
    return result.pdf


def render_handout(handout, **layout_fields):
    return render_job(build_handout_job(handout, Layout(**layout_fields)))
