"""Validation of plots: every reference must resolve, and every conclusion must be reachable at every game length."""

import re
from collections.abc import Iterator

from generator.content.schema.plot import CORE_HOURS, Plot
from generator.content.validation.plot_sites import MIN_CLUES, find_situation_errors
from generator.errors import format_suggestion
lazy from generator.content.library import Library

ENTITY_SLOTS = ("rival", "stalker", "familiar")
MIN_SCENES = 2


def find_plot_errors(plot: Plot, library: Library) -> Iterator[str]:
    yield from find_situation_errors(plot, library) if plot.site else _find_scene_errors(plot)
    if len({ending.outcome for ending in plot.endings}) < 3:
        yield "endings: expected one entry each for won, bargain and lost."
    if len({frozenset(location_set.words) for location_set in plot.places}) > 1:
        yield "places: every set must define the same slot names."
    for prop_entry in plot.props:
        if prop_entry.kind == "receipt" and not all(
            re.fullmatch(r".+\| *\d{1,9}", row) for row in prop_entry.lines
        ):
            yield "props: write each line of the receipt as 'item | 12'."


def _find_scene_errors(plot: Plot) -> Iterator[str]:
    core_scenes = [scene for scene in plot.scenes if scene.hours == CORE_HOURS]
    if {plot.scenes[0].hours, plot.scenes[-1].hours} != {CORE_HOURS}:
        yield f"scenes: the first and last must be core scenes, with hours = {CORE_HOURS}."
    yield from _find_reference_errors(plot)
    for index, scene in enumerate(plot.scenes[1:], 1):
        earlier_scenes = [entry for entry in plot.scenes[:index] if entry.hours == CORE_HOURS]
        if not any(clue.leads_to == scene.id for entry in earlier_scenes for clue in entry.clues):
            yield f"scenes.{scene.id}: cannot be reached. Add a clue to an earlier core scene that leads to it."
    core_ids = {scene.id for scene in core_scenes}
    core_clues = [
        (scene, clue) for scene in core_scenes for clue in scene.clues if clue.leads_to in {None, *core_ids}
    ]
    for conclusion in plot.conclusions:
        scene_ids = [scene.id for scene, clue in core_clues if clue.reveals == conclusion.id]
        if len(scene_ids) < MIN_CLUES or len(set(scene_ids)) < MIN_SCENES:
            yield f"conclusions.{conclusion.id}: requires three clues, in at least two core scenes."
    for prop in ("margin-1", "margin-2", *(prop.kind for prop in plot.props)):
        if not any(clue.prop == prop for _, clue in core_clues):
            yield f"props: '{prop}' is unreferenced. Reference it in a core scene's clue."
    for slot in (*ENTITY_SLOTS, "scroll", "focus"):
        if not any(f"#{slot}" in scene.happens for scene in core_scenes):
            yield f"scenes: #{slot}# is unused. Use it in the `happens` text of a core scene."
    for role in plot.cast:
        if not any(role.id in scene.who for scene in core_scenes):
            yield f"cast.{role.id}: is in no core scene. Add it to one's 'who'."
    if not any(scene.region == "nexus" for scene in core_scenes):
        yield "scenes: none is at the nexus. Set a core scene there."


def _find_reference_errors(plot: Plot) -> Iterator[str]:
    core_scene_ids = {scene.id for scene in plot.scenes if scene.hours == CORE_HOURS}
    clues = [clue for scene in plot.scenes for clue in scene.clues]
    reference_checks = (
        ("core scene", [plot.arrival, *(turn.scene for turn in plot.turns)], core_scene_ids),
        ("scene", [clue.leads_to for clue in clues], {scene.id for scene in plot.scenes}),
        ("conclusion", [clue.reveals for clue in clues], {entry.id for entry in plot.conclusions}),
        (
            "person",
            [person_id for scene in plot.scenes for person_id in scene.who],
            {*ENTITY_SLOTS, *(role.id for role in plot.cast)},
        ),
        (
            "prop",
            [clue.prop for clue in clues],
            {"margin-1", "margin-2", *(prop.kind for prop in plot.props)},
        ),
    )
    for kind, referenced_names, known_names in reference_checks:
        yield from (
            f"unknown {kind} '{name}'. {format_suggestion(name, known_names)}"
            for name in referenced_names
            if name and name not in known_names
        )
