"""The packet's fourth page has what is needed to rule on its spells and opponents."""

from copy import replace

import pytest
from sample_oneshots import generate_site_oneshot

from generator import api
from generator.rendering.pages.packet_metrics import can_fit_page
from generator.views.packet_magic import build_magic_page_sections


def build_sections(oneshot):
    return build_magic_page_sections(oneshot, can_fit_page)


@pytest.fixture(scope="module")
def oneshot():
    return generate_site_oneshot("magic page", system="token")


def render_first_spell(oneshot, **secret_changes):
    """Return the text of the magic section for a book of one spell, in a plot without rulings."""
    spell = oneshot.book.spells[0]
    spell = replace(spell, level=6, secret=replace(spell.secret, **secret_changes))
    oneshot = replace(oneshot, book=replace(oneshot.book, spells=(spell,)), magic=(), region="urban")
    return " ".join(f"{paragraph.label} {paragraph.text}" for paragraph in build_sections(oneshot)[0].blocks)


def test_spell_without_a_ruling_is_listed_with_its_effect(oneshot):
    assert oneshot.book.spells[0].effect in render_first_spell(oneshot, status="obscure")


def test_best_spell_is_printed_with_its_ruling(oneshot):
    (reference,) = [route.best_spell for route in oneshot.routes if route.best_spell]
    (ruling,) = [ruling for ruling in oneshot.magic if reference in ruling.spells]
    spell_name = oneshot.book.get_spell(reference.spell_id).name
    paragraphs = build_sections(oneshot)[0].blocks
    (paragraph,) = [paragraph for paragraph in paragraphs if paragraph.label.startswith(spell_name)]
    assert paragraph.text.endswith(f"Here: {ruling.text}")


def test_window_is_stated(oneshot):
    assert "only at dusk" in render_first_spell(oneshot, status="fleeting", cause="It works only at dusk.")


def test_price_is_stated(oneshot):
    assert "Price: One tooth." in render_first_spell(oneshot, status="dangerous", cause="One tooth.")


def test_spell_that_never_connects_is_omitted(oneshot):
    assert "page 1" not in render_first_spell(oneshot, status="discontinued")


@pytest.mark.parametrize("kind", ["bystander", "thug", "veteran"])
def test_opponents_outside_the_cast_have_statistics(oneshot, kind):
    statistics = build_sections(replace(oneshot, cast=(), turn="Two veterans arrive."))[1]
    assert kind in " ".join(paragraph.label for paragraph in statistics.blocks)


def test_generated_book_has_the_rules_of_every_working_spell(oneshot):
    page_text = " ".join(paragraph.text for paragraph in build_sections(oneshot)[0].blocks)
    effects = [spell.effect for spell in oneshot.book.spells if spell.secret.status == "obscure"]
    assert [effect for effect in effects if effect not in page_text] == []


def test_generated_plebeian_book_has_every_cost_listed():
    oneshot = generate_site_oneshot("every cost", system="plebeian")
    page_text = " ".join(paragraph.text for paragraph in build_sections(oneshot)[0].blocks)
    assert [text for spell in oneshot.book.spells for text in spell.uses if text not in page_text] == []


def test_plebeian_page_has_cost_text_and_complications():
    oneshot = generate_site_oneshot("costs", source=api.book("costs", system="plebeian", spells=3))
    *paragraphs, complications = build_sections(oneshot)[0].blocks
    reference = next(
        reference for ruling in oneshot.magic for reference in ruling.spells if reference.spell_id
    )
    cost_text = oneshot.book.get_spell(reference.spell_id).costs[reference.costs[0] - 1]
    assert cost_text in " ".join(paragraph.text for paragraph in paragraphs)
    assert "(6)" in complications.text
