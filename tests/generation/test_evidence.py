"""Statuses can be deduced from what the notes say, and not from their layout or from keywords."""

import re
from collections import Counter
from itertools import combinations

import pytest
from sample_books import list_default_books

from generator import api
from generator.content.library import get_core_library
from generator.content.schema import tables
from generator.content.schema.origin import Origin
from generator.content.schema.premise import Premise
from generator.systems.token import odds
from generator.text import english
from generator.views.displaced_notes import list_page_notes

WORKING_STATUSES = ("obscure", "fleeting", "dangerous")
STATUSES_BY_STATE = {"clear": "obscure", "crowded": "congested", "withdrawn": "discontinued"}


def list_stated_facts(book):
    """Return what the players can read: (page, note, facts) for each note that states anything."""
    pages = [(spell, spell.marginalia, spell.secret.evidence) for spell in book.spells]
    return [
        (spell, note, facts)
        for spell, notes, evidence in (*pages, (None, book.endnotes, {}))
        for note in notes
        if (facts := evidence.get(note.id) or book.secret.evidence.get(note.id))
    ]


def deduce_statuses(book):
    """Deduce each status from the stated facts, with no access to any status, history or sign table."""
    stated_facts = list_stated_facts(book)
    exposed_ids = {facts.subject_id for _, _, facts in stated_facts if facts.kind == "exposure"}
    known_sign_meanings = {
        (facts.subject_id, facts.sign_id): facts.meaning
        for _, _, facts in stated_facts
        if facts.kind == "lesson"
    }
    statuses = []
    for spell in book.spells:
        notes = [(note, facts) for page, note, facts in stated_facts if page is spell]
        trials = [
            (int(note.signed.split()[-1]), facts)
            for note, facts in notes
            if facts.kind == "trial" and book.owners[note.owner - 1].id not in exposed_ids
        ]
        trial_year, latest_trial = max(trials, key=lambda trial: trial[0])
        expected_meaning = known_sign_meanings.get((spell.patron_id, latest_trial.sign_id), "miscast")
        subject_ids = {spell.id, *(facts.subject_id for _, facts in notes if facts.kind == "setup")}
        new_states = [
            facts.state
            for _, note, facts in stated_facts
            if facts.state and facts.subject_id in subject_ids and int(note.signed.split()[-1]) > trial_year
        ]
        if new_states:
            statuses.append(STATUSES_BY_STATE[new_states[0]])
        elif expected_meaning == "miscast":
            statuses.append("dangerous" if any(facts.kind == "price" for _, facts in notes) else "obscure")
        elif expected_meaning == "busy":
            statuses.append("congested")
        else:
            has_window = any(facts.kind == "window" for _, facts in notes)
            is_shut = has_window and latest_trial.is_in_window is False
            statuses.append("fleeting" if latest_trial.hits or is_shut else "discontinued")
    return statuses


def list_statuses(book):
    return [spell.secret.status for spell in book.spells]


@pytest.mark.parametrize("book_count", [30, pytest.param(1_000, marks=pytest.mark.sweep)])
def test_solver_deduces_every_status(book_count):
    assert [
        book.seed for book in list_default_books(book_count) if deduce_statuses(book) != list_statuses(book)
    ] == []


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
@pytest.mark.parametrize(
    "options", [{"setting": "fantasy"}, {"tone": "wry"}, {"spells": 2}, {"working": 0}, {"level": 6}]
)
def test_solver_deduces_statuses_with_other_options(difficulty, options):
    books = [api.book(f"options {index}", difficulty=difficulty, **options) for index in range(3)]
    assert list(map(deduce_statuses, books)) == list(map(list_statuses, books))


def test_note_text_contains_its_stated_facts():
    for book in list_default_books(30):
        forms = {sign.id: sign.forms for patron in book.patrons for sign in patron.secret.line_signs.values()}
        for _, note, facts in list_stated_facts(book):
            text = note.text.lower()
            if facts.sign_id:
                assert any(form.lower() in text for form in forms[facts.sign_id]), note
            if facts.kind == "trial":
                assert english.format_number_word(note.tries) in text, note
            if facts.hits:
                assert english.format_number_word(facts.hits) in text, note


def get_era(spell, note):
    year = int(note.signed.split()[-1])
    return next(era for era in reversed(spell.secret.history) if era.year <= year)


def test_notes_are_consistent_with_spell_status_at_note_date():
    expected_states = {
        "crosstalk": "crowded",
        "cause": "crowded",
        "withdrawal": "withdrawn",
        "success": "clear",
    }
    for book in list_default_books(30):
        for spell, note, facts in list_stated_facts(book):
            if facts.kind in expected_states:
                assert get_era(spell, note).state == expected_states[facts.kind], note


