"""Generates a grimoire: premise, people, patrons, spells, story, and entities."""

import re
from copy import replace
from math import prod
lazy from collections.abc import Iterator, Sequence

from generator.content.plates import find_cover_plate, find_plate
from generator.content.schema import tables
from generator.content.schema.entry import CURRENT_YEAR, TextEntry
from generator.generation.book_context import build_story_slots, generate_private_spell
from generator.generation.entities.familiar import generate_familiar
from generator.generation.entities.items import generate_scroll
from generator.generation.entities.rival import generate_rival
from generator.generation.entities.stalker import generate_stalker
from generator.generation.mentions import TORN_SPELL_FORMS
from generator.generation.ownership_history import (
    OwnershipHistory,
    generate_annotators,
    mention_locations,
    select_locations,
)
from generator.generation.patron import generate_patron, select_known_patron, select_origin, share_line_signs
from generator.generation.people import generate_character, mention_person
from generator.generation.premise import select_premise
from generator.generation.spans import extract_spans
from generator.generation.spell.assembly import generate_spell
from generator.generation.spell.candidates import find_requested_effects, list_named_candidates
from generator.generation.spell.draft import SpellPlan
from generator.generation.spell.imports import list_main_subjects
from generator.generation.spell.planning import include_useful_spells, include_working_spell, plan_spells
from generator.generation.story import distribute_notes, write_story_notes
from generator.generation.torn_page import create_stub
from generator.generation.valuation import compute_spells_price
from generator.generation.world import format_price, initialize_world
from generator.model.appearance import Prop
from generator.model.book import Book, BookSecret, Compiler, History, KeySpell
from generator.text.markup import Mention, capitalize_marked, mark_text, strip_markup
lazy from generator.content.schema.entry import Entry
lazy from generator.content.schema.premise import Premise
lazy from generator.content.schema.tables import Table
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.ownership_history import Annotator
lazy from generator.generation.patron import PatronContext
lazy from generator.generation.spell.candidates import EffectCandidate
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Owner
lazy from generator.model.spell import Note, Spell

_SCROLL_SHARE = 0.3


