"""What a plugin may do to the game."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from dplus.base.i18n import Text
from dplus.base.names import suggestion
from dplus.effects.host import DurationUnit
from dplus.packs.entries import Row
from dplus.rules import contests, initiative, rolls, tables
from dplus.rules.damage import deal_damage
from dplus.rules.dice import Dice
from dplus.rules.explanation import Cause
from dplus.rules.fighter import Fighter
from dplus.rules.game import Game
from dplus.rules.hooks.guard import running
from dplus.rules.play import Play
from dplus.rules.state import Change, ChangeKind
from dplus.rules.values import Damage, Roll, Rolled, Verdict


class Referee:
    """Each change takes the same path as an effect's, and is put down to the plugin that asks.

    A wrong id, amount or text raises ValueError, which the engine reports at the plugin's line.
    """

    def __init__(self, play: Play) -> None:
        self._play = play

    @property
    def game(self) -> Game:
        return self._play.game

    @property
    def dice(self) -> Dice:
        return self._play.dice

    def note(self, text: Text) -> None:
        """Add a line to the action's explanation, with any dice just rolled."""
        if (story := self._play.story) and (cause := self._cause()):
            story.tell("note", _text(text), story.part(0, cause, "info"))

    def label(self, text: Text) -> None:
        """Name the running hook's part of the number, in place of the pack's name."""
        if (story := self._play.story) and (guard := running.get()):
            story.labels[guard.source] = _text(text)

    def roll(self, who: Fighter, skill: str, target: Fighter | None = None) -> Rolled:
        """Have them roll a skill, with all its effects and hooks."""
        return rolls.make_roll(self._play, self._check(who, skill, target))

    def check(self, who: Fighter, skill: str, difficulty: int) -> Verdict:
        """Have them roll a skill against a difficulty."""
        return contests.contest(self._play, self._check(who, skill, None), (difficulty,))[0]

    def initiative(self, who: Fighter) -> int:
        """Have them roll initiative, with all its effects and hooks."""
        return initiative.initiative(self._play, who)

    def damage(
        self,
        who: Fighter,
        amount: int | str,
        *,
        source: Fighter | None = None,
        tags: Iterable[str] = (),
    ) -> int:
        """Deal a plain amount, or roll the damage class with that id. Gives what was dealt."""
        if isinstance(amount, str):
            rolled = _entry(self.game.content.damage, amount)
            damage = Damage(who, source, rolled, tags=(*rolled.tags, *tags))
        else:
            damage = Damage(who, source, amount=_amount(amount), tags=tuple(tags))
        return self._deal(damage, self._cause())

    def heal(self, who: Fighter, amount: int) -> None:
        self._change(who, "life", _amount(amount))

    def restore(self, who: Fighter, amount: int) -> None:
        """Give will back."""
        self._change(who, "will", _amount(amount))

    def drain(self, who: Fighter, amount: int) -> None:
        """Take will, down to 0."""
        self._change(who, "will", -_amount(amount))

    def spend(self, who: Fighter, counter: str, amount: int = 1) -> None:
        """Lower a counter, down to 0."""
        _entry(self.game.content.counters, counter)
        self._change(who, "counter", -_amount(amount), counter)

    def gain(self, who: Fighter, counter: str, amount: int = 1) -> None:
        _entry(self.game.content.counters, counter)
        self._change(who, "counter", _amount(amount), counter)

    def apply(
        self, who: Fighter, condition: str, length: int | None = None, unit: DurationUnit = "rounds"
    ) -> None:
        """With no length, the condition lasts until cleared."""
        _entry(self.game.content.conditions, condition)
        _entry(dict.fromkeys(get_args(DurationUnit)), unit)
        if length is None:
            self._change(who, "apply", 0, condition)
        elif _amount(length):
            self._play.change(Change(who.seat, "apply", length, condition, unit), self._cause())

    def clear(self, who: Fighter, condition: str) -> None:
        _entry(self.game.content.conditions, condition)
        self._change(who, "clear", 0, condition)

    def draw(self, table: str, who: Fighter | None = None, target: Fighter | None = None) -> Row:
        """Draw a row, and run its effect with `who` as `self`."""
        entry = _entry(self.game.content.tables, table)
        return tables.draw(self._play, entry, who, (target,) if target else (), 0, None)[1]

    def _check(self, who: Fighter, skill: str, target: Fighter | None) -> Roll:
        entry = _entry(self.game.skills, skill)
        return Roll("check", who, entry.characteristic, entry, target)

    def _deal(self, damage: Damage, cause: Cause | None) -> int:
        return deal_damage(self._play, damage, cause)

    def _change(self, who: Fighter, kind: ChangeKind, amount: int, id: str = "") -> None:
        self._play.change(Change(who.seat, kind, amount, id), self._cause())

    def _cause(self) -> Cause | None:
        guard = running.get() if self._play.story else None
        return Cause(guard.pack.name, guard.source) if guard else None


def _entry(entries: Mapping[str, Any], id: str) -> Any:
    if id not in entries:
        raise ValueError(f"{id!r}? {suggestion(str(id), entries)}")
    return entries[id]


def _text(text: object) -> Text:
    if not isinstance(text, Text):
        raise ValueError(f"a text is a str or a message(), not {text!r}")
    return text


def _amount(amount: int) -> int:
    if type(amount) is not int or amount < 0:
        raise ValueError(f"an amount is a whole number from 0, not {amount!r}")
    return amount
