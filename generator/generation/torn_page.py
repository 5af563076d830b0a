"""The stub that a torn-out spell leaves in the book."""

import textwrap

from generator.model.appearance import Prop
from generator.text import english
from generator.text.markup import MENTION_PATTERN
lazy from generator.model.spell import Spell

_LINE_LENGTH, _FRAGMENT_LENGTH, _MAX_LINE_COUNT = 42, 20, 20


def create_stub(spell: Spell) -> Prop:
    """Keep the start of each line of `spell`. A sentence with a mention is omitted, since no edit could update it."""
    components = "; ".join(component.thing for component in spell.components)
    lines = []
    for passage in (
        f"Components: {components}",
        f"Rite: {spell.rite}",
        spell.effect,
        f"Limit: {spell.limit}",
    ):
        sentences = (
            sentence for sentence in english.split_sentences(passage) if not MENTION_PATTERN.search(sentence)
        )
        lines += textwrap.wrap(" ".join(sentences), _LINE_LENGTH)
    fragments = tuple(line[:_FRAGMENT_LENGTH].rstrip() for line in lines[:_MAX_LINE_COUNT])
    return Prop(kind="stub", heading="", lines=fragments)
