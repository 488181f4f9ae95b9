"""Making an occasion happen, through the same rules as in play."""

from typing import cast

from dplus.authoring.trying.occasions import Occasion
from dplus.authoring.trying.subjects import Subject
from dplus.base.i18n import Text, _
from dplus.effects.host import RollKind, Situation
from dplus.packs.entries import Spell, Weapon
from dplus.rules.actions.naming import skill_named
from dplus.rules.damage import deal_damage
from dplus.rules.explanation import Cause
from dplus.rules.initiative import initiative
from dplus.rules.play import Play
from dplus.rules.rolls import make_roll
from dplus.rules.triggers import EffectRun, fire
from dplus.rules.values import Damage, Roll


def stage(play: Play, subject: Subject, occasion: Occasion, margin: int, damage: int) -> None:
    """The first fighter is `self`, and the second is `target`."""
    who, other = play.fighters
    trigger = occasion.trigger
    play.tell("action", _heading(occasion, who.name, other.name, margin))
    if trigger is None:
        situation = Situation(who, other, margin)
        if isinstance(spell := subject.entry, Spell):
            situation.spell, situation.skill = spell, play.game.skills[spell.school]
        outcome = "success" if situation.spell else None
        run = EffectRun(play, subject.name, subject.effect, situation, outcome=outcome)  # type: ignore[arg-type]
        run.run(subject.effect.program.run)
    elif trigger == "roll":
        make_roll(play, _roll(play, subject, occasion))
    elif trigger == "initiative":
        initiative(play, who)
    elif trigger == "hit":
        deal_damage(play, _hit(play, subject, occasion)._replace(margin=margin), None)
    elif trigger == "hurt":
        content = play.game.content
        taken = Damage(
            who,
            other,
            content.damage.get(occasion.damage),
            amount=damage,
            tags=occasion.tags,
            weapon=content.weapons.get(occasion.weapon),
            spell=content.spells.get(occasion.spell),
            margin=margin,
        )
        deal_damage(play, taken, Cause(_("Sample damage")))
    else:
        fire(play, who, trigger)


def _heading(occasion: Occasion, who: str, other: str, margin: int) -> Text:
    return {
        None: _(
            "{who} sets it off on {other}, with a margin of {margin}.",
            who=who,
            other=other,
            margin=margin,
        ),
        "roll": _("{who} makes a roll, facing {other}.", who=who, other=other),
        "initiative": _("A fight starts for {who}.", who=who),
        "hit": _(
            "{who} hits {other}, with a margin of {margin}.", who=who, other=other, margin=margin
        ),
        "hurt": _("{other} deals damage to {who}.", who=who, other=other),
        "turn start": _("The turn of {who} starts.", who=who),
        "turn end": _("The turn of {who} ends.", who=who),
        "scene end": _("A scene ends for {who}.", who=who),
        "day": _("A day passes for {who}.", who=who),
    }[occasion.trigger]


def _weapon(play: Play, subject: Subject, occasion: Occasion) -> Weapon:
    weapons, held = play.game.content.weapons, play.fighters[0].weapon
    if subject.section == "weapons":
        return held
    fitting = (
        it
        for it in (held, *weapons.values())
        if occasion.weapon in ("", it.id)
        and occasion.skill in ("", it.skill)
        and occasion.damage in ("", it.damage)
    )
    return next(fitting, held)


def _roll(play: Play, subject: Subject, occasion: Occasion) -> Roll:
    who, other = play.fighters
    spell = play.game.content.spells.get(occasion.spell)
    is_armed = subject.section == "weapons" or occasion.weapon
    kind = occasion.roll or ("cast" if spell else "attack" if is_armed else "check")
    weapon = _weapon(play, subject, occasion) if is_armed or kind == "attack" else None
    usual = {
        "attack": weapon and weapon.skill,
        "cast": spell.school if spell else next(iter(play.game.content.schools), None),
        "defence": play.game.rules["default_defence"],
    }
    id = occasion.skill or usual.get(kind)
    skill = skill_named(who, id) if id else None
    characteristic = occasion.characteristic or (skill.characteristic if skill else "physique")
    return Roll(cast(RollKind, kind), who, characteristic, skill, other, weapon, spell)


def _hit(play: Play, subject: Subject, occasion: Occasion) -> Damage:
    who, other = play.fighters
    weapon = _weapon(play, subject, occasion)
    rolled = play.game.content.damage[weapon.damage]
    return Damage(
        other,
        who,
        rolled,
        weapon.magnitude,
        tags=(*rolled.tags, *weapon.tags, *occasion.tags),
        weapon=weapon,
        characteristic=occasion.characteristic or play.game.skills[weapon.skill].characteristic,
        outcome="success",
    )
