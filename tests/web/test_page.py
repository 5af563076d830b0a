"""The roll form and the editor, in Chromium."""

import re
from copy import replace

import pdfs
import pytest
from playwright.sync_api import expect
from sample_oneshots import generate_site_oneshot
from web.browser_driver import REQUIRES_BROWSER, SEED, click_button, open_book, open_spell, wait_until_idle

from generator import api

pytestmark = [REQUIRES_BROWSER, pytest.mark.sweep]


def select_view(page, label):
    page.get_by_label(label, exact=True).check()


def save_field(page, path, text):
    page.locator(f"#field-{path}").fill(text)
    page.locator(f"#save-{path}").click()
    expect(page.locator(f"#save-{path}")).to_be_hidden()


def remove_spell(page, number):
    click_button(open_spell(page, number), "Remove")
    expect(page.locator("#status")).to_contain_text(f"Removed spell {number}")


def list_spell_ids(directory):
    return [spell.id for spell in api.load(directory).spells]


def test_roll_lock_reroll_edit_undo_and_download(open_tab, server, tmp_path):
    page, markup, urls = open_tab(), "<b>Mine</b> {{ x }}", []
    page.on("request", lambda request: urls.append(request.url.removeprefix("blob:")))
    page.get_by_label("Spells", exact=True).fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#pages .cover")).to_be_visible()
    (directory,) = tmp_path.iterdir()
    original_spell = api.load(directory).spells[0]
    click_button(open_spell(page, 1), "Lock name")
    page.locator("#whole-reroll").click()
    expect(page.locator("#status")).to_contain_text("effect")
    assert api.load(directory).spells[0].name == original_spell.name
    assert api.load(directory).spells[0].effect != original_spell.effect
    save_field(page, "name", markup)
    save_field(page, "name", "A mistake")
    click_button(page, "Undo")
    expect(page.locator("#panel h2")).to_have_text(markup)
    click_button(page, "Print and download…")
    page.locator("#layout").get_by_label("Paper").select_option("letter")
    with page.expect_download() as download:
        click_button(page, "Players’ PDF")
    assert download.value.suggested_filename == f"{directory.name}-handout.pdf"
    assert pdfs.contains_text(pdfs.extract_text(download.value.path()), markup)
    assert round(pdfs.open_pdf(download.value.path()).pages[0].mediabox.width) == 612
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert [url for url in urls if not url.startswith((server.url, "data:"))] == []


def test_draft_conflicts_with_field_saved_in_another_tab(directory, open_tab):
    tab_a, tab_b = (open_spell(open_book(open_tab()), 1) for _ in range(2))
    tab_b.locator("#field-limit").fill("Typed in B")
    save_field(tab_a, "limit", "Saved in A")
    open_spell(open_spell(tab_b, 2), 1)
    wait_until_idle(tab_b)
    tab_b.locator("#save-limit").click()
    wait_until_idle(tab_b)
    assert api.load(directory).spells[0].limit == "Saved in A"
    expect(tab_b.locator(".conflict:visible")).to_contain_text("Saved in A")
    click_button(tab_b, "Replace with my text")
    expect(tab_b.locator("#status")).to_contain_text("Saved")
    assert api.load(directory).spells[0].limit == "Typed in B"


def test_save_targets_spell_id_after_renumbering(directory, small_book, open_tab):
    tab_a, tab_b = open_book(open_tab()), open_spell(open_book(open_tab()), 2)
    tab_b.locator("#field-limit").fill("Typed in B")
    remove_spell(tab_a, 1)
    tab_b.locator("#save-limit").click()
    wait_until_idle(tab_b)
    expect(tab_b.locator("#panel h2")).to_have_text(small_book.spells[1].name)
    assert [spell.limit for spell in api.load(directory).spells] == ["Typed in B", small_book.spells[2].limit]


def test_cast_targets_spell_id_after_renumbering(directory, small_book, open_tab):
    tab_a, tab_b = open_book(open_tab()), open_spell(open_book(open_tab()), 2)
    remove_spell(tab_a, 1)
    tab_b.get_by_text("Cast this spell").click()
    tab_b.get_by_label("d20", exact=True).fill("20")
    click_button(tab_b, "Cast")
    expect(tab_b.locator("#outcome h3")).to_contain_text(small_book.spells[1].name)
    expect(tab_b.get_by_label("d20", exact=True)).to_have_value("")
    expect(open_spell(tab_b, 3).locator("#outcome")).to_be_empty()


def test_draft_of_removed_spell_stays_readable(directory, open_tab):
    tab_a, tab_b = open_book(open_tab()), open_spell(open_book(open_tab()), 2)
    tab_b.locator("#field-limit").fill("Typed in B")
    remove_spell(tab_a, 2)
    tab_b.locator("#save-limit").click()
    expect(tab_b.locator("#drafts textarea")).to_have_value("Typed in B")
    assert "Typed in B" not in [spell.limit for spell in api.load(directory).spells]


