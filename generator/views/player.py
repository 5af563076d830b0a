"""Builds the players' view, by copying an allow-list of public fields."""

import re
from collections import Counter
from collections.abc import Sequence

from generator.model.book import Book
from generator.model.entities import Entity, Scroll
from generator.model.oneshot import OneShot, ReadyCharacter
from generator.model.spell import Correction, Note, Spell, TokenSpell
from generator.text import english
from generator.views import imported_spell
from generator.views.displaced_notes import list_page_notes
from generator.views.document import Emblem, Paragraph, ParagraphFields, Section, build_labelled_paragraphs
from generator.views.entity_registry import find_entity_kind
from generator.views.handout import (
    PROP_TITLES,
    ClueHandout,
    CorrectionView,
    Handout,
    NoteView,
    PatronEntry,
    SpellPageView,
    Volume,
)
from generator.views.illustrations import get_spell_illustration, vary_repeated_plates
from generator.views.leaves import bind_leaves
lazy from generator.views.site_map import build_player_map

_GAME_TERMS = re.compile(
    r"\b(?:\d*d\d+|HP|HD|DC|Defence|Taint|Toll|Cost|Hits?|Action Di[c]?e|Reflex|Fortitude|INT|GM"
    r"|hp|hit points?|Hit Dic?e|AC|Armor|saving throws?|ability check|(?:dis)?advantage|impaired|enhanced"
    r"|Will (?:save|negates)|saves?(?! (?:you|the|a|an|it|them)\b)|damage|rolls?(?= |\.)|levels?"
    r"|(?:a|an|one|each|per|next|that|\d+|two|three) rounds?)\b|(?<!\w)[+−-]\d"
)
_CARD_PROP_KINDS = ("terms", "label")
_AREA_LABELS = {"none": "", "object": "one object", "person": "one person", "room": "a room", "floor": "a floor",
          "building": "a building", "block": "a block"}  # fmt: skip


def build_book_handout(book: Book, *, stats: bool = True) -> Handout:
    is_modern, format_year = book.options.effective_setting == "modern", book.options.format_year
    volume = Volume(
        title=book.title,
        compiler=book.compiler.name,
        role=book.compiler.role,
        date=format_year(book.compiler.year),
        preface=book.compiler.preface,
        warning=book.compiler.warning,
        description=book.description,
        cover=book.cover,
        wear=book.wear,
        inscriptions=tuple(
            NoteView(owner_index, owner.inscription, f"{owner.name}, {format_year(owner.year)}")
            for owner_index, owner in enumerate(book.owners)
        ),
        patrons=tuple(
            PatronEntry(
                f"{patron.name}, {patron.epithet}",
                patron.repute,
                Emblem(patron.seal, patron.name, patron.name),
            )
            for patron in book.patrons
        ),
        endnotes=_build_note_views(book.endnotes),
        plate=book.plate,
    )
    spell_pages = [
        build_spell_page(spell, number, stats=stats)._replace(notes=_build_note_views(notes, is_bound=True))
        for number, (spell, notes) in enumerate(
            zip(book.spells, list_page_notes(book.spells), strict=True), 1
        )
    ]
    scroll_pages = [build_scroll_page(book.scroll, stats=stats)] if book.scroll else []
    pages = tuple(vary_repeated_plates((*bind_leaves(book, spell_pages), *scroll_pages), book.plate))
    return Handout(book.title, book.style, is_modern, volume, pages)


def list_clue_handouts(oneshot: OneShot, *, stats: bool = True) -> list[ClueHandout]:
    """Return every clue handout, revealed or not. Repeated ids get a suffix: "letter", "letter-2"."""
    book = oneshot.book
    empty_handout = Handout(book.title, book.style, book.options.effective_setting == "modern")
    props = (*oneshot.props, oneshot.stalker.handout, oneshot.familiar.handout, oneshot.focus.handout)
    kind_counts: Counter[str] = Counter()
    clues = []
    for prop in props:
        kind_counts[prop.kind] += 1
        clue_id = prop.kind if kind_counts[prop.kind] == 1 else f"{prop.kind}-{kind_counts[prop.kind]}"
        clues.append(ClueHandout(clue_id, PROP_TITLES[prop.kind], empty_handout._replace(props=(prop,))))
    scroll_page = build_scroll_page(oneshot.scroll, stats=stats)
    return [*clues, ClueHandout("scroll", "A scroll", empty_handout._replace(spell_pages=(scroll_page,)))]


