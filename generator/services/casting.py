"""Resolves one casting of a spell in a book, and lists its steps."""

import random
from copy import replace
from dataclasses import asdict
from typing import Any, NamedTuple
lazy from collections.abc import Iterator, Sequence

from generator.errors import GrimoireError
from generator.model.book import Book, Patron
from generator.model.cast_options import CastOptions
from generator.model.spell import PlebeianSpell, TokenSpell
from generator.services.arguments import check_range, parse_choice, validate_arguments
from generator.services.declared_arguments import parse_arguments
from generator.services.rulesets import parse_ruleset
from generator.storage.serialization import SavedRecord, get_book
from generator.systems.dice import MAX_SIDES, parse_dice
from generator.systems.plebeian import casting as plebeian_casting
from generator.systems.plebeian import toll
from generator.systems.rulesets.prose import render_slots
from generator.systems.terms import Region, RulesetId
from generator.systems.token import casting as token_casting
from generator.systems.token import odds as token_odds
from generator.systems.token import taint
from generator.systems.token.system import FOCUS_MULTIPLIERS
from generator.text import english, seeding
lazy from generator.generation.book_context import derive_book_context
lazy from generator.generation.entities.rival import RivalRequest, generate_rival
lazy from generator.generation.entities.stalker import StalkerRequest, generate_stalker
lazy from generator.generation.ruleset_conversion import convert_record
lazy from generator.generation.spans import list_terms, remove_markup
lazy from generator.model.entities import Entity
lazy from generator.services.context_factory import create_context

MAX_OPTION_VALUE = 999


class CastingResult(NamedTuple):
    """`outcome` holds the system's result fields, and `called` the rival and the stalker of each Calling."""

    spell: str
    seed: str
    odds: str
    steps: list[str]
    outcome: dict[str, Any]
    called: list[Entity]

    def serialize_fields(self) -> dict[str, Any]:
        """Return the JSON object of `grimoire cast --json`."""
        called_entities = [entity.model_dump(mode="json") for entity in self.called]
        header = {"spell": self.spell, "seed": self.seed, "odds": self.odds}
        return {**header, **self.outcome, "steps": self.steps, "called": called_entities}


@validate_arguments
def cast_spell(
    book: SavedRecord,
    number: int,
    seed: str | int | None = None,
    *,
    ruleset: str | None = None,
    **options: Any,
) -> CastingResult:
    """Cast spell `number` of `book`. `options` are the fields of `CastOptions`. Omitted dice are rolled.

    `ruleset` defaults to the one in the layout of `book`.
    """
    return resolve_casting(get_book(book), number, seed, parse_ruleset(ruleset, book.layout.ruleset), options)


def resolve_casting(
    book: Book, number: int, seed: str | int | None, ruleset_id: RulesetId | None, options: dict[str, Any]
) -> CastingResult:
    """Implement `cast_spell`, whose type check would import the one-shot's model."""
    source_book = convert_record(book, ruleset_id) if ruleset_id else book
    spell = source_book.spells[check_range("spell number", number, 1, len(source_book.spells)) - 1]
    seed = seeding.generate_seed() if seed is None else str(seed)
    cast_options = CastOptions(**parse_arguments(CastOptions, options, spell.system, "spell"))
    if isinstance(spell, TokenSpell):
        return cast_token_spell(
            spell,
            source_book.get_patron(spell),
            seed,
            cast_options,
            source_book.options.region,
            ruleset_id=ruleset_id,
        )
    result = cast_plebeian_spell(spell, seed, cast_options, ruleset_id=ruleset_id)
    for index, arrival_days in list_callings(result):
        request = StalkerRequest(result.outcome["toll"], arrival_days)
        entities = _generate_called_entities(book, number, f"{seed}/{index}", request)
        result.called.extend(convert_record(entity, ruleset_id) for entity in entities)
    return result


def list_callings(result: CastingResult) -> list[tuple[int, int]]:
    """Return the index among the complications, and the days until arrival, of each Calling."""
    return [
        (index, complication_roll["days"])
        for index, complication_roll in enumerate(result.outcome["complications"])
        if complication_roll["complication"] == "calling"
    ]


def _parse_rolls(option_name: str, rolls: int | str | Sequence[int]) -> tuple[int, ...]:
    """Convert one die result, a sequence of results or a comma-separated list to a tuple."""
    if not isinstance(rolls, str):
        return (rolls,) if isinstance(rolls, int) else tuple(rolls)
    roll_texts = rolls.replace(",", " ").split()
    if not all(roll_text.isdecimal() and len(roll_text) <= len(str(MAX_SIDES)) for roll_text in roll_texts):
        raise GrimoireError(f"--{option_name} must be die results such as 6,5, not '{rolls[:40]}'")
    return tuple(map(int, roll_texts))


