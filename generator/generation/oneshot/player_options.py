"""Computes the odds of a one-shot's final ritual, and generates the player options that affect them."""

from collections.abc import Iterator
from copy import replace
from typing import NamedTuple

from generator.content.schema.plot import Plot
from generator.generation.book_context import expand_rival_effect_text
from generator.generation.oneshot.magic import MAX_EASY_LEVEL
from generator.generation.people import mention_person
from generator.generation.spell.summary import MAX_RELIABILITY, get_level, get_reliability
from generator.generation.text_generator import TextGenerator
from generator.model.book import Book, Character
from generator.model.entities import Focus, Rival, Scroll
from generator.model.oneshot import Lever
from generator.model.spell import Spell, TokenSpell
from generator.systems.plebeian import toll
from generator.systems.ranks import RANKS
from generator.systems.terms import Region, Status
from generator.systems.token import odds as token_odds
from generator.systems.token import taint

_INTERRUPTION_RULE = "Stopping the chant adds one round, twice at most."


class Ritual(NamedTuple):
    rival: Rival
    spell: Spell
    focus: Focus
    region: Region
    has_site: bool = False

    def _get_focus_power(self, kind: str) -> int:
        return self.focus.powers[0] if self.focus.kind == kind else 0

    @property
    def bonus(self) -> int:
        rank_bonus = RANKS[self.rival.rank].casting_bonus
        return (
            rank_bonus
            + token_odds.RITUAL_BONUS
            + taint.get_casting_bonus(self.rival.burden)
            + self._get_focus_power("wand")
        )

    def compute_odds(self, spell: TokenSpell, status: Status, *, competing: bool) -> tuple[int, int, int]:
        """Return the threshold, and the percentage chances of connecting and of succeeding."""
        threshold = token_odds.compute_threshold(spell.level, self.region, spell.secret.activity, competing)
        threshold += token_odds.ORB_MODIFIER * self._get_focus_power("orb")
        connect_percent = token_odds.get_status_connect_percent(status, threshold)
        return (
            threshold,
            connect_percent,
            round(connect_percent * token_odds.get_cast_percent(spell.dc, self.bonus) / 100),
        )

    def describe_odds(self) -> str:
        spell, name = self.spell, self.rival.name
        deadline = "the finale’s time runs out" if self.has_site else "the scene’s time runs out"
        if not isinstance(spell, TokenSpell):
            cost, toll_before = toll.COSTS[-1], self.rival.burden
            casting_text = f"{name} casts at Cost {cost}, with no roll, so it works when {deadline}"
            if self.has_site:
                return f"{casting_text}, unless two steps are done: then see If the rite fails. {_INTERRUPTION_RULE}"
            return (
                f"{casting_text}. The scene’s own methods stop it for good; any other interruption spoils one attempt, "
                f"and brings the fallback. Ignoring the focus, Toll goes from {toll_before} to {toll_before + cost}: "
                "roll one complication."
            )
        threshold, connect_percent, success_percent = self.compute_odds(
            spell, spell.secret.status, competing=spell.secret.competing
        )
        availability_text = {
            "congested": f", then d100 under {threshold} ({connect_percent}%)",
            "discontinued": ", but the line is dead",
            "fleeting": ", inside the spell’s window",
        }.get(spell.secret.status, "")
        wand_text = f"; {self._get_focus_power('wand')} less without the focus" * (self.focus.kind == "wand")
        roll_text = f"d20{self.bonus:+} (with ritual and Taint{wand_text})"
        return (
            f"When {deadline}, whatever the spell’s usual casting time, {name} rolls {roll_text} "
            f"against DC {spell.dc}{availability_text}. It works {success_percent}% of the time"
            + (
                f", or {success_percent // 2}% if anyone else casts it. {_INTERRUPTION_RULE}"
                if self.has_site
                else "."
            )
        )


