"""What it takes to act: being able to, and the counters that an entry costs."""

from typing import TYPE_CHECKING

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _, joined
from dplus.packs.content import Content
from dplus.packs.schema.entries import Usable
from dplus.packs.wording import shown_value
from dplus.rules.character.holdings import known
from dplus.rules.character.state import Change
from dplus.rules.runtime.fighter import Fighter

if TYPE_CHECKING:
    from dplus.rules.runtime.play import Play


def require_conscious(who: Fighter) -> None:
    if who.status != "ok":
        raise DplusError(
            _(
                "{who} is {status}, and cannot act.",
                who=who.name,
                status=who.sheet.game.term(who.status),
            )
        )


def require_able(play: "Play", who: Fighter) -> None:
    require_conscious(who)
    if not who.can_act:
        borne = known(play.game.content.conditions, who.conditions)
        raise DplusError(
            _(
                "{who} cannot act: {conditions}. Wait for it to end, or clear it.",
                who=who.name,
                conditions=joined(it.name for it in borne if "action" in it.prevents),
            )
        )


def can_pay(who: Fighter, entry: Usable) -> bool:
    return all(who.counter(id) >= amount for id, amount in entry.cost.items())


def _spent(content: Content, who: Fighter, entry: Usable) -> Text:
    if entry.recharge in (None, "never"):
        remedy = _("Get more, or choose something else.")
    else:
        when = shown_value(content, content.schema["counters"].fields["reset"].kind, entry.recharge)
        remedy = _("Its uses come back {when}.", when=when)
    return _(
        "{who} has no use of {entry} left. {remedy}", who=who.name, entry=entry.name, remedy=remedy
    )


def pay(play: "Play", who: Fighter, entry: Usable) -> None:
    for id, amount in entry.cost.items():
        if who.counter(id) < amount:
            if entry.uses and id == entry.id:
                raise DplusError(_spent(play.game.content, who, entry))
            raise DplusError(
                _(
                    "{entry} takes {amount} of {counter}, and {who} has {left}. "
                    "Get more, or choose something else.",
                    entry=entry.name,
                    amount=amount,
                    counter=play.game.content.counters[id].name,
                    who=who.name,
                    left=who.counter(id),
                )
            )
        play.change(Change(who.seat, "counter", -amount, id))
