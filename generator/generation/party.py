"""The slots with which an adventure's text suits the party."""

from copy import replace

from generator.systems.party import DEFAULT_PARTY_SIZE, build_party_phrases, get_group_sizes
from generator.text.english import format_number_word
lazy from generator.generation.context import GenerationContext


def build_party_slots(context: GenerationContext, party_size: int = DEFAULT_PARTY_SIZE) -> dict[str, str]:
    """Return the values of `PARTY_SLOTS` at the context's party level."""
    sizes = {name: format_number_word(size) for name, size in get_group_sizes(party_size).items()}
    party_level = context.options.effective_party_level
    return build_party_phrases(context.system, party_level, party_size) | sizes


def bind_party(context: GenerationContext, party_size: int = DEFAULT_PARTY_SIZE) -> GenerationContext:
    return replace(context, slots={**context.slots, **build_party_slots(context, party_size)})
