"""The table screen and the players' window, in Chromium."""

import re

import pdfs
import pytest
from campaign_books import SPELL_NAMES, build_campaign_book, start_campaign
from playwright.sync_api import expect
from web.browser_driver import (
    DESKTOP_WIDTH,
    PHONE_WIDTH,
    REQUIRES_BROWSER,
    click_button,
    get_campaign_id,
    measure_overflow,
    wait_until_idle,
)

from generator import api
from generator.model.record import iter_strings
from generator.services.campaign import ACTIONS
from generator.views.player import build_spell_page
from generator.web.static_routes import STATIC_DIRECTORY

pytestmark = [REQUIRES_BROWSER, pytest.mark.sweep]
CASTER_NAMES = ("Ann", "Bo", "<b>Cy</b>")


@pytest.fixture
def campaign(tmp_path):
    return start_campaign(tmp_path / "harbour", "token")


def fill_fields(form, field_values):
    for name, field_value in field_values.items():
        control = form.locator(f"[name={name}]")
        if control.evaluate("element => element.tagName") == "SELECT":
            control.select_option(field_value)
        else:
            control.fill(str(field_value))


def submit_dialog(page, button_name, **field_values):
    page.get_by_role("button", name=button_name, exact=True).first.click()
    expect(dialog := page.locator("#form-dialog")).to_be_visible()
    fill_fields(dialog, field_values)
    dialog.locator("[type=submit]").click()
    expect(dialog).to_be_hidden()


def cast_spell(page, caster_name, page_number, **dice):
    click_button(page, f"Cast as {caster_name}")
    form = page.locator("#table-cast")
    form.locator("[name=spell]").select_option(index=page_number - 1)
    form.locator("details").evaluate("element => { element.open = true }")
    fill_fields(form, dice)
    page.locator("#table-cast-submit").click()
    wait_until_idle(page)


def find_caster_card(page, name):
    return page.locator(".caster").filter(has=page.get_by_role("heading", name=name, exact=True))


def start_game(open_tab, output_directory, system, width):
    """Create a campaign with three casters and a book, through the page."""
    api.save(build_campaign_book(system), output_directory / "book", pdf=False)
    page = open_tab(width=width)
    submit_dialog(page, "New campaign…", name="Harbour", system=system, full_moon=10, seed="test")
    for name in CASTER_NAMES:
        submit_dialog(page, "Add a caster…", name=name)
    submit_dialog(page, "Add from the shelf…")
    return page


@pytest.mark.parametrize("width", [DESKTOP_WIDTH, PHONE_WIDTH])
def test_token_game_persists_through_a_week_and_a_restart(open_tab, server, tmp_path, width):
    page = start_game(open_tab, tmp_path, "token", width)
    # A natural 1 and a failed Will save give 1 Taint, and a d6 of 3 gives another.
    cast_spell(page, "Ann", 3, d20=1, d6=3, will=1, fade=7)
    cast_spell(page, "Bo", 1, d20=19, d100="00")
    expect(page.locator("#latest")).to_contain_text("It fizzles")
    expect(page.locator("#table-cast [name=d20]")).to_have_value("")
    cast_spell(page, "Bo", 1, d20=19, d100=1)
    expect(page.locator("#table-cast .error")).to_contain_text("locked")
    expect(find_caster_card(page, "Ann")).to_contain_text("Taint 2")
    # A stalker arrives in d30 − 1 days, so on day 12.
    submit_dialog(page, "Send a stalker…", caster="Bo", d30=12)
    submit_dialog(page, "Pass time…", days=7, fade=2)
    cast_spell(page, CASTER_NAMES[2], 3, d20=2)
    server.restart_listening()
    page.reload()
    expect(page.locator("#clock")).to_have_text("Day 8 08:00")
    expect(page.locator(".caster .meter")).to_have_text(["Taint 1", "Taint 0", "Taint 0"])
    expect(page.locator(".caster .restrictions")).to_have_text(["", "", "Locked: Cold Lantern"])
    expect(page.locator("#threats li", has_text="The Tracker").locator(".countdown")).to_have_text(
        "in 4 days"
    )
    assert measure_overflow(page) <= 0


