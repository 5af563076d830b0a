"""The fourth page of the packet of a one-shot that has a site: what each spell achieves there."""

from enum import IntEnum
from itertools import product
lazy from collections.abc import Callable, Sequence

from generator.model.oneshot import SpellReference
from generator.model.spell import TokenSpell
from generator.systems.plebeian import toll
from generator.systems.registry import get_system
from generator.systems.rulesets.prose import render_slots
from generator.text import english
from generator.views import gm_spell
from generator.views.document import Paragraph, Section
from generator.views.packet_statistics import build_statistics_paragraphs
lazy from generator.model.oneshot import MagicRuling, OneShot
lazy from generator.model.spell import PlebeianSpell, Spell

REGION_LABELS = {"urban": "urban", "rural": "rural", "nexus": "a nexus"}
_USE_LABELS = {"dead": "The dead", "message": "Messages"}
_DEFAULT_RULING = (
    "A spell gets only the results above that its text allows. Otherwise: it passes one check that it plainly helps "
    "with. Whoever it disables or eludes is out of play (see Finale), by default for an hour. What it reveals is "
    "the nearest unfound clue, or the timeline’s next event. What it summons comes in twenty minutes, as a thug, for "
    "one check. Anything greater does the finale step that it best fits, or adds two rounds."
)
_CASTING_TIME_RULINGS = {
    "token": "In the finale, up to a minute’s casting takes a round; a longer one must start beforehand.",
    "plebeian": "From the book, casting takes ten minutes and adds its Cost in Toll; a mastered spell takes a round.",
}
# Returns whether the sections fit one printed page.
type PagePredicate = Callable[[Sequence[Section]], bool]


class _Detail(IntEnum):
    """How much is printed about each spell. Each level includes those below it."""

    NAMED_RULINGS = 0  # Also a Token spell's window or price.
    SUMMARIES = 1
    LIMITS = 2  # In Plebeian, every Cost.
    RULES = 3
    USE_RULINGS = 4


def build_magic_page_sections(oneshot: OneShot, can_fit_page: PagePredicate) -> list[Section]:
    """Raise each spell's level of detail in turn, for as long as `can_fit_page` accepts the sections."""
    statistics, default_paragraph = (
        build_statistics_paragraphs(oneshot),
        Paragraph(
            f"{_DEFAULT_RULING} {_CASTING_TIME_RULINGS[oneshot.book.options.system]}", "Any casting", "item"
        ),
    )
    spell_paragraphs = {
        spell_id: _build_spell_paragraph(oneshot, spell_id, _Detail.NAMED_RULINGS)
        for spell_id in _list_connecting_spell_ids(oneshot)
    }
    named_ids = {
        reference.spell_id for ruling in oneshot.magic if not ruling.use for reference in ruling.spells
    }
    spell_ids = sorted(
        spell_paragraphs,
        key=lambda spell_id: (-_get_connect_percent(oneshot, spell_id), spell_id not in named_ids),
    )
    has_availability = get_system(oneshot.book.options.system).has_availability
    region_text = (
        f" ({REGION_LABELS[oneshot.region]})" if has_availability and oneshot.region in REGION_LABELS else ""
    )

    def build_sections(*paragraphs: Paragraph) -> list[Section]:
        return [
            Section(f"Magic here{region_text}", paragraphs, anchor="magic"),
            Section("Statistics", statistics, anchor="statistics"),
        ]

    for detail, spell_id in product(list(_Detail)[1:], spell_ids):
        new_paragraphs = spell_paragraphs | {spell_id: _build_spell_paragraph(oneshot, spell_id, detail)}
        if can_fit_page(build_sections(*new_paragraphs.values(), default_paragraph)):
            spell_paragraphs = new_paragraphs
    paragraphs = (*spell_paragraphs.values(), default_paragraph)
    if oneshot.book.options.system == "plebeian":
        # The packet's rules sheet also has these.
        longer_sections = build_sections(*paragraphs, _build_complications_paragraph(oneshot))
        if can_fit_page(longer_sections):
            return longer_sections
    return build_sections(*paragraphs)


def build_use_rulings_section(oneshot: OneShot) -> Section:
    """Return the ruling on every use of magic, for the reference pages."""
    paragraphs = tuple(
        Paragraph(ruling.text, _get_use_label(ruling.use), "item") for ruling in oneshot.magic if ruling.use
    )
    return Section("Other magic", paragraphs, "What any spell of each kind achieves here")


def format_spell_reference(oneshot: OneShot, reference: SpellReference) -> str:
    """Return the spell's name, its location, and whatever limits its casting on this site."""
    spell, page_number = (
        _get_spell(oneshot, reference.spell_id),
        oneshot.book.get_page_number(reference.spell_id),
    )
    details = [f"page {page_number}" if page_number else "the scroll"]
    if reference.costs:
        details.append(f"Cost {'/'.join(map(str, reference.costs))}")
    if isinstance(spell, TokenSpell) and spell.secret.status == "congested":
        details.append(f"connects {gm_spell.get_connect_percent(spell, oneshot.region)}%")
    return f"{spell.name} ({', '.join(details)})"


