"""Exact distributions, as whole weights over one denominator."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import gcd
from typing import Any


class OverBudget(BaseException):
    """There is too much to enumerate. Not an Exception, so that it passes through plugins."""


class Distribution:
    """The weights fall short of the denominator by what was cut from exploding dice."""

    def __init__(self, weights: Mapping[Any, int], denominator: int) -> None:
        common = gcd(denominator, *weights.values())
        self.outcomes = tuple(weights)
        self.weights = tuple(weight // common for weight in weights.values())
        self.denominator = denominator // common
        self.size = len(self.outcomes)

    def chances(self) -> Iterator[tuple[Any, Fraction]]:
        for outcome, weight in zip(self.outcomes, self.weights, strict=True):
            yield outcome, Fraction(weight, self.denominator)

    @cached_property
    def leftover(self) -> Fraction:
        return 1 - Fraction(sum(self.weights), self.denominator)

    @cached_property
    def probabilities(self) -> list[float]:
        return [weight / self.denominator for weight in self.weights]

    @cached_property
    def thresholds(self) -> list[float]:
        """Where each outcome but the last ends, between 0 and 1."""
        return [total / self.denominator for total in accumulate(self.weights[:-1])]
