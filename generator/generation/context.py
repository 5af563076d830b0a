"""The immutable context of one generation run."""

from copy import replace
from dataclasses import dataclass, field
from typing import Any, Self
lazy from collections import Counter
lazy from collections.abc import Mapping
lazy from random import Random

from generator.content.schema.entry import CURRENT_YEAR, Facts
from generator.errors import GrimoireError, format_suggestion
from generator.generation.text_generator import TextGenerator
from generator.generation.usage import UsageTracker
from generator.systems.registry import get_system
from generator.text import english, seeding
lazy from generator.content.library import Library
lazy from generator.content.schema.theme import Theme
lazy from generator.model.book import Patron
lazy from generator.model.entities import Rival
lazy from generator.model.imported_spell import ImportedSpell
lazy from generator.model.options import Options
lazy from generator.systems.protocol import GameSystem
lazy from generator.systems.terms import Tone
lazy from generator.text.markov import MarkovModel
lazy from generator.text.title_grammar import TitleGrammar


@dataclass(frozen=True)
class CarryOver:
    """The patrons and the rival that return from a campaign. `notes` are for the key of a new book."""

    patrons: tuple[Patron, ...] = ()
    rival: Rival | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class GenerationContext:
    """The library, the options and the facts decided so far.

    `avoided` holds the keys of entries that the players have seen. `slots` holds the entities that any text may
    mention. `selection_counts`, if given, counts selections by object id for `pack check`. `imported_spells` are
    those of an `--import` file that the book is to contain. With `shared_rng`, every generator draws from it,
    which saves seeding one for each part of an entity whose parts are never re-rolled.
    """

    library: Library
    options: Options
    seed: str
    titles: TitleGrammar | None = None
    corpus: MarkovModel | None = None
    avoided: frozenset[str] = frozenset()
    carry_over: CarryOver = field(default_factory=CarryOver)
    imported_spells: tuple[ImportedSpell, ...] = ()
    tone: Tone | None = None
    subjects: tuple[str, ...] = ()
    tags: frozenset[str] = frozenset()
    slots: Mapping[str, str] = frozendict()
    rerolls: Mapping[str, int] = frozendict()
    usage: UsageTracker = field(default_factory=UsageTracker)
    selection_counts: Counter[int] | None = None
    shared_rng: Random | None = None

    def __replace__(self, **changes: Any) -> Self:
        """Copy the fields in one step. The default calls `object.__setattr__` for each."""
        context = object.__new__(type(self))
        vars(context).update(vars(self), **changes)
        return context

    @property
    def system(self) -> GameSystem:
        return get_system(self.options.system)

    @property
    def is_modern(self) -> bool:
        return self.options.effective_setting == "modern"

    def derive_context(self, name: str) -> GenerationContext:
        """Return the same context with an independent seed."""
        return replace(self, seed=f"{self.seed}/{name}")

    def create_rng(self, path: str) -> Random:
        """Return a random number generator seeded by `path` and by the re-roll counts of it and its ancestors."""
        reroll_counts = [
            reroll_counter
            for reroll_counter in sorted(self.rerolls.items())
            if f"{path}/".startswith(f"{reroll_counter[0]}/")
        ]
        return seeding.create_rng(self.seed, path, *reroll_counts, rng_type=seeding.ContentRandom)

    def create_generator(self, path: str, year: int | None = CURRENT_YEAR, **slots: str) -> TextGenerator:
        facts = Facts(self.options.effective_setting, self.tone, year, self.tags)
        rng = self.shared_rng or self.create_rng(path)
        return TextGenerator(self, rng, facts, {**self.system.phrases, **self.slots, **slots})

    def has_origin_for_theme(self, theme: Theme) -> bool:
        """Return whether an allowed origin is absent from `theme.never`."""
        return not theme.never or not set(self.list_allowed_origins()) <= set(theme.never)

    def list_allowed_origins(self) -> list[str]:
        """Return the origin ids that `origins` and `without` allow."""
        known_ids = self.library.get_index("origins")
        if not self.options.origins and not self.options.without:
            return list(known_ids)
        included_origin_ids, excluded_origin_ids = (
            [english.make_slug(name) for name in names]
            for names in (self.options.origins, self.options.without)
        )
        for name in (*included_origin_ids, *excluded_origin_ids):
            if name not in known_ids:
                suggestion = format_suggestion(name, known_ids)
                flag = "--origin" if name in included_origin_ids else "--without"
                raise GrimoireError(
                    f"unknown {flag} '{name}'. {suggestion} If a pack defines it, pass --pack."
                )
        if allowed_origin_ids := [
            name
            for name in known_ids
            if name in (included_origin_ids or known_ids) and name not in excluded_origin_ids
        ]:
            return allowed_origin_ids
        raise GrimoireError(
            f"the values of --without ({', '.join(excluded_origin_ids)}) exclude every origin "
            f"allowed by --origin ({', '.join(included_origin_ids) or 'default: all'})"
        )
