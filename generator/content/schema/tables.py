"""tables/NAME.toml: every table, with its entry schema and the slots that its text may use."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from pydantic import create_model

from generator.content.schema.entry import Entry, Line, TextEntry
from generator.model.record import Record
lazy from generator.content.schema import book, concept, concept_parts, creature, evidence, hoard, world
lazy from generator.content.schema.magic import ThemeUses
lazy from generator.content.schema.origin import NamedPatron
lazy from generator.content.schema.plate import Motif, PlateEntry
lazy from generator.content.schema.site import SymbolEntry


class Table[E: Entry](NamedTuple):
    """`load_schema` imports the schema's module, which only a run that reads the table needs."""

    name: str
    load_schema: Callable[[], type[E]]
    slots: str = ""

    @property
    def schema(self) -> type[E]:
        return self.load_schema()


_FAMILIAR_SLOTS = "familiar harm"
_RIVAL_SLOTS = "rival owner spell patron harm"
_ITEM_SLOTS = "maker owner patron harm"

PATRONS = Table("patrons", lambda: NamedPatron, "patron")
COMPILERS = Table("compilers", lambda: book.Compiler, "compiler patron")
FOUND_DESCRIPTIONS = Table("finds", lambda: book.Find, "town")
BINDINGS = Table("bindings", lambda: book.Binding)
WARNINGS = Table("warnings", lambda: TextEntry, "compiler patron")
NEXUSES = Table("nexuses", lambda: world.Nexus)
RETREATS = Table("retreats", lambda: TextEntry)
FEMALE_NAMES = Table("women", lambda: TextEntry)
MALE_NAMES = Table("men", lambda: TextEntry)
SURNAMES = Table("surnames", lambda: TextEntry)
MAGES = Table("mages", lambda: TextEntry)
CAUSES = Table("causes", lambda: evidence.Cause, "year patron town")
CONDITIONS = Table("conditions", lambda: evidence.Condition, "patron town")
OBSCURITIES = Table("obscurities", lambda: evidence.Obscurity, "patron compiler")
FAINT_TALLIES = Table("faint_tallies", lambda: TextEntry, "hits tries misses patron sign")
BLANK_TALLIES = Table("blank_tallies", lambda: TextEntry, "tries patron sign")
ASIDES = Table("asides", lambda: TextEntry, "patron")
LEAD_INS = Table("lead_ins", lambda: TextEntry, "")
QUOTATION_LEAD_INS = Table("quotation_lead_ins", lambda: TextEntry, "")
HEARSAY = Table("hearsay", lambda: TextEntry, "note")
LESSONS = Table("lessons", lambda: evidence.Lesson, "patron sign")
MISHAPS = Table("mishaps", lambda: evidence.Mishap, "patron")
DISCOVERIES = Table("discoveries", lambda: evidence.Discovery, "patron thing")
EXPOSURES = Table("exposures", lambda: evidence.Exposure, "other")
MISCOPIES = Table("miscopies", lambda: evidence.Miscopy)
STUBS = Table("stubs", lambda: TextEntry)
LOCALES = Table("locales", lambda: world.Locale)
SUBJECTS = Table("subjects", lambda: world.Subject)
MAGIC_USES_TABLE = Table("magic_uses", lambda: ThemeUses)
PLATES = Table("plates", lambda: PlateEntry)
MOTIFS = Table("motifs", lambda: Motif)
SYMBOLS = Table("symbols", lambda: SymbolEntry)
RIVALS = Table("rivals", lambda: concept.RivalConcept)
FAMILIARS = Table("familiars", lambda: concept.FamiliarConcept)
FORMS = Table("forms", lambda: concept_parts.Form, _FAMILIAR_SLOTS)
APPETITES = Table("appetites", lambda: concept_parts.Appetite, _FAMILIAR_SLOTS)
FAMILIAR_SECRETS = Table("familiar_secrets", lambda: creature.FamiliarSecret, _FAMILIAR_SLOTS)
FAMILIAR_NAMES = Table("familiar_names", lambda: TextEntry)
FAMILIAR_BOOK_RELATIONS = Table("familiar_ties", lambda: TextEntry, f"{_FAMILIAR_SLOTS} owner patron")
RIVAL_APPEARANCES = Table("looks", lambda: TextEntry, _RIVAL_SLOTS)
TRADES = Table("trades", lambda: TextEntry)
MANNERS = Table("manners", lambda: concept_parts.Manner, _RIVAL_SLOTS)
RIVAL_GOALS = Table("wants", lambda: TextEntry, _RIVAL_SLOTS)
GRIEVANCES = Table("grievances", lambda: concept_parts.Grievance, _RIVAL_SLOTS)
DEMANDS = Table("demands", lambda: TextEntry, _RIVAL_SLOTS)
TACTICS = Table("tactics", lambda: TextEntry, _RIVAL_SLOTS)
BARGAINS = Table("bargains", lambda: TextEntry, _RIVAL_SLOTS)
RIVAL_FLEE_CONDITIONS = Table("flights", lambda: TextEntry, _RIVAL_SLOTS)
FALLBACKS = Table("fallbacks", lambda: TextEntry, _RIVAL_SLOTS)
TOLL_SIGNS = Table("toll_signs", lambda: concept_parts.TollSign, _RIVAL_SLOTS)
STALKER_IDEAS = Table("stalker_ideas", lambda: creature.StalkerIdea, "rival spell harm easy hard")
SENDINGS = Table("sendings", lambda: creature.Sending, "rival spell harm easy hard")
SCROLL_APPEARANCES = Table("scroll_looks", lambda: TextEntry, _ITEM_SLOTS)
FOCUS_APPEARANCES = Table("focus_looks", lambda: creature.FocusAppearance, _ITEM_SLOTS)
HISTORIES = Table("histories", lambda: creature.History, _ITEM_SLOTS)
QUIRKS = Table("quirks", lambda: TextEntry, _ITEM_SLOTS)
HOARD_OWNERS = Table("hoard_owners", lambda: hoard.HoardOwner)
LOOK_ALIKES = Table("look_alikes", lambda: hoard.LookAlike, "easy hard")

TABLES: dict[str, Table[Any]] = {
    value.name: value for value in list(globals().values()) if isinstance(value, Table)
}


class TableFile(Record):
    """With `replace`, the entries of earlier packs are dropped."""

    replace: bool = False
    entries: tuple[Any, ...]


def get_table_schema(name: str) -> type[TableFile]:
    entry_schema: Any = TABLES[name].schema
    return _build_file_schema(entry_schema)


@cache
def _build_file_schema(entry_schema: type[Entry]) -> type[TableFile]:
    entry: Any = Line if entry_schema is TextEntry else entry_schema
    return create_model(f"{entry_schema.__name__}Table", __base__=TableFile, entries=(tuple[entry, ...], ...))
