"""The routes of the table screen and the players' window, through Flask's test client."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from copy import replace

import pytest
from campaign_books import build_campaign_book, start_campaign
from sample_oneshots import SCENE_PACK, generate_site_oneshot
from web.browser_driver import get_campaign_id

from generator import api
from generator.model.appearance import Prop
from generator.web.app import create_app
from generator.web.repository import BookRepository


@pytest.fixture
def campaign(tmp_path):
    return start_campaign(tmp_path / "harbour", "token")


def post_action(client, campaign, action, request_id="request", **form_values):
    url = f"/api/campaigns/{get_campaign_id(campaign)}/actions/{action}"
    return client.post(url, json={"request_id": request_id, "values": form_values})


def list_player_responses(client, campaign):
    """Return the status that the players' window receives, and then each of its sheets."""
    url = f"/api/players/{get_campaign_id(campaign)}"
    status = client.get(url).json
    return [status, *(client.get(f"{url}/sheets/{sheet['id']}").json for sheet in status["sheets"])]


def test_concurrent_requests_record_each_casting_once(repository, campaign):
    app = create_app(repository)

    def post_casting(request_id):
        return post_action(app.test_client(), campaign, "cast", request_id, caster="Ann", spell="3", d20="15")

    with ThreadPoolExecutor(6) as executor:
        responses = list(executor.map(post_casting, "aabbcc"))
    assert sorted(response.json["is_repeat"] for response in responses) == [False] * 3 + [True] * 3
    assert [entry.action for entry, _ in api.read_campaign_log(campaign)].count("cast") == 3


def test_undo_of_an_outdated_entry_is_rejected(client, campaign):
    body = {"request_id": "undo", "expected": api.get_campaign_status(campaign).undo_entry}
    api.change_campaign(campaign, "note", "From the command")
    assert client.post(f"/api/campaigns/{get_campaign_id(campaign)}/undo", json=body).status_code == 409


@pytest.mark.parametrize(
    ("action", "form_values", "expected_message"),
    [
        ("advance", {"days": "999"}, "“Days” must be from 0 to 366"),
        ("advance", {"fade": "2, x"}, "The Fade days field must be an integer, not 'x'."),
        ("advance", {"weeks": "1"}, "The form has no field 'weeks'"),
        ("add-caster", {}, "The Name field is required."),
        ("add-caster", {"name": "  "}, "“Name” must have from 1 to 80 characters"),
        ("cast", {"caster": "--d20", "spell": "1"}, "unknown caster '--d20'"),
        ("new", {}, "unknown action 'new'"),
    ],
)
def test_invalid_form_value_returns_error_message(client, campaign, action, form_values, expected_message):
    assert expected_message in post_action(client, campaign, action, **form_values).json["error"]


def test_request_cannot_add_a_book_by_path(client, campaign, directory):
    assert post_action(client, campaign, "add", source=str(directory)).status_code == 404


def test_new_campaign_stays_in_the_output_directory(client, tmp_path):
    client.post("/api/campaigns", json={"values": {"name": "../../Up", "system": "plebeian"}})
    assert api.get_campaign_status(tmp_path / "up").name == "../../Up"


def test_campaign_outside_the_output_directory_is_listed_if_passed(campaign, tmp_path):
    client = create_app(BookRepository(tmp_path / "output", {}, [campaign])).test_client()
    assert [entry["name"] for entry in client.get("/api/campaigns").json["campaigns"]] == ["harbour"]


def test_documents_of_the_table_are_rendered(client, campaign):
    api.change_campaign(campaign, "send", "Ann", "The Tracker")
    status = api.get_campaign_status(campaign)
    for path, expected_text in (
        ("sheet", "the next game"),
        (f"source?key={status.books[0]['id']}", "Ember Price"),
        (f"spell?key={status.books[0]['spells'][1]['key']}", "Broken Bell"),
        (f"stalker?key={status.stalkers[0]['id']}", "The Tracker"),
    ):
        response = client.get(f"/api/campaigns/{get_campaign_id(campaign)}/documents/{path}")
        assert expected_text in response.json["body"]


def test_each_showable_item_adds_one_sheet(client, small_book, tmp_path):
    api.create_campaign(campaign := tmp_path / "harbour")
    oneshot = replace(generate_site_oneshot("shown", source=small_book), title="Gmonly Title")
    api.prepare_records(campaign, [small_book, oneshot, *api.rivals(1, "shown"), *api.foci(1, "shown")])
    item_count = 0
    for source in api.get_campaign_status(campaign).books:
        api.change_campaign(campaign, "show", source["id"], list(source["handouts"]))
        item_count += len(source["handouts"])
    status = client.get(f"/api/players/{get_campaign_id(campaign)}").json
    assert len(status["sheets"]) == item_count
    assert "gmonly" not in str(status).lower()


