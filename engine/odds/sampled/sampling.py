"""A Play that draws each stage's result from its distribution, in place of running it."""

from bisect import bisect
from collections.abc import Iterable
from inspect import unwrap
from random import Random
from typing import Any

from dplus.dice.sources import RandomDice
from dplus.odds.exact.distribution import Distribution, OverBudget
from dplus.odds.exact.enumeration import Enumeration, Frame, Refused
from dplus.odds.exact.memos import Leaf, Memo, Read, Rule
from dplus.odds.exact.paths import Endless
from dplus.rules.character import state as fields
from dplus.rules.character.character import Character
from dplus.rules.character.state import Change, State
from dplus.rules.game import Game
from dplus.rules.mechanics.tactics import choose_deed
from dplus.rules.runtime.dice import Dice
from dplus.rules.runtime.explanation import Cause
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.stage import within

NARROW, WIDE = 32, 2_000
_MOST_REMEMBERED = 250_000
# Each company of summoned has a memory of its own. Larger ones seldom meet twice,
# unless one summoner called them all.
_MOST_NEWCOMERS, _MOST_OF_ONE = 3, 8
# It rolls nothing, and may read the life of a whole side.
_ALWAYS_PLAYED = unwrap(choose_deed)


class _Bounded(Enumeration):
    """Gives up on a stage for that stage's own size, never for what happens to be remembered.

    That is why a seed gives the same fights in any process.
    """

    def __init__(self, play: Play, width: int) -> None:
        """Both plays use the same fighters, who read from whichever one is running."""
        super().__init__(play.game, (), depth=3, budget=width)
        self.fighters, self.named, self.seats = play.fighters, play.named, list(play.seats)

    def explore(self, memo: Memo, frame: Frame) -> Distribution | None:
        reader = self.fighters[0]._play if self.fighters else self
        self._serve(self)
        try:
            found = self.walk(memo, frame) if memo.level <= self.depth else None
        except (OverBudget, Endless):
            return None
        finally:
            self._serve(reader)
        return None if found is None or found.leftover else found

    def plain_reads(self, leaf: Leaf) -> tuple[Read, ...] | None:
        """Here looking up is the main cost, and plain reads are the quickest."""
        return leaf.reads

    def spend(self, frame: Frame) -> None:
        paths = frame.paths
        if paths.count >= self.budget or (not paths.count and paths.breadth() > self.budget):
            raise OverBudget
        # A wide stage that reads life itself would be enumerated anew at nearly every use.
        if paths.count == NARROW and any(it[1] == fields.LIFE_LOST for it in frame.seen):
            raise OverBudget

    def _serve(self, play: Play) -> None:
        for fighter in self.seats:
            fighter._play = play


class Sampling(Play):
    """A stage of more than `width` paths, or one that explodes, is played as it is written."""

    def __init__(self, game: Game, characters: Iterable[Character], width: int) -> None:
        super().__init__(game, characters, RandomDice(0), explain=False)
        self._width, self._start = width, self.states
        self._alone = _Bounded(self, width)
        self._known: _Bounded | None = self._alone
        # By the memory that was in use and by who arrived: the next memory, and their state.
        self._joined: dict[tuple[_Bounded, str], tuple[_Bounded, State]] = {}
        self.seed("")

    def seed(self, seed: str) -> None:
        self._random = Random(f"stages {seed}").random
        self.dice = Dice(self, RandomDice(f"dice {seed}"), None)

    def restart(self) -> None:
        self.states, self.changes, self.effect_steps = list(self._start), [], 0
        del self.seats[len(self._start) :]
        self._known = self._alone
        if self._known.remembered > _MOST_REMEMBERED:
            self._known.forget()
        if (
            self._joined
            and sum(it.remembered for it, _ in self._joined.values()) > _MOST_REMEMBERED
        ):
            self._joined.clear()

    def seat(self, character: Character, at: int) -> Fighter:
        known, earlier = self._known, self.states[len(self._start) :]
        is_one = all(it.summoner == character.state.summoner for it in earlier)
        most = _MOST_OF_ONE if is_one else _MOST_NEWCOMERS
        if known is None or at < len(self.seats) or len(earlier) >= most:
            self._known = None
            return super().seat(character, at)
        key = (known, repr(character))
        if key not in self._joined:
            super().seat(character, at)
            self._joined[key] = _Bounded(self, self._width), self.states[at]
        self._known, state = self._joined[key]
        self.seats[at:], self.states = [self._known.seats[at]], [*self.states[:at], state]
        return self.seats[at]

    def record(self, change: Change, cause: Cause | None = None) -> None:
        if (known := self._known) is None:
            super().record(change, cause)
            return
        state = self.states[seat := change[0]]
        self.states[seat] = known.landings.get((state, change)) or known.landed(state, change)
        self.changes.append(change)

    def run_stage(self, rule: Rule, arguments: tuple[Any, ...]) -> Any:
        known = self._known
        if rule is _ALWAYS_PLAYED or known is None:
            return rule(self, *arguments)
        if (memo := known.memos.get((rule, arguments, 0))) is None:
            if rule is within and arguments[1] is _ALWAYS_PLAYED:
                return rule(self, *arguments)
            memo = known.memo(rule, arguments)
        found = known.look_up(memo, self.states).distribution
        if found is None:
            return rule(self, *arguments)
        at = bisect(found.thresholds, self._random()) if found.size > 1 else 0
        answer, changes = found.outcomes[at]
        if answer.__class__ is Refused:
            raise answer.again()
        if changes:
            self.states = known.after(self.states, changes)
            self.changes += changes
        return answer
