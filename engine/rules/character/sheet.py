"""A character bound to a game: their numbers and entries, with all that is granted to them."""

from dataclasses import replace

from dplus.base.errors import Source
from dplus.base.i18n import Localized
from dplus.packs.schema.entries import EffectEntry, Skill
from dplus.rules import hooks
from dplus.rules.character.boons import with_grants
from dplus.rules.character.character import Character
from dplus.rules.character.holdings import answers, carried, granted, known
from dplus.rules.character.past import answer_ids, past
from dplus.rules.character.state import ActiveCondition, Gear, Health, State
from dplus.rules.game import Game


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
    """It is made for the conditions and the gear that they have. `under` gives it for others.

    `character` is as stored, with nothing granted: it is what an action changes.
    """

    def __init__(self, game: Game, character: Character) -> None:
        self.game = game
        self.character = character
        content = game.content
        self.reshapes = content.features.reshapes
        life, will = game.pools(character)
        self.max_life, self.max_will = life, max(will, 0)
        self.grants = grants = granted(content, character)
        playing = character
        if character.state.gear:
            playing = replace(character, weapons=carried(character, "weapons"))
        playing = with_grants(content, playing, grants)
        self.characteristics, self.skills = playing.characteristics, playing.skills
        traits, powers, weapons = playing.traits, playing.powers, playing.weapons
        self.traits = known(content.traits, traits)
        self.powers = known(content.powers, powers)
        self.weapons = known(content.weapons, weapons)
        self.invented = invented_skills(character)
        # What `has` finds, besides their items and conditions.
        self.words = frozenset(
            (*character.tags, *grants.tags, *self.skills, *traits, *powers, *weapons)
        )
        if episodes := past(content, character):
            self.words |= answer_ids(episodes)
        self._health: dict[int, Health] = {}
        self._items: dict[Gear, tuple[str, ...]] = {}
        self._triggered: dict[object, tuple[EffectEntry, ...]] = {}
        self._forms: dict[object, Sheet] = {}

    def under(self, conditions: tuple[ActiveCondition, ...], gear: Gear) -> "Sheet":
        if not self.reshapes:
            return self
        key = (*(it.id for it in conditions), gear)
        if key not in self._forms:
            state = self.character.state._replace(conditions=conditions, gear=gear)
            self._forms[key] = Sheet(self.game, replace(self.character, state=state))
        return self._forms[key]

    def health(self, life: int) -> Health:
        if life not in self._health:
            self._health[life] = hooks.judge_life(self.game, character=self.character, life=life)
        return self._health[life]

    def starting_state(self) -> State:
        return self.judged(self.character.state)

    def judged(self, state: State) -> State:
        """The state, held within these pools. Only death is not judged afresh."""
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

    def items(self, gear: Gear = ()) -> tuple[str, ...]:
        if gear not in self._items:
            character = self.character
            if gear != character.state.gear:
                character = replace(character, state=character.state._replace(gear=gear))
            self._items[gear] = carried(character, "items")
        return self._items[gear]

    def triggered(
        self, trigger: str, conditions: tuple[ActiveCondition, ...], gear: Gear
    ) -> tuple[EffectEntry, ...]:
        """What answers a trigger, in the order in which it runs. A weapon must be in use."""
        key = (trigger, conditions, gear)
        if key not in self._triggered:
            content = self.game.content
            entries = (
                *self.traits,
                *self.under(conditions, gear).powers,
                *known(content.items, self.items(gear)),
                *known(content.conditions, (condition.id for condition in conditions)),
                *content.common,
            )
            answering = (entry for entry in entries if answers(entry, trigger))
            self._triggered[key] = tuple(sorted(answering, key=content.features.rank))
        return self._triggered[key]
