"""Plates as images, and on pages."""

import io
import random
from copy import replace
from typing import get_args

import pypdf
import pytest
from pdfs import find_layout_errors, rasterize_grayscale
from PIL import ImageStat
from sample_views import build_spell, build_unbound_handout, render_handout
from sweeps import mark_sweep_cases

from generator import api
from generator.content.library import get_core_library
from generator.model.appearance import Layout
from generator.model.medium import Medium
from generator.model.plate import Composition, Mark, Plate, Relation
from generator.rendering.art.plates.renderer import describe_plate, list_component_ids, rasterize_plate
from generator.rendering.pages.handout import build_handout_job
from generator.views import player


def rasterize_scene(scene, composition="vignette", medium="dither", **keywords):
    return rasterize_plate(Plate(scene=scene, composition=composition), 50, 30, medium, **keywords)


def measure_coverage(mask):
    return ImageStat.Stat(mask).mean[0] / 255


def count_distinct_images(images):
    return len({image.tobytes() for image in images})


def build_handout(scene="moth beside skull"):
    return build_unbound_handout(build_spell()._replace(illustration=Plate(scene=scene)))


def test_every_mark_produces_distinct_image():
    scenes = ["skull beside key", *(f"skull beside key+{mark}" for mark in get_args(Mark))]
    assert count_distinct_images(map(rasterize_scene, scenes)) == len(scenes)


def test_every_relation_produces_distinct_image():
    scenes = [f"key {relation} skull" for relation in get_args(Relation)]
    assert count_distinct_images(map(rasterize_scene, scenes)) == len(scenes)


def test_every_composition_produces_distinct_image():
    compositions = get_args(Composition)
    assert count_distinct_images(rasterize_scene("skull", name) for name in compositions) == len(compositions)


def test_every_medium_produces_distinct_image():
    media = get_args(Medium)
    assert count_distinct_images(rasterize_scene("key", medium=name) for name in media) == len(media)


def test_rasterization_is_deterministic():
    assert count_distinct_images(rasterize_scene("key+flames", "herbal", "photocopy") for _ in range(2)) == 1


@pytest.mark.parametrize("seed", mark_sweep_cases(range(20), slice(4)))
def test_random_scene_has_ink_at_any_size(seed):
    rng, object_ids = random.Random(seed), list(get_core_library().get_index("objects"))
    first_group, second_group = (
        "+".join([rng.choice(object_ids), *rng.sample(get_args(Mark), 2)]) for _ in range(2)
    )
    scene = f"{first_group} {rng.choice(get_args(Relation))} {second_group}"
    plate = Plate(scene=scene, composition=rng.choice(get_args(Composition)))
    mask = rasterize_plate(plate, rng.uniform(12, 90), rng.uniform(12, 60), "dither", component_ids=["key"])
    assert measure_coverage(mask) > 0


@pytest.mark.parametrize("medium", get_args(Medium))
def test_low_ink_reduces_coverage(medium):
    normal_image, low_ink = (
        rasterize_scene("moth", "still-life", medium, low_ink=flag) for flag in (False, True)
    )
    assert measure_coverage(low_ink) < 0.85 * measure_coverage(normal_image)


def test_description_names_objects_marks_and_relations():
    assert (
        describe_plate(Plate(scene="key+broken inside skull"))
        == "An emblem: a key broken in two, inside a skull."
    )


def test_still_life_adds_only_components_that_the_scene_lacks():
    plate = Plate(scene="skull", composition="still-life")
    assert list_component_ids(plate, ["a small skull", "a black candle", "a zzyzx"]) == ["candle"]


def test_html_embeds_the_plate_with_alternative_text():
    html = build_handout_job(build_handout(), Layout()).build_standalone_html()
    assert 'alt="An emblem: a moth, beside a skull."' in html.partition('<img src="data:image/png;base64,')[2]


@pytest.fixture(scope="module")
def plate_pdf():
    return render_handout(build_handout(), low_ink=True)


def test_pdf_embeds_the_plate_with_one_bit_to_a_pixel(plate_pdf):
    images = pypdf.PdfReader(io.BytesIO(plate_pdf)).pages[0]["/Resources"]["/XObject"].values()
    assert [image["/BitsPerComponent"] for image in images if image["/Subtype"] == "/Image"] == [1]


def test_page_with_a_plate_has_no_layout_errors(plate_pdf):
    assert find_layout_errors(plate_pdf) == []


def test_low_ink_page_with_a_plate_is_under_eight_percent(plate_pdf):
    assert 1 - measure_coverage(rasterize_grayscale(plate_pdf)[0]) < 0.08


def test_missing_saved_plate_falls_back_to_built_in_plate():
    spell = api.spells(1, "a", effects=["keys/keys-view"])[0]
    assert player.build_spell_page(replace(spell, plate=None), 1).illustration.scene == spell.plate.scene


def test_book_repeats_no_plate_when_its_spells_share_a_scene():
    book, plate = api.book("a", spells=4), Plate(scene="skull")
    book = replace(book, plate=plate, spells=tuple(replace(spell, plate=plate) for spell in book.spells))
    pages = player.build_book_handout(book).spell_pages[:4]
    assert len({plate.composition, *(page.illustration.composition for page in pages)}) == 5