def test_reliable_trials_succeed_at_the_true_odds():
    observed_count = expected = 0
    for book in list_default_books(30):
        for spell, note, facts in list_stated_facts(book):
            owner = book.owners[note.owner - 1].secret
            is_current = facts.kind == "trial" and get_era(spell, note) == spell.secret.history[-1]
            if is_current and not owner.unreliability and spell.secret.status != "fleeting":
                threshold = spell.compute_threshold(facts.region or "urban")
                connect_percent = odds.get_status_connect_percent(spell.secret.status, threshold)
                expected += (
                    note.tries * connect_percent * odds.get_cast_percent(spell.dc, owner.bonus) / 10_000
                )
                observed_count += facts.hits
    assert observed_count == pytest.approx(expected, rel=0.12)


def test_working_spells_often_have_notes_about_crowds():
    spells = [
        spell
        for book in list_default_books(30)
        for spell in book.spells
        if spell.secret.status != "congested"
    ]
    crosstalk_count = sum(
        any(facts.kind == "crosstalk" for facts in spell.secret.evidence.values()) for spell in spells
    )
    assert crosstalk_count / len(spells) > 0.15


def test_page_has_at_most_two_notes_about_a_crowd():
    explanations = {"The crowd on the line, overheard.", "A crowd that has since left the line."}
    for book in list_default_books(30):
        for spell in book.spells:
            crowd_notes = [note for note in spell.marginalia if spell.secret.clues[note.id] in explanations]
            # A past crowd may have one overheard voice, and the clue to its cause.
            assert len(crowd_notes) <= 2


def test_window_note_appears_on_fleeting_and_discontinued_pages():
    statuses = Counter(
        spell.secret.status
        for book in list_default_books(30)
        for spell, _, facts in list_stated_facts(book)
        if facts.kind == "window"
    )
    assert statuses.keys() == {"fleeting", "discontinued"}


def test_trial_text_contains_its_circumstance():
    trials = [
        (spell, note, facts)
        for book in list_default_books(30)
        for spell, note, facts in list_stated_facts(book)
        if facts.is_in_window is not None
    ]
    assert trials
    for spell, note, facts in trials:
        window_ids = {era.window_id for era in spell.secret.history}
        windows = get_core_library().get_entry("origins", spell.origin, Origin).windows
        window = next(window for window in windows if window.key in window_ids)
        assert note.text.endswith(
            english.convert_quotes(window.inside if facts.is_in_window else window.outside)
        )


@pytest.mark.parametrize(("difficulty", "expected_count"), [("easy", 0), ("normal", 1), ("hard", 1)])
def test_difficulty_determines_unreliable_owner_count(difficulty, expected_count):
    owners = api.book("unreliable", difficulty=difficulty).owners
    assert sum(owner.secret.unreliability is not None for owner in owners) == expected_count


@pytest.mark.parametrize(("difficulty", "expected_count"), [("easy", 0), ("normal", 2)])
def test_patrons_share_signs_with_different_meanings(difficulty, expected_count):
    first_signs, second_signs = (
        patron.secret.line_signs for patron in api.book("signs", difficulty=difficulty).patrons
    )
    shared_meanings = [meaning for meaning, sign in second_signs.items() if sign in first_signs.values()]
    assert len(shared_meanings) == expected_count
    assert [meaning for meaning in shared_meanings if first_signs[meaning] == second_signs[meaning]] == []


def test_latest_trial_is_sometimes_unreliable():
    last_owners = [
        book.owners[[note for note in spell.marginalia if note.tries][-1].owner - 1]
        for book in list_default_books(30)
        for spell in book.spells
    ]
    assert sum(bool(owner.secret.unreliability) for owner in last_owners) / len(last_owners) > 0.05


def test_causes_agree_with_threshold_date_and_subject():
    causes = {cause.id: cause for cause in get_core_library().get_table(tables.CAUSES)}
    for book in list_default_books(30):
        for spell in (spell for spell in book.spells if spell.secret.status == "congested"):
            cause = causes[spell.secret.cause_id]
            assert (cause.since or 0) <= spell.secret.since <= (cause.until or 9_999)
            assert cause.size != "vast" or spell.compute_threshold("urban") <= 31
            assert not cause.subjects or set(cause.subjects) & {*spell.subjects, *book.subjects}
            assert spell.secret.competing == (cause.size != "few")


def test_plebeian_notes_contain_a_clue_to_a_hidden_rule():
    for spell in api.book("hidden", system="plebeian").spells:
        assert spell.secret.discovery
        assert "Points to the hidden rule." in spell.secret.clues.values()


