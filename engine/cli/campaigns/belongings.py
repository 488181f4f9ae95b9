"""dplus give, take, condition and counter"""

from typing import Annotated

from dplus.base.i18n import _
from dplus.cli.campaigns.replies import rule
from dplus.cli.command import Reply, command
from dplus.cli.options import Who
from dplus.cli.parameters import Argument, Option
from dplus.cli.table import TableOptions
from dplus.rules.gm.base import checked
from dplus.rules.gm.conditions import ApplyCondition, ClearCondition
from dplus.rules.gm.gear import Give, Take
from dplus.rules.gm.pools import MoveCounter

Gear = Annotated[str, Argument("WHAT", _("A weapon or an item."))]
Count = Annotated[int, Option("--count", _("How many of the item (1)."), "N")]
Condition = Annotated[str, Argument("CONDITION", _("One of the game’s conditions."))]
Counter = Annotated[str, Argument("COUNTER", _("Such as ammunition or money."))]
Amount = Annotated[int, Argument("N", _("How much (1)."))]


@command(_("Give a weapon or an item."), example="dplus give Ada lever_rifle --in-hand")
def give(
    who: Who,
    what: Gear,
    where: TableOptions,
    count: Count = 1,
    in_hand: Annotated[bool, Option("--in-hand", _("Make it their first weapon."))] = False,
) -> Reply:
    return rule(Give(who, what, count=count, in_hand=in_hand), where)


@command(_("Take away a weapon or an item."), example="dplus take Ada revolver")
def take(who: Who, what: Gear, where: TableOptions, count: Count = 1) -> Reply:
    return rule(Take(who, what, count=count), where)


@command(
    _("Put a condition on a character."),
    details=_("With no duration, it lasts until cleared."),
    example="dplus condition apply Ada rattled --rounds 2",
)
def apply(
    who: Who,
    condition: Condition,
    where: TableOptions,
    rounds: Annotated[int | None, Option("--rounds", _("For this many rounds."), "N")] = None,
    scenes: Annotated[int | None, Option("--scenes", _("For this many scenes."), "N")] = None,
    days: Annotated[int | None, Option("--days", _("For this many days."), "N")] = None,
) -> Reply:
    return rule(ApplyCondition(who, condition, rounds=rounds, scenes=scenes, days=days), where)


@command(_("End a condition."), example="dplus condition clear Ada rattled")
def clear(who: Who, condition: Condition, where: TableOptions) -> Reply:
    return rule(ClearCondition(who, condition), where)


@command(_("Raise a counter."), example="dplus counter gain Ada dollars 20")
def gain(who: Who, counter: Counter, where: TableOptions, amount: Amount = 1) -> Reply:
    return rule(MoveCounter(who, counter, checked(amount)), where)


@command(_("Lower a counter."), example="dplus counter spend Ada dollars 5")
def spend(who: Who, counter: Counter, where: TableOptions, amount: Amount = 1) -> Reply:
    return rule(MoveCounter(who, counter, -checked(amount)), where)
