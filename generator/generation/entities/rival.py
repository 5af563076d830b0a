"""Generates a rival: statistics, target spell and scheme."""

from copy import replace
from typing import NamedTuple
lazy from collections.abc import Callable

from generator.content.schema import tables
from generator.errors import GrimoireError
from generator.generation.book_context import expand_rival_effect_text, mention_last_owner
from generator.generation.entities.items import describe_focus, generate_focus
from generator.generation.entities.open_concepts import (
    RIVAL_TABLES,
    assemble_rival_concept,
    prefers_open_concept,
)
from generator.generation.entities.rival_spells import (
    generate_repertoire,
    list_concept_candidates,
    select_rival_spells,
)
from generator.generation.mentions import mention_spell
from generator.generation.people import generate_character, mention_person
from generator.generation.spell.summary import get_level, has_working_status, refer_to_spell, summarize_spell
from generator.generation.usage import UsageTracker
from generator.model.appearance import Prop
from generator.model.entities import KnownSpell, Rival
from generator.model.spell import TokenSpell
from generator.systems.ranks import RANK_WEIGHTS, RANKS, get_party_tier
from generator.text.english import add_article
from generator.text.markup import Mention, mark_text
lazy from generator.content.schema.concept import RivalConcept
lazy from generator.content.schema.premise import Premise
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.spell.candidates import EffectCandidate
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Book, Character
lazy from generator.model.spell import Spell
lazy from generator.systems.terms import Rank

SCHEME_DAYS = {
    "the third day": 3,
    "the fourth day": 4,
    "the fifth day": 5,
    "the sixth day": 6,
    "the seventh day": 7,
    "the ninth day": 9,
}


class RivalRequest(NamedTuple):
    """Values that a rival must have. `shared` is a spell of the book that the rival already knows."""

    rank: Rank | None = None
    concept: RivalConcept | None = None
    person: Character | None = None
    sought: Spell | None = None
    shared: Spell | None = None


def generate_rival(
    context: GenerationContext,
    book: Book | None = None,
    request: RivalRequest = RivalRequest(),  # noqa: B008  It is immutable.
    *,
    premise: Premise | None = None,
    is_embedded: bool = False,
) -> Rival:
    """With a `premise` that has a rival, it is that one. An embedded rival stores no text of the book's spells."""
    generator, options = context.create_generator("rival"), context.options
    rank = request.rank or (get_party_tier(options.party_level).rival_rank if options.party_level else None)
    max_level = RANKS[rank or "master"].max_spell_level
    if not book and context.system.has_levels and options.levels[0] > max_level:
        raise GrimoireError(
            f"--level {options.levels[0]} conflicts with --rank {rank}, which casts up to level {max_level}"
        )
    concept = request.concept or (premise and premise.rival) or _select_concept(generator, book, max_level)
    is_premise_rival = premise is not None and concept is premise.rival
    generator.record_entry(concept)
    generator.rules = premise.rules if premise else None
    person = request.person or generate_character(generator, "rival", concept.pronoun)
    sought_spell, scheme_spell = select_rival_spells(
        generator,
        book,
        concept,
        max_level,
        requested_spell=request.sought,
        shared_spell=request.shared,
        is_premise_rival=is_premise_rival,
    )
    min_level = max(get_level(sought_spell), (scheme_spell and scheme_spell.level) or 0)
    if rank is None:
        rank_weights = {
            rank_name: rank_weight
            for rank_name, rank_weight in RANK_WEIGHTS.items()
            if RANKS[rank_name].max_spell_level >= min_level
        }
        # A rival written whole is an ordinary person, and takes the lowest rank that can cast the spell.
        rank = next(iter(rank_weights)) if concept.schemes else generator.select_key(rank_weights)
    lead_patron = book.patrons[0] if book and is_premise_rival else None
    generator.slots |= {
        "rival": mention_person(person),
        "owner": mention_last_owner(generator, book),
        "spell": mention_sought_spell(sought_spell),
        "patron": mark_text(f"{lead_patron.id}:name", lead_patron.name)
        if lead_patron
        else sought_spell.patron,
        "day": mark_text("rival:day", context.create_generator("day").rng.choice(list(SCHEME_DAYS))),
    }
    spells = generate_repertoire(generator, book, sought_spell, rank, request.shared, scheme_spell)

    def describe_spell(spell: Spell) -> KnownSpell:
        in_book = book is not None and spell in book.spells
        return refer_to_spell(spell) if in_book and is_embedded else summarize_spell(spell, in_book=in_book)

    focus_description = _write_focus(generator, concept, spells[-1] if book or scheme_spell else sought_spell)
    burden, burden_description = _write_burden(generator, concept, sought_spell if lead_patron else spells[0])
    grievance, expand_rule = generator.select_entry(concept.grievances), generator.expand_rule
    scheme_text, scheme_facts = _write_scheme(generator, concept, sought_spell, person)
    return Rival(
        system=options.system,
        concept_id=concept.id,
        name=person.name,
        pronoun=person.pronoun,
        trade=expand_rule(concept.trade),
        idea=expand_rule(concept.idea),
        rank=rank,
        seal=spells[0].seal,
        look=expand_rule(concept.look),
        speech=expand_rule(concept.speech),
        want=generator.write_line(concept.wants),
        grievance=expand_rule(grievance.text),
        seeks=describe_spell(sought_spell),
        uses=scheme_spell,
        scheme=scheme_text,
        stats=expand_rule(context.system.roll_rival_stats(generator.rng, rank)),
        spells=tuple(map(describe_spell, spells)),
        burden=burden,
        shows=burden_description,
        aid=focus_description,
        tactics=expand_rule(concept.tactics),
        bargain=expand_rule(concept.bargain),
        flees=expand_rule(concept.flees),
        fallback=expand_rule(concept.fallback),
        background=expand_rule(f"#rival# has {concept.home}.")
        + expand_rule(" #owner# had the book before the players, and has vanished.") * (not book),
        sending=expand_rule(concept.sending),
        facts=tuple(map(expand_rule, (*scheme_facts, *concept.facts))),
        escalation=tuple(map(expand_rule, concept.escalation)),
        handout=Prop(
            kind="letter",
            heading="To whoever has the book,",
            lines=tuple(map(expand_rule, f"{grievance.letter}\n{concept.demand}".splitlines())),
            signed=mention_person(person, "name"),
        ),
    )


