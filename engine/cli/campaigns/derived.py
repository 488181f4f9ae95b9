"""The commands that an action's declaration gives whole."""

from collections.abc import Callable
from typing import Annotated

from dplus.campaign.registry import ACTIONS, AnyAction
from dplus.cli.action_words import Words, command_of
from dplus.cli.campaigns.replies import FAIR_DICE, act, own_campaign, rule
from dplus.cli.command import Command, Reply
from dplus.cli.options import DiceOptions
from dplus.cli.table import TableOptions
from dplus.rules.actions.base import Action


def _play(action: AnyAction, where: TableOptions, luck: DiceOptions) -> Reply:
    if isinstance(action, Action):
        return rule(action, where, luck)
    return act(own_campaign(where), action, luck)


def playing(
    words: Words, play: Callable[[AnyAction, TableOptions, DiceOptions], Reply] = _play
) -> Command:
    def rolled(
        where: TableOptions, luck: DiceOptions, action: Annotated[AnyAction, words]
    ) -> Reply:
        return play(action, where, luck)

    def unrolled(where: TableOptions, action: Annotated[AnyAction, words]) -> Reply:
        return play(action, where, FAIR_DICE)

    return command_of(words.action)(rolled if words.action.TRAITS.rolls else unrolled)


def command_for(name: str) -> Command:
    return playing(Words(ACTIONS[name]))
