"""The rival, stalker, familiar and items of a one-shot."""

from copy import replace

from generator.generation.book_context import expand_rival_effect_text, find_premise
from generator.generation.entities.familiar import generate_familiar
from generator.generation.entities.items import generate_focus, generate_scroll
from generator.generation.entities.rival import generate_rival
from generator.generation.entities.stalker import StalkerRequest, generate_stalker
from generator.generation.oneshot.magic import (
    MAX_EASY_LEVEL,
    find_best_spell,
    get_scroll_effect_id,
    list_plot_candidates,
)
from generator.generation.people import mention_person
from generator.generation.spans import embed_spans, extract_spans
from generator.model.book import Character
lazy from generator.content.schema.plot import Plot
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Book
lazy from generator.model.entities import Focus, Rival, Scroll
lazy from generator.model.spell import Spell

# A Plebeian scroll has a random Cost, which may select another effect.
_MAX_SCROLL_ATTEMPTS = 24


def add_oneshot_entities(context: GenerationContext, book: Book) -> Book:
    """Return `book` with the entities that it lacks: its premise's rival, and others that can appear anywhere."""
    if book.rival and book.get_spell(book.rival.seeks.spell_id) and book.stalker and book.familiar:
        return book
    marked_book, edited_paths, _ = embed_spans(book)
    rival = marked_book.rival
    if not rival or not book.get_spell(rival.seeks.spell_id):
        rival = generate_rival(context, book, premise=find_premise(context, book), is_embedded=True)
    stalker = marked_book.stalker or generate_stalker(
        context, book, rival, StalkerRequest(hunts_anywhere=True), is_embedded=True
    )
    familiar = marked_book.familiar or generate_familiar(
        context, book, barred_bodies=("parasite", "swimmer", "object"), is_embedded=True
    )
    return extract_spans(replace(marked_book, rival=rival, stalker=stalker, familiar=familiar), edited_paths)


def remove_scheme(generator: TextGenerator, rival: Rival, target_spell: Spell) -> Rival:
    """Return `rival` with a phrase about `target_spell` in place of a dated scheme."""
    if not rival.idea:
        return rival
    mention = mention_person(Character(id="rival", name=rival.name, pronoun=rival.pronoun))
    scheme = expand_rival_effect_text(generator, target_spell, "scheme", mention)
    return replace(rival, idea="", uses=None, scheme=scheme, escalation=(), facts=())


def generate_oneshot_items(context: GenerationContext, plot: Plot, book: Book) -> tuple[Scroll, Focus]:
    assert book.rival
    focus = generate_focus(context, book, serving=book.get_spell(book.rival.seeks.spell_id))
    return generate_plot_scroll(context, plot, book), focus


def generate_plot_scroll(context: GenerationContext, plot: Plot, book: Book) -> Scroll:
    """Return a scroll on which the plot rules (the best spell, if the book lacks one), or else a harmless one."""
    entries = plot.spells if find_best_spell(context, plot, book, None) else plot.route_spells
    facts = context.create_generator("scroll", book.compiler.year).facts
    origin_ids, effect_ids = (
        {patron.origin for patron in book.patrons},
        {spell.effect_id for spell in book.spells},
    )
    candidates = [
        candidate
        for candidate in list_plot_candidates(context, entries)
        if candidate.matches_facts(facts) and origin_ids.isdisjoint(candidate.theme.never)
    ]
    candidates = [candidate for candidate in candidates if candidate.key not in effect_ids] or candidates
    for attempt in range(_MAX_SCROLL_ATTEMPTS if candidates else 0):
        scroll_context = replace(
            context.derive_context(f"oneshot/{attempt}"), usage=context.usage.copy_state()
        )
        scroll = generate_scroll(scroll_context, book, "obscure", candidates=tuple(candidates))
        if get_scroll_effect_id(context, scroll) in {entry.effect for entry in entries}:
            return scroll
    # The scroll may be read out in a crowded room, so its spell deals no damage.
    harmful_ids = {
        f"{theme.id}/{effect.id}"
        for theme in context.library.themes
        for effect in theme.effects
        if effect.damage
    }
    scroll_context = replace(context.derive_context("oneshot"), avoided=context.avoided | harmful_ids)
    return generate_scroll(scroll_context, book, "obscure", MAX_EASY_LEVEL)
