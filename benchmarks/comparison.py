"""What rounds of two noisy costs say about their ratio."""

from collections.abc import Sequence
from math import comb
from statistics import median
from typing import NamedTuple

CONFIDENCE = 0.9


class Comparison(NamedTuple):
    """`ours` and `theirs` are the best of each. The true ratio is `ratio`, give or take `noise`."""

    ours: float
    theirs: float
    ratio: float
    noise: float = 0
    rounds: int = 1

    def is_in_doubt(self, limit: float) -> bool:
        return abs(self.ratio - limit) < self.noise

    def verdict(self, limit: float) -> str:
        word = "met" if self.ratio <= limit else "MISSED"
        return f"{word}, within the noise" if self.is_in_doubt(limit) else word


def of_rounds(rounds: Sequence[tuple[float, float]]) -> Comparison:
    """The median of the rounds' ratios, since a slow spell of the machine hits both of a round."""
    ratios = sorted(ours / theirs for ours, theirs in rounds)
    ratio, outliers = median(ratios), _outliers(len(ratios))
    noise = max(ratio - ratios[outliers], ratios[-1 - outliers] - ratio)
    ours, theirs = map(min, zip(*rounds, strict=True))
    return Comparison(ours, theirs, ratio, noise, len(rounds))


def _outliers(count: int) -> int:
    """How many to drop at each end, for the rest to span the true median (the sign test)."""
    dropped, ways = 0, 1
    while (ways := ways + comb(count, dropped + 1)) / 2**count <= (1 - CONFIDENCE) / 2:
        dropped += 1
    return dropped