def generate_book(
    context: GenerationContext,
    *,
    with_entities: bool = True,
    working_candidates: Sequence[EffectCandidate] = (),
    useful_candidates: Sequence[EffectCandidate] = (),
) -> Book:
    """Without entities, the book has no scroll, rival, stalker or familiar.

    One of `working_candidates` becomes a working spell, and some of `useful_candidates` become spells that can
    connect, if the options leave pages for them.
    """
    context, premise, story_id, year = select_premise(context)
    context = initialize_world(context, premise.locales, premise.subjects or list_main_subjects(context))
    generator = context.create_generator("book", year)
    annotators = generate_annotators(context, year, premise)
    compiler = generate_character(generator, "compiler", premise.compiler.pronoun)
    cast_members = [
        generate_character(generator, f"cast-{slot}", pronoun) for slot, pronoun in premise.cast.items()
    ]
    nexus, nexus_description, retreat_location = select_locations(context, annotators[0].owner.year)
    history = OwnershipHistory(year, annotators, mention_locations(nexus, retreat_location), premise)
    slots = build_story_slots(compiler, year, [annotator.owner for annotator in annotators], cast_members)
    # These mention values that are generated later. `extract_spans` fills in their text.
    slots |= {f"spell{number}": Mention(f"key-{number}", TORN_SPELL_FORMS, "quoted") for number in (1, 2, 3)}
    slots |= {"site": mark_text("book:site", ""), "nexus": history.places["nexus"]}
    context = replace(context, slots={**context.slots, **slots})

    patrons = _generate_patrons(context, premise, history)
    generator = context.create_generator("story", year, patron=patrons[0].mention_form())
    generator.rules = premise.rules
    truth = generator.select_entry(premise.truths)
    story_notes = write_story_notes(generator, premise, truth, history, patrons)
    generator.set_year(year)
    plans = plan_spells(generator, premise, patrons[0].origin.id)
    plans = include_working_spell(generator, plans, working_candidates, patrons[0].origin.id)
    plans = include_useful_spells(generator, plans, useful_candidates, patrons[0].origin.id)
    spells = _generate_spells(generator, plans, patrons, history)
    key_spells = _describe_key_spells(generator, premise, plans, spells)
    annotated_spells, endnotes = distribute_notes(
        generator, story_notes, sorted(spells, key=lambda spell: int(spell.id[1:]))
    )
    torn_effect_ids = [key_spell.effect_id for key_spell in key_spells if key_spell.spell_id is None]
    if torn_effect_ids:
        endnotes.insert(-1, write_stub_note(generator, annotators[-1]))
    binding_entry = _select_premise_entry(generator, premise.bindings, tables.BINDINGS)
    warning_entry = _select_premise_entry(
        generator, [TextEntry(text=premise.compiler.warning)], tables.WARNINGS
    )
    generator.set_year(CURRENT_YEAR)
    found_entry = _select_premise_entry(generator, premise.finds, tables.FOUND_DESCRIPTIONS)
    expand_rule, options = generator.expand_rule, context.options
    book = Book(
        seed=context.seed,
        title=capitalize_marked(expand_rule(_select_title_rule(generator, premise))),
        premise_id=premise.id,
        tone=context.tone or "dread",
        subjects=context.subjects,
        plate=find_cover_plate(context.library, context.subjects),
        location=strip_markup(context.slots["town"]),
        compiler=Compiler(
            **dict(compiler),
            year=year,
            role=expand_rule(premise.compiler.role),
            preface=expand_rule(premise.compiler.preface),
            warning=expand_rule(warning_entry.text),
        ),
        description=expand_rule(binding_entry.text),
        found=options.found or expand_rule(found_entry.text),
        price=format_price(context, compute_spells_price(spells)),
        style=binding_entry.style,
        cover=binding_entry.cover,
        wear=binding_entry.wear,
        owners=tuple(_describe_owner(generator, annotator, premise) for annotator in annotators),
        cast=tuple(cast_members),
        patrons=tuple(patron.record for patron in patrons),
        spells=tuple(annotated_spells),
        endnotes=tuple(endnotes),
        leaves=(
            *_generate_insert_pages(generator, premise, annotators[-1].owner.year),
            *_generate_stubs(context, torn_effect_ids, year),
        ),
        secret=BookSecret(
            about=expand_rule(premise.about),
            content_notes=premise.content_notes,
            found_catch="" if options.found else expand_rule(found_entry.catch),
            compiler_truth=expand_rule(premise.compiler.fate),
            story_id=story_id,
            story_title=expand_rule(premise.name),
            story_truth=expand_rule(truth.text),
            story_lead=expand_rule(truth.lead),
            key_spells=key_spells,
            site=expand_rule(premise.site.name) if premise.site else "",
            site_look=expand_rule(premise.site.look) if premise.site else "",
            hooks=tuple(map(expand_rule, premise.hooks)),
            campaign_notes=_list_campaign_notes(context, patrons),
            nexus=nexus,
            nexus_look=nexus_description,
            retreat=retreat_location,
            evidence={
                story_note.note.id: story_note.evidence
                for notes in story_notes
                for story_note in notes
                if story_note.evidence
            },
            tags=tuple(
                sorted(tag for tag in context.tags if not tag.startswith(("system:", "region:", "subject:")))
            ),
        ),
        options=options,
        credits=tuple(pack.manifest.credit for pack in context.library.packs if pack.manifest.credit),
    )
    if with_entities:
        book = _add_entities(generator, book, premise)
    used_entries = " ".join(sorted(context.usage.entries))
    history_record = History(
        next_spell=options.spells + 1, avoided=tuple(sorted(context.avoided)), used_entries=used_entries
    )
    return extract_spans(replace(book, history=history_record))


