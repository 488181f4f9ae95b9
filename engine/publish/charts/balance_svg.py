"""A study of balance as charts, and as one picture."""

from collections.abc import Iterator

from dplus.base.i18n import _, joined
from dplus.odds.balance.findings import Balance, Worth
from dplus.present.words import game_title
from dplus.publish.charts import balance_words as words
from dplus.publish.charts.canvas import FAINT, INK, WIDTH, Canvas, wrapped
from dplus.publish.charts.model import Chart, ChartRow, Tone, Value
from dplus.publish.charts.plots import described, draw_chart
from dplus.rules.game import Game

# Dark ink has 7:1 on each of these, whatever the page.
BAND_COLOURS = {"easy": "#d5efdf", "fair": "#e3ecf7", "hard": "#fbdca3", "deadly": "#f5aba3"}
_NAME, _CELL, _MOST_ABREAST = 168, 30, 6


def gain_charts(study: Balance) -> list[Chart]:
    """One for each tier of each section, all on one scale."""
    measures = (it for entry in study.entries for it in entry.measures)
    gains = [it.gain.value for it in measures if it.kind != "healing"]
    span = min(-0.01, *gains, 0), max(0.1, *gains, 0)
    return [
        Chart(str(at), title, tuple(row for it in entries for row in _rows(it)), span=span)
        for at, (title, entries) in enumerate(words.groups(study))
    ]


def _rows(entry: Worth) -> Iterator[ChartRow]:
    if entry.unmeasured:
        yield ChartRow(
            entry.id, entry.name, (None,), "points", remark=words.UNMEASURED[entry.unmeasured]
        )
    for at, measure in enumerate(entry.measures):
        gain, margin = measure.gain
        value = Value(gain, interval=None if margin is None else (gain - margin, gain + margin))
        tone: Tone = "neutral" if at else "bad" if gain < 0 else "plain"
        yield ChartRow(
            entry.id,
            "" if at else entry.name,
            (value,),
            words.unit(measure),
            tone,
            measure.reference,
        )


def balance_svg(game: Game, study: Balance) -> str:
    canvas, charts = Canvas(), gain_charts(study)
    canvas.paragraph(words.TITLE, 24, font_weight=700)
    canvas.paragraph(game_title(game.content), 14, opacity=FAINT)
    if charts:
        canvas.paragraph(words.LEAD, 14, opacity=FAINT)
    if study.outliers:
        canvas.heading(words.OUTLIERS)
    for outlier in study.outliers:
        canvas.paragraph(words.verdict(outlier), 14)
    for chart in charts:
        canvas.heading(chart.title)
        draw_chart(canvas, chart, ("",))
    if study.dangers:
        canvas.heading(words.DANGERS)
        _grid(canvas, game, study)
    canvas.heading(words.METHOD)
    for line in study.method:
        canvas.paragraph(line, 12, opacity=FAINT)
        canvas.y += 4
    content = game.content
    dangers = (
        _(
            "{first} against {second}",
            first=content.archetypes[it.archetype].name,
            second=joined((content.npcs[it.npc].name, words.danger(it), words.BANDS[it.band])),
        )
        for it in study.dangers
    )
    said = joined((*(described(chart, ("",)) for chart in charts), *dangers), ". ")
    return canvas.svg(joined((words.TITLE, game_title(game.content)), " · "), said, standalone=True)


def _grid(canvas: Canvas, game: Game, study: Balance) -> None:
    content = game.content
    archetypes = list(content.archetypes.values())
    width = (WIDTH - _NAME) / min(len(archetypes), _MOST_ABREAST)
    for start in range(0, len(archetypes), _MOST_ABREAST):
        block = slice(start, start + _MOST_ABREAST)
        names = [wrapped(it.name, 12, width - 4) for it in archetypes[block]]
        for at, name in enumerate(names):
            x = _NAME + width * (at + 0.5)
            canvas.lines(x, canvas.y + 12, name, 12, text_anchor="middle", font_weight=600)
        canvas.y += max(map(len, names)) * 15 + 8
        for npc, cells in words.danger_rows(study.dangers).items():
            name = wrapped(content.npcs[npc].name, 13, _NAME - 4)
            height = max(_CELL, len(name) * 16.25 + 6)
            canvas.lines(0, canvas.y + height / 2 + 12 - len(name) * 8, name, 13)
            for at, cell in enumerate(cells[block]):
                x, said = _NAME + width * at, f"{words.danger(cell)} {words.BANDS[cell.band]}"
                canvas.box(x + 1, canvas.y + 1, width - 2, height - 2, BAND_COLOURS[cell.band])
                y = canvas.y + height / 2 + 4
                canvas.text(x + width / 2, y, said, 11, text_anchor="middle", fill=INK)
            canvas.y += height
        canvas.y += 10
