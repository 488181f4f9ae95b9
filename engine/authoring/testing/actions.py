"""The actions that a test may play.

The moments of a fight are among them, so that a test reaches their effects one at a time.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any

from dplus.campaign import registry
from dplus.rules.actions.base import Action, Result
from dplus.rules.actions.combat import OurTactics, TheirTactics
from dplus.rules.actions.declarations import About, Names, Reacting, Who
from dplus.rules.mechanics import turns
from dplus.rules.mechanics.initiative import initiative, initiative_order
from dplus.rules.mechanics.tactics import Tactics
from dplus.rules.mechanics.turn_plans import plan_turn
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.turn_values import Turn

Fighters = Annotated[Names, About("Those who take part.", kind="person")]


@dataclass(frozen=True)
class StartFight(Reacting, Action[Result]):
    """Start a fight, without rolling initiative. By default, between the test's `sides`."""

    side: Annotated[Names, About("The first side.", kind="person")] = ()
    against: Annotated[Names, About("The second side.", kind="person")] = ()

    def run(self, play: Play) -> Result:
        turns.start_fight(play, [play.named[name] for name in self.names()])
        return Result()


@dataclass(frozen=True)
class EndFight(Reacting, Action[Result]):
    """End the fight: by default, for all who have a side."""

    fighters: Fighters = ()

    def run(self, play: Play) -> Result:
        turns.end_fight(play, [play.named[name] for name in self.fighters])
        return Result()


@dataclass(frozen=True, kw_only=True)
class TurnResult(Result):
    actions: Annotated[int, "How many actions the turn gives."]
    # Unless no plugin has planned it.
    _plan: Turn | None = field(default=None, compare=False)


@dataclass(frozen=True)
class StartTurn(Reacting, Action[TurnResult]):
    """Start a character's turn."""

    who: Who

    def run(self, play: Play) -> TurnResult:
        turns.start_turn(play, who := play.named[self.who])
        if who.status != "ok":
            return TurnResult(actions=0)
        plan = plan_turn(play, who) if "plan_turn" in play.game.turn_hooks else None
        return TurnResult(actions=(plan or Turn()).actions, _plan=plan)


@dataclass(frozen=True)
class EndTurn(Reacting, Action[Result]):
    """End a character's turn."""

    who: Who

    def run(self, play: Play) -> Result:
        turns.end_turn(play, play.named[self.who])
        return Result()


@dataclass(frozen=True)
class EndRound(Reacting, Action[Result]):
    """End a round for some fighters."""

    fighters: Fighters

    def run(self, play: Play) -> Result:
        turns.end_round(play, [play.named[name] for name in self.fighters])
        return Result()


@dataclass(frozen=True, kw_only=True)
class InitiativeResult(Result):
    total: Annotated[int, "The total of the roll."]


@dataclass(frozen=True)
class Initiative(Reacting, Action[InitiativeResult]):
    """Roll one character's initiative."""

    who: Who

    def run(self, play: Play) -> InitiativeResult:
        return InitiativeResult(total=initiative(play, play.named[self.who]))


@dataclass(frozen=True, kw_only=True)
class OrderResult(Result):
    order: Annotated[
        tuple[tuple[str, ...], ...],
        "The steps of a round, first to last. A list within it acts simultaneously.",
    ]


@dataclass(frozen=True)
class Order(Reacting, Action[OrderResult]):
    """Settle who acts when, as at the start of a fight."""

    fighters: Fighters

    def run(self, play: Play) -> OrderResult:
        steps = initiative_order(play, tuple(play.named[name] for name in self.fighters))
        return OrderResult(order=tuple(tuple(it.name for it in step) for step in steps))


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
    "initiative": Initiative,
    "order": Order,
    "start_fight": StartFight,
    "end_fight": EndFight,
    "start_turn": StartTurn,
    "end_turn": EndTurn,
    "end_round": EndRound,
}
