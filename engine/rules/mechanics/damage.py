"""The one path of all damage: its dice, `hit` effects, `hurt` effects, then life."""

from typing import NamedTuple

from dplus.base.i18n import joined, plural
from dplus.effects.host import Situation
from dplus.effects.triggers import HIT, HURT, Trigger
from dplus.packs.schema.entries import Weapon
from dplus.rules import hooks
from dplus.rules.character.state import Change
from dplus.rules.runtime.effect_runs import Passives, triggered
from dplus.rules.runtime.explanation import Cause, Modifier
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.stage import stage
from dplus.rules.runtime.story import tally
from dplus.rules.runtime.values import Damage


class _DamageFact(NamedTuple):
    id: str
    tags: tuple[str, ...]


@stage
def deal_damage(play: Play, damage: Damage, cause: Cause | None) -> int:
    """The amount dealt, whatever life was left. `cause` is the effect or hook that deals it."""
    story, target = play.story, damage.target
    start = len(story.steps) if story else 0
    amount, parts = _base(play, damage, cause)
    if damage.weapon and damage.source:
        amount += _effects(play, HIT, damage.source, target, damage.weapon, damage, amount, parts)
    amount += _effects(play, HURT, target, damage.source, target.weapon, damage, amount, parts)
    amount = max(amount, 0)
    settled, calls = hooks.settle_damage.watched(play, damage=damage, amount=amount)
    settled = max(settled, 0)
    if story:
        # The first to answer gives the whole amount again: only its difference is news.
        for part in tally(calls, Cause("")):
            value = part.value - amount if part.kind == "base" else part.value
            if value or part.dice:
                parts.append(Modifier(value, part.label, "", part.source, part.dice))
        heading = plural(
            "{who} takes {count} damage", "{who} takes {count} damage", settled, who=target.name
        )
        story.tell("damage", heading, *parts, at=start)
    if settled:
        play.change(Change(target.seat, "life", -settled))
    return settled


def _base(play: Play, damage: Damage, cause: Cause | None) -> tuple[int, list[Modifier]]:
    story, damage_class = play.story, damage.damage_class
    if damage_class is None:
        return damage.amount, [story.part(damage.amount, cause, "base")] if story and cause else []
    parts = [story.part(0, cause, "info")] if story and cause else []
    amount, calls = hooks.roll_damage.watched(play, damage=damage)
    if story:
        label = joined(
            [damage_class.name, f"({damage_class.dice.repeated(damage.magnitude)})"], " "
        )
        parts += tally(calls, Cause(label, damage_class.source))
    return amount, parts


def _effects(
    play: Play,
    trigger: Trigger,
    owner: Fighter,
    other: Fighter | None,
    held: Weapon,
    damage: Damage,
    amount: int,
    parts: list[Modifier],
) -> int:
    if not (entries := triggered(play, owner, trigger, held)):
        return 0
    situation = Situation(
        owner,
        other,
        damage.margin,
        skill=play.game.skills.get(damage.weapon.skill) if damage.weapon else None,
        roll="attack" if damage.weapon else None,
        characteristic=damage.characteristic,
        weapon=damage.weapon,
        spell=damage.spell,
        damage=_DamageFact(damage.damage_class.id if damage.damage_class else "", damage.tags),
        amount=amount,
    )
    passives = Passives(play, trigger, situation, entries)
    passives.run()
    parts += passives.parts
    return passives.added
