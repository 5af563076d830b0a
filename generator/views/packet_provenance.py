"""The seed and the remake command in a one-shot's packet."""

from generator.model.oneshot import OneShot
from generator.model.options import Options
from generator.views.document import Paragraph, build_labelled_paragraphs
from generator.views.remake_command import format_remake_command


def build_provenance_paragraphs(oneshot: OneShot) -> list[Paragraph]:
    book, source_arguments = oneshot.book, [] if oneshot.remakes else ["--from", "BOOK"]
    options = book.options if oneshot.remakes else Options(packs=book.options.packs)
    plot_arguments = [] if "plot" in oneshot.history.rerolls else ["--plot", oneshot.plot_id]
    remake_command = format_remake_command(
        "oneshot",
        oneshot.seed,
        options,
        oneshot.layout,
        "--hours",
        str(oneshot.hours),
        *plot_arguments,
        *source_arguments,
    )
    label = "As first rolled" if oneshot.history.rerolls else "Remake it"
    return build_labelled_paragraphs(
        ("Seed", oneshot.seed), (label, "" if book.secret.campaign_notes else remake_command)
    )
