"""One command for each action."""

from typing import Annotated, Any

from dplus.base.i18n import _
from dplus.cli.command import Reply, command
from dplus.cli.options import DiceOptions
from dplus.cli.parameters import Option
from dplus.cli.play import arguments
from dplus.cli.play.sides import FightWords
from dplus.cli.steps import show_result
from dplus.cli.table import TableOptions, open_table
from dplus.rules.actions.base import Action
from dplus.rules.overview import result_json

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


@command(_("Roll dice."), example="dplus roll 4d6kh3+2")
def roll(
    words: arguments.RollWords, where: TableOptions, luck: DiceOptions, explain: Explain = False
) -> Reply:
    return play(words.action(), where, luck, explain)


@command(
    _("Roll a skill against a difficulty."),
    details=_("Without --vs, it gives the total and leaves the verdict to you."),
    example="dplus check gunslinger perception --vs hard --universe western",
)
def check(
    words: arguments.CheckWords, where: TableOptions, luck: DiceOptions, explain: Explain = False
) -> Reply:
    return play(words.action(), where, luck, explain)


@command(
    _("Roll one character’s skill against another’s."),
    example="dplus oppose bandit stealth gunslinger perception --universe western",
)
def oppose(
    words: arguments.OpposeWords, where: TableOptions, luck: DiceOptions, explain: Explain = False
) -> Reply:
    return play(words.action(), where, luck, explain)


@command(
    _("Attack, against a defence, and deal the damage."),
    example="dplus attack gunslinger bandit --universe western",
)
def attack(
    words: arguments.AttackWords, where: TableOptions, luck: DiceOptions, explain: Explain = False
) -> Reply:
    return play(words.action(), where, luck, explain)


@command(
    _("Cast a spell, or improvise one."),
    example="dplus cast anne.toml drowning_word --target marine",
)
def cast(
    words: arguments.CastWords, where: TableOptions, luck: DiceOptions, explain: Explain = False
) -> Reply:
    return play(words.action(), where, luck, explain)


@command(_("Use a power or an item."), example="dplus use jean.toml eel_body")
def use(
    words: arguments.UseWords, where: TableOptions, luck: DiceOptions, explain: Explain = False
) -> Reply:
    return play(words.action(), where, luck, explain)


@command(_("Draw from a random table."), example="dplus draw plunder anne.toml")
def draw(
    words: arguments.DrawWords, where: TableOptions, luck: DiceOptions, explain: Explain = False
) -> Reply:
    return play(words.action(), where, luck, explain)


@command(
    _("Play a whole fight between two sides, and tell it."),
    example='dplus fight gunslinger --against "2 bandits" --universe western',
)
def fight(
    words: FightWords,
    where: TableOptions,
    luck: DiceOptions,
    explain: Annotated[
        bool, Option("--explain", _("Give each modifier its own line and source."))
    ] = False,
) -> Reply:
    return play(words.action(), where, luck, explain, brief=not explain)
