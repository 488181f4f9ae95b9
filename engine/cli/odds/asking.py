"""What all questions share: opening the table, comparing, and delivering the answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from dplus.base.errors import Problem
from dplus.base.i18n import Text, _
from dplus.base.names import make_id
from dplus.cli.command import Reply
from dplus.cli.odds.pictures import Picture
from dplus.cli.parameters import Option
from dplus.cli.table import LooseTable, TableOptions, idle_house_rules, open_table, read_files
from dplus.packs.content import Pack
from dplus.rules.character import Character
from dplus.rules.game import Game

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


def answered(
    data: dict[str, Any], report: Callable[[], "Report"], game: Game, people: Sequence[Character]
) -> Answer:
    from dplus.publish.charts.context import wounds

    return Answer(data, lambda: report().with_notes(wounds(game, people)))


@dataclass(frozen=True)
class Asking:
    """Where to ask, and what to do with the answer."""

    where: TableOptions
    picture: Picture
    compare: Annotated[
        str | None,
        Option(
            "--compare",
            _("Ask again with or without a house rule, in another edition, or with NAME=VALUE."),
            "ID",
        ),
    ] = None

    def reply(self, ask: Callable[["Table"], Answer], people: Sequence[str]) -> Reply:
        table = open_table(self.where, people)
        warnings, editions = list(table.warnings), [table.game.content.ruleset]
        notes = [] if isinstance(table, LooseTable) else [*table.notes]
        if self.compare is None:
            answer = ask(table)
        else:
            from dplus.cli.odds.comparing import other_table

            other, comparison = other_table(table, self.compare, self.where.library())
            # A house rule that only the second game plays is not idle.
            idle, still_idle = (idle_house_rules(self.where, it.game) for it in (table, other))
            warnings = [it for it in warnings if it not in idle or it in still_idle]
            # A file's house rule that is left out on purpose needs no warning.
            warnings += (it for it in other.warnings if it.field != "house_rules")
            editions.append(other.game.content.ruleset)
            notes += comparison.notes
            answer = _side_by_side(ask(table), ask(other), comparison.labels, other.game)
        caveats = [Problem(note, "warning") for note in notes]
        caveats += _as_written(people, editions) if self.compare or self.where.ruleset else []

        def show(console: "Console") -> None:
            from dplus.cli.odds.showing import show_report

            show_report(console, answer.report())

        reply = Reply(answer.data, show, warnings=list(dict.fromkeys((*warnings, *caveats))))
        return self._with_picture(reply, answer, caveats) if self.picture.output else reply

    def _with_picture(self, reply: Reply, answer: Answer, caveats: list[Problem]) -> Reply:
        from dplus.publish.charts.pages import report_html
        from dplus.publish.charts.svg import report_svg

        report = answer.report().with_notes(it.message for it in caveats)
        return self.picture.added_to(reply, lambda: report_svg(report), lambda: report_html(report))


def _side_by_side(first: Answer, second: Answer, games: tuple[Text, Text], other: Game) -> Answer:
    from dplus.cli.odds.comparing import differences
    from dplus.publish.charts.comparing import compared

    data = {
        **first.data,
        "compared": {**game_json(other), **second.data},
        "difference": differences(first.data, second.data),
    }
    return Answer(data, lambda: compared(first.report(), second.report(), games))


def game_json(game: Game) -> dict[str, Any]:
    content = game.content
    return {
        "universe": content.universe.id,
        "ruleset": content.ruleset.id,
        "house_rules": [pack.id for pack in content.house_rules],
    }


def _as_written(people: Sequence[str], editions: Sequence[Pack]) -> list[Problem]:
    """Named levels follow the edition. Numbers do not, which a reader must know."""
    return [
        Problem(
            _(
                "{who} has the skill bonuses of another edition, and is played as written in "
                "{edition}. Named levels, such as “good”, would follow the edition.",
                who=file.values.get("name") or typed,
                edition=edition.name,
            ),
            "warning",
            file=typed,
        )
        for typed, file in read_files(people).items()
        if file.ruleset and any(type(it) is int for it in file.values.get("skills", {}).values())
        for edition in editions
        if edition.id != make_id(file.ruleset)
    ]
