"""The actions that a test may play."""

from dataclasses import dataclass
from typing import Annotated, Any

from dplus.authoring.testing import turn_actions
from dplus.campaign import registry
from dplus.rules.actions.base import Action
from dplus.rules.actions.combat import OurTactics, TheirTactics
from dplus.rules.actions.declarations import Who
from dplus.rules.tactics import Tactics


@dataclass(frozen=True)
class Duel:
    """Work out the odds of a fight to the end, one against one."""

    who: Who
    other: Annotated[str, "Their opponent."]
    tactics: OurTactics = Tactics()
    their_tactics: TheirTactics = Tactics()


ACTIONS: dict[str, type[Action[Any]]] = {
    # Those that need no campaign.
    **{name: kind for name, kind in registry.ACTIONS.items() if issubclass(kind, Action)},
    "initiative": turn_actions.Initiative,
    "order": turn_actions.Order,
    "start_turn": turn_actions.StartTurn,
    "end_turn": turn_actions.EndTurn,
    "end_round": turn_actions.EndRound,
}
