"""Generates a hoard from its owner, lots and catch, and re-rolls each of those parts."""

from copy import replace
lazy from collections.abc import Sequence

from generator.content.schema import tables
from generator.errors import GrimoireError
from generator.generation.hoard.lots import LotPlan, generate_lot, plan_lots
from generator.generation.party import build_party_slots
from generator.generation.people import generate_character, list_name_keys, mention_person
from generator.generation.selection import select_entry
from generator.generation.world import apply_world, format_price, get_money_format
from generator.model.book import Character
from generator.model.hoard import Catch, Hoard, HoardSecret
from generator.model.options import Options
from generator.systems import prices
from generator.text.markup import strip_markup
lazy from generator.content.schema.hoard import HoardOwner
lazy from generator.generation.context import GenerationContext
lazy from generator.model.hoard import Lot

# The options of a source book that describe only that book.
_BOOK_FIELDS = ("premise", "year", "owners", "found", "effects", "spells", "working")


def generate_hoard(context: GenerationContext, size: prices.HoardSize) -> Hoard:
    """`context` has its tone and town. Its subjects, if any, are preferred to the owner's."""
    default_values = {field: Options.model_fields[field].default for field in _BOOK_FIELDS}
    context = replace(context, options=context.options.model_copy(update=default_values))
    owner = _select_owner(context)
    context = replace(context, subjects=context.subjects or owner.subjects)
    return _assemble_hoard(context, owner, size, _generate_lots(context, size))


def reroll_hoard(context: GenerationContext, hoard: Hoard, part: str) -> Hoard:
    """Return `hoard` with `part` replaced: "owner", "catch", "lots" or "lot-N".

    A new owner, or a new set of lots, brings a new catch. A single lot keeps its kind, and stays real or not.
    """
    path = part.replace("lot-", "lots/")
    rerolls = hoard.rerolls | {path: hoard.rerolls.get(path, 0) + 1}
    context = replace(context, seed=hoard.seed, tone=hoard.tone, rerolls=rerolls)
    context = apply_world(context, hoard.location, hoard.subjects, hoard.tags)
    hoard, secret = replace(hoard, rerolls=rerolls), hoard.secret
    if part == "owner":
        context.usage.names.update(list_name_keys(secret.owner))
        owner = _select_owner(context, secret.owner_id)
        return replace(_assemble_hoard(context, owner, hoard.size, hoard.lots), options=hoard.options)
    if part.startswith("lot-"):
        number, lots = int(part.removeprefix("lot-")), list(hoard.lots)
        previous_lot = hoard.get_lot(number)
        plan = LotPlan(previous_lot.listing.kind, previous_lot.is_real)
        lots[number - 1] = generate_lot(context, number, plan, hoard.lots)
        return replace(hoard, lots=tuple(lots))
    if part == "lots":
        hoard = replace(hoard, lots=_generate_lots(context, hoard.size))
    owner = _find_owner(context, secret.owner_id)
    slots = {
        slot: mention_person(Character(id=slot, name=name, pronoun=owner.pronoun or "she"), "name")
        for slot, name in (("owner", secret.owner), ("agent", secret.agent))
    }
    context.usage.names.update(list_name_keys(secret.owner), list_name_keys(secret.agent))
    excluded_key = secret.catch.entry_key if part == "catch" else ""
    catch = _write_catch(replace(context, slots={**context.slots, **slots}), owner, hoard.lots, excluded_key)
    return replace(hoard, secret=replace(secret, catch=catch))


def _select_owner(context: GenerationContext, excluded_id: str = "") -> HoardOwner:
    generator = context.create_generator("owner")
    return generator.record_entry(
        select_entry(
            generator.rng,
            generator.facts,
            generator.apply_pack_weight(context.library.get_table(tables.HOARD_OWNERS)),
            None,
            [
                lambda owner: owner.id != excluded_id,
                lambda owner: not set(context.subjects).isdisjoint(owner.subjects),
                lambda owner: owner.key not in context.usage.entries,
                lambda owner: owner.key not in context.avoided,
            ],
            "entry in table 'hoard_owners'",
        )
    )


def _find_owner(context: GenerationContext, owner_id: str) -> HoardOwner:
    for owner in context.library.get_table(tables.HOARD_OWNERS):
        if owner.id == owner_id:
            return owner
    raise GrimoireError(f"unknown hoard owner '{owner_id}'. If a pack defines it, pass --pack.")


def _generate_lots(context: GenerationContext, size: prices.HoardSize) -> tuple[Lot, ...]:
    lots: list[Lot] = []
    for number, plan in enumerate(plan_lots(context.create_generator("lots"), size), 1):
        lots.append(generate_lot(context, number, plan, lots))
    return tuple(lots)


def _assemble_hoard(
    context: GenerationContext, owner: HoardOwner, size: prices.HoardSize, lots: tuple[Lot, ...]
) -> Hoard:
    generator = context.create_generator("owner/text")
    people = (generate_character(generator, "owner", owner.pronoun), generate_character(generator, "agent"))
    generator.slots |= {person.id: mention_person(person, "name") for person in people}
    return Hoard(
        name=generator.expand_rule(owner.heading),
        preamble=generator.expand_rule(owner.preamble),
        signed=generator.expand_rule(owner.signed),
        style=owner.style,
        size=size,
        money=get_money_format(context),
        lots=lots,
        secret=HoardSecret(
            owner_id=owner.id,
            owner=people[0].name,
            agent=people[1].name,
            place=generator.expand_rule(owner.place),
            reason=generator.expand_rule(owner.reason),
            terms=generator.expand_rule(owner.terms),
            manner=generator.expand_rule(owner.manner),
            max_discount=owner.max_discount,
            catch=_write_catch(replace(context, slots=generator.slots), owner, lots),
        ),
        seed=context.seed,
        tone=context.tone or "dread",
        location=strip_markup(context.slots["town"]),
        subjects=context.subjects,
        tags=tuple(sorted(context.tags)),
        options=context.options,
        rerolls=dict(context.rerolls),
    )


def _write_catch(
    context: GenerationContext, owner: HoardOwner, lots: Sequence[Lot], excluded_key: str = ""
) -> Catch:
    generator = context.create_generator("catch")
    lot_numbers = [number for number, lot in enumerate(lots, 1) if lot.is_real]
    entry = generator.select_entry(
        owner.catches,
        lambda catch: any(lots[number - 1].listing.kind == catch.kind for number in lot_numbers),
        lambda catch: catch.key != excluded_key,
        description=f"catch of hoard owner '{owner.id}'",
    )
    lot_number = max(
        (number for number in lot_numbers if lots[number - 1].listing.kind == entry.kind),
        key=lambda number: lots[number - 1].value,
    )
    generator.slots |= {
        **build_party_slots(context),
        **{slot: format_price(context, amount) for slot, amount in prices.CATCH_SUMS.items()},
        "claimant": mention_person(generate_character(generator, "claimant", entry.pronoun), "name"),
        "lot": f"lot {lot_number}",
    }
    return Catch(
        lot_number=lot_number,
        entry_key=entry.key,
        warning=generator.expand_rule(entry.warning),
        text=generator.expand_rule(entry.text),
        remedy=generator.expand_rule(entry.remedy),
    )
