"""A real play, in which the dice are loaded for the rolls that only lead up to the effect."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from inspect import unwrap
from typing import Any

from dplus.dice.pool import Pool
from dplus.dice.sources import DiceSource
from dplus.effects.dice_expression import DiceExpression
from dplus.rules.character.character import Character
from dplus.rules.game import Game
from dplus.rules.hooks import judge_check, judge_opposition
from dplus.rules.mechanics.damage import deal_damage
from dplus.rules.mechanics.rolls import make_roll
from dplus.rules.runtime.explanation import Cause
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.values import Damage

# An edition may ask a second die to confirm what the first one shows.
_EXTREME_FACES = 2


class Shown(Exception):
    """The play has gone far enough."""


class LoadedDice(DiceSource):
    """Unless it is loaded, the user's dice are rolled."""

    def __init__(self, fair: DiceSource) -> None:
        self._fair = fair
        self._outcome: str | None = None
        self._thrown = self._face = 0

    @contextmanager
    def loaded(self, outcome: str = "", face: int = 0) -> Iterator[None]:
        """For that face, or that outcome if only the die can give it, else for a middling face."""
        outer, self._outcome, self._thrown, self._face = self._outcome, outcome, 0, face
        try:
            yield
        finally:
            self._outcome = outer

    def roll(self, sides: int) -> int:
        if self._outcome is None:
            return self._fair.roll(sides)
        self._thrown += 1
        if self._face and self._thrown == 1:
            return min(self._face, sides)
        extremes = {"brilliant": sides, "critical_failure": 1}
        if self._outcome in extremes and self._thrown <= _EXTREME_FACES:
            return extremes[self._outcome]
        return sides // 2 + 1 if sides > 2 else 1

    def _expect(self, pools: Iterable[Pool]) -> None:
        if self._outcome is None:
            self._fair._expect(pools)


class LoadedPlay(Play):
    """The rolls and the damage that effects call for are left alone."""

    # Whose roll is the one to show, and ends the play. Whose is to have which outcome and face.
    shown: Fighter | None = None
    fated: tuple[Fighter, str, int] | None = None
    # What the GM rules of the blow.
    ruling: Callable[[Damage], tuple[Damage, Cause | None]] | None = None
    # The dice of the table that is about to be drawn from.
    table_roll: DiceExpression | None = None
    # A rehearsal ends at the first verdict, and keeps how far the actor was ahead.
    is_rehearsal = False
    lead: int | None = None

    def __init__(self, game: Game, characters: Iterable[Character], dice: DiceSource) -> None:
        self.loaded_dice = LoadedDice(dice)
        super().__init__(game, characters, self.loaded_dice, explain=True)

    def run_stage(self, rule: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        if self.effect_depth:
            return rule(self, *arguments)
        if rule is unwrap(deal_damage) and self.ruling:
            arguments, self.ruling = self.ruling(arguments[0]), None
        if rule is not unwrap(make_roll):
            return rule(self, *arguments)
        who = arguments[0].who
        if who is self.shown:
            self.shown = None
            rule(self, *arguments)
            raise Shown
        fate = self.fated[1:] if self.fated and self.fated[0] is who else ("", 0)
        with self.loaded_dice.loaded(*fate):
            return rule(self, *arguments)

    def total_of(self, expression: DiceExpression) -> int:
        if expression is not self.table_roll:
            return super().total_of(expression)
        self.table_roll = None
        with self.loaded_dice.loaded():
            return super().total_of(expression)

    def ask(self, hook: str, **offered: Any) -> Any:
        if self.is_rehearsal and not self.effect_depth:
            if hook == judge_check.name:
                self.lead = offered["rolled"].total - offered["difficulty"]
            elif hook == judge_opposition.name:
                self.lead = offered["actor"].total - offered["reactor"].total
            if self.lead is not None:
                raise Shown
        return super().ask(hook, **offered)
