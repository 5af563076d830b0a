"""Changes to a one-shot. Each replaces some of its parts, and then writes the plot's text from the parts again."""

from copy import replace
from fnmatch import fnmatchcase

from generator.content.schema.plot import Plot
from generator.editing import differences
from generator.editing.parts import is_within_path
from generator.editing.propagation import propagate_changes
from generator.errors import GrimoireError
from generator.generation.book_context import derive_book_context
from generator.generation.entities.items import generate_focus
from generator.generation.oneshot import assembly
from generator.generation.oneshot.characters import generate_cast_names, generate_character_names
from generator.generation.oneshot.digests import copy_values, list_edited_paths
from generator.generation.oneshot.entities import add_oneshot_entities, generate_plot_scroll
from generator.generation.oneshot.magic import find_best_spell
from generator.generation.oneshot.situation import generate_plot_site
from generator.generation.people import list_name_keys
from generator.generation.spans import embed_spans, extract_spans, find_edited_paths, remove_markup
from generator.generation.spell.summary import summarize_spell
from generator.model.book import Character
from generator.model.oneshot import MARGIN_CLUE_IDS, OneShot
lazy from generator.generation.context import GenerationContext
lazy from generator.model.book import Book
lazy from generator.model.spell import Spell

PART_LABELS = {
    "map": "The map",
    "cast": "The cast’s names",
    "characters": "The ready characters",
    "plot": "The plot",
}
# The manual edits that a re-roll of each part replaces, as patterns of paths.
_REPLACED_PATHS = {"map": "", "cast": "cast/*/name", "characters": "characters*"}
# The fields of the book's entities that a plot writes. A plot without a site also writes the second group.
_PLOT_PATHS = ("stalker/errand",)
_SCENE_PLOT_PATHS = (
    "stalker/arrives",
    "stalker/signs",
    "rival/want",
    "rival/aid",
    "rival/scheme",
    "rival/idea",
    "rival/uses",
)


def list_parts(oneshot: OneShot) -> dict[str, str]:
    """Return the label of each part that can be re-rolled, by name."""
    names = list(PART_LABELS) if oneshot.site else ["cast", "plot"] if oneshot.history.digests else ["plot"]
    return {name: PART_LABELS[name] for name in names}


def extract_book(oneshot: OneShot) -> Book:
    """Return the one-shot's book with its entities, without the plot's margin notes, and with edits propagated."""
    spells = tuple(map(_remove_margin_clues, oneshot.book.spells))
    book = replace(
        oneshot.book, spells=spells, rival=oneshot.rival, stalker=oneshot.stalker, familiar=oneshot.familiar
    )
    marked_book, edited_paths, _ = embed_spans(propagate_changes(book))
    plot_paths = _PLOT_PATHS if oneshot.site else (*_PLOT_PATHS, *_SCENE_PLOT_PATHS)
    return extract_spans(
        marked_book,
        {
            path
            for path in edited_paths
            if not any(is_within_path(path, plot_path) for plot_path in plot_paths)
        },
    )


def _remove_margin_clues(spell: Spell) -> Spell:
    notes = tuple(note for note in spell.marginalia if note.id not in MARGIN_CLUE_IDS)
    clues = {note_id: text for note_id, text in spell.secret.clues.items() if note_id not in MARGIN_CLUE_IDS}
    return spell.model_copy(
        update={"marginalia": notes, "secret": spell.secret.model_copy(update={"clues": clues})}
    )


def reroll_part(context: GenerationContext, oneshot: OneShot, part: str) -> OneShot:
    """`part` is one of `list_parts(oneshot)`. A new plot replaces the other parts too, but not the book."""
    book = extract_book(oneshot)
    context = _derive_context(context, oneshot, book, part)
    if part == "plot":
        plot = assembly.select_plot(context, oneshot.plot_id)
        parts = assembly.generate_parts(context, plot, add_oneshot_entities(context, book))
        return _write_oneshot(context, oneshot, parts)
    parts = _restore_parts(context, oneshot, book)
    match part:
        case "map":
            parts = parts._replace(site=generate_plot_site(context, parts.plot))
        case "cast":
            parts = parts._replace(cast=generate_cast_names(context, parts.plot))
        case _:
            parts = parts._replace(character_names=generate_character_names(context, parts.plot))
    kept_paths = [path for path in list_edited_paths(oneshot) if not fnmatchcase(path, _REPLACED_PATHS[part])]
    return _rewrite_oneshot(context, oneshot, parts, kept_paths)