def build_oneshot_handout(oneshot: OneShot, *, stats: bool = True) -> Handout:
    """Return the book, the map, the ready characters and the clue handouts listed in `oneshot.revealed`."""
    handout = build_book_handout(oneshot.book, stats=stats)._replace(
        maps=(build_player_map(oneshot.site),) if oneshot.site else (),
        characters=tuple(
            _build_character_section(character, stats=stats) for character in oneshot.characters
        ),
    )
    for clue in list_clue_handouts(oneshot, stats=stats):
        if clue.id in oneshot.revealed:
            handout = handout._replace(
                spell_pages=handout.spell_pages + clue.handout.spell_pages,
                props=handout.props + clue.handout.props,
            )
    return handout


def _build_character_section(character: ReadyCharacter, *, stats: bool) -> Section:
    paragraphs = build_labelled_paragraphs(
        ("", character.reason),
        ("Gear", character.gear),
        (f"Level {character.level}", character.stats * stats),
    )
    return Section(character.name, tuple(paragraphs), english.capitalize_first(character.trade), "character")


def build_card_handout(record: Book | OneShot, *, stats: bool = True) -> Handout:
    """Return the spells, the familiar's terms and the items. A one-shot includes only revealed ones."""
    if isinstance(record, OneShot):
        handout = build_oneshot_handout(record, stats=stats)
        return handout._replace(props=tuple(prop for prop in handout.props if prop.kind in _CARD_PROP_KINDS))
    return build_book_handout(record, stats=stats)._replace(
        props=(record.familiar.handout,) if record.familiar else ()
    )


def build_standalone_handout(
    entities: Sequence[Spell | Entity], *, modern: bool, stats: bool = True
) -> Handout:
    handouts = [find_entity_kind(entity).build_handout(entity, stats=stats) for entity in entities]
    spell_pages = tuple(page for handout in handouts for page in handout.spell_pages)
    props = tuple(prop for handout in handouts for prop in handout.props)
    if catalogues := tuple(catalogue for handout in handouts for catalogue in handout.catalogues):
        return Handout(catalogues[0].title, catalogues[0].style, modern, None, spell_pages, props, catalogues)
    title = spell_pages[0].name if len(entities) == 1 and spell_pages else "Loose papers"
    return Handout(title, "codex", modern, None, spell_pages, props)


def build_scroll_page(scroll: Scroll, *, stats: bool = True) -> SpellPageView:
    page = build_spell_page(scroll.spell, None, stats=stats)
    if scroll.cost is None or scroll.tolerance is None:
        return page
    stat_line = f"Scroll · Cost {scroll.cost} · Tolerance {scroll.tolerance}"
    return page._replace(
        passages=filter_scroll_use(scroll, page.passages),
        stats=stat_line * stats,
        toll_box_count=scroll.tolerance * stats,
    )


def filter_scroll_use(scroll: Scroll, passages: Sequence[Paragraph]) -> tuple[Paragraph, ...]:
    """Return `passages` without the uses whose Cost differs from `scroll.cost`."""
    use_paragraphs = [paragraph for paragraph in passages if paragraph.role == "use"]
    return tuple(
        paragraph
        for paragraph in passages
        if paragraph.role != "use" or paragraph is use_paragraphs[(scroll.cost or 1) - 1]
    )


def build_spell_page(spell: Spell, number: int | None, *, stats: bool = True) -> SpellPageView:
    rite_paragraphs = [
        *build_rite_paragraphs(spell, stats=stats),
        Paragraph(spell.incantation, role="verse"),
    ]
    return SpellPageView(
        number=number,
        name=spell.name,
        byline=f"{spell.patron}, {spell.epithet}",
        rank=_format_rank(spell) if stats and isinstance(spell, TokenSpell) else "",
        stats=format_stat_line(spell) if stats else "",
        emblem=Emblem(spell.seal, spell.patron, spell.name),
        passages=tuple(
            paragraph
            for paragraph in (
                *rite_paragraphs,
                *(build_rules_paragraphs(spell) if stats else _build_no_stats_paragraphs(spell)),
            )
            if paragraph.text
        ),
        notes=_build_note_views(spell.marginalia),
        illustration=get_spell_illustration(spell),
        component_texts=tuple(component.thing for component in spell.components),
        summary=spell.summary if isinstance(spell, TokenSpell) and stats and not spell.imported else "",
        correction=_build_correction_view(spell.correction)
        if spell.correction and (stats or spell.correction.text.isalpha())
        else None,
    )


def _format_rank(spell: TokenSpell) -> str:
    if spell.imported:
        return imported_spell.format_level(spell, spell.imported).partition(",")[0]
    return f"Level {spell.level}"


