"""The odds of one action, asked in the words that play it."""

from typing import Any

from dplus.base.i18n import _
from dplus.cli.command import Reply, command
from dplus.cli.odds.asking import Asking, Effort
from dplus.cli.play import arguments
from dplus.rules.actions.base import Action


def _odds_of(action: Action[Any], asking: Asking, effort: Effort) -> Reply:
    return asking.reply(action, lambda question: question.odds(**effort.keywords()))


@command(_("The chance of each total of some dice."), example="dplus odds roll 4d6kh3+2")
def roll(words: arguments.RollWords, asking: Asking, effort: Effort) -> Reply:
    return _odds_of(words.action(), asking, effort)


@command(
    _("The chances of a skill against a difficulty."),
    example="dplus odds check gunslinger perception --vs hard --universe western",
)
def check(words: arguments.CheckWords, asking: Asking, effort: Effort) -> Reply:
    return _odds_of(words.action(), asking, effort)


@command(
    _("The chances of one character’s skill against another’s."),
    example="dplus odds oppose bandit stealth gunslinger perception --universe western",
)
def oppose(words: arguments.OpposeWords, asking: Asking, effort: Effort) -> Reply:
    return _odds_of(words.action(), asking, effort)


@command(
    _("The chance that an attack hits, and of each amount of damage."),
    example="dplus odds attack gunslinger bandit --universe western",
)
def attack(words: arguments.AttackWords, asking: Asking, effort: Effort) -> Reply:
    return _odds_of(words.action(), asking, effort)


@command(
    _("The chances of a spell, and of what it does to each one’s life."),
    example="dplus odds cast anne.toml drowning_word --target marine",
)
def cast(words: arguments.CastWords, asking: Asking, effort: Effort) -> Reply:
    return _odds_of(words.action(), asking, effort)
