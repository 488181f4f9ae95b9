"""What a turn allows, and what is done with it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from dplus.base.i18n import Text
from dplus.packs.schema.entries import (
    CommonAction,
    Item,
    Power,
    Skill,
    Spell,
    Trait,
    Usable,
    Weapon,
)
from dplus.rules.runtime.fighter import Fighter

# Also the most times that one free thing is done in a turn.
MOST_ACTIONS = 20
# What is attacked with, cast or used. A school stands for a spell that is improvised in it.
Means = Usable | Skill
KINDS: Mapping[str, tuple[type, ...]] = {
    "attack": (Weapon,),
    "spell": (Spell, Skill),
    "power": (Power,),
    "item": (Item,),
    "trait": (Trait,),
    "action": (CommonAction,),
}


def _words(means: Means) -> tuple[tuple[str, ...], ...]:
    """What a Turn may call it, from the most to the least precise."""
    school = (means.school,) if isinstance(means, Spell) else ()
    kind = tuple([word for word, kinds in KINDS.items() if isinstance(means, kinds)])
    return (means.id,), (*means.tags, *school), kind


class Turn(NamedTuple):
    """What a fighter may do in one turn.

    `costs` gives the actions that a thing takes, if not 1, and `limits` how often it may be done.
    A key is an id, a tag, a school, or one of attack, spell, power, item, trait and action.
    """

    actions: int = 1
    costs: Mapping[str, int] = MappingProxyType({})
    limits: Mapping[str, int] = MappingProxyType({})

    def cost(self, means: Usable | Skill) -> int:
        """By its id, else by the dearest of its tags and its school, else by its kind."""
        for words in _words(means) if self.costs else ():
            if found := [self.costs[it] for it in words if it in self.costs]:
                return max(found)
        return 1

    def allows(self, means: Usable | Skill) -> bool:
        """Whether there are actions enough for it, and none of its limits is at 0."""
        return self.cost(means) <= self.actions and all(self._limits_on(means).values())

    def _limits_on(self, means: Means) -> dict[str, int]:
        words = _words(means) if self.limits else ()
        return {it: self.limits[it] for each in words for it in each if it in self.limits}

    def _after(self, means: Means) -> "Turn":
        """What is left of it."""
        lowered = {word: max(left - 1, 0) for word, left in self._limits_on(means).items()}
        return Turn(max(self.actions - self.cost(means), 0), self.costs, {**self.limits, **lowered})


class Move(NamedTuple):
    """A weapon, spell, power, item, trait or common action, with the will that its roll takes.

    `Move()` does nothing, and ends the turn.
    """

    means: Usable | None = None
    target: Fighter | None = None
    will: int = 0


class Drawn(NamedTuple):
    """The label of someone's initiative, and the number that stands for their dice, if any."""

    label: Text
    worth: int | None = None
