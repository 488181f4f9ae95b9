"""The entries that stand out from their tier, or from the traits that cost the same."""

from collections.abc import Iterable, Iterator
from statistics import median

from dplus.odds.balance.findings import Outlier, Worth

# To stand out, an entry is this far from the median, and this many median deviations.
FAR, DEVIATIONS = 0.10, 3
# To outdo the tier above, it passes that tier's median by this much.
CLEARLY = 0.02
FEWEST = 3


def outliers_among(entries: Iterable[Worth]) -> tuple[Outlier, ...]:
    """Like is compared with like: one section, and one way of measuring."""
    groups: dict[tuple[object, int], list[Worth]] = {}
    for entry in entries:
        if entry.measures and not (first := entry.measures[0]).situational:
            family = entry.section, first.kind, first.takes_a_turn
            groups.setdefault((family, entry.level), []).append(entry)
    return tuple(
        outlier
        for (family, level), group in groups.items()
        for outlier in _outliers(group, _above(groups, family, level))
    )


def _above(
    groups: dict[tuple[object, int], list[Worth]], family: object, level: int
) -> list[Worth]:
    """The next tier, or the traits that cost the next most. Those with no cost have none."""
    if groups[family, level][0].tier:
        return groups.get((family, level + 1), [])
    dearer = [other for alike, other in groups if alike == family and other > level]
    return groups[family, min(dearer)] if dearer and level else []


def _gains(entries: list[Worth]) -> list[float]:
    return [entry.measures[0].gain.value for entry in entries]


def _outliers(group: list[Worth], above: list[Worth]) -> Iterator[Outlier]:
    middle = median(_gains(group))
    far = max(FAR, DEVIATIONS * median(abs(gain - middle) for gain in _gains(group)))
    for entry in group:
        gain, margin = entry.measures[0].gain
        doubt = margin or 0
        if above and gain - doubt > (higher := median(_gains(above))) + CLEARLY:
            yield Outlier(entry, "outdoes", higher, above[0].level)
        elif len(group) >= FEWEST and abs(gain - middle) - doubt > far:
            yield Outlier(entry, "strong" if gain > middle else "weak", middle)
