"""An owner's correction of one miscopied word. It reads only public text, so it cannot reveal the status."""

from generator.content.schema import tables
from generator.generation.people import mention_person
from generator.model.spell import CorrectedField, Correction
from generator.text.english import find_word
from generator.text.markup import strip_markup
lazy from generator.generation.spell.draft import Draft

_CORRECTED_PAGE_SHARE = 0.55


def generate_correction(draft: Draft) -> Correction | None:
    """The first reliable owner makes every correction, so no trustworthy count is of the miscopied spell."""
    generator = draft.create_generator("correction")
    if generator.rng.random() >= _CORRECTED_PAGE_SHARE:
        return None
    annotators = draft.history.annotators
    annotator = next((annotator for annotator in annotators if annotator.is_reliable), annotators[0])
    field_texts: dict[CorrectedField, str] = {
        "components": "; ".join(component["thing"] for component in draft.fields["components"]),
        "rite": draft.fields["rite"],
        "effect": draft.fields["effect"],
    }
    if draft.is_imported:  # Only the rite is the compiler's text.
        field_texts = {"rite": field_texts["rite"]}
    for field in generator.shuffle_items(field_texts):
        text = strip_markup(field_texts[field])
        entries = [
            entry
            for entry in draft.context.library.get_table(tables.MISCOPIES)
            if entry.text in text and find_word(text, entry.text) is not None
        ]
        if generator.has_eligible_entry(entries, unused=True):
            entry = generator.select_entry(entries)
            return Correction(
                field=field,
                text=entry.text,
                error=entry.error,
                owner=annotator.position,
                signed=mention_person(annotator.owner, "initials"),
            )
    return None
