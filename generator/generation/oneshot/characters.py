"""A one-shot's people: the plot's cast, and the ready characters."""

from generator.generation.people import generate_character
from generator.model.book import Character
from generator.model.oneshot import Person, ReadyCharacter
from generator.systems.characters import get_character_statistics
from generator.text.markup import capitalize_marked
lazy from generator.content.schema.plot import Plot, Role
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.text_generator import TextGenerator


def generate_cast_names(context: GenerationContext, plot: Plot) -> dict[str, Character]:
    """Return a person for each role that has no fixed `name`, by role id."""
    generator = context.create_generator("cast")
    return {
        role.id: generate_character(generator, role.id, role.pronoun) for role in plot.cast if not role.name
    }


def generate_character_names(context: GenerationContext, plot: Plot) -> list[str]:
    generator = context.create_generator("characters")
    return [generate_character(generator, entry.archetype).name for entry in plot.characters]


def write_person(generator: TextGenerator, role: Role, character: Character | None) -> Person:
    return Person(
        id=role.id,
        name=character.name if character else capitalize_marked(generator.slots[role.id]),
        pronoun=character.pronoun if character else None,
        stats=generator.expand_rule(f"#{role.stats}#"),
        **{
            field: generator.expand_rule(getattr(role, field)) for field in ("role", "want", "voice", "knows")
        },
    )


def write_characters(generator: TextGenerator, plot: Plot, names: list[str]) -> tuple[ReadyCharacter, ...]:
    context, expand_rule = generator.context, generator.expand_rule
    level = context.options.effective_party_level
    return tuple(
        ReadyCharacter(
            name=name,
            trade=expand_rule(entry.trade),
            reason=expand_rule(entry.reason),
            gear=expand_rule(entry.gear),
            level=level,
            stats=expand_rule(
                f"{{character {entry.archetype} {level}}}. "
                + context.system.format_character_casting(
                    get_character_statistics(entry.archetype, level), is_caster=entry.archetype == "caster"
                )
            ),
        )
        for name, entry in zip(names, plot.characters, strict=True)
    )
