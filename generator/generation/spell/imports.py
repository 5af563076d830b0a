"""Selects among the spells of an `--import` file, and copies one's text into a spell's fields unexpanded."""

import textwrap
from collections import Counter
from itertools import zip_longest
from typing import Any
lazy from collections.abc import Sequence

from generator.errors import GrimoireError
from generator.generation.spell import motifs
from generator.generation.world import resolve_subjects
from generator.model.imported_spell import (
    RULING_LABEL,
    STAT_LABELS,
    ImportDetails,
    ImportedSpell,
    LabelledText,
)
from generator.systems import import_rulings
from generator.systems.token.odds import get_dc
from generator.text.english import split_sentences
lazy from generator.generation.context import GenerationContext

# The parts of an imported spell that come from its file, and are never generated.
IMPORTED_PARTS = ("name", "effect", "drawback")
_MAX_SUMMARY_LENGTH = 160


def filter_by_level(context: GenerationContext, spells: Sequence[ImportedSpell]) -> list[ImportedSpell]:
    """Return the spells that the options allow. A spell without a level suits any range."""
    levels = context.options.allowed_levels if context.system.has_levels else range(7)
    if allowed_spells := [
        spell
        for spell in spells
        if spell.level is None or import_rulings.get_casting_level(spell.level) in levels
    ]:
        return allowed_spells
    raise GrimoireError(
        f"{context.options.import_file}: no spell has a level from {levels[0]} to {levels[-1]}, "
        "as --level or --party-level requires"
    )


def select_spells(
    context: GenerationContext, spells: Sequence[ImportedSpell], count: int
) -> tuple[ImportedSpell, ...]:
    """Return at most `count` spells. The result does not depend on the order of `spells`.

    It prefers spells on the requested subjects, then those that are not avoided, then distinct names.
    """
    subjects = set(resolve_subjects(context.library, context.options.subjects))
    name_counts: Counter[str] = Counter()

    def compute_rank(spell: ImportedSpell) -> tuple[bool, bool, int]:
        name_counts[spell.name] += 1
        is_off_subject = bool(subjects) and subjects.isdisjoint(motifs.list_subjects(context.library, spell))
        return is_off_subject, spell.effect_id in context.avoided, name_counts[spell.name]

    shuffled_spells = context.create_generator("imports").shuffle_items(sorted(spells, key=ascii))
    return tuple(sorted(shuffled_spells, key=compute_rank)[:count])


def list_main_subjects(context: GenerationContext) -> list[str]:
    """Return the commonest subject of the selected spells, or nothing if none has one."""
    subject_counts = Counter(
        subject
        for spell in context.imported_spells
        for subject in motifs.list_subjects(context.library, spell)
    )
    return [subject for subject, _ in subject_counts.most_common(1)]


def get_level(context: GenerationContext, spell: ImportedSpell) -> int:
    """Return the level at which `spell` is cast. Without one in the file, it is the allowed level nearest to 1."""
    level, allowed_levels = import_rulings.get_casting_level(spell.level), context.options.allowed_levels
    return min(max(level, allowed_levels[0]), allowed_levels[-1]) if spell.level is None else level


def build_fields(context: GenerationContext, spell: ImportedSpell) -> dict[str, Any]:
    """Return the fields of IMPORTED_PARTS. Text for which the system has no field goes into `imported`."""
    stats = {field: getattr(spell, field) for field in STAT_LABELS}
    extra_stats, extra_paragraphs = {}, {"At higher levels": spell.higher_levels}
    system_fields: dict[str, Any]
    if context.system.has_levels:
        level = get_level(context, spell)
        summary = _summarize_description(spell.description)
        system_fields = stats | {"level": level, "dc": get_dc(level), "summary": summary}
        system_fields |= {"guise": "", "drawback": spell.drawback}
        for cost, use_texts in enumerate(zip_longest(spell.costs, spell.rulings, fillvalue=""), 1):
            extra_paragraphs[f"Cost {cost}"] = " ".join(use_texts).strip()
        extra_paragraphs[RULING_LABEL] = spell.ruling
    else:
        ruling = spell.ruling or ("" if spell.costs else import_rulings.format_cost_ruling(spell.level))
        system_fields = {"costs": spell.costs, "rulings": spell.rulings, "ruling": ruling}
        extra_stats = {STAT_LABELS[field]: text for field, text in stats.items()}
        extra_paragraphs["Drawback"] = spell.drawback
    return system_fields | {
        "name": spell.name,
        "effect": spell.description,
        "limit": spell.limit,
        "theme_id": spell.theme_id,
        "effect_id": spell.effect_id,
        "subject": spell.school or spell.name,
        "subjects": motifs.list_subjects(context.library, spell),
        "plate": motifs.select_plate(context.library, spell),
        "imported": ImportDetails(
            level=spell.level,
            school=spell.school,
            components=spell.components,
            stats=_list_labelled_texts(extra_stats),
            paragraphs=_list_labelled_texts(extra_paragraphs),
        ),
    }


def _list_labelled_texts(texts_by_label: dict[str, str]) -> tuple[LabelledText, ...]:
    return tuple(LabelledText(label=label, text=text) for label, text in texts_by_label.items() if text)


def _summarize_description(description: str) -> str:
    """Return the leading sentences that fit the key's table, or else the leading words."""
    first_sentence, *other_sentences = split_sentences(" ".join(description.split()))
    summary = textwrap.shorten(first_sentence, _MAX_SUMMARY_LENGTH, placeholder="…")
    for sentence in other_sentences if summary == first_sentence else ():
        if len(summary) + len(sentence) >= _MAX_SUMMARY_LENGTH:
            break
        summary += f" {sentence}"
    return summary
