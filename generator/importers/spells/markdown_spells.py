"""Spells from Markdown: tables with a row for each spell, or a heading for each spell."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from generator.errors import GrimoireError, log_notice
from generator.importers.source import SourceFile
from generator.importers.spells import fields
from generator.importers.spells.fields import SpellRow
from generator.importers.spells.levels import split_level_phrase
from generator.importers.spells.markdown_outline import (
    SOFT_BREAK,
    Block,
    Section,
    Table,
    join_blocks,
    parse_sections,
)
from generator.importers.spells.tables import convert_table

MAX_MARKDOWN_LENGTH, MAX_MARKDOWN_LINES = 3_000_000, 100_000
# Inline syntax dominates the time that parsing takes.
MAX_BRACKETS, MAX_EMPHASIS_MARKERS = 30_000, 200_000
# If this share of the headings at the spells' depth have stats, the others are not spells.
_STATS_SHARE = 0.9
_MAX_SUBTITLE_LENGTH = 120
_LABELLED_LINE = re.compile(r"([^\W\d][\w /]{0,24}):(?: *::)? *(.*)")
_INLINE_LABEL = re.compile(r"(?:[,;.|·•] | [|·•] )(?=([A-Z][A-Za-z ]{1,20}):)")
_LINE_ENDING = re.compile(f"([\n{SOFT_BREAK}])")
_SCHOOL = re.compile(r"[\s,:–—-]*([^\W\d]*)[\s,]*(?:\([^()]*\))?")


class _Entry(NamedTuple):
    """A section, divided into the values of its leading stat lines and its remaining blocks."""

    section: Section
    stats: dict[str, str]
    blocks: list[Block]


def read_markdown_rows(source: SourceFile) -> Iterator[SpellRow]:
    for unit, count, limit in (
        ("characters", len(source.text), MAX_MARKDOWN_LENGTH),
        ("lines", source.text.count("\n"), MAX_MARKDOWN_LINES),
        ("opening brackets", source.text.count("["), MAX_BRACKETS),
        ("emphasis markers", source.text.count("*") + source.text.count("_"), MAX_EMPHASIS_MARKERS),
    ):
        if count > limit:
            raise GrimoireError(f"{source.path}: has {count:,} {unit}. The limit for Markdown is {limit:,}.")
    sections = parse_sections(source.text)
    entries = [_split_stats(section) for section in sections if section.depth]
    table_rows = list(_iter_table_rows(sections, source))
    stats_count = sum(bool(entry.stats) for entry in entries)
    if table_rows and stats_count * 2 < len(table_rows):
        yield from table_rows
    elif entries:
        yield from _iter_heading_rows(entries, source)


def _iter_table_rows(sections: list[Section], source: SourceFile) -> Iterator[SpellRow]:
    lines = source.text.split("\n")
    for section in sections:
        for table in section.tables:
            if fields.has_required_columns(table[0][1]):
                for row in convert_table(_restore_extra_cells(table, lines), source.path):
                    yield row._replace(values=_get_heading_level(section) | dict(row.values))


def _restore_extra_cells(table: Table, lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Markdown discards the cells beyond the header's count, which would truncate a text that contains `|`."""
    for line_number, cells in table:
        source_cells = re.split(r"(?<!\\)\|", lines[line_number - 1].strip("> \t").removeprefix("|"))
        yield line_number, cells + [cell for cell in source_cells[len(cells) :] if cell.strip()]


def _get_heading_level(section: Section) -> dict[str, str]:
    return {"level": str(phrase[0])} if (phrase := split_level_phrase(section.title)) else {}


def _iter_heading_rows(entries: list[_Entry], source: SourceFile) -> Iterator[SpellRow]:
    spell_depth = _select_spell_depth(entries)
    peer_entries = [
        entry for entry in entries if entry.section.depth == spell_depth and not _is_level_group(entry)
    ]
    requires_stats = sum(bool(entry.stats) for entry in peer_entries) >= _STATS_SHARE * len(peer_entries)
    spell_entries: list[_Entry] = []
    ancestors: list[Section] = []
    non_spell_sections: list[Section] = []
    current_entry: _Entry | None = None
    for entry in entries:
        section = entry.section
        ancestors = [ancestor for ancestor in ancestors if ancestor.depth < section.depth]
        is_peer = section.depth == spell_depth and not _is_field_heading(section)
        is_group = _is_level_group(entry)
        if len(entry.stats) > 1 or (is_peer and not is_group and (entry.stats or not requires_stats)):
            inherited_stats = next(filter(None, map(_get_heading_level, [section, *reversed(ancestors)])), {})
            spell_entries.append(current_entry := entry._replace(stats=inherited_stats | entry.stats))
        elif section.depth < spell_depth or is_group:
            current_entry = None
        else:
            non_spell_sections += [section] * is_peer
            if current_entry:
                _append_subsection(current_entry, section)
        ancestors.append(section)
    if non_spell_sections:
        log_notice(
            f"{source.path}: a heading without stat lines is read as part of the preceding spell, if any: "
            + ", ".join(
                f"{section.title[:40]!r} (line {section.line_number})" for section in non_spell_sections[:5]
            )
            + f" and {len(non_spell_sections) - 5} more" * (len(non_spell_sections) > 5)
        )
    for section, stats, blocks in spell_entries:
        description = f"{stats.get('description', '')}\n\n{join_blocks(blocks)}"
        yield SpellRow(
            f"line {section.line_number}", stats | {"name": section.title, "description": description}
        )


