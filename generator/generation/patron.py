"""Generates patrons, with their origins, agendas and signs."""

from copy import replace
from dataclasses import dataclass
from functools import cache, cached_property
from typing import get_args
lazy from collections.abc import Callable, Collection, Mapping, Sequence
lazy from pathlib import Path
lazy from random import Random

from generator.content.schema import tables
from generator.errors import GrimoireError
from generator.generation.selection import select_entry
from generator.generation.text_generator import PACK_WEIGHT
from generator.model.book import Patron, PatronSecret
from generator.model.evidence import DEFAULT_LINE_SIGNS, LineSign, SignMeaning
from generator.text.english import convert_quotes
from generator.text.markup import mark_text
from generator.text.names import generate_unique_name
lazy from generator.content.schema.entry import Facts, TextEntry
lazy from generator.content.schema.origin import Agenda, Origin
lazy from generator.content.schema.premise import Premise
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.systems.terms import Activity

_ACTIVITY_WEIGHTS: dict[Activity, int] = {"active": 4, "neither": 4, "diminished": 1}
# From this level up, only an active patron's line can be crowded enough to matter.
_HIGH_LEVEL = 3
_EMPTY_ROWS = ("",) * 6
_SIGN_MEANINGS: tuple[SignMeaning, ...] = get_args(SignMeaning)
_MIN_SIGN_WORD_LENGTH = 4
_GENERIC_SIGN_WORDS = frozenset(
    {"smell", "whiff", "scent", "taste", "sound", "tongue", "mouth", "like", "somewhere"}
)


@dataclass(frozen=True)
class PatronContext:
    """A patron's record, with the content from which its spells are generated."""

    record: Patron
    origin: Origin
    agenda: Agenda
    rules: Mapping[str, Sequence[str]]

    def mention_form(self, form: str = "name") -> str:
        return self._mentions[form]

    @cached_property
    def _mentions(self) -> dict[str, str]:
        patron_record = self.record
        forms = {
            "name": patron_record.name,
            "epithet": patron_record.epithet,
            "agenda": patron_record.secret.agenda,
            "trace": patron_record.secret.trace,
        }
        return {form: mark_text(f"{patron_record.id}:{form}", text) for form, text in forms.items()}


def select_origin(
    generator: TextGenerator, preferred_ids: Collection[str] = (), barred_ids: Collection[str] = ()
) -> Origin:
    """Select an allowed origin. Those of the user's packs, or with named patrons, are more likely."""
    context, library = generator.context, generator.context.library
    named_ids = {patron.origin for patron in library.get_table(tables.PATRONS)}
    origin_references = [_OriginReference(context, origin_id) for origin_id in context.list_allowed_origins()]
    pack_origins = [
        origin_reference
        for origin_reference in origin_references
        if origin_reference.id in named_ids
        or library.get_index("origins")[origin_reference.id][0] is not library.packs[0]
    ]
    preferences: list[Callable[[_OriginReference], object]] = [
        lambda origin_reference: origin_reference.id not in barred_ids,
        lambda origin_reference: f"origin/{origin_reference.id}" not in context.usage.names,
        lambda origin_reference: (
            not preferred_ids or origin_reference.id in preferred_ids or origin_reference in pack_origins
        ),
    ]
    selected_origin = select_entry(
        generator.rng,
        generator.facts._replace(year=None),
        origin_references + pack_origins * (PACK_WEIGHT - 1),
        None,
        preferences,
        "origin",
    )
    context.usage.names.add(f"origin/{selected_origin.id}")
    return library.get_origin(selected_origin.id)


class _OriginReference:
    """A proxy that defers reading an origin during selection. Core origins have no constraints."""

    def __init__(self, context: GenerationContext, origin_id: str) -> None:
        self.library, self.id = context.library, origin_id

    @property
    def source_path(self) -> Path | None:
        return self.library.get_origin(self.id).source_path

    def matches_facts(self, facts: Facts) -> bool:
        is_unconstrained = self.library.get_index("origins")[self.id][0] is self.library.packs[0]
        return is_unconstrained or self.library.get_origin(self.id).matches_facts(facts)


def select_known_patron(generator: TextGenerator, barred_ids: Collection[str] = ()) -> Patron | None:
    """Select a patron of the campaign whose origin is allowed, by preference one of an unused origin."""
    context = generator.context
    patrons = [
        patron
        for patron in context.carry_over.patrons
        if patron.origin in context.list_allowed_origins()
        and patron.origin not in barred_ids
        and context.library.get_origin(patron.origin).matches_facts(generator.facts._replace(year=None))
    ]
    if not patrons:
        return None
    unused_patrons = [patron for patron in patrons if f"origin/{patron.origin}" not in context.usage.names]
    patron = generator.rng.choice(unused_patrons or patrons)
    context.usage.names.add(f"origin/{patron.origin}")
    return patron


