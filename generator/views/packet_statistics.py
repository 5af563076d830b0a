"""The statistics on the fourth page of the packet of a one-shot that has a site."""

import re

from generator.systems.party import DEFAULT_PARTY_SIZE, OPPONENTS, build_party_phrases
from generator.systems.ranks import MIN_PARTY_LEVEL
from generator.systems.registry import get_system
from generator.systems.rulesets.prose import render_slots
from generator.text import english
from generator.views.document import Paragraph
from generator.views.rules_sheet import get_check_rule
lazy from generator.model.oneshot import OneShot

_DEFAULT_OPPONENT_LABELS = {"bystander": "any other bystander", "thug": "any thug, guard or other fighter"}
_PLOT_TEXT_FIELDS = {
    "hook", "secret", "cast", "rooms", "timeline", "routes", "clues", "turn", "finale", "magic",
}  # fmt: skip


def _group_names_by_statistics(oneshot: OneShot) -> dict[str, list[str]]:
    """Cover the cast, bystanders, thugs, and any other kind of opponent that the plot's text names."""
    system, names_by_stats = get_system(oneshot.book.options.system), dict[str, list[str]]()
    for person in oneshot.cast:
        if person.stats:
            names_by_stats.setdefault(person.stats, []).append(person.name)
    phrases = build_party_phrases(system, oneshot.party_level or MIN_PARTY_LEVEL, DEFAULT_PARTY_SIZE)
    plot_text = oneshot.model_dump_json(include=_PLOT_TEXT_FIELDS)
    for kind in OPPONENTS:
        if kind in _DEFAULT_OPPONENT_LABELS or re.search(rf"\b{kind}s?\b", plot_text, re.IGNORECASE):
            stats = render_slots(system.id, phrases[kind], oneshot.layout.ruleset)
            names_by_stats.setdefault(stats, []).append(_DEFAULT_OPPONENT_LABELS.get(kind, f"any {kind}"))
    return names_by_stats


def build_statistics_paragraphs(oneshot: OneShot) -> tuple[Paragraph, ...]:
    rival, stalker, familiar = oneshot.rival, oneshot.stalker, oneshot.familiar
    system = get_system(oneshot.book.options.system)
    stalker_text = stalker.summary or f"{stalker.rule} {stalker.riddance}"
    cornered_text = (
        "Cornered: Offers the bargain, fights for two rounds, then flees or hides. "
        "Surrenders once wounded, or when threatened with no ally in the room."
    )
    entries = (
        (rival.name, f"{rival.stats} {cornered_text}"),
        *(
            (english.capitalize_first(english.join_words(names)), f"{stats}.")
            for stats, names in _group_names_by_statistics(oneshot).items()
        ),
        (stalker.name, f"{stalker.stats} {stalker_text}"),
        (
            familiar.name,
            f"The book’s familiar, {familiar.form}. Its fee: {familiar.appetite}. A promise will do tonight.",
        ),
        (oneshot.focus.name, f"The focus that {rival.name} means to use for the rite. {oneshot.focus.power}"),
        ("Checks", get_check_rule(system.id, oneshot.layout.ruleset)),
    )
    return tuple(Paragraph(text, label, "item") for label, text in entries)
