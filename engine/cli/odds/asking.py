"""What all questions share: opening the table, comparing, and delivering the answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from dplus.base.i18n import _
from dplus.cli.command import Reply
from dplus.cli.parameters import Option
from dplus.cli.table import TableOptions, open_table

if TYPE_CHECKING:
    from rich.console import Console

    from dplus.odds.asking import Table
    from dplus.publish.charts.model import Report

Runs = Annotated[
    int, Option("--runs", _("How many times to play it, if it is simulated (10000)."), "N")
]
Workers = Annotated[
    int | None, Option("--workers", _("How many processes simulate. By default, one a core."), "N")
]


@dataclass(frozen=True)
class Effort:
    depth: Annotated[
        int | None, Option("--depth", _("Follow an exploding die this many times."), "N")
    ] = None
    runs: Runs = 10_000
    seed: Annotated[int, Option("--seed", _("The seed, if it is simulated."), "N")] = 0

    def keywords(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


class Answer(NamedTuple):
    data: dict[str, Any]
    # Built only when somebody looks at it.
    report: Callable[[], "Report"]


def reply(ask: Callable[["Table"], Answer], people: Sequence[str], where: TableOptions) -> Reply:
    table = open_table(where, people)
    answer = ask(table)

    def show(console: "Console") -> None:
        from dplus.cli.odds.showing import show_report

        show_report(console, answer.report())

    return Reply(answer.data, show, warnings=table.warnings)
