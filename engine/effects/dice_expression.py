"""Dice and arithmetic, as in `3d6+1`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.dice.pool import MOST_EXPLOSIONS, Pool
from dplus.dice.sources import DiceSource
from dplus.effects.arithmetic import (
    OPERATIONS,
    POOL,
    calculate,
    plain,
    pool_text,
    pools_in,
    read_number,
    read_pool,
)
from dplus.effects.tree import Chain, Expression, Negative

_SIGN = re.compile(r"([-+])")


@dataclass(frozen=True, slots=True)
class DiceExpression:
    """No roll of it can divide by zero or pass a limit. `maximum` is None if a die explodes."""

    text: str
    tree: Expression = field(compare=False, repr=False)
    minimum: int = field(compare=False, repr=False)
    maximum: int | None = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self.text

    def total(self, dice: DiceSource) -> int:
        return evaluate(self.tree, dice.pool)

    def repeated(self, times: int) -> str:
        """As it is written when rolled so many times: `2 × (1d6+1)`."""
        return self.text if times == 1 else f"{times} × {_enclosed(self.tree, in_sum=False)}"


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> DiceExpression:
    """Read an expression. What follows a # is a comment."""
    typed = plain(text).partition("#")[0]
    tree = _plain_sum(typed)
    if tree is None:
        from dplus.effects.parse.dice import dice_tree

        tree = dice_tree(typed)
    explodes = any(pool.explodes for pool in pools_in(tree))
    minimum, maximum = _bounds(tree)
    return DiceExpression(_written(tree), tree, minimum, None if explodes else maximum)


def evaluate(node: Expression, total_of: Callable[[Pool], int]) -> int:
    """The value of a dice expression's tree. Its pools are rolled from left to right."""
    if isinstance(node, Pool):
        return total_of(node)
    if isinstance(node, int):
        return node
    if isinstance(node, Negative):
        return -evaluate(node.operand, total_of)
    assert isinstance(node, Chain)
    operands = iter(node.operands)
    value = evaluate(next(operands), total_of)
    for sign in node.operators:
        value = OPERATIONS[sign](value, evaluate(next(operands), total_of))
    return value


def _plain_sum(text: str) -> Expression | None:
    """Nearly every roll is a plain sum, and reading it here spares a command the parser."""
    pieces = [piece.strip() for piece in _SIGN.split(text)]
    operands: list[Expression] = []
    for term in pieces[::2]:
        if term.isascii() and term.isdigit():
            operands.append(read_number(term))
        elif POOL.fullmatch(term):
            operands.append(read_pool(term))
        else:
            return None
    return Chain(tuple(operands), "".join(pieces[1::2])) if len(operands) > 1 else operands[0]


def _bounds(node: Expression) -> tuple[int, int]:
    if isinstance(node, int):
        return node, node
    if isinstance(node, Pool):
        kept = abs(node.keep) or node.size
        return kept, kept * node.sides * (1 + MOST_EXPLOSIONS * node.explodes)
    if isinstance(node, Negative):
        low, high = _bounds(node.operand)
        return -high, -low
    assert isinstance(node, Chain)
    low, high = _bounds(node.operands[0])
    for sign, operand in zip(node.operators, node.operands[1:], strict=True):
        ends = _bounds(operand)
        if sign == "/" and ends[0] < 0 < ends[1]:
            raise DplusError(_("A divisor runs from below zero to above it. Keep it above 0."))
        corners = [calculate(left, sign, right) for left in (low, high) for right in ends]
        low, high = min(corners), max(corners)
    return low, high


def _written(node: Expression) -> str:
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Pool):
        return pool_text(node)
    if isinstance(node, Negative):
        return "-" + _enclosed(node.operand, in_sum=False)
    assert isinstance(node, Chain)
    signed = zip(("", *node.operators), node.operands, strict=True)
    return "".join([sign + _enclosed(operand, node.is_sum) for sign, operand in signed])


def _enclosed(node: Expression, in_sum: bool) -> str:
    needs_parentheses = isinstance(node, Chain) and (node.is_sum or not in_sum)
    return f"({_written(node)})" if needs_parentheses else _written(node)
