"""What can be told of a test or an amount without playing it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.effects import tree
from dplus.effects.arithmetic import calculate
from dplus.effects.compiling import COMPARISONS
from dplus.effects.tree import Expression

MARGIN, DAMAGE, BEFORE, NATURAL = map(tree.Reading, ("margin", "damage", "before", "natural"))


class Claim(NamedTuple):
    """A test, and whether it is to be true."""

    test: Expression
    truth: bool = True


def certain(test: Expression, truth: bool = True) -> Iterator[Claim]:
    """The smallest parts that must each be so, for the whole to be."""
    if isinstance(test, tree.Not):
        yield from certain(test.operand, not truth)
    elif isinstance(test, tree.Logic) and (test.operator == "and") == truth:
        for operand in test.operands:
            yield from certain(operand, truth)
    else:
        yield Claim(test, truth)


def atoms(test: Expression, truth: bool = True) -> Iterator[Claim]:
    """Every part that helps to make the whole so, in the order written."""
    if isinstance(test, tree.Not):
        yield from atoms(test.operand, not truth)
    elif isinstance(test, tree.Logic):
        for operand in test.operands:
            yield from atoms(operand, truth)
    else:
        yield Claim(test, truth)


def reads(node: object, leaf: object) -> bool:
    return any(type(it) is type(leaf) and it == leaf for it in tree.walk(node))


def value_of(node: Expression, given: Mapping[object, int]) -> int | None:
    """With those values for its fields and readings. None if it depends on anything else."""
    if isinstance(node, int):
        return node
    if isinstance(node, tree.Field | tree.Reading | tree.Count | tree.Detail):
        return given.get(node)
    if isinstance(node, tree.Negative):
        return value_of(tree.Chain((0, node.operand), "-"), given)
    if isinstance(node, tree.Compare):
        left, right = value_of(node.left, given), value_of(node.right, given)
        return None if left is None or right is None else COMPARISONS[node.operator](left, right)
    if isinstance(node, tree.Extreme):
        values = [known for it in node.operands if (known := value_of(it, given)) is not None]
        pick = min if node.function == "min" else max
        return pick(values) if len(values) == len(node.operands) else None
    if isinstance(node, tree.Chain):
        value, *others = (value_of(it, given) for it in node.operands)
        with suppress(DplusError):
            for sign, other in zip(node.operators, others, strict=True):
                value = None if value is None or other is None else calculate(value, sign, other)
            return value
    return None


def fails(claim: Claim, given: Mapping[object, int]) -> bool:
    """Whether those values alone rule it out."""
    value = value_of(claim.test, given)
    return value is not None and bool(value) != claim.truth


def near_constants(node: object) -> set[int]:
    """The values at which its comparisons may turn."""
    compared = (it for it in tree.walk(node) if isinstance(it, tree.Compare))
    sides = (side for it in compared for side in (it.left, it.right) if isinstance(side, int))
    return {side + step for side in sides for step in (-1, 0, 1)}
