"""A whole fight between two sides, played by their tactics."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dplus.base.i18n import _
from dplus.rules.fighter import Fighter
from dplus.rules.initiative import Order, initiative_order
from dplus.rules.play import Play
from dplus.rules.tactics import Tactics, take_turn
from dplus.rules.turns import end_fight, end_round, start_fight, take_step

Ending = Literal["first", "second", "both_down", "unfinished"]


class Side(NamedTuple):
    fighters: Sequence[Fighter]
    tactics: Tactics

    @property
    def stands(self) -> bool:
        return any(fighter.status == "ok" for fighter in self.fighters)


def ending_of(first: Side, second: Side) -> Ending:
    if first.stands:
        return "unfinished" if second.stands else "first"
    return "second" if second.stands else "both_down"


def fight(play: Play, first: Side, second: Side, most_rounds: int) -> tuple[Ending, int]:
    """How it ended, and in which round."""
    everyone = (*first.fighters, *second.fighters)

    def act(who: Fighter) -> None:
        own, other = (first, second) if who in first.fighters else (second, first)
        take_turn(play, who, other.fighters, own.tactics)

    start_fight(play, everyone)
    order: Order = ()
    ending, rounds = ending_of(first, second), 0
    while ending == "unfinished" and rounds < most_rounds:
        rounds += 1
        if not order or play.game.rules["initiative_each_round"]:
            order = initiative_order(play, tuple(it for it in everyone if it.status == "ok"))
        if play.story:
            play.story.tell("round", _("Round {number}", number=rounds))
        for step in order:
            take_step(play, step, act)
            if (ending := ending_of(first, second)) != "unfinished":
                break
        else:
            end_round(play, everyone)
    end_fight(play, everyone)
    return ending, rounds
