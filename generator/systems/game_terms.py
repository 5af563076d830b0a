"""Game terms: brace slots such as `{save will 14}`, parsed into values and formatted for a game system."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple, cast, get_args

from generator.errors import GrimoireError
from generator.systems.characters import Archetype, get_character_statistics
from generator.systems.registry import get_system
from generator.systems.terms import System

GameTermKind = Literal[
    "save", "saves", "save_outcome", "taint_save", "check", "modifier", "casting", "attack", "damage", "blast",
    "hp", "hd", "defence", "hits", "stats", "character",
]  # fmt: skip
# The symbol for a mage's total Toll, in rules that apply to any total.
SYMBOLIC_TOLL = "T"

GAME_TERM_PATTERN = re.compile(rf"\{{((?:{'|'.join(get_args(GameTermKind))})(?: [^{{}}]*)?)\}}")


class GameTerm(NamedTuple):
    """A parsed slot. A field is None if the slot omits it. `hp` and `damage` hold an integer or dice notation."""

    kind: GameTermKind
    save_type: str | None = None
    dc: int | None = None
    difficulty: str | None = None
    modifier: int | None = None
    target: str | None = None
    hd: int | None = None
    hp: str | None = None
    defence: int | None = None
    attack: int | None = None
    damage: str | None = None
    damage_type: str | None = None
    will: int | None = None
    hits: int | None = None
    action_dice: str | None = None
    blow: int | None = None
    role: str | None = None
    outcome: str | None = None
    toll: str | None = None
    archetype: Archetype | None = None
    level: int | None = None

    @property
    def check_dc(self) -> int:
        return _CHECK_DCS[self.difficulty] if self.difficulty else self.dc or 0


class _Syntax(NamedTuple):
    """`pattern` matches the text after the keyword. Its group names are GameTerm field names."""

    pattern: str
    usage: str


_INTEGER = r"[0-9]{1,4}"
_AMOUNT = rf"(?:[0-9]{{0,3}}d{_INTEGER}(?:[+-]{_INTEGER})?|{_INTEGER})"
_SAVE_TYPE = "will|reflex|fortitude"
_STATISTIC_PATTERNS = {
    "hd": _INTEGER,
    "hp": _AMOUNT,
    "defence": _INTEGER,
    "attack": f"[+-]?{_INTEGER}",
    "damage": _AMOUNT,
    "will": f"[+-]?{_INTEGER}",
    "hits": _INTEGER,
    "action_dice": _AMOUNT,
    "blow": _INTEGER,
    "role": "mage|stalker",
}
_STATISTIC = "|".join(f"{key}=(?P<{key}>{pattern})" for key, pattern in _STATISTIC_PATTERNS.items())
_SYNTAX_BY_KIND: dict[str, _Syntax] = {
    "save": _Syntax(f" (?P<save_type>{_SAVE_TYPE})(?: (?P<dc>{_INTEGER}))?", f"save {_SAVE_TYPE} [DC]"),
    "saves": _Syntax(f" (?P<save_type>{_SAVE_TYPE})", f"saves {_SAVE_TYPE}"),
    "save_outcome": _Syntax(
        f" (?P<save_type>{_SAVE_TYPE})(?: (?P<outcome>[^|$]+))?", f"save_outcome {_SAVE_TYPE} [TEXT]"
    ),
    "taint_save": _Syntax("", "taint_save"),
    "check": _Syntax(f" (?:(?P<difficulty>easy|hard)|(?P<dc>{_INTEGER}))", "check easy|hard|DC"),
    "modifier": _Syntax(
        f" (?P<modifier>[+-]{_INTEGER})(?: (?P<target>defence|reactions|{_SAVE_TYPE}))?",
        f"modifier +N|-N [defence|reactions|{_SAVE_TYPE}]",
    ),
    "casting": _Syntax(f" (?P<modifier>[+-]{_INTEGER})", "casting +N|-N"),
    "attack": _Syntax(f"(?: (?P<modifier>[+-]{_INTEGER}))?", "attack [+N|-N]"),
    "blast": _Syntax(f" (?P<toll>{_INTEGER}|{SYMBOLIC_TOLL})", "blast N"),
    "character": _Syntax(
        f" (?P<archetype>{'|'.join(get_args(Archetype))}) (?P<level>[1-9][0-9]?)", "character ARCHETYPE LEVEL"
    ),
    "damage": _Syntax(f" (?P<damage>{_AMOUNT})(?: (?P<damage_type>[a-z]+))?", "damage N|DICE [TYPE]"),
    "hp": _Syntax(f"(?: (?P<hp>{_AMOUNT}))?", "hp [N|DICE]"),
    "hd": _Syntax(f"(?: (?P<hd>{_INTEGER}))?", "hd [N]"),
    "defence": _Syntax(f"(?: (?P<defence>{_INTEGER}))?", "defence [N]"),
    "hits": _Syntax(f"(?: (?:(?P<hits>{_INTEGER})|(?P<toll>{SYMBOLIC_TOLL})))?", "hits [N]"),
    "stats": _Syntax(
        f"(?: (?:{_STATISTIC}))+",
        "stats [hd=N] [hp=N|DICE] [defence=N] [attack=N] [damage=N|DICE] [will=N] [hits=N] [action_dice=DICE] "
        "[blow=N] [role=mage|stalker]",
    ),
}
_INTEGER_FIELDS = frozenset({"dc", "modifier", "hd", "defence", "attack", "will", "hits", "blow", "level"})
_CHECK_DCS = {"easy": 10, "hard": 15}


def parse_game_term(source: str) -> GameTerm:
    """Parse `source`, the text between a slot's braces. Raise GrimoireError if its syntax is invalid."""
    normalized_source = " ".join(source.replace("−", "-").split())
    keyword = normalized_source.partition(" ")[0]
    if keyword not in _SYNTAX_BY_KIND:
        raise GrimoireError(
            f"unknown game term keyword '{keyword[:40]}': expected one of {', '.join(_SYNTAX_BY_KIND)}"
        )
    syntax = _SYNTAX_BY_KIND[keyword]
    match = re.fullmatch(keyword + syntax.pattern, normalized_source)
    if not match:
        raise GrimoireError(f"invalid game term '{{{normalized_source[:80]}}}': expected {{{syntax.usage}}}")
    fields: Mapping[str, Any] = {
        name: int(group_text) if name in _INTEGER_FIELDS else group_text
        for name, group_text in match.groupdict().items()
        if group_text is not None
    }
    return GameTerm(cast(GameTermKind, keyword), **fields)


