"""Reports as HTML pages that need nothing beside them."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dplus.base.i18n import _, current_language
from dplus.odds.balance.findings import Balance
from dplus.publish.charts import numbers
from dplus.publish.charts import worth as words
from dplus.publish.charts.balance_svg import BAND_COLOURS, gain_charts
from dplus.publish.charts.bins import binned
from dplus.publish.charts.canvas import INK
from dplus.publish.charts.context import game_name
from dplus.publish.charts.model import Report
from dplus.publish.charts.svg import chart_svg, figure_texts
from dplus.rules.game import Game

_MOST_ROWS = 200


def report_html(report: Report) -> str:
    tables = [binned(chart, _MOST_ROWS).occurring for chart in report.charts]
    return _page(
        "report.html", title=report.title, context=report.context, report=report, tables=tables
    )


def balance_html(game: Game, study: Balance) -> str:
    return _page(
        "balance.html",
        title=words.TITLE,
        context=game_name(game),
        content=game.content,
        study=study,
        charts=gain_charts(study),
        words=words,
        bands=BAND_COLOURS,
        ink=INK,
    )


def _page(template: str, **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(
        _=_,
        language=current_language(),
        numbers=numbers,
        chart_svg=chart_svg,
        figure_texts=figure_texts,
        **values,
    )
