"""The forms in which a book's entities can be mentioned, and their current values."""

import re
from functools import lru_cache
lazy from collections.abc import Mapping

from generator.errors import GrimoireError
from generator.model.spell import TokenSpell
from generator.systems.game_terms import format_game_term
from generator.systems.terms import PROSE_FORMS
from generator.systems.token import ceilings
from generator.text.english import split_sentences
from generator.text.markup import (
    MENTION_PATTERN,
    Mention,
    get_person_forms,
    mark_text,
    strip_markup,
    update_mentions,
)
lazy from generator.model.book import Book, Character, Compiler, Owner
lazy from generator.model.options import Options
lazy from generator.model.spell import Spell

TORN_SPELL_FORMS = frozendict(
    name="the torn-out spell", quoted="the torn-out spell", page="the torn-out page"
)
_TERM_VARIABLE = re.compile(r"\$([\w-]+)=(\S+)")
_MAX_SUMMARY_LENGTH = 240


def get_spell_forms(spell: Spell, page_number: int | None = None) -> dict[str, str]:
    name = strip_markup(spell.name)
    forms = {"name": name, "quoted": f"“{name}”", "page": f"page {page_number}", "subject": spell.subject}
    if isinstance(spell, TokenSpell):
        forms |= get_level_forms(spell.level, spell.dc, spell.range, spell.duration)
    return forms


def get_level_forms(level: int, dc: int, spell_range: str, duration: str) -> dict[str, str]:
    return {
        "level": str(level),
        "dc": str(dc),
        "damage": ceilings.CEILINGS[level].damage,
        "half_damage": ceilings.HALF_DAMAGE[level],
        "range": PROSE_FORMS.get(spell_range, spell_range),
        "duration": PROSE_FORMS.get(duration, duration),
    }


def mention_spell(spell: Spell, form: str = "quoted") -> Mention:
    return Mention(spell.id, get_spell_forms(spell), form)


def mention_year(entity_id: str, year: int, year_offset: int = 0) -> str:
    """Return a mention of the year `year_offset` years after an entity's own `year`."""
    return mark_text(f"{entity_id}:year+{year_offset}", str(year + year_offset))


def mention_date(options: Options, entity_id: str, year: int) -> str:
    return mark_text(f"{entity_id}:date", options.format_year(year))


def get_term_source(key: str) -> str | None:
    """Return the slot source that the mention `key` records, or None if it is not a game term's key."""
    form = key.removesuffix("^").partition(":")[2]
    return _TERM_VARIABLE.sub(r"\2", form.removeprefix("term ")) if form.startswith("term ") else None


@lru_cache(maxsize=4_096)
def mention_level_value(spell_id: str, slot: str, marked_text: str) -> str:
    """Return a mention of a value that depends on the spell's level."""
    return mark_text(f"{spell_id}:slot-{slot}{_format_template_suffix(marked_text)}", marked_text)


def get_key_template(key: str) -> str:
    """Return the mention's text with game-term slots, if `key` is that of a level's value that has any."""
    form = key.removesuffix("^").partition(":")[2]
    return form.partition(" ")[2] if form.startswith("slot-") else ""


def _format_template_suffix(marked_text: str) -> str:
    """Mentions do not nest, so the key of a value with game terms ends with the value's text in slot form."""
    template = MENTION_PATTERN.sub(
        lambda mention: f"{{{source}}}" if (source := get_term_source(mention[1])) else mention[2],
        marked_text,
    )
    return "" if template == strip_markup(marked_text) else f" {template}"


def _summarize_text(text: str) -> str:
    """Return `text` if it is short, and otherwise its first sentence."""
    return text if len(text) <= _MAX_SUMMARY_LENGTH else next(iter(split_sentences(text)), "")