@pytest.mark.parametrize("is_redrawn_between_clicks", [False, True])
def test_double_click_removes_one_spell(directory, small_book, open_tab, is_redrawn_between_clicks):
    page = open_spell(open_book(open_tab()), 1)
    page.locator("#remove").click(click_count=1 if is_redrawn_between_clicks else 2)
    if is_redrawn_between_clicks:
        expect(page.locator("#panel h2")).to_have_text(small_book.spells[1].name)
        page.locator("#remove").hover()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    wait_until_idle(page)
    assert list_spell_ids(directory) == [spell.id for spell in small_book.spells[1:]]


def test_form_sends_selected_and_typed_values(open_tab, tmp_path):
    page = open_tab()
    page.get_by_label("Spells", exact=True).fill("2")
    for subject_id in ("sea", "fire", "dreams"):
        page.get_by_label("Subjects", exact=True).select_option(subject_id)
    click_button(page, "Remove Fire")
    page.get_by_text("More options").click()
    page.get_by_label("Owners").fill("Sam Quill")
    page.keyboard.press("Enter")
    page.get_by_label("Owners").fill("Ada Voss")
    page.set_viewport_size({"width": 390, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    click_button(page, "Roll")
    expect(page.locator("#pages .sheet")).to_be_visible()
    options = api.load(next(tmp_path.iterdir())).options
    assert (options.subjects, options.owners) == (("sea", "dreams"), ("Sam Quill", "Ada Voss"))


def test_source_book_hides_derived_form_fields(directory, small_book, open_tab):
    page = open_tab()
    page.get_by_label("One-shot").check()
    page.get_by_text("More options").click()
    expect(page.get_by_label("Premise", exact=True)).to_be_visible()
    page.get_by_label("From a book").select_option(label=small_book.title)
    expect(page.get_by_label("Premise", exact=True)).to_be_hidden()


def test_double_click_rolls_one_book(open_tab, tmp_path):
    page = open_tab()
    page.get_by_label("Spells", exact=True).fill("2")
    page.get_by_role("button", name="Roll").dblclick()
    expect(page.locator("#pages .sheet")).to_be_visible()
    wait_until_idle(page)
    assert len(list(tmp_path.iterdir())) == 1


def test_draft_persists_after_add_undo_reload_and_closing_the_tab(directory, open_tab):
    page = open_spell(open_book(open_tab()), 1)
    page.locator("#field-limit").fill("A draft")
    for button_name, expected_status in (("Add a spell", "Added"), ("Undo", "Removed")):
        click_button(page, button_name)
        expect(page.locator("#status")).to_contain_text(expected_status)
        expect(page.locator("#field-limit")).to_have_value("A draft")
    page.reload()
    expect(page.locator("#field-limit")).to_have_value("A draft")
    page.close()
    page = open_book(open_tab())
    page.locator("#drafts a").click()
    page.locator("#save-limit").click()
    expect(page.locator("#status")).to_contain_text("Saved")
    assert api.load(directory).spells[0].limit == "A draft"


def test_text_typed_during_a_save_is_preserved(directory, open_tab):
    page, pending_routes = open_spell(open_book(open_tab()), 1), []
    page.route("**/change?*", lambda route: pending_routes.append(route), times=1)
    page.locator("#field-limit").fill("First")
    page.locator("#save-limit").click()
    page.locator("#field-limit").fill("First and second")
    pending_routes[0].continue_()
    expect(page.locator("#status")).to_contain_text("Saved")
    page.locator("#save-limit").click()
    wait_until_idle(page)
    assert api.load(directory).spells[0].limit == "First and second"


def test_standalone_rival_persists_after_server_restart(open_tab, server):
    page = open_tab()
    page.get_by_label("Rival").check()
    click_button(page, "Roll")
    expect(page.locator("#title")).not_to_be_empty()
    rival_name = page.locator("#title").text_content()
    page.close()
    server.restart_listening()
    expect(open_book(open_tab()).locator("#title")).to_have_text(rival_name)


def test_player_view_persists_until_gm_is_selected(directory, open_tab):
    page = open_spell(open_book(open_tab()), 1)
    page.locator("#field-limit").fill("A GM-only draft")
    select_view(page, "Player")

    def assert_player_view(tab):
        expect(tab.locator("#pages .sheet")).to_be_visible()
        wait_until_idle(tab)
        assert re.findall(f"{SEED}|Connects|GM key|GM-only draft", tab.content()) == []

    assert_player_view(page)
    page.go_back()
    assert_player_view(page)
    page.get_by_role("link", name="Token Grimoire").click()
    assert_player_view(open_book(page))
    page.reload()
    assert_player_view(page)
    assert_player_view(open_book(open_tab()))
    select_view(page, "GM")
    expect(page.locator("#seed")).to_contain_text(SEED)


def test_player_view_of_oneshot_shows_only_revealed_clues(small_book, open_tab, tmp_path):
    oneshot = replace(generate_site_oneshot(SEED, source=small_book), title="Gmonly Title")
    api.save(oneshot, tmp_path / "gmonly-title", pdf=False)
    gm_tab, player_tab = open_book(open_tab()), open_book(open_tab())
    select_view(player_tab, "Player")
    expect(player_tab.locator("#title")).to_have_text(small_book.title)
    assert "gmonly" not in (player_tab.url + player_tab.content()).lower()
    expect(player_tab.get_by_text("A letter")).to_have_count(0)
    click_button(gm_tab, "Reveal letter")
    player_tab.get_by_role("link", name="A letter").click()
    expect(player_tab.locator("#pages .letter")).to_be_visible()
    expect(player_tab.get_by_text("A receipt")).to_have_count(0)
    click_button(gm_tab, "Hide letter")
    expect(player_tab.get_by_text("A letter")).to_have_count(0)
    player_tab.get_by_role("link", name="Token Grimoire").click()
    expect(player_tab.locator("#shelf a")).to_have_text(small_book.title)


def test_oneshot_part_is_rerolled_and_undone(small_book, open_tab, tmp_path):
    oneshot = generate_site_oneshot(SEED, source=small_book)
    (file,) = api.save(oneshot, tmp_path / "game", pdf=False)
    page = open_book(open_tab())
    click_button(page, "Re-roll The cast’s names")
    expect(page.locator("#undo-part")).to_be_enabled()
    assert api.load(file).cast != oneshot.cast
    page.locator("#undo-part").click()
    expect(page.get_by_role("button", name="Re-roll The map")).to_be_enabled()
    expect(page.locator("#undo-part")).to_be_disabled()
    assert api.load(file) == oneshot


def test_emptied_field_preserves_its_textarea_and_blank_name_is_rejected(directory, open_tab):
    page = open_spell(open_book(open_tab()), 1)
    save_field(page, "effect", "")
    expect(page.locator("#field-effect")).to_be_visible()
    page.locator("#field-name").fill("  ")
    page.locator("#save-name").click()
    expect(page.locator("#part-name .error")).to_contain_text("non-blank string")


def test_layout_controls_show_saved_values_and_keep_overrides(small_book, open_tab, tmp_path):
    api.save(small_book, tmp_path / "book", pdf=False, low_ink=True, stats=False)
    page = open_book(open_tab())
    click_button(page, "Print and download…")
    expect(page.get_by_label("No numbers")).to_be_checked()
    with page.expect_request("**/page?*low_ink=false*"):
        page.get_by_label("Low ink").uncheck()
    expect(open_book(open_tab()).get_by_label("Low ink")).not_to_be_checked()


def test_hoard_part_is_rerolled_and_restored(open_tab, tmp_path):
    hoard = api.hoard(SEED, size="small")
    api.save_entity(hoard, tmp_path / "hoard", pdf=False)
    page = open_book(open_tab())
    click_button(page, "Re-roll The owner")
    expect(page.locator("#title")).not_to_have_text(hoard.name)
    page.locator("#undo-part").click()
    expect(page.locator("#title")).to_have_text(hoard.name)


def test_encounter_is_rolled_by_kind_and_rerolled_by_part(open_tab):
    page = open_tab()
    page.get_by_label("Encounter", exact=True).check()
    page.locator("#roll-kind").select_option("sale")
    page.locator("#roll-submit").click()
    click_button(page, "Re-roll The map")
    expect(page.locator("#undo-part")).to_be_enabled()
    expect(page.locator("#downloads")).to_contain_text("Universal VTT")


def test_ruleset_control_is_sent_with_page_requests(small_book, open_tab, tmp_path):
    api.save(small_book, tmp_path / "book", pdf=False)
    page = open_book(open_tab())
    click_button(page, "Print and download…")
    with page.expect_response("**/page?*ruleset=cairn*") as response_info:
        page.locator("#layout [name=ruleset]").select_option("Cairn")
    assert response_info.value.ok


def test_book_field_level_and_status_are_edited(directory, open_tab):
    page = open_book(open_tab())
    save_field(page, "title", "A New Title")
    expect(page.locator("#pages")).to_contain_text("A New Title")
    spell = api.load(directory).spells[0]
    level, status = (spell.level + 1) % 7, "congested" if spell.secret.status == "obscure" else "obscure"
    open_spell(page, 1).locator("#field-level").select_option(str(level))
    expect(page.locator("#part-effect summary")).to_contain_text("your words")
    page.get_by_role("combobox", name="Status").select_option(status)
    expect(page.locator(".spell-status")).to_contain_text(status.capitalize())
    edited_spell = api.load(directory).spells[0]
    assert (edited_spell.level, edited_spell.secret.status) == (level, status)


def test_spell_is_added_by_effect(directory, open_tab):
    page = open_book(open_tab())
    page.get_by_label("Add a spell by effect").fill("keys/lockless")
    click_button(page, "Add keys/lockless")
    expect(page.locator("#sheets [aria-current]")).to_contain_text("4. ")
    assert api.load(directory).spells[3].effect_id.endswith("lockless")