def build_rite_paragraphs(spell: Spell, *, stats: bool = True) -> list[Paragraph]:
    """The components of an imported spell are those of its file, so the patron's are listed as an offering."""
    return build_labelled_paragraphs(
        ("Components", spell.imported.components if spell.imported else "", "rite"),
        ("Offering" if spell.imported else "Components", format_components(spell, stats=stats), "rite"),
        ("Rite", spell.rite, "rite"),
    )


def _build_correction_view(correction: Correction) -> CorrectionView:
    return CorrectionView(
        correction.field, correction.text, correction.error, correction.owner - 1, correction.signed
    )


def format_stat_line(spell: Spell) -> str:
    if spell.imported:
        return imported_spell.format_stat_line(spell, spell.imported)
    if not isinstance(spell, TokenSpell):
        return f"{spell.origin_name} · The magic of {spell.subject}"
    area_label = _AREA_LABELS.get(spell.area, spell.area)
    stat_fields = [
        f"Level {spell.level}",
        f"DC {spell.dc}",
        spell.origin_name,
        f"Time: {spell.time}",
        f"Range: {spell.range}",
    ]
    save_label = "No save" if spell.save == "none" else spell.save
    return " · ".join(
        [
            *stat_fields,
            *([f"Area: {area_label}"] if area_label else []),
            f"Duration: {spell.duration}",
            save_label,
        ]
    )


def format_components(spell: Spell, *, stats: bool = True) -> str:
    suffix = " (consumed)" if stats else " (used up)"
    text = "; ".join(component.thing + suffix * component.consumed for component in spell.components)
    return text and english.capitalize_first(text) + "."


def build_rules_paragraphs(spell: Spell) -> list[Paragraph]:
    effect_paragraphs = (
        imported_spell.build_description_paragraphs(spell, spell.imported)
        if spell.imported
        else [Paragraph(spell.effect, role="effect")]
    )
    if isinstance(spell, TokenSpell):
        labelled_texts: tuple[ParagraphFields, ...] = (
            ("Limit", spell.limit),
            ("When it takes", spell.guise),
            ("Drawback", spell.drawback),
            (f"At Taint {spell.taint_level}", spell.taint, "taint"),
        )
        return [*effect_paragraphs, *build_labelled_paragraphs(*labelled_texts)]
    use_paragraphs = [
        Paragraph(use_text, f"Cost {cost}", "use") for cost, use_text in enumerate(spell.uses, 1)
    ]
    return [
        *effect_paragraphs,
        *use_paragraphs,
        *build_labelled_paragraphs(("In play", spell.ruling, "ruling"), ("Limit", spell.limit)),
    ]


def _truncate_at_game_term(text: str) -> str:
    """Return `text` up to the first sentence that contains a game term. Line breaks are kept."""
    end_index = 0
    for sentence in english.split_sentences(text):
        if _GAME_TERMS.search(sentence):
            break
        end_index = text.index(sentence, end_index) + len(sentence)
    return text[:end_index]


def _build_no_stats_paragraphs(spell: Spell) -> list[Paragraph]:
    if spell.imported:  # The GM's text is never truncated.
        return [
            paragraph
            for paragraph in build_rules_paragraphs(spell)
            if paragraph.key not in ("taint", "ruling")
        ]
    if isinstance(spell, TokenSpell):
        labelled_texts = (
            ("Limit", _truncate_at_game_term(spell.limit)),
            ("When it takes", spell.guise),
            ("Beware", _truncate_at_game_term(spell.drawback)),
            ("Of overuse", _truncate_at_game_term(spell.taint)),
        )
        effect_text = _truncate_at_game_term(spell.effect)
        return [
            Paragraph(effect_text if len(effect_text) > len(spell.summary) else spell.summary, role="effect"),
            *build_labelled_paragraphs(*labelled_texts),
        ]
    use_paragraphs = [
        Paragraph(use_text, ordinal, "use")
        for ordinal, use_text in zip(
            ("First", "Second", "Third", "Fourth", "Fifth"), spell.costs, strict=True
        )
    ]
    return [
        Paragraph(_truncate_at_game_term(spell.effect), role="effect"),
        *use_paragraphs,
        *build_labelled_paragraphs(("Limit", _truncate_at_game_term(spell.limit))),
    ]


def _build_note_views(notes: Sequence[Note], *, is_bound: bool = False) -> tuple[NoteView, ...]:
    """A loose page shows all of its own notes, so none is displaced unless the page `is_bound` in a book."""
    return tuple(
        NoteView(note.owner - 1, note.text, note.signed, note.tries, is_bound and note.is_displaced)
        for note in notes
    )
