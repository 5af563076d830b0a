"""Text that depends on an edited field follows it, and no other text changes."""

import re
from copy import replace

import pytest
from book_edits import (
    apply_manual_edit,
    collect_texts,
    find_independent_number,
    find_note,
    get_sought_number,
    join_texts,
    list_notes,
    modify_saved_book,
)

from generator import api
from generator.content.library import get_core_library
from generator.editing.propagation import propagate_changes
from generator.generation.spans import extract_spans, find_edited_paths
from generator.model.book import Book
from generator.services.export import build_export_files
from generator.systems.ranks import RANKS
from generator.views import player

CUSTOM_EFFECT = "The target takes 2d6 cold damage."


def find_effect(matches_effect):
    """Return the id and the entry of an unconstrained built-in effect that has several levels."""
    return next(
        (f"{theme.id}/{effect.id}", effect)
        for theme in get_core_library().themes
        for effect in theme.effects
        if effect.levels[0] < effect.levels[1]
        and not any(entry.only or entry.tone or entry.requires for entry in (theme, effect))
        and matches_effect(effect)
    )


def generate_book_with_effect(effect_id, level):
    return api.book("levels", spells=1, effects=[effect_id], level=level)


def select_other_status(spell):
    return "fleeting" if spell.secret.status == "discontinued" else "discontinued"


def test_unedited_book_is_returned_unchanged(book):
    assert propagate_changes(book) is book


def test_propagation_is_idempotent(book):
    def modify_data(data):
        data["owners"].reverse()
        data["owners"][0]["year"] += 1
        data["patrons"][0]["name"] += " the Red"

    edited_book = apply_manual_edit(book, modify_data)
    assert propagate_changes(edited_book) == edited_book


def test_owner_rename_ignores_matching_word_in_spell_title(book):
    title = f"The {book.owners[0].surname} Gate"
    edited_book = api.edit(api.edit(book, 1, "name", title), "book", "owners.1.name", "Zed Quillon")
    assert edited_book.spells[0].name == title


def test_renamed_owner_signs_notes_with_new_initials(book):
    edited_book = api.edit(book, "book", "owners.1.name", "Zed Quillon")
    assert {note.signed.split()[0] for note in list_notes(edited_book) if note.owner == 1} == {"Z.Q."}


def test_rename_marks_only_the_name_as_edited(book):
    assert find_edited_paths(api.edit(book, "book", "owners.1.name", "Zed Quillon")) == {
        "owners/owner-1/name"
    }


@pytest.mark.parametrize("field", ["owners.1.name", "patrons.1.name"])
def test_rename_via_name_will_preserves_will_save_text(book, field):
    book = api.edit(book, 1, "save", "Will negates")
    renamed_twice = api.edit(api.edit(book, "book", field, "Will"), "book", field, "Voss")
    assert collect_texts(renamed_twice) == collect_texts(api.edit(book, "book", field, "Voss"))


def test_name_that_contains_old_name_is_inserted_once(book):
    name = book.patrons[0].name
    text = join_texts(api.edit(book, "book", "patrons.1.name", f"{name} the Red"))
    assert text.count(f"{name} the Red") == join_texts(book).count(name)


def test_reversed_owners_keep_their_notes(book):
    edited_book = apply_manual_edit(book, lambda data: data["owners"].reverse())
    old_notes, new_notes = (
        [(entry.owners[note.owner - 1].name, note.text, note.signed) for note in list_notes(entry)]
        for entry in (book, edited_book)
    )
    assert new_notes == old_notes


def test_swapped_patron_names_are_both_kept(book):
    first_name, second_name = (patron.name for patron in book.patrons[:2])

    def swap_names(data):
        data["patrons"][0]["name"], data["patrons"][1]["name"] = second_name, first_name

    swapped_names = {first_name: second_name, second_name: first_name}
    expected = [swapped_names.get(spell.patron, spell.patron) for spell in book.spells]
    assert [spell.patron for spell in apply_manual_edit(book, swap_names).spells] == expected


