"""Running effects: the host that carries out their actions, within the budget."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, cast

from dplus.base import limits
from dplus.base.errors import DplusError
from dplus.base.i18n import Message, Text, _, filled
from dplus.dice.sources import WrongDice
from dplus.effects.compiling import Act
from dplus.effects.host import Situation
from dplus.effects.triggers import Trigger
from dplus.packs.schema.entries import Effect, EffectEntry, Row, Spell, Weapon
from dplus.rules.character import state as fields
from dplus.rules.character.holdings import answers
from dplus.rules.hooks.guard import running
from dplus.rules.runtime.explanation import Cause, Modifier
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.referee import PlayOperations
from dplus.rules.runtime.story import on_behalf
from dplus.rules.runtime.values import Damage, Outcome, Roll

Entries = tuple[EffectEntry, ...]

# While a pack test sets this, it gathers each effect that does something.
acting: ContextVar[set[Effect] | None] = ContextVar("acting", default=None)


class Passives:
    """The lines that answer one trigger, and what they add to its roll or its damage."""

    def __init__(
        self, play: Play, trigger: Trigger, situation: Situation[Fighter], entries: Entries
    ) -> None:
        self._play, self._trigger, self._situation = play, trigger, situation
        self._entries = entries
        self.added = self.steps = 0
        self.parts: list[Modifier] = []
        # While this is a list, additions wait in it for the die to be thrown.
        self.waiting: list[Callable[[], None]] | None = None

    def run(self, stepping: bool | None = None) -> int:
        """Gives what was added. `stepping` picks the lines that move the die, or the others."""
        for entry in self._entries:
            assert entry.effect
            for passive in entry.effect.program.passives(self._trigger.word):
                if stepping is None or passive.steps == stepping:
                    host = EffectRun(self._play, entry.name, entry.effect, self._situation, self)
                    host.run(passive.run)
        return self.added

    def before_die(self) -> int:
        """Gives the steps. They come before the die, and every addition after it."""
        self.waiting = []
        self.run(stepping=True)
        return self.steps

    def after_die(self) -> int:
        waiting, self.waiting = self.waiting, None
        for settle in waiting or ():
            settle()
        return self.run(stepping=False)


class EffectRun(PlayOperations):
    """The host of one effect."""

    def __init__(
        self,
        play: Play,
        name: Text,
        effect: Effect,
        situation: Situation[Fighter],
        passives: Passives | None = None,
        *,
        magnitude: int | None = None,
        outcome: Outcome | None = None,
    ) -> None:
        super().__init__(play, situation.owner, situation.target)
        self.line, self.dice, self.magnitude = 1, play.dice, magnitude
        self._name = name
        self._effect = effect
        self.situation = situation
        self.slots: dict[int, int] = {}
        self._passives = passives
        self._outcome = outcome

    def run(self, lines: Act | None = None) -> None:
        """By default, the lines that have no trigger."""
        play = self.play
        if play.effect_depth >= limits.NESTING:
            raise self._too_deep()
        play.effect_depth += 1
        try:
            (lines or self._effect.program.run)(self)
        except RecursionError:
            if play.effect_depth == 1 and running.get():
                raise  # No effect set this one off: a plugin recursed.
            raise self._too_deep() from None
        except WrongDice as error:
            raise error.about(self._purpose()) from None
        finally:
            play.effect_depth -= 1
        if play.story:
            play.story.show_dice(self._place(), play.story.take_dice())

    def cause(self) -> Cause | None:
        """Every operation asks for it, so this is where the effect is seen to act."""
        if not self.play.story:
            return None
        if (seen := acting.get()) is not None:
            seen.add(self._effect)
        return self._place()

    def _place(self) -> Cause:
        return Cause(self._name, self._effect.source_of(self.line))

    def _purpose(self) -> Text:
        return on_behalf(self._name, self.situation.owner.name)

    def _too_deep(self) -> DplusError:
        message = _(
            "{name} ({place}): effects set each other off past the limit of {limit} levels. "
            "Add a test or a counter that ends the chain."
        )
        return self._past(limits.NESTING, message)

    def _past(self, limit: int, message: Message) -> DplusError:
        place = str(self._place().source)
        return DplusError(filled(message, name=self._name, place=place, limit=limit))

    def tick(self) -> None:
        self.play.effect_steps += 1
        if self.play.effect_steps > limits.EFFECT_STEPS:
            message = _(
                "{name} ({place}): this action's effects are past the limit of {limit} steps. "
                "Add a test or a counter that ends the chain."
            )
            raise self._past(limits.EFFECT_STEPS, message)

    def add(self, amount: Callable[[], int]) -> None:
        passives, story, cause = self._passives, self.play.story, self.cause()
        assert passives

        def settle() -> None:
            try:
                value = amount()
            except WrongDice as error:
                raise error.about(self._purpose()) from None
            passives.added += value
            self.situation.amount += value
            if story and cause:
                passives.parts.append(story.part(value, cause))

        if passives.waiting is None:
            settle()
        else:
            passives.waiting.append(settle)

    def step(self, rungs: int) -> None:
        assert self._passives
        self._passives.steps += rungs
        if (story := self.play.story) and (cause := self.cause()):
            self._passives.parts.append(story.part(rungs, cause, "step"))

    def draw(self, table: str, who: Fighter | None) -> Row:
        if (story := self.play.story) and (cause := self.cause()):
            story.show_dice(cause, story.take_dice())
        return super().draw(table, who)

    def call(self, verb: str, arguments: tuple[Any, ...]) -> int | bool | None:
        game, seen = self.play.game, acting.get()
        # A plugin's function may be no more than a test.
        if seen is not None and self.play.story and game.content.verbs[verb].returns is None:
            seen.add(self._effect)
        answer: int | bool | None = game.verbs[verb](self.play.referee, *arguments)
        return answer

    def _aimed_at(self, who: Fighter) -> Damage:
        # Harm done to oneself has no other party, or an effect that strikes back would never end.
        source = None if who is self.actor else self.actor
        spell = cast(Spell, self.situation.spell) if self._outcome else None
        margin = self.situation.margin
        return Damage(who, source, spell=spell, outcome=self._outcome, margin=margin)


def triggered(play: Play, owner: Fighter, trigger: Trigger, weapon: Weapon | None) -> Entries:
    """What answers a trigger: the weapon in use, then powers, items and conditions."""
    seat = owner.seat
    entries = owner.sheet.triggered(
        trigger.word, play.read(seat, fields.CONDITIONS), play.read(seat, fields.GEAR)
    )
    return (weapon, *entries) if weapon and answers(weapon, trigger.word) else entries


def situation_of(roll: Roll) -> Situation[Fighter]:
    return Situation(
        roll.who,
        roll.target,
        roll=roll.kind,
        skill=roll.skill,
        characteristic=roll.characteristic,
        weapon=roll.weapon,
        spell=roll.spell,
    )


def fire(play: Play, owner: Fighter, trigger: Trigger, roll: Roll | None = None) -> None:
    """Run a trigger that changes no number. Its target and facts are those of the owner's roll."""
    assert roll or not (trigger.target or trigger.knows), f"on {trigger.word} needs a roll"
    if entries := triggered(play, owner, trigger, roll.weapon if roll else owner.weapon):
        Passives(play, trigger, situation_of(roll) if roll else Situation(owner), entries).run()
