"""Standalone spells skip the work that they do not show, and lose their markup without a second validation."""

from collections import Counter

import pytest

from generator.generation.spans import remove_markup
from generator.generation.spell.assembly import generate_standalone_spell
from generator.generation.spell.draft import SpellPlan
from generator.generation.spell.summary import summarize_spell
from generator.generation.world import initialize_world
from generator.services.context_factory import create_context
from generator.text.markup import MENTION_START, strip_markup
from generator.text.seeding import ContentRandom

SYSTEMS = ("token", "plebeian")


def generate_marked_spell(seed, plan, system):
    return generate_standalone_spell(initialize_world(create_context(seed, system=system)), plan)


@pytest.mark.parametrize("system", SYSTEMS)
def test_spell_without_page_has_rules_but_no_notes(system):
    spell = generate_marked_spell("summary", SpellPlan(has_page=False), system)
    assert spell.effect in summarize_spell(spell).text
    assert spell.limit
    assert spell.name
    assert spell.marginalia == ()


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(5))
def test_remove_markup_changes_only_mentions(seed, system):
    spell = generate_marked_spell(seed, SpellPlan("congested"), system)
    marked_json = spell.model_dump_json()
    plain_spell = remove_markup(spell).model_copy(update={"game_terms": ()})
    assert MENTION_START in marked_json
    assert plain_spell == type(spell).model_validate_json(strip_markup(marked_json))
    assert spell.model_dump_json() == marked_json


@pytest.mark.parametrize("draw_value", [lambda rng: rng.choice((3, 4, 5)), lambda rng: rng.randint(3, 5)])
def test_content_random_is_uniform(draw_value):
    rng = ContentRandom(1)
    counts = Counter(draw_value(rng) for _ in range(9_000))
    assert counts == pytest.approx({3: 3_000, 4: 3_000, 5: 3_000}, rel=0.05)


def test_content_random_rejects_empty_range():
    with pytest.raises(ValueError, match="empty range"):
        ContentRandom(1).randint(5, 4)
