"""The odds of one action, asked in the words that play it."""

from typing import Annotated, Any

from dplus.base.i18n import Text, _
from dplus.cli.action_words import Words
from dplus.cli.command import Command, Reply, command
from dplus.cli.odds.asking import Asking, Effort
from dplus.cli.play.arguments import AttackWords
from dplus.rules.actions.base import Action
from dplus.rules.actions.checks import Check, Oppose, RollDice
from dplus.rules.actions.combat import Attack
from dplus.rules.actions.magic import Cast


def _odds_of(words: Words, summary: Text) -> Command:
    @command(summary, example=words.action.HELP.example.replace("dplus", "dplus odds", 1))
    def run(action: Annotated[Action[Any], words], asking: Asking, effort: Effort) -> Reply:
        return asking.reply(action, lambda question: question.odds(**effort.keywords()))

    return run


roll = _odds_of(Words(RollDice), _("The chance of each total of some dice."))
check = _odds_of(Words(Check), _("The chances of a skill against a difficulty."))
oppose = _odds_of(Words(Oppose), _("The chances of one character’s skill against another’s."))
attack = _odds_of(
    AttackWords(Attack), _("The chance that an attack hits, and of each amount of damage.")
)
cast = _odds_of(Words(Cast), _("The chances of a spell, and of what it does to each one’s life."))
