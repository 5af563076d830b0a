"""Generates a hoard's lots.

Every listing describes a real generated item. For a look-alike that item is then discarded, so nothing in a
listing depends on whether its lot is real.
"""

from copy import replace
from typing import NamedTuple, get_args
lazy from collections.abc import Collection, Sequence

from generator.content.plates import find_portrait
from generator.content.schema import tables
from generator.generation.book import generate_book
from generator.generation.entities.items import generate_focus, generate_scroll
from generator.generation.premise import OPEN_PREMISE_ID, select_premise
from generator.generation.spans import remove_markup
from generator.generation.usage import UsageTracker
from generator.generation.valuation import compute_item_price
from generator.generation.world import initialize_world
from generator.model.book import Book
from generator.model.entities import Scroll
from generator.model.hoard import Listing, LookAlikeSecret, Lot
from generator.systems import prices
from generator.systems.prices import LotKind
from generator.text import english
from generator.text.markup import strip_markup
lazy from generator.generation.context import GenerationContext
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.hoard import LotItem
lazy from generator.systems.terms import Status

_MIN_LOTS_PER_KIND = 2
_SPELL_COUNT_RANGE = (5, 9)
_MAX_ATTEMPTS = 40
# The share of lots that are on one of the owner's subjects. With --subject, all are on a requested one.
_ON_SUBJECT_SHARE = 0.75
# No scroll is discontinued, because a catch may depend on its being cast.
_SCROLL_STATUS_WEIGHTS: dict[Status, int] = {"obscure": 3, "fleeting": 2, "dangerous": 2, "congested": 3}
_SEED_BITS = 32
_PRICE_STEP = 50


class LotPlan(NamedTuple):
    kind: LotKind
    is_real: bool


def plan_lots(generator: TextGenerator, size: prices.HoardSize) -> list[LotPlan]:
    """Return the lots in a random order. At least one of each kind is real, so that any catch has a lot."""
    limits, rng, lot_kinds = prices.HOARD_SIZES[size], generator.rng, get_args(LotKind)
    kinds = [*lot_kinds * _MIN_LOTS_PER_KIND]
    kinds = generator.shuffle_items([*kinds, *rng.choices(lot_kinds, k=limits.lot_count - len(kinds))])
    look_alike_count = rng.randint(*limits.look_alike_range)
    while True:
        look_alike_indexes = rng.sample(range(len(kinds)), look_alike_count)
        plans = [LotPlan(kind, index not in look_alike_indexes) for index, kind in enumerate(kinds)]
        if {plan.kind for plan in plans if plan.is_real} == set(lot_kinds):
            return plans


def generate_lot(context: GenerationContext, number: int, plan: LotPlan, other_lots: Sequence[Lot]) -> Lot:
    """Return lot `number`, which repeats none of `other_lots` unless the content is exhausted."""
    generator = context.create_generator(f"lots/{number}")
    used_source_ids = {lot.source_id for lot in other_lots} - {OPEN_PREMISE_ID}
    used_descriptions = {lot.listing.description for lot in other_lots}
    if plan.kind == "book":
        item: LotItem = generate_book(_select_book_context(generator, number, used_source_ids))
    else:
        for _ in range(_MAX_ATTEMPTS):
            item_context = _derive_item_context(generator, is_on_subject=True)
            if plan.kind == "scroll":
                item = remove_markup(
                    generate_scroll(item_context, status=generator.select_key(_SCROLL_STATUS_WEIGHTS))
                )
            else:
                item = remove_markup(generate_focus(item_context))
            if _get_source_id(item) not in used_source_ids and _describe_item(item) not in used_descriptions:
                break
    listing, setting = _build_listing(generator, plan.kind, item), generator.facts.setting
    return Lot(
        listing=listing,
        item=item if plan.is_real else _write_look_alike(generator, plan.kind, other_lots),
        value=prices.convert_price(
            compute_item_price(item) if plan.is_real else prices.LOOK_ALIKE_PRICE, setting
        ),
        source_id=_get_source_id(item),
    )


