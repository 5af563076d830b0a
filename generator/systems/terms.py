"""Enumerated types shared by the rules, the content packs and saved books."""

from typing import Literal, get_args

RulesetId = Literal["bx", "5e", "cairn"]
System = Literal["token", "plebeian"]
Setting = Literal["modern", "fantasy"]
Tone = Literal["dread", "wry"]
Region = Literal["urban", "rural", "nexus", "none"]
Activity = Literal["active", "diminished", "neither"]
Status = Literal["congested", "discontinued", "obscure", "fleeting", "dangerous"]
Rank = Literal["dabbler", "adept", "master"]
FocusKind = Literal["wand", "staff", "orb"]
SituationKind = Literal["rival", "stalker", "crowd", "familiar", "sale", "taint", "revival"]
Complication = Literal["feysickness", "fatigue", "backlash", "silence", "sacrifice", "calling"]
CastingTime = Literal["1 action", "1 minute", "10 minutes", "1 hour"]
Range = Literal["self", "touch", "10 ft", "30 ft", "100 ft", "300 ft", "1 mile", "a city"]
Area = Literal[
    "none", "object", "person", "room", "20-ft radius", "30-ft radius", "floor", "building", "block"
]
Duration = Literal[
    "instant", "1 round", "1 minute", "10 minutes", "1 hour", "8 hours", "1 day", "1 week", "lasting"
]

LEVELS = range(7)
WORKING_STATUSES: tuple[Status, ...] = ("obscure", "fleeting", "dangerous")
SETTINGS: tuple[Setting, ...] = get_args(Setting)
# Ranges and durations as they read after "within" and "for".
PROSE_FORMS = {
    "self": "reach", "touch": "reach", "a city": "the same city", "1 mile": "a mile", "instant": "an instant",
    "lasting": "good", "1 hour": "an hour", "1 day": "a day", "1 week": "a week", "1 minute": "a minute",
}  # fmt: skip
