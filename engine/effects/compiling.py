"""Expressions as closures. Each reads only what it needs, because the odds cache on that."""

import operator
from collections.abc import Callable
from typing import Any, cast

from dplus.dice.pool import Pool
from dplus.effects import tree
from dplus.effects.arithmetic import bounded, calculate
from dplus.effects.host import Host
from dplus.effects.triggers import FACTS, READINGS

COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_READERS = {"characteristics": "characteristic", "skills": "skill", "counters": "counter"}


class NoTarget(Exception):
    """A value needs someone who is not there: its test is false, its action is skipped."""


# A test gives a bool, which is an int.
Value = Callable[[Host[Any]], int]
Act = Callable[[Host[Any]], object]


def compile_party(who: tree.Party) -> Callable[[Host[Any]], Any]:
    if isinstance(who, tree.Member):
        return _variable(who.slot)
    if who == "self":
        return lambda host: host.situation.owner
    read = operator.attrgetter("watched" if who in ("ally", "enemy") else who)

    def party(host: Host[Any]) -> Any:
        if (found := read(host.situation)) is None:
            raise NoTarget
        return found

    return party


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
        case tree.Detail():
            return _detail(node)
        case tree.Total():
            who = compile_party(node.who)
            return lambda host: who(host).total(node.field)
        case tree.Count():
            return _count(node)
        case tree.Option():
            return lambda host: host.option(node.id, node.key)
        case tree.Same():
            who, other = compile_party(node.who), compile_party(node.other)
            return lambda host: who(host) is other(host)
        case tree.Passes():
            who, difficulty = compile_party(node.who), compile_value(node.difficulty)
            return lambda host: host.passes(who(host), node.skill, difficulty(host))
        case tree.Beats():
            who, other = compile_party(node.who), compile_party(node.other)
            return lambda host: host.beats(who(host), node.skill, other(host), node.their_skill)
        case tree.Call():
            call = compile_call(node)
            return lambda host: bounded(call(host) or False)
        case tree.Compare():
            left, right = compile_value(node.left), compile_value(node.right)
            compare = COMPARISONS[node.operator]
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
    return compile_test(node) if isinstance(node, tree.Question) else compile_value(node)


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
        value: int = host.slots[slot]
        return value

    return read


def _field(node: tree.Field) -> Value:
    who = compile_party(node.who)
    read: Callable[[Any], int] = operator.attrgetter(node.id)
    if node.section in _READERS:
        read = operator.methodcaller(_READERS[node.section], node.id)
    return lambda host: read(who(host))


def _test(node: tree.Test) -> Value:
    subject, id = node.subject, node.id
    if isinstance(subject, tree.Member) or subject not in FACTS:
        who = compile_party(cast(tree.Party, subject))
        if node.by is None:
            return lambda host: who(host).has(id)
        by = compile_party(node.by)
        return lambda host: who(host).source_of(id) is by(host)
    read, fact = operator.attrgetter(subject), FACTS[subject]
    if node.verb == "has":
        return lambda host: (entry := read(host.situation)) is not None and id in entry.tags
    if fact.has_tags:
        return lambda host: (entry := read(host.situation)) is not None and entry.id == id
    ids = (id, fact.includes.get(id, id))
    return lambda host: read(host.situation) in ids


def _detail(node: tree.Detail) -> Value:
    of, field, default = node
    if isinstance(of, tree.Member) or of not in FACTS:
        who = compile_party(cast(tree.Party, of))
        return lambda host: who(host).detail(field, default)

    def detail(host: Host[Any]) -> int:
        if (entry := getattr(host.situation, of)) is None:
            raise NoTarget
        value: int = entry.detail(field, default)
        return value

    return detail


def _count(node: tree.Count) -> Value:
    (slot, group), test = node.who, compile_test(node.test)

    def count(host: Host[Any]) -> int:
        found = 0
        for member in host.people(group):
            host.slots[slot] = member
            host.tick()
            found += bool(test(host))
        return found

    return count


def _logic(node: tree.Logic) -> Value:
    tests = tuple(map(compile_test, node.operands))
    decisive = node.operator == "or"

    def logic(host: Host[Any]) -> bool:
        for test in tests:
            if bool(test(host)) is decisive:
                return decisive
        return not decisive

    return logic
