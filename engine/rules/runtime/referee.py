"""What a plugin may do to the game, and the operations that it shares with effects."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar, get_args

from dplus.base.i18n import Text
from dplus.base.names import suggestion
from dplus.effects import verbs
from dplus.effects.host import DurationUnit, VerbChange
from dplus.effects.triggers import HEALED
from dplus.packs.schema.entries import Row
from dplus.rules.character.state import Change
from dplus.rules.game import Game
from dplus.rules.hooks.guard import running
from dplus.rules.runtime.dice import Dice
from dplus.rules.runtime.explanation import Cause
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.turn_values import Drawn
from dplus.rules.runtime.values import Damage, Roll, Rolled, Verdict

if TYPE_CHECKING:
    from dplus.rules.runtime.play import Play

Found = TypeVar("Found")


class PlayOperations:
    """The `Operations` that verbs are made of. As it is, it serves the plugin that is running."""

    # The GM's number of times to roll a damage class, in place of the verb's.
    magnitude: int | None = None

    def __init__(
        self, play: "Play", actor: Fighter | None = None, target: Fighter | None = None
    ) -> None:
        self.play, self.actor, self.target = play, actor, target

    def cause(self) -> Cause | None:
        """What an operation is put down to, if there is a story to tell."""
        guard = running.get() if self.play.story else None
        return Cause(guard.pack.name, guard.source) if guard else None

    def change(
        self,
        who: Fighter,
        kind: VerbChange,
        amount: int,
        id: str,
        unit: DurationUnit | None = None,
        by: Fighter | None = None,
    ) -> None:
        if kind == "life" and amount > 0 and HEALED.word in self.play.features.moments:
            spell = self._aimed_at(who).spell
            self.play.mechanics.heal(self.play, who, amount, self.actor, spell, self.cause())
            return
        if kind in ("items", "weapons") and amount > 0:
            has_uses = getattr(self.play.game.content.section(kind)[id], "uses", None)
            if has_uses and not who.has(id):
                self.refill(who, id)  # It is a new one.
        is_sourced, by = kind == "apply" and id in self.play.features.sourced, by or self.actor
        source = by.name if is_sourced and by else None
        self.play.change(Change(who.seat, kind, amount, id, unit, source), self.cause())

    def refill(self, who: Fighter, counter: str) -> None:
        start = self.play.game.content.counters[counter].start
        self.change(who, "counter", max(start - who.counter(counter), 0), counter)

    def attack(self, who: Fighter, weapon: str) -> None:
        assert self.actor
        play = self.play
        play.mechanics.strike(play, self.actor, who, play.game.content.weapons.get(weapon))

    def damage(self, who: Fighter, amount: int, tags: tuple[str, ...], damage_class: str) -> int:
        play, damage = self.play, self._aimed_at(who)
        if damage_class:
            rolled, times = play.game.content.damage[damage_class], self.magnitude or amount
            damage = damage._replace(damage_class=rolled, magnitude=times, tags=rolled.tags + tags)
        else:
            damage = damage._replace(amount=amount, tags=tags)
        return play.mechanics.deal_damage(play, damage, self.cause())

    def draw(self, table: str, who: Fighter | None) -> Row:
        """Drawn for someone else, its row has the one who set it off as its target."""
        other = self.target if who is self.actor else self.actor
        play, targets = self.play, (other,) if other else ()
        return play.mechanics.draw(play, play.game.content.tables[table], who, targets)[1]

    def _aimed_at(self, who: Fighter) -> Damage:
        return Damage(who, self.actor)


class Referee:
    """Each change takes the same path as an effect's, and is put down to the plugin that asks.

    A wrong id, amount or text raises ValueError, which the engine reports at the plugin's line.
    """

    def __init__(self, play: "Play") -> None:
        self._play = play
        self._operations = PlayOperations(play)
        # By seat, for the order that is being settled or was settled last.
        self._drawn: dict[int, Drawn] = {}

    @property
    def game(self) -> Game:
        return self._play.game

    @property
    def dice(self) -> Dice:
        return self._play.dice

    def note(self, text: Text) -> None:
        """Add a line to the action's explanation, with any dice just rolled."""
        if (story := self._play.story) and (cause := self._operations.cause()):
            story.tell("note", _text(text), story.part(0, cause, "info"))

    def label(self, text: Text) -> None:
        """Name the running hook's part of the number, in place of the pack's name."""
        if (story := self._play.story) and (guard := running.get()):
            story.labels[guard.source] = _text(text)

    def roll(self, who: Fighter, skill: str, target: Fighter | None = None) -> Rolled:
        """Have them roll a skill, with all its effects and hooks."""
        return self._play.mechanics.make_roll(self._play, self._check(who, skill, target))

    def check(self, who: Fighter, skill: str, difficulty: int) -> Verdict:
        """Have them roll a skill against a difficulty."""
        roll = self._check(who, skill, None)
        return self._play.mechanics.contest(self._play, roll, (difficulty,))[0]

    def initiative(self, who: Fighter) -> int:
        """Have them roll initiative, with all its effects and hooks."""
        drawn = self._drawn.get(who.seat) if self._drawn and _is_ordering() else None
        return self._play.mechanics.initiative(self._play, who, drawn and drawn.worth)

    def label_initiative(self, who: Fighter, label: Text, worth: int | None = None) -> None:
        """In `order_initiative`: say what they drew. `worth` replaces the dice of `initiative`."""
        if not _is_ordering():
            raise ValueError("only order_initiative can label an initiative")
        if not (worth is None or type(worth) is int):
            raise ValueError(f"a worth is a whole number, not {worth!r}")
        self._drawn[who.seat] = Drawn(_text(label), worth)

    def damage(
        self,
        who: Fighter,
        amount: int | str,
        *,
        source: Fighter | None = None,
        tags: Iterable[str] = (),
    ) -> int:
        """Deal a plain amount, or roll the damage class with that id. Gives what was dealt."""
        operations = PlayOperations(self._play, source)
        if isinstance(amount, str):
            _entry(self.game.content.damage, amount)
            return operations.damage(who, 1, tuple(tags), amount)
        return operations.damage(who, _amount(amount), tuple(tags), "")

    def heal(self, who: Fighter, amount: int) -> None:
        self._do(verbs.Heal(), who, amount)

    def restore(self, who: Fighter, amount: int) -> None:
        """Give will back."""
        self._do(verbs.Restore(), who, amount)

    def drain(self, who: Fighter, amount: int) -> None:
        """Take will, down to 0."""
        self._do(verbs.Drain(), who, amount)

    def spend(self, who: Fighter, counter: str, amount: int = 1) -> None:
        """Lower a counter, down to 0."""
        self._do(verbs.Spend(id=counter), who, amount)

    def gain(self, who: Fighter, counter: str, amount: int = 1) -> None:
        self._do(verbs.Gain(id=counter), who, amount)

    def apply(
        self, who: Fighter, condition: str, length: int | None = None, unit: DurationUnit = "rounds"
    ) -> None:
        """With no length, the condition lasts until cleared."""
        _entry(dict.fromkeys(get_args(DurationUnit)), unit)
        if length is None:
            self._do(verbs.Apply(id=condition), who)
        else:
            self._do(verbs.Apply(id=condition, unit=unit), who, length)

    def clear(self, who: Fighter, condition: str) -> None:
        self._do(verbs.Clear(id=condition), who)

    def draw(self, table: str, who: Fighter | None = None, target: Fighter | None = None) -> Row:
        """Draw a row, and run its effect with `who` as `self`."""
        _entry(self.game.content.tables, table)
        return PlayOperations(self._play, who, target).draw(table, who)

    def _do(self, verb: verbs.Verb, who: Fighter, amount: int = 0) -> None:
        """An effect's ids and amounts are checked with its pack, and a plugin's here."""
        if verb.section:
            _entry(self.game.content.section(verb.section), verb.id)
        verb.run(self._operations, who, _amount(amount))

    def _check(self, who: Fighter, skill: str, target: Fighter | None) -> Roll:
        entry = _entry(self.game.skills, skill)
        return Roll("check", who, entry.characteristic, entry, target)


def _is_ordering() -> bool:
    guard = running.get()
    return guard is not None and guard.hook == "order_initiative"


def _entry(entries: Mapping[str, Found], id: str) -> Found:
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