def _derive_item_context(generator: TextGenerator, *, is_on_subject: bool) -> GenerationContext:
    """Return a context with a new seed and no usage, on at most one of the hoard's subjects."""
    context, rng = generator.context, generator.rng
    has_subject = is_on_subject and (bool(context.options.subjects) or rng.random() < _ON_SUBJECT_SHARE)
    subjects = context.options.subjects or context.subjects
    subjects = (rng.choice(subjects),) if subjects and has_subject else ()
    return replace(
        context,
        seed=f"{rng.getrandbits(_SEED_BITS):x}",
        options=replace(context.options, subjects=subjects),
        subjects=subjects,
        usage=UsageTracker(),
        rerolls={},
    )


def _select_book_context(
    generator: TextGenerator, number: int, used_premise_ids: Collection[str]
) -> GenerationContext:
    """Return the context of a book with an unused premise and the hoard's currency.

    It holds only a seed and options, so the command in the book's own key generates the same book.
    """
    town = strip_markup(generator.slots["town"])
    locale_tags = {tag for tag in generator.context.tags if tag.startswith("locale:")}
    for attempt_index in range(_MAX_ATTEMPTS * 2):
        context = _derive_item_context(generator, is_on_subject=attempt_index < _MAX_ATTEMPTS // 2)
        options = replace(
            context.options,
            tone=context.tone,
            location=town,
            found=f"Lot {number} of a hoard in {town}.",
            spells=generator.rng.randint(*_SPELL_COUNT_RANGE),
        )
        context = replace(context, options=options, tone=None, subjects=(), tags=frozenset(), slots={})
        trial_context, premise, _, _ = select_premise(replace(context, usage=UsageTracker()))
        if (
            premise.id not in used_premise_ids
            and locale_tags <= initialize_world(trial_context, premise.locales).tags
        ):
            break
    return context


def _get_source_id(item: LotItem) -> str:
    """Return a book's premise, a scroll's effect, or the noun of a focus."""
    if isinstance(item, Book):
        return item.premise_id
    return item.spell.effect_id if isinstance(item, Scroll) else item.name.rpartition(" ")[2].lower()


def _describe_item(item: LotItem) -> str:
    """Return the first sentence of the description. Later ones often state a marvel, which a fake would lack."""
    return "".join(english.split_sentences(item.description if isinstance(item, Book) else item.look)[:1])


def _build_listing(generator: TextGenerator, kind: LotKind, item: LotItem) -> Listing:
    base_price = prices.BASE_ASKING_PRICES[kind]
    if isinstance(item, Book):
        base_price *= len(item.spells)
        name, plate = item.title, item.plate
        date = item.options.format_year(item.compiler.year)
        byline = f"Book of {len(item.spells)} spells, by {item.compiler.name}, {date}"
    elif isinstance(item, Scroll):
        name, byline = item.spell.name, f"Scroll, naming {item.spell.patron}"
        plate = replace(item.spell.plate, composition="emblem") if item.spell.plate else item.handout.plate
    else:
        name, plate = (
            item.name,
            find_portrait(generator.context.library, _get_source_id(item), f"item:{item.kind}"),
        )
        byline = f"{item.kind.capitalize()}, for the magic of {item.subject}"
    price = base_price * generator.rng.randint(*prices.ASKING_PERCENT_RANGE) // 100
    step = _PRICE_STEP // 2 if kind == "scroll" else _PRICE_STEP
    return Listing(
        kind=kind,
        name=name,
        byline=byline,
        description=_describe_item(item),
        plate=plate,
        price=prices.convert_price(round(price / step) * step, generator.facts.setting),
    )


def _write_look_alike(generator: TextGenerator, kind: LotKind, other_lots: Sequence[Lot]) -> LookAlikeSecret:
    used_tells = {lot.item.tell for lot in other_lots if isinstance(lot.item, LookAlikeSecret)}
    entry = generator.select_entry(
        tables.LOOK_ALIKES,
        lambda look_alike: look_alike.kind == kind,
        lambda look_alike: english.convert_quotes(look_alike.tell) not in used_tells,
    )
    text, tell, proof = map(generator.expand_rule, (entry.text, entry.tell, entry.proof))
    return LookAlikeSecret(text=text, tell=tell, proof=proof)
