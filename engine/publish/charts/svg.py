"""Reports as SVG. There is no `style`, so a page with a strict security policy can embed them."""

from collections.abc import Sequence

from dplus.base.i18n import Text, joined
from dplus.publish.charts import numbers
from dplus.publish.charts.canvas import FAINT, WIDTH, Canvas, wrapped
from dplus.publish.charts.model import Chart, ChartRow, Report
from dplus.publish.charts.plots import described, draw_chart


def chart_svg(chart: Chart, games: Sequence[Text] = ("",)) -> str:
    """One chart to embed in a page, whose text colour it takes. The page gives it a heading."""
    canvas = Canvas()
    draw_chart(canvas, chart, games)
    return canvas.svg(chart.title, described(chart, games))


def report_svg(report: Report) -> str:
    """The whole report, as a picture that stands alone."""
    canvas = Canvas()
    canvas.paragraph(report.title, 24, font_weight=700)
    canvas.paragraph(report.context, 14, opacity=FAINT)
    if len(report.games) > 1:
        canvas.paragraph(joined(report.games, " → "), 14, font_weight=600)
    _figures(canvas, [row for row in report.figures if any(row.values)])
    for chart in report.charts:
        canvas.heading(chart.title)
        draw_chart(canvas, chart, report.games)
    canvas.y += 14 if report.notes else 0
    for note in report.notes:
        canvas.paragraph(note, 12, opacity=FAINT)
    charts = (joined((it.title, described(it, report.games)), ". ") for it in report.charts)
    return canvas.svg(report.title, joined((*charts, *report.notes), ". "), standalone=True)


def figure_texts(row: ChartRow) -> tuple[str, str]:
    """A headline figure, and the small line under it."""
    return " → ".join(numbers.shown(value, row.unit) for value in row.values), numbers.detail(row)


def _figures(canvas: Canvas, rows: list[ChartRow]) -> None:
    abreast = 2 if rows and len(rows[0].values) > 1 else 4
    for start in range(0, len(rows), abreast):
        line = rows[start : start + abreast]
        width = WIDTH / max(len(line), 2)
        labels = [wrapped(row.label, 13, width - 8) for row in line]
        y = canvas.y + 28
        below = y + max(map(len, labels)) * 16.25
        for at, (row, label) in enumerate(zip(line, labels, strict=True)):
            figure, detail = figure_texts(row)
            canvas.lines(at * width, y, label, 13, opacity=FAINT)
            canvas.text(at * width, below + 16, figure, 28, font_weight=700)
            canvas.text(at * width, below + 36, detail, 12, opacity=FAINT)
        canvas.y = below + 36