def generate_patron(
    generator: TextGenerator,
    patron_id: str,
    origin: Origin,
    premise: Premise | None = None,
    *,
    has_default_signs: bool = False,
    has_gifts: bool = True,
    known_patron: Patron | None = None,
) -> PatronContext:
    """Generate a patron. With a `premise` that has an agenda of its own, the patron serves that.

    A `known_patron` keeps its name, epithet and signs, and its agenda unless that belonged to a premise.
    Without `has_gifts`, its boons and banes are empty, since only a book prints them.
    """
    context = generator.context
    agenda = premise.patron if premise else None
    named_patrons = [
        patron
        for patron in context.library.get_table(tables.PATRONS)
        if patron.origin == origin.id and not (agenda and patron.agenda)
    ]
    if known_patron:
        name = known_patron.name
        agendas = (*origin.agendas, *(patron.agenda for patron in named_patrons if patron.agenda))
        agenda = next((entry for entry in agendas if entry.id == known_patron.secret.agenda_id), None)
    elif generator.has_eligible_entry(named_patrons, unused=True):
        named_patron = generator.select_entry(named_patrons)
        name, agenda = convert_quotes(named_patron.name), agenda or named_patron.agenda
    else:
        markov_model = context.library.get_markov_model(
            f"origins/{origin.id}.{context.tone}.names.txt", f"origins/{origin.id}.names.txt"
        )
        name = generate_unique_name(markov_model, generator.rng, context.usage.names)
    rules = {**origin.rules, **premise.rules} if premise else origin.rules
    generator.slots["patron"], generator.rules = mark_text(f"{patron_id}:name", name), rules
    if agenda:
        generator.record_entry(agenda)
    else:
        agenda = generator.select_entry(origin.agendas, description=f"agenda of origin '{origin.id}'")
    activity_weights = _ACTIVITY_WEIGHTS | ({"diminished": 0} if premise else {})

    def write_rows(rows: Sequence[Sequence[TextEntry]]) -> tuple[str, ...]:
        return tuple(generator.expand_rule(generator.select_entry(lines).text) for lines in rows)

    secret = PatronSecret(
        agenda_id=agenda.id,
        activity="active"
        if context.options.levels[0] >= _HIGH_LEVEL
        else generator.select_key(activity_weights),
        agenda=generator.expand_rule(agenda.wants),
        trace=generator.expand_rule(agenda.trace),
        stake=generator.expand_rule(agenda.stake),
        signs=write_rows(origin.taint),
        boons=write_rows(origin.boons) if has_gifts else _EMPTY_ROWS,
        banes=write_rows(origin.banes) if has_gifts else _EMPTY_ROWS,
        line_signs=DEFAULT_LINE_SIGNS if has_default_signs else _select_line_signs(generator, origin),
    )
    patron_record = Patron(
        id=patron_id,
        name=name,
        epithet=generator.expand_rule(generator.rng.choice(agenda.epithets)),
        origin=origin.id,
        origin_name=origin.name,
        seal=origin.seal,
        repute=generator.write_rule(agenda.repute),
        secret=secret,
    )
    if known_patron:
        known_secret = known_patron.secret
        secret = replace(
            secret,
            activity=secret.activity if context.options.levels[0] >= _HIGH_LEVEL else known_secret.activity,
            signs=known_secret.signs,
            line_signs=secret.line_signs if has_default_signs else known_secret.line_signs,
        )
        patron_record = replace(patron_record, epithet=known_patron.epithet, secret=secret)
    return PatronContext(patron_record, origin, agenda, rules)


def _select_line_signs(generator: TextGenerator, origin: Origin) -> dict[SignMeaning, LineSign]:
    signs = [sign for sign in origin.signs if sign.matches_facts(generator.facts)]
    if len(signs) < len(DEFAULT_LINE_SIGNS):
        return DEFAULT_LINE_SIGNS
    line_signs, used_keys = {}, generator.context.usage.names
    for meaning in _SIGN_MEANINGS:
        sign = generator.select_entry(
            signs, None, lambda entry: used_keys.isdisjoint(_list_sign_keys(entry.forms))
        )
        signs = [entry for entry in signs if entry is not sign]
        used_keys.update(_list_sign_keys(sign.forms))
        line_signs[meaning] = _build_line_sign(sign.id, sign.forms)
    return line_signs


def share_line_signs(rng: Random, patron: PatronContext, lead_patron: PatronContext) -> PatronContext:
    """Return `patron` with two of the signs of `lead_patron`, each with another meaning.

    A sign then proves nothing without its patron. Neither shared sign is taught for both.
    """
    lead_signs, secret = lead_patron.record.secret.line_signs, patron.record.secret
    meanings: tuple[SignMeaning, ...] = ("busy", "dead")
    line_signs = secret.line_signs | {
        "miscast": lead_signs[rng.choice(meanings)],
        rng.choice(meanings): lead_signs["miscast"],
    }
    return replace(patron, record=replace(patron.record, secret=replace(secret, line_signs=line_signs)))


@cache
def _build_line_sign(sign_id: str, forms: tuple[str, ...]) -> LineSign:
    return LineSign(id=sign_id, forms=tuple(map(convert_quotes, forms)))


@cache
def _list_sign_keys(forms: tuple[str, ...]) -> frozenset[str]:
    """Return the distinctive words of a sign. Two signs of a book that share one could be confused."""
    words = {word for form in forms for word in form.split() if len(word) >= _MIN_SIGN_WORD_LENGTH}
    return frozenset(f"sign/{word}" for word in words - _GENERIC_SIGN_WORDS)


def restore_patron(context: GenerationContext, patron: Patron, premise: Premise | None) -> PatronContext:
    """Return a saved book's patron with the content that another of its spells needs."""
    origin = context.library.get_origin(patron.origin)
    agenda_sources = (
        *([premise.patron] if premise else []),
        *(patron_entry.agenda for patron_entry in context.library.get_table(tables.PATRONS)),
    )
    for agenda in (*agenda_sources, *origin.agendas):
        if agenda and agenda.id == patron.secret.agenda_id:
            return PatronContext(
                patron, origin, agenda, {**origin.rules, **premise.rules} if premise else origin.rules
            )
    raise GrimoireError(
        f"agenda '{patron.secret.agenda_id}' of patron {patron.name} was not found in the loaded packs: "
        "pass its pack with --pack"
    )
