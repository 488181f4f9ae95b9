"""Where the outcomes of a distribution leave two fighters, as the numbers of positions."""

from collections.abc import Iterable, Iterator, Sequence
from operator import add
from typing import Any, Generic, TypeVar

from dplus.odds.exact.distribution import OverBudget
from dplus.odds.exact.enumeration import Enumeration
from dplus.rules.character.state import Change, State

# A position is one number, made of the numbers of what comes next and of the two states.
SPAN = 2**20
_SCALES = (SPAN, 1)
# Unless a line can see or raise the fallen, how they fell makes no difference to a duel.
_FALLEN = State(status="dead")
# One whose counters and gear take more values than this is taken to count without end.
_MOST_COUNTS = 1_000
# What it costs to place one outcome, and to land one change, in paths through the dice.
_PLACING, _LANDING = 0.015, 0.04

Item = TypeVar("Item")
# The number of what comes next, the changes, and their chance.
Outcome = tuple[int, Sequence[Change], float]


class Numbering(dict[Item, int], Generic[Item]):
    """Gives each new thing the next number."""

    def __init__(self) -> None:
        self.listed: list[Item] = []

    def __missing__(self, item: Item) -> int:
        number = self[item] = len(self.listed)
        self.listed.append(item)
        return number


class Fates:
    """The states that one fighter is seen in."""

    def __init__(self, play: Enumeration, seat: int) -> None:
        self.states: Numbering[State] = Numbering()
        self.seat = seat
        self.play = play
        # Each run of changes that they undergo, and where it leads from each state.
        self.blows: Numbering[tuple[Change, ...]] = Numbering()
        self._known: dict[int, dict[int, int]] = {}
        self._counts: set[object] = set()
        features = play.features
        self._is_final = not (
            features.follows_changes or features.reshapes or features.sourced or features.summons
        )

    def number(self, state: State) -> int:
        self._counts.add((state.counters, state.gear))
        if len(self._counts) > _MOST_COUNTS:
            raise OverBudget
        return self.states[_FALLEN if self._is_final and state.status != "ok" else state]

    def parts(self, state: int, blows: Sequence[int]) -> list[int]:
        """This fighter's part of the position's number, after each of the blows."""
        known = self._known.setdefault(state, {})
        for blow in blows:
            if blow not in known:
                after, changes = self.states.listed[state], self.blows.listed[blow]
                for change in changes:
                    after = self.play.landed(after, change)
                known[blow] = self.number(after) * _SCALES[self.seat]
                self.play.charge(_LANDING * (2 + len(changes)))
        return list(map(known.__getitem__, blows))


class Transition:
    """Most outcomes differ for one fighter only: those that leave them alike are merged once."""

    def __init__(self, fates: Sequence[Fates], outcomes: Iterable[Outcome], leak: float) -> None:
        self.leak = leak
        rows = [
            (onward, chance, [it.blows[_own(changes, it.seat)] for it in fates])
            for onward, changes, chance in outcomes
        ]
        self._wide, self._narrow = sorted(
            fates, key=lambda it: -len({blows[it.seat] for _onward, _chance, blows in rows})
        )
        narrow: Numbering[int] = Numbering()
        self._rows = [
            (onward * SPAN * SPAN, narrow[blows[self._narrow.seat]], chance)
            for onward, chance, blows in rows
        ]
        self._wide_blows = [blows[self._wide.seat] for _onward, _chance, blows in rows]
        self._narrow_blows = narrow.listed
        self._merged: dict[int, Any] = {}
        self._ends: dict[int, list[int]] = {}
        self._shift = 0
        fates[0].play.charge(len(rows) * 2 * _LANDING)

    def toward(self, onward: int) -> "Transition":
        """For one whose outcomes all go on to number 0. The two share what has been merged."""
        twin = object.__new__(Transition)
        vars(twin).update(vars(self), _ends={}, _shift=onward * SPAN * SPAN)
        return twin

    def leads(self, states: tuple[int, int]) -> tuple[Iterator[int], Sequence[float]]:
        """The positions that it leads to from the states of these numbers, and their chances."""
        wide, narrow = states[self._wide.seat], states[self._narrow.seat]
        parts, places, chances = self._merged.get(wide) or self._merge(wide)
        if (ends := self._ends.get(narrow)) is None:
            own = self._narrow.parts(narrow, self._narrow_blows)
            ends = self._ends[narrow] = [it + self._shift for it in own]
        return map(add, parts, map(ends.__getitem__, places)), chances

    def _merge(self, state: int) -> Any:
        merged: dict[tuple[int, int], float] = {}
        parts = self._wide.parts(state, self._wide_blows)
        for part, (onward, place, chance) in zip(parts, self._rows, strict=True):
            key = part + onward, place
            merged[key] = merged.get(key, 0.0) + chance
        self._wide.play.charge(_PLACING * (10 + len(parts)))
        numbers, places = zip(*merged, strict=True) if merged else ((), ())
        self._merged[state] = numbers, places, tuple(merged.values())
        return self._merged[state]


def _own(changes: Sequence[Change], seat: int) -> tuple[Change, ...]:
    return tuple([change for change in changes if change[0] == seat])
