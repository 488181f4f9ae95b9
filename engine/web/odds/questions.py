"""The long questions. Another process imports this module, so it leaves the server's own alone."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from dplus.base.i18n import Text
from dplus.packs.content import Content
from dplus.packs.library import Library
from dplus.publish.charts.comparing import compared
from dplus.publish.charts.context import wounds
from dplus.publish.charts.model import Report
from dplus.rules.actions.base import Action
from dplus.rules.actions.combat import Fight
from dplus.rules.character import Character
from dplus.rules.game import Game
from dplus.rules.roster import Roster
from dplus.web.jobs import Progress

if TYPE_CHECKING:
    from dplus.campaign.moving.shifts import Shift

# Both halves of a comparison meet the same luck, and the same question gets the same answer.
SEED = 0


class Question(NamedTuple):
    """An action with exact names, in the game that `label` names."""

    label: Text
    content: Content
    action: Action[Any]
    characters: list[Character]


def answer(progress: Progress, kind: str, questions: Sequence[Question], runs: int) -> Report:
    """One question, or two side by side."""

    def share(before: int, done: int, total: int) -> None:
        progress(before * total + done, len(questions) * total)

    reports = [_report(kind, it, runs, partial(share, at)) for at, it in enumerate(questions)]
    if len(reports) == 1:
        return reports[0]
    return compared(reports[0], reports[1], (questions[0].label, questions[1].label))


def _report(
    kind: str, question: Question, runs: int, progress: Callable[[int, int], None]
) -> Report:
    game = Game(question.content)
    report = _figures(kind, Roster(game, question.characters), question.action, runs, progress)
    return report.with_notes(wounds(game, question.characters))


def _figures(
    kind: str, table: Roster, action: Action[Any], runs: int, progress: Callable[[int, int], None]
) -> Report:
    game = table.game
    if not isinstance(action, Fight):
        from dplus.odds.questions import odds_of
        from dplus.publish.charts.answers import odds_report

        return odds_report(game, action, odds_of(table, action))

    from dplus.odds.duels import duel
    from dplus.odds.simulation import simulate
    from dplus.publish.charts.fights import duel_report, simulation_report

    # One worker each, so that the other cores stay free for the table.
    if kind == "duel":
        names, tactics = (action.side[0], action.against[0]), (action.tactics, action.their_tactics)
        return duel_report(game, duel(table, *names, *tactics, workers=1))
    result = simulate(table, action, runs, SEED, 1, progress)
    return simulation_report(game, action, result, with_seed=False)


def upgrade_shifts(_progress: Progress, path: Path, packs: Sequence[Path]) -> tuple["Shift", ...]:
    from dplus.campaign.campaign import Campaign
    from dplus.campaign.moving.upgrading import preview_upgrade

    return preview_upgrade(Campaign.open(path, Library(packs))).odds