@pytest.mark.parametrize("width", [DESKTOP_WIDTH, PHONE_WIDTH])
def test_plebeian_game_persists_through_a_week_and_a_restart(open_tab, server, tmp_path, width):
    page = start_game(open_tab, tmp_path, "plebeian", width)
    cast_spell(page, "Ann", 1, cost=2, dice="6, 5", d6=6, d30=12)
    cast_spell(page, "Bo", 2, cost=1, dice="4")
    cast_spell(page, CASTER_NAMES[2], 3, cost=1, dice="3")
    click_button(page, "Rest…")
    page.locator("#form-dialog").get_by_label("Bo", exact=True).check()
    click_button(page, "Record")
    expect(page.locator("#clock")).to_have_text("Day 8 08:00")
    server.restart_listening()
    page.reload()
    expect(page.locator(".caster .meter")).to_have_text(["Toll 11", "Toll 0", "Toll 3"])
    expect(page.locator("#threats li", has_text="Hunts Ann").locator(".countdown")).to_have_text("in 4 days")


def test_every_action_is_recorded_through_the_page(campaign, open_tab):
    api.prepare_records(campaign, api.spells(1, "prepared"))
    page = open_tab(f"#campaign={get_campaign_id(campaign)}")

    def submit_menu_dialog(button_name, **field_values):
        click_button(page, "More for Ann")
        submit_dialog(page, button_name, **field_values)

    submit_dialog(page, "Discard…")
    submit_menu_dialog("Adjust…", taint=2, fade=6)
    submit_menu_dialog("Give a familiar or focus…")
    submit_menu_dialog("Add a focus…", kind="wand", power=1)
    submit_menu_dialog("Take away…", kind="wand")
    for button_name in ("Learn spells…", "Forget spells…"):
        click_button(page, "More for Ann")
        click_button(page, button_name)
        page.locator("#form-dialog").get_by_label("1. Amber Key").check()
        click_button(page, "Record")
    cast_spell(page, "Ann", 3, d20=15)
    for button_name in ("Purify…", "Pay…", "Publish…", "Clear the line…", "Revive…", "Delay…", "Resolve…"):
        submit_dialog(page, button_name)
    for button_name in ("Send a stalker…", "Pass time…", "Rest…", "World…"):
        submit_dialog(page, button_name)
    submit_dialog(page, "Write a note…", text="<i>A note</i>")
    expect(page.locator("#log")).to_contain_text("<i>A note</i>")
    click_button(page, "Show the cover")
    submit_menu_dialog("Remove…")
    click_button(page, "Undo")
    expect(find_caster_card(page, "Ann")).to_be_visible()
    logged_actions = {entry.action for entry, _ in api.read_campaign_log(campaign, 100)}
    assert logged_actions == {*ACTIONS, "new", "undo"}


def test_open_menu_stays_open_when_the_campaign_changes(campaign, open_tab):
    page, other_page = (open_tab(f"#campaign={get_campaign_id(campaign)}") for _ in range(2))
    click_button(page, "More for Ann")
    submit_dialog(other_page, "Write a note…", text="From another tab")
    expect(page.locator("#log")).to_contain_text("From another tab")
    expect(page.get_by_role("button", name="Remove…", exact=True)).to_be_visible()


def test_casting_is_recorded_once_after_a_lost_response(campaign, open_tab):
    page = open_tab(f"#campaign={get_campaign_id(campaign)}")

    def drop_response(route):
        route.fetch()
        route.abort()

    page.route("**/actions/cast?*", drop_response, times=1)
    cast_spell(page, "Ann", 3, d20=15)
    expect(page.locator("#table-cast .error")).to_contain_text("Cannot reach the server")
    page.locator("#table-cast-submit").click()
    expect(page.locator("#repeat-notice")).to_contain_text("already recorded")
    assert [entry.action for entry, _ in api.read_campaign_log(campaign)].count("cast") == 1


def test_tab_follows_other_writers_and_keeps_typed_dice(campaign, open_tab):
    tab_a, tab_b = (open_tab(f"#campaign={get_campaign_id(campaign)}") for _ in range(2))
    tab_b.locator("#table-cast [name=d20]").fill("16")
    cast_spell(tab_a, "Bo", 3, d20=2)
    api.change_campaign(campaign, "set", "Ann", taint=3)
    expect(tab_b.locator(".caster .meter")).to_have_text(["Taint 3", "Taint 0"])
    expect(find_caster_card(tab_b, "Bo")).to_contain_text("Locked: Cold Lantern")
    expect(tab_b.locator("#table-cast [name=d20]")).to_have_value("16")


def test_player_view_hides_the_table(campaign, open_tab):
    page = open_tab(f"#campaign={get_campaign_id(campaign)}")
    expect(page.locator("#books")).to_contain_text("congested")
    page.get_by_label("Player", exact=True).check()
    assert [
        text for text in ("discontinued", "Amber Key", "The players have") if text in page.content()
    ] == []


