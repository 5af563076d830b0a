"""The `odds`, `cast` and `rules` commands."""

from json import dumps
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from generator import api
from generator.cli import campaign_output, terminal
from generator.cli.declared_flags import DeclaredFlagParser, parse_path_or_name
from generator.cli.option_groups import OptionValues, add_option_groups
from generator.cli.options import BookPath, Force, Json, Paper, Region, RequestId, Ruleset, Seed, System
from generator.errors import GrimoireError
from generator.model.cast_options import CastOptions
from generator.services.arguments import parse_choice
from generator.systems import terms
from generator.systems.token import odds as token_odds
lazy from generator.campaign.lookup import find_named_value
lazy from generator.model.book import Book
lazy from generator.services.campaign_casting import cast_campaign_spell
lazy from generator.services.casting import resolve_casting
lazy from generator.services.persistence import get_last_layout
lazy from generator.services.rulesets import NO_RULESET, parse_ruleset
lazy from generator.storage.serialization import get_book, locate_file
lazy from generator.views.gm_entities import build_standalone_document
lazy from generator.views.rules_sheet import build_rules_document

Bonus = Annotated[int, Option(metavar="N", help="INT modifier + Occult, and anything else that adds.")]
Ritual = Annotated[bool, Option("--ritual", help="Cast it as a ritual.")]


def show_odds(
    level: Annotated[int, Option(metavar="N", help="The spell's level, from 0 to 6.")],
    bonus: Bonus = 0,
    region: Region = "none",
    patron: Annotated[str, Option(metavar="active|diminished", help="The patron's state.")] = "neither",
    competing: Annotated[bool, Option("--competing", help="Others are casting it too.")] = False,
    ritual: Ritual = False,
    json: Json = False,
) -> None:
    """Give the exact probabilities for a congested Token spell."""
    odds = api.odds(
        level, bonus=bonus, region=region or "none", patron=patron, competing=competing, ritual=ritual
    )
    if json:
        print(dumps(odds._asdict()))
        return
    ritual_text = f", as a ritual of {token_odds.get_ritual_minutes(level)} minutes" if ritual else ""
    availability_text = (
        f"d100 under threshold {odds.threshold}" if odds.p_available else token_odds.NEVER_CONNECTS
    )
    total_bonus = bonus + token_odds.RITUAL_BONUS * ritual
    terminal.print_line(f"Level {level}{ritual_text}", bold=True)
    terminal.print_line(f"Connects {odds.p_available:>7.0%}  {availability_text}")
    terminal.print_line(f"Casts    {odds.p_cast:>7.0%}  d20{total_bonus:+} against DC {odds.dc}")
    terminal.print_line(f"Works    {100 * odds.p_works:>6.4g}%")


@add_option_groups(
    options=(DeclaredFlagParser(lambda: CastOptions),),
    campaign_options=(DeclaredFlagParser(lambda: cast_campaign_spell, ("caster", "spell", "book", "seed")),),
)
def cast_spell(
    path: BookPath,
    spell: Annotated[str, Argument(metavar="N", help="The spell's page, or its name.")],
    options: OptionValues,
    campaign: Annotated[
        Path | None, Option(metavar="DIR", help="Record the casting in this campaign.")
    ] = None,
    caster: Annotated[str | None, Option(metavar="NAME", help="The campaign's caster.")] = None,
    *,
    campaign_options: OptionValues,
    request_id: RequestId = None,
    seed: Seed = None,
    ruleset: Ruleset = None,
    json: Json = False,
) -> None:
    """Resolve one casting from a book, step by step. Any die that you do not give is rolled."""
    if campaign and ruleset is not None:
        raise GrimoireError(
            f"--ruleset {ruleset} conflicts with --campaign. Set it with `grimoire campaign world`."
        )
    if campaign and caster is not None:
        options |= campaign_options | {"book": parse_path_or_name(str(path)), "seed": seed}
        change = api.change_campaign(campaign, "cast", caster, spell, request_id=request_id, **options)
        campaign_output.print_change(change, as_json=json)
        return
    if campaign:
        raise GrimoireError(f"--campaign {campaign} requires --caster NAME")
    for name, option_value in {"caster": caster, "request_id": request_id, **campaign_options}.items():
        if option_value not in (None, False):
            raise GrimoireError(f"--{name.replace('_', '-')} requires --campaign DIR")
    record = api.load(path)
    ruleset = ruleset or get_last_layout(locate_file(path), record).ruleset or NO_RULESET
    book = get_book(record)
    casting_result = resolve_casting(
        book, _find_page_number(book, spell), seed, parse_ruleset(ruleset), options
    )
    if json:
        print(dumps(casting_result.serialize_fields(), indent=2))
        return
    terminal.print_line(casting_result.spell, bold=True)
    campaign_output.print_steps(casting_result.odds, casting_result.steps)
    if casting_result.called:
        document = build_standalone_document(casting_result.called, "", api.convert_terms(book, ruleset))
        terminal.print_sections(document.sections)
    terminal.print_line(f"Seed: {casting_result.seed}")


def _find_page_number(book: Book, query: str) -> int:
    if query.isdecimal() and len(query) < 10:
        return int(query)
    return find_named_value(
        "spell", query, [(spell.name, page) for page, spell in enumerate(book.spells, 1)], ""
    )


def show_rules(
    system: System = None,
    pdf: Annotated[
        Path | None, Option(metavar="FILE", help="Write the sheets, with trackers, to a PDF.")
    ] = None,
    paper: Paper = None,
    ruleset: Ruleset = None,
    force: Force = False,
) -> None:
    """Show each system's rules on one sheet."""
    if pdf:
        terminal.print_paths(
            api.print_rules(pdf, system, force=force, paper=paper, ruleset=ruleset), describe=False
        )
        return
    terminal.print_sections(
        build_rules_document(parse_choice("system", system, terms.System), parse_ruleset(ruleset)).sections
    )
