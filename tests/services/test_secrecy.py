"""Changing every GM-only field of a record must leave every player output unchanged.

A field is GM-only unless an allow-list below names it, so a new field is covered by default.
"""

from copy import replace
from typing import Literal, get_args, get_origin

import pytest
from book_edits import apply_manual_edit
from pydantic import BaseModel
from sample_oneshots import generate_site_oneshot
from sweeps import mark_sweep_cases

from generator import api
from generator.model.appearance import Layout
from generator.services import render_jobs
from generator.services.export import build_export_files
from generator.services.map_files import list_map_filenames, render_map_file
from generator.services.saved_entities import build_record
from generator.services.standalone_records import StandaloneRecord
from generator.views import player
from generator.web.descriptions import describe_outputs
from generator.web.requests import ViewQuery

pytestmark = pytest.mark.usefixtures("stub_export_images")
SEED = "s3cr3t"


def list_paths(prefix, fields):
    """Return the dotted paths of the space-separated `fields`. Paths omit list indices."""
    return {f"{prefix}{field}" for field in fields.split()}


NOTE_FIELDS = "owner text signed tries lead_in is_news"
SPELL_FIELDS = (
    "id system name origin_name seal patron epithet subject effect limit components rite incantation summary "
    "level dc time range area duration save guise drawback taint taint_level costs rulings ruling "
    "correction plate picture imported theme_id effect_id"
)


def list_spell_paths(prefix):
    return list_paths(prefix, SPELL_FIELDS) | list_paths(f"{prefix}marginalia.", NOTE_FIELDS)


def list_scroll_paths(prefix):
    return list_paths(prefix, "cost tolerance") | list_spell_paths(f"{prefix}spell.")


PUBLIC_BOOK_PATHS = {
    *list_paths(
        "",
        "title description style cover wear plate leaves layout options.system options.setting familiar.handout",
    ),
    *list_paths("compiler.", "name role year preface warning"),
    *list_paths("owners.", "name year inscription"),
    *list_paths("patrons.", "name epithet seal repute"),
    *list_paths("endnotes.", NOTE_FIELDS),
    *list_spell_paths("spells."),
    *list_scroll_paths("scroll."),
}
# GM-only names that notes mention, so that loading copies an edit to one of them into public text.
MENTIONED_BOOK_PATHS = list_paths("", "location cast secret.nexus secret.retreat secret.site familiar.name")
PUBLIC_ONESHOT_PATHS = {
    *list_paths("", "layout revealed characters"),
    *list_paths("site.", "layout levels symbols openings"),
    *list_paths("site.rooms.", "id roles level outdoor outline furniture"),
    *(f"book.{path}" for path in PUBLIC_BOOK_PATHS),
}
REVEALED_CLUE_PATHS = {
    *list_paths("", "props stalker.handout familiar.handout focus.handout"),
    *list_scroll_paths("scroll."),
}


def list_literal_values(annotation):
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [value for argument in get_args(annotation) for value in list_literal_values(argument)]


def mutate_private_fields(value, public_paths, path="", annotation=None):
    """Return a copy of `value` in which every value outside `public_paths` differs."""
    if path in public_paths:
        return value
    if isinstance(value, BaseModel):
        changes = {
            name: mutate_private_fields(
                getattr(value, name), public_paths, f"{path}.{name}".lstrip("."), field.annotation
            )
            for name, field in type(value).model_fields.items()
        }
        return value.model_copy(update=changes)
    if isinstance(value, tuple | list):
        mutated_items = [mutate_private_fields(item, public_paths, path, annotation) for item in value]
        is_length_public = any(public_path.startswith(f"{path}.") for public_path in public_paths)
        return tuple(mutated_items if is_length_public else [*mutated_items, *mutated_items[:1]])
    if isinstance(value, dict):
        return {f"{key}-x": mutate_private_fields(item, public_paths, path) for key, item in value.items()}
    if literal_values := list_literal_values(annotation):
        return next((literal for literal in literal_values if literal != value), value)
    if value is None:
        return next(
            (scalar_type(7) for scalar_type in (str, int) if scalar_type in get_args(annotation)), None
        )
    if isinstance(value, bool):
        return not value
    return f"Mutated {value[::-1]}" if isinstance(value, str) else value + 1


def build_exports(record, *, stats=True):
    return {
        name: content
        for export_format in ("markdown", "homebrewery", "foundry")
        for name, content in build_export_files(record, export_format, stats=stats).items()
    }


def build_player_outputs(record):
    """Return everything that players can receive, with each PDF as the self-contained HTML that produces it."""
    outputs = {"web": str(describe_outputs(record, Layout(), ViewQuery(view="player"))).encode()}
    for stats in (True, False):
        outputs |= {
            f"{stats}/{name}": content for name, content in build_exports(record, stats=stats).items()
        }
    clues = api.list_clues(record) if record.kind == "oneshot" else []
    gm_filenames = {
        render_jobs.get_pdf_filenames(record)[1],
        *(clue.filename for clue in clues if not clue.revealed),
    }
    for filename in set(render_jobs.list_printable_filenames(record)) - gm_filenames:
        outputs[filename] = (
            render_map_file(filename, record)
            or render_jobs.build_job(filename, record, Layout()).build_standalone_html().encode()
        )
    return outputs


def list_differing_outputs(record, public_paths):
    outputs, mutated_outputs = map(
        build_player_outputs, (record, mutate_private_fields(record, public_paths))
    )
    return sorted(
        name for name in outputs | mutated_outputs if outputs.get(name) != mutated_outputs.get(name)
    )


