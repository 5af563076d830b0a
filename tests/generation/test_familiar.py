"""A familiar's granted spell, pact rules and vocabulary."""

import re

from generator import api
from generator.content.library import get_core_library
from generator.content.schema import tables
from generator.model.record import iter_strings
from generator.views.gm_familiar import build_familiar_section

ARCHAIC_NOUNS = re.compile(
    r"\b(almshouse|carter|chandler|cobbler|cooper|curate|draper|gaol|inn|magistrate|pedlar|sexton|temperance)s?\b",
    re.IGNORECASE,
)


def test_private_spell_never_duplicates_a_book_effect():
    book = api.book("duplicates", spells=2)
    # A discontinued spell cannot be granted, so every familiar needs a private spell.
    secret = book.spells[0].secret.model_copy(update={"status": "discontinued"})
    concepts = get_core_library().get_table(tables.FAMILIARS)
    effect_ids = {effect_id for concept in concepts for effect_id in concept.effects}
    spells = tuple(
        book.spells[0].model_copy(update={"id": f"s{number}", "effect_id": effect_id, "secret": secret})
        for number, effect_id in enumerate(sorted(effect_ids)[::2], 1)
    )
    book = book.model_copy(update={"spells": spells})
    granted_ids = {familiar.grants.effect_id for familiar in api.familiars(12, "duplicates", source=book)}
    assert granted_ids & {spell.effect_id for spell in spells} == set()


def test_page_states_when_the_first_payment_is_due():
    (familiar,) = api.familiars(1, "due")
    texts = {block.label: block.text for block in build_familiar_section(familiar, None).blocks}
    assert f"due in {familiar.period_days} day" in texts["Unless stated otherwise"]


def test_concepts_for_modern_books_have_no_archaic_nouns():
    assert [
        (concept.id, match[0])
        for concept in get_core_library().get_table(tables.FAMILIARS)
        if concept.matches_setting("modern")
        for _, text in iter_strings(concept)
        if (match := ARCHAIC_NOUNS.search(text))
    ] == []