def write_stub_note(generator: TextGenerator, annotator: Annotator) -> Note:
    """Write the endnote that says that a key spell's page is missing."""
    return annotator.create_note("story-stub", generator.write_line(tables.STUBS))


def _select_title_rule(generator: TextGenerator, premise: Premise) -> str:
    """Weight each rule by its number of expansions, so that every title is about equally likely."""
    weights = [
        prod(len(premise.rules.get(symbol, "-")) for symbol in re.findall(r"#([\w-]+)[^#]*#", rule))
        for rule in premise.titles
    ]
    return generator.rng.choices(premise.titles, weights)[0]


def _generate_patrons(
    context: GenerationContext, premise: Premise, history: OwnershipHistory
) -> list[PatronContext]:
    """The first patron gives the key spells, and serves the premise's agenda. The second may be a campaign's."""
    options, generator = context.options, context.create_generator("patrons", history.year)
    patron_count = min(options.spells, 2 if options.spells <= 9 else 3)
    patron_count = max(patron_count, min(3, options.spells, len(options.origins)))
    candidates = list_named_candidates(
        context, [effect_id for role in premise.key_spells for effect_id in role.effects]
    )
    candidates += [effect_candidates[0] for effect_candidates in find_requested_effects(context).values()]
    barred_ids = {origin_id for candidate in candidates for origin_id in candidate.theme.never}
    has_default_signs = not all(annotator.voice.tally for annotator in history.annotators)
    patrons: list[PatronContext] = []
    for number in range(1, patron_count + 1):
        known_patron = select_known_patron(generator) if number == 2 else None
        if known_patron:
            origin = context.library.get_origin(known_patron.origin)
        elif number == 1:
            origin = select_origin(generator, premise.origins, barred_ids)
        else:
            origin = select_origin(generator)
        patron_generator = context.create_generator(f"patron-{number}", history.year)
        patron_premise = premise if number == 1 else None
        patron = generate_patron(
            patron_generator,
            f"patron-{number}",
            origin,
            patron_premise,
            has_default_signs=has_default_signs,
            known_patron=known_patron,
        )
        if number == 2 and options.difficulty != "easy" and not (known_patron or has_default_signs):
            patron = share_line_signs(generator.rng, patron, patrons[0])
        patrons.append(replace(patron, rules={**origin.rules, **premise.rules}))
    return patrons


def _list_campaign_notes(context: GenerationContext, patrons: Sequence[PatronContext]) -> tuple[str, ...]:
    known_names = {patron.name for patron in context.carry_over.patrons}
    return context.carry_over.notes + tuple(
        f"{patron.mention_form()} is a patron from an earlier book, with the same signs."
        for patron in patrons
        if patron.record.name in known_names
    )


def _generate_spells(
    generator: TextGenerator,
    plans: Sequence[SpellPlan],
    patrons: Sequence[PatronContext],
    history: OwnershipHistory,
) -> list[Spell]:
    """Return a spell for each plan, in the same order. Their ids give a random order of pages."""
    spell_counts = [0] * len(patrons)
    spells = []
    for plan, number in zip(plans, generator.shuffle_items(range(1, len(plans) + 1)), strict=True):
        patron_indexes = generator.shuffle_items(range(len(patrons)))
        index = 0 if plan.candidates else min(patron_indexes, key=spell_counts.__getitem__)
        spell_counts[index] += 1
        spells.append(generate_spell(generator.context, f"s{number}", patrons[index], history, plan))
    return spells


