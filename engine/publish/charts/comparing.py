"""Two reports of one question, side by side."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from dplus.base.i18n import Text, _, joined
from dplus.publish.charts.model import Chart, ChartRow, Report, Value

_NEVER = Value(0.0, Fraction(0))


def compared(first: Report, second: Report, games: tuple[Text, Text]) -> Report:
    """A note that holds for only one of the games names it."""
    notes = [note for note in first.notes if str(note) in map(str, second.notes)]
    for game, report in zip(games, (first, second), strict=True):
        own = [note for note in report.notes if str(note) not in map(str, notes)]
        notes += (_("{label}: {figure}", label=game, figure=note) for note in own)
    ours, theirs = (
        {chart.id: chart for chart in (*it.certain, *it.charts)} for it in (first, second)
    )
    shown = dict.fromkeys(chart.id for chart in (*first.charts, *second.charts))
    return replace(
        first,
        # A named difficulty may not be the same number in both.
        title=_either(it.title for it in (first, second)),
        figures=_rows(first.figures, second.figures, None),
        charts=tuple(_chart(ours.get(id), theirs.get(id)) for id in shown),
        notes=tuple(notes),
        games=games,
    )


def _chart(first: Chart | None, second: Chart | None) -> Chart:
    chart = first or second
    assert chart
    # A game has no chart of someone's life when it never changes.
    unchanged = (ChartRow(0, "0", (Value(1.0, Fraction(1)),)),) if chart.numeric else ()
    ours, theirs = (it.rows if it else unchanged for it in (first, second))
    rows = _rows(ours, theirs, _NEVER)
    if chart.numeric:
        rows = tuple(sorted(rows, key=lambda row: int(row.key)))
    return replace(chart, rows=rows)


def _rows(
    first: Sequence[ChartRow], second: Sequence[ChartRow], absent: Value | None
) -> tuple[ChartRow, ...]:
    sides = [{row.key: row for row in rows} for rows in (first, second)]
    return tuple(
        sides[0]
        .get(key, row)
        ._replace(
            # Two editions may have each its own name for an outcome.
            label=_either(side[key].label for side in sides if key in side),
            values=tuple(
                side[key].values[0] if key in side else _NEVER if row.omits_zero else absent
                for side in sides
            ),
        )
        for key, row in (sides[0] | sides[1]).items()
    )


def _either(texts: Iterable[Text]) -> Text:
    return joined({str(it): it for it in texts}.values(), " → ")
