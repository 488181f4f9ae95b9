"""A duel as a Markov chain. A position is what comes next, with both fighters' states."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, product
from typing import Any, NamedTuple

from dplus.odds.exact.distribution import Distribution, OverBudget
from dplus.odds.exact.enumeration import Enumeration
from dplus.odds.exact.memos import Memo
from dplus.odds.markov.chains import Chain
from dplus.odds.markov.transitions import SPAN, Fates, Numbering, Outcome, Transition
from dplus.rules.character.state import Change, ChangeKind
from dplus.rules.mechanics.consequences import Before, before, follow
from dplus.rules.mechanics.fights import Ending, Moment, Side, act, advance
from dplus.rules.mechanics.turns import start_fight
from dplus.rules.runtime.play import SHARED_STEP, Play
from dplus.rules.runtime.stage import within
from dplus.rules.runtime.state_changes import merge_simultaneous, summed_keys

# These keep a duel within 300 MB, whatever its budget.
MOST_NODES, MOST_EDGES, MOST_REMEMBERED = 200_000, 5_000_000, 400_000
# What a position, an edge and a pair of simultaneous outcomes cost, in paths through the dice.
_POSITION, _EDGE, _PAIR = 0.5, 0.015, 0.2
_IDLE = Distribution({(None, ()): 1}, 1)


class _Next(NamedTuple):
    """What comes next: the fighters' actions at a moment, or the advance from it, or an end.

    With `pending`, one of two simultaneous actions has landed, and that is the other. Once
    both have, the lines that wait for a fall or a change answer what has happened since `earlier`.
    """

    at: Moment | Ending
    acted: bool = False
    pending: Distribution | None = None
    earlier: tuple[Before, ...] = ()
    # Who dealt damage to those whose fall would be answered.
    blows: tuple[Change, ...] = ()

    def after(self, changes: Sequence[Change]) -> "_Next":
        if not (watched := {it.seat for it in self.earlier if it.on_down}):
            return self
        blows = {
            it.seat: Change(it.seat, "life", source=it.source)
            for it in (*self.blows, *changes)
            if it.kind == "life" and it.source and it.seat in watched
        }
        return self._replace(blows=tuple(blows.values()))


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
        self._landings: dict[Distribution, Transition] = {}
        self._touched = cache(_touched)
        self._nodes = _Nodes(self._meet)
        self._unexplored: list[tuple[int, Iterator[int]]] = []
        self._explore()

    def _explore(self) -> None:
        """Depth first, so that a counter that grows without end soon shows."""
        play, targets, unexplored = self._play, self.chain.targets, self._unexplored
        opening = play.distribution(play.memo(start_fight, (tuple(play.fighters),)), play.states)
        first, second = map(Fates.number, self._fates, play.states)
        start = self._single(opening, lambda *_outcome: _Next(Moment(), acted=True))
        self.leaks[self._add_node(*start.leads((first, second)))] = start.leak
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
        """The node of a new position. What follows the actions needs one only if it rolls."""
        rest, second = divmod(position, SPAN)
        number, first = divmod(rest, SPAN)
        at, acted, pending, earlier, _blows = self._nexts.listed[number]
        self._play.charge(_POSITION)
        if not isinstance(at, Moment):
            node = self._add_node(iter(()), ())
            self.endings[node] = at
            return node
        transition = self._transition(number, at, first, second)
        positions, chances = transition.leads((first, second))
        if (acted or (earlier and not pending)) and len(chances) == 1 and not transition.leak:
            return self._nodes[next(positions)]
        node = self._add_node(positions, chances)
        if at.opens and not (acted or pending or earlier):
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
        play = self._play
        if coming.acted:
            return [play.memo(advance, (*self._sides, moment))]
        if coming.pending:
            return []
        if coming.earlier:
            return [play.memo(follow, (coming.earlier, coming.blows))]
        if len(moment.acting) < 2 or not play.features.follows_changes:
            return [play.memo(self._act, (who,)) for who in moment.acting]
        held = frozenset({SHARED_STEP})
        actions = [play.memo(within, (held, self._act, (who,))) for who in moment.acting]
        return [*actions, play.memo(_before_landing, ())]

    def _made(self, moment: Moment, coming: _Next, found: list[Distribution]) -> Transition:
        """As `Play.simultaneously` would have it, but one landing at a time."""
        if coming.acted:
            return self._single(found[0], lambda answer, _changes: _Next(answer))
        done = _Next(moment, acted=True)
        if coming.pending:
            landed = coming._replace(pending=None) if coming.earlier else done
            return self._landing(coming.pending, landed)
        if len(found) < 2:
            return self._landing(found[0] if found else _IDLE, done)
        first, second, *watching = found
        earlier = watching[0].outcomes[0][0] if watching else ()
        if self._touched(first).isdisjoint(self._touched(second)):
            # In turn, they take the sum of their outcomes rather than the product.
            return self._landing(first, _Next(moment, pending=second, earlier=earlier))
        self._play.charge(first.size * second.size * _PAIR)
        landed = _Next(moment, earlier=earlier) if earlier else done
        leak = 1 - (1 - first.leftover) * (1 - second.leftover)
        return Transition(self._fates, self._together(landed, first, second), float(leak))

    def _landing(self, found: Distribution, landed: _Next) -> Transition:
        """A turn of several actions has many outcomes, which are placed once for every moment."""
        if landed.earlier:
            return self._single(found, lambda _answer, changes: landed.after(changes))
        if found not in self._landings:
            pairs = zip(found.outcomes, found.probabilities, strict=True)
            outcomes = ((0, changes, chance) for (_answer, changes), chance in pairs)
            self._landings[found] = Transition(self._fates, outcomes, float(found.leftover))
        return self._landings[found].toward(self._nexts[landed])

    def _single(self, found: Distribution, onward: Callable[[Any, Any], _Next]) -> Transition:
        outcomes = (
            (self._nexts[onward(answer, changes)], changes, chance)
            for (answer, changes), chance in zip(found.outcomes, found.probabilities, strict=True)
        )
        return Transition(self._fates, outcomes, float(found.leftover))

    def _together(self, landed: _Next, *actions: Distribution) -> Iterator[Outcome]:
        each = (zip(it.outcomes, it.probabilities, strict=True) for it in actions)
        for (one, chance), (other, other_chance) in product(*each):
            changes = merge_simultaneous((one[1], other[1]))
            onward = landed.after(changes) if landed.earlier else landed
            yield self._nexts[onward], changes, chance * other_chance


def _touched(found: Distribution) -> set[tuple[int, ChangeKind, str]]:
    return summed_keys(chain.from_iterable(changes for _answer, changes in found.outcomes))


def _before_landing(play: Play) -> tuple[Before, ...]:
    return tuple(filter(None, (before(play, who) for who in play.fighters)))
