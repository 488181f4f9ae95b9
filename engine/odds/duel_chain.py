"""A duel as a Markov chain. A node is a moment between two steps, with both fighters' states."""

from collections.abc import Callable, Sequence
from operator import add
from typing import Any, Generic, TypeVar

from dplus.odds.chains import Chain
from dplus.odds.distribution import Distribution, OverBudget
from dplus.odds.enumeration import Enumeration
from dplus.odds.memos import Memo
from dplus.rules.fights import Ending, Moment, Side, ending_of, next_step
from dplus.rules.play import Play
from dplus.rules.state import Change, State
from dplus.rules.turns import start_fight

# A node is one number, made of the numbers of its moment and of its two states.
_SPAN = 2**20
# These keep a duel within 300 MB.
MOST_NODES, MOST_EDGES, MOST_REMEMBERED = 200_000, 5_000_000, 400_000

Item = TypeVar("Item")


class _Numbering(dict[Item, int], Generic[Item]):
    """Gives each new thing the next number."""

    def __init__(self) -> None:
        self.listed: list[Item] = []

    def __missing__(self, item: Item) -> int:
        number = self[item] = len(self.listed)
        self.listed.append(item)
        return number


class _Fates:
    """Where each outcome of a step leaves one fighter, as their part of the next node's number."""

    def __init__(self, play: Enumeration, seat: int, part: Callable[[Moment, int], int]) -> None:
        self.states: _Numbering[State] = _Numbering()
        self._play = play
        self._seat = seat
        self._part = part
        self._own: dict[Distribution, tuple[list[Any], list[int]]] = {}
        self._parts: dict[tuple[Distribution, int], list[int]] = {}

    def after(self, step: Distribution, state: int) -> list[int]:
        if (parts := self._parts.get((step, state))) is None:
            distinct, places = self._own.get(step) or self._split(step)
            start = self.states.listed[state]
            ends = [self._part(moment, self._landed(start, own)) for moment, own in distinct]
            parts = self._parts[step, state] = list(map(ends.__getitem__, places))
            self._play.remembered += len(parts) // 32
        return parts

    def _split(self, step: Distribution) -> tuple[list[Any], list[int]]:
        distinct: _Numbering[Any] = _Numbering()
        places = [
            distinct[moment, tuple([it for it in changes if it.seat == self._seat])]
            for moment, changes in step.outcomes
        ]
        self._own[step] = distinct.listed, places
        return distinct.listed, places

    def _landed(self, state: State, changes: Sequence[Change]) -> int:
        for change in changes:
            state = self._play.landed(state, change)
        return self.states[state]


class DuelChain:
    """The fighters are in seats 0 and 1 of `play`."""

    def __init__(self, play: Enumeration, sides: tuple[Side, Side], most_nodes: int) -> None:
        self.chain = Chain([], [])
        self.endings: dict[int, Ending] = {}
        # The nodes whose step opens a round, and the chance that each step loses to the cut.
        self.round_starts: list[int] = []
        self.leaks: dict[int, float] = {}
        self._play = play
        self._sides = sides
        self._explore(min(most_nodes, MOST_NODES))

    def _explore(self, most_nodes: int) -> None:
        play, (targets, chances) = self._play, self.chain
        moments: _Numbering[Moment] = _Numbering()
        left = _Fates(play, 0, lambda moment, state: (moments[moment] * _SPAN + state) * _SPAN)
        right = _Fates(play, 1, lambda moment, state: state)
        ((_none, opening),) = play.distribution(
            play.memo(start_fight, (tuple(play.fighters),)), play.states
        ).outcomes
        start = play.after(play.states, opening)
        nodes: _Numbering[int] = _Numbering()
        # The first moment and the first states all have the number 0, as has their node.
        nodes[moments[Moment()] + left.states[start[0]] + right.states[start[1]]]
        judge = play.memo(_ending, self._sides)
        steps: list[Memo] = []
        edges = 0
        for node, number in enumerate(nodes.listed):
            rest, second = divmod(number, _SPAN)
            moment, first = divmod(rest, _SPAN)
            states = (left.states.listed[first], right.states.listed[second])
            ending = play.distribution(judge, states).outcomes[0][0]
            if ending != "unfinished":
                self.endings[node] = ending
                targets.append(())
                chances.append(())
                continue
            while len(steps) <= moment:
                steps.append(play.memo(next_step, (*self._sides, moments.listed[len(steps)])))
            step = play.distribution(steps[moment], states)
            numbers = map(add, left.after(step, first), right.after(step, second))
            targets.append(list(map(nodes.__getitem__, numbers)))
            chances.append(step.probabilities)
            if not moments.listed[moment].waiting:
                self.round_starts.append(node)
            if step.leftover:
                self.leaks[node] = float(step.leftover)
            edges += step.size
            if len(nodes) > most_nodes or edges > MOST_EDGES or play.remembered > MOST_REMEMBERED:
                raise OverBudget


def _ending(play: Play, first: Side, second: Side) -> Ending:
    return ending_of(first, second)
