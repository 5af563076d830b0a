"""Marks: modifiers that a scene applies to one object, such as `+flames`."""

import random
from collections.abc import Callable
from typing import NamedTuple

from generator.rendering.art.plates import mark_elements, mark_symbols, mark_transforms
from generator.rendering.art.plates.figure import Figure
from generator.rendering.art.plates.geometry import get_rotation

type MarkFunction = Callable[[Figure, random.Random], Figure]


class MarkDefinition(NamedTuple):
    """`description` is alternative text, in which `{}` is the object's name."""

    description: str
    apply_mark: MarkFunction


MARKS: dict[str, MarkDefinition] = {
    "small": MarkDefinition("{}, drawn small", lambda figure, _: figure.apply_transform(0.6)),
    "large": MarkDefinition("{}, drawn large", lambda figure, _: figure.apply_transform(1.45)),
    "flipped": MarkDefinition("{}", lambda figure, _: figure.apply_transform(is_mirrored=True)),
    "inverted": MarkDefinition("{} upside down", lambda figure, _: figure.apply_transform(-1)),
    "tilted": MarkDefinition("{} tilted", lambda figure, _: figure.apply_transform(get_rotation(30))),
    "fallen": MarkDefinition("{} on its side", lambda figure, _: figure.apply_transform(-1j)),
    "ghost": MarkDefinition("{} in dotted outline", lambda figure, _: mark_transforms.fade_figure(figure)),
    "dark": MarkDefinition("{} in silhouette", lambda figure, _: mark_transforms.darken_figure(figure)),
    "broken": MarkDefinition("{} broken in two", mark_transforms.fragment_figure),
    "many": MarkDefinition("{} many times over", mark_transforms.repeat_figure),
    "reflected": MarkDefinition("{} with its reflection", mark_transforms.reflect_figure),
    "shadow": MarkDefinition("{} with its shadow", mark_transforms.add_shadow),
    "rays": MarkDefinition("{} shining", mark_elements.add_rays),
    "flames": MarkDefinition("{} in flames", mark_elements.add_flames),
    "drips": MarkDefinition("{} dripping", mark_elements.add_drips),
    "smoke": MarkDefinition("{} smoking", mark_elements.add_smoke),
    "sound": MarkDefinition("{} sounding", mark_symbols.add_sound),
    "motion": MarkDefinition("{} at speed", mark_symbols.add_motion),
    "rising": MarkDefinition(
        "{} rising", lambda figure, _: mark_symbols.add_vertical_arrows(figure, 0.8, 0.28)
    ),
    "falling": MarkDefinition(
        "{} falling", lambda figure, _: mark_symbols.add_vertical_arrows(figure, 0.2, 0.72)
    ),
    "spinning": MarkDefinition("{} turning", mark_symbols.add_spin),
    "sparks": MarkDefinition("{} sparkling", mark_elements.add_sparks),
    "crossed": MarkDefinition("{} crossed out", mark_symbols.add_cross),
    "ringed": MarkDefinition("{} within a ring", mark_symbols.add_ring),
    "bound": MarkDefinition("{} bound with rope", mark_symbols.add_ropes),
    "caged": MarkDefinition("{} behind bars", mark_symbols.add_cage),
    "submerged": MarkDefinition("{} half under water", mark_elements.add_water),
    "buried": MarkDefinition("{} under the ground", mark_elements.add_soil),
    "rain": MarkDefinition("{} in the rain", mark_elements.add_rain),
    "frost": MarkDefinition("{} hung with ice", mark_elements.add_frost),
    "asleep": MarkDefinition("{} asleep", mark_symbols.add_sleep_letters),
    "question": MarkDefinition("{} between question marks", mark_symbols.add_question_marks),
    "speech": MarkDefinition("{} speaking", mark_symbols.add_speech_balloon),
    "thought": MarkDefinition("a thought of {}", mark_symbols.add_thought_balloon),
}
