"""The base class of a ruleset, which formats a parsed game term in another game's vocabulary."""

import re
from abc import ABC, abstractmethod
lazy from collections.abc import Mapping

from generator.systems.game_terms import SYMBOLIC_TOLL, GameTerm, format_signed_integer, join_optional_words
lazy from generator.systems.characters import Archetype

HIT_POINTS_PER_HIT = 3
_BASE_DEFENCE = 10
# Patterns for the end of the text that precedes a term.
_DAMAGE_VERB = re.compile(r"(?i)\b(?:deal(?:s|ing|t)?(?: \w+){0,2}|tak(?:es?|ing)|suffer(?:s|ing)?) $")
_AMOUNT_INTRODUCTION = re.compile(r"(?:\b(?:for|or|then|plus|up to|maximum of)|:) $")
_RECOVERY_OR_LOSS_VERB = re.compile(r"(?i)\b(?:heal|restor|regain|mend|recover|los[eit])")
_POSSESSION_WORD = re.compile(r"(?i)\b(?:has|have|with|at) $")
_SINGULAR_QUANTIFIER = re.compile(r"\b(?:each|every|one|1)(?: maximum| lost)? $")
_INDEFINITE_ARTICLE = re.compile(r"\b[Aa] $")


class Ruleset(ABC):
    """`check_rule` explains a check. `casting_rules` has, by system id, how a character of this game casts."""

    name: str
    check_rule: str
    casting_rules: Mapping[str, str]
    # How this game reads the terms that remain in unconverted text, and any rule that its own terms need.
    conversion_rule: str
    stalker_rule: str
    armor_name = "AC"
    attack_roll_name = "an attack roll"
    reaction_rolls_name = "reaction rolls"
    taint_save_name = "Taint roll"

    def format_term(self, term: GameTerm, preceding_text: str = "", spell_dc: int | None = None) -> str:
        """`preceding_text` selects the term's grammatical form. `spell_dc` is the DC of a save that has none."""
        match term.kind:
            case "save":
                default_dc = spell_dc if _INDEFINITE_ARTICLE.search(preceding_text) else None
                return self.format_save(term.save_type or "", term.dc or default_dc)
            case "saves":
                return self.format_saves(term.save_type or "")
            case "save_outcome":
                return self._format_save_outcome(term, preceding_text)
            case "taint_save":
                return self.taint_save_name
            case "check":
                return self.format_check(term.check_dc)
            case "modifier":
                return self._format_targeted_modifier(term.modifier or 0, term.target)
            case "casting":
                return format_signed_integer(term.modifier or 0)
            case "attack":
                return self.format_attack_modifier(term.modifier) if term.modifier else self.attack_roll_name
            case "damage":
                return self._format_damage(term.damage, term.damage_type)
            case "blast":
                return f"a blast of {term.toll} damage ({self.format_save('reflex')} for half)"
            case "hp" | "hits":
                return self._format_health(term, preceding_text)
            case "hd":
                return self.format_hit_dice(term.hd)
            case "defence":
                return self.armor_name if term.defence is None else self.format_armor(term.defence)
            case "stats":
                return self._format_stat_block(term)
            case "character":
                assert term.archetype and term.level
                return self.format_character(term.archetype, term.level)

    @abstractmethod
    def format_save(self, save_type: str, dc: int | None = None) -> str:
        """Return a noun phrase without an article."""

    @abstractmethod
    def format_saves(self, save_type: str) -> str: ...

    @abstractmethod
    def format_check(self, dc: int) -> str:
        """Return a noun phrase with its article."""

    @abstractmethod
    def format_hit_points(self, amount: str | None, *, is_singular: bool = False) -> str: ...

    @abstractmethod
    def format_hit_dice(self, hit_dice: int | None) -> str: ...

    @abstractmethod
    def format_armor(self, defence: int) -> str: ...

    @abstractmethod
    def list_statistics(self, term: GameTerm) -> list[str]:
        """Return the items of the stat block `term`, which has Token Magic statistics. Empty items are omitted."""

    @abstractmethod
    def format_character(self, archetype: Archetype, level: int) -> str:
        """Return a ready character's statistics, without a final full stop."""

    def format_save_label(self, save_type: str) -> str:
        """Return the save's name in a spell's stat line."""
        return self.format_save(save_type)

    def format_modifier(self, modifier: int, rolls_name: str | None = None) -> str:
        return join_optional_words(format_signed_integer(modifier), rolls_name and f"to {rolls_name}")

    def format_armor_modifier(self, modifier: int) -> str:
        return f"{format_signed_integer(modifier)} to {self.armor_name}"

    def format_attack_modifier(self, modifier: int) -> str:
        """Return the predicate of "its attacks are"."""
        return f"at {format_signed_integer(modifier)}"

    def convert_dice(self, amount: str) -> str:
        """Convert `amount`, an integer or dice notation, to this game's scale of damage."""
        return amount

    def adapt_following_text(self, term: GameTerm, following_text: str) -> str:
        """Return `following_text` in grammatical agreement with the converted `term`."""
        return following_text

    def _format_save_outcome(self, term: GameTerm, preceding_text: str) -> str:
        label = self.format_save_label(term.save_type or "")
        if preceding_text.endswith("save: "):
            label = label.removeprefix("save ").removesuffix(" save")
        return join_optional_words(label, "for half" if term.outcome == "half" else term.outcome)

    def _format_targeted_modifier(self, modifier: int, target: str | None) -> str:
        if target == "defence":
            return self.format_armor_modifier(modifier)
        if target == "reactions":
            return self.format_modifier(modifier, self.reaction_rolls_name)
        return self.format_modifier(modifier, target and self.format_saves(target))

    def _format_damage(self, amount: str | None, damage_type: str | None = None) -> str:
        return join_optional_words(amount and self.convert_dice(amount), damage_type, "damage")

    def _format_health(self, term: GameTerm, preceding_text: str) -> str:
        """Format HP or Hits. A Hit is a fixed amount in a creature's total, and otherwise a d6."""
        hit_count = term.toll or term.hits
        if hit_count is not None and _POSSESSION_WORD.search(preceding_text):
            if isinstance(hit_count, str):
                return self.format_hit_points(f"{HIT_POINTS_PER_HIT} × {SYMBOLIC_TOLL}")
            return self.format_hit_points(str(HIT_POINTS_PER_HIT * hit_count))
        amount = term.hp if hit_count is None else f"{hit_count}d6" if hit_count else "0"
        is_damage_roll = (
            "d" in (amount or "")
            and _AMOUNT_INTRODUCTION.search(preceding_text)
            and not _RECOVERY_OR_LOSS_VERB.search(preceding_text)
        )
        if is_damage_roll or _DAMAGE_VERB.search(preceding_text):
            return self._format_damage(amount)
        is_singular = amount == "1" or (not amount and bool(_SINGULAR_QUANTIFIER.search(preceding_text)))
        return self.format_hit_points(amount and self.convert_dice(amount), is_singular=is_singular)

    def _format_stat_block(self, term: GameTerm) -> str:
        statistics = self.list_statistics(_convert_plebeian_statistics(term))
        if term.role == "mage" and term.action_dice:
            statistics.append(f"casts with {term.action_dice} Action Dice")
        return ", ".join(filter(None, statistics))


def _convert_plebeian_statistics(term: GameTerm) -> GameTerm:
    """Derive Token Magic statistics from the Hits and Action Dice of `term`, if it has them."""
    if term.hits is not None:
        term = term._replace(hd=2 * term.hits // 3, hp=str(HIT_POINTS_PER_HIT * term.hits))
    if term.action_dice is None:
        return term
    die_count = int(term.action_dice.partition("d")[0] or 1)
    hit_dice = die_count if term.hd is None else term.hd
    return term._replace(
        defence=_BASE_DEFENCE + die_count - 1,
        attack=hit_dice // 2 if term.role == "mage" else hit_dice,
        # The text after a mage's or a stalker's stat block states its damage.
        damage=None if term.role else f"{term.blow or 1}d6" if hit_dice else "1d2",
    )


def compute_mean(amount: str) -> float:
    """Return the mean of `amount`, an integer or dice notation."""
    if not (match := re.fullmatch(r"(\d*)d(\d+)([+-]\d+)?", amount)):
        return int(amount)
    return int(match[1] or 1) * (int(match[2]) + 1) / 2 + int(match[3] or 0)
