"""The HTML pages, the shelf and the reference screen, in Chromium."""

from copy import replace

import pytest
from playwright.sync_api import expect
from web.browser_driver import (
    PHONE_WIDTH,
    REQUIRES_BROWSER,
    click_button,
    measure_overflow,
    open_book,
    open_spell,
    wait_until_idle,
)

from generator import api
from generator.model.style_registry import list_styles
from generator.services.generator_catalog import list_generator_options, list_generators
from generator.web.shelf import get_record_id

pytestmark = REQUIRES_BROWSER
MARKUP = '</style><img src=x onerror="throw new Error()"> {{ 7 * 7 }} url(asset:x)'
MEASURE_FONT_SIZE = "element => parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom"


def test_pages_are_text_with_search_steps_and_zoom(small_book, open_tab, tmp_path):
    book = api.edit(api.edit(small_book, 1, "name", MARKUP), 3, "limit", "It needs a quagga’s hoof.")
    api.save(book, tmp_path / "book", pdf=False)
    page = open_spell(open_book(open_tab()), 1)
    expect(page.locator("#pages h2")).to_have_text(book.spells[0].name)
    click_button(page, "Previous page")
    expect(page.locator("#pages .preface")).to_be_visible()
    font_size = page.locator("#pages .preface").evaluate(MEASURE_FONT_SIZE)
    click_button(page, "Zoom in")
    assert page.locator("#pages .preface").evaluate(MEASURE_FONT_SIZE) == pytest.approx(
        font_size * 1.25, 0.01
    )
    page.get_by_label("Search the pages").fill("QUAGGA'S hoof")
    page.keyboard.press("Enter")
    expect(page.locator("#pages h2")).to_have_text(book.spells[2].name)
    wait_until_idle(page)
    assert page.evaluate("[...CSS.highlights.get('search')].map(String)") == ["quagga’s hoof"]


@pytest.mark.sweep
def test_spell_is_readable_on_a_phone_in_every_style(directory, open_tab):
    page = open_tab(f"#id={get_record_id(directory / 'book.json')}&sheet=spell-s1", PHONE_WIDTH)
    for style in list_styles():
        page.get_by_label("Style").select_option(style)
        wait_until_idle(page)
        assert page.locator("#pages .effect").evaluate(MEASURE_FONT_SIZE) >= 16
        assert measure_overflow(page) <= 0


@pytest.mark.sweep
def test_shelf_searches_removes_restores_and_imports(small_book, directory, open_tab, tmp_path):
    api.save(replace(small_book, title="Crème Quagga"), tmp_path / "other", pdf=False)
    page = open_tab()
    expect(page.locator("#shelf .cover h1")).to_have_count(2)
    page.get_by_label("Search the shelf").fill("creme token")
    expect(page.locator("#shelf a:visible")).to_have_text(["Crème Quagga"])
    click_button(page, "Remove Crème Quagga")
    expect(page.locator("#shelf-empty")).to_have_text("Nothing matches.")
    page.reload()
    page.get_by_text("Removed", exact=True).click()
    click_button(page, "Restore: Crème Quagga")
    expect(page.locator("#shelf a")).to_have_count(2)
    page.locator("#import-file").set_input_files(directory / "book.json")
    expect(page.locator("#title")).to_have_text(small_book.title)


@pytest.mark.sweep
def test_reference_shows_odds_rules_and_content(open_tab):
    page = open_tab("#reference=")
    page.get_by_label("Level").select_option("2")
    page.get_by_label("Ritual").check()
    odds = api.odds(2, ritual=True)
    expect(page.locator("#odds-result")).to_contain_text(f"Casts{odds.p_cast:.0%}")
    page.locator("#rules").get_by_label("System").select_option("plebeian")
    expect(page.locator("#rules-page h2")).to_have_attribute("id", "rules-plebeian")
    page.locator("#content-collection").select_option("origins")
    expect(page.locator("#content-entries li")).to_have_count(len(api.list_content("origins")))


@pytest.mark.sweep
def test_every_generator_option_has_a_control(open_tab, server):
    page = open_tab()
    for generator_name in list_generators():
        page.locator(f"[name=generator][value={generator_name}]").check()
        control_ids = page.locator("#roll .fields :is(input, select)").evaluate_all(
            "controls => controls.map(({ id }) => id)"
        )
        option_names = [definition.name for definition in list_generator_options(generator_name)]
        assert sorted(control_ids) == sorted(f"roll-{name}" for name in option_names)


@pytest.mark.sweep
def test_spell_lists_are_uploaded_to_a_new_book_and_a_saved_one(open_tab):
    page, upload = open_tab(), {"name": "a.csv", "mimeType": "text/csv"}
    page.get_by_text("More options").click()
    page.get_by_label("Your own spells").set_input_files(upload | {"buffer": b"Name,Text\nQuagga,It runs."})
    click_button(page, "Roll")
    expect(page.locator("#sheets")).to_contain_text("Quagga")
    with page.expect_file_chooser() as chooser:
        click_button(page, "Import spells…")
    chooser.value.set_files(upload | {"buffer": b"Name,Text\nOkapi,It hides."})
    expect(page.locator("#sheets")).to_contain_text("Okapi")


def test_roll_form_uploads_a_list_of_titles(open_tab):
    page, titles = open_tab(), b"Quagga One\nQuagga Two\nQuagga Three\n"
    page.get_by_label("Spells", exact=True).fill("2")
    page.get_by_text("More options").click()
    page.get_by_label("Titles").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": titles})
    click_button(page, "Roll")
    expect(page.locator("#sheets")).to_contain_text("Quagga")
