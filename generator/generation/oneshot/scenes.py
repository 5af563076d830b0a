"""A plot's scenes, filtered by the game's length and given durations."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from generator.content.schema import plot as schema
from generator.generation.text_generator import TextGenerator
from generator.model.entities import Stalker
from generator.model.oneshot import Clue, Scene
from generator.text.markup import capitalize_marked

_MINUTE_STEP = 5


class SceneContext(NamedTuple):
    """`names` are by cast id; `margins` say where the plot's two margin notes were written."""

    names: dict[str, str]
    margins: Sequence[str]
    stalker: Stalker


def generate_scenes(
    generator: TextGenerator, plot: schema.Plot, hours: int, scene_context: SceneContext
) -> tuple[Scene, ...]:
    scenes = [scene for scene in plot.scenes if scene.hours <= hours]
    scene_ids, turn = {None, *(scene.id for scene in scenes)}, generator.select_entry(plot.turns)
    arrival_index = next(
        (index for index, scene in enumerate(scenes) if scene.id == plot.arrival), len(scenes)
    )
    # Omens go in scenes that cannot be cut.
    early_scene_ids = [scene.id for scene in scenes[:arrival_index] if scene.hours == schema.CORE_HOURS] or [
        scenes[0].id
    ]
    signs = scene_context.stalker.signs[1:]  # The first is told before play.
    omens = [
        (early_scene_ids[index * len(early_scene_ids) // len(signs)], sign.text)
        for index, sign in enumerate(signs)
    ]
    return tuple(
        Scene(
            id=scene.id,
            title=capitalize_marked(generator.expand_rule(scene.title)),
            minutes=minutes,
            cuttable=scene.hours > schema.CORE_HOURS,
            place=capitalize_marked(generator.expand_rule(scene.place)),
            region=scene.region,
            aloud=generator.expand_rule(scene.aloud),
            who=tuple(scene_context.names.get(person_id, person_id) for person_id in scene.who),
            happens=generator.expand_rule(scene.happens),
            turn=generator.expand_rule(turn.text) if turn.scene == scene.id else "",
            omens=tuple(text for scene_id, text in omens if scene_id == scene.id),
            clues=tuple(
                write_clue(generator, clue, scene_context.margins)
                for clue in scene.clues
                if clue.leads_to in scene_ids
            ),
        )
        for scene, minutes in zip(
            scenes, allocate_minutes([scene.weight for scene in scenes], hours * 60), strict=True
        )
    )


def allocate_minutes(weights: Sequence[int], minutes: int) -> list[int]:
    """Divide `minutes` in proportion to `weights`, in multiples of _MINUTE_STEP that sum exactly."""
    end_minutes = [
        _MINUTE_STEP * round(minutes * sum(weights[:index]) / sum(weights) / _MINUTE_STEP)
        for index in range(len(weights) + 1)
    ]
    return [end_minute - start_minute for start_minute, end_minute in itertools.pairwise(end_minutes)]


def write_clue(generator: TextGenerator, clue: schema.Clue, margin_locations: Sequence[str]) -> Clue:
    handout = clue.prop and {"page": "torn page"}.get(clue.prop, clue.prop)
    if clue.prop and clue.prop.startswith("margin"):
        handout = margin_locations[int(clue.prop[-1]) - 1]
    return Clue(
        text=generator.expand_rule(clue.text),
        reveals=clue.reveals,
        leads_to=clue.leads_to,
        handout=handout,
        source=clue.source,
    )
