"""A checked effect, ready to run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from dplus.effects import tree
from dplus.effects.compile_actions import compile_lines
from dplus.effects.host import Host, Situation, Trigger
from dplus.effects.tree import Line

Run = Callable[[Host[Any], Situation[Any]], None]

# Words of the language or of the game, which no pack declares as entries.
_UNDECLARED = ("tags", "rolls", "pools", "characteristics")


class Passive(NamedTuple):
    """One line with a trigger. If it `steps` the die, it must run before the die is thrown."""

    run: Run
    steps: bool


@dataclass(frozen=True)
class Program:
    """It is compiled when it first runs, and pickles without its closures."""

    text: str
    tree: tuple[Line, ...] = field(compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Program, (self.text, self.tree)

    @cached_property
    def triggers(self) -> frozenset[Trigger]:
        return frozenset(line.trigger for line in self.tree if line.trigger)

    @cached_property
    def has_body(self) -> bool:
        return any(line.trigger is None for line in self.tree)

    def run(self, host: Host[Any], situation: Situation[Any]) -> None:
        """Run the lines that have no trigger."""
        self._body(host, situation)

    def passives(self, trigger: Trigger) -> tuple[Passive, ...]:
        return self._passives.get(trigger, ())

    def references(self) -> set[tuple[str, str]]:
        """The section and id of each entry that it names. A school is among "skills"."""
        found = filter(None, map(_reference, tree.walk(self.tree)))
        return {(section, id) for section, id in found if section not in _UNDECLARED}

    @cached_property
    def _body(self) -> Run:
        return compile_lines([line for line in self.tree if line.trigger is None])

    @cached_property
    def _passives(self) -> dict[Trigger, tuple[Passive, ...]]:
        return {
            trigger: tuple(_passive(line) for line in self.tree if line.trigger == trigger)
            for trigger in self.triggers
        }


def _passive(line: Line) -> Passive:
    steps = any(isinstance(node, tree.Step) for node in tree.walk(line))
    return Passive(compile_lines([line]), steps)


def _reference(node: object) -> tuple[str, str] | None:
    match node:
        case tree.Field() | tree.Test() | tree.Reference():
            return node.section, node.id
        case tree.Apply() | tree.Clear():
            return "conditions", node.condition
        case tree.Damage(damage_class=str(id)):
            return "damage", id
        case tree.Count():
            return "counters", node.counter
        case tree.Draw():
            return "tables", node.table
        case tree.Call():
            return "verbs", node.verb
    return None
