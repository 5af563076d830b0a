"""Small books for campaign tests, whose numbers do not depend on the content that a seed draws."""

from copy import replace
from functools import cache

from generator import api
from generator.model.spell import FailurePenalty

# The status and level of each page of the Token book.
TOKEN_PAGES = (("congested", 1), ("discontinued", 0), ("obscure", 2), ("fleeting", 1), ("dangerous", 3))
SPELL_NAMES = ("Amber Key", "Broken Bell", "Cold Lantern", "Dusk Thread", "Ember Price")
FAMILIAR_PERIOD_DAYS, SCHEME_DAY, LOCKOUT_MINUTES = 3, 5, 90


def build_token_spell(spell, page):
    status, level = TOKEN_PAGES[page - 1]
    return replace(
        spell,
        level=level,
        dc=10 + 2 * level,
        sure_taint=int(page == 5),
        failure_penalty=FailurePenalty(damage="1d6", lockout_minutes=LOCKOUT_MINUTES) if page == 5 else None,
        secret=replace(spell.secret, status=status, activity="neither", competing=False),
    )


@cache
def build_campaign_book(system):
    """Return a five-spell urban book whose familiar, Soot, grants page 1, and whose stalker is The Tracker."""
    book = api.book("campaign", system=system, spells=5)
    spells = [replace(spell, name=name) for spell, name in zip(book.spells, SPELL_NAMES, strict=True)]
    if system == "token":
        spells = [build_token_spell(spell, page) for page, spell in enumerate(spells, 1)]
    familiar = replace(
        book.familiar,
        name="Soot",
        spell=None,
        grants=replace(book.familiar.grants, spell_id=spells[0].id),
        period_days=FAMILIAR_PERIOD_DAYS,
    )
    return replace(
        book,
        spells=tuple(spells),
        scroll=None,
        familiar=familiar,
        stalker=replace(book.stalker, name="The Tracker"),
        rival=replace(book.rival, escalation=("First step.", "Second step.", "Third step.")),
        history=replace(book.history, mentioned={"rival:day": "the fifth day"}),
    )


def start_campaign(directory, system):
    """Create a campaign with the book of `system`, the casters Ann and Bo, and a full moon on day 10."""
    api.create_campaign(directory, system, seed="test", full_moon=10)
    for name in ("Ann", "Bo"):
        api.change_campaign(directory, "add-caster", name)
    api.change_campaign(directory, "add", build_campaign_book(system))
    return directory
