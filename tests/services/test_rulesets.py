"""The `ruleset` option, from generation to each output."""

import json
import shutil
from copy import replace
from pathlib import Path

import pytest
from ruleset_vocabulary import FOREIGN_TERMS, find_foreign_terms, join_texts
from sweeps import mark_sweep_cases

from generator import api
from generator.model.appearance import Layout
from generator.services import render_jobs
from generator.services.campaign_reports import build_campaign_sheet
from generator.views.gm_entities import build_standalone_document
from generator.views.rules_sheet import build_rules_document

SYSTEMS = ("token", "plebeian")
ENTITY_KINDS = ("spell", "rival", "stalker", "familiar", "scroll", "focus", "encounter")
FORMAT_1_BOOK = Path(__file__).parents[1] / "samples" / "format-1" / "token"


def list_foreign_terms(record):
    """Return the foreign terms in the players' and the GM's documents of `record`, in every ruleset."""
    foreign_terms = []
    for ruleset in FOREIGN_TERMS:
        converted_record = api.convert_terms(record, ruleset)
        if hasattr(record, "layout"):
            views = [
                render_jobs.build_player_view(converted_record, Layout()),
                render_jobs.build_gm_view(converted_record, is_compact=False),
            ]
        else:
            views = [build_standalone_document([converted_record], "")]
        foreign_terms += [(ruleset, term) for term in find_foreign_terms(join_texts(views), ruleset)]
    return foreign_terms


@pytest.mark.sweep
@pytest.mark.parametrize("system", SYSTEMS)
def test_no_foreign_term_remains_in_books_or_encounters(system):
    for seed in range(105):
        options = {"system": system, "setting": ("modern", "fantasy")[seed % 2], "party_level": 1 + seed % 7}
        assert list_foreign_terms(api.book(seed, spells=3, **options)) == []
        assert list_foreign_terms(api.encounters(1, seed, **options)[0]) == []


@pytest.mark.parametrize("ruleset", FOREIGN_TERMS)
def test_unconverted_book_has_foreign_terms(book, ruleset):
    assert find_foreign_terms(join_texts(book), ruleset)


@pytest.mark.parametrize("system", mark_sweep_cases(SYSTEMS))
def test_no_foreign_term_remains_in_other_records(system):
    oneshot = api.reroll(api.oneshot("terms", system=system), "cast")
    encounter = api.reroll_entity(api.encounters(1, "terms", system=system)[0], "treasure")
    book = api.book("terms", system=system, spells=3)
    entities = [api.generate_entities(kind, 1, "terms", source=book)[0] for kind in ENTITY_KINDS]
    for record in (oneshot, encounter, api.hoard("terms", system=system, size="small"), *entities):
        assert list_foreign_terms(record) == []


@pytest.mark.parametrize("ruleset", FOREIGN_TERMS)
def test_no_foreign_term_remains_in_rules_or_casting_steps(book, ruleset):
    plebeian_book = api.book("steps", system="plebeian", spells=2)
    castings = [
        *(api.cast(book, page, 1, ruleset=ruleset, d20=1, d100=1, will=1, taint=2) for page in range(1, 5)),
        api.cast(plebeian_book, 1, 1, ruleset=ruleset, dice=[6] * 4, d6=[1, 3, 5, 6]),
    ]
    text = join_texts([build_rules_document(None, ruleset), castings])
    assert find_foreign_terms(text, ruleset) == []


def test_text_of_the_gm_stays_as_typed(book):
    text = "Make a Will save or lose 1d6 HP, {hp 2} and 1 Hit."
    edited_book = api.edit(api.edit(book, 1, "drawback", text), 1, "limit", "Will negates")
    spell = api.convert_terms(edited_book, "cairn").spells[0]
    assert (spell.drawback, spell.limit) == (text, "Will negates")


def test_edited_sentence_of_an_entity_stays_as_typed():
    (stalker,) = api.stalkers(1, "edited", system="plebeian")
    stats = stalker.stats.replace("Its blow", "Its tail")
    converted_stats = api.convert_terms(replace(stalker, stats=stats), "bx").stats
    assert "THAC0" in converted_stats
    assert converted_stats.endswith("Its tail deals 1 Hit.")


def test_term_in_a_level_value_follows_the_level():
    spell_id = next(
        entry.id for entry in api.list_content("effects") if entry.id.endswith("/unrefusable-partner")
    )
    book = api.book("levels", spells=3, effects=[spell_id])
    page, spell = next(item for item in enumerate(book.spells, 1) if item[1].effect_id == spell_id)
    levels = (spell.level - 1, spell.level + 1)
    for level in (level for level in levels if 0 <= level <= 6):
        edited_book = api.edit(book, page, "level", str(level))
        expected_text = "up to 6 HP" if "3 HD" in edited_book.spells[page - 1].effect else "up to 9 HP"
        assert expected_text in api.convert_terms(edited_book, "cairn").spells[page - 1].effect


