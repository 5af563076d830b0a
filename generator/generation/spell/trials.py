"""What an owner reports after trying a spell several times."""

import re
from typing import NamedTuple
lazy from collections.abc import Sequence

from generator.content.schema import tables
from generator.systems.token import odds as token_odds
from generator.text import english
lazy from generator.content.schema.entry import TextEntry
lazy from generator.content.schema.origin import Window
lazy from generator.generation.ownership_history import Annotator
lazy from generator.generation.spell.draft import Draft
lazy from generator.generation.spell.note_layout import NoteSlot
lazy from generator.generation.text_generator import TextGenerator
lazy from generator.model.evidence import Era, LineSign, SignMeaning

# The share of an owner's attempts at a fleeting spell that fall inside its window.
WINDOW_PERCENT = 55
_BOAST_PERCENT = 70
# How many of a sign's forms each difficulty uses. Later forms are looser paraphrases.
_FORM_COUNTS = {"easy": 1, "normal": 3, "hard": 3}
_SCRIPTED_LINE_SHARE = 0.6
# A count followed by a plural verb or noun.
_PLURAL_COUNT = re.compile(
    r"#(hits|misses)(?:\.cap)?#(?:(?: of [^.,]{1,14})? (?:were|are|have|work)| [a-z]+[^sai ]s)\b"
)
# A phrase for the failures that implies some successes.
_REMAINDER = re.compile(r"\bthe (?:rest|others|remainder)\b")
# How often the decisive trial of a fleeting spell falls wholly outside its window.
_SHUT_WINDOW_SHARE = {"easy": 0, "normal": 0.8, "hard": 0.9}


class TrialReport(NamedTuple):
    """`meaning` is that of the sign that the owner reports."""

    hits: int
    meaning: SignMeaning


class Circumstance(NamedTuple):
    """A remark on when a trial was made. `is_in_window` is None if there is no remark."""

    text: str = ""
    is_in_window: bool | None = None


def find_window(draft: Draft, era: Era) -> Window | None:
    return next((window for window in draft.patron.origin.windows if window.key == era.window_id), None)


def select_circumstance(draft: Draft, generator: TextGenerator, slot: NoteSlot) -> Circumstance:
    """Return the circumstance of a trial. That of a decisive one tells a shut window from a withdrawal."""
    if slot.kind != "decisive" or draft.history.annotators[slot.writer].is_confined:
        return Circumstance()
    eras, rng, difficulty = draft.secret["history"], generator.rng, draft.context.options.difficulty
    if draft.secret["status"] == "fleeting":
        window = find_window(draft, eras[-1])
        is_shut = window and window.outside and rng.random() < _SHUT_WINDOW_SHARE[difficulty]
        return Circumstance(window.outside, is_in_window=False) if window and is_shut else Circumstance()
    if window := find_window(draft, eras[0]):
        return Circumstance(window.inside, is_in_window=True)
    return Circumstance()


def roll_trial(
    draft: Draft, generator: TextGenerator, slot: NoteSlot, era: Era, circumstance: Circumstance
) -> TrialReport:
    """Roll the slot's attempts at the true odds, then apply the owner's unreliability."""
    if circumstance.is_in_window is False:
        return TrialReport(0, "dead")
    secret, rng = draft.history.annotators[slot.writer].owner.secret, generator.rng
    state = era.state
    is_fleeting = state == "clear" and (bool(era.window_id) or draft.secret["status"] == "fleeting")
    connect_percent = {"withdrawn": 0, "clear": WINDOW_PERCENT if is_fleeting else 100}.get(state)
    if connect_percent is None:
        is_competing = draft.secret["competing"] or draft.secret["status"] != "congested"
        connect_percent = draft.get_connect_percent(
            draft.fields["level"], slot.region, competing=is_competing
        )
    is_busy = state == "crowded" and (connect_percent < 100 or slot.kind == "decisive")
    meaning: SignMeaning = "busy" if is_busy else "dead" if state == "withdrawn" or is_fleeting else "miscast"
    percent = connect_percent * token_odds.get_cast_percent(draft.fields["dc"], secret.bonus) / 100
    if secret.unreliability == "miscopier":
        return TrialReport(0, meaning)
    if secret.unreliability == "liar" and state == "clear":
        return TrialReport(0, rng.choice(("dead", "busy")))
    if secret.unreliability == "boaster" and meaning != "miscast":
        percent, meaning = _BOAST_PERCENT, "miscast"
    # A note reports a sign, so one attempt must fail; and the page's other notes show that a clear line works.
    hits = min(slot.tries - 1, rng.binomialvariate(slot.tries, percent / 100))
    return TrialReport(max(hits, state == "clear" or secret.unreliability == "boaster"), meaning)


def select_sign_form(generator: TextGenerator, sign: LineSign) -> str:
    return generator.rng.choice(sign.forms[: _FORM_COUNTS[generator.context.options.difficulty]])


def write_trial(draft: Draft, generator: TextGenerator, slot: NoteSlot, report: TrialReport) -> str:
    annotator = draft.history.annotators[slot.writer]
    counts = {"hits": report.hits, "tries": slot.tries, "misses": slot.tries - report.hits}
    slots = {name: english.format_number_word(count) if count else "none" for name, count in counts.items()}
    slots["sign"] = select_sign_form(generator, draft.patron.record.secret.line_signs[report.meaning])
    if slot.region:
        slots["place"] = draft.history.places[slot.region]
        lines: Sequence[TextEntry] = annotator.voice.elsewhere
    elif any(era.window_id for era in draft.secret["history"]):
        # An owner's own lines mention times and places, which could contradict the window.
        lines = _list_neutral_lines(generator, report)
    else:
        lines = _select_trial_lines(generator, annotator, report)
    if 1 in counts.values() or not report.hits:
        agreeing_lines = [line for line in lines if _agrees_with_counts(line.text, counts)]
        lines = agreeing_lines if generator.has_eligible_entry(agreeing_lines) else lines
    return generator.write_line(lines, **slots)


def _agrees_with_counts(text: str, counts: dict[str, int]) -> bool:
    if not counts["hits"] and _REMAINDER.search(text):
        return False
    return all(counts[name] != 1 for name in _PLURAL_COUNT.findall(text))


def _select_trial_lines(
    generator: TextGenerator, annotator: Annotator, report: TrialReport
) -> Sequence[TextEntry]:
    voice, script = annotator.voice, annotator.script
    scripted_lines = (script.tally if report.hits else script.blank) if script else ()
    if (
        generator.has_eligible_entry(scripted_lines, unused=True)
        and generator.rng.random() < _SCRIPTED_LINE_SHARE
    ):
        return scripted_lines
    if voice.tally:
        return (*(voice.tally if report.hits else voice.blank), *scripted_lines)
    fixed_sign_lines = {
        ("miscast", True): voice.open,
        ("busy", True): voice.busy,
        ("busy", False): voice.never,
        ("dead", False): voice.dead,
    }
    return fixed_sign_lines.get((report.meaning, report.hits > 0)) or _list_neutral_lines(generator, report)


def _list_neutral_lines(generator: TextGenerator, report: TrialReport) -> Sequence[TextEntry]:
    return generator.context.library.get_table(tables.FAINT_TALLIES if report.hits else tables.BLANK_TALLIES)
