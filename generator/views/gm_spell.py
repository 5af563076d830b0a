"""The GM's view of one spell: its public text and its GM-only fields."""

from generator.model.spell import TokenSpell
from generator.systems.plebeian import toll
from generator.systems.token import odds as token_odds
from generator.text import english
from generator.views import evidence, player
from generator.views.document import (
    Emblem,
    Paragraph,
    ParagraphKey,
    Section,
    build_labelled_paragraphs,
    format_numbered_texts,
)
lazy from generator.model.book import Book
lazy from generator.model.spell import Spell
lazy from generator.systems.terms import Region
lazy from generator.views.document import Block

REGIONS: tuple[Region, ...] = ("urban", "rural", "nexus")
_LEAD_LABELS = {"congested": "Workaround", "discontinued": "To revive it", "dangerous": "Remedy"}
CONGESTION_RULING = (
    f"A workaround adds {token_odds.PARTIAL_REMEDY_MODIFIER} to the threshold while it holds. "
    "Once the line is cleared, the spell needs no check."
)


def get_connect_percent(spell: TokenSpell, region: Region) -> int:
    return token_odds.get_status_connect_percent(spell.secret.status, spell.compute_threshold(region))


def build_spell_section(spell: Spell, book: Book | None = None, *, is_compact: bool = False) -> Section:
    """Without a `book`, the section also has what a book gives elsewhere: the rite, the patron and the notes.

    A compact section omits the rules and the rite, which are on the players' page, and summarizes the notes.
    """
    number, is_standalone = book and book.get_page_number(spell.id), book is None
    blocks: list[Block] = [Paragraph(player.format_stat_line(spell), role="stats")]
    if isinstance(spell, TokenSpell):
        blocks += _build_status_paragraphs(spell, book)
    blocks += build_labelled_paragraphs(("Hidden rule", spell.secret.discovery))
    # A book saved in format 1 has no recorded evidence, and keeps all the text that its key had.
    has_evidence = isinstance(spell, TokenSpell) and bool(spell.secret.evidence)
    if not is_standalone and not (is_compact and has_evidence):
        blocks += _build_note_paragraphs(spell, quotes_full_text=False)
    rules = [entry for entry in player.build_rules_paragraphs(spell) if entry.key != "taint"]
    rite = player.build_rite_paragraphs(spell) + build_labelled_paragraphs(("Incantation", spell.incantation))
    if not book:
        blocks += [*rules, *rite, *build_labelled_paragraphs(("Times", _describe_casting_times(spell)))]
        blocks += [*_build_patron_paragraphs(spell), *_build_note_paragraphs(spell, quotes_full_text=True)]
    elif not (is_compact and has_evidence):
        blocks += rules if is_compact and spell.secret.discovery else [*rules, *rite]
    return Section(
        f"{number}. {spell.name}" if number else spell.name,
        tuple(blocks),
        spell.patron if is_compact and has_evidence else f"{spell.patron}, {spell.epithet}",
        f"spell-{number}" if number else "",
        Emblem(spell.seal, spell.patron, spell.name) if is_standalone else None,
    )


def _build_status_paragraphs(spell: TokenSpell, book: Book | None) -> list[Paragraph]:
    secret = spell.secret
    lead, remedy, is_congested = secret.lead, secret.remedy, secret.status == "congested"
    if is_congested and not secret.competing and not remedy:
        lead, remedy = "", lead
    congestion_key: ParagraphKey | None = "availability" if is_congested else None
    return [
        Paragraph(_describe_verdict(spell, book), secret.status.capitalize(), "verdict", key=congestion_key),
        *build_labelled_paragraphs(
            (
                "Evidence",
                evidence.describe_evidence(spell, book) if book else evidence.describe_history(spell),
                "availability",
            ),
            (
                "Cast once",
                evidence.describe_first_casting(spell, book.options.region if book else "urban"),
                "availability",
            ),
            (_LEAD_LABELS.get(secret.status, "Lead"), lead, congestion_key),
            ("To clear the line", remedy, "availability"),
            ("Congestion", CONGESTION_RULING * (is_congested and not book), "availability"),
        ),
    ]


def _build_patron_paragraphs(spell: Spell) -> list[Paragraph]:
    paragraphs = build_labelled_paragraphs(
        ("Agenda", spell.secret.agenda, "patron_motive"), ("Trace", spell.secret.trace, "patron_motive")
    )
    if not isinstance(spell, TokenSpell):
        return [*paragraphs, Paragraph(_describe_expected_tolls(), "Expected Toll", key="expected_toll")]
    line_signs = " ".join(
        f"{meaning.capitalize()}: {sign}." for meaning, sign in spell.secret.line_signs.items()
    )
    return [
        *paragraphs,
        Paragraph(format_numbered_texts(spell.secret.signs), "Signs of Taint"),
        Paragraph(line_signs, "Signs of the line", key="availability"),
    ]


def _describe_expected_tolls() -> str:
    expectations = {cost: toll.compute_expectation(cost) for cost in toll.COSTS}
    expectation_text = "; ".join(
        f"Cost {cost}: {mean.toll:g} ({mean.complications:.2f})" for cost, mean in expectations.items()
    )
    return f"{expectation_text}. In brackets, the complications to expect on d6s, starting from no Toll."


def _format_threshold(spell: TokenSpell, region: Region, *, with_percent: bool) -> str:
    threshold = spell.compute_threshold(region)
    if with_percent:
        return token_odds.format_threshold(threshold)
    return str(threshold) if token_odds.get_connect_percent(threshold) else "never"


def _describe_verdict(spell: TokenSpell, book: Book | None) -> str:
    secret = spell.secret
    if secret.status != "congested":
        rule = {
            "discontinued": "It never connects.",
            "fleeting": "No check inside its window, and dead outside it.",
            "dangerous": "No check, but it has a hidden price.",
        }.get(secret.status, "No check: it works as printed.")
        return f"{rule} {secret.cause}".strip()
    modifiers = [f"{secret.activity} patron"] * (secret.activity != "neither") + [
        "competing casts"
    ] * secret.competing
    thresholds = ", ".join(
        f"{'elsewhere' if region == 'none' else region} {_format_threshold(spell, region, with_percent=not book)}"
        for region in (*REGIONS, "none")
    )
    suffix = f", with {english.join_words(modifiers)}" if modifiers else ""
    return f"{secret.cause} Thresholds{suffix}: {thresholds}.".strip()


def _describe_casting_times(spell: Spell) -> str:
    if not isinstance(spell, TokenSpell):
        return ""
    memorising_time_text = (
        f"{token_odds.get_memorising_minutes(spell.level)} minutes" if spell.level else "a moment"
    )
    ritual_minutes = token_odds.get_ritual_minutes(spell.level, spell.time)
    return f"Ritual, {ritual_minutes} minutes; memorising, {memorising_time_text}."


def _build_note_paragraphs(spell: Spell, *, quotes_full_text: bool) -> list[Paragraph]:
    paragraphs = []
    for note in spell.marginalia:
        quote = note.text if quotes_full_text else evidence.quote_first_words(note.text)
        paragraphs.append(
            Paragraph(f"“{quote}” {spell.secret.clues.get(note.id, '')}".strip(), note.signed, "item")
        )
    return paragraphs
