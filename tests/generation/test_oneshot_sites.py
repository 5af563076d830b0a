"""A one-shot on a site is consistent with its map and its book, and is run from four pages."""

import re
from copy import replace

import pdfs
import pytest
from sample_books import list_texts
from sample_oneshots import generate_site_oneshot

from generator import api
from generator.content.library import get_core_library
from generator.content.magic_uses import get_effect_use
from generator.content.schema.magic import MAGIC_USES
from generator.content.schema.plot import Plot
from generator.content.schema.tables import MAGIC_USES_TABLE
from generator.content.validation.plots import find_plot_errors
from generator.model.appearance import Layout
from generator.rendering.job import render_jobs_to_pdf
from generator.rendering.pages.document import build_document_job
from generator.services.export import build_export_files
from generator.services.render_jobs import build_gm_view
from generator.systems.characters import get_character_statistics
from generator.text import proofread

LIBRARY = get_core_library()
PLOTS = {plot.id: plot for plot in LIBRARY.list_entries("plots", Plot) if plot.site}
SIEGE = PLOTS["siege"]


@pytest.fixture(scope="module", params=[[SIEGE], pytest.param(PLOTS.values(), marks=pytest.mark.sweep)])
def oneshots(request):
    """The longest form of each plot, in alternating systems."""
    return [
        generate_site_oneshot(
            plot.id,
            plot.id,
            hours=5,
            system=("token", "plebeian")[index % 2],
            setting=plot.only or ("modern", "fantasy")[index // 2 % 2],
            tone=plot.tone,
        )
        for index, plot in enumerate(request.param)
    ]


def get_best_spell(oneshot):
    (reference,) = [route.best_spell for route in oneshot.routes if route.best_spell]
    return reference


def test_room_numbers_in_the_text_match_the_map(oneshots):
    for oneshot in oneshots:
        labels = [f"{room.name} ({room.number})".lower() for room in oneshot.site.rooms]
        text = " ".join(
            list_texts(replace(oneshot, book=None, scroll=None, rival=None, stalker=None, familiar=None))
        )
        mentions = re.findall(r"the [^.()]+ \(\d+\)", text.lower())
        assert [mention for mention in mentions if not mention.endswith(tuple(labels))] == []


def test_text_is_well_formed(oneshots):
    texts = {text for oneshot in oneshots for text in list_texts(replace(oneshot, book=None, site=None))}
    assert {text: errors for text in texts if (errors := proofread.find_text_errors(text))} == {}


def test_generated_book_has_the_best_spell(oneshots):
    assert [oneshot.plot_id for oneshot in oneshots if get_best_spell(oneshot).spell_id is None] == []


@pytest.mark.parametrize("system", ["token", "plebeian"])
def test_best_spell_has_a_ruling_on_its_effect(system):
    oneshot = generate_site_oneshot("uses", system=system)
    reference = get_best_spell(oneshot)
    spell = oneshot.book.get_spell(reference.spell_id)
    theme = LIBRARY.get_theme(spell.theme_id)
    effect_id = (
        theme.effects[reference.costs[0] - 1].id if reference.costs else spell.effect_id.partition("/")[2]
    )
    assert f"{theme.id}/{effect_id}" in [entry.effect for entry in SIEGE.route_spells]
    assert [ruling.use for ruling in oneshot.magic if reference in ruling.spells] == [""]


def test_scroll_is_the_best_spell_if_none_of_the_book_works():
    oneshot = generate_site_oneshot("scroll", source=api.book("scroll", working=0, spells=3))
    assert get_best_spell(oneshot).spell_id is None
    assert oneshot.scroll.spell.secret.status == "obscure"


@pytest.mark.parametrize("system", ["token", "plebeian"])
def test_scroll_has_a_ruling_on_its_effect(system):
    oneshot = generate_site_oneshot("uses", system=system)
    uses = [ruling.use for ruling in oneshot.magic for reference in ruling.spells if not reference.spell_id]
    assert uses == [""]


def test_rulings_list_each_relevant_spell_that_can_connect_once():
    oneshot = generate_site_oneshot("rulings")
    listed_ids = [
        reference.spell_id for ruling in oneshot.magic for reference in ruling.spells if reference.spell_id
    ]
    assert sorted(listed_ids) == sorted(
        spell.id
        for spell in oneshot.book.spells
        if spell.secret.status != "discontinued"
        and (
            spell.effect_id in [entry.effect for entry in SIEGE.spells]
            or get_effect_use(LIBRARY, LIBRARY.get_theme(spell.theme_id), spell.effect_id.partition("/")[2])
        )
    )


def test_rival_is_that_of_the_source_book(book):
    assert generate_site_oneshot("rival", source=book).rival == book.rival


def test_rival_is_that_of_the_premise():
    assert generate_site_oneshot("rival", premise="where-they-stood").rival.concept_id == "where-they-stood"


@pytest.mark.parametrize(
    ("hours", "event_count", "route_count"), [(2, 5, 3), (3, 6, 3), (4, 6, 4), (5, 7, 4)]
)
def test_hours_set_the_amount_of_content(book, hours, event_count, route_count):
    oneshot = generate_site_oneshot("hours", source=book, hours=hours)
    assert (len(oneshot.timeline), len(oneshot.routes)) == (event_count, route_count)
    assert sum(event.minutes for event in oneshot.timeline) == 60 * hours


def test_party_level_scales_characters_and_harm():
    oneshot = generate_site_oneshot("level", party_level=6)
    assert oneshot.characters[0].stats.startswith("35 HP, Defence 13, attack +5")
    assert "2d6 HP" in oneshot.routes[0].obstacle


def test_party_level_scales_the_harm_of_site_features():
    features = generate_site_oneshot("level", "race", party_level=6).site.features
    assert "2d6 HP" in " ".join(feature.text for feature in features)


def test_only_the_caster_improves_at_casting():
    assert [get_character_statistics(archetype, 5).casting_bonus for archetype in ("sneak", "caster")] == [
        1,
        6,
    ]


def test_effect_omitted_from_the_table_has_no_use():
    assert get_effect_use(LIBRARY, LIBRARY.get_theme("numbers"), "common-mean") is None


@pytest.mark.parametrize("setting", ["fantasy", "modern"])
@pytest.mark.parametrize("tone", ["wry", "dread"])
def test_every_use_has_a_low_level_effect(setting, tone):
    uses = {
        get_effect_use(LIBRARY, theme, effect.id)
        for theme in LIBRARY.themes
        for effect in theme.effects
        if any(effect.has_level(level) for level in (0, 1, 2))
        and all(entry.matches_setting(setting) and entry.tone in (None, tone) for entry in (theme, effect))
    }
    assert set(MAGIC_USES) - uses == set()


def test_magic_uses_cover_every_theme_and_name_only_existing_effects():
    entries = {entry.id: entry for entry in LIBRARY.get_table(MAGIC_USES_TABLE)}
    assert entries.keys() == {theme.id for theme in LIBRARY.themes}
    for theme in LIBRARY.themes:
        assert entries[theme.id].effects.keys() <= {effect.id for effect in theme.effects}


@pytest.mark.parametrize(
    ("changes", "expected_message"),
    [
        ({"site": "towr"}, "unknown site kind 'towr'"),
        ({"rooms": SIEGE.rooms[1:]}, "'yard' is on every map"),
        ({"clues": SIEGE.clues[1:]}, "conclusions.lamp: requires 3 clues"),
        ({"spells": ()}, "spells: expected at least one with a `route`"),
        ({"spells": (replace(SIEGE.spells[0], route="Fly"),)}, "spells.route: unknown id 'Fly'"),
        ({"timeline": SIEGE.timeline[:3]}, "'stalker' is in no room"),
        ({"truth": "word " * 400}, "page 1 of the packet has"),
    ],
)
def test_pack_check_reports_an_incomplete_plot(changes, expected_message):
    assert expected_message in "\n".join(find_plot_errors(replace(SIEGE, **changes), LIBRARY))


def test_four_pages_hold_the_primary_sections(oneshots):
    documents = [build_gm_view(oneshot) for oneshot in oneshots]
    jobs = (
        build_document_job(
            document._replace(sections=tuple(section for section in document.sections if section.is_primary)),
            Layout(paper="letter"),
        )
        for document in documents
    )
    plot_ids = [oneshot.plot_id for oneshot in oneshots]
    page_counts = [len(pdfs.extract_page_texts(result.pdf)) for result in render_jobs_to_pdf(jobs)]
    assert dict(zip(plot_ids, page_counts, strict=True)) == dict.fromkeys(plot_ids, 4)


def test_gm_export_has_the_map_and_its_room_numbers(book):
    files = build_export_files(generate_site_oneshot("export", source=book), "markdown", "gm")
    (map_path,) = [path for path in files if path.endswith("-map.png")]
    (note,) = [content.decode() for content in files.values() if b"![Map: " in content]
    assert f"]({map_path.partition('/')[2]})" in note
    assert "**(1) Yard:**" in note


def test_saved_oneshot_has_map_files(book, tmp_path, stub_renderer):
    paths = api.save(generate_site_oneshot("files", source=book), tmp_path / "game")
    assert {"map.png", "map.dd2vtt"} <= {path.name for path in paths}
