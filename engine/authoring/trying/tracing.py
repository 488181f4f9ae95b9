"""A copy of an effect that tells each test, `let`, `each` and `once`, as it reaches them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Any, NamedTuple

from dplus.base.i18n import Text, _
from dplus.effects import tree
from dplus.effects.program import Action, Branch, Choice, Each, Let, Line, Once, Program
from dplus.effects.verbs import Require
from dplus.packs.schema.entries import Effect
from dplus.rules.runtime.explanation import Cause, Step
from dplus.rules.runtime.play import Play

_COMMENT = re.compile(r"#.*")
_TEST = re.compile(r"\bif\b([^:{]*)[:{]")
_STARTS = r"(?:^|(?<=[;:{\n]))\s*"
_LET = re.compile(_STARTS + r"let\s+(\w+)")
_REQUIRE = re.compile(_STARTS + r"require\b([^;}\n]*)")
# For a `let` that is there only to be told.
_NO_SLOT = -1

Telling = Callable[[Any], Text | None]


class _Probe(NamedTuple):
    top: Line
    line: int
    telling: Telling


class Traced:
    """Each value passes through a verb that no pack can declare, and comes out unchanged."""

    def __init__(self, effect: Effect, kept: Iterable[bool]) -> None:
        text = _COMMENT.sub("", effect.program.text)
        # The tree keeps no text, but is walked here in the order in which it was written.
        self._tests, self._names, self._requirements = (
            iter([" ".join(it.split()) for it in pattern.findall(text)])
            for pattern in (_TEST, _LET, _REQUIRE)
        )
        self._probes: dict[str, _Probe] = {}
        lines = tuple(compress([self._line(it) for it in effect.program.tree], kept))
        self.effect = replace(effect, program=Program(effect.program.text, lines))

    def verbs(self, play: Play) -> dict[str, Callable[..., int]]:
        """For a new play."""
        # The triggers whose lines have run, and what they have told in the midst of a rule.
        self.reached: set[str] = set()
        self._within_rules: list[Step] = []
        return {verb: partial(self._tell, play, probe) for verb, probe in self._probes.items()}

    def tests_first(self, steps: Sequence[Step]) -> tuple[Step, ...]:
        """The rules tell a roll or a damage ahead of the tests that went into it."""
        ordered: list[Step] = []
        for step in steps:
            is_part = any(step is it for it in self._within_rules)
            is_late = is_part and ordered[-1].kind in ("roll", "damage")
            ordered.insert(len(ordered) - is_late, step)
        return tuple(ordered)

    def _tell(self, play: Play, probe: _Probe, _referee: object, value: Any) -> int:
        assert play.story
        self.reached.add(probe.top.answers)
        if text := probe.telling(value):
            dice = play.story.part(0, Cause("", self.effect.source_of(probe.line)), "info")
            play.story.tell("note", text, *[dice] * bool(dice.dice))
            if probe.top.moment.during:
                self._within_rules.append(play.story.steps[-1])
        return value if isinstance(value, int) else 0

    def _probed(self, value: Any, line: int, telling: Telling) -> tree.Call:
        verb = f"?{len(self._probes)}"
        self._probes[verb] = _Probe(self._top, line, telling)
        return tree.Call(verb, (value,))

    def _told(self, value: Any, line: int, telling: Telling) -> Let:
        return Let(line, _NO_SLOT, self._probed(value, line, telling))

    def _test(self, test: tree.Expression, line: int) -> tree.Call:
        return self._probed(test, line, partial(_verdict, next(self._tests, "if")))

    def _line(self, line: Line) -> Line:
        self._top = line
        if line.condition is not None:
            line = line._replace(condition=self._test(line.condition, line.line))
        reached = self._told(0, line.line, lambda _value: None)
        return line._replace(actions=(reached, *self._actions(line.actions)))

    def _actions(self, actions: Iterable[Action]) -> tuple[Action, ...]:
        return tuple(it for action in actions for it in self._action(action))

    def _action(self, action: Action) -> Iterator[Action]:
        line = action.line
        if isinstance(action, Let):
            telling = partial(_naming, next(self._names, "let"))
            action = action._replace(value=self._probed(action.value, line, telling))
        elif isinstance(action, Choice):
            branches = tuple(
                Branch(at, self._test(test, at), self._actions(actions))
                for at, test, actions in action.branches
            )
            action = Choice(line, branches, self._actions(action.otherwise))
        elif isinstance(action, Each):
            told = self._told(tree.Character(action.who), line, partial(_member, action.who.group))
            action = action._replace(actions=(told, *self._actions(action.actions)))
        elif isinstance(action, Once):
            told = self._told(0, line, lambda _value: _("“once” runs, this time only."))
            action = action._replace(actions=(told, *self._actions(action.actions)))
        elif isinstance(action, Require):
            words = next(self._requirements, "require")
            # It words its refusal from its own test, so it is tested twice: dice would differ.
            if not tree.rolls_dice(action.amount):
                yield self._told(action.amount, line, partial(_verdict, words))
        yield action


def _verdict(test: str, value: int) -> Text:
    return _("“{test}” is true.", test=test) if value else _("“{test}” is false.", test=test)


def _naming(name: str, value: int) -> Text:
    return f"{name} = {str(value).lower()}"


def _member(group: str, who: Any) -> Text:
    return _("Among “{group}”: {who}.", group=group, who=who.name)
