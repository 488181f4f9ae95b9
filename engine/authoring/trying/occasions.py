"""The occasions on which an effect runs, each staged through the same rules as in play."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast

from dplus.authoring.trying.tried_effects import Subject
from dplus.base.i18n import _, filled
from dplus.effects import tree
from dplus.effects.host import RollKind, Situation
from dplus.effects.program import Line, Program
from dplus.effects.triggers import USE, Trigger
from dplus.packs.schema.entries import Entry, Spell, Weapon
from dplus.rules.actions.lookups import skill_named
from dplus.rules.game import Game
from dplus.rules.mechanics.damage import deal_damage
from dplus.rules.mechanics.initiative import initiative
from dplus.rules.mechanics.rolls import make_roll
from dplus.rules.runtime.effect_runs import EffectRun
from dplus.rules.runtime.explanation import Cause
from dplus.rules.runtime.passives import fire
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.values import Damage, Outcome, Roll


class Occasion(NamedTuple):
    """On `USE`, the entry is cast, used or drawn. Each fact is an id, if one is wanted."""

    moment: Trigger
    roll: str = ""
    skill: str = ""
    characteristic: str = ""
    weapon: str = ""
    spell: str = ""
    damage: str = ""
    tags: tuple[str, ...] = ()


def occasions(program: Program, game: Game) -> list[Occasion]:
    """One for each line, so lines that ask for different rolls each get theirs."""
    return list(dict.fromkeys(_occasion(line, game) for line in program.tree))


def _occasion(line: Line, game: Game) -> Occasion:
    if line.trigger is None:
        return Occasion(USE)
    tagged: dict[str, Mapping[str, Entry]] = {
        "skill": game.skills,
        "weapon": game.content.weapons,
        "spell": game.content.spells,
    }
    facts: dict[str, str] = {}
    tags = []
    for test in _wanted(line):
        if test.verb == "is" and test.subject in Occasion._fields:
            facts.setdefault(test.subject, test.id)
        elif test.subject == "damage":
            tags.append(test.id)
        elif test.subject in tagged:
            bearers = (it.id for it in tagged[test.subject].values() if test.id in it.tags)
            facts.setdefault(test.subject, next(bearers, ""))
    return Occasion(line.moment, tags=tuple(tags), **facts)


def _wanted(node: object) -> Iterator[tree.Test]:
    """The tests that had better be true, in the order written."""
    if isinstance(node, tree.Test):
        yield node
    elif isinstance(node, tuple) and not isinstance(node, tree.Not):
        for inner in node:
            yield from _wanted(inner)


def stage(play: Play, subject: Subject, occasion: Occasion, margin: int, damage: int) -> None:
    """The first fighter is `self`, and the second is `target`."""
    who, other = play.fighters
    moment = occasion.moment
    play.tell("action", filled(moment.trial, who=who.name, other=other.name, margin=margin))
    if moment is USE:
        situation = Situation(who, other, margin)
        if isinstance(spell := subject.entry, Spell):
            situation.spell, situation.skill = spell, play.game.skills[spell.school]
        outcome: Outcome | None = "success" if situation.spell else None
        EffectRun(play, subject.name, subject.effect, situation, outcome=outcome).run()
    elif moment.during == "roll":
        make_roll(play, _roll(play, subject, occasion))
    elif moment.during == "initiative":
        initiative(play, who)
    elif moment.during == "damage dealt":
        deal_damage(play, _hit(play, subject, occasion)._replace(margin=margin), None)
    elif moment.during == "damage taken":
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
        fire(play, moment, who, Situation(who, other if moment.target else None, margin))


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