def generate_player_options(
    generator: TextGenerator, plot: Plot, book: Book, ritual: Ritual, scroll: Scroll, region: Region
) -> tuple[Lever, ...]:
    """`region` is the region of the site or the first scene."""
    player_options = [] if plot.site else [_describe_support_spell(generator, book, ritual, scroll)]
    if isinstance(ritual.spell, TokenSpell):
        player_options += _iter_availability_options(generator, plot, book, ritual, ritual.spell, region)
    return tuple(player_options)


def _describe_support_spell(generator: TextGenerator, book: Book, ritual: Ritual, scroll: Scroll) -> Lever:
    low_level_spells = [
        spell
        for spell in generator.shuffle_items(book.spells)
        if get_reliability(spell) == MAX_RELIABILITY
        and get_level(spell) <= MAX_EASY_LEVEL
        and spell.id != ritual.spell.id
    ]
    support_spell = min(low_level_spells, key=get_level, default=scroll.spell)
    spell_source, cost = (
        (f"page {book.get_page_number(support_spell.id)}", 2)
        if low_level_spells
        else ("the scroll", scroll.cost or 1)
    )
    cost_text = f"at Cost {cost}"
    if isinstance(support_spell, TokenSpell):
        cost_text = "at its hidden price" if support_spell.secret.status == "dangerous" else "as printed"
    example_use = expand_rival_effect_text(
        generator,
        support_spell,
        "ploy",
        mention_person(Character(id="rival", name=ritual.rival.name, pronoun=ritual.rival.pronoun)),
        cost_index=cost - 1,
    )
    return Lever(
        name="A spell that helps",
        text=f"{support_spell.name} ({spell_source}) works {cost_text}. "
        f"For example, where a scene allows: {example_use}",
    )


def _iter_availability_options(
    generator: TextGenerator,
    plot: Plot,
    book: Book,
    ritual: Ritual,
    target_spell: TokenSpell,
    start_region: Region,
) -> Iterator[Lever]:
    spells = [spell for spell in book.spells if isinstance(spell, TokenSpell)]

    def get_percent(spell: TokenSpell, region: Region) -> int:
        return token_odds.get_connect_percent(spell.compute_threshold(region))

    congested_spells = [spell for spell in spells if spell.secret.status == "congested"]
    if congested_spells and not plot.site:
        best_spell = max(congested_spells, key=lambda spell: get_percent(spell, "nexus"))
        yield Lever(
            name="Reach the nexus",
            text=f"At {book.secret.nexus}, a nexus, {best_spell.name} (page "
            f"{book.get_page_number(best_spell.id)}) connects {get_percent(best_spell, 'nexus')}% of the time, against "
            f"{get_percent(best_spell, 'urban' if start_region == 'nexus' else start_region)}% "
            f"{'in the country' if start_region == 'rural' else 'in town'}.",
        )
    if dead_spell := next((spell for spell in spells if spell.secret.status == "discontinued"), None):
        yield Lever(
            name="Revive a dead spell",
            text=f"{dead_spell.name} (page {book.get_page_number(dead_spell.id)}) "
            "answers with no check once this is done. "
            f"{dead_spell.secret.lead} "
            f"For tonight a pledge will do: swear it on the book, with {generator.expand_rule('{check hard}')}, "
            "take 1 Taint, and the spell answers until dawn.",
        )
    if target_spell.secret.status != "discontinued":
        congested_spell = replace(target_spell, secret=replace(target_spell.secret, activity="active"))
        threshold, connect_percent, success_percent = ritual.compute_odds(
            congested_spell, "congested", competing=True
        )
        jam_text = (
            "the line is jammed, which counts as one step of the finale."
            if plot.site
            else "the line is jammed for the night, no fallback can save it, and the players win."
        )
        yield Lever(
            name="Publish the spell",
            text=f"{generator.expand_rule(plot.publish)} With its patron active and competing casts, the ritual then "
            f"needs d100 under {threshold} ({connect_percent}%), "
            f"and works {success_percent}% of the time. If the d100 fails, {jam_text}",
        )
