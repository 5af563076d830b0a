"""Generates a familiar: its form, its appetite and the spell that it grants."""

lazy from collections.abc import Collection

from generator.content.plates import find_portrait
from generator.content.schema import tables
from generator.generation.book_context import generate_private_spell, mention_unconfined_owner
from generator.generation.entities.open_concepts import (
    FAMILIAR_TABLES,
    assemble_familiar_concept,
    prefers_open_concept,
)
from generator.generation.spell.candidates import list_named_candidates
from generator.generation.spell.draft import SpellPlan
from generator.generation.spell.summary import get_reliability, get_status, refer_to_spell, summarize_spell
from generator.model.appearance import Prop
from generator.model.entities import Familiar, Secret
from generator.text.markup import mark_text
lazy from generator.content.schema.concept import FamiliarConcept
lazy from generator.content.schema.creature import Body
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.spell.candidates import EffectCandidate
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Book
lazy from generator.model.spell import Spell

_MISSED_PAYMENT_RULES = ("", " It withholds its spell until it is paid.", " The pact is over.")
# Unless the options ask for more, a familiar's own spell is of this level or lower.
_DEFAULT_MAX_LEVEL = 3


def generate_familiar(
    context: GenerationContext,
    book: Book | None = None,
    *,
    concept: FamiliarConcept | None = None,
    barred_bodies: Collection[Body] = (),
    is_embedded: bool = False,
) -> Familiar:
    """The familiar grants a spell of `book` if one suits it, and otherwise an effect that `book` lacks."""
    generator, fixed_spell_name = context.create_generator("familiar"), ""
    book_spells = (
        [spell for spell in book.spells if get_status(spell) not in ("discontinued", "fleeting")]
        if book
        else []
    )
    book_effect_ids = _list_effect_ids(book) if book else set()
    if concept is None and prefers_open_concept(generator, FAMILIAR_TABLES):
        concept, form = assemble_familiar_concept(generator, barred_bodies)
        fixed_spell_name = form.spell_name
    concept = concept or _select_concept(generator, book_spells, book_effect_ids, barred_bodies)
    name = generator.expand_rule(generator.rng.choice(concept.names))
    grantable_spells = [spell for spell in book_spells if _grants_spell(concept, spell)]
    if in_book := bool(grantable_spells):
        # A familiar's spell skips the availability check, so a congested one is the most useful.
        spell = max(
            generator.shuffle_items(grantable_spells),
            key=lambda table_entry: (get_status(table_entry) == "congested", get_reliability(table_entry)),
        )
    else:
        candidates = _list_candidates(generator, concept, book_effect_ids)
        plan = SpellPlan("congested", tuple(candidates), max_level=_get_max_level(context))
        spell = generate_private_spell(generator, plan)
        spell = spell.model_copy(update={"name": generator.expand_rule(fixed_spell_name) or spell.name})
    granted_spell_link = (
        refer_to_spell(spell) if in_book and is_embedded else summarize_spell(spell, in_book=in_book)
    )
    generator.slots |= {
        "familiar": mark_text("familiar:name", name),
        "owner": mention_unconfined_owner(generator, book),
        "patron": spell.patron,
    }
    secret, expand_rule = generator.select_entry(concept.secrets), generator.expand_rule
    terms = (
        expand_rule(concept.greeting),
        f"Offered: {granted_spell_link.name}.",
        f"Asked: {expand_rule(concept.terms)}",
    )
    return Familiar(
        system=context.options.system,
        concept_id=concept.id,
        name=name,
        form=expand_rule(concept.kind),
        idea=expand_rule(concept.idea),
        body=concept.body,
        seal=spell.seal,
        look=expand_rule(concept.look),
        voice=expand_rule(concept.voice),
        tell=expand_rule(concept.tell),
        stats=expand_rule(context.system.familiar_stats),
        secret_check=expand_rule("{check easy}"),
        grants=granted_spell_link,
        spell=None if in_book and is_embedded else remove_notes(spell),
        appetite=expand_rule(concept.wants),
        schedule=expand_rule(concept.schedule),
        period_days=concept.period_days or None,
        play=expand_rule(concept.play),
        missed=tuple(
            expand_rule(text) + rule for text, rule in zip(concept.missed, _MISSED_PAYMENT_RULES, strict=True)
        ),
        facts=tuple(map(expand_rule, concept.facts)),
        tie=generator.write_line(concept.ties) if book else "",
        handout=Prop(
            kind="terms",
            heading="Terms, as Taken Down",
            lines=terms,
            signed=generator.slots["familiar"],
            plate=find_portrait(context.library, concept.kind, f"body:{concept.body}"),
        ),
        secret=Secret(truth=expand_rule(secret.text), clue=expand_rule(secret.clue)),
    )


def _list_effect_ids(book: Book) -> set[str]:
    return {spell.effect_id for spell in (*book.spells, *([book.scroll.spell] if book.scroll else []))}


def _select_concept(
    generator: TextGenerator,
    book_spells: Collection[Spell],
    book_effect_ids: Collection[str],
    barred_bodies: Collection[Body],
) -> FamiliarConcept:
    context = generator.context
    subjects = context.subjects if context.options.subjects else ()

    def grants_book_spell(concept: FamiliarConcept) -> bool:
        return any(_grants_spell(concept, spell) for spell in book_spells)

    def has_grantable_spell(concept: FamiliarConcept) -> bool:
        return grants_book_spell(concept) or not any(
            effect_id in book_effect_ids for effect_id in (*concept.effects, *concept.themes)
        )

    return generator.select_entry(
        tables.FAMILIARS,
        lambda concept: concept.body not in barred_bodies,
        has_grantable_spell,
        lambda concept: not book_spells or grants_book_spell(concept),
        lambda concept: any(
            not subjects or candidate.has_subject(subjects)
            for candidate in _list_candidates(generator, concept, book_effect_ids)
        ),
    )


def _grants_spell(concept: FamiliarConcept, spell: Spell) -> bool:
    """A Plebeian spell's `effect_id` is its theme's id."""
    if concept.effects and spell.effect_id != spell.theme_id:
        return spell.effect_id in concept.effects
    return spell.theme_id in concept.themes or not concept.themes


def _get_max_level(context: GenerationContext) -> int:
    return _DEFAULT_MAX_LEVEL if context.options.levels == (0, 6) else context.options.levels[1]


def _list_candidates(
    generator: TextGenerator, concept: FamiliarConcept, excluded_effect_ids: Collection[str]
) -> list[EffectCandidate]:
    context = generator.context
    levels = [level for level in context.options.allowed_levels if level <= _get_max_level(context)]

    def list_eligible_candidates(
        effect_ids: Collection[str], levels: Collection[int]
    ) -> list[EffectCandidate]:
        return [
            candidate
            for candidate in list_named_candidates(context, effect_ids, levels)
            if candidate.matches_facts(generator.facts)
            and candidate.key not in excluded_effect_ids
            and not candidate.effect.fixed
            and context.has_origin_for_theme(candidate.theme)
        ]

    return (
        list_eligible_candidates(concept.effects, levels)
        or list_eligible_candidates(concept.effects, context.options.allowed_levels)
        or list_eligible_candidates(concept.themes, levels)
    )


def remove_notes(spell: Spell) -> Spell:
    cleared_fields = (
        {"clues": {}, "evidence": {}} if hasattr(spell.secret, "evidence") else {"clues": {}, "discovery": ""}
    )
    return spell.model_copy(
        update={
            "marginalia": (),
            "correction": None,
            "secret": spell.secret.model_copy(update=cleared_fields),
        }
    )
