"""An effect as a flat list of its tests and actions, each with what is known on reaching it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from dplus.base.i18n import Text
from dplus.dice.pool import Pool
from dplus.effects import tree
from dplus.effects.program import Action, Choice, Each, Let, Line, Once
from dplus.effects.tree import Expression
from dplus.effects.verbs import Add, Require, Reroll, Verb
from dplus.packs.schema.entries import Effect, Entry
from dplus.rules.lints.cases import Cases, cases_of, judged_again, narrowed
from dplus.rules.lints.logic import Claim, certain
from dplus.rules.lints.survey import Survey

# A larger `let` stays a name, or a chain of them could double in size at each link.
_LARGEST_SPELT_OUT = 100

# A line of the effect, and what is wrong there.
Findings = Iterator[tuple[int, Text]]


class Guard(NamedTuple):
    line: int
    claim: Claim


class Context(NamedTuple):
    top: Line
    cases: Cases
    # What the tests on the way here have settled.
    guards: tuple[Guard, ...] = ()
    # The verbs that have surely run by now.
    earlier: tuple[Verb, ...] = ()
    is_once: bool = False
    # The one whom the nearest `each` is at.
    member: tree.Member | None = None

    @property
    def tests(self) -> tuple[Expression, ...]:
        return tuple(it.claim.test for it in self.guards)


class Spot(NamedTuple):
    """With no action, it is the test of an `if`."""

    line: int
    action: Action | None
    written: Expression
    # The same, with each name of a `let` replaced by its value.
    value: Expression
    at: Context


class Reading:
    """One effect of one entry."""

    def __init__(self, survey: Survey, entry: Entry, effect: Effect) -> None:
        self.survey, self.content, self.entry = survey, survey.content, entry
        self.program = effect.program
        self.spots: list[Spot] = []
        self._lets: dict[int, Expression] = {}
        body: Context | None = None
        for line in self.program.tree:
            # The lines with no trigger run as one.
            at = (not line.trigger and body) or Context(line, cases_of(entry, line))
            if line.condition is not None:
                at = self._given(at, line.line, self._test(line.line, line.condition, at))
            at = self._block(line.actions, at)
            body = body if line.trigger else at

    @cached_property
    def verbs(self) -> list[tuple[Verb, Spot]]:
        return [(it.action, it) for it in self.spots if isinstance(it.action, Verb)]

    @cached_property
    def parts(self) -> list[tuple[Any, Spot]]:
        """Every part of every test and amount, as written."""
        walked = ((node, it) for it in self.spots for node in tree.walk(it.written))
        return [it for it in walked if isinstance(it[0], tuple)]

    def beside(self, spot: Spot) -> list[tuple[Verb, Spot]]:
        """The verbs that run at the same moment, its own among them."""
        return [it for it in self.verbs if it[1].at.top.answers == spot.at.top.answers]

    def _block(self, actions: Iterable[Action], at: Context) -> Context:
        for action in actions:
            if isinstance(action, Verb):
                value = self._note(action, action.amount, at)
                if isinstance(action, Require):
                    at = self._given(at, action.line, value)
                elif isinstance(action, Add | Reroll) and at.top.rejudges:
                    at = at._replace(cases=judged_again(at.cases))
                at = at._replace(earlier=(*at.earlier, action))
            elif isinstance(action, Let):
                value = self._note(action, action.value, at)
                if sum(1 for _part in tree.walk(value)) <= _LARGEST_SPELT_OUT:
                    self._lets[action.slot] = value
            elif isinstance(action, Choice):
                self._choice(action, at)
            elif isinstance(action, Each):
                self._note(action, 0, at)
                self._block(action.actions, at._replace(member=action.who))
            elif isinstance(action, Once):
                self._note(action, 0, at)
                inner = self._block(action.actions, at._replace(is_once=True))
                at = inner._replace(is_once=at.is_once)
        return at

    def _choice(self, choice: Choice, at: Context) -> None:
        for line, test, actions in choice.branches:
            value = self._test(line, test, at)
            self._block(actions, self._given(at, line, value))
            at = self._given(at, line, value, truth=False)
        self._block(choice.otherwise, at)

    def _note(self, action: Action, written: Expression, at: Context) -> Expression:
        self.spots.append(Spot(action.line, action, written, self._spelt_out(written), at))
        return self.spots[-1].value

    def _test(self, line: int, written: Expression, at: Context) -> Expression:
        self.spots.append(Spot(line, None, written, self._spelt_out(written), at))
        return self.spots[-1].value

    def _given(self, at: Context, line: int, test: Expression, truth: bool = True) -> Context:
        guards = (Guard(line, it) for it in certain(test, truth))
        cases = narrowed(self.content, at.cases, test, truth)
        return at._replace(cases=cases, guards=(*at.guards, *guards))

    def _spelt_out(self, node: Any) -> Any:
        if isinstance(node, tree.Variable):
            return self._lets.get(node.slot, node)
        if not self._lets or isinstance(node, Pool) or not isinstance(node, tuple):
            return node
        return tuple.__new__(type(node), map(self._spelt_out, node))
