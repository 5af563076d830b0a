"""Selects the plates of a handout, from public fields only."""

from collections.abc import Iterable, Iterator
from copy import replace

from generator.model.picture import Picture
from generator.model.plate import Composition, Plate
from generator.model.spell import Spell, TokenSpell
from generator.views.handout import SpellPageView
lazy from generator.content.library import get_core_library
lazy from generator.content.plates import DEFAULT_COMPOSITIONS, find_plate


def get_spell_illustration(spell: Spell) -> Plate | Picture | None:
    """A spell that was saved without a plate gets the built-in one of its effect or theme."""
    effect_ids = [spell.effect_id] if isinstance(spell, TokenSpell) else []
    return spell.picture or spell.plate or find_plate(get_core_library(), *effect_ids, spell.theme_id)


def vary_repeated_plates(
    pages: Iterable[SpellPageView], cover_plate: Plate | None
) -> Iterator[SpellPageView]:
    """Yield `pages`, with an unused composition for each plate that the cover or an earlier page has."""
    used_pairs: set[tuple[str, Composition]] = (
        {(cover_plate.scene, cover_plate.composition)} if cover_plate else set()
    )
    for page in pages:
        if isinstance(plate := page.illustration, Plate):
            candidates = (plate.composition, *DEFAULT_COMPOSITIONS)
            composition: Composition = next(
                (name for name in candidates if (plate.scene, name) not in used_pairs), "vignette"
            )
            used_pairs.add((plate.scene, composition))
            page = page._replace(illustration=replace(plate, composition=composition))
        yield page
