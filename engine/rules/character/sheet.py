"""A character bound to a game: everything about them that play does not change."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from dplus.base.errors import Source
from dplus.base.i18n import Localized
from dplus.packs.schema.entries import EffectEntry, Skill
from dplus.rules import hooks
from dplus.rules.character.character import Character
from dplus.rules.character.state import ActiveCondition, Health, State
from dplus.rules.game import Game

Known = TypeVar("Known")


def known(entries: Mapping[str, Known], ids: Iterable[str]) -> tuple[Known, ...]:
    """An id that the game lacks stays on the character, and plays no part."""
    return tuple(entries[id] for id in dict.fromkeys(ids) if id in entries)


def invented_skills(character: Character) -> dict[str, Skill]:
    return {
        id: Skill(
            id=id,
            name=Localized(skill.name),
            description=Localized(skill.description),
            tags=skill.tags,
            concept=skill.concept,
            source=Source(character.name, "invented"),
            characteristic=skill.characteristic,
        )
        for id, skill in character.invented.items()
    }


class Sheet:
    def __init__(self, game: Game, character: Character) -> None:
        self.game = game
        self.character = character
        content = game.content
        life, will = game.pools(character)
        self.max_life, self.max_will = life, max(will, 0)
        self.powers = known(content.powers, character.powers)
        self.weapons = known(content.weapons, character.weapons)
        self.invented = invented_skills(character)
        self.traits = frozenset(
            (*character.tags, *character.skills, *character.powers, *character.weapons)
        )
        self._health: dict[int, Health] = {}
        self._triggered: dict[object, tuple[EffectEntry, ...]] = {}

    def health(self, life: int) -> Health:
        if life not in self._health:
            self._health[life] = hooks.judge_life(self.game, character=self.character, life=life)
        return self._health[life]

    def starting_state(self) -> State:
        """The stored state, held within this game's pools. Only death is not judged afresh."""
        state = self.character.state
        life, status = self.health(self.max_life - state.life_lost)
        return state._replace(
            life_lost=self.max_life - life,
            will_spent=min(state.will_spent, self.max_will),
            status="dead" if state.status == "dead" else status,
        )

    def counter(self, counters: tuple[tuple[str, int], ...], id: str) -> int:
        for name, value in counters:
            if name == id:
                return value
        return self.game.content.counters[id].start

    def items(self, used_up: tuple[str, ...]) -> tuple[str, ...]:
        items = list(self.character.items)
        for id in used_up:
            if id in items:
                items.remove(id)
        return tuple(items)

    def triggered(
        self, trigger: str, conditions: tuple[ActiveCondition, ...], used_up: tuple[str, ...]
    ) -> tuple[EffectEntry, ...]:
        """The powers, items and conditions that answer a trigger, in that order."""
        key = (trigger, conditions, used_up)
        if key not in self._triggered:
            content = self.game.content
            entries = (
                *self.powers,
                *known(content.items, self.items(used_up)),
                *known(content.conditions, (condition.id for condition in conditions)),
            )
            self._triggered[key] = tuple(entry for entry in entries if answers(entry, trigger))
        return self._triggered[key]


def answers(entry: EffectEntry, trigger: str) -> bool:
    return entry.effect is not None and trigger in entry.effect.program.triggers
