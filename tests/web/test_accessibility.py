"""Runs axe-core on every screen and dialog. `npm ci` installs it."""

from pathlib import Path

import pytest
from campaign_books import start_campaign
from playwright.sync_api import expect
from sample_oneshots import generate_site_oneshot
from web.browser_driver import (
    DESKTOP_WIDTH,
    IS_BROWSER_REQUIRED,
    PHONE_WIDTH,
    REQUIRES_BROWSER,
    SEED,
    click_button,
    get_campaign_id,
    measure_overflow,
    wait_until_idle,
)

from generator import api
from generator.web.shelf import get_record_id

AXE_PATH = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
pytestmark = [
    REQUIRES_BROWSER,
    pytest.mark.sweep,
    pytest.mark.skipif(not AXE_PATH.exists() and not IS_BROWSER_REQUIRED, reason="axe-core is not installed"),
    pytest.mark.parametrize("width", [DESKTOP_WIDTH, PHONE_WIDTH]),
]
LIST_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join("; ")}`)"""


def assert_accessible(page, ready_selector):
    """Wait for `ready_selector`, and assert that there is no serious violation or horizontal overflow."""
    expect(page.locator(ready_selector).first).to_be_visible()
    wait_until_idle(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_PATH.read_text("utf-8"))
    assert page.evaluate(LIST_VIOLATIONS) == []
    assert measure_overflow(page) <= 0


def test_home_and_reference_are_accessible(directory, open_tab, tmp_path, width):
    api.create_campaign(tmp_path / "harbour")
    page = open_tab(width=width)
    page.get_by_text("More options").click()
    assert_accessible(page, "#shelf a")
    click_button(page, "New campaign…")
    assert_accessible(page, "#form-dialog")
    click_button(page, "Cancel")
    page.get_by_role("link", name="Reference").click()
    assert_accessible(page, "#rules-page h2")


def test_editor_is_accessible(small_book, open_tab, tmp_path, width):
    (file,) = api.save(generate_site_oneshot(SEED, source=small_book), tmp_path / "game", pdf=False)
    page = open_tab(f"#id={get_record_id(file)}&sheet=spell-s1", width)
    page.get_by_text("Cast this spell").click()
    click_button(page, "Cast")
    assert_accessible(page, "#outcome h3")
    click_button(page, "Print and download…")
    assert_accessible(page, "#downloads button")
    click_button(page, "Close")
    page.get_by_role("link", name="GM pages").click()
    assert_accessible(page, "#pages .document")
    encounter_file = api.save_entity(api.encounters(1, SEED)[0], tmp_path / "encounter", pdf=False)[0]
    assert_accessible(open_tab(f"#id={get_record_id(encounter_file)}", width), "#pages .document")


def test_table_and_players_window_are_accessible(open_tab, tmp_path, width):
    campaign = start_campaign(tmp_path / "harbour", "token")
    api.change_campaign(campaign, "show", api.get_campaign_status(campaign).books[0]["id"], ["pages"])
    api.change_campaign(campaign, "send", "Ann", "The Tracker")
    api.change_campaign(campaign, "cast", "Ann", 3, d20=1, will=1)
    page = open_tab(f"#campaign={get_campaign_id(campaign)}", width)
    assert_accessible(page, "#latest h3")
    click_button(page, "Next-game sheet")
    assert_accessible(page, "#document-page h2")
    assert_accessible(open_tab(f"players#campaign={get_campaign_id(campaign)}", width), "#pages h2")