def replace_book(context: GenerationContext, oneshot: OneShot, book: Book) -> OneShot:
    """`book` is a revision of `extract_book(oneshot)`. The scroll and focus change only if they no longer suit it."""
    context = _derive_context(context, oneshot, book, "book")
    parts = _restore_parts(context, oneshot, book)
    assert parts.book.rival
    sought_spell, focus = parts.book.get_spell(parts.book.rival.seeks.spell_id), parts.focus
    if sought_spell and sought_spell.theme_id == focus.theme_id:
        focus = replace(focus, serves=summarize_spell(sought_spell, in_book=True))
    else:
        focus = generate_focus(context, book, serving=sought_spell)
    if parts.plot.route_spells and not find_best_spell(context, parts.plot, book, parts.scroll):
        parts = parts._replace(scroll=generate_plot_scroll(context, parts.plot, book))
    stalker_paths = find_edited_paths(book).intersection(_PLOT_PATHS)
    source = replace(oneshot, stalker=book.stalker) if stalker_paths else oneshot
    kept_paths = [*list_edited_paths(oneshot), *stalker_paths]
    return _rewrite_oneshot(context, source, parts._replace(focus=focus), kept_paths)


def _derive_context(context: GenerationContext, oneshot: OneShot, book: Book, part: str) -> GenerationContext:
    """Return the one-shot's context, with one more re-roll of `part` and with its people's names marked as used."""
    rerolls = oneshot.history.rerolls | {part: oneshot.history.rerolls.get(part, 0) + 1}
    options = replace(context.options, party_level=oneshot.party_level)
    context = derive_book_context(replace(context, seed=oneshot.seed, options=options, rerolls=rerolls), book)
    names = [
        oneshot.rival.name,
        *(person.name for person in oneshot.cast),
        *(entry.name for entry in oneshot.characters),
    ]
    context.usage.names.update(key for name in names if name.strip() for key in list_name_keys(name))
    return context


def _restore_parts(context: GenerationContext, oneshot: OneShot, book: Book) -> assembly.OneShotParts:
    if not oneshot.history.digests:
        raise GrimoireError(
            "a format-1 one-shot does not record which text is generated. Re-roll --part plot first."
        )
    plot = context.library.get_entry("plots", oneshot.plot_id, Plot)
    room_ids = {room.id for room in oneshot.site.rooms} if oneshot.site else set()
    if plot.site != (oneshot.site and oneshot.site.kind) or any(
        room.id not in room_ids for room in plot.rooms
    ):
        raise GrimoireError(
            f"the site of plot '{plot.id}' differs from the one-shot's. Pass its --pack, or re-roll --part plot."
        )
    saved_cast = {
        person.id: Character(id=person.id, name=person.name, pronoun=person.pronoun)
        for person in oneshot.cast
        if person.pronoun and person.name.strip()
    }
    # The generated names stand in for any entries that the GM has removed.
    character_names = [
        *(entry.name for entry in oneshot.characters),
        *generate_character_names(context, plot),
    ]
    return assembly.OneShotParts(
        plot,
        add_oneshot_entities(context, book),
        oneshot.site,
        generate_cast_names(context, plot) | saved_cast,
        character_names[: len(plot.characters)],
        oneshot.scroll,
        oneshot.focus,
    )


def _write_oneshot(context: GenerationContext, oneshot: OneShot, parts: assembly.OneShotParts) -> OneShot:
    new_oneshot = assembly.write_oneshot(context, parts, oneshot.hours, remakes=oneshot.remakes)
    return replace(new_oneshot, layout=oneshot.layout)


def _rewrite_oneshot(
    context: GenerationContext, oneshot: OneShot, parts: assembly.OneShotParts, kept_paths: list[str]
) -> OneShot:
    """Write the same plot again, keeping the values at `kept_paths` and the revealed clues."""
    new_oneshot = replace(_write_oneshot(context, oneshot, parts), revealed=oneshot.revealed)
    return remove_markup(copy_values(oneshot, new_oneshot, kept_paths), oneshot.game_terms)


def describe_differences(old_oneshot: OneShot, new_oneshot: OneShot) -> list[str]:
    """Return one line for each changed part of the one-shot or of its book."""
    old_counts, new_counts = old_oneshot.history.rerolls, new_oneshot.history.rerolls
    lines = [
        f"{label} changed" + f": {new_oneshot.title}" * (part == "plot")
        for part, label in PART_LABELS.items()
        if old_counts.get(part) != new_counts.get(part)
    ] or differences.describe_differences(extract_book(old_oneshot), extract_book(new_oneshot))
    if new_oneshot.history.digests and (paths := list_edited_paths(new_oneshot)):
        keys = ", ".join(dict.fromkeys(path.partition("/")[0] for path in paths))
        lines.append(f"Kept your edits to: {keys}. Check the names in them.")
    return lines