def test_player_responses_do_not_depend_on_secrets(client, tmp_path):
    book, responses = build_campaign_book("token"), []
    mutated_spells = [replace(spell, secret=replace(spell.secret, status="obscure")) for spell in book.spells]
    mutated_book = replace(book, spells=tuple(mutated_spells), rival=replace(book.rival, scheme="Mutated"))
    for index, record in enumerate((book, mutated_book)):
        api.create_campaign(campaign := tmp_path / str(index))
        api.change_campaign(campaign, "show", record, [1, "rival"])
        responses.append(list_player_responses(client, campaign))
    assert len(responses[0]) == 3
    assert responses[0][1:] == responses[1][1:]


def test_withdrawn_sheet_is_not_served(client, campaign):
    book, url = build_campaign_book("token"), f"/api/players/{get_campaign_id(campaign)}"
    api.change_campaign(campaign, "show", book, [1])
    (sheet,) = client.get(url).json["sheets"]
    api.change_campaign(campaign, "show", book, [1], hide=True)
    assert client.get(f"{url}/sheets/{sheet['id']}").status_code == 404


def test_error_for_players_quotes_nothing_from_the_campaign(client, campaign):
    (campaign / "campaign.json").write_text('{"name": "Name", "seed": "1", "system": "gmonly"}')
    error_message = client.get(f"/api/players/{get_campaign_id(campaign)}").json["error"]
    assert error_message == "The campaign or the sheet is not available to the players."


@pytest.mark.parametrize(
    ("generator_name", "item_id", "secret_names"),
    [("encounter", "map", ("name", "hook", "truth", "resolution", "seed")), ("hoard", "handout", ("seed",))],
)
def test_shown_encounter_or_hoard_does_not_depend_on_secrets(
    client, tmp_path, generator_name, item_id, secret_names
):
    (record,) = api.generate_entities(generator_name, seed="shown")
    secret_fields = dict.fromkeys(secret_names, "Gmonly")
    if generator_name == "hoard":
        catch = replace(record.secret.catch, lot_number=record.secret.catch.lot_number % len(record.lots) + 1)
        secret_fields["secret"] = replace(record.secret, catch=catch)
    mutated_record = replace(record, **secret_fields)
    responses = []
    for index, source in enumerate((record, mutated_record)):
        api.create_campaign(campaign := tmp_path / str(index))
        api.change_campaign(campaign, "show", source, [item_id])
        responses.append(list_player_responses(client, campaign))
    assert len(responses[0]) == 2
    assert responses[0][1] == responses[1][1]
    assert "gmonly" not in str(responses[1]).lower()


def test_each_leaf_is_shown_alone(client, campaign):
    leaves = tuple(
        Prop(kind="letter", heading=heading, lines=(f"About {spell_name}.",))
        for heading, spell_name in (("Firstleaf", "Ember Price"), ("Secondleaf", "Amber Key"))
    )
    api.change_campaign(campaign, "show", replace(build_campaign_book("token"), leaves=leaves), ["leaf-1"])
    _, page = list_player_responses(client, campaign)
    assert "Firstleaf" in page["body"]
    assert "Secondleaf" not in page["body"]


def test_ready_characters_are_shown(client, campaign, small_book):
    oneshot = generate_site_oneshot("shown", source=small_book)
    api.change_campaign(campaign, "show", oneshot, ["characters"])
    assert oneshot.characters[0].name in html.unescape(list_player_responses(client, campaign)[1]["body"])


def test_oneshot_without_a_site_offers_no_map_or_characters(campaign):
    api.prepare_records(campaign, [generate_site_oneshot("scenes", "scene-siege", packs=SCENE_PACK)])
    assert {"map", "characters"}.isdisjoint(api.get_campaign_status(campaign).books[-1]["handouts"])


def test_unlisted_source_file_is_not_served(client, campaign):
    source_id = api.get_campaign_status(campaign).books[0]["id"]
    url = f"/api/campaigns/{get_campaign_id(campaign)}/sources/{source_id}/files/map.png"
    assert client.get(url).status_code == 404


def test_log_and_sheet_have_no_command_terms(client, tmp_path):
    campaign = start_campaign(tmp_path / "harbour", "plebeian")
    api.change_campaign(campaign, "cast", "Ann", 1, cost=1, dice=[1])
    api.change_campaign(campaign, "send", "Ann", "The Tracker")
    api.change_campaign(campaign, "advance", days=6)
    url = f"/api/campaigns/{get_campaign_id(campaign)}"
    event_texts = [event["text"] for entry in client.get(url).json["log"] for event in entry["events"]]
    assert any("has not mastered" in text for text in event_texts)
    assert re.findall(r"\[\d+\]|--[a-z]", " ".join(event_texts)) == []
    assert re.findall(r"\[\d+\]", client.get(f"{url}/documents/sheet").json["body"]) == []


def test_log_keeps_brackets_in_a_caster_name(client, campaign):
    api.change_campaign(campaign, "add-caster", "Clone [2]")
    response = post_action(client, campaign, "send", caster="Clone [2]", stalker="The Tracker")
    assert "reaches Clone [2] on" in response.json["log"][-1]["events"][0]["text"]


def test_error_names_a_button_and_no_command(client, campaign):
    api.change_campaign(campaign, "give", "Ann", "Soot")
    response = post_action(client, campaign, "give", caster="Bo", name="Soot")
    assert response.json["error"].endswith("Use “Take away” first.")
