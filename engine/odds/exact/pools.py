"""The distributions of dice expressions, without walking each die."""

import operator
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any

from dplus.dice.pool import Pool
from dplus.effects.dice_expression import evaluate
from dplus.effects.tree import Chain, Expression
from dplus.odds.exact.distribution import Distribution, OverBudget

# Rough counts of operations, each worth a second or two.
_MOST_SUMMING = 10_000_000
_MOST_PAIRS = 3_000_000
_MOST_KEEPING = 20_000_000
_MOST_FACES_KEPT = 200
_MOST_TOTALS = 30_000


class _Total:
    """A random number that `evaluate` can calculate with."""

    def __init__(self, weights: dict[int, int], denominator: int, pairs: int = 0) -> None:
        self.weights = weights
        self.denominator = denominator
        # How many were combined to get here.
        self.pairs = pairs

    def combined(self, operation: Callable[[int, int], int], other: "_Total | int") -> "_Total":
        right = _as_total(other)
        pairs = len(self.weights) * len(right.weights)
        in_all = self.pairs + right.pairs + pairs
        if pairs > _MOST_PAIRS or in_all > 5 * _MOST_PAIRS:
            raise OverBudget
        weights: dict[int, int] = {}
        for left, weight in self.weights.items():
            for value, times in right.weights.items():
                total = operation(left, value)
                weights[total] = weights.get(total, 0) + weight * times
            if len(weights) > _MOST_TOTALS:
                raise OverBudget
        return _Total(weights, self.denominator * right.denominator, in_all)

    def __add__(self, other: "_Total | int") -> "_Total":
        return self.combined(operator.add, other)

    def __sub__(self, other: "_Total | int") -> "_Total":
        return self.combined(operator.sub, other)

    def __mul__(self, other: "_Total | int") -> "_Total":
        return self.combined(operator.mul, other)

    def __floordiv__(self, other: "_Total | int") -> "_Total":
        return self.combined(operator.floordiv, other)

    def __neg__(self) -> "_Total":
        return self * -1

    def __rsub__(self, other: int) -> "_Total":
        return _as_total(other) - self

    def __rfloordiv__(self, other: int) -> "_Total":
        return _as_total(other) // self

    __radd__ = __add__
    __rmul__ = __mul__


def _as_total(value: _Total | int) -> _Total:
    return _Total({value: 1}, 1) if isinstance(value, int) else value


def totals(expression: Expression, depth: int) -> Distribution:
    """A die that explodes more than `depth` times is left out."""
    # Nodes are tuples, and unlike ones can be equal: their text tells them apart.
    found = _totals(expression, repr(expression), depth)
    if found is None:
        raise OverBudget
    return found


@lru_cache(maxsize=32)
def _totals(expression: Expression, _text: str, depth: int) -> Distribution | None:
    total_of: Any = partial(_pool, depth=depth)
    try:
        total = _as_total(evaluate(_merged(expression), total_of))
    except OverBudget:
        return None
    return Distribution(dict(sorted(total.weights.items())), total.denominator)


def _merged(node: Expression) -> Expression:
    """1d6+1d6 as 2d6, since a pool is summed far sooner than its dice one by one."""
    if not (isinstance(node, Chain) and node.is_sum):
        return node
    sizes: Counter[tuple[str, int]] = Counter()
    terms = []
    for sign, term in zip("+" + node.operators, node.operands, strict=True):
        if isinstance(term, Pool) and not (term.keep or term.explodes):
            sizes[sign, term.sides] += term.size
        else:
            terms.append((sign, term))
    terms += [(sign, Pool(size, sides)) for (sign, sides), size in sizes.items()]
    return Chain((0, *(term for _sign, term in terms)), "".join(sign for sign, _term in terms))


def _pool(pool: Pool, depth: int) -> _Total:
    size, sides, keep, explodes = pool
    die = _exploding(sides, depth) if explodes else _plain(1, sides)
    if keep and abs(keep) < size:
        return _kept(die, size, keep)
    if not explodes:
        return _plain(size, sides)
    if (size * len(die.weights)) ** 2 > _MOST_SUMMING:
        raise OverBudget
    return sum([die] * (size - 1), die)


def _plain(size: int, sides: int) -> _Total:
    if size * size * sides > _MOST_SUMMING or size * sides > _MOST_TOTALS:
        raise OverBudget
    ways = [1]
    for _die in range(size):
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = list(map(operator.sub, running, [0] * sides + running))
    return _Total(dict(enumerate(ways, size)), sides**size)


def _exploding(sides: int, depth: int) -> _Total:
    weights = {
        explosions * sides + face: sides ** (depth - explosions)
        for explosions in range(depth + 1)
        for face in range(1, sides)
    }
    return _Total(weights, sides ** (depth + 1))


def _kept(die: _Total, size: int, keep: int) -> _Total:
    faces = len(die.weights)
    if faces > _MOST_FACES_KEPT or faces**2 * keep**2 * size > _MOST_KEEPING:
        raise OverBudget
    import icepool  # type: ignore[import-untyped]

    dice = icepool.Die(die.weights).pool(size)
    kept: Any = (dice.highest(keep) if keep > 0 else dice.lowest(-keep)).sum()
    ways = sum(die.weights.values()) ** size
    weights = {total: count * ways // kept.denominator() for total, count in kept.items()}
    return _Total(weights, die.denominator**size)
