"""Random sequences of renames, edits, re-rolls, locks, additions, removals and undo on a saved book."""

import re
import shutil
import tempfile
from functools import cache
from pathlib import Path

import pytest
from book_edits import apply_manual_edit, collect_texts, modify_saved_book
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from generator import api
from generator.editing import parts
from generator.editing.spell_links import list_spell_links

COMMON_WORDS = ["Will", "the", "a", "It", "Hum", "You", "Save", "May Day", "Of The", "1d6"]
# A field of each of these parts, by target kind.
EDITABLE_FIELDS = {
    "spell": {
        "effect": "limit",
        "rite": "rite",
        "incantation": "incantation",
        "marginalia": "marginalia.1.text",
    },
    "rival": {"look": "look", "grievance": "speech", "magic": "stats", "scheme": "scheme"},
    "stalker": {"idea": "rule", "sender": "why", "stats": "stats"},
    "familiar": {"form": "tell", "tie": "tie"},
}
EXPECTED_ERRORS = re.compile("is locked|minimum spell count|no alternative|locked or edited")
indexes = st.integers(0, 40)


@cache
def generate_book(system):
    return api.book("machine", spells=3, system=system)


def list_named_records(data):
    """Return each dumped record whose name other text may mention."""
    return [
        data["compiler"],
        *data["owners"],
        *data["cast"],
        *data["patrons"],
        data["rival"],
        data["familiar"],
    ]


def format_placeholder(index):
    """Return a two-word name that occurs in no text, and whose initials are unique."""
    return f"{chr(0x410 + index)}{index:02}given {chr(0x410 + index)}{index:02}surname"


def collect_anonymous_texts(book):
    def set_placeholders(data):
        for index, record in enumerate(list_named_records(data)):
            record["name"] = format_placeholder(index)

    return collect_texts(apply_manual_edit(book, set_placeholders))


def substitute_names(text, names):
    for index, name in enumerate(names):
        placeholder, words = format_placeholder(index), name.split()
        name_forms = {
            placeholder: name,
            placeholder.split()[0]: words[0],
            placeholder.split()[1]: words[-1],
            f"{placeholder[0]}." * 2: "".join(f"{word[0]}." for word in words),
        }
        for name_form, replacement_text in name_forms.items():
            text = text.replace(name_form, replacement_text)
    return text


