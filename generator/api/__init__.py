"""The public Python API, documented in docs/api.md. Each name is imported on first use."""

from generator.errors import ConflictError, GrimoireError
lazy from generator.services.campaign import (
    change_campaign,
    create_campaign,
    load_campaign_source,
    prepare_records,
    read_campaign_log,
    undo_campaign,
)
lazy from generator.services.campaign_reports import (
    get_campaign_status,
    get_player_status,
    print_campaign_sheet,
    print_campaign_source,
)
lazy from generator.services.casting import cast_spell as cast
lazy from generator.services.content_listing import list_content
lazy from generator.services.editing import add_spell, remove_spell
lazy from generator.services.editing import apply_change as change
lazy from generator.services.editing import edit_field as edit
lazy from generator.services.editing import lock_target as lock
lazy from generator.services.editing import reroll_target as reroll
lazy from generator.services.editing import undo_change as undo
lazy from generator.services.editing import unlock_target as unlock
lazy from generator.services.export import export_record as export
lazy from generator.services.generation import generate_book as book
lazy from generator.services.generation import generate_encounters as encounters
lazy from generator.services.generation import generate_entities
lazy from generator.services.generation import generate_familiars as familiars
lazy from generator.services.generation import generate_foci as foci
lazy from generator.services.generation import generate_hoard as hoard
lazy from generator.services.generation import generate_oneshot as oneshot
lazy from generator.services.generation import generate_rivals as rivals
lazy from generator.services.generation import generate_scrolls as scrolls
lazy from generator.services.generation import generate_spells as spells
lazy from generator.services.generation import generate_stalkers as stalkers
lazy from generator.services.hoard_lots import print_lot
lazy from generator.services.packs import check_pack
lazy from generator.services.packs import count_pack_usage as pack_usage
lazy from generator.services.packs import create_pack as new_pack
lazy from generator.services.persistence import load_record as load
lazy from generator.services.persistence import print_book
lazy from generator.services.persistence import save_record as save
lazy from generator.services.probabilities import compute_odds as odds
lazy from generator.services.reveal import hide_clues, list_clues, reveal_clues
lazy from generator.services.rulesets import convert_terms
lazy from generator.services.saved_entities import (
    load_entity,
    reroll_entity,
    reroll_saved_entity,
    save_entity,
    undo_entity_change,
)
lazy from generator.services.standalone_printing import print_entities as print_loose
lazy from generator.services.standalone_printing import print_rules

__all__ = [
    "ConflictError",
    "GrimoireError",
    "add_spell",
    "book",
    "cast",
    "change",
    "change_campaign",
    "check_pack",
    "convert_terms",
    "create_campaign",
    "edit",
    "encounters",
    "export",
    "familiars",
    "foci",
    "generate_entities",
    "get_campaign_status",
    "get_player_status",
    "hide_clues",
    "hoard",
    "list_clues",
    "list_content",
    "load",
    "load_campaign_source",
    "load_entity",
    "lock",
    "new_pack",
    "odds",
    "oneshot",
    "pack_usage",
    "prepare_records",
    "print_book",
    "print_campaign_sheet",
    "print_campaign_source",
    "print_loose",
    "print_lot",
    "print_rules",
    "read_campaign_log",
    "remove_spell",
    "reroll",
    "reroll_entity",
    "reroll_saved_entity",
    "reveal_clues",
    "rivals",
    "save",
    "save_entity",
    "scrolls",
    "spells",
    "stalkers",
    "undo",
    "undo_campaign",
    "undo_entity_change",
    "unlock",
]
