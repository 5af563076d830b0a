"""Validation of situations."""

from copy import replace

import pytest

from generator.content.library import get_core_library
from generator.content.schema.situation import Situation
from generator.content.validation.situations import find_situation_errors


@pytest.mark.parametrize(
    ("situation_id", "changes", "expected_message"),
    [
        ("grave-goods", {"sites": ("crypt", "flat")}, "rooms.tomb: site 'flat' has no such room"),
        ("grave-goods", {"sites": ("cript",)}, "sites: unknown site 'cript'"),
        ("grave-goods", {"sites": ()}, "rooms.tomb: without sites"),
        ("grave-goods", {"sites": ()}, "features: without sites, expected 3, not 2"),
        ("grave-goods", {"truth": "word " * 400}, "all text: has"),
        ("grave-goods", {"kind": "rival"}, "needs a person with id 'rival'"),
        ("grave-goods", {"has_own_cause": True}, "has_own_cause: applies only"),
        ("change-of-address", {"only": None}, "sites: none is eligible in the fantasy setting"),
        ("the-guarantor", {"suits": ("nobody",)}, "suits: unknown id 'nobody'"),
    ],
)
def test_error_is_reported(situation_id, changes, expected_message):
    library = get_core_library()
    situation = library.get_entry("situations", situation_id, Situation)
    assert list(find_situation_errors(situation, library)) == []
    assert expected_message in "\n".join(find_situation_errors(replace(situation, **changes), library))


def test_person_in_an_undeclared_room_is_rejected_on_load():
    situation_data = get_core_library().get_entry("situations", "grave-goods", Situation).model_dump()
    with pytest.raises(ValueError, match=r"people.3.room: 'stair' is not a key of \[rooms\]"):
        Situation.model_validate(situation_data | {"rooms": {"hall": "Chairs."}})
