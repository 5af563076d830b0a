"""Generates a one-shot from a plot, a book and the rival who needs one of its spells."""

from copy import replace
from itertools import cycle
from typing import Any, NamedTuple

from generator.content.schema.plot import Plot
from generator.errors import GrimoireError
from generator.generation.book import generate_book
from generator.generation.book_context import derive_book_context
from generator.generation.entities.items import describe_focus
from generator.generation.oneshot.characters import (
    generate_cast_names,
    generate_character_names,
    write_characters,
    write_person,
)
from generator.generation.oneshot.digests import record_digests
from generator.generation.oneshot.entities import add_oneshot_entities, generate_oneshot_items, remove_scheme
from generator.generation.oneshot.magic import list_plot_candidates
from generator.generation.oneshot.player_options import Ritual, generate_player_options
from generator.generation.oneshot.scenes import SceneContext, generate_scenes
from generator.generation.oneshot.situation import describe_site, generate_plot_site, write_situation
from generator.generation.party import build_party_slots
from generator.generation.people import list_name_keys, mention_person
from generator.generation.premise import select_premise
from generator.generation.spans import list_terms, remove_markup
from generator.generation.story import add_note
from generator.generation.usage import UsageTracker
from generator.generation.world import format_money, initialize_world
from generator.model.appearance import Prop
from generator.model.book import Character
from generator.model.entities import Sign
from generator.model.oneshot import MARGIN_CLUE_IDS, Conclusion, Ending, OneShot, PlotHistory, PlotSecret
from generator.model.record import build_generated_record
from generator.model.spell import Note
from generator.text.english import make_slug
from generator.text.markup import capitalize_marked
from generator.text.seeding import create_rng
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.book import Book
lazy from generator.model.entities import Focus, Scroll
lazy from generator.model.site import Site
lazy from generator.model.spell import Spell

# The size of a one-shot's own book, at which the rules of its spells fit on one page of the packet.
_SPELL_COUNTS = {"token": 6, "plebeian": 4}


class OneShotParts(NamedTuple):
    """The values from which a one-shot's text is written. `book` has a rival, a stalker and a familiar."""

    plot: Plot
    book: Book
    site: Site | None
    cast: dict[str, Character]
    character_names: list[str]
    scroll: Scroll
    focus: Focus


def generate_oneshot(
    context: GenerationContext, hours: int, source: Book | None = None, plot_id: str | None = None
) -> OneShot:
    if not source:
        spell_count = _SPELL_COUNTS[context.options.system] + len(context.options.effects)
        context = replace(context, options=replace(context.options, spells=spell_count))
    book_context = derive_book_context(context, source) if source else _predict_book_context(context)
    plot = _get_requested_plot(book_context, plot_id) if plot_id else select_plot(book_context)
    if plot.tone not in (None, book_context.tone) and not source:
        context = replace(context, options=replace(context.options, tone=plot.tone))
    book = source or generate_book(
        context,
        with_entities=False,
        working_candidates=list_plot_candidates(context, plot.route_spells),
        useful_candidates=list_plot_candidates(context, plot.spells),
    )
    context = derive_book_context(context, book)
    parts = generate_parts(context, plot, add_oneshot_entities(context, book))
    return write_oneshot(context, parts, hours, remakes=source is None)


def _predict_book_context(context: GenerationContext) -> GenerationContext:
    """Return the facts that `generate_book` will decide, without changing `context.usage`."""
    context, premise, _, _ = select_premise(
        replace(context, usage=context.usage.copy_state(), selection_counts=None)
    )
    return initialize_world(context, premise.locales, premise.subjects)


def _get_requested_plot(context: GenerationContext, plot_id: str) -> Plot:
    plot, options = context.library.get_entry("plots", make_slug(plot_id), Plot), context.options
    if not plot.matches_setting(options.effective_setting):
        raise GrimoireError(f"--plot {plot.id} conflicts with --setting {options.effective_setting}")
    if options.tone and plot.tone not in (None, options.tone):
        raise GrimoireError(f"--plot {plot.id} conflicts with --tone {options.tone}: its tone is {plot.tone}")
    return plot


def select_plot(context: GenerationContext, excluded_id: str = "") -> Plot:
    return context.create_generator("plot").select_entry(
        context.library.list_entries("plots", Plot), lambda plot: plot.id != excluded_id, description="plot"
    )


def generate_parts(context: GenerationContext, plot: Plot, book: Book) -> OneShotParts:
    assert book.rival
    context.usage.names.update(list_name_keys(book.rival.name))
    return OneShotParts(
        plot,
        book,
        generate_plot_site(context, plot),
        generate_cast_names(context, plot),
        generate_character_names(context, plot),
        *generate_oneshot_items(context, plot, book),
    )


