"""A report on the terminal. Colour and bars only repeat what the figures say."""

from collections.abc import Sequence
from itertools import accumulate

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text as Styled

from dplus.base.i18n import Text, _
from dplus.cli.terminal import plain, say
from dplus.publish.charts import numbers
from dplus.publish.charts.bins import binned
from dplus.publish.charts.model import Chart, ChartRow, Report

TONES = {"plain": "cyan", "good": "green", "bad": "red", "neutral": "bright_black"}
_EIGHTHS = " ▏▎▍▌▋▊▉"
_MOST_ROWS, _LONGEST_LABEL, _LONGEST_BAR, _SHORTEST_BAR = 32, 28, 40, 4
# A label is cut rather than leave less than this to a bar.
_USUAL_BAR = 12
_GAP = "  "

# Text, or the share of its column that a bar fills, with the bar's style.
Cell = Styled | tuple[float, str]


def show_report(console: Console, report: Report) -> None:
    say(console, report.title, "bold")
    if report.context:
        say(console, report.context, "dim")
    games = report.games
    if sum(cell_len(str(game)) for game in games) > _LONGEST_LABEL:
        games = ("A", "B")
        for letter, game in zip(games, report.games, strict=True):
            say(console, _("{label}: {figure}", label=letter, figure=game))
    console.print()
    if len(games) == 1:
        for at, row in enumerate(report.figures):
            _show_figure(console, row, "" if at else "bold")
    else:
        _show_compared(console, "", report.figures, games, bars=False)
    for chart in report.charts:
        console.print()
        chart = binned(chart, _MOST_ROWS)
        if len(report.games) == 1:
            _show_bars(console, chart, chart.occurring)
        else:
            _show_compared(console, chart.title, chart.occurring, games, bars=True)
    if report.notes:
        console.print()
    for note in report.notes:
        say(console, note)


def _show_figure(console: Console, row: ChartRow, style: str) -> None:
    (value,) = row.values
    if value is not None:
        line = _("{label}: {figure}", label=row.label, figure=numbers.shown(value, row.unit))
        detail = numbers.precision(value, row.unit)
        tail = plain(f" ({detail})" if detail else "")
        console.print(Styled.assemble(plain(line, style), tail), soft_wrap=True)


def _show_bars(console: Console, chart: Chart, rows: Sequence[ChartRow]) -> None:
    values = [value for row in rows for value in row.values if value]
    top = max((value.number for value in values), default=0) if chart.numeric else 1
    at_least = list(accumulate(value.number for value in reversed(values)))[::-1]
    lines: list[list[Cell]] = []
    for row, value, tail in zip(rows, values, at_least, strict=True):
        figures = [plain(numbers.shown(value, row.unit))]
        figures += [plain(numbers.percent(min(tail, 1)))] if chart.numeric else []
        detail = plain(numbers.precision(value, row.unit), "dim")
        lines.append(
            [plain(row.label), (value.number / (top or 1), TONES[row.tone]), *figures, detail]
        )
    if chart.numeric:
        headings = ("", "", _("chance"), _("at least"), "")
        lines.insert(0, [plain(heading, "dim") for heading in headings])
    say(console, chart.title, "bold")
    show_columns(console, lines, "><>><" if chart.numeric else "<<><")


def _show_compared(
    console: Console, title: Text, rows: Sequence[ChartRow], games: Sequence[Text], *, bars: bool
) -> None:
    top = max((it.number for row in rows for it in row.values if it), default=0) or 1
    headings: list[Cell] = [plain("")]
    for game in games:
        headings += [plain(game, "bold"), *([plain("")] if bars else [])]
    lines = [[*headings, plain(_("difference"), "bold")]]
    for row in rows:
        line: list[Cell] = [plain(row.label)]
        for value, style in zip(row.values, ("bright_black", "cyan"), strict=True):
            line.append(plain(numbers.shown(value, row.unit)))
            line += [((value.number if value else 0) / top, style)] if bars else []
        lines.append([*line, plain(numbers.difference(row))])
    if title:
        say(console, title, "bold")
    show_columns(console, lines, "<><><>" if bars else "<>>>")


def show_columns(console: Console, lines: Sequence[Sequence[Cell]], alignments: str) -> None:
    """Text keeps its width, and bars share what is left. A figure is never cut."""
    columns = list(zip(*lines, strict=True))
    is_bar = [any(isinstance(cell, tuple) for cell in column) for column in columns]
    widths = [
        max((cell_len(cell.plain) for cell in column if isinstance(cell, Styled)), default=0)
        for column in columns
    ]
    room = console.width - sum(widths[1:]) - len(_GAP) * len(widths) - _USUAL_BAR * sum(is_bar)
    widths[0] = min(widths[0], max(room, _LONGEST_LABEL))
    spare = (console.width - sum(widths) - len(_GAP) * len(widths)) // max(sum(is_bar), 1)
    bar_width = min(spare, _LONGEST_BAR) if spare >= _SHORTEST_BAR else 0
    widths = [bar_width if bar else width for bar, width in zip(is_bar, widths, strict=True)]
    for line in lines:
        cells = [
            _fitted(cell, width, alignment, console)
            for cell, width, alignment in zip(line, widths, alignments, strict=True)
            if width
        ]
        text = Styled(_GAP).join(cells)
        text.rstrip()
        console.print(plain(_GAP) + text, soft_wrap=True)


def _fitted(cell: Cell, width: int, alignment: str, console: Console) -> Styled:
    if isinstance(cell, tuple):
        share, style = cell
        if console.options.ascii_only or console.legacy_windows:
            cell = plain("#" * round(share * width), style)
        else:
            whole, part = divmod(round(share * width * 8), 8)
            cell = plain("█" * whole + _EIGHTHS[part].strip(), style)
    cell = plain(cell.plain.replace("\n", " "), str(cell.style))
    cell.truncate(width, overflow="ellipsis")
    cell.align("left" if alignment == "<" else "right", width)
    return cell
