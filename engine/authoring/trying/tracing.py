"""A copy of an effect that tells each of its tests and each `let`, as it reaches them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from dplus.base.i18n import Text, _
from dplus.effects import tree
from dplus.effects.program import Action, Branch, Choice, Let, Line, Program
from dplus.packs.schema.entries import Effect
from dplus.rules.runtime.explanation import Cause
from dplus.rules.runtime.play import Play

_COMMENT = re.compile(r"#.*")
_TEST = re.compile(r"\bif\b([^:{]*)[:{]")
_LET = re.compile(r"\blet\s+(\w+)")


class _Probe(NamedTuple):
    line: int
    words: str
    is_test: bool


class Traced:
    """Each value passes through a verb that no pack can declare, and comes out unchanged."""

    def __init__(self, effect: Effect) -> None:
        text = _COMMENT.sub("", effect.program.text)
        # The tree keeps no text, but is walked here in the order in which it was written.
        self._tests = (" ".join(it.split()) for it in _TEST.findall(text))
        self._names = iter(_LET.findall(text))
        self._probes: dict[str, _Probe] = {}
        lines = tuple(map(self._line, effect.program.tree))
        self.effect = replace(effect, program=Program(effect.program.text, lines))

    def verbs(self, play: Play) -> dict[str, Callable[..., int]]:
        return {verb: partial(self._tell, play, probe) for verb, probe in self._probes.items()}

    def _tell(self, play: Play, probe: _Probe, _referee: object, value: int) -> int:
        assert play.story
        text: Text = f"{probe.words} = {str(value).lower()}"
        if probe.is_test and value:
            text = _("“{test}” is true.", test=probe.words)
        elif probe.is_test:
            text = _("“{test}” is false.", test=probe.words)
        dice = play.story.part(0, Cause("", self.effect.source_of(probe.line)), "info")
        play.story.tell("note", text, *[dice] * bool(dice.dice))
        return value

    def _probed(self, value: tree.Expression, probe: _Probe) -> tree.Call:
        verb = f"?{len(self._probes)}"
        self._probes[verb] = probe
        return tree.Call(verb, (value,))

    def _test(self, test: tree.Expression, line: int) -> tree.Call:
        return self._probed(test, _Probe(line, next(self._tests, "if"), is_test=True))

    def _line(self, line: Line) -> Line:
        if line.condition is not None:
            line = line._replace(condition=self._test(line.condition, line.line))
        return line._replace(actions=self._actions(line.actions))

    def _actions(self, actions: Iterable[Action]) -> tuple[Action, ...]:
        return tuple(map(self._action, actions))

    def _action(self, action: Action) -> Action:
        if isinstance(action, Let):
            probe = _Probe(action.line, next(self._names, "let"), is_test=False)
            return action._replace(value=self._probed(action.value, probe))
        if isinstance(action, Choice):
            branches = tuple(
                Branch(line, self._test(test, line), self._actions(actions))
                for line, test, actions in action.branches
            )
            return Choice(action.line, branches, self._actions(action.otherwise))
        return action
