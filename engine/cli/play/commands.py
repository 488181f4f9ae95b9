"""One command for each action."""

from collections.abc import Sequence
from typing import Annotated, Any

from rich.console import Console

from dplus.base.errors import Problem
from dplus.base.i18n import _
from dplus.cli.framework.action_words import ActionWords, command_of
from dplus.cli.framework.command import Command, Reply
from dplus.cli.framework.parameters import Option
from dplus.cli.options import DiceOptions
from dplus.cli.play.arguments import AttackWords, FightWords
from dplus.cli.steps import show_offers, show_result
from dplus.cli.table import TableOptions, open_table
from dplus.rules.actions.base import Action, Result
from dplus.rules.actions.checks import Check, Oppose, RollDice
from dplus.rules.actions.combat import Attack, Fight
from dplus.rules.actions.magic import Cast, Draw, Use
from dplus.rules.character.overview import result_json
from dplus.rules.game import Game

Explain = Annotated[bool, Option("--explain", _("Give the file and the line behind each number."))]


def play(
    action: Action[Any],
    where: TableOptions,
    luck: DiceOptions,
    explain: bool,
    *,
    brief: bool = False,
) -> Reply:
    dice = luck.source()
    table = open_table(where, action.names())
    result = table.perform(action, dice)
    return played(table.game, result, where, explain, table.warnings, brief=brief)


def played(
    game: Game,
    result: Result,
    where: TableOptions,
    explain: bool,
    warnings: Sequence[Problem] = (),
    *,
    brief: bool = False,
) -> Reply:
    def show(console: Console) -> None:
        show_result(console, result, None if explain else game.content, brief=brief)
        show_offers(console, result.offers, saved=where.campaign_path() is not None)

    return Reply(result_json(game, result), show, warnings=warnings)


def _playing(words: ActionWords) -> Command:
    @command_of(words.action)
    def run(
        action: Annotated[Action[Any], words],
        where: TableOptions,
        luck: DiceOptions,
        explain: Explain = False,
    ) -> Reply:
        return play(action, where, luck, explain)

    return run


roll = _playing(ActionWords(RollDice))
check = _playing(ActionWords(Check))
oppose = _playing(ActionWords(Oppose))
attack = _playing(AttackWords(Attack))
cast = _playing(ActionWords(Cast))
use = _playing(ActionWords(Use))
draw = _playing(ActionWords(Draw))


@command_of(Fight)
def fight(
    words: FightWords,
    where: TableOptions,
    luck: DiceOptions,
    explain: Annotated[
        bool, Option("--explain", _("Give each modifier its own line and source."))
    ] = False,
) -> Reply:
    return play(words.action(), where, luck, explain, brief=not explain)
