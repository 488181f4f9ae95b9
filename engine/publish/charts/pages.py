"""Reports as HTML pages that need nothing beside them."""

from pathlib import Path

from dplus.base.i18n import _, current_language
from dplus.odds.balance.findings import Balance
from dplus.present.words import game_title
from dplus.publish.charts import balance_words as words
from dplus.publish.charts import numbers
from dplus.publish.charts.balance_svg import BAND_COLOURS, gain_charts
from dplus.publish.charts.bins import binned
from dplus.publish.charts.canvas import INK
from dplus.publish.charts.model import Report
from dplus.publish.charts.svg import chart_svg, figure_texts
from dplus.publish.templates import html_templates
from dplus.rules.game import Game

_MOST_ROWS = 200

_TEMPLATES = html_templates(Path(__file__).parent)


def report_html(report: Report) -> str:
    tables = [binned(chart, _MOST_ROWS).occurring for chart in report.charts]
    return _page(
        "report.html", title=report.title, context=report.context, report=report, tables=tables
    )


def balance_html(game: Game, study: Balance) -> str:
    return _page(
        "balance.html",
        title=words.TITLE,
        context=game_title(game.content),
        content=game.content,
        study=study,
        charts=gain_charts(study),
        words=words,
        bands=BAND_COLOURS,
        ink=INK,
    )


def _page(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(
        _=_,
        language=current_language(),
        numbers=numbers,
        chart_svg=chart_svg,
        figure_texts=figure_texts,
        **values,
    )
