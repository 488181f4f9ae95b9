"""dplus hurt, heal, drain, restore, kill and overrule"""

from typing import Annotated

from dplus.base.i18n import _
from dplus.cli.campaigns.replies import rule
from dplus.cli.command import Reply, command
from dplus.cli.options import DiceOptions, Who
from dplus.cli.parameters import Argument
from dplus.cli.table import TableOptions
from dplus.rules.gm import pools

Amount = Annotated[str, Argument("N", _("A number, or dice such as 1d6."))]


def _amount(typed: str) -> int | str:
    """The reader of dice has the words for a number that is too large."""
    return int(typed) if typed.isdecimal() and len(typed) < 10 else typed


@command(_("Take life away, whatever their armour."), example="dplus hurt Ada 2")
def hurt(who: Who, amount: Amount, where: TableOptions, luck: DiceOptions) -> Reply:
    return rule(pools.Hurt(who, _amount(amount)), where, luck)


@command(_("Give life back."), example="dplus heal Ada 1d2")
def heal(who: Who, amount: Amount, where: TableOptions, luck: DiceOptions) -> Reply:
    return rule(pools.Heal(who, _amount(amount)), where, luck)


@command(_("Take will away."), example="dplus drain Ada 1")
def drain(who: Who, amount: Amount, where: TableOptions, luck: DiceOptions) -> Reply:
    return rule(pools.Drain(who, _amount(amount)), where, luck)


@command(_("Give will back."), example="dplus restore Ada 1")
def restore(who: Who, amount: Amount, where: TableOptions, luck: DiceOptions) -> Reply:
    return rule(pools.Restore(who, _amount(amount)), where, luck)


@command(_("Rule that a character dies."), example='dplus kill "Bandit 2"')
def kill(who: Who, where: TableOptions) -> Reply:
    return rule(pools.Kill(who), where)


@command(
    _("Set any number of a character. The log says so."),
    details=_("Setting the life of a dead character brings them back."),
    example="dplus overrule Ada life 3",
)
def overrule(
    who: Who,
    what: Annotated[
        str,
        Argument(
            "WHAT",
            _(
                "life, will, max_life, max_will, xp, dodges, a characteristic, its bonus "
                "(physique_bonus), a skill or a counter."
            ),
        ),
    ],
    value: Annotated[int, Argument("N", _("The new value."))],
    where: TableOptions,
) -> Reply:
    from dplus.rules.gm.overruling import Overrule

    return rule(Overrule(who, what, value), where)