def write_oneshot(context: GenerationContext, parts: OneShotParts, hours: int, *, remakes: bool) -> OneShot:
    """The selections from the plot depend on the seed alone, so they are the same after a change to `parts`."""
    context = replace(context, usage=UsageTracker())
    plot, book, generator = parts.plot, parts.book, context.create_generator("oneshot")
    rival, stalker, familiar, expand_rule = book.rival, book.stalker, book.familiar, generator.expand_rule
    assert rival and stalker and familiar
    target_spell = next(spell for spell in book.spells if spell.id == rival.seeks.spell_id)
    # The scenes of a plot without a site supply the rival's motive and plan.
    phrase_rival = remove_scheme(context.create_generator("scheme"), rival, target_spell)
    generator.slots["scheme"] = phrase_rival.scheme
    _bind_slots(generator, parts, target_spell)
    site = describe_site(generator, plot, parts.site) if parts.site else None
    book, margin_locations = _add_margin_clues(generator, plot, book, target_spell.id)
    cast = tuple(write_person(generator, role, parts.cast.get(role.id)) for role in plot.cast)
    fields: dict[str, Any]
    if site:
        fields = write_situation(generator, plot, hours, book, parts.scroll, margin_locations)
        start_region = end_region = plot.region
    else:
        rival = replace(phrase_rival, want=expand_rule(plot.want), aid=describe_focus(parts.focus))
        names = {person.id: person.name for person in cast}
        names |= {"rival": rival.name, "stalker": stalker.name, "familiar": familiar.name}
        scenes = generate_scenes(generator, plot, hours, SceneContext(names, margin_locations, stalker))
        omen_times = [
            "Before play",
            *(f"Scene {number}" for number, scene in enumerate(scenes, 1) for _ in scene.omens),
        ]
        signs = tuple(
            Sign(when=time, text=sign.text) for time, sign in zip(omen_times, stalker.signs, strict=False)
        )
        # The Calling is backdated, or the stalker would arrive after the last scene.
        fields, stalker = (
            {"scenes": scenes},
            replace(stalker, signs=signs, arrives=generator.rng.randint(1, 3)),
        )
        start_region, end_region = scenes[0].region, scenes[-1].region
    patron = book.get_patron(target_spell).secret
    stake_link = (
        "The rite would bring the end of that work nearer:"
        if site
        else "The great casting does that work all at once."
    )
    ritual = Ritual(rival, target_spell, parts.focus, end_region, has_site=site is not None)
    oneshot = build_generated_record(
        OneShot,
        context.library.get_index("plots")[plot.id][1],
        **fields,
        seed=context.seed,
        title=capitalize_marked(expand_rule(generator.rng.choice(plot.titles))),
        plot_id=plot.id,
        structure=plot.structure,
        hours=hours,
        party_level=context.options.party_level,
        remakes=remakes,
        history=PlotHistory(rerolls=dict(context.rerolls)),
        hook=expand_rule(plot.hook),
        arrival=plot.arrival or "",
        secret=PlotSecret(
            truth=expand_rule(plot.truth),
            scheme=_describe_scheme(generator, book, target_spell, has_site=site is not None),
            stake=f"{patron.agenda} {stake_link} {patron.stake}",
            idle=expand_rule(plot.idle),
            odds=ritual.describe_odds(),
            fallback=expand_rule(plot.fallback),
        ),
        site=site,
        cast=cast,
        characters=write_characters(generator, plot, parts.character_names),
        conclusions=tuple(
            Conclusion(id=entry.id, text=expand_rule(entry.text)) for entry in plot.conclusions
        ),
        levers=generate_player_options(
            replace(generator, rng=create_rng(context.seed, "levers")),
            plot,
            book,
            ritual,
            parts.scroll,
            start_region,
        ),
        endings=tuple(
            _write_ending(generator, plot, outcome, patron.stake) for outcome in ("won", "bargain", "lost")
        ),
        props=tuple(_write_prop(generator, plot, index) for index in range(len(plot.props))),
        rival=rival,
        stalker=replace(stalker, errand=expand_rule(plot.errand)),
        familiar=familiar,
        scroll=parts.scroll,
        focus=parts.focus,
        book=replace(book, rival=None, stalker=None, familiar=None),
    )
    return record_digests(remove_markup(oneshot, list_terms(parts.book, parts.scroll, parts.focus)))


