"""What a plugin may do to the game: all that an effect can, with its arguments checked."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, get_args

from dplus.base import limits
from dplus.base.i18n import Text, _
from dplus.base.names import require_known
from dplus.effects import verbs
from dplus.effects.host import DurationUnit, Host
from dplus.effects.tree import Reference
from dplus.packs.schema.entries import Row, Weapon
from dplus.rules.game import Game
from dplus.rules.hooks.guard import running
from dplus.rules.runtime.dice import Dice
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.needs import require_need
from dplus.rules.runtime.operations import PlayOperations
from dplus.rules.runtime.refusal import Refusal
from dplus.rules.runtime.turn_values import Drawn
from dplus.rules.runtime.values import Blow, Roll, Rolled, Verdict

if TYPE_CHECKING:
    from dplus.rules.runtime.play import Play

Found = TypeVar("Found")


class Referee:
    """Each change takes the same path as an effect's, and is put down to the plugin that asks.

    A wrong argument raises ValueError, which the engine reports at the plugin's line.
    """

    def __init__(self, play: "Play", lines: Mapping[str, Host[Fighter]] | None = None) -> None:
        """For a plugin's verb, `lines` maps the verb that it acts as to the line that calls it."""
        self._play, self._lines = play, lines or {}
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
        if self._play.story:
            self._operations.note(_text(text))

    def label(self, text: Text) -> None:
        """Name the running hook's part of the number, in place of the pack's name."""
        if (story := self._play.story) and (guard := running.get()):
            story.labels[guard.source] = _text(text)

    def roll(self, who: Fighter, skill: str, target: Fighter | None = None) -> Rolled:
        """Have them roll a skill, or a characteristic alone, with all its effects and hooks."""
        roll = self._check(who, skill, target)
        return self._nested(self._play.mechanics.make_roll, self._play, roll)

    def check(
        self, who: Fighter, skill: str, difficulty: int | str, target: Fighter | None = None
    ) -> Verdict:
        """Have them roll against a number, or a named difficulty such as "hard"."""
        if isinstance(difficulty, str):
            named = self.game.rules["difficulties"]
            difficulty = int(named[require_known(named, difficulty)])
        return self._contest(self._check(who, skill, target), _number(difficulty))

    def oppose(self, who: Fighter, skill: str, other: Fighter, their_skill: str) -> Verdict:
        """An opposed roll, which succeeds only if `who` wins it."""
        return self._contest(self._check(who, skill, other), self._check(other, their_skill, who))

    def initiative(self, who: Fighter) -> int:
        """Have them roll initiative, with all its effects and hooks."""
        seat = _fighter(who).seat
        drawn = self._drawn.get(seat) if self._drawn and _is_ordering() else None
        return self._play.mechanics.initiative(self._play, who, drawn and drawn.worth)

    def label_initiative(self, who: Fighter, label: Text, worth: int | None = None) -> None:
        """In `order_initiative`: say what they drew. `worth` replaces the dice of `initiative`."""
        if not _is_ordering():
            raise ValueError(_("only order_initiative can label an initiative"))
        self._drawn[_fighter(who).seat] = Drawn(
            _text(label), None if worth is None else _number(worth)
        )

    def attack(self, who: Fighter, target: Fighter, weapon: str | None = None) -> Blow | None:
        """A real attack, by default with their first weapon that they can pay for.

        None if it is not made: they cannot act or pay, an effect refuses it, or this hook is
        answering an attack that it had them make.
        """
        play, operations = self._play, self._by(_fighter(who))
        _fighter(target)
        id = "" if weapon is None else require_known(self.game.content.weapons, weapon)
        guard, outer = running.get(), play.chain
        if (link := (who.seat, guard and guard.source)) in outer:
            operations.note(_("{who} has already struck in this exchange.", who=who.name))
            return None
        play.effect_steps += 1
        if play.effect_steps > limits.EFFECT_STEPS:
            raise _endless()
        play.chain = outer | {link}
        try:
            return self._nested(operations.attack, target, id)
        finally:
            play.chain = outer

    def damage(
        self,
        who: Fighter,
        amount: int | str,
        *,
        source: Fighter | None = None,
        tags: Iterable[str] = (),
        times: int = 1,
    ) -> int:
        """Deal a plain amount, or roll a damage class `times` times. Gives what was dealt."""
        tags = (tags,) if isinstance(tags, str) else tuple(tags)
        if isinstance(amount, str):
            verb = verbs.Damage(id=require_known(self.game.content.damage, amount), tags=tags)
            amount = times
        elif times == 1:
            verb = verbs.Damage(tags=tags)
        else:
            raise ValueError(_("times goes with a damage class. Multiply a plain amount yourself."))
        return self._nested(verb.deal, self._by(source), _fighter(who), _amount(amount))

    def heal(self, who: Fighter, amount: int, *, source: Fighter | None = None) -> None:
        """Give life. `source` is the healer, whom `on healed` lines see as their target."""
        self._do(verbs.Heal(), who, amount, source)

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
        """Raise a counter, up to its maximum."""
        self._do(verbs.Gain(id=counter), who, amount)

    def refill(self, who: Fighter, what: str | Weapon) -> None:
        """Put a counter back to its start, or all those that a weapon costs."""
        for counter in what.cost if isinstance(what, Weapon) else (what,):
            self._do(verbs.Refill(id=counter), who)

    def apply(
        self,
        who: Fighter,
        condition: str,
        length: int | None = None,
        unit: DurationUnit = "rounds",
        *,
        source: Fighter | None = None,
    ) -> None:
        """With no length, the condition lasts until cleared."""
        require_known(get_args(DurationUnit), unit)
        if length is None:
            self._do(verbs.Apply(id=condition), who, 0, source)
        else:
            self._do(verbs.Apply(id=condition, unit=unit), who, length, source)

    def clear(self, who: Fighter, condition: str) -> None:
        """End a condition, or all those that have a tag."""
        for id in self._conditions(condition):
            self._do(verbs.Clear(id=id), who)

    def release(self, source: Fighter, condition: str) -> None:
        """Clear it from all who have it from `source`. A tag will do. It needs "sources"."""
        require_need("sources")
        for id in self._conditions(condition):
            self._do(verbs.Release(id=id), source, 0, source)

    def give(self, who: Fighter, gear: str) -> None:
        """An item or a weapon, or "weapons.ID" if they share the id. It needs "gear"."""
        self._move(verbs.Give(), who, gear)

    def take(self, who: Fighter, gear: str | Weapon) -> None:
        """The opposite of `give`. It needs "gear"."""
        self._move(verbs.Take(), who, f"weapons.{gear.id}" if isinstance(gear, Weapon) else gear)

    def summon(self, who: Fighter, npc: str, rounds: int | None = None) -> None:
        """The NPC joins their side once the action is over. It needs "summons"."""
        require_need("summons")
        if rounds is None:
            self._do(verbs.Summon(id=npc), who, 1)
        else:
            self._do(verbs.Summon(id=npc, unit="rounds"), who, rounds)

    def draw(self, table: str, who: Fighter | None = None, target: Fighter | None = None) -> Row:
        """Draw a row, and run its effect with `who` as `self`."""
        require_known(self.game.content.tables, table)
        operations = PlayOperations(self._play, who and _fighter(who), target and _fighter(target))
        return self._nested(operations.draw, table, who)

    def refuse(self, who: Fighter, reason: Text) -> NoReturn:
        """As a `require` that fails: nothing is paid, and tactics choose again.

        It needs "refusals".
        """
        require_need("refusals")
        raise Refusal(_fighter(who), _text(reason))

    def add(self, amount: int) -> None:
        """Change the total of the roll, the damage or the healing under way.

        Like the next four, it is for a verb whose `acts_as` names it.
        """
        _number(amount)
        self._line("add").add(lambda: amount)

    def step(self, rungs: int) -> None:
        """Move the die along the ladder."""
        self._line("step").step(_number(rungs))

    def reroll(self) -> None:
        """Throw the die again, and judge it again."""
        self._line("reroll").reroll()

    def cancel(self) -> None:
        """Stop the spell. What was paid for it is lost."""
        self._line("cancel").cancel()

    def redirect(self, who: Fighter) -> None:
        """Have them take the damage instead."""
        self._line("redirect").redirect(_fighter(who))

    def _line(self, verb: str) -> Host[Fighter]:
        if verb not in self._lines:
            message = _(
                "{verb} acts on the moment at which an effect calls your verb. "
                'Ask for it in a verb that is declared with acts_as = "{verb}".',
                verb=verb,
            )
            raise ValueError(message)
        return self._lines[verb]

    def _by(self, actor: Fighter | None) -> PlayOperations:
        return self._operations if actor is None else PlayOperations(self._play, _fighter(actor))

    def _do(
        self, verb: verbs.Verb, who: Fighter, amount: int = 0, actor: Fighter | None = None
    ) -> None:
        """An effect's ids and amounts are checked with its pack, and a plugin's here."""
        if verb.section:
            require_known(self.game.content.section(verb.among or verb.section), verb.id)
        verb.run(self._by(actor), _fighter(who), _amount(amount))

    def _move(self, verb: verbs.Verb, who: Fighter, gear: str) -> None:
        require_need("gear")
        content = self.game.content
        among, _dot, id = gear.partition(".") if isinstance(gear, str) else ("", "", "")
        if not (id and among in ("items", "weapons")):
            id = require_known({*content.items, *content.weapons}, gear)
            among = "items" if id in content.items else "weapons"
        self._do(verb._replace(id=id, among=among), who, 1)

    def _conditions(self, word: str) -> list[str]:
        conditions = self.game.content.conditions
        if isinstance(word, str) and word in conditions:
            return [word]
        require_known({*conditions, *(tag for it in conditions.values() for tag in it.tags)}, word)
        return sorted(id for id, it in conditions.items() if word in it.tags)

    def _check(self, who: Fighter, skill: str, target: Fighter | None) -> Roll:
        """A skill hides a characteristic of the same id, which is then "characteristics.ID"."""
        skills, alone = self.game.skills, self.game.characteristics
        invented = _fighter(who).sheet.invented
        if isinstance(skill, str) and (skill in skills or skill in invented):
            rolled = Reference("skills", skill)
        else:
            if (id := str(skill).removeprefix("characteristics.")) not in alone:
                require_known({*skills, *invented, *alone}, skill)
            rolled = Reference("characteristics", id)
        return self._operations.check_roll(who, rolled, target and _fighter(target))

    def _contest(self, roll: Roll, obstacle: int | Roll) -> Verdict:
        return self._nested(self._play.mechanics.contest, self._play, roll, (obstacle,))[0]

    def _nested(self, rule: Callable[..., Found], *arguments: Any) -> Found:
        """Run a rule that may ask this plugin again, within the same limit as effects."""
        play = self._play
        if play.effect_depth >= limits.NESTING:
            raise _endless()
        play.effect_depth += 1
        try:
            return rule(*arguments)
        except RecursionError:
            raise _endless() from None
        finally:
            play.effect_depth -= 1


def _is_ordering() -> bool:
    guard = running.get()
    return guard is not None and guard.hook == "order_initiative"


def _endless() -> ValueError:
    return ValueError(
        _("hooks and effects set each other off without end. Add a test that ends the chain.")
    )


def _fighter(who: Fighter) -> Fighter:
    if not isinstance(who, Fighter):
        message = _("someone is a Fighter, such as roll.who, not {value}", value=repr(who)[:40])
        raise ValueError(message)
    return who


def _text(text: object) -> Text:
    if not isinstance(text, Text):
        raise ValueError(_("a text is a str or a message(), not {value}", value=repr(text)))
    return text


def _number(number: object) -> int:
    if type(number) is not int:
        raise ValueError(_("this takes a whole number, not {value}", value=repr(number)))
    return number


def _amount(amount: int) -> int:
    if type(amount) is not int or amount < 0:
        raise ValueError(_("an amount is a whole number from 0, not {value}", value=repr(amount)))
    return amount