def test_mention_persists_after_a_manual_correction_of_its_field(book):
    corrected_book = api.edit(book, "stalker", "sender", f"Old {book.stalker.sender}")
    assert api.edit(corrected_book, "rival", "name", "Jo Quillon").stalker.sender.startswith(
        "Old Jo Quillon, "
    )


@pytest.mark.parametrize("field", ["nexus", "location", "title"])
def test_book_value_is_replaced_in_all_text(book, field):
    old_value = book.secret.nexus if field == "nexus" else getattr(book, field)
    first_edit = api.edit(book, "book", field, "Xanthe Quay")
    assert "Xanthe" not in join_texts(api.edit(first_edit, "book", field, old_value))


def test_new_location_is_propagated_to_its_mentions(book):
    assert book.location not in join_texts(api.edit(book, "book", "location", "Xanthe Quay"))


def test_nexus_replacement_clears_description(book):
    assert api.edit(book, "book", "nexus", "Xanthe Quay").secret.nexus_look == ""


def test_corrected_nexus_preserves_its_description(book):
    assert (
        api.edit(book, "book", "nexus", f"{book.secret.nexus}s").secret.nexus_look == book.secret.nexus_look
    )


def test_owner_year_edit_updates_signatures(book):
    edited_book = api.edit(book, "book", "owners.1.year", book.owners[0].year - 1)
    old_years, new_years = (
        [int(note.signed.split()[-1]) for note in list_notes(entry) if note.owner == 1]
        for entry in (book, edited_book)
    )
    assert new_years == [year - 1 for year in old_years]


def test_owner_year_edits_update_since_and_eras(book):
    def shift_years(data):
        for person in (data["compiler"], *data["owners"]):
            person["year"] -= 40

    old_years, new_years = (
        [
            year
            for spell in entry.spells
            for year in (spell.secret.since, *(era.year for era in spell.secret.history))
            if year
        ]
        for entry in (book, apply_manual_edit(book, shift_years))
    )
    assert new_years == [year - 40 for year in old_years]


def test_note_owner_reassignment_updates_signature(book):
    number, index = find_note(book, lambda note: note.owner != 1)
    edited_book = api.edit(
        api.edit(book, "book", "owners.1.name", "Zed Quillon"), number, f"marginalia.{index}.owner", 1
    )
    assert edited_book.spells[number - 1].marginalia[index - 1].signed.startswith("Z.Q. ")


def test_pronoun_changes_its_mentions(book):
    data = book.model_dump(mode="json")
    data["rival"] |= {"pronoun": "she", "look": "\ue010rival:they^\ue011She\ue012 limps."}
    book = extract_spans(Book.model_validate(data))
    assert apply_manual_edit(book, lambda data: data["rival"].update(pronoun="he")).rival.look == "He limps."


def test_level_sets_dc(book):
    assert api.edit(api.edit(book, 1, "level", 0), 1, "level", "6").spells[0].dc == 22


def test_level_preserves_an_edited_dc(book):
    edited_book = api.edit(book, 1, "dc", 31)
    assert api.edit(edited_book, 1, "level", (book.spells[0].level + 1) % 7).spells[0].dc == 31


def test_level_sets_damage():
    effect_id, effect = find_effect(
        lambda effect: "#damage#" in effect.text and "damage" not in effect.by_level
    )
    edited_book = api.edit(generate_book_with_effect(effect_id, effect.levels[0]), 1, "level", 6)
    assert "11d6" in edited_book.spells[0].effect


@pytest.mark.parametrize(("field", "expected"), [("range", "a city"), ("duration", "lasting")])
def test_level_sets_scaling_reach(field, expected):
    effect_id, effect = find_effect(lambda effect: getattr(effect, field) == "scales")
    book = generate_book_with_effect(effect_id, effect.levels[0])
    edited_book = apply_manual_edit(book, lambda data: data["spells"][0].update(level=6))
    assert getattr(edited_book.spells[0], field) == expected


