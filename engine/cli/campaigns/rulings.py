"""The GM's commands whose words differ from their action's fields: counter, wait, rest and xp."""

from typing import Annotated

from dplus.base.i18n import _
from dplus.cli.action_words import Words, command_of, spelling_of
from dplus.cli.campaigns.replies import rule
from dplus.cli.command import Reply, command
from dplus.cli.options import DiceOptions, Who
from dplus.cli.parameters import Argument
from dplus.cli.table import TableOptions
from dplus.rules.gm.base import checked
from dplus.rules.gm.experience import AwardXp
from dplus.rules.gm.passing import PassTime, Rest
from dplus.rules.gm.pools import MoveCounter

Counter = Annotated[str, spelling_of(MoveCounter, "counter")]
Amount = Annotated[int, Argument("N", _("How much (1)."))]
Xp = Annotated[int, spelling_of(AwardXp, "amount")]
Wait = Annotated[PassTime, Words(PassTime, without={"party"})]


@command(_("Raise a counter."), example="dplus counter gain Ada dollars 20")
def gain(who: Who, counter: Counter, where: TableOptions, amount: Amount = 1) -> Reply:
    return rule(MoveCounter(who, counter, checked(amount)), where)


@command(_("Lower a counter."), example="dplus counter spend Ada dollars 5")
def spend(who: Who, counter: Counter, where: TableOptions, amount: Amount = 1) -> Reply:
    return rule(MoveCounter(who, counter, -checked(amount)), where)


@command_of(PassTime)
def wait(action: Wait, where: TableOptions, luck: DiceOptions) -> Reply:
    return rule(action, where, luck)


@command_of(Rest)
def rest(action: Annotated[Rest, Words(Rest)], where: TableOptions, luck: DiceOptions) -> Reply:
    return rule(action, where, luck)


@command_of(AwardXp)
def award(who: Who, amount: Xp, where: TableOptions) -> Reply:
    return rule(AwardXp(who, amount), where)


@command(_("Award experience to every living player character."), example="dplus xp party 2")
def party(amount: Xp, where: TableOptions) -> Reply:
    return rule(AwardXp((), amount), where)
