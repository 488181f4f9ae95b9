"""A checked effect, ready to run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from dplus.effects import tree
from dplus.effects.compiling import Act, NoTarget, compile_stored, compile_test
from dplus.effects.host import Host
from dplus.effects.triggers import TRIGGERS, USE, Trigger
from dplus.effects.verbs import Verb

# Words of the language or of the game, which no pack declares as entries.
_UNDECLARED = ("tags", "rolls", "pools", "characteristics")


class Let(NamedTuple):
    line: int
    slot: int
    value: tree.Expression

    def compile(self) -> Act:
        slot, value = self.slot, compile_stored(self.value)
        return lambda host: host.slots.setdefault(slot, value(host))


class Branch(NamedTuple):
    line: int
    condition: tree.Expression
    actions: tuple["Action", ...]


class Choice(NamedTuple):
    """`if`, with each `else if` as a further branch."""

    line: int
    branches: tuple[Branch, ...]
    otherwise: tuple["Action", ...]

    def compile(self) -> Act:
        branches = [(line, compile_test(test), _block(then)) for line, test, then in self.branches]
        otherwise = _block(self.otherwise)

        def choose(host: Host[Any]) -> object:
            for line, test, block in branches:
                host.line = line
                if test(host):
                    return block(host)
            return otherwise(host)

        return choose


Action = Let | Choice | Verb


class Line(NamedTuple):
    """A top-level line, with the blocks that it opens. With a trigger's word, it is passive."""

    line: int
    trigger: str | None
    condition: tree.Expression | None
    actions: tuple[Action, ...]

    @property
    def moment(self) -> Trigger:
        return TRIGGERS[self.trigger] if self.trigger else USE


def verbs_in(node: object) -> list[Verb]:
    """Each use of a verb in a tree or a part of one, in no set order."""
    return [it for it in tree.walk(node) if isinstance(it, Verb)]


class Passive(NamedTuple):
    """One line with a trigger. If it `steps` the die, it must run before the die is thrown."""

    run: Act
    steps: bool


@dataclass(frozen=True)
class Program:
    """It is compiled when it first runs, and pickles without its closures."""

    text: str
    tree: tuple[Line, ...] = field(compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Program, (self.text, self.tree)

    @cached_property
    def triggers(self) -> frozenset[str]:
        return frozenset(line.trigger for line in self.tree if line.trigger)

    @cached_property
    def has_body(self) -> bool:
        return any(line.trigger is None for line in self.tree)

    def passives(self, trigger: str) -> tuple[Passive, ...]:
        return self._passives.get(trigger, ())

    def references(self) -> set[tuple[str, str]]:
        """The section and id of each entry that it names. A school is among "skills"."""
        found = set()
        for node in tree.walk(self.tree):
            if isinstance(node, tree.Call):
                found.add(("verbs", node.verb))
            elif isinstance(node, tree.Field | tree.Test | tree.Reference | Verb):
                found.add((node.section, node.id))
        return {(section, id) for section, id in found if id and section not in _UNDECLARED}

    @cached_property
    def run(self) -> Act:
        """Runs the lines that have no trigger."""
        return compile_lines([line for line in self.tree if line.trigger is None])

    @cached_property
    def _passives(self) -> dict[str, tuple[Passive, ...]]:
        return {
            trigger: tuple(_passive(line) for line in self.tree if line.trigger == trigger)
            for trigger in self.triggers
        }


def _passive(line: Line) -> Passive:
    return Passive(compile_lines([line]), any(it.before_die for it in verbs_in(line)))


def compile_lines(lines: Sequence[Line]) -> Act:
    """Lines that run as one, and share what `let` sets."""
    compiled = [
        (line, None if test is None else compile_test(test), _block(actions))
        for line, _trigger, test, actions in lines
    ]

    def run(host: Host[Any]) -> None:
        for line, test, block in compiled:
            host.line = line
            if test is None or test(host):
                block(host)

    return run


def _block(actions: Sequence[Action]) -> Act:
    compiled = [(action.line, action.compile()) for action in actions]

    def block(host: Host[Any]) -> None:
        for line, act in compiled:
            host.line = line
            host.tick()
            try:
                act(host)
            except NoTarget:
                continue

    return block