def _get_spell(oneshot: OneShot, spell_id: str | None) -> Spell:
    return oneshot.book.get_spell(spell_id) or oneshot.scroll.spell


def _get_connect_percent(oneshot: OneShot, spell_id: str | None) -> int:
    spell = _get_spell(oneshot, spell_id)
    return gm_spell.get_connect_percent(spell, oneshot.region) if isinstance(spell, TokenSpell) else 100


def _list_connecting_spell_ids(oneshot: OneShot) -> list[str | None]:
    """None stands for the scroll."""
    spell_ids = (*(spell.id for spell in oneshot.book.spells), None)
    return [spell_id for spell_id in spell_ids if _get_connect_percent(oneshot, spell_id)]


def _build_spell_paragraph(oneshot: OneShot, spell_id: str | None, detail: _Detail) -> Paragraph:
    spell = _get_spell(oneshot, spell_id)
    # A Token spell's ruling has the key 0.
    rulings_by_cost = {
        cost: _format_ruling(ruling, detail)
        for ruling in oneshot.magic
        for reference in ruling.spells
        for cost in reference.costs or (0,)
        if reference.spell_id == spell_id
    }
    if isinstance(spell, TokenSpell):
        sentences = [*_describe_token_spell(spell, detail), *rulings_by_cost.values()]
    else:
        sentences = _describe_plebeian_spell(
            spell, rulings_by_cost, None if spell_id else oneshot.scroll.cost, detail
        )
    if spell_id is None and oneshot.scroll.tolerance:
        sentences.append(
            f"Toll put on the scroll destroys it at {oneshot.scroll.tolerance}; past that, the spell fails."
        )
    label = format_spell_reference(oneshot, SpellReference(spell_id=spell_id))
    return Paragraph(" ".join(" ".join(sentences).split()), label, "item")


def _format_ruling(ruling: MagicRuling, detail: _Detail) -> str:
    if not ruling.use:
        return f"Here: {ruling.text}"
    return (
        f"At best: {ruling.text}"
        if detail >= _Detail.USE_RULINGS
        else f"See Other magic: {_get_use_label(ruling.use)}."
    )


def _get_use_label(use: str) -> str:
    return _USE_LABELS.get(use, english.capitalize_first(use))


def _describe_token_spell(spell: TokenSpell, detail: _Detail) -> list[str]:
    secret, save_text = spell.secret, "no save" if spell.save == "none" else spell.save
    parameters_text = "; ".join(
        filter(None, (f"DC {spell.dc}", spell.time, spell.range, spell.duration, save_text))
    )
    return [
        f"{parameters_text}. {spell.effect if detail >= _Detail.RULES else spell.summary}"
        * (detail >= _Detail.SUMMARIES),
        f"Limit: {spell.limit}" * (detail >= _Detail.LIMITS and bool(spell.limit)),
        {
            "fleeting": f"{secret.cause} {secret.lead}",
            "dangerous": f"Price: {secret.cause}",
        }.get(secret.status, ""),
    ]


def _describe_plebeian_spell(
    spell: PlebeianSpell, rulings_by_cost: dict[int, str], scroll_cost: int | None, detail: _Detail
) -> list[str]:
    """Describe a scroll's Cost, every Cost if `detail` allows, or else the Costs that have a ruling."""
    listed_costs = toll.COSTS if detail >= _Detail.LIMITS else sorted(rulings_by_cost)
    costs = [scroll_cost] if scroll_cost else listed_costs
    if not costs or not spell.costs:
        return list(english.split_sentences(spell.effect)[:1])
    use_texts = spell.uses if detail >= _Detail.RULES else spell.costs
    first_costs = {text: cost for cost, text in sorted(rulings_by_cost.items(), reverse=True)}
    ruling_texts = {
        cost: text if first_costs[text] == cost else f"At best: As Cost {first_costs[text]}."
        for cost, text in rulings_by_cost.items()
    }
    return [
        spell.ruling * (detail >= _Detail.RULES),
        *(f"Cost {cost}: {use_texts[cost - 1]} {ruling_texts.get(cost, '')}" for cost in costs),
    ]


def _build_complications_paragraph(oneshot: OneShot) -> Paragraph:
    effects = " ".join(
        f"({die_result}) {toll.describe_complication(complication)}"
        for die_result, complication in enumerate(toll.COMPLICATIONS, 1)
    )
    return Paragraph(
        render_slots("plebeian", effects, oneshot.layout.ruleset),
        f"Complications (d6 for every {toll.TOLL_PER_COMPLICATION} Toll; T is total Toll)",
        "item",
    )
