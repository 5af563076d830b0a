"""The render jobs of entities that belong to no saved book."""

from collections.abc import Sequence
from typing import Any

from generator.errors import GrimoireError
from generator.model.appearance import Layout
from generator.model.book import Book
from generator.rendering.job import RenderJob
from generator.views.entity_registry import find_entity_kind
lazy from generator.rendering.pages.cards import build_cards_job
lazy from generator.rendering.pages.document import build_document_job
lazy from generator.rendering.pages.handout import build_handout_job
lazy from generator.rendering.pages.map_sheet import build_map_sheets_job, build_player_maps_job
lazy from generator.views.gm_entities import build_standalone_document
lazy from generator.views.player import build_standalone_handout
lazy from generator.views.site_map import FloorPlan

_MAX_FOOTER_SEED_LENGTH = 80


def list_player_maps(entities: Sequence[Any]) -> list[FloorPlan]:
    return [
        plan
        for entity in entities
        for plan in find_entity_kind(entity).build_handout(entity, stats=False).maps
    ]


def build_standalone_player_job(
    entities: Sequence[Any], source: Book | None, layout: Layout, *, is_modern: bool
) -> RenderJob:
    if plans := list_player_maps(entities):
        if layout.cards:
            raise GrimoireError(f"--cards {layout.cards} does not apply to a map.")
        return build_player_maps_job(plans, layout)
    view = build_standalone_handout(entities, modern=is_modern, stats=layout.stats)
    build_job = build_cards_job if layout.cards else build_handout_job
    return build_job(view._replace(style=source.style) if source else view, layout)


def build_standalone_gm_job(
    entities: Sequence[Any], seed: str, source: Book | None, layout: Layout
) -> RenderJob:
    sheets = [sheet for entity in entities if (sheet := find_entity_kind(entity).build_map_sheet(entity))]
    if not sheets:
        return build_document_job(build_standalone_document(entities, seed, source), layout)
    if len(sheets) < len(entities):
        raise GrimoireError(
            f"only {len(sheets)} of {len(entities)} entities have a map. Print those in a separate file."
        )
    footer = f"Seed: {seed}" if 0 < len(seed) <= _MAX_FOOTER_SEED_LENGTH else "Token Grimoire"
    return build_map_sheets_job(sheets, footer, layout)