def _bind_slots(generator: TextGenerator, parts: OneShotParts, target_spell: Spell) -> None:
    context, plot, book = generator.context, parts.plot, parts.book
    rival, stalker, familiar = book.rival, book.stalker, book.familiar
    assert rival and stalker and familiar
    generator.slots |= build_party_slots(context) | {
        "rival": mention_person(Character(id="rival", name=rival.name, pronoun=rival.pronoun), "name"),
        "book": f"“{book.title}”",
        "spell": f"“{target_spell.name}”",
        "patron": target_spell.patron,
        "nexus": book.secret.nexus,
        "stalker": _lowercase_article(stalker.name),
        "familiar": familiar.name,
        "appetite": familiar.appetite,
        "scroll": f"the scroll of “{parts.scroll.spell.name}”",
        "focus": _lowercase_article(parts.focus.name),
        "component": target_spell.components[-1].thing if target_spell.components else "a stick of chalk",
    }
    words = generator.select_entry(plot.places, description="places").words
    generator.slots |= {slot: generator.expand_rule(text) for slot, text in words.items()}
    # A site's pages introduce everyone once, in full, and use surnames elsewhere.
    name_form = "surname" if plot.site else "name"
    for role in plot.cast:
        character = parts.cast.get(role.id)
        generator.slots[role.id] = (
            mention_person(character, name_form) if character else generator.expand_rule(role.name)
        )
    if plot.site:
        generator.slots["site"] = generator.expand_rule(plot.site_name)
        generator.slots["rival"] = mention_person(
            Character(id="rival", name=rival.name, pronoun=rival.pronoun)
        )


def _describe_scheme(generator: TextGenerator, book: Book, target_spell: Spell, *, has_site: bool) -> str:
    """On a site the rite precedes the scheme in the book's key, so that both are true."""
    page_text = f"(page {book.get_page_number(target_spell.id)})"
    if has_site:
        return generator.expand_rule(
            f"#rival# knows #spell# {page_text} imperfectly. One great casting here would bind #patron# to answer "
            "it always, with no need of the book."
        )
    return generator.expand_rule(
        f"#rival# needs #spell# {page_text} for its rite, which is the way to #patron#. What the great casting does "
        "to people is as the scenes and endings say. The spell’s own effect is a prize for afterwards, "
        "when #rival.surname# means to #scheme#."
    )


def _lowercase_article(name: str) -> str:
    return f"the {name[4:]}" if name.startswith("The ") else name


def _add_margin_clues(
    generator: TextGenerator, plot: Plot, book: Book, target_spell_id: str
) -> tuple[Book, list[str]]:
    """Add one clue to the page of `target_spell_id` and one to the emptiest other page. Also return their locations."""
    spells, locations = list(book.spells), []
    spell_indexes = sorted(
        range(len(spells)),
        key=lambda index: (spells[index].id != target_spell_id, len(spells[index].marginalia)),
    )
    for note_id, margin_clue, index in zip(MARGIN_CLUE_IDS, plot.margins, cycle(spell_indexes), strict=False):
        note = Note(
            id=note_id,
            owner=book.owners.index(book.last_owner) + 1,
            text=generator.expand_rule(margin_clue.text),
            signed=mention_person(book.last_owner, "initials"),
        )
        spells[index] = add_note(spells[index], note, "A clue to the one-shot.")
        locations.append(f"margin of page {index + 1}: “{note.text}”")
    return replace(book, spells=tuple(spells)), locations


def _write_ending(generator: TextGenerator, plot: Plot, outcome: str, stake: str) -> Ending:
    ending = generator.select_entry(
        plot.endings, lambda ending_entry: ending_entry.outcome == outcome, description=f"'{outcome}' ending"
    )
    consequence_text = f"The patron has its way. {stake} For those who come through it: " * (
        outcome == "lost" and not plot.site
    )
    return Ending(
        outcome=outcome,
        when=generator.expand_rule(ending.when),
        text=consequence_text + generator.expand_rule(ending.text),
    )


def _write_prop(generator: TextGenerator, plot: Plot, index: int) -> Prop:
    prop = plot.props[index]
    lines = [generator.expand_rule(line) for line in prop.lines]
    if prop.kind == "receipt":
        rows = [
            (item_label.strip(), int(amount) if amount.strip().isdecimal() else 0)
            for item_label, _, amount in (line.rpartition("|") for line in lines)
        ]
        rows.append(("Total", sum(amount for _, amount in rows)))
        lines = [
            f"{capitalize_marked(item_label)} | {format_money(generator.context, amount)}"
            for item_label, amount in rows
        ]
    heading, signature = (
        capitalize_marked(generator.expand_rule(text)) for text in (prop.heading, prop.signed)
    )
    return Prop(kind=prop.kind, heading=heading, lines=tuple(lines), signed=signature)