def _parse_focus_value(option_name: str, option_value: int | str, unit: int) -> int:
    """Return `option_value` as an integer. It must be 0, or `unit` times the multiplier of a Token focus grade."""
    allowed_values = [str(unit * multiplier) for multiplier in FOCUS_MULTIPLIERS.values()]
    if str(option_value).removeprefix("+") not in ("0", *allowed_values):
        raise GrimoireError(
            f"--{option_name} must be {' or '.join(allowed_values)} for a Token Magic spell, "
            f"not '{str(option_value)[:40]}'"
        )
    return int(option_value)


def _create_casting_rng(seed: str) -> random.Random:
    return seeding.create_rng(seed, "cast")


def _serialize_outcome(outcome: token_casting.Outcome | plebeian_casting.Outcome) -> dict[str, Any]:
    return {name: field_value for name, field_value in asdict(outcome).items() if name != "steps"}


def cast_token_spell(
    spell: TokenSpell,
    patron: Patron | None,
    seed: str,
    options: CastOptions,
    default_region: Region,
    threshold_modifier: int = 0,
    *,
    ruleset_id: RulesetId | None,
) -> CastingResult:
    """`patron` supplies the descriptions of critical results."""
    region = parse_choice("region", options.region or default_region, Region)
    attempt = _build_token_attempt(spell, spell.compute_threshold(region) + threshold_modifier, options)
    outcome = token_casting.resolve_casting(attempt, _create_casting_rng(seed))
    consumed_components = [
        component.thing for component in spell.components if component.consumed and outcome.consumed
    ]
    steps = [
        *_describe_conditions(spell, region, attempt),
        *(render_slots("token", step, ruleset_id) for step in outcome.steps),
        *_describe_consequences(patron, spell, attempt, outcome),
    ]
    if outcome.result != "fizzle":
        steps.append(f"Consumed: {english.join_words(consumed_components) or 'nothing'}.")
    connect_percent = token_odds.get_status_connect_percent(attempt.effective_status, attempt.threshold)
    cast_percent = token_odds.get_cast_percent(spell.dc, attempt.total_bonus)
    odds = f"Connects {connect_percent}%, casts {cast_percent}%, works {connect_percent * cast_percent / 100:g}%."
    return CastingResult(
        spell.name, seed, odds, steps, _serialize_outcome(outcome) | {"consumed": consumed_components}, []
    )


def _build_token_attempt(spell: TokenSpell, threshold: int, options: CastOptions) -> token_casting.Attempt:
    penalty = spell.failure_penalty
    return token_casting.Attempt(
        dc=spell.dc,
        status=spell.secret.status,
        threshold=threshold + _parse_focus_value("orb", options.orb, token_odds.ORB_MODIFIER),
        sure_taint=spell.sure_taint,
        failure_damage=parse_dice(penalty.damage) if penalty and penalty.damage else None,
        failure_lockout_minutes=penalty.lockout_minutes if penalty else 0,
        bonus=options.bonus + _parse_focus_value("wand", options.wand or 0, 1),
        wisdom=options.wisdom,
        taint=check_range("--taint", options.taint, 0, taint.MAX_TAINT),
        staff_capacity=check_range("--staff", options.staff, 0, max(FOCUS_MULTIPLIERS.values())),
        is_ritual=options.ritual,
        is_in_window=not options.outside_window,
        has_familiar=options.familiar,
        casting_roll=options.d20,
        availability_roll=options.d100,
        critical_roll=next(iter(_parse_rolls("d6", options.d6)), None),
        will_roll=options.will,
        fade_roll=options.fade,
        damage_roll=options.damage,
    )


def _describe_conditions(spell: TokenSpell, region: Region, attempt: token_casting.Attempt) -> Iterator[str]:
    casting_time = spell.time
    if attempt.is_ritual:
        casting_time = f"{token_odds.get_ritual_minutes(spell.level, spell.time)} minutes, as a ritual"
    time_clause = f", and takes {casting_time}" if casting_time else ""
    yield f"It is {attempt.status}{time_clause}. Region: {region}."
    if attempt.status == "fleeting":
        yield f"{spell.secret.cause} This casting is {'inside' if attempt.is_in_window else 'outside'} the window."


