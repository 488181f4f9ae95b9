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
        for fighter in self.fighters:  # noqa: SIM110 (a generator takes twice as long)
            if fighter.status == "ok":
                return True
        return False


def ending_of(first: Side, second: Side) -> Ending:
    if first.stands:
        return "unfinished" if second.stands else "first"
    return "second" if second.stands else "both_down"


class Moment(NamedTuple):
    """Where a fight is, between two steps. With nobody `waiting`, the next one opens a round."""

    waiting: Order = ()
    # The order of the rounds to come, unless it is rolled anew.
    order: Order = ()
    begun: bool = False


def next_step(play: Play, first: Side, second: Side, moment: Moment, number: int = 0) -> Moment:
    """Play one step, in the round of that `number`. A duel's odds are a chain of these."""
    waiting, order, begun = moment
    if not waiting:
        everyone = (*first.fighters, *second.fighters)
        if begun:
            end_round(play, everyone)
        waiting = order or initiative_order(play, tuple(it for it in everyone if it.status == "ok"))
        order = () if play.game.rules["initiative_each_round"] else waiting
        if play.story:
            play.story.tell("round", _("Round {number}", number=number))

    def act(who: Fighter) -> None:
        own, other = (first, second) if who in first.fighters else (second, first)
        take_turn(play, who, other.fighters, own.tactics, own.fighters, other.tactics)

    take_step(play, waiting[0] if waiting else (), act)
    return tuple.__new__(Moment, (waiting[1:], order, True))


def fight(play: Play, first: Side, second: Side, most_rounds: int) -> tuple[Ending, int]:
    """How it ended, and in which round."""
    everyone = (*first.fighters, *second.fighters)
    start_fight(play, everyone)
    moment, rounds = Moment(), 0
    while (ending := ending_of(first, second)) == "unfinished":
        if not moment.waiting:
            if rounds == most_rounds:
                end_round(play, everyone)
                break
            rounds += 1
        moment = next_step(play, first, second, moment, rounds)
    end_fight(play, everyone)
    return ending, rounds
