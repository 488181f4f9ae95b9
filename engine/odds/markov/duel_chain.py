"""A duel as a Markov chain. A position is what comes next, with both fighters' states."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, product
from typing import Any, NamedTuple

from dplus.odds.exact.distribution import Distribution, OverBudget
from dplus.odds.exact.enumeration import Enumeration
from dplus.odds.exact.memos import Memo
from dplus.odds.markov.chains import Chain
from dplus.odds.markov.transitions import SPAN, Fates, Numbering, Outcome, Transition
from dplus.rules.mechanics.fights import Ending, Moment, Side, act, advance
from dplus.rules.mechanics.turns import start_fight
from dplus.rules.runtime.state_changes import merge_simultaneous, summed_keys

# These keep a duel within 300 MB, whatever its budget.
MOST_NODES, MOST_EDGES, MOST_REMEMBERED = 200_000, 5_000_000, 400_000
# What a position, an edge and a pair of simultaneous outcomes cost, in paths through the dice.
_POSITION, _EDGE, _PAIR = 0.5, 0.015, 0.2


class _Next(NamedTuple):
    """What comes next: the fighters' actions at a moment, or the advance from it, or an end.

    With `pending`, one of two simultaneous actions has landed, and that is the other.
    """

    at: Moment | Ending
    acted: bool = False
    pending: Distribution | None = None


class _Nodes(dict[int, int]):
    def __init__(self, meet: Callable[[int], int]) -> None:
        self._meet = meet

    def __missing__(self, position: int) -> int:
        node = self[position] = self._meet(position)
        return node


class DuelChain:
    """The fighters are in seats 0 and 1 of `play`."""

    def __init__(self, play: Enumeration, sides: tuple[Side, Side]) -> None:
        self.chain = Chain([], [])
        self.endings: dict[int, Ending] = {}
        # The nodes that open a round, and the chance that each node loses to the cut.
        self.round_starts: list[int] = []
        self.leaks: dict[int, float] = {}
        self._play = play
        self._sides = sides
        self._act = partial(act, *sides)
        self._fates = Fates(play, 0), Fates(play, 1)
        self._nexts: Numbering[_Next] = Numbering()
        self._memos: dict[int, list[Memo]] = {}
        self._transitions: dict[tuple[Any, ...], Transition] = {}
        self._nodes = _Nodes(self._meet)
        self._unexplored: list[tuple[int, Iterator[int]]] = []
        self._explore()

    def _explore(self) -> None:
        """Depth first, so that a counter that grows without end soon shows."""
        play, targets, unexplored = self._play, self.chain.targets, self._unexplored
        opening = play.distribution(play.memo(start_fight, (tuple(play.fighters),)), play.states)
        first, second = map(Fates.number, self._fates, play.states)
        start = self._single(opening, lambda _answer: _Next(Moment(), acted=True))
        self._add_node(*start.leads((first, second)))
        node_of, edges = self._nodes.__getitem__, 0
        while unexplored:
            node, positions = unexplored.pop()
            onward = targets[node] = list(map(node_of, positions))
            edges += len(onward)
            play.charge(len(onward) * _EDGE)
            if len(targets) > MOST_NODES or edges > MOST_EDGES or play.remembered > MOST_REMEMBERED:
                raise OverBudget

    def _add_node(self, positions: Iterator[int], chances: Sequence[float]) -> int:
        node = len(self.chain.targets)
        self.chain.targets.append(())
        self.chain.chances.append(chances)
        self._unexplored.append((node, positions))
        return node

    def _meet(self, position: int) -> int:
        """The node of a new position. An advance that leaves nothing to chance needs none."""
        rest, second = divmod(position, SPAN)
        number, first = divmod(rest, SPAN)
        at, acted, pending = self._nexts.listed[number]
        self._play.charge(_POSITION)
        if not isinstance(at, Moment):
            node = self._add_node(iter(()), ())
            self.endings[node] = at
            return node
        transition = self._transition(number, at, first, second)
        positions, chances = transition.leads((first, second))
        if acted and len(chances) == 1 and not transition.leak:
            return self._nodes[next(positions)]
        node = self._add_node(positions, chances)
        if at.opens and not (acted or pending):
            self.round_starts.append(node)
        if transition.leak:
            self.leaks[node] = transition.leak
        return node

    def _transition(self, number: int, moment: Moment, first: int, second: int) -> Transition:
        play, (left, right) = self._play, self._fates
        states = left.states.listed[first], right.states.listed[second]
        if (memos := self._memos.get(number)) is None:
            memos = self._memos[number] = self._rules(moment, self._nexts.listed[number])
        found = [play.distribution(memo, states) for memo in memos]
        key = (number, *found)
        if (transition := self._transitions.get(key)) is None:
            transition = self._transitions[key] = self._made(
                moment, self._nexts.listed[number], found
            )
        return transition

    def _rules(self, moment: Moment, coming: _Next) -> list[Memo]:
        if coming.acted:
            return [self._play.memo(advance, (*self._sides, moment))]
        acting = () if coming.pending else moment.acting
        return [self._play.memo(self._act, (who,)) for who in acting]

    def _made(self, moment: Moment, coming: _Next, found: list[Distribution]) -> Transition:
        if coming.acted:
            return self._single(found[0], _Next)
        done = _Next(moment, acted=True)
        if coming.pending or len(found) == 1:
            return self._single(coming.pending or found[0], lambda _answer: done)
        one, other = (
            summed_keys(chain.from_iterable(it for _, it in each.outcomes)) for each in found
        )
        if one.isdisjoint(other):
            # In turn, they take the sum of their outcomes rather than the product.
            return self._single(found[0], lambda _answer: _Next(moment, pending=found[1]))
        self._play.charge(found[0].size * found[1].size * _PAIR)
        leak = 1 - (1 - found[0].leftover) * (1 - found[1].leftover)
        return Transition(self._fates, _together(self._nexts[done], *found), float(leak))

    def _single(self, found: Distribution, onward: Callable[[Any], _Next]) -> Transition:
        outcomes = (
            (self._nexts[onward(answer)], changes, chance)
            for (answer, changes), chance in zip(found.outcomes, found.probabilities, strict=True)
        )
        return Transition(self._fates, outcomes, float(found.leftover))


def _together(onward: int, *actions: Distribution) -> Iterator[Outcome]:
    each = (zip(it.outcomes, it.probabilities, strict=True) for it in actions)
    for (one, chance), (other, other_chance) in product(*each):
        yield onward, merge_simultaneous((one[1], other[1])), chance * other_chance
