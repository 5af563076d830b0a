"""Completeness and length rules for built-in content. Users' packs are exempt."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from generator.content.schema.concept import FamiliarConcept, RivalConcept
from generator.content.schema.creature import StalkerIdea
from generator.content.schema.entry import Entry, TextEntry
from generator.content.schema.evidence import Cause, Condition, Discovery, Mishap, Obscurity, Voice
from generator.content.schema.origin import Origin, Price
from generator.content.schema.plot import Plot
from generator.content.schema.premise import Premise
from generator.content.schema.site import SiteKind
from generator.content.schema.situation import Situation
from generator.content.schema.theme import Theme
from generator.content.validation.prose import build_premise_slots
from generator.model.record import iter_strings
from generator.text.grammar import expand_rule

MAX_NOTE_WORDS = 34
_TITLE_SAMPLES, _MAX_TITLE_REPEATS = 300, 12
_TOKEN_ONLY_TERM = re.compile(r"\{(saves?|modifier|casting|attack|hp|hd|defence|damage)\b")
_INFALLIBILITY_CLAIM = re.compile(r"without fail|never fail\w*|works every time|always works", re.IGNORECASE)
_OWNER_BIOGRAPHY = re.compile(
    r"\b(?:(?:my|our) (?:husband|wife|partner|son|daughter|children|mother|father|sister|brother"
    r"|grand(?:mother|father)|flatmate|roommate|lodger|landlord|landlady|lodgings|flat"
    r"|office|boss|employer|colleague)s?|I was born in|I live alone)\b",
    re.IGNORECASE,
)
_SPELL_REFERENCE = re.compile(r"\b(?:this (?:page|one|spell|rite)|these words)\b|#year#", re.IGNORECASE)
_SPELL_PRONOUN = re.compile(r"\b(?:cast|teach|learn)\w* it\b")
_SUBPLOT_NOTE_FIELDS = frozenset({"setup", "outcome", "decoy"})
_GENERAL_NOTE_FIELDS = frozenset(
    {"clue", "hints", "notes", "asides", "quibble", "agree", "crosstalk", "inscription"}
)
_REQUIRED_PREMISE_FIELDS = (
    "tone", "about", "subjects", "origins", "plate", "hooks", "bindings", "finds", "site", "patron", "unreliable",
    "leaves", "rival",
)  # fmt: skip


def find_standard_violations(entry: Entry) -> Iterator[str]:
    yield from _check_owner_biography(entry)
    match entry:
        case Premise():
            yield from _check_premise(entry)
        case RivalConcept():
            yield from _check_rival(entry, "")
            yield from _check_required_fields(entry, "", ["effects"])
        case FamiliarConcept():
            summary = f"{entry.idea} {entry.wants} {entry.schedule} {entry.missed[0]}"
            yield from _check_length("idea + wants + schedule + missed.1", summary, 72)
        case StalkerIdea():
            yield from _check_length("summary", entry.summary, 85)
        case Cause():
            yield from _check_length("summary", entry.summary, 14)
            yield from _check_length("clue", entry.clue, MAX_NOTE_WORDS)
            yield from _check_subplot_notes(entry)
        case Condition():
            yield from _check_length("summary", entry.summary, 14)
            yield from _check_subplot_notes(entry)
        case Price() | Obscurity():
            if claim := _INFALLIBILITY_CLAIM.search(entry.clue):
                yield f"clue: '{claim[0]}' contradicts the page's counts, which always include a failure."
        case SiteKind() | Situation() | Plot():
            for path, text in iter_strings(entry):
                if term := _TOKEN_ONLY_TERM.search(text):
                    yield f"{'.'.join(path)}: Plebeian has no '{term[1]}'. Use #easy#, #hard# or #harm#."
        case Voice():
            yield from _check_trial_lines("", entry.tally, entry.blank)


def _check_subplot_notes(entry: Cause | Condition) -> Iterator[str]:
    for path, text in iter_strings(entry):
        if path[-1] in _SUBPLOT_NOTE_FIELDS:
            yield from _check_length(".".join(path), text, MAX_NOTE_WORDS)
        if path[-1] in ("outcome", "decoy") and (reference := _SPELL_REFERENCE.search(text)):
            yield f"{'.'.join(path)}: '{reference[0]}' is not allowed, because the note is on another spell's page."


def _iter_general_notes(entry: Entry) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield the key path and text of each margin note that may be assigned to any owner."""
    match entry:
        case Mishap():
            yield ("text",), entry.text
        case Obscurity() | Discovery():
            yield ("clue",), entry.clue
        case Cause() | Condition():
            yield from (
                (path, text)
                for path, text in iter_strings(entry)
                if path[-1] in {"clue", *_SUBPLOT_NOTE_FIELDS}
            )
        case Origin() | Theme() | Voice():
            yield from (
                (path, text)
                for path, text in iter_strings(entry)
                if not _GENERAL_NOTE_FIELDS.isdisjoint(path)
            )