def extract_layout_features(book, page_number):
    """Return what is visible without reading: hands, order, dates, note count, corrections and tally strokes."""
    notes = list_page_notes(book.spells)[page_number - 1]
    owner_count = len(book.owners)
    features = [
        page_number,
        len(notes),
        book.spells[page_number - 1].correction is not None,
        owner_count,
        sum(note.tries > 0 for note in notes),
        sum(note.tries for note in notes),
    ]
    features += [
        sum(note.owner == number for note in notes) for number in (1, 2, 3, owner_count - 1, owner_count)
    ]
    for note in (*notes, *[None] * 9)[:9]:
        features += [note.owner, owner_count - note.owner, note.tries] if note else [0, -1, -1]
    return features


def train_layout_classifier(get_label):
    from sklearn.ensemble import RandomForestClassifier

    pages = [(book, number) for book in list_default_books(300) for number in range(1, 10)]
    classifier = RandomForestClassifier(200, min_samples_leaf=5, random_state=0)
    return classifier.fit(
        [extract_layout_features(*page) for page in pages], [get_label(*page) for page in pages]
    )


@pytest.mark.sweep
def test_layout_does_not_predict_status():
    def get_status(book, number):
        return book.spells[number - 1].secret.status

    pages = [(book, number) for book in list_default_books(100, start=300) for number in range(1, 10)]
    labels = [get_status(*page) for page in pages]
    accuracy = train_layout_classifier(get_status).score(
        [extract_layout_features(*page) for page in pages], labels
    )
    baseline_accuracy = Counter(labels).most_common(1)[0][1] / len(labels)
    print(f"Status from layout: {accuracy:.1%}; commonest guess: {baseline_accuracy:.1%}")
    assert accuracy <= baseline_accuracy + 0.05


@pytest.mark.sweep
def test_layout_does_not_predict_the_rival_target_spell():
    def is_sought(book, number):
        return book.spells[number - 1].id == book.rival.seeks.spell_id

    classifier, books = train_layout_classifier(is_sought), list_default_books(300, start=300)
    hit_count = 0
    for book in books:
        scores = classifier.predict_proba([extract_layout_features(book, number) for number in range(1, 10)])[
            :, 1
        ]
        hit_count += is_sought(book, scores.argmax() + 1)
    print(f"Sought page from layout: {hit_count / len(books):.1%}; chance: {1 / 9:.1%}")
    assert hit_count / len(books) <= 1 / 9 + 0.05


@pytest.mark.sweep
@pytest.mark.parametrize(
    "positive_statuses", [("congested",), WORKING_STATUSES], ids=["congested", "working"]
)
def test_no_rule_of_one_or_two_words_predicts_status(positive_statuses):
    """Each set of pages is a bit mask. A rule is a word, or two joined by AND, OR or AND NOT, or its negation."""
    spells = [spell for book in list_default_books(400) for spell in book.spells]
    masks = Counter()
    for index, spell in enumerate(spells):
        for word in set(re.findall(r"[a-z]+", " ".join(note.text for note in spell.marginalia).lower())):
            masks[word] |= 1 << index
    positive_mask = sum(
        1 << index for index, spell in enumerate(spells) if spell.secret.status in positive_statuses
    )
    positive_count = positive_mask.bit_count()

    def compute_balanced_accuracy(mask):
        true_rate = (mask & positive_mask).bit_count() / positive_count
        false_rate = (mask & ~positive_mask).bit_count() / (len(spells) - positive_count)
        return 0.5 + abs(true_rate - false_rate) / 2

    words = sorted(masks, key=lambda word: -masks[word].bit_count())[:500]
    accuracy, *rule = max(
        (compute_balanced_accuracy(mask), first_word, second_word)
        for first_word, second_word in combinations(words, 2)
        for left, right in [(masks[first_word], masks[second_word])]
        for mask in (left, right, left & right, left | right, left & ~right, right & ~left)
    )
    print(f"Best rule for {positive_statuses}: {rule}, {accuracy:.1%}")
    assert accuracy <= 0.75


def test_count_of_one_has_a_singular_verb():
    texts = [
        note.text
        for book in list_default_books(30)
        for _, note, facts in list_stated_facts(book)
        if facts.hits == 1
    ]
    assert [text for text in texts if re.search(r"\b[Oo]ne (were|are|have)\b", text)] == []


def test_confined_owner_reports_clues_as_hearsay():
    library = get_core_library()
    premise = max(
        library.list_entries("premises", Premise),
        key=lambda premise: (premise.only == "modern", sum(owner.confined for owner in premise.owners[1:])),
    )
    prefixes = tuple(
        english.convert_quotes(line.text).partition("#")[0] for line in library.get_table(tables.HEARSAY)
    )
    books = [api.book(f"confined {index}", premise=premise.id, spells=20) for index in range(2)]
    notes = [
        note
        for book in books
        for _, note, facts in list_stated_facts(book)
        if premise.owners[note.owner - 1].confined and facts.kind in ("cause", "withdrawal", "window")
    ]
    assert notes
    assert [note.text for note in notes if not note.text.startswith(prefixes)] == []
