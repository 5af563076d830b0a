"""Editing a book's scroll through the editor panel."""

import pytest

from generator import api
from generator.generation import book as book_generation
from generator.web.shelf import get_record_id


@pytest.fixture
def book_file(tmp_path, monkeypatch):
    monkeypatch.setattr(book_generation, "_SCROLL_SHARE", 1)
    return api.save(api.book("scroll", spells=2), tmp_path / "book", pdf=False)[0]


def edit_scroll_field(client, book_file, path, text):
    """Save `text` through the panel of the scroll's sheet, and return the saved scroll."""
    url = f"/api/records/{get_record_id(book_file)}"
    description = client.get(f"{url}?view=gm").json
    target_id = next(sheet["target_id"] for sheet in description["sheets"] if sheet["id"] == "loose-1")
    panel_parts = description["panels"][target_id]["parts"]
    revision = next(
        field["revision"] for part in panel_parts for field in part["fields"] if field["path"] == path
    )
    body = {"action": "edit", "target_id": target_id, "field": path, "text": text, "revision": revision}
    assert client.post(f"{url}/change", json=body).status_code == 200
    return api.load(book_file).scroll


def test_spell_name_renames_the_scroll(client, book_file):
    assert edit_scroll_field(client, book_file, "scroll.spell.name", "Latch").name == "Scroll of “Latch”"


def test_rewritten_effect_removes_the_summary(client, book_file):
    spell = edit_scroll_field(client, book_file, "scroll.spell.effect", "Ice seals a door.").spell
    assert (spell.effect, spell.summary, spell.limit) == ("Ice seals a door.", "", "")


def test_corrected_effect_keeps_the_summary(client, book_file):
    old_spell = api.load(book_file).scroll.spell
    new_spell = edit_scroll_field(client, book_file, "scroll.spell.effect", f"{old_spell.effect} Once.").spell
    assert new_spell.summary == old_spell.summary
