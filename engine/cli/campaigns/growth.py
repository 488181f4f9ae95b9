"""dplus scene end, wait, rest, xp and invent"""

from dataclasses import asdict, dataclass
from typing import Annotated

from dplus.base.i18n import _
from dplus.cli.campaigns.replies import rule
from dplus.cli.command import Reply, command
from dplus.cli.options import DiceOptions, Who
from dplus.cli.parameters import Argument, Option
from dplus.cli.table import TableOptions
from dplus.rules.gm.experience import AwardXp, InventSkill, SpendXp
from dplus.rules.gm.passing import EndScene, PassTime, Rest

Xp = Annotated[int, Argument("N", _("The XP to give."))]
Party = Annotated[list[str] | None, Argument("WHO", _("Those concerned. By default, everyone."))]


@dataclass(frozen=True)
class Length:
    minutes: Annotated[int, Option("--minutes", _("For this many minutes."), "N")] = 0
    hours: Annotated[int, Option("--hours", _("For this many hours."), "N")] = 0
    days: Annotated[int, Option("--days", _("For this many days."), "N")] = 0


@command(_("End the scene."), example="dplus scene end")
def end_scene(where: TableOptions, luck: DiceOptions, who: Party = None) -> Reply:
    return rule(EndScene(tuple(who or ())), where, luck)


@command(_("Let game time pass, without rest."), example="dplus wait --minutes 10")
def wait(length: Length, where: TableOptions, luck: DiceOptions) -> Reply:
    return rule(PassTime(**asdict(length)), where, luck)


@command(
    _("Rest and heal."),
    details=_("The same time passes for those who do not rest."),
    example="dplus rest --days 2",
)
def rest(length: Length, where: TableOptions, luck: DiceOptions, who: Party = None) -> Reply:
    return rule(Rest(party=tuple(who or ()), **asdict(length)), where, luck)


@command(_("Award experience."), example="dplus xp award Ada 2")
def award(who: Who, amount: Xp, where: TableOptions) -> Reply:
    return rule(AwardXp(who, amount), where)


@command(_("Award experience to every living player character."), example="dplus xp party 2")
def party(amount: Xp, where: TableOptions) -> Reply:
    return rule(AwardXp((), amount), where)


@command(_("Spend experience on the next level of something."), example="dplus xp spend Ada dodge")
def spend(
    who: Who,
    what: Annotated[str, Argument("WHAT", _("A skill, a school or a characteristic."))],
    where: TableOptions,
) -> Reply:
    return rule(SpendXp(who, what), where)


@command(
    _("Invent a skill for one character."),
    details=_("It starts at +0. Raise it with “dplus xp spend”."),
    example="dplus invent Ada Harmonica --characteristic social",
)
def invent(
    who: Who,
    name: Annotated[str, Argument("NAME", _("The name of the new skill."))],
    characteristic: Annotated[str, Option("--characteristic", _("The die that it suggests."), "C")],
    where: TableOptions,
    description: Annotated[str, Option("--description", _("What it covers."), "TEXT")] = "",
) -> Reply:
    return rule(InventSkill(who, name, characteristic, description=description), where)
