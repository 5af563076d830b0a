"""The campaign commands, as a GM uses them."""

import shlex
import shutil
from copy import replace
from dataclasses import asdict
from pathlib import Path

import pytest
from campaign_books import build_campaign_book
from pypdf import PdfReader

from generator import api
from generator.services.campaign import ACTIONS


def list_events(change, kind):
    return [event for event in change.entry.events if event.kind == kind]


@pytest.mark.parametrize(
    ("command_line", "message"),
    [
        ("campaign new token", "already exists"),
        ("campaign status missing", "contains no campaign.json"),
        ("campaign advance missing", "contains no campaign.json"),
        ("campaign add-caster token ANN", "must be unique"),
        ("campaign add-caster token ' '", "NAME must have from 1 to 80 characters"),
        ("campaign add-caster token Cy --sides 8", "--sides does not apply"),
        ("campaign cast token Anne 1", "Did you mean 'Ann'?"),
        ("campaign cast token Ann lantren", "Did you mean 'Cold Lantern'?"),
        ("campaign cast token Ann 6", "page must be from 1 to 5"),
        ("campaign cast token Ann 3 --taint 1", "--taint is kept by the campaign"),
        ("campaign cast token Ann 5 --d20 19 --fade 3", "--fade must be from 1 to 2"),
        ("campaign advance token --days -1", "--days must be from 0 to 366"),
        ("campaign advance token --days 0", "at least 1 minute"),
        ("campaign set token Ann --taint 7", "--taint must be from 0 to 6"),
        ("campaign set token Ann", "at least one value"),
        ("campaign add-focus token Ann sword 1", "unknown kind 'sword'"),
        ("campaign forget token Ann 1", "has not learned"),
        ("campaign take token Ann wand", "has none"),
        ("campaign delay token 7", "not 7"),
        ("cast token 1 --campaign token", "requires --caster"),
        ("cast token 1 --caster Ann", "requires --campaign"),
        ("spell --campaign token --system plebeian", "must be that of --campaign"),
        ("spell --campaign token --count 21", "must be from 1 to 20"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(token_campaign, grimoire_in_process, command_line, message):
    expected_content = (token_campaign / "campaign.json").read_bytes()
    assert message in grimoire_in_process.expect_error(*shlex.split(command_line))
    assert (token_campaign / "campaign.json").read_bytes() == expected_content
    assert not Path("missing").exists()


def test_help_lists_every_action(grimoire_in_process):
    assert set(ACTIONS) <= set(grimoire_in_process("campaign", "--help").split())


def test_lock_is_refused_until_next_day(token_campaign, grimoire_in_process):
    grimoire_in_process("campaign", "cast", "token", "ann", "cold", "--d20", 2)
    assert "until the start of day 2" in grimoire_in_process.expect_error(
        "campaign", "cast", "token", "ann", 3
    )
    status = grimoire_in_process.run_json("campaign", "status", "token")
    assert [caster["locked_spells"] for caster in status["casters"]] == [["Cold Lantern"], []]
    assert "Ann may cast Cold Lantern again" in grimoire_in_process("campaign", "advance", "token")


def test_deleted_book_directory_loses_nothing(grimoire_in_process):
    api.create_campaign("game", "plebeian")
    api.change_campaign("game", "add-caster", "Ann")
    grimoire_in_process("book", "--campaign", "game", "--spells", 2, "--out", "first", "--no-pdf")
    arguments = ("cast", "first", 2, "--campaign", "game", "--caster", "ann", "--dice", 2)
    grimoire_in_process(*arguments)
    shutil.rmtree("first")
    assert grimoire_in_process.run_json(*arguments)["toll"] == 4
    assert len(api.get_campaign_status("game").books) == 1


def test_memory_holds_half_the_intelligence(token_campaign):
    api.change_campaign(token_campaign, "set", "Ann", intelligence=5)
    api.change_campaign(token_campaign, "learn", "Ann", [1, "bell"])
    with pytest.raises(api.GrimoireError, match="at most 2 spells"):
        api.change_campaign(token_campaign, "learn", "Ann", 3)


def test_updated_book_drops_state_of_replaced_spell_only(token_campaign):
    book = build_campaign_book("token")
    api.change_campaign(token_campaign, "learn", "Ann", [1, 2])
    spells = (replace(book.spells[0], effect_id="other/effect"), replace(book.spells[1], name="New Name"))
    api.change_campaign(token_campaign, "add", replace(book, spells=(*spells, *book.spells[2:])))
    assert api.get_campaign_status(token_campaign).casters[0].known_spells == ["New Name"]


def test_focus_serves_only_its_theme(plebeian_campaign):
    theme_id = build_campaign_book("plebeian").spells[0].theme_id
    for caster, theme in (("Ann", theme_id), ("Bo", "no such theme")):
        api.change_campaign(plebeian_campaign, "add-focus", caster, "orb", "2/0", theme=theme)
        api.change_campaign(plebeian_campaign, "cast", caster, 1, dice=[3])
    assert [caster.toll for caster in api.get_campaign_status(plebeian_campaign).casters] == [1, 3]


def test_scroll_from_json_file_is_destroyed_at_its_tolerance(plebeian_campaign, tmp_path):
    scroll = replace(api.scrolls(seed="scroll", system="plebeian")[0], cost=2, tolerance=5)
    (path := tmp_path / "scroll.json").write_text(f"[{scroll.model_dump_json()}]", "utf-8")
    api.change_campaign(plebeian_campaign, "add", path)
    change = api.change_campaign(
        plebeian_campaign, "cast", "Ann", scroll.spell.name, dice=[2, 3], on_scroll=True
    )
    assert change.entry.casting["toll"] == 0
    with pytest.raises(api.GrimoireError, match="destroyed"):
        api.change_campaign(plebeian_campaign, "cast", "Ann", scroll.spell.name)


def test_calling_shows_signs_and_then_arrives_with_statistics(plebeian_campaign):
    api.change_campaign(plebeian_campaign, "cast", "Ann", 1, dice=[6], d6=6, d30=13)
    assert (
        api.get_campaign_status(plebeian_campaign)
        .stalkers[0]["sender"]
        .startswith(build_campaign_book("plebeian").rival.name)
    )
    change = api.change_campaign(plebeian_campaign, "advance", days=12)
    assert [event.day for event in list_events(change, "sign")] == [4, 9, 12]
    (arrival,) = list_events(change, "arrival")
    assert arrival.day == 13
    assert "6 Hits" in arrival.text


def test_stalker_arrives_as_an_encounter(plebeian_campaign, tmp_path):
    api.change_campaign(plebeian_campaign, "cast", "Ann", 1, dice=[6], d6=6, d30=2)
    stalker_name = api.get_campaign_status(plebeian_campaign).stalkers[0]["name"]
    (arrival,) = list_events(api.change_campaign(plebeian_campaign, "advance", days=2), "arrival")
    _, gm_path = api.print_campaign_source(plebeian_campaign, arrival.encounter_id, tmp_path / "arrival.pdf")
    text = " ".join(PdfReader(gm_path).pages[0].extract_text().split())
    assert stalker_name in text
    assert "Its quarry is Ann." in text


def test_campaign_avoids_its_situations_and_hoard_owners(token_campaign):
    (encounter,) = api.encounters(1, "same", campaign=token_campaign)
    hoard = api.hoard("same", size="small", campaign=token_campaign)
    api.prepare_records(token_campaign, [encounter, hoard])
    assert api.encounters(1, "same", campaign=token_campaign)[0].situation_id != encounter.situation_id
    assert api.hoard("same", size="small", campaign=token_campaign).secret.owner_id != hoard.secret.owner_id


def test_renamed_caster_keeps_debts(plebeian_campaign):
    api.change_campaign(plebeian_campaign, "cast", "Ann", 1, dice=[5], d6=5)
    api.change_campaign(plebeian_campaign, "set", "Ann", name="Zoë")
    assert "500 coin" in api.change_campaign(plebeian_campaign, "pay", "zoe").entry.summary


def test_player_status_has_shown_items_and_no_secret(token_campaign):
    book, (source,) = build_campaign_book("token"), api.get_campaign_status(token_campaign).books
    api.change_campaign(token_campaign, "show", source["id"], ["cover", 1, "lantern"])
    api.change_campaign(token_campaign, "show", source["id"], [1], hide=True)
    expected_status = asdict(api.get_player_status(token_campaign))
    assert expected_status["shown"] == {source["id"]: ["cover", f"spell:{book.spells[2].id}"]}
    for action, *arguments in (
        ("send", "Ann", "tracker"),
        ("revive", 2),
        ("note", "A secret."),
        ("delay", 1),
    ):
        api.change_campaign(token_campaign, action, *arguments)
    assert asdict(api.get_player_status(token_campaign)) == expected_status


def test_sheet_of_crowded_campaign_is_one_page(token_campaign, tmp_path):
    for index in range(8):
        name = f"Caster {index}"
        api.change_campaign(token_campaign, "add-caster", name)
        api.change_campaign(token_campaign, "learn", name, [1, 2, 3, 4, 5])
        api.change_campaign(token_campaign, "cast", name, 5, d20=19)
        api.change_campaign(token_campaign, "send", name, "tracker", d30=index + 2)
    (path,) = api.print_campaign_sheet(token_campaign, tmp_path / "sheet.pdf", paper="letter")
    (page,) = PdfReader(path).pages
    assert "Caster 7" in page.extract_text()