class BookMachine(RuleBasedStateMachine):
    """`custom_texts` maps a part's path to the text that the GM put in it. `undo_stack` has its earlier values."""

    system = "token"

    def __init__(self):
        super().__init__()
        self.directory = Path(tempfile.mkdtemp())
        self.book, self.custom_texts, self.undo_stack, self.edit_count = generate_book(self.system), {}, [], 0
        api.save(self.book, self.directory, pdf=False)

    def teardown(self):
        shutil.rmtree(self.directory)

    def select_target(self, index):
        targets = [*range(1, len(self.book.spells) + 1), *parts.ENTITY_PARTS]
        return targets[index % len(targets)]

    def select_part(self, target, index):
        names = [None, None, *parts.get_part_fields(self.book, parts.get_target_id(self.book, target))]
        return names[index % len(names)]

    def apply_change(self, revise_book, custom_texts):
        revision = (self.directory / "book.json").read_bytes()
        try:
            self.book = api.change(self.directory, revise_book, pdf=False).book
        except api.GrimoireError as error:
            if not EXPECTED_ERRORS.search(str(error)):
                raise
        if (self.directory / "book.json").read_bytes() != revision:
            self.undo_stack.append(self.custom_texts)
            self.custom_texts = custom_texts

    @rule(record_index=indexes, name_index=indexes, is_manual=st.booleans())
    def rename_entity(self, record_index, name_index, is_manual):
        expected_texts = collect_anonymous_texts(self.book)
        records = list_named_records(self.book.model_dump())
        names = [*COMMON_WORDS, *(record["name"] for record in records)]

        def set_name(data):
            list_named_records(data)[record_index % len(records)]["name"] = names[name_index % len(names)]

        if is_manual:
            self.book = modify_saved_book(self.directory, set_name)
        else:
            self.apply_change(lambda book: apply_manual_edit(book, set_name), self.custom_texts)
        new_names = [record["name"] for record in list_named_records(self.book.model_dump())]
        assert collect_anonymous_texts(self.book) == expected_texts
        assert {path: text.lower() for path, text in collect_texts(self.book).items()} == {
            path: substitute_names(text, new_names).lower() for path, text in expected_texts.items()
        }

    @rule(target_index=indexes, field_index=indexes)
    def edit_field(self, target_index, field_index):
        target, self.edit_count = self.select_target(target_index), self.edit_count + 1
        fields = list(EDITABLE_FIELDS["spell" if isinstance(target, int) else target].items())
        (part, field), text = fields[field_index % len(fields)], f"Will the custom text {self.edit_count}"
        if part == "marginalia" and not self.book.spells[target - 1].marginalia[0].id.startswith("n"):
            return
        custom_texts = self.custom_texts | {parts.get_part_path(self.book, target, part): text}
        self.apply_change(lambda book: api.edit(book, target, field, text), custom_texts)

    @rule(target_index=indexes, part_index=indexes)
    def reroll_target(self, target_index, part_index):
        target = self.select_target(target_index)
        part = self.select_part(target, part_index)
        target_id, named_path = (
            parts.get_target_id(self.book, target),
            parts.get_part_path(self.book, target, part),
        )
        locked_values = self.collect_locked_values(target_id)
        custom_texts = {path: text for path, text in self.custom_texts.items() if path != named_path}
        self.apply_change(lambda book: api.reroll(book, target, part), custom_texts)
        assert self.collect_locked_values(target_id) == locked_values

    def collect_locked_values(self, target_id):
        """Omit the parts that may mention a name, which follows its entity even when they are locked."""
        return {
            path: values
            for path, values in parts.iter_parts(self.book)
            if path.startswith(f"{target_id}/")
            and target_id not in parts.ENTITY_PARTS
            and parts.is_locked(self.book, path)
            and not path.endswith(("/marginalia", "/status"))
        }

    @rule(target_index=indexes, part_index=indexes, set_lock=st.sampled_from([api.lock, api.unlock]))
    def change_lock(self, target_index, part_index, set_lock):
        target = self.select_target(target_index)
        part = self.select_part(target, part_index)
        self.apply_change(lambda book: set_lock(book, target, part), self.custom_texts)

    @rule()
    def add_spell(self):
        self.apply_change(api.add_spell, self.custom_texts)

    @rule(index=indexes)
    def remove_spell(self, index):
        number = index % len(self.book.spells) + 1
        prefix = f"{self.book.spells[number - 1].id}/"
        custom_texts = {path: text for path, text in self.custom_texts.items() if not path.startswith(prefix)}
        self.apply_change(lambda book: api.remove_spell(book, number), custom_texts)

    @precondition(lambda self: self.undo_stack)
    @rule()
    def undo_change(self):
        self.book, self.custom_texts = api.undo(self.directory, pdf=False).book, self.undo_stack.pop()

    @invariant()
    def check_saved_book(self):
        book = api.load(self.directory)
        assert book == self.book
        assert set(self.custom_texts.values()) <= set(collect_texts(book).values())
        for linked_spells in list_spell_links(book).values():
            assert linked_spells.name == book.get_spell(linked_spells.spell_id).name
        for spell in book.spells:
            assert spell.secret.clues.keys() == {note.id for note in spell.marginalia}


class PlebeianBookMachine(BookMachine):
    system = "plebeian"


TestTokenBook, TestPlebeianBook = BookMachine.TestCase, PlebeianBookMachine.TestCase
TestTokenBook.settings = settings(max_examples=4, stateful_step_count=15, phases=[Phase.generate])
TestPlebeianBook.settings = settings(TestTokenBook.settings, max_examples=2)
pytest.mark.sweep(TestTokenBook)
