"""Conversion of a finished record to a ruleset's terms. The result is for display, and is never saved."""

from copy import replace
from typing import Any
lazy from collections.abc import Iterable

from pydantic import BaseModel

from generator.generation.spans import embed_spans, iter_texts
from generator.generation.term_index import TermIndex, encode_entries, split_terms
from generator.model.appearance import Layout
from generator.model.book import Book, History
from generator.model.spell import TokenSpell
from generator.systems.rulesets.prose import convert_spans
from generator.text.markup import MENTION_START
lazy from generator.systems.terms import RulesetId


def convert_record[R: BaseModel](
    record: R, ruleset_id: RulesetId | None, source_terms: Iterable[str] = ()
) -> R:
    """Return `record` with its recorded game terms converted, and with `ruleset_id` in each `layout`.

    `source_terms` are the index entries of the records from which `record` has copied text.
    The result records no terms, so a second conversion does not change its text.
    """
    if ruleset_id is None and not getattr(getattr(record, "layout", None), "ruleset", None):
        return record
    converted_record: R = _convert_node(record, ruleset_id, TermIndex(source_terms), None)
    return converted_record


def _convert_node(
    node: Any,
    ruleset_id: RulesetId | None,
    index: TermIndex,
    spell_dc: int | None,
    *,
    is_marked: bool = False,
) -> Any:
    """Convert any value of a record. If `is_marked`, `index` applies only inside mentions."""

    def convert_child(child_node: Any) -> Any:
        return _convert_node(child_node, ruleset_id, index, spell_dc, is_marked=is_marked)

    match node:
        case str() if ruleset_id and (not is_marked or MENTION_START in node):
            text, spans = split_terms(node, index) if is_marked else (node, index.find_spans(node))
            return convert_spans(text, spans, ruleset_id, spell_dc)
        case Layout():
            return replace(node, ruleset=ruleset_id)
        case History():
            return replace(node, references={}) if ruleset_id else node
        case BaseModel():
            fields = dict(node)
            if isinstance(node, Book) and ruleset_id:
                marked_book = embed_spans(node).book
                fields, is_marked = dict(marked_book), True
                index = TermIndex(encode_entries(iter_texts(marked_book)))
            elif fields.get("game_terms") and ruleset_id and not is_marked:
                index, fields["game_terms"] = index.merge_entries(fields["game_terms"]), ()
            spell_dc = node.dc if isinstance(node, TokenSpell) else spell_dc
            return node.model_copy(update=convert_child(fields))
        case dict():
            return {key: convert_child(child_node) for key, child_node in node.items()}
        case list() | tuple() if type(node) in (list, tuple):
            return type(node)(map(convert_child, node))
    return node
