"""The Ruleset implementation of each ruleset id."""

from generator.systems.rulesets.base import Ruleset
from generator.systems.rulesets.bx import BasicExpertRuleset
from generator.systems.rulesets.cairn import CairnRuleset
from generator.systems.rulesets.fifth_edition import FifthEditionRuleset
from generator.systems.terms import RulesetId

_RULESETS: dict[RulesetId, Ruleset] = {
    "bx": BasicExpertRuleset(),
    "5e": FifthEditionRuleset(),
    "cairn": CairnRuleset(),
}


def get_ruleset(ruleset_id: RulesetId) -> Ruleset:
    return _RULESETS[ruleset_id]
