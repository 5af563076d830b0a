"""Locates an owner's correction in a spell's paragraphs."""

from generator.text.english import find_word
lazy from generator.views.document import Paragraph
lazy from generator.views.handout import CorrectionView


def find_correction_offset(paragraph: Paragraph, correction: CorrectionView | None) -> int | None:
    """Return the offset of the corrected word, or None if `paragraph` is another one or no longer has it."""
    if correction and correction.field in (paragraph.role, paragraph.label.lower()):
        return find_word(paragraph.text, correction.text)
    return None


def expand_correction(paragraph: Paragraph, correction: CorrectionView | None) -> Paragraph:
    """Return `paragraph` with all the words that are printed: the error, its replacement and the signature."""
    if not correction or (offset := find_correction_offset(paragraph, correction)) is None:
        return paragraph
    trailing_text = paragraph.text[offset + len(correction.text) :]
    return paragraph._replace(
        text=f"{paragraph.text[:offset]}{correction.error} {correction.text} {correction.signed}{trailing_text}"
    )