def _describe_key_spells(
    generator: TextGenerator, premise: Premise, plans: Sequence[SpellPlan], spells: Sequence[Spell]
) -> tuple[KeySpell, ...]:
    key_spells = []
    for number, role in enumerate(premise.key_spells, 1):
        spell = next((spell for plan, spell in zip(plans, spells, strict=True) if plan.role is role), None)
        candidates = list_named_candidates(generator.context, role.effects, range(7))
        candidate = next(
            (
                named_candidate
                for named_candidate in candidates
                if spell and named_candidate.key == spell.effect_id
            ),
            None,
        )
        candidate = candidate or next(iter(candidates), None)
        use_text = ""
        if candidate and candidate.is_broad and spell:
            local_id = role.effects[0].rpartition("/")[2]
            use_text = "".join(
                f" The story’s use is Cost {cost}."
                for cost, effect in enumerate(candidate.theme.effects, 1)
                if effect.id == local_id
            )
        key_spells.append(
            KeySpell(
                id=f"key-{number}",
                spell_id=spell.id if spell else None,
                effect_id=candidate.key if candidate else role.effects[0],
                summary=generator.expand_rule(candidate.effect.summary) if candidate else "",
                caused=generator.expand_rule(role.caused) + use_text,
            )
        )
    return tuple(key_spells)


def _select_premise_entry[E: Entry](
    generator: TextGenerator, premise_entries: Sequence[E], table: Table[E]
) -> E:
    """Select from `premise_entries` and the packs' additions to `table`, or from all of `table` if both are empty."""
    library = generator.context.library
    if not generator.has_eligible_entry(premise_entries):
        return generator.select_entry(table)
    added_entries = (
        list(filter(library.is_from_extra_pack, library.get_table(table))) if library.has_added_packs else []
    )
    is_replaced = bool(added_entries) and len(added_entries) == len(library.get_table(table))
    if generator.has_eligible_entry(added_entries) and (is_replaced or generator.rng.random() < 0.5):
        return generator.select_entry(added_entries)
    return generator.select_entry(premise_entries)


def _describe_owner(generator: TextGenerator, annotator: Annotator, premise: Premise) -> Owner:
    owner, script, voice = annotator.owner, annotator.script, annotator.voice
    generator.set_year(owner.year)
    unreliability_reason = premise.unreliable.why if premise.unreliable and not annotator.is_reliable else ""
    secret = replace(
        owner.secret,
        role=generator.expand_rule(script.role if script else ""),
        temper=generator.expand_rule((script and script.motive) or voice.temper),
        why_unreliable=generator.expand_rule(unreliability_reason, other=mention_person(owner)),
    )
    inscription = generator.expand_rule(
        (script and script.inscription) or generator.select_entry(voice.inscription).text
    )
    return replace(owner, inscription=inscription, secret=secret)


def _generate_insert_pages(generator: TextGenerator, premise: Premise, year: int) -> Iterator[Prop]:
    generator.set_year(year)
    if plate := find_plate(generator.context.library, f"premise:{premise.id}"):
        yield Prop(kind="plate", heading="Plate I", lines=(), plate=plate)
    for insert_page in premise.leaves:
        heading, signature = map(generator.expand_rule, (insert_page.heading, insert_page.signed))
        yield Prop(
            kind=insert_page.kind,
            heading=heading,
            lines=tuple(map(generator.expand_rule, insert_page.lines)),
            signed=signature,
        )


def _generate_stubs(context: GenerationContext, effect_ids: Sequence[str], year: int) -> Iterator[Prop]:
    """Yield one stub, of the first of the torn-out `effect_ids` that the options allow."""
    if candidates := list_named_candidates(context, effect_ids, range(7)):
        plan = SpellPlan(candidates=tuple(candidates[:1]))
        yield create_stub(generate_private_spell(context.create_generator("stub", year), plan))


def _add_entities(generator: TextGenerator, book: Book, premise: Premise) -> Book:
    context = generator.context
    if generator.rng.random() < _SCROLL_SHARE and not context.imported_spells:
        # With --working, the number of spells that work must be exactly as requested.
        book = replace(
            book,
            scroll=generate_scroll(context, book, None if context.options.working is None else "congested"),
        )
    rival = generate_rival(context, book, premise=premise, is_embedded=True)
    stalker = generate_stalker(context, book, rival, is_embedded=True)
    return replace(
        book, rival=rival, stalker=stalker, familiar=generate_familiar(context, book, is_embedded=True)
    )