def test_level_sets_slot_values_permanently():
    def has_plain_slot(effect):
        slots = list(effect.by_level.items())[:1]
        return any(
            f"#{slot}#" in effect.text and re.fullmatch(r"[a-z ]{9,}", values[-1]) for slot, values in slots
        )

    effect_id, effect = find_effect(has_plain_slot)
    edited_book = api.edit(
        generate_book_with_effect(effect_id, effect.levels[0]), 1, "level", effect.levels[1]
    )
    assert (
        next(iter(effect.by_level.values()))[-1] in api.edit(edited_book, 1, "name", "Mine").spells[0].effect
    )


def test_level_sets_stalker_hit_dice(book):
    number = book.get_page_number(book.stalker.over.spell_id)
    level = (book.spells[number - 1].level + 1) % 7
    assert api.edit(book, number, "level", level).stalker.stats.startswith(f"HD {2 + level},")


def test_level_raises_rank_of_rival_who_seeks_the_spell(book):
    assert RANKS[api.edit(book, get_sought_number(book), "level", 6).rival.rank].max_spell_level == 6


def test_hits_set_stalker_stats(book):
    assert "77 HP" in api.edit(book, "stalker", "hits", "77").stalker.stats


def test_arrival_sets_sign_times(book):
    assert api.edit(book, "stalker", "arrives", "100").stalker.signs[0].when == "75 days before"


def test_spell_name_is_propagated_to_entities(book):
    edited_book = api.edit(book, get_sought_number(book), "name", "My Name")
    assert book.rival.seeks.name not in join_texts(edited_book)


def test_rival_with_edited_speech_is_renamed_everywhere(book):
    book = api.edit(api.edit(book, "rival", "name", "Jo Xanthe"), "rival", "speech", "Mutters.")
    assert "Xanthe" not in join_texts(api.edit(book, "rival", "name", "Jo Quillon"))


def test_rival_with_edited_speech_stops_mentioning_removed_spell(book):
    number = get_sought_number(book)
    book = api.edit(api.edit(book, number, "name", "Xanthe"), "rival", "speech", "Mutters.")
    assert "Xanthe" not in join_texts(api.remove_spell(book, number))


def test_manual_status_removes_old_cause_from_key(book):
    spell = book.spells[0]
    edited_book = apply_manual_edit(
        book, lambda data: data["spells"][0]["secret"].update(status=select_other_status(spell))
    )
    assert spell.secret.cause not in join_texts(edited_book.spells[0])


def test_manual_status_can_be_exported_and_rerolled(book):
    status = select_other_status(book.spells[0])
    edited_book = apply_manual_edit(book, lambda data: data["spells"][0]["secret"].update(status=status))
    build_export_files(edited_book, "markdown", audience="gm")
    assert all(note.text for note in api.reroll(edited_book, 1, "marginalia").spells[0].marginalia)


def test_edited_status_gets_new_cause_and_notes(book):
    old_spell = book.spells[0]
    # The notes may omit the hint of a discontinued or obscure spell, but not of these statuses.
    status = "congested" if old_spell.secret.status == "fleeting" else "fleeting"
    spell = api.edit(book, 1, "status", status).spells[0]
    assert spell.secret.cause not in ("", old_spell.secret.cause)
    assert old_spell.secret.hint not in [note.text for note in spell.marginalia]
    assert any(spell.secret.hint in note.text for note in spell.marginalia)


def test_edited_status_preserves_locked_notes_without_their_evidence(book):
    locked_book = api.lock(book, 1, "marginalia")
    spell = api.edit(locked_book, 1, "status", select_other_status(book.spells[0])).spells[0]
    assert spell.marginalia == book.spells[0].marginalia
    assert spell.secret.evidence == {}


def test_change_report_lists_regenerated_fields(book, book_directory):
    status = select_other_status(book.spells[0])
    changes = api.change(book_directory, lambda entry: api.edit(entry, 1, "status", status)).changes
    assert re.match(r"Updated to match your edit: spell 1 \(marginalia, .*cause", changes[-1])


