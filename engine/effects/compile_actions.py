"""Lines and actions as closures that drive a host."""

from collections.abc import Callable, Sequence
from typing import Any

from dplus.effects import tree
from dplus.effects.arithmetic import limit_dice
from dplus.effects.compile_expressions import (
    Frame,
    NoTarget,
    Value,
    compile_call,
    compile_party,
    compile_stored,
    compile_test,
    compile_value,
)
from dplus.effects.host import Host, Situation

Act = Callable[[Frame], object]


def compile_lines(lines: Sequence[tree.Line]) -> Callable[[Host[Any], Situation[Any]], None]:
    """Lines that run as one, and share what `let` sets."""
    compiled = [
        (
            line.line,
            None if line.condition is None else compile_test(line.condition),
            _block(line.actions),
        )
        for line in lines
    ]

    def run(host: Host[Any], situation: Situation[Any]) -> None:
        frame = Frame(host, situation)
        for line, test, block in compiled:
            host.line = line
            if test is None or test(frame):
                block(frame)

    return run


def _block(actions: Sequence[tree.Action]) -> Act:
    compiled = [(action.line, _action(action)) for action in actions]

    def block(frame: Frame) -> None:
        host = frame.host
        for line, act in compiled:
            host.line = line
            host.tick()
            try:
                act(frame)
            except NoTarget:
                continue

    return block


def _action(node: tree.Action) -> Act:
    """Each finds its character before its amount, so that no die is rolled for a missing target."""
    match node:
        case tree.Let():
            value = compile_stored(node.value)
            return lambda frame: frame.slots.setdefault(node.slot, value(frame))
        case tree.Choice():
            return _choice(node)
        case tree.Add():
            return _add(compile_value(node.amount))
        case tree.Step():
            rungs = compile_value(node.amount)
            return lambda frame: frame.host.step(rungs(frame))
        case tree.Damage():
            return _damage(node)
        case tree.Change(verb=change):
            who, amount = compile_party(node.who), _amount(node.amount)
            return lambda frame: getattr(frame.host, change)(who(frame), amount(frame))
        case tree.Apply():
            return _apply(node)
        case tree.Clear():
            who = compile_party(node.who)
            return lambda frame: frame.host.clear(who(frame), node.condition)
        case tree.Count(verb=verb, counter=counter):
            who, amount = compile_party(node.who), _amount(node.amount)
            return lambda frame: getattr(frame.host, verb)(who(frame), counter, amount(frame))
        case tree.Draw():
            return lambda frame: frame.host.draw(node.table)
        case tree.Perform():
            return compile_call(node.call)


def _amount(node: tree.Expression) -> Value:
    value = compile_value(node)
    return lambda frame: max(0, value(frame))


def _choice(node: tree.Choice) -> Act:
    branches = [
        (line, compile_test(test), _block(actions)) for line, test, actions in node.branches
    ]
    otherwise = _block(node.otherwise)

    def choose(frame: Frame) -> object:
        for line, test, block in branches:
            frame.host.line = line
            if test(frame):
                return block(frame)
        return otherwise(frame)

    return choose


def _add(value: Value) -> Act:
    def amount(frame: Frame) -> int:
        try:
            return value(frame)
        except NoTarget:
            return 0

    return lambda frame: frame.host.add(lambda: amount(frame))


def _damage(node: tree.Damage) -> Act:
    who, amount = compile_party(node.who), _amount(node.amount)
    damage_class, tags = node.damage_class, node.tags
    if damage_class is None:
        return lambda frame: frame.host.damage(who(frame), amount(frame), tags)

    def damage(frame: Frame) -> None:
        victim, times = who(frame), amount(frame)
        limit_dice(times)
        if times:
            frame.host.damage_by_class(victim, damage_class, times, tags)

    return damage


def _apply(node: tree.Apply) -> Act:
    who, duration = compile_party(node.who), _amount(node.length)

    def apply(frame: Frame) -> None:
        bearer, length = who(frame), duration(frame)
        if length or node.unit is None:
            frame.host.apply(bearer, node.condition, length, node.unit)

    return apply