class MentionResolver:
    """Maps a mention's key to the text that it should now have in `book`, whose strings may be marked."""

    def __init__(self, book: Book, extra_forms: Mapping[str, Mapping[str, str]] = frozendict()) -> None:
        self._system, self._extra_forms = book.options.system, extra_forms
        self._forms: dict[str, dict[str, str]] = {}
        self._add_people(book)
        self._forms["book"] = {"location": book.location} if book.location else {}
        for patron in book.patrons:
            self._forms[patron.id] = {"name": patron.name}
        # The forms below may themselves mention the entities above.
        for patron in book.patrons:
            self._add_forms(
                patron.id, epithet=patron.epithet, agenda=patron.secret.agenda, trace=patron.secret.trace
            )
        secret = book.secret
        self._add_forms(
            "book", title=book.title, nexus=secret.nexus, retreat=secret.retreat, site=secret.site
        )
        if book.rival:
            self._add_forms("rival", trade=book.rival.trade)
        self._add_spells(book)
        for entity_id, forms in extra_forms.items():
            self._add_forms(entity_id, **forms)

    def resolve_key(self, key: str) -> str | None:
        entity_id, _, form = key.partition(":")
        if (forms := self._forms.get(entity_id)) is None:
            return None
        if form.startswith("term "):
            source_text = _TERM_VARIABLE.sub(
                lambda match: forms.get(match[1], match[2]), form.removeprefix("term ")
            )
            try:
                return format_game_term(self._system, source_text)
            except GrimoireError:
                return None
        if form.startswith("year+") and "year" in forms and form[5:].isdecimal():
            return str(int(forms["year"]) + int(form[5:]))
        return forms.get(form.partition(" ")[0])

    def update_term_keys(self, text: str) -> str:
        """Store each variable's current value in its game term's key, for use when the form is unavailable."""

        def update_key(mention: re.Match[str]) -> str:
            entity_id, _, form = mention[1].removesuffix("^").partition(":")
            form_name = form.partition(" ")[0]
            if form_name.startswith("slot-") and (
                value := self._extra_forms.get(entity_id, {}).get(form_name)
            ):
                capital_suffix = "^" * mention[1].endswith("^")
                return mark_text(
                    f"{entity_id}:{form_name}{_format_template_suffix(value)}{capital_suffix}", mention[2]
                )
            forms = self._forms.get(entity_id, {})
            key = _TERM_VARIABLE.sub(lambda match: f"${match[1]}={forms.get(match[1], match[2])}", mention[1])
            return mark_text(key, mention[2])

        return MENTION_PATTERN.sub(update_key, text) if "$" in text or self._extra_forms else text

    def _add_forms(self, entity_id: str, /, **forms: str) -> None:
        resolved_forms = {
            form: strip_markup(update_mentions(text, self.resolve_key)) for form, text in forms.items()
        }
        self._forms.setdefault(entity_id, {}).update(resolved_forms)

    def _add_people(self, book: Book) -> None:
        people: tuple[Character, ...] = (book.compiler, *book.owners, *book.cast)
        for person in people:
            self._forms[person.id] = get_person_forms(person.name, person.pronoun)
        writers: tuple[Compiler | Owner, ...] = (book.compiler, *book.owners)
        for writer in writers:
            self._forms[writer.id] |= {
                "year": str(writer.year),
                "date": book.options.format_year(writer.year),
            }
        if book.rival:
            self._forms["rival"] = get_person_forms(book.rival.name, book.rival.pronoun)
        if book.familiar:
            self._forms["familiar"] = {"name": book.familiar.name}

    def _add_spells(self, book: Book) -> None:
        for number, spell in enumerate(book.spells, 1):
            self._add_forms(spell.id, name=spell.name, patron=spell.patron)
            name = self._forms[spell.id]["name"]
            self._add_forms(
                spell.id, **get_spell_forms(spell, number) | {"name": name, "quoted": f"“{name}”"}
            )
            if isinstance(spell, TokenSpell):
                if spell.secret.since is not None:
                    self._add_forms(spell.id, date=book.options.format_year(spell.secret.since))
                self._add_forms(spell.id, effect=spell.effect)
                self._forms[spell.id]["summary"] = _summarize_text(self._forms[spell.id]["effect"])
        if book.rival and book.rival.seeks.spell_id in self._forms:
            self._forms["sought"] = self._forms[book.rival.seeks.spell_id]
        for key_spell in book.secret.key_spells:
            self._forms[key_spell.id] = dict(self._forms.get(key_spell.spell_id or "") or TORN_SPELL_FORMS)