def _is_level_group(entry: _Entry) -> bool:
    """Return whether the heading is like "3rd Level Spells", and not like "Fireball (3rd level)"."""
    phrase = split_level_phrase(entry.section.title)
    return phrase is not None and not entry.stats and not phrase[1].endswith(("(", ", ", "- ", "– ", "— "))


def _is_field_heading(section: Section) -> bool:
    return fields.find_field(section.title) in ("description", "higher_levels")


def _select_spell_depth(entries: list[_Entry]) -> int:
    """Return the depth with the most headings that have stats, or else the most distinct headings with text."""
    entries = [entry for entry in entries if not _is_field_heading(entry.section)] or entries
    stats_counts = Counter(entry.section.depth for entry in entries if entry.stats)
    titles = {(entry.section.depth, entry.section.title) for entry in entries if not _is_level_group(entry)}
    title_counts = Counter(depth for depth, _ in titles)
    # A single top-level heading is the document's title.
    return max(range(1, 7), key=lambda depth: (stats_counts[depth], title_counts[depth], depth > 1, -depth))


def _append_subsection(entry: _Entry, section: Section) -> None:
    if (field := fields.find_field(section.title)) == "description":
        entry.blocks.extend(section.blocks)
    elif field == "higher_levels" and field not in entry.stats:
        entry.stats[field] = join_blocks(section.blocks)
    else:
        entry.blocks.extend([Block(section.title), *section.blocks])


def _split_stats(section: Section) -> _Entry:
    """Stat lines end at the first line that has no label. A line with an unknown label stays in the text."""
    stats: dict[str, str] = {}
    blocks: list[Block] = []
    is_in_header = True
    for block in section.blocks:
        is_in_header = is_in_header and len(block.text) <= fields.MAX_TEXT_LENGTH
        segments = _LINE_ENDING.split(block.text) if is_in_header else []
        retained_text = "" if is_in_header else block.text
        while segments and is_in_header:
            line = segments.pop(0)
            while segments and (line.count("(") > line.count(")") or _is_continuation(segments)):
                line += " " + "".join(segments[1:2])
                del segments[:2]
            line_stats = _parse_stat_line(line.strip())
            if line_stats and stats.keys().isdisjoint(line_stats):
                stats |= line_stats
                del segments[:1]
            else:
                is_in_header = bool(_LABELLED_LINE.fullmatch(line))
                retained_text += line + "".join(segments[:1] if is_in_header else segments)
                del segments[:1]
        if retained_text.strip():
            blocks.append(block._replace(text=retained_text))
    return _Entry(section, stats, blocks)


def _is_continuation(segments: list[str]) -> bool:
    """Return whether `segments`, a line ending and the lines after it, start with the rest of a wrapped line."""
    return segments[0] == SOFT_BREAK and segments[1][:1].islower() and not _LABELLED_LINE.match(segments[1])


def _parse_stat_line(line: str) -> dict[str, str]:
    """Parse "Range: 30 ft; Duration: 1 hour", or a subtitle such as "2nd-level evocation"."""
    if (match := _LABELLED_LINE.fullmatch(line)) and (field := fields.find_field(match[1])) not in (
        None,
        "name",
    ):
        stats: dict[str, str] = {}
        start = match.start(2)
        for label_match in _INLINE_LABEL.finditer(line, start) if field != "description" else ():
            if (next_field := fields.find_field(label_match[1])) not in (None, "name", field, *stats):
                stats[str(field)] = line[start : label_match.start()]
                field, start = next_field, label_match.end(1) + 1
        return stats | {str(field): line[start:]}
    if len(line) <= _MAX_SUBTITLE_LENGTH and (phrase := split_level_phrase(line)):
        level, preceding_text, following_text = phrase
        if school_match := _SCHOOL.fullmatch(preceding_text + following_text):
            has_school = school_match[1].lower() not in ("", "spell")
            return {"level": str(level)} | ({"school": school_match[1]} if has_school else {})
    return {}
