"""Whether a reaction fires: its owner chooses, beforehand or by tactics."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from dplus.base.i18n import _, filled
from dplus.effects.host import Situation
from dplus.effects.program import Passive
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
        return who.role.reacts and is_affordable and _is_useful(passive, situation)
    if story and is_affordable:
        story.occasions.let_pass(who.name, entry, occasion)
    return False


def _is_useful(passive: Passive, situation: Situation[Fighter]) -> bool:
    """Tactics never roll again what went their way."""
    went_well = (situation.outcome in SUCCESSES) != (passive.line.watches == "enemy")
    return not (passive.rerolls and went_well)


def untaken(game: Game, occasions: Occasions, chosen: Reactions) -> list[Step]:
    """A warning for each reaction that was asked for, and never had its occasion."""
    asked = ((who, *reaction) for who, reactions in chosen.items() for reaction in reactions)
    missed = dict.fromkeys((who, id) for who, id, at in asked if occasions.counts[who, id] < at)
    text, entries = _("{who} had no occasion for {entry}."), game.content.features.reactions
    return [Step("warning", filled(text, who=who, entry=entries[id].name)) for who, id in missed]
