"""One command for each action."""

from typing import Annotated, Any

from dplus.base.i18n import _
from dplus.cli.framework.action_words import ActionWords, command_of
from dplus.cli.framework.command import Command, Reply
from dplus.cli.framework.parameters import Option
from dplus.cli.options import DiceOptions
from dplus.cli.play.arguments import AttackWords, FightWords
from dplus.cli.steps import show_result
from dplus.cli.table import TableOptions, open_table
from dplus.rules.actions.base import Action
from dplus.rules.actions.checks import Check, Oppose, RollDice
from dplus.rules.actions.combat import Attack, Fight
from dplus.rules.actions.magic import Cast, Draw, Use
from dplus.rules.character.overview import result_json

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
    return Reply(
        result_json(table.game, result),
        lambda console: show_result(
            console, result, None if explain else table.game.content, brief=brief
        ),
        warnings=table.warnings,
    )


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