def mention_sought_spell(spell: Spell) -> Mention:
    """Return a mention that resolves to the rival's current target spell."""
    return Mention("sought", mention_spell(spell).forms, "quoted")


def _select_concept(generator: TextGenerator, book: Book | None, max_level: int) -> RivalConcept:
    context = generator.context
    if prefers_open_concept(generator, RIVAL_TABLES):
        return assemble_rival_concept(generator)
    book_effect_ids = (
        {spell.effect_id for spell in book.spells if has_working_status(spell)} if book else set()
    )

    def has_effect(
        concept: RivalConcept, candidate_predicate: Callable[[EffectCandidate], object] = bool
    ) -> bool:
        return any(map(candidate_predicate, list_concept_candidates(generator, concept, max_level)))

    return generator.select_entry(
        tables.RIVALS,
        None,
        lambda concept: (
            not context.options.subjects
            or has_effect(concept, lambda rival_concept: rival_concept.has_subject(context.subjects))
        ),
        has_effect,
        lambda concept: (
            not book or has_effect(concept, lambda rival_concept: rival_concept.key in book_effect_ids)
        ),
    )


def _write_scheme(
    generator: TextGenerator, concept: RivalConcept, sought_spell: Spell, person: Character
) -> tuple[str, tuple[str, ...]]:
    """Return the scheme's text, and the unexpanded facts that hold only for it."""
    if not concept.schemes:
        return expand_rival_effect_text(generator, sought_spell, "scheme", mention_person(person)), ()
    scheme = generator.select_entry(concept.schemes)
    victim = generate_character(generator, "victim", scheme.victim_pronoun)
    return generator.expand_rule(scheme.text, victim=mention_person(victim)), scheme.facts


def _write_focus(generator: TextGenerator, concept: RivalConcept, spell: Spell) -> str:
    """A focus from the table is a wand, which any rival can carry concealed."""
    focus_context = replace(
        generator.context.derive_context(f"rival/{generator.rng.getrandbits(48)}"), usage=UsageTracker()
    )
    if not concept.focus:
        return describe_focus(generate_focus(focus_context, kind="wand", serving=spell, has_plate=False))
    focus = generate_focus(focus_context, serving=spell, has_plate=False)
    focus_name = generator.expand_rule(concept.focus)
    return f"{focus_name}. It counts as {add_article(focus.grade)} {focus.kind}. {focus.power}"


def _write_burden(generator: TextGenerator, concept: RivalConcept, spell: Spell) -> tuple[int, str]:
    burden = generator.context.system.roll_rival_burden(generator.rng)
    if concept.sign:
        sign_text = generator.expand_rule(concept.sign)
    elif isinstance(spell, TokenSpell):
        sign_text = f"As its sufferers put it: “{spell.secret.signs[burden.value - 1]}”"
    else:
        sign_text = generator.expand_rule(
            generator.select_entry(
                tables.TOLL_SIGNS, lambda table_entry: table_entry.heavy == burden.is_heavy
            ).text
        )
    return burden.value, f"{generator.expand_rule(burden.description)} {sign_text}"
