"""The options of one casting, from which the flags, the API's validation and the web request are built."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from generator.model.parameter import Parameter

TokenParameter = partial(Parameter, systems=("token",))
PlebeianParameter = partial(Parameter, systems=("plebeian",))


@dataclass(frozen=True, kw_only=True)
class CastOptions:
    bonus: Annotated[int, TokenParameter("INT modifier + Occult, and anything carried over.")] = 0
    wisdom: Annotated[
        int, TokenParameter("The WIS modifier, for the Will save.", flags=("--wisdom", "--wis"))
    ] = 0
    taint: Annotated[int, TokenParameter("Current Taint.")] = 0
    region: Annotated[
        str | None, TokenParameter("By default, the book's.", metavar="urban|rural|nexus|none")
    ] = None
    ritual: Annotated[bool, TokenParameter("Cast it as a ritual.")] = False
    outside_window: Annotated[bool, TokenParameter("A fleeting spell's window is closed.")] = False
    familiar: Annotated[bool, TokenParameter("A paid familiar grants it, so no check is made.")] = False
    d20: Annotated[int | None, TokenParameter("The casting roll.")] = None
    d100: Annotated[int | None, TokenParameter("The availability roll.")] = None
    will: Annotated[int | None, TokenParameter("The d20 of the Will save.")] = None
    fade: Annotated[int | None, TokenParameter("The days rolled for new Taint to fade.")] = None
    damage: Annotated[int | None, TokenParameter("The damage rolled for a spell's failure penalty.")] = None
    d6: Annotated[int | Sequence[int], Parameter("The critical roll, or each complication's.")] = ()
    cost: Annotated[int | None, PlebeianParameter("The Cost, from 1 to 5.")] = None
    toll: Annotated[int, PlebeianParameter("Current Toll.")] = 0
    dice: Annotated[
        str | Sequence[int], PlebeianParameter("The Action Dice as rolled, a wand's first.", metavar="6,5")
    ] = ()
    d30: Annotated[int | Sequence[int], PlebeianParameter("The roll for each Calling's arrival.")] = ()
    sides: Annotated[int | None, PlebeianParameter("The size of the Action Dice. By default, 6.")] = None
    take_one: Annotated[
        bool, PlebeianParameter("Take ten minutes, for 1 Toll per Cost.", flags=("--take-1",))
    ] = False
    scroll: Annotated[int | None, PlebeianParameter("Put the Toll on a scroll.", metavar="TOLERANCE")] = None
    scroll_toll: Annotated[int | None, PlebeianParameter("The Toll already on that scroll.")] = None
    wand: Annotated[int | str | None, Parameter("Token: 1 or 2. Plebeian: its dice, such as 2d4.")] = None
    staff: Annotated[int, Parameter("The Taint or Toll that a staff can still hold.")] = 0
    orb: Annotated[int, Parameter("Token: 10 or 20. Plebeian: its Toll reduction.")] = 0
    orb_minimum: Annotated[int, PlebeianParameter("The orb's minimum.")] = 0