def test_print_reports_fields_updated_for_manual_edit(grimoire_in_process, stub_renderer, book_directory):
    modify_saved_book(book_directory, lambda data: data["spells"][0].update(effect=CUSTOM_EFFECT))
    assert "your edit: spell 1 (limit" in grimoire_in_process.run_process("print", book_directory).stderr


def test_note_edit_clears_tally_explanation_and_evidence(book):
    number, index = find_note(book, lambda note: note.tries)
    spell = api.edit(book, number, f"marginalia.{index}.text", "Never again.").spells[number - 1]
    note = spell.marginalia[index - 1]
    assert note.tries == 0
    assert spell.secret.clues[note.id] == "Your own note."
    assert note.id not in spell.secret.evidence


def test_edited_note_preserves_tally_that_it_states(book):
    number, index = find_note(book, lambda note: note.tries)
    attempt_count = book.spells[number - 1].marginalia[index - 1].tries
    edited_book = api.edit(book, number, f"marginalia.{index}.text", f"Tried it {attempt_count} times.")
    assert edited_book.spells[number - 1].marginalia[index - 1].tries == attempt_count


def test_lesson_edit_clears_evidence(book):
    index, note = next(pair for pair in enumerate(book.endnotes, 1) if pair[1].id.startswith("lesson"))
    edited_book = api.edit(book, "book", f"endnotes.{index}.text", "Buy milk.")
    assert edited_book.secret.evidence.keys() == book.secret.evidence.keys() - {note.id}


def test_rewritten_effect_is_printed_without_stats(book):
    spell = apply_manual_edit(book, lambda data: data["spells"][0].update(effect=CUSTOM_EFFECT)).spells[0]
    assert CUSTOM_EFFECT in [
        paragraph.text for paragraph in player.build_spell_page(spell, 1, stats=False).passages
    ]


def test_effect_rewrite_clears_limit_and_guise(book):
    spell = api.edit(book, 1, "effect", CUSTOM_EFFECT).spells[0]
    assert (spell.limit, spell.guise) == ("", "")


def test_rewritten_effect_preserves_an_edited_limit(book):
    assert (
        api.edit(api.edit(book, 1, "limit", "Mine."), 1, "effect", CUSTOM_EFFECT).spells[0].limit == "Mine."
    )


def test_corrections_of_rewritten_effect_propagate_to_summary(book):
    corrected_effect = CUSTOM_EFFECT.replace("damage", "harm")
    edited_book = api.edit(api.edit(book, 1, "effect", CUSTOM_EFFECT), 1, "effect", corrected_effect)
    assert edited_book.spells[0].summary == corrected_effect


def test_effect_correction_preserves_other_fields(book):
    effect = book.spells[0].effect.replace(" ", " very ", 1)
    assert api.edit(book, 1, "effect", effect).spells[0] == replace(book.spells[0], effect=effect)


def test_spell_deleted_from_file_leaves_no_reference(book):
    spell_id, index = book.rival.seeks.spell_id, get_sought_number(book) - 1
    edited_book = apply_manual_edit(book, lambda data: data["spells"].pop(index))
    assert spell_id not in collect_texts(edited_book).values()


@pytest.mark.parametrize(("field", "value"), [("name", " "), ("seeks.spell_id", "a/b")])
def test_invalid_rival_value_is_rejected(book, field, value):
    with pytest.raises(api.GrimoireError, match=f"rival.{field}"):
        api.edit(book, "rival", field, value)


def test_duplicated_note_is_assigned_unique_id(book):
    index = find_independent_number(book) - 1

    def copy_note(data):
        data["spells"][index]["marginalia"].append(data["spells"][index]["marginalia"][0])

    assert apply_manual_edit(book, copy_note).spells[index].marginalia[-1].id == "custom-1"


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("limmit", "Did you mean 'limit'"),
        ("marginalia", "such as 'marginalia.1'"),
        ("level", "valid integer"),
    ],
)
def test_invalid_edit_is_rejected(book, field, message):
    with pytest.raises(api.GrimoireError, match=message):
        api.edit(book, 1, field, "text")