@lru_cache(maxsize=4_096)
def format_game_term(system: System, source: str) -> str:
    """Format `source`, the text between a slot's braces, for `system`."""
    term = parse_game_term(source)
    match term.kind:
        case "save":
            return f"{term.save_type} save".capitalize() + (
                "" if term.dc is None else f" against DC {term.dc}"
            )
        case "saves":
            return f"{term.save_type} saves".capitalize()
        case "check":
            return get_system(system).format_check(term.check_dc)
        case "save_outcome":
            return join_optional_words((term.save_type or "").capitalize(), term.outcome)
        case "taint_save":
            return "Will save"
        case "attack":
            return f"at {format_signed_integer(term.modifier)}" if term.modifier else "an attack roll"
        case "blast":
            return f"One attack of {term.toll}d4"
        case "character":
            assert term.archetype and term.level
            statistics = get_character_statistics(term.archetype, term.level)
            return render_game_terms(system, get_system(system).format_character_stats(statistics))
        case "modifier" | "casting":
            return _format_modifier(term)
        case "damage":
            return join_optional_words(term.damage, term.damage_type, "damage")
        case "hp":
            return join_optional_words(term.hp, "HP")
        case "hd":
            return join_optional_words(term.hd, "HD")
        case "defence":
            return join_optional_words("Defence", term.defence)
        case "hits":
            return _format_hits(term.toll or term.hits)
        case "stats":
            return _format_stat_block(term)


def render_game_terms(system: System, text: str) -> str:
    """Replace each valid slot in `text`. Other braces are literal text, and are left unchanged."""

    def format_match(match: re.Match[str]) -> str:
        try:
            return format_game_term(system, match[1])
        except GrimoireError:
            return match[0]

    return GAME_TERM_PATTERN.sub(format_match, text) if "{" in text else text


def join_optional_words(*words: str | int | None) -> str:
    return " ".join(str(word) for word in words if word is not None)


def format_signed_integer(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def _format_hits(hit_count: int | str | None) -> str:
    return join_optional_words(hit_count, "Hit" if hit_count == 1 else "Hits")


def _format_modifier(term: GameTerm) -> str:
    signed_value = format_signed_integer(term.modifier or 0)
    if term.target is None:
        return signed_value
    if term.target == "reactions":
        return f"{signed_value} to reactions"
    return f"{signed_value} to {term.target.capitalize()}" + ("" if term.target == "defence" else " saves")


def _format_stat_block(term: GameTerm) -> str:
    statistics = (
        (term.hd, f"HD {term.hd}"),
        (term.hp, f"{term.hp} HP"),
        (term.defence, f"Defence {term.defence}"),
        (term.attack, f"attack {format_signed_integer(term.attack or 0)}"),
        (term.damage, f"{term.damage} damage"),
        (term.will, f"Will {format_signed_integer(term.will or 0)}"),
        (term.hits, _format_hits(term.hits)),
        (term.action_dice, f"{term.action_dice} Action Dice"),
        (term.blow, f"{_format_hits(term.blow)} a blow"),
    )
    return ", ".join(text for statistic_value, text in statistics if statistic_value is not None)