def test_roll_form_uses_the_campaign_and_links_back_to_it(open_tab, tmp_path):
    api.create_campaign(campaign := tmp_path / "delve", "plebeian")
    page = open_tab(f"#campaign={get_campaign_id(campaign)}")
    page.get_by_role("link", name="Roll one").click()
    expect(page.locator("#roll-campaign")).to_have_value(get_campaign_id(campaign))
    page.get_by_label("Spells", exact=True).fill("2")
    click_button(page, "Roll")
    page.get_by_role("link", name="The table").click()
    click_button(page, "Hand to the players")
    expect(page.locator("#books")).to_contain_text("held since day 1")


def test_players_window_follows_the_gm_and_receives_no_secret(campaign, open_tab):
    book, responses = build_campaign_book("token"), []
    api.change_campaign(campaign, "send", "Ann", "The Tracker")
    api.change_campaign(campaign, "note", "A GM-only note")
    gm_tab = open_tab(f"#campaign={get_campaign_id(campaign)}")
    window = open_tab("static/0/icon.svg")
    window.on("requestfinished", lambda request: responses.append((request.url, request.response().body())))
    window.goto(gm_tab.locator("#open-players").evaluate("link => link.href"))
    expect(window.locator("#nothing-shown")).to_be_visible()
    click_button(gm_tab, "Show Cold Lantern")
    expect(window.locator("#pages h2")).to_have_text("Cold Lantern")
    click_button(gm_tab, "Show Cold Lantern")
    api.change_campaign(campaign, "set", "Ann", taint=3)
    expect(window.locator(".caster .meter")).to_have_text(["Taint 3", "Taint 0"])
    expect(window.locator("#pages h2")).to_have_count(0)
    # A static file is the same for every campaign, so it only has to be unchanged.
    static_responses = {url.rpartition("/")[2]: body for url, body in responses if "/static/" in url}
    assert [
        name for name, body in static_responses.items() if body != (STATIC_DIRECTORY / name).read_bytes()
    ] == []
    received_text = b"".join(body for url, body in responses if "/static/" not in url).decode(
        errors="replace"
    )
    assert "Cold Lantern" in received_text
    hidden_records = (*(spell.secret for spell in book.spells), book.rival, book.stalker)
    secrets = [
        *(text for record in hidden_records for _, text in iter_strings(record) if len(text) > 40),
        *("congested", "discontinued", "The Tracker", "A GM-only note", "harbour", SPELL_NAMES[1]),
    ]
    # JSON and HTML escape some characters, so a secret is compared by its longest run of plain ones.
    fragments = [max(re.findall(r"[A-Za-z ,.-]+", secret), key=len) for secret in secrets]
    shown_text = repr(build_spell_page(book.spells[2], 3))  # The key quotes the page's notes.
    assert [text for text in fragments if text in received_text and text not in shown_text] == []


def test_arrival_encounter_is_opened_printed_and_shown(campaign, open_tab):
    api.change_campaign(campaign, "send", "Ann", "The Tracker", d30=2)
    page = open_tab(f"#campaign={get_campaign_id(campaign)}", PHONE_WIDTH)
    submit_dialog(page, "Pass time…", days=2)
    page.locator("#latest").get_by_role("button", name="Open the encounter").click()
    expect(page.locator("#document-page")).to_contain_text("The Tracker")
    assert measure_overflow(page) == 0
    page.locator("#document-dialog").get_by_label("Paper").select_option("letter")
    with page.expect_download() as download:
        click_button(page, "GM’s PDF")
    assert round(min(pdfs.open_pdf(download.value.path()).pages[0].mediabox.upper_right)) == 612
    page.keyboard.press("Escape")
    page.locator("#latest").get_by_role("button", name="Show the map").click()
    players_page = open_tab(f"players#campaign={get_campaign_id(campaign)}")
    expect(players_page.locator("#sheets")).to_have_text("The players’ map")
    expect(players_page.locator("#pages :is(svg, img)").first).to_be_visible()
    expect(players_page.locator("#pages")).not_to_contain_text("The Tracker")


def test_hoard_is_added_from_the_shelf_and_shown(campaign, open_tab, tmp_path):
    (hoard,) = api.generate_entities("hoard", seed="shown")
    api.save_entity(hoard, tmp_path / "hoard", pdf=False)
    page = open_tab(f"#campaign={get_campaign_id(campaign)}")
    submit_dialog(page, "Add from the shelf…")
    click_button(page, "Show the list")
    players_page = open_tab(f"players#campaign={get_campaign_id(campaign)}")
    expect(players_page.locator("#sheets")).to_have_text("The players’ list")
