"""A turn that the engine plays, in a game where a plugin plans turns or chooses moves."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.packs.schema.entries import Item, Spell, Usable, Weapon
from dplus.rules import hooks
from dplus.rules.character import state as fields
from dplus.rules.character.state import Change
from dplus.rules.mechanics.purposes import needs_target
from dplus.rules.mechanics.rolls import check_will
from dplus.rules.mechanics.tactics import (
    Deed,
    Tactics,
    choose_deed,
    defending_will,
    do_deed,
    owned,
    pick_target,
    repertoire,
)
from dplus.rules.mechanics.turn_plans import plan_turn
from dplus.rules.runtime.costs import can_pay
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.turn_values import MOST_ACTIONS, Move, Turn


class Camps(NamedTuple):
    """Both sides, with their fallen. `own` has the one who acts."""

    own: Sequence[Fighter]
    tactics: Tactics
    other: Sequence[Fighter]
    their_tactics: Tactics


def take_shaped_turn(play: Play, who: Fighter, camps_now: Callable[[], Camps]) -> None:
    """Everything is weighed anew for each action: the last may have felled or turned anyone."""
    if who.status != "ok":
        return
    turn, taken, noted = plan_turn(play, who), 0, 0
    done: list[Usable] = []
    while (turn.actions or 0 in turn.costs.values()) and who.can_act:
        if taken != noted:
            play.record(Change(who.seat, "taken", noted := taken))
        if (means := _Decision(play, who, camps_now(), turn, done).carry_out()) is None:
            break
        taken, turn = taken + turn.cost(means), turn._after(means)
        done.append(means)
    if noted:
        play.record(Change(who.seat, "taken", 0))


class _Decision:
    """One action. `turn` is what is left, and `done` what the turn has gone to so far."""

    def __init__(
        self, play: Play, who: Fighter, camps: Camps, turn: Turn, done: Sequence[Usable]
    ) -> None:
        self.play, self.who, self.camps, self.turn, self.done = play, who, camps, turn, done
        self.enemies = tuple([it for it in camps.other if it.status == "ok"])

    def carry_out(self) -> Usable | None:
        """What an effect refuses has cost nothing, and they choose again."""
        if not self.enemies:
            return None
        play, who, (own, tactics, _other, theirs) = self.play, self.who, self.camps
        enemy = pick_target(play, self.enemies, tactics)
        barred, refused = self._barred(), list[Deed]()
        while True:
            usual = deed = choose_deed(play, who, enemy, tuple(own), tactics, theirs, barred)
            if "choose_move" in play.game.turn_hooks and (usual or self.turn.actions):
                deed = self._asked(usual)
            if deed in refused:
                deed = usual
            if deed is None:
                return None
            if play.attempt(partial(do_deed, play, who, deed)):
                return deed.means
            refused.append(deed)
            if deed == usual:
                barred += (deed.means,)

    def _barred(self) -> tuple[Usable, ...]:
        """To tactics, which would do a free thing for ever, or summon again before anyone comes."""
        play, sheet, turn = self.play, self.who.sheet, self.turn
        choices = repertoire(sheet, self.camps.tactics)
        barred = []
        if play.features.summons and play.read(self.who.seat, fields.SUMMONS):
            barred += [means for means, purpose in choices if purpose.summons]
        if turn.costs or turn.limits:
            barred += [
                it
                for it in (*self._weapons(), *owned(sheet), *(means for means, _why in choices))
                if not turn.allows(it)
                or (it in self.done and not (turn.cost(it) or turn._limits_on(it)))
            ]
        return tuple(barred)

    def _weapons(self) -> tuple[Weapon, ...]:
        game = self.play.game
        return (*self.who.sheet.weapons, game.content.weapons[game.rules["default_weapon"]])

    def _asked(self, usual: Deed | None) -> Deed | None:
        play, who = self.play, self.who
        offered = Move(usual.means, usual.target, usual.will) if usual else Move()
        allies = tuple([it for it in self.camps.own if it is not who])
        move, author = hooks.choose_move(
            play, fighter=who, allies=allies, enemies=self.enemies, move=offered, turn=self.turn
        )
        if author is None or move == offered:
            return usual
        means, target, will = move
        if means is None:
            if play.story:
                play.story.tell("note", _("{who} ends their turn.", who=who.name))
            return None
        if fault := self._unavailable(means) or self._misaimed(means, target) or self._dear(move):
            raise author.failure(
                _(
                    "The hook choose_move chose {entry} for {who}, which cannot be. {fault}",
                    entry=means.name,
                    who=who.name,
                    fault=fault,
                )
            )
        if not (target and isinstance(means, Weapon)):
            return Deed(means, target, will)
        theirs = self.camps.tactics if target in allies else self.camps.their_tactics
        return Deed(means, target, will, defending_will(play, who, target, means, will, theirs))

    def _unavailable(self, means: Usable) -> Text:
        who = self.who
        if isinstance(means, Spell):
            is_held = who.skill(means.school) and means in self.play.game.content.spells.values()
        else:
            is_held = means in (*self._weapons(), *owned(who.sheet))
        if not is_held or (isinstance(means, Item) and means.id not in who.items):
            return _("They do not have it, or its school. Test fighter.has first.")
        is_passive = means.effect and not means.effect.program.has_body
        if is_passive and not isinstance(means, Weapon | Spell):
            return _("It works by itself or as a reaction, so it is never used.")
        if not self.turn.allows(means):
            return _("What is left of their turn does not allow it. Test turn.allows first.")
        if self.done.count(means) >= MOST_ACTIONS:
            return _("It is free, and chosen without end. Give it a limit in the Turn.")
        return ""

    def _misaimed(self, means: Usable, target: Fighter | None) -> Text:
        if target is None:
            is_opposed = isinstance(means, Weapon) or (
                isinstance(means, Spell) and means.opposed_by
            )
            is_aimed = is_opposed or needs_target(self.play.game.content, means)
            return _("It needs a target. Give the Move one.") if is_aimed else ""
        if target not in (*self.camps.own, *self.camps.other):
            return _("Its target is not in this fight. Take one of allies or enemies.")
        if target is self.who and isinstance(means, Weapon):
            return _("Nobody attacks themselves. Take one of allies or enemies.")
        return ""

    def _dear(self, move: Move) -> Text:
        play, who, (means, _target, will) = self.play, self.who, move
        assert means
        if not can_pay(who, means):
            return _("They cannot pay its cost. Test fighter.counter first.")
        if will and not isinstance(means, Weapon | Spell):
            return _("It takes no roll, so no will. Leave the will out.")
        try:
            check_will(play, will)
        except DplusError as error:
            return error.message
        if isinstance(means, Spell):
            will += hooks.spell_cost(play.game, caster=who, tier=means.tier, spell=means)
        if will and will > who.will:
            return _("It takes more will than they have. Test fighter.will first.")
        return ""
