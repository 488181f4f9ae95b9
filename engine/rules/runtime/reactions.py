"""Whether a reaction fires: its owner chooses, beforehand or by tactics."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from dplus.base.i18n import _, filled
from dplus.effects import verbs
from dplus.effects.arithmetic import sign_of
from dplus.effects.host import Situation
from dplus.effects.program import Action, Line, Passive
from dplus.packs.schema.entries import EffectEntry, Usable
from dplus.rules.character import state as fields
from dplus.rules.character.state import Change
from dplus.rules.game import Game
from dplus.rules.runtime.costs import can_pay
from dplus.rules.runtime.explanation import Step
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.story import Occasions
from dplus.rules.runtime.values import SUCCESSES

if TYPE_CHECKING:
    from dplus.rules.runtime.play import Play

# By name: each entry's id, with the occasion on which they take it, from 1.
Reactions = Mapping[str, tuple[tuple[str, int], ...]]


def may_react(who: Fighter, passive: Passive) -> bool:
    """It takes being able to act, unless it is about their own roll. The falling get a last one."""
    line = passive.line
    if line.watches is None and line.trigger in ("roll", "rolled", "initiative"):
        return True
    is_falling = line.watches is None and line.trigger in ("wounded", "down")
    return not who.is_prevented("action") if is_falling else who.can_act


def is_taken(
    play: "Play", entry: EffectEntry, passive: Passive, situation: Situation[Fighter]
) -> bool:
    """Count one occasion for it. If it is let pass, a story offers it."""
    who = situation.owner
    wanted = [occasion for id, occasion in who.role.reactions if id == entry.id]
    is_affordable = not isinstance(entry, Usable) or can_pay(who, entry)
    if story := play.story:
        occasion = story.occasions.count(who.name, entry.id)
    else:
        occasion = play.read(who.seat, fields.OCCASIONS).count(entry.id) + 1 if wanted else 0
        if wanted and occasion <= max(wanted):
            play.change(Change(who.seat, "occasion", id=entry.id))
    if occasion in wanted:
        if story:
            story.occasions.take()
        return True
    if who.role.reacts is not None:
        return who.role.reacts and is_affordable and _is_useful(entry, passive, situation)
    if story and is_affordable:
        story.occasions.let_pass(who.name, entry, occasion)
    return False


def _is_useful(entry: EffectEntry, passive: Passive, situation: Situation[Fighter]) -> bool:
    """Tactics never touch a roll that went their way, nor pay for what plainly does nothing."""
    line = passive.line
    if passive.rejudges and (situation.outcome in SUCCESSES) != (line.watches == "enemy"):
        return False
    is_free = not (isinstance(entry, Usable) and entry.cost)
    return is_free or not all(_is_idle(it, line, situation) for it in line.actions)


def _is_idle(action: Action, line: Line, situation: Situation[Fighter]) -> bool:
    if not isinstance(action, verbs.Verb) or not isinstance(action.who, str):
        return False
    parties = {"self": situation.owner, "target": situation.target, "source": situation.source}
    if (who := parties.get(action.who, situation.watched)) is None:
        return True
    match action:
        case verbs.Add() if line.moment.adjusts == "damage":
            is_relief = line.trigger == "hurt" and line.watches != "enemy"
            return situation.amount <= 0 and is_relief and sign_of(action.amount) <= 0
        case verbs.Damage() | verbs.Attack():
            return who.status != "ok"
        case verbs.Heal():
            return who.status == "dead" or who.life >= who.max_life
        case verbs.Restore():
            return who.will >= who.max_will
        case verbs.Clear():
            return action.id not in who.conditions
        case verbs.Apply():
            return action.unit is None and action.id in who.conditions
    return False


def untaken(game: Game, occasions: Occasions, chosen: Reactions) -> list[Step]:
    """A warning for each reaction that was asked for, and never had its occasion."""
    asked = ((who, *reaction) for who, reactions in chosen.items() for reaction in reactions)
    missed = dict.fromkeys((who, id) for who, id, at in asked if occasions.counts[who, id] < at)
    text, entries = _("{who} had no occasion for {entry}."), game.content.reactions
    return [Step("warning", filled(text, who=who, entry=entries[id].name)) for who, id in missed]
