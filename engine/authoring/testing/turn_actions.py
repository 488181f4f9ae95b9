"""The moments of a fight as actions, so that a test reaches their effects one at a time."""

from dataclasses import dataclass

from dplus.rules import turns
from dplus.rules.actions.base import Action, Result
from dplus.rules.initiative import initiative, initiative_order
from dplus.rules.play import Play


@dataclass(frozen=True)
class StartTurn(Action[Result]):
    """Start a character's turn."""

    PEOPLE = ("who",)

    who: str

    def run(self, play: Play) -> Result:
        turns.start_turn(play, play.named[self.who])
        return Result()


@dataclass(frozen=True)
class EndTurn(Action[Result]):
    """End a character's turn."""

    PEOPLE = ("who",)

    who: str

    def run(self, play: Play) -> Result:
        turns.end_turn(play, play.named[self.who])
        return Result()


@dataclass(frozen=True)
class EndRound(Action[Result]):
    """End a round for some fighters."""

    PEOPLE = ("fighters",)

    fighters: tuple[str, ...] | str

    def run(self, play: Play) -> Result:
        turns.end_round(play, [play.named[name] for name in self.fighters])
        return Result()


@dataclass(frozen=True, kw_only=True)
class InitiativeResult(Result):
    total: int


@dataclass(frozen=True)
class Initiative(Action[InitiativeResult]):
    """Roll one character's initiative."""

    PEOPLE = ("who",)

    who: str

    def run(self, play: Play) -> InitiativeResult:
        return InitiativeResult(total=initiative(play, play.named[self.who]))


@dataclass(frozen=True, kw_only=True)
class OrderResult(Result):
    order: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Order(Action[OrderResult]):
    """Settle who acts when, as at the start of a fight."""

    PEOPLE = ("fighters",)

    fighters: tuple[str, ...] | str

    def run(self, play: Play) -> OrderResult:
        steps = initiative_order(play, tuple(play.named[name] for name in self.fighters))
        return OrderResult(order=tuple(tuple(it.name for it in step) for step in steps))
