"""Bringing an occasion about, through the rules that reach it in play."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dplus.authoring.trying.loaded_play import LoadedPlay
from dplus.authoring.trying.occasions import Occasion
from dplus.authoring.trying.scenes import Scene, Setup
from dplus.authoring.trying.tried_effects import Subject
from dplus.base.i18n import _, filled
from dplus.effects import tree, triggers
from dplus.effects.host import Situation
from dplus.effects.program import Once, verbs_in
from dplus.effects.verbs import Draw
from dplus.packs.schema.entries import Table, Usable
from dplus.rules.character.state import Change
from dplus.rules.mechanics import attacks, magic, tables, time, turns
from dplus.rules.mechanics.contests import contest
from dplus.rules.mechanics.damage import deal_damage
from dplus.rules.mechanics.healing import heal
from dplus.rules.mechanics.initiative import initiative
from dplus.rules.runtime.explanation import Cause
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.passives import fire
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.values import SUCCESSES, Damage, Roll

_SAMPLE = Cause(_("Sample damage"))
_SAMPLE_HEALING = Cause(_("Sample healing"))
# The moments that need nothing but the one whom they befall.
_FRAMES: dict[str, Callable[[Play, Fighter], Any]] = {
    triggers.INITIATIVE.word: initiative,
    triggers.FIGHT_START.word: lambda play, who: turns.start_fight(play, [who]),
    triggers.FIGHT_END.word: lambda play, who: turns.end_fight(play, [who]),
    triggers.TURN_START.word: turns.start_turn,
    triggers.TURN_END.word: turns.end_turn,
    triggers.SCENE_END.word: time.end_scene,
    triggers.DAY_END.word: time.end_day,
}


@dataclass
class Staging:
    play: LoadedPlay
    subject: Subject
    scene: Scene
    occasion: Occasion
    setup: Setup
    # The GM's, on the actor's roll. It brings about the margin that is asked for.
    modifier: int = 0

    def __post_init__(self) -> None:
        seats = dict(zip(self.setup.people, self.play.seats, strict=True))
        self.who, self.actor = seats[self.setup.concerned], seats[self.setup.actor]
        self.other = seats[self.setup.other]
        self.facing = self.other if self.who is self.actor else self.actor
        if self.occasion.moment is triggers.HEALED and self.occasion.watches:
            # One who watches is most often a healer, with a bonus to what they give.
            self.facing = seats["self"]
        self.foes = tuple(it for part, it in seats.items() if "target" in part)

    @property
    def lead(self) -> int:
        """How far the actor's roll should be ahead."""
        moment, margin = self.occasion.moment, self.scene.margin
        wins = (self.occasion.outcome in SUCCESSES) == (self.who is self.actor)
        if moment is not triggers.ROLLED:
            wins = moment not in (triggers.MISS, triggers.DEFENDED)
        return max(margin, self.occasion.roll == "defence") if wins else -max(margin, 1)

    @property
    def doer(self) -> Fighter | None:
        """Who must be able to act."""
        acts = self.occasion.roll not in ("", "check") or (
            self.occasion.moment is triggers.USE and not self.subject.row
        )
        return self.actor if acts else None

    def announce(self) -> None:
        moment = self.occasion.moment
        if self.subject.row:
            text = _("{who} draws {row}.", who=self.who.name, row=self.subject.name)
            self.play.tell("action", text)
        elif moment is not triggers.USE or self.occasion.roll:
            names = {"who": self.who.name, "other": self.facing.name}
            self.play.tell("action", filled(moment.trial, **names, margin=self.scene.margin))

    def run(self) -> None:
        play, moment, who = self.play, self.occasion.moment, self.who
        if self.occasion.roll:
            play.shown = who if moment is triggers.ROLL else None
            is_theirs = who is self.actor or moment is triggers.ROLLED
            play.fated = (
                who if is_theirs else self.actor,
                self.occasion.outcome,
                self.occasion.face,
            )
            {"check": self._check, "cast": self._cast}.get(self.occasion.roll, self._attack)()
        elif moment is triggers.USE:
            self._use()
        elif moment.word in _FRAMES:
            _FRAMES[moment.word](play, who)
        elif moment.belongs_to:
            play.change(self._change())
        elif moment is triggers.HEALED:
            heal(play, who, self.scene.damage, self.facing, self.setup.spell, _SAMPLE_HEALING)
        elif moment is triggers.DOWN or "damage" in moment.knows:
            self._harm()
        else:
            # A mere instant, which no rule above reaches.
            fire(play, moment, who, Situation(who, self.facing if moment.target else None))

    def _ruled(self, roll: Roll) -> Roll:
        """With the GM's modifier, and the characteristic that the line tests."""
        wanted = self.occasion.ids("characteristic") if roll.who is self.who else []
        characteristic = next(iter(wanted), roll.characteristic)
        return roll._replace(characteristic=characteristic, modifier=self.modifier)

    def _check(self) -> None:
        skill = self.setup.skill
        roll = Roll("check", self.who, skill.characteristic if skill else "physique", skill)
        contest(self.play, self._ruled(roll._replace(target=self.other)), (self._difficulty,))

    @property
    def _difficulty(self) -> int:
        return int(self.play.game.rules["undefended_difficulty"])

    def _attack(self) -> None:
        play = self.play
        defence = attacks.usual_defence(play, self.other)
        if self.occasion.roll == "defence":
            defence = attacks.Defence(self.other, self.setup.skill)
        elif self.lead == 0:
            # Against a defence, that would be a tie.
            defence = attacks.Defence(self.other, None)
        play.ruling = self._blow
        roll = attacks.attack_roll(play, self.actor, self.other, self.setup.weapon)
        attacks.attack(play, self._ruled(roll), (defence,), None)

    def _blow(self, damage: Damage) -> tuple[Damage, Cause | None]:
        damage = damage._replace(tags=(*damage.tags, *(self.scene.tags or ())))
        if damage.target is not self.who or self.occasion.ids("damage"):
            return damage, None
        return damage._replace(damage_class=None, amount=self.scene.damage), _SAMPLE

    def _targets(self) -> tuple[Fighter, ...]:
        """Two, to show what `once` spares the second."""
        if self.occasion.moment is not triggers.USE:
            return (self.other,)
        body = tuple(it for it in self.subject.effect.program.tree if not it.trigger)
        if any(isinstance(it, Once) for it in tree.walk(body)):
            return self.foes
        draws = any(isinstance(it, Draw) for it in verbs_in(body))
        is_aimed = draws or self.scene.target or self.occasion.roll
        return (self.other,) if is_aimed or "target" in tree.parties_in(body) else ()

    def _cast(self) -> None:
        play, spell, targets = self.play, self.setup.spell, self._targets()
        if spell:
            casting = magic.listed_casting(play, self.actor, spell, targets)
        else:
            roll = magic.casting_roll(self.actor, self.setup.school, targets)
            casting = magic.Casting(roll, 1, self._difficulty, (attacks.Defence(self.other, None),))
        if casting.difficulty is None and self.lead == 0:
            casting = casting._replace(difficulty=self._difficulty)
        magic.cast(play, casting._replace(roll=self._ruled(casting.roll)))

    def _use(self) -> None:
        play, entry, row = self.play, self.subject.entry, self.subject.row
        if isinstance(entry, Table) and row:
            play.table_roll = entry.roll
            with play.loaded_dice.loaded():
                face = entry.roll.total(play.loaded_dice)
            modifier = max(row.low, min(face, row.high)) - face
            tables.draw(play, entry, self.who, self._targets(), modifier)
        else:
            assert isinstance(entry, Usable)
            magic.use(play, self.who, entry, self._targets(), None)

    def _change(self) -> Change:
        seat, id, (old, new) = self.who.seat, self.subject.entry.id, self.occasion.move
        if self.occasion.moment is triggers.CHANGE:
            return Change(seat, "counter", new - old, id)
        if self.occasion.moment is triggers.END:
            return Change(seat, "clear", id=id)
        source = self.facing.name if id in self.play.features.sourced else None
        return Change(seat, "apply", id=id, source=source)

    def _harm(self) -> None:
        occasion, amount = self.occasion, self.scene.damage
        if occasion.moment is triggers.DOWN:
            amount += max(self.other.life, 0)
        rolled = self.play.game.content.damage.get(next(iter(occasion.ids("damage")), ""))
        tags = (*(rolled.tags if rolled else ()), *occasion.ids("damage", "has"))
        damage = Damage(self.other, self.actor, rolled, amount=amount, tags=tags)
        deal_damage(self.play, damage, _SAMPLE)
