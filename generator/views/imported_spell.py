"""The stat line and the paragraphs of an imported spell, which omit whatever its file lacked."""

from generator.model.imported_spell import RULING_LABEL, STAT_LABELS, ImportDetails
from generator.model.spell import Spell, TokenSpell
from generator.systems.import_rulings import get_casting_level
from generator.views.document import Paragraph, build_labelled_paragraphs


def format_level(spell: Spell, details: ImportDetails) -> str:
    """Return the file's level with any ruling on it, or else the level that the GM has since set."""
    if not isinstance(spell, TokenSpell):
        return "" if details.level is None else f"Level {details.level}"
    if spell.level == details.level or spell.level != get_casting_level(details.level):
        return f"Level {spell.level}"
    return "" if details.level is None else f"Level {details.level}, cast as {spell.level}"


def format_stat_line(spell: Spell, details: ImportDetails) -> str:
    stats, dc_label = [(stat.label, stat.text) for stat in details.stats], ""
    if isinstance(spell, TokenSpell):
        stats += [(label, getattr(spell, field)) for field, label in STAT_LABELS.items()]
        dc_label = f"DC {spell.dc}"
    labels = (format_level(spell, details), dc_label, spell.origin_name, details.school)
    return " · ".join([*filter(None, labels), *(f"{label}: {text}" for label, text in stats if text)])


def build_description_paragraphs(spell: Spell, details: ImportDetails) -> list[Paragraph]:
    first_paragraph, *other_paragraphs = spell.effect.split("\n\n")
    return [
        Paragraph(first_paragraph, role="effect"),
        *map(Paragraph, other_paragraphs),
        *build_labelled_paragraphs(
            *(
                (paragraph.label, paragraph.text, "ruling" if paragraph.label == RULING_LABEL else None)
                for paragraph in details.paragraphs
            )
        ),
    ]