def _describe_consequences(
    patron: Patron | None, spell: TokenSpell, attempt: token_casting.Attempt, outcome: token_casting.Outcome
) -> Iterator[str]:
    """Yield the text of the spell and its patron that applies to `outcome`."""
    if patron and outcome.critical and not token_casting.is_critical_overridden(attempt, outcome.critical):
        natural_roll, d6_roll = outcome.critical
        descriptions = patron.secret.boons if natural_roll == 20 else patron.secret.banes
        yield f"From {spell.patron}: {descriptions[d6_roll - 1]}"
    if outcome.taint_gained:
        yield f"How it shows: {spell.secret.signs[outcome.taint - 1]}"
    if outcome.result == "works":
        yield f"Effect: {spell.effect}"
        if spell.drawback:
            yield f"Drawback: {spell.drawback}"
        if attempt.status == "dangerous":
            yield f"Hidden price: {spell.secret.cause}"


def cast_plebeian_spell(
    spell: PlebeianSpell,
    seed: str,
    options: CastOptions,
    full_moon_days: int | None = None,
    *,
    ruleset_id: RulesetId | None,
) -> CastingResult:
    """The result's `called` is empty. The days until the full moon are rolled if `full_moon_days` is None."""
    attempt = _build_plebeian_attempt(options, full_moon_days)
    outcome = plebeian_casting.resolve_casting(attempt, _create_casting_rng(seed))
    steps = [render_slots("plebeian", step, ruleset_id) for step in outcome.steps]
    if outcome.result == "works":
        steps.append(f"Effect: {spell.get_use(attempt.cost)}")
    expectation = toll.compute_expectation(attempt.cost, attempt.toll)
    odds = (
        f"On plain d6s, Cost {attempt.cost} brings {expectation.toll:g} Toll "
        f"and {expectation.complications:.2f} complications on average."
    )
    complications = [
        complication_roll._asdict() | {"text": render_slots("plebeian", complication_roll.text, ruleset_id)}
        for complication_roll in outcome.complications
    ]
    outcome_fields = _serialize_outcome(outcome) | {"complications": complications}
    return CastingResult(spell.name, seed, odds, steps, outcome_fields, [])


def _build_plebeian_attempt(options: CastOptions, full_moon_days: int | None) -> plebeian_casting.Attempt:
    if options.scroll is not None:
        check_range("--scroll", options.scroll, 1, MAX_OPTION_VALUE)
    elif options.scroll_toll is not None:
        raise GrimoireError(f"--scroll-toll {options.scroll_toll} requires --scroll, the scroll's tolerance")
    action_rolls = _parse_rolls("dice", options.dice)
    cost = (len(action_rolls) or toll.COSTS[0]) if options.cost is None else options.cost
    die_sides = toll.ACTION_DIE_SIDES if options.sides is None else options.sides
    return plebeian_casting.Attempt(
        cost=check_range("--cost", cost, toll.COSTS[0], toll.COSTS[-1]),
        toll=check_range("--toll", options.toll, 0, MAX_OPTION_VALUE),
        die_sides=check_range("--sides", die_sides, 2, MAX_SIDES),
        take_one=options.take_one,
        wand_dice=None if options.wand is None else parse_dice(str(options.wand).removeprefix("+")),
        orb_reduction=check_range("--orb", options.orb, 0, MAX_OPTION_VALUE),
        orb_minimum=check_range("--orb-minimum", options.orb_minimum, 0, MAX_OPTION_VALUE),
        staff_capacity=check_range("--staff", options.staff, 0, MAX_OPTION_VALUE),
        scroll_tolerance=options.scroll,
        scroll_toll=check_range("--scroll-toll", options.scroll_toll or 0, 0, MAX_OPTION_VALUE),
        action_rolls=action_rolls,
        complication_rolls=_parse_rolls("d6", options.d6),
        arrival_rolls=_parse_rolls("d30", options.d30),
        full_moon_days=full_moon_days,
    )


def _generate_called_entities(
    book: Book, page_number: int, seed: str, request: StalkerRequest
) -> list[Entity]:
    """Return the rival and the stalker of one Calling."""
    context = create_context(seed, replace(book, options=replace(book.options, origins=(), without=())))
    context = derive_book_context(context, book)
    rival = generate_rival(context, book, RivalRequest(shared=book.spells[page_number - 1]))
    stalker = generate_stalker(context, book, rival, request)
    book_terms = list_terms(book)
    return [remove_markup(rival, book_terms), remove_markup(stalker, book_terms)]