def _check_owner_biography(entry: Entry) -> Iterator[str]:
    for path, text in _iter_general_notes(entry):
        if phrase := _OWNER_BIOGRAPHY.search(text):
            yield (
                f"{'.'.join(path)}: '{phrase[0]}' may contradict the premise's owners. "
                "Expected a phrase that is valid for any owner, such as 'a neighbour'."
            )


def _check_length(field: str, text: str, max_words: int) -> Iterator[str]:
    if (word_count := len(text.split())) > max_words:
        yield f"{field}: has {word_count} words. The limit is {max_words}."


def _check_required_fields(entry: Entry, prefix: str, fields: Iterable[str]) -> Iterator[str]:
    return (
        f"{prefix}{field}: is required in built-in content." for field in fields if not getattr(entry, field)
    )


def _check_slots(field: str, text: str, *slots: str) -> Iterator[str]:
    return (f"{field}: must use #{slot}#." for slot in slots if not re.search(f"#{slot}[.#]", text))


def _check_trial_lines(
    prefix: str, tally_lines: Iterable[TextEntry], blank_lines: Iterable[TextEntry]
) -> Iterator[str]:
    for number, line in enumerate(tally_lines, 1):
        yield from _check_slots(f"{prefix}tally.{number}", line.text, "hits", "tries", "sign")
    for number, line in enumerate(blank_lines, 1):
        yield from _check_slots(f"{prefix}blank.{number}", line.text, "tries", "sign")


def _check_rival(rival: RivalConcept, prefix: str) -> Iterator[str]:
    if min(len(rival.wants), len(rival.schemes), len(rival.grievances)) < 2:
        yield f"{prefix}wants, schemes and grievances: expected at least two of each."
    for number, scheme in enumerate(rival.schemes, 1):
        field = f"{prefix}schemes.{number}"
        yield from _check_slots(field, scheme.text, "victim", "day")
        yield from _check_length(
            f"idea + {field} + tactics", f"{rival.idea} {scheme.text} {rival.tactics}", 88
        )
        # The key's summary prints a scheme without the idea.
        yield from _check_spell_pronoun(field, f"{scheme.text} {rival.tactics}")
    yield from _check_spell_pronoun(f"{prefix}idea", rival.idea)


def _check_spell_pronoun(field: str, text: str) -> Iterator[str]:
    if match := _SPELL_PRONOUN.search(text.partition("#spell")[0]):
        yield f"{field}: '{match[0]}' precedes the spell's name. Name the spell first."


def _check_premise(premise: Premise) -> Iterator[str]:
    yield from _check_required_fields(premise, "", _REQUIRED_PREMISE_FIELDS)
    yield from _check_required_fields(premise, "", ["content_notes"] if premise.tone == "dread" else [])
    if len(premise.key_spells) < 2 or not premise.key_spells[0].works:
        yield "key_spells: expected two or three, the first with a [works] table."
    if len(premise.truths) != 2 or not all(truth.clue for truth in premise.truths):
        yield "truths: expected two, each with a clue."
    for number, owner in enumerate(premise.owners, 1):
        prefix = f"owners.{number}."
        yield from _check_required_fields(
            owner, prefix, ("role", "manner", "motive", "inscription", "tally", "blank", "asides")
        )
        yield from _check_trial_lines(prefix, owner.tally, owner.blank)
    for path, text in iter_strings({"beats": premise.beats, "owners": premise.owners}):
        yield from _check_length(".".join(path), text, MAX_NOTE_WORDS)
    story = " ".join(beat.text for beat in premise.beats)
    last_owner = f"owner{len(premise.owners)}"
    yield from _check_slots("beats", story, "town", "spell1")
    papers = " ".join(text for _, text in iter_strings(premise.leaves))
    yield from _check_slots("beats or leaves", f"{story} {papers}", last_owner)
    for number, truth in enumerate(premise.truths, 1):
        yield from _check_slots(f"truths.{number}.text", truth.text, last_owner, "spell1")
    if premise.rival:
        yield from _check_rival(premise.rival, "rival.")
    yield from _check_title_variety(premise)


def _check_title_variety(premise: Premise) -> Iterator[str]:
    """Titles that contain a person's name are distinct from book to book, and are not counted."""
    rng, slots = random.Random(0), build_premise_slots(premise)
    titles = (
        expand_rule(rng.choice(premise.titles), rng, slots, premise.rules) for _ in range(_TITLE_SAMPLES)
    )
    for title, count in Counter(title for title in titles if "Mc" not in title).most_common(1):
        if count > _MAX_TITLE_REPEATS:
            yield f"titles: '{title}' is {count} of {_TITLE_SAMPLES} samples. Add alternatives under [rules]."