def generate_book(system="token"):
    return replace(api.book(SEED, system=system, spells=2), scroll=api.scrolls(1, SEED, system=system)[0])


@pytest.fixture(scope="module")
def oneshot():
    return generate_site_oneshot(SEED, source=generate_book())


@pytest.mark.parametrize("system", ["token", "plebeian"])
@pytest.mark.usefixtures("stub_art")
def test_book_outputs_ignore_gm_only_fields(system):
    assert list_differing_outputs(generate_book(system), PUBLIC_BOOK_PATHS) == []


@pytest.mark.parametrize("system", mark_sweep_cases(["token", "plebeian"]))
@pytest.mark.usefixtures("stub_art")
def test_loading_propagates_no_gm_only_edit_to_book_outputs(system):
    book = api.book(SEED, system=system, spells=3)
    kept_paths = PUBLIC_BOOK_PATHS | MENTIONED_BOOK_PATHS | {"history", "familiar.grants.name"}
    kept_paths |= {"familiar.spell.plate"}  # A mutated scene would not parse.

    def rewrite_private_text(value, path=""):
        if path in kept_paths:
            return value
        if isinstance(value, dict):
            return {
                key: rewrite_private_text(item, f"{path}.{key}".lstrip(".")) for key, item in value.items()
            }
        if isinstance(value, list):
            return [rewrite_private_text(item, path) for item in value]
        if path.endswith("secret.status"):
            return "fleeting" if value == "congested" else "congested"
        return 1900 if path.endswith("since") else value[::-1] if " " in str(value) else value

    edited_book = apply_manual_edit(book, lambda data: data.update(rewrite_private_text(data)))
    assert build_player_outputs(edited_book) == build_player_outputs(book)


@pytest.mark.usefixtures("stub_art")
def test_oneshot_outputs_ignore_gm_only_fields_and_hidden_clues(oneshot):
    assert list_differing_outputs(oneshot, PUBLIC_ONESHOT_PATHS) == []


@pytest.mark.usefixtures("stub_art")
def test_revealed_clues_ignore_gm_only_fields(oneshot):
    record = replace(oneshot, revealed=tuple(clue.id for clue in api.list_clues(oneshot)))
    assert list_differing_outputs(record, PUBLIC_ONESHOT_PATHS | REVEALED_CLUE_PATHS) == []


def test_player_pdf_bytes_ignore_gm_only_fields(oneshot):
    records = {"original": oneshot, "mutated": mutate_private_fields(oneshot, PUBLIC_ONESHOT_PATHS)}
    layout = Layout(low_ink=True)
    rendered_pdfs = render_jobs.render_pdfs(
        list(records), lambda name: render_jobs.build_job("handouts.pdf", records[name], layout), layout
    )
    assert rendered_pdfs["original"] == rendered_pdfs["mutated"]


@pytest.mark.usefixtures("stub_art")
def test_leak_of_a_field_outside_secret_is_detected(monkeypatch):
    build_book_handout = player.build_book_handout

    def build_leaking_handout(book, **options):
        return build_book_handout(book, **options)._replace(title=book.rival.scheme)

    monkeypatch.setattr(player, "build_book_handout", build_leaking_handout)
    assert {"handout.pdf", "worksheet.pdf"} <= set(list_differing_outputs(generate_book(), PUBLIC_BOOK_PATHS))


PUBLIC_HOARD_PATHS = {
    *list_paths("", "kind setting layout"),
    *list_paths("entity.", "name preamble signed style size money lots.listing"),
}


def build_hoard_outputs(record):
    """Return the Player view's description, and the HTML of the players' list."""
    return (
        describe_outputs(record, Layout(), ViewQuery(view="player")),
        render_jobs.build_job("handout.pdf", record, Layout()).build_standalone_html(),
        build_exports(record),
    )


@pytest.mark.usefixtures("stub_art")
def test_hoard_outputs_ignore_gm_only_fields_and_which_lots_are_real():
    record = build_record(api.hoard(SEED, size="small"))
    lots = record.entity.lots
    look_alike = next(lot.item for lot in lots if not lot.is_real)
    false_lots = tuple(replace(lot, item=look_alike) for lot in lots)
    expected_outputs = build_hoard_outputs(record)
    assert build_hoard_outputs(mutate_private_fields(record, PUBLIC_HOARD_PATHS)) == expected_outputs
    assert (
        build_hoard_outputs(replace(record, entity=replace(record.entity, lots=false_lots)))
        == expected_outputs
    )


PUBLIC_ENCOUNTER_PATHS = {
    *list_paths("site.", "layout levels symbols openings"),
    *list_paths("site.rooms.", "id roles level outdoor outline furniture"),
}


def build_encounter_outputs(encounter):
    record = StandaloneRecord.model_construct(
        kind="encounter", title=encounter.name, seed=encounter.seed, setting="modern", entity=encounter
    )
    return {
        "web": describe_outputs(record, Layout(), ViewQuery(view="player")),
        "handout.pdf": render_jobs.build_job("handout.pdf", record, Layout()),
        **{filename: render_map_file(filename, record) for filename in list_map_filenames(record)},
        **build_exports(record),
    }


def test_encounter_outputs_ignore_gm_only_fields():
    (encounter,) = api.encounters(1, SEED, site="crypt")
    mutated_encounter = mutate_private_fields(encounter, PUBLIC_ENCOUNTER_PATHS)
    assert build_encounter_outputs(mutated_encounter) == build_encounter_outputs(encounter)