def test_malformed_index_entries_are_ignored():
    (stalker,) = api.stalkers(1, "malformed")
    entries = ("", "1 2 3", *(entry.partition("|")[0] + "|stats hd=x" for entry in stalker.game_terms))
    assert api.convert_terms(replace(stalker, game_terms=entries), "5e").stats == stalker.stats


@pytest.mark.usefixtures("stub_export_images")
def test_export_remembers_ruleset_and_keeps_saved_text(book_directory, tmp_path):
    def export_text(**options):
        paths = api.export(
            book_directory, "markdown", tmp_path / "vault", audience="gm", force=True, **options
        )
        return "".join(path.read_text() for path in paths if path.suffix == ".md")

    saved_content = (book_directory / "book.json").read_bytes()
    export_text(ruleset="BX")
    assert "THAC0" in export_text()
    assert "THAC0" not in export_text(ruleset="none")
    assert (book_directory / "book.json").read_bytes() == saved_content


def test_cast_uses_ruleset_of_last_print(grimoire_in_process, stub_renderer, book, book_directory):
    page = next(page for page, spell in enumerate(book.spells, 1) if spell.secret.status == "obscure")
    grimoire_in_process("print", book_directory, "--ruleset", "5e")
    casting = grimoire_in_process.run_json("cast", book_directory, page, "--d20", 1)
    assert any(step.startswith("Wisdom saving throw: d20") for step in casting["steps"])


def test_terminal_shows_ruleset_without_a_pdf(grimoire_in_process):
    assert "THAC0" in grimoire_in_process("stalker", "--ruleset", "bx")


def test_unknown_ruleset_is_rejected(book):
    with pytest.raises(api.GrimoireError, match=r"gurps.*5e, bx, cairn, none"):
        api.convert_terms(book, "gurps")


def test_format_1_book_keeps_its_text_with_a_notice(tmp_path, stub_renderer, caplog):
    directory = shutil.copytree(FORMAT_1_BOOK, tmp_path / "old")
    api.print_book(directory, ruleset="cairn")
    assert "--ruleset cairn does not convert its text" in caplog.text
    assert api.convert_terms(api.load(directory), "cairn").spells == api.load(directory).spells


def test_campaign_follows_a_change_of_ruleset(tmp_path):
    api.create_campaign(tmp_path, "plebeian", seed="terms", ruleset="5e")
    api.change_campaign(tmp_path, "add-caster", "Ada")
    api.change_campaign(tmp_path, "add", api.book("campaign", system="plebeian", spells=2))
    changes = [
        api.change_campaign(tmp_path, "cast", "Ada", 1, dice=[6, 6], d6=[5, 6]),
        api.change_campaign(tmp_path, "advance", days=30),
    ]
    log_text = join_texts([(change.entry.events, change.entry.casting) for change in changes])
    assert find_foreign_terms(log_text, "5e") == []
    api.change_campaign(tmp_path, "world", ruleset="bx")
    sheet_text = join_texts(build_campaign_sheet(tmp_path))
    assert "THAC0" in sheet_text
    assert find_foreign_terms(sheet_text, "bx") == []
    assert "12 Hits" in json.loads((tmp_path / "campaign.json").read_text())["hunts"][0]["stats"]


def test_book_keeps_terms_of_patrons_from_its_campaign(tmp_path):
    api.create_campaign(tmp_path, seed="patrons")
    first_book = api.book("first", spells=4, campaign=tmp_path)
    api.change_campaign(tmp_path, "add", first_book)
    books = (api.book(seed, spells=4, campaign=tmp_path) for seed in range(30))
    known_names = {patron.name for patron in first_book.patrons}
    book = next(book for book in books if known_names & {patron.name for patron in book.patrons})
    assert list_foreign_terms(book) == []


def test_imported_words_stay_as_typed(tmp_path):
    description = "Make a Will save or lose 1d6 HP. It has {hd 2}."
    (file := tmp_path / "spells.csv").write_text(f"name,description,save\nGlare,{description},Will negates\n")
    book = api.convert_terms(api.book("imported", import_file=file), "5e")
    spell = next(spell for spell in book.spells if spell.name == "Glare")
    assert (spell.effect, spell.save) == (description, "Will negates")


def test_encounter_export_is_converted(tmp_path):
    (encounter,) = api.encounters(1, "export", kind="stalker")
    paths = api.export(encounter, "markdown", tmp_path, audience="gm", ruleset="bx")
    assert "THAC0" in "".join(path.read_text() for path in paths if path.suffix == ".md")
