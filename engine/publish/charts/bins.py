"""Shortening a histogram that has too many values to read."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count, groupby
from math import hypot

from dplus.base.i18n import Text, _
from dplus.publish.charts.model import Chart, ChartRow, Value

_NEGLIGIBLE = 0.001


def binned(chart: Chart, most: int) -> Chart:
    """Fold each thin tail into one row, then group the rest by 2, 5, 10... until `most` remain."""
    rows = chart.rows
    if not chart.numeric or len(rows) <= most:
        return chart
    start, end = _tail(rows), len(rows) - _tail(rows[::-1])
    low, body, high = rows[:start], rows[start:end], rows[end:]
    first, last = int(body[0].key), int(body[-1].key)
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(it for it in widths if (last - first) // it + 3 <= most)
    if len(body) + 2 <= most:
        width = 1
    groups = [list(it) for _bin, it in groupby(body, lambda row: (int(row.key) - 1) // width)]
    merged = [_sum(group, _span(group)) for group in groups]
    if low:
        merged.insert(0, _sum(low, _("{number} or less", number=low[-1].label)))
    if high:
        merged.append(_sum(high, _("{number} or more", number=high[0].label)))
    return replace(chart, rows=tuple(merged))


def _tail(rows: Sequence[ChartRow]) -> int:
    """How many leading rows hold next to nothing. A single one is left as it is."""
    total = 0.0
    for at, row in enumerate(rows):
        total += sum(value.number for value in row.values if value)
        if total >= _NEGLIGIBLE:
            return at if at > 1 else 0
    return 0


def _span(rows: Sequence[ChartRow]) -> Text:
    if len(rows) == 1:
        return rows[0].label
    return _("{low} to {high}", low=rows[0].key, high=rows[-1].key)


def _sum(rows: Sequence[ChartRow], label: Text) -> ChartRow:
    if len(rows) == 1:
        return rows[0]
    totals = []
    for column in zip(*(row.values for row in rows), strict=True):
        values = [value for value in column if value]
        exact = [value.exact for value in values if value.exact is not None]
        total = sum(exact, Fraction(0)) if len(exact) == len(values) else None
        number = sum(value.number for value in values)
        # Simulated shares of one sample: their margins add up as independent errors, at most.
        margins = [(it.interval[1] - it.interval[0]) / 2 for it in values if it.interval]
        margin = hypot(*margins)
        interval = (max(number - margin, 0), min(number + margin, 1)) if margins else None
        totals.append(Value(number, total, interval))
    return ChartRow(rows[0].key, label, tuple(totals))
