"""Validation rules that apply only to built-in content."""

import pytest

from generator.content.library import get_core_library
from generator.content.schema.concept import Scheme
from generator.content.schema.entry import TextEntry
from generator.content.schema.evidence import Cause, Discovery, Mishap, Obscurity, Voice
from generator.content.schema.premise import Premise
from generator.content.validation.standards import find_standard_violations

LIBRARY = get_core_library()
BIOGRAPHICAL_NOTE = "My husband knows it by heart."
BIOGRAPHICAL_LINES = (TextEntry(text=BIOGRAPHICAL_NOTE),)


def create_cause(clue, **fields):
    return Cause(id="choir", text="A choir sings it.", lead="Wait.", clue=clue, **fields)


def list_violation_paths(entry):
    return [violation.partition(":")[0] for violation in find_standard_violations(entry)]


@pytest.mark.parametrize("phrase", ["My husband", "my wife", "my flatmate", "our office", "my boss"])
def test_biographical_phrase_is_reported(phrase):
    (violation,) = find_standard_violations(create_cause(f"Heard {phrase} say this."))
    assert violation.startswith(f"clue: '{phrase}'")


@pytest.mark.parametrize("clue", ["Her husband says this.", "A neighbour says this.", "It is in my song."])
def test_owner_independent_clue_is_accepted(clue):
    assert list_violation_paths(create_cause(clue)) == []


def test_cause_crosstalk_is_exempt():
    assert list_violation_paths(create_cause("Heard it.", crosstalk=("is that my wife",))) == []


@pytest.mark.parametrize(
    ("entry", "expected_path"),
    [
        (Mishap(complication="feysickness", text=BIOGRAPHICAL_NOTE), "text"),
        (Obscurity(text="It is lost.", lead="Search.", clue=BIOGRAPHICAL_NOTE), "clue"),
        (Discovery(id="rain", kind="safer", text="Rain helps.", clue=BIOGRAPHICAL_NOTE), "clue"),
    ],
)
def test_table_note_is_validated(entry, expected_path):
    assert list_violation_paths(entry) == [expected_path]


@pytest.mark.parametrize("field", ["asides", "quibble", "agree", "crosstalk", "inscription"])
def test_voice_note_is_validated(field):
    voice = LIBRARY.get_entry("voices", "angler", Voice).model_copy(update={field: BIOGRAPHICAL_LINES})
    assert list_violation_paths(voice) == [f"{field}.1.text"]


def test_effect_note_is_validated():
    theme = LIBRARY.get_theme("bells")
    effect = theme.effects[0].model_copy(update={"notes": BIOGRAPHICAL_LINES})
    assert list_violation_paths(theme.model_copy(update={"effects": (effect,)})) == ["effects.1.notes.1.text"]


def test_origin_notes_are_validated():
    origin = LIBRARY.get_origin("djinn")
    agenda = origin.agendas[0].model_copy(update={"hints": BIOGRAPHICAL_LINES})
    price = origin.prices[0].model_copy(update={"clue": BIOGRAPHICAL_NOTE})
    modified_origin = origin.model_copy(update={"agendas": (agenda,), "prices": (price,)})
    assert list_violation_paths(modified_origin) == ["agendas.1.hints.1.text", "prices.1.clue"]


@pytest.mark.parametrize(
    ("scheme_text", "tactics", "expected_paths"),
    [
        ("On #day# he will cast it on #victim#.", "He hides.", ["rival.schemes.1", "rival.schemes.2"]),
        ("On #day# he will rob #victim#.", "He casts it.", ["rival.schemes.1", "rival.schemes.2"]),
        ("On #day# he will teach #spell1# to #victim#.", "He casts it.", []),
    ],
)
def test_pronoun_before_the_spell_name_is_reported(scheme_text, tactics, expected_paths):
    premise = LIBRARY.get_entry("premises", "coming-soon", Premise)
    rival = premise.rival.model_copy(update={"schemes": (Scheme(text=scheme_text),) * 2, "tactics": tactics})
    assert list_violation_paths(premise.model_copy(update={"rival": rival})) == expected_paths
