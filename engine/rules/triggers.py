"""Running effects: the host that carries out their actions, within the budget."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, cast

from dplus.base import limits
from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.dice.sources import WrongDice
from dplus.effects.host import DurationUnit, Situation, Trigger
from dplus.packs.entries import Effect, EffectEntry, Spell, Weapon
from dplus.rules import state as fields
from dplus.rules.explanation import Cause, Modifier
from dplus.rules.fighter import Fighter
from dplus.rules.narration import on_behalf
from dplus.rules.play import Play
from dplus.rules.sheet import answers
from dplus.rules.state import Change
from dplus.rules.values import Damage, Outcome

# Pack tests put a host of their own before each effect's, to see which ones act.
host_wrapper: ContextVar[Callable[["EffectRun", Effect], Any] | None] = ContextVar(
    "host_wrapper", default=None
)


class Adjustments:
    """What effects add to one roll or one amount of damage."""

    def __init__(self) -> None:
        self.added = 0
        self.steps = 0
        self.parts: list[Modifier] = []
        # While this is a list, additions wait in it for the die to be thrown.
        self.waiting: list[Callable[[], None]] | None = None


class EffectRun:
    """The host of one effect."""

    def __init__(
        self,
        play: Play,
        name: Text,
        effect: Effect,
        situation: Situation[Fighter],
        adjustments: Adjustments | None = None,
        *,
        magnitude: int | None = None,
        outcome: Outcome | None = None,
    ) -> None:
        self.line = 1
        self.dice = play.dice
        self._play = play
        self._name = name
        self._effect = effect
        self._situation = situation
        self._adjustments = adjustments or Adjustments()
        self._magnitude = magnitude
        self._outcome = outcome

    def run(self, statements: Callable[[Any, Situation[Fighter]], None]) -> None:
        play = self._play
        if play.effect_depth >= limits.NESTING:
            raise self._too_deep()
        wrap = play.story and host_wrapper.get()
        play.effect_depth += 1
        try:
            statements(wrap(self, self._effect) if wrap else self, self._situation)
        except RecursionError:
            raise self._too_deep() from None
        except WrongDice as error:
            raise error.about(self._purpose()) from None
        finally:
            play.effect_depth -= 1
        if play.story:
            play.story.show_dice(self._cause(), play.story.take_dice())

    def _cause(self) -> Cause:
        return Cause(self._name, self._effect.source_of(self.line))

    def _purpose(self) -> Text:
        return on_behalf(self._name, self._situation.owner.name)

    def _told(self) -> Cause | None:
        return self._cause() if self._play.story else None

    def _too_deep(self) -> DplusError:
        return DplusError(
            _(
                "{name} ({place}): effects set each other off past the limit of {limit} levels. "
                "Add a test or a counter that ends the chain.",
                name=self._name,
                place=str(self._cause().source),
                limit=limits.NESTING,
            )
        )

    def tick(self) -> None:
        self._play.effect_steps += 1
        if self._play.effect_steps > limits.EFFECT_STEPS:
            raise DplusError(
                _(
                    "{name} ({place}): this action's effects are past the limit of {limit} steps. "
                    "Add a test or a counter that ends the chain.",
                    name=self._name,
                    place=str(self._cause().source),
                    limit=limits.EFFECT_STEPS,
                )
            )

    def add(self, amount: Callable[[], int]) -> None:
        adjustments, story, cause = self._adjustments, self._play.story, self._told()

        def settle() -> None:
            try:
                value = amount()
            except WrongDice as error:
                raise error.about(self._purpose()) from None
            adjustments.added += value
            self._situation.amount += value
            if story and cause:
                adjustments.parts.append(story.part(value, cause))

        if adjustments.waiting is None:
            settle()
        else:
            adjustments.waiting.append(settle)

    def step(self, rungs: int) -> None:
        self._adjustments.steps += rungs
        if story := self._play.story:
            self._adjustments.parts.append(story.part(rungs, self._cause(), "step"))

    def _deal(self, who: Fighter, **facts: Any) -> None:
        owner = self._situation.owner
        # Harm done to oneself has no other party, or an effect that strikes back would never end.
        source = None if who is owner else owner
        spell = self._situation.spell if self._outcome else None
        margin = self._situation.margin
        damage = Damage(who, source, spell=cast(Spell, spell), outcome=self._outcome, margin=margin)
        damage = damage._replace(**facts)
        self._play.referee._deal(damage, self._told())

    def damage(self, who: Fighter, amount: int, tags: tuple[str, ...]) -> None:
        self._deal(who, amount=max(amount, 0), tags=tags)

    def damage_by_class(self, who: Fighter, id: str, times: int, tags: tuple[str, ...]) -> None:
        damage_class = self._play.game.content.damage[id]
        tags = (*damage_class.tags, *tags)
        self._deal(who, damage_class=damage_class, magnitude=self._magnitude or times, tags=tags)

    def _change(self, who: Fighter, kind: fields.ChangeKind, amount: int, id: str = "") -> None:
        self._play.change(Change(who.seat, kind, amount, id), self._told())

    def heal(self, who: Fighter, amount: int) -> None:
        self._change(who, "life", max(amount, 0))

    def restore(self, who: Fighter, amount: int) -> None:
        self._change(who, "will", max(amount, 0))

    def drain(self, who: Fighter, amount: int) -> None:
        self._change(who, "will", -max(amount, 0))

    def spend(self, who: Fighter, counter: str, amount: int) -> None:
        self._change(who, "counter", -max(amount, 0), counter)

    def gain(self, who: Fighter, counter: str, amount: int) -> None:
        self._change(who, "counter", max(amount, 0), counter)

    def apply(self, who: Fighter, condition: str, length: int, unit: DurationUnit | None) -> None:
        if unit is None or length > 0:
            change = Change(who.seat, "apply", length if unit else 0, condition, unit)
            self._play.change(change, self._told())

    def clear(self, who: Fighter, condition: str) -> None:
        self._change(who, "clear", 0, condition)

    def draw(self, table: str) -> None:
        if story := self._play.story:
            story.show_dice(self._cause(), story.take_dice())
        self._play.referee.draw(table, self._situation.owner, self._situation.target)

    def call(self, verb: str, arguments: tuple[Any, ...]) -> int | bool | None:
        answer: int | bool | None = self._play.game.verbs[verb](self._play.referee, *arguments)
        return answer


def triggered(
    play: Play, owner: Fighter, trigger: Trigger, weapon: Weapon | None
) -> tuple[EffectEntry, ...]:
    """What answers a trigger: the weapon in use, then powers, items and conditions."""
    seat = owner.seat
    entries = owner.sheet.triggered(
        trigger, play.read(seat, fields.CONDITIONS), play.read(seat, fields.USED_UP)
    )
    return (weapon, *entries) if weapon and answers(weapon, trigger) else entries


def run_passives(
    play: Play,
    entries: tuple[EffectEntry, ...],
    trigger: Trigger,
    situation: Situation[Fighter],
    adjustments: Adjustments | None = None,
    *,
    stepping: bool | None = None,
) -> None:
    """`stepping` picks only the lines that move the die, or only the others."""
    for entry in entries:
        assert entry.effect
        for passive in entry.effect.program.passives(trigger):
            if stepping is None or passive.steps == stepping:
                EffectRun(play, entry.name, entry.effect, situation, adjustments).run(passive.run)


def fire(play: Play, owner: Fighter, trigger: Trigger) -> None:
    """Run the effects of a trigger that has no other party and no number to change."""
    if entries := triggered(play, owner, trigger, owner.weapon):
        run_passives(play, entries, trigger, Situation(owner))


class RollEffects:
    """The effects on one roll. Steps come before the die, and every addition after it."""

    def __init__(
        self, play: Play, trigger: Trigger, situation: Situation[Fighter], weapon: Weapon | None
    ) -> None:
        self.adjustments = Adjustments()
        entries = triggered(play, situation.owner, trigger, weapon)
        self._arguments = (play, entries, trigger, situation, self.adjustments)

    def before_die(self) -> int:
        self.adjustments.waiting = []
        run_passives(*self._arguments, stepping=True)
        return self.adjustments.steps

    def after_die(self) -> int:
        waiting, self.adjustments.waiting = self.adjustments.waiting, None
        for settle in waiting or ():
            settle()
        run_passives(*self._arguments, stepping=False)
        return self.adjustments.added
