"""The GM's explanation of a spell's status, built from the facts that its notes state."""

lazy from collections.abc import Iterator

from generator.model.spell import TokenSpell
from generator.systems.token import odds as token_odds
from generator.text import english
from generator.views.displaced_notes import map_host_indexes
lazy from generator.model.book import Book
lazy from generator.model.evidence import Evidence, SignMeaning
lazy from generator.model.spell import Note
lazy from generator.systems.terms import Region

_MEANINGS: dict[SignMeaning, str] = {
    "busy": "busy",
    "dead": "no answer",
    "miscast": "a miscast",
}
_CIRCUMSTANCES = {None: "", True: " inside the old window", False: " outside the window"}
_CHANGES = {"clear": "clear again from", "crowded": "crowded from", "withdrawn": "withdrawn by"}
_QUOTED_WORD_COUNT = 4
_QUOTATION_PHRASE = "shows a crowd repeating this incantation"
_NEWS_PHRASES = {
    "clear": "shows the crowd leaving",
    "crowded": "shows this page’s leak drawing a crowd",
    "withdrawn": "shows this page’s condition ending",
}
_CLUE_PHRASES = {
    "cause": "shows the crowd",
    "withdrawal": "shows the patron leaving",
    "window": "gives the window",
    "price": "shows the price",
    "obscurity": "shows how few cast it",
}


def describe_note_location(book: Book, note_id: str) -> str | None:
    for number, spell in enumerate(book.spells, 1):
        if any(note.id == note_id for note in spell.marginalia):
            return f"page {number}"
    return "the last page" if any(note.id == note_id for note in book.endnotes) else None


def describe_history(spell: TokenSpell) -> str:
    """Return the states of the line with their years, or "" if it has always been clear."""
    eras = spell.secret.history
    if len(eras) < 2:
        return ""
    changes = [f"{_CHANGES[era.state]} {era.year}" for era in eras[1:]]
    return english.capitalize_first(", then ".join(changes)) + "."


def describe_evidence(spell: TokenSpell, book: Book | None) -> str:
    """Return the chain of evidence in one line, or "" if the notes' facts are not recorded."""
    notes = [(note, facts) for note in spell.marginalia if (facts := spell.secret.evidence.get(note.id))]
    trials = [(note, facts) for note, facts in notes if facts.kind == "trial"]
    reliable_notes = [
        (note, facts)
        for note, facts in trials
        if not book or not book.owners[note.owner - 1].secret.unreliability
    ]
    if not reliable_notes:
        return ""
    decisive_note, trial_facts = reliable_notes[-1]
    steps = [
        f"{_cite_note(spell, book, decisive_note)} had {trial_facts.hits} in {decisive_note.tries}"
        f"{_CIRCUMSTANCES[trial_facts.is_in_window]}{_describe_sign(spell, book, trial_facts)}"
    ]
    steps += [
        f"{_cite_note(spell, book, note)} {_CLUE_PHRASES[facts.kind]}"
        for note, facts in notes
        if facts.kind in _CLUE_PHRASES
    ]
    steps += [_describe_news(spell, book, note, facts) for note, facts in notes if facts.kind == "news"]
    steps += _iter_false_leads(book, [pair for pair in trials if pair not in reliable_notes])
    # The news has the year of the change that it shows.
    is_history_stated = len(spell.secret.history) == 2 and any(facts.state for _, facts in notes)
    return f"{'; '.join(steps)}. {'' if is_history_stated else describe_history(spell)}".strip()


def _describe_news(spell: TokenSpell, book: Book | None, note: Note, news: Evidence) -> str:
    citation = f"“{quote_first_words(note.text)}”, {_cite_note(spell, book, note)}"
    if not news.state:
        return f"{citation}, changes nothing"
    return f"but {citation}, {_QUOTATION_PHRASE if note.lead_in else _NEWS_PHRASES[news.state]}"


def quote_first_words(text: str) -> str:
    words = text.split(" ")
    return (
        " ".join(words[:_QUOTED_WORD_COUNT]).rstrip(".,;:!?") + "…"
        if len(words) > _QUOTED_WORD_COUNT
        else text
    )


def _cite_note(spell: TokenSpell, book: Book | None, note: Note) -> str:
    """Return the note's signature, with its page if that is not the spell's."""
    host_index = (
        map_host_indexes(book.spells).get((spell.id, note.id)) if book and note.is_displaced else None
    )
    return note.signed if host_index is None else f"{note.signed} (page {host_index + 1})"


def _describe_sign(spell: TokenSpell, book: Book | None, trial: Evidence) -> str:
    if not book:
        return ""
    patron = book.get_patron(spell)
    for meaning, sign in patron.secret.line_signs.items():
        if sign.id == trial.sign_id:
            location = describe_note_location(book, f"lesson-{patron.id}-{meaning}")
            source = f"see {location}" if location else "by elimination"
            return f", with {sign.forms[0]} ({_MEANINGS[meaning]}, {source})"
    return ""


def _iter_false_leads(book: Book | None, trials: list[tuple[Note, Evidence]]) -> Iterator[str]:
    location = book and describe_note_location(book, "exposure")
    for note, _ in trials:
        yield f"{note.signed} is unreliable" + (f" ({location})" if location else "")


def describe_first_casting(spell: TokenSpell, region: Region) -> str:
    """Return what a player learns by casting the spell once."""
    secret = spell.secret
    signs = secret.line_signs
    clear_line = f"a miss brings {signs['miscast']}"
    if secret.status == "discontinued":
        return f"Only {signs['dead']}."
    if secret.status == "fleeting":
        return f"Outside the window, only {signs['dead']}. Inside it, {clear_line}."
    if secret.status != "congested":
        return english.capitalize_first(clear_line) + (
            ". Success risks the price." if secret.status == "dangerous" else "."
        )
    percent = 100 - token_odds.get_connect_percent(spell.compute_threshold(region))
    voices = f"a voice: “{secret.crosstalk}”" if secret.crosstalk else "other voices"
    return f"{'Always' if percent == 100 else f'{percent} times in 100'}, {signs['busy']}, and {voices}."
