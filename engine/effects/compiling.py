"""Expressions as closures. Each reads only what it needs, because the odds cache on that."""

import operator
from collections.abc import Callable
from typing import Any

from dplus.dice.pool import Pool
from dplus.effects import tree
from dplus.effects.arithmetic import bounded, calculate
from dplus.effects.host import Host
from dplus.effects.triggers import FACTS, READINGS

_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_READERS = {"characteristics": "characteristic", "skills": "skill", "counters": "counter"}


class NoTarget(Exception):
    """A value needs the target, and there is none: its test is false, its action is skipped."""


# A test gives a bool, which is an int.
Value = Callable[[Host[Any]], int]
Act = Callable[[Host[Any]], object]


def compile_party(who: tree.Party) -> Callable[[Host[Any]], Any]:
    return _owner if who == "self" else _target


def _owner(host: Host[Any]) -> Any:
    return host.situation.owner


def _target(host: Host[Any]) -> Any:
    if (target := host.situation.target) is None:
        raise NoTarget
    return target


def compile_test(node: tree.Expression) -> Value:
    """A test that is false when it needs a target that is not there."""
    value = compile_value(node)
    if isinstance(node, tree.Not | tree.Logic):
        return value

    def test(host: Host[Any]) -> int:
        try:
            return value(host)
        except NoTarget:
            return False

    return test


def compile_value(node: tree.Expression) -> Value:
    match node:
        case int():
            return lambda host: node
        case Pool():
            return lambda host: host.dice.pool(node)
        case tree.Chain():
            return _chain(node)
        case tree.Negative():
            operand = compile_value(node.operand)
            return lambda host: -operand(host)
        case tree.Extreme():
            pick = min if node.function == "min" else max
            operands = tuple(map(compile_value, node.operands))
            return lambda host: pick([operand(host) for operand in operands])
        case tree.Variable():
            return _variable(node.slot)
        case tree.Reading():
            read = READINGS[node.word].read
            return lambda host: read(host.situation)
        case tree.Field():
            return _field(node)
        case tree.Call():
            call = compile_call(node)
            return lambda host: bounded(call(host) or False)
        case tree.Compare():
            left, right = compile_value(node.left), compile_value(node.right)
            compare = _COMPARISONS[node.operator]
            return lambda host: compare(left(host), right(host))
        case tree.Test():
            return _test(node)
        case tree.Not():
            test = compile_test(node.operand)
            return lambda host: not test(host)
        case tree.Logic():
            return _logic(node)


def compile_call(node: tree.Call) -> Callable[[Host[Any]], int | None]:
    verb, arguments = node.verb, tuple(map(_argument, node.arguments))
    return lambda host: host.call(verb, tuple([value(host) for value in arguments]))


def _argument(
    node: tree.Expression | tree.Character | tree.Reference,
) -> Callable[[Host[Any]], Any]:
    if isinstance(node, tree.Character):
        return compile_party(node.who)
    if isinstance(node, tree.Reference):
        return lambda host: node.id
    return compile_stored(node)


def compile_stored(node: tree.Expression) -> Value:
    """A value of either type, for a `let` or an argument."""
    return compile_test(node) if isinstance(node, tree.Compare | tree.Test) else compile_value(node)


def _chain(node: tree.Chain) -> Value:
    first, *others = map(compile_value, node.operands)
    rest = tuple(zip(node.operators, others, strict=True))

    def chain(host: Host[Any]) -> int:
        value = first(host)
        for sign, operand in rest:
            value = calculate(value, sign, operand(host))
        return value

    return chain


def _variable(slot: int) -> Value:
    def read(host: Host[Any]) -> int:
        # Its `let` was skipped for want of a target.
        if slot not in host.slots:
            raise NoTarget
        return host.slots[slot]

    return read


def _field(node: tree.Field) -> Value:
    who = compile_party(node.who)
    read: Callable[[Any], int] = operator.attrgetter(node.id)
    if node.section in _READERS:
        read = operator.methodcaller(_READERS[node.section], node.id)
    return lambda host: read(who(host))


def _test(node: tree.Test) -> Value:
    read, id = operator.attrgetter(node.subject), node.id
    if node.subject not in FACTS:
        who = _owner if node.subject == "self" else _target
        return lambda host: who(host).has(id)
    if node.verb == "has":
        return lambda host: (entry := read(host.situation)) is not None and id in entry.tags
    if FACTS[node.subject].has_tags:
        return lambda host: (entry := read(host.situation)) is not None and entry.id == id
    return lambda host: read(host.situation) == id


def _logic(node: tree.Logic) -> Value:
    tests = tuple(map(compile_test, node.operands))
    decisive = node.operator == "or"

    def logic(host: Host[Any]) -> bool:
        for test in tests:
            if bool(test(host)) is decisive:
                return decisive
        return not decisive

    return logic
