"""A tree with the options in force put in, since a player knows the rule and not the option."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from dplus.base.errors import DplusError
from dplus.dice.pool import Pool
from dplus.effects import tree
from dplus.effects.compiling import compile_value
from dplus.effects.program import Action, Branch, Choice, Each, Line, Once
from dplus.effects.prose.lexicon import Lexicon
from dplus.effects.verbs import Require

Node = TypeVar("Node")


def rewritten(node: Node, change: Callable[[Any], Any]) -> Node:
    """With each of its parts changed, from the leaves up."""
    if not isinstance(node, tuple) or isinstance(node, Pool):
        return node
    parts = [rewritten(it, change) for it in node]
    changed: Node = change(getattr(node, "_make", tuple)(parts))
    return changed


def settled(node: Node, lexicon: Lexicon) -> Node:
    """What the options decide is worked out, and what they rule out is gone."""
    return rewritten(node, lambda it: _settled(it, lexicon))


def _settled(node: Any, lexicon: Lexicon) -> Any:
    match node:
        case tree.Option():
            return lexicon.option(*node)
        case tree.Negative(int()) | tree.Not(bool()) | tree.Compare(int(), _, int()):
            return worked_out(node)
        case tree.Chain() | tree.Extreme() if all(isinstance(it, int) for it in node.operands):
            with suppress(DplusError):
                return worked_out(node)
        case tree.Logic():
            return _logic(node)
        case Choice():
            return _choice(node)
        case Line() | Branch() | Each() | Once():
            return node._replace(actions=_flat(node.actions))
    return node


def worked_out(constant: tree.Expression) -> int:
    """It reads nothing, so it needs no host."""
    return compile_value(constant)(cast(Any, None))


def _logic(node: tree.Logic) -> tree.Expression:
    decisive = node.operator == "or"
    if any(it is decisive for it in node.operands):
        return decisive
    open_tests = (it for it in node.operands if not isinstance(it, bool))
    tests = [it for test in open_tests for it in tree.operands_of(test, node.operator)]
    return tree.combined(node.operator, tests) if tests else not decisive


def _choice(node: Choice) -> Choice:
    """One that is left with no branch stands for its `otherwise`."""
    branches: list[Branch] = []
    for branch in node.branches:
        if branch.condition is True:
            return Choice(node.line, tuple(branches), branch.actions)
        if branch.condition is not False:
            branches.append(branch)
    return Choice(node.line, tuple(branches), _flat(node.otherwise))


def _flat(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    kept: list[Action] = []
    for action in actions:
        if isinstance(action, Choice) and not action.branches:
            kept += action.otherwise
        elif not (isinstance(action, Require) and action.amount is True):
            kept.append(action)
    return tuple(kept)
