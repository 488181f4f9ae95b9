"""Bars and histograms, drawn on a canvas."""

from collections.abc import Sequence
from math import ceil

from dplus.base.i18n import Text, _, joined
from dplus.publish.charts import numbers
from dplus.publish.charts.bins import binned
from dplus.publish.charts.canvas import COLOURS, FAINT, SERIES, WIDTH, Canvas, width_of, wrapped
from dplus.publish.charts.model import Chart, ChartRow, Unit, Value

MOST_COLUMNS = 48
_LABEL, _BAR, _PLOT, _AXIS = 200, 16, 170, 48
_GRID_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25)


def draw_chart(canvas: Canvas, chart: Chart, games: Sequence[Text]) -> None:
    if len(games) > 1:
        _legend(canvas, games)
    if chart.numeric:
        _histogram(canvas, _without_gaps(binned(chart, MOST_COLUMNS).rows))
    else:
        _bars(canvas, chart.occurring, chart.span or (0, 1), "points" if chart.span else "chance")


def described(chart: Chart, games: Sequence[Text]) -> Text:
    """All that the picture shows, for a screen reader."""
    rows = (_reading(row) for row in binned(chart, MOST_COLUMNS).occurring)
    return joined(
        filter(None, (joined(filter(None, games), " / ") if games[0] else "", *rows)), ". "
    )


def _reading(row: ChartRow) -> Text:
    figures = joined((numbers.shown(it, row.unit) for it in row.values if it), " / ")
    said = joined((it for it in (figures, row.remark) if str(it)), ", ")
    return _("{label}: {figure}", label=row.label, figure=said) if row.label else said


def _legend(canvas: Canvas, games: Sequence[Text]) -> None:
    x = 0.0
    for game, colour in zip(games, SERIES, strict=True):
        canvas.box(x, canvas.y + 2, 12, 12, colour)
        canvas.text(x + 18, canvas.y + 13, game, 13)
        x += width_of(game, 13) + 40
    canvas.y += 28


def _colour(row: ChartRow, game: int) -> str:
    return SERIES[game] if len(row.values) > 1 else COLOURS[row.tone]


def _aside(row: ChartRow) -> Text:
    return row.remark or numbers.detail(row)


def _bars(canvas: Canvas, rows: Sequence[ChartRow], span: tuple[float, float], unit: Unit) -> None:
    """A row in another unit than the axis has its figure, and no bar."""
    label_width = min(max(width_of(row.label, 14) for row in rows), _LABEL)
    has_remarks = any(row.remark for row in rows)
    aside_width = 250 if has_remarks else max(width_of(_aside(row), 12) for row in rows)
    left = (_LABEL if has_remarks else label_width) + 14
    figures_end = WIDTH - aside_width - 14
    scale = (figures_end - 74 - left) / (span[1] - span[0])
    zero, top = left - span[0] * scale, canvas.y
    for row in rows:
        label, aside = wrapped(row.label, 14, _LABEL), wrapped(_aside(row), 12, aside_width + 8)
        canvas.lines(0, canvas.y + 13, label, 14)
        canvas.lines(figures_end + 14, canvas.y + 13, aside, 12, opacity=FAINT)
        for game, value in enumerate(row.values):
            y = canvas.y + game * (_BAR + 3)
            if value is None:
                continue
            figure = numbers.shown(value, row.unit)
            canvas.text(figures_end, y + 13, figure, text_anchor="end", font_weight=600)
            if row.unit != unit:
                continue
            if unit == "chance":
                canvas.box(zero, y, span[1] * scale, _BAR, "currentColor", opacity=0.07)
            start, length = zero + min(value.number, 0) * scale, abs(value.number) * scale
            canvas.box(start, y, max(length, 1) if value.number else 0, _BAR, _colour(row, game))
            if value.interval:
                low, high = (zero + min(max(it, span[0]), span[1]) * scale for it in value.interval)
                canvas.rule(low, y + _BAR / 2, high, y + _BAR / 2, 0.9)
        canvas.y += max(len(row.values) * (_BAR + 3), len(label) * 17.5, len(aside) * 15) + 8
    if span[0] < 0:
        canvas.rule(zero, top - 4, zero, canvas.y - 6, 0.5)


def _without_gaps(rows: Sequence[ChartRow]) -> Sequence[ChartRow]:
    """A total that cannot come up keeps its place on the axis, if there is room."""
    keys = range(int(rows[0].key), int(rows[-1].key) + 1)
    if len(keys) > MOST_COLUMNS or any(row.label != str(row.key) for row in rows[1:-1]):
        return rows
    found, nothing = {row.key: row for row in rows}, (None,) * len(rows[0].values)
    start = keys.start if rows[0].label == str(rows[0].key) else int(rows[1].key) - 1
    return [
        rows[0],
        *(found.get(key, ChartRow(key, str(key), nothing)) for key in range(start + 1, keys.stop)),
    ]


def _histogram(canvas: Canvas, rows: Sequence[ChartRow]) -> None:
    highest = max(it.number for row in rows for it in row.values if it)
    step = next(it for it in _GRID_STEPS if highest <= 4 * it + 1e-9)
    lines = max(ceil(highest / step - 1e-9), 1)
    base, scale = canvas.y + 18 + _PLOT, _PLOT / (lines * step)
    for line in range(lines + 1):
        y = base - line * step * scale
        canvas.rule(_AXIS, y, WIDTH, y, 0.12 if line else 0.5)
        tick = numbers.percent(line * step, 1 if step < 0.01 else 0)
        canvas.text(_AXIS - 8, y + 4, tick, 11, text_anchor="end", opacity=FAINT)
    slot = min((WIDTH - _AXIS) / len(rows), 96)
    left = _AXIS + (WIDTH - _AXIS - slot * len(rows)) / 2
    width = slot * 0.8 / len(rows[0].values)
    for at, row in enumerate(rows):
        for game, value in enumerate(row.values):
            if value and value.number:
                x = left + slot * (at + 0.1) + game * width
                height = max(value.number * scale, 1)
                canvas.box(x, base - height, width, height, _colour(row, game), _reading(row))
                _column_figure(canvas, x + width / 2, base - height - 5, value, width / 0.8)
    _axis_labels(canvas, [row.label for row in rows], left, slot, base + 17)
    canvas.y = base + 24


def _column_figure(canvas: Canvas, x: float, y: float, value: Value, room: float) -> None:
    if room >= 38:
        canvas.text(x, y, numbers.percent(value.number), 11, text_anchor="middle")


def _axis_labels(canvas: Canvas, labels: list[Text], left: float, slot: float, y: float) -> None:
    """Evenly spaced, as many as fit. The last is always there, as it may stand for a whole tail."""
    widths = [width_of(label, 12) + 6 for label in labels]
    every = ceil(max(widths[1:-1], default=slot) / slot)
    centres = [min(left + slot * (at + 0.5), WIDTH - it / 2) for at, it in enumerate(widths)]
    last, free = len(labels) - 1, float("-inf")
    for at in (*range(0, last, every), last):
        start, end = centres[at] - widths[at] / 2, centres[at] + widths[at] / 2
        if at == last or (start >= free and end <= centres[last] - widths[last] / 2):
            canvas.text(centres[at], y, labels[at], 12, text_anchor="middle")
            free = end
