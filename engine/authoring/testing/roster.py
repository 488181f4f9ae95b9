"""The characters of one test, made from its descriptions."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from dplus.authoring.testing.actions import (
    EndFight,
    EndRound,
    EndTurn,
    StartFight,
    StartTurn,
    TurnResult,
)
from dplus.authoring.testing.characters import BuildModel, CharacterModel
from dplus.authoring.testing.locations import Spot
from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.base.names import same_name, suggestion
from dplus.packs.lookup import find
from dplus.packs.schema.entries import CHARACTERISTICS, Entry
from dplus.packs.schema.values import resolve_characteristic, resolve_level, within
from dplus.rules.actions.base import Action, Given, Result, means_of
from dplus.rules.character.character import Character, Role
from dplus.rules.character.holdings import granted
from dplus.rules.character.receipts import handed_over
from dplus.rules.character.state import ActiveCondition, State
from dplus.rules.game import Game
from dplus.rules.mechanics.summons import called, is_gone
from dplus.rules.mechanics.turn_plans import Progress
from dplus.rules.roles import turned_sides
from dplus.rules.roster import Roster, profile_named, ready_made

_PLAIN_DIE = 8


def entry_id(game: Game, section: str, typed: str, spot: Spot) -> str:
    entries: Mapping[str, Entry] = (
        game.skills if section == "skills" else game.content.section(section)
    )
    with spot.at(section, typed).blamed():
        return find(entries, typed, game.content.schema[section].noun).id


class Troupe(Roster):
    """Everyone goes by the id that the test uses, whatever the language."""

    def __init__(self, game: Game, described: Mapping[str, tuple[CharacterModel, Spot]]) -> None:
        super().__init__(game)
        # Those whom the test has had a use for.
        self.called: set[str] = set()
        self._gone: dict[str, Character] = {}
        # Those under way that a plugin has planned.
        self._turns: dict[str, Progress] = {}
        for name, (model, spot) in described.items():
            start = self._newcomer(name) if model.like is None else None
            character = replace(self.built(model, spot, start), name=name)
            self.add(_in_state(game, character, model, spot))

    def character(self, typed: str) -> Character:
        character = super().character(typed)
        self.called.add(character.name)
        return character

    def take_sides(self, sides: Iterable[Iterable[str]]) -> None:
        name, field = self._namer(reflexive=False), StartFight._people()[0]
        self.sides = {
            who: number
            for number, side in enumerate(sides, 1)
            for typed in side
            for who in name(field, typed)
        }
        self.called.update(self.sides)

    def side_of(self, name: str) -> int:
        return turned_sides(self.game, self.characters.values(), self.sides).get(name, 0)

    def prepare(self, action: Action[Given]) -> tuple[Action[Given], list[Character]]:
        exact, involved = super().prepare(action)
        if isinstance(exact, StartTurn | EndTurn):
            self._turns.pop(exact.who, None)
        elif exact.TRAITS.passes or isinstance(exact, StartFight | EndRound | EndFight):
            self._turns.clear()
        turns = self._turns
        return exact, [turns[it.name].borne_by(it) if it.name in turns else it for it in involved]

    def count(self, action: Action[Any], people: list[Character]) -> list[Text]:
        """Count an action against its actor's turn. Gives the tracker's warnings."""
        if not (action.TRAITS.takes_turn and (who := action.names()[0]) in self._turns):
            return []
        progress, means = self._turns[who], means_of(self.game, action, people)
        self._turns[who] = progress.after(means)
        return list(progress.objections(self.game, who, means))

    def staged(self, action: Action[Any]) -> tuple[Action[Any], list[Character]]:
        """As `prepare`, with everyone else too: time passes for them, named or not."""
        if isinstance(action, StartFight):
            if action.names():
                self.take_sides((action.side, action.against))
            action = replace(action, side=self._fighters(), against=())
        elif isinstance(action, EndFight) and not action.fighters:
            action = replace(action, fighters=self._fighters())
        exact, involved = self.prepare(action)
        seen = {it.name: it for it in involved}
        self.called.update(seen)
        if exact.TRAITS.passes or not exact.names():
            reactions = {name: Role(reactions=it.role.reactions) for name, it in seen.items()}
            return exact, [
                replace(it, role=reactions.get(name, Role()))
                for name, it in self.characters.items()
            ]
        return exact, [*involved, *(it for it in self.characters.values() if it.name not in seen)]

    def keep(self, action: Action[Any], result: Result) -> None:
        involved = self._keep(result.characters)
        self._gone |= {name: it for name, it in involved.items() if is_gone(it)}
        if isinstance(result, TurnResult) and result._plan:
            self._turns[action.names()[0]] = Progress(result._plan, result._plan)
        if isinstance(action, EndFight):
            self.sides = {it: side for it, side in self.sides.items() if it not in action.fighters}

    def _fighters(self) -> tuple[str, ...]:
        if not self.sides:
            raise DplusError(_("Nobody is fighting. Name the fighters, or give the test sides."))
        return tuple(self.sides)

    def _seat_called(self, summoner: Character) -> list[Character]:
        summons = summoner.state.summons
        newcomers = zip(summons, called(self.game, summoner.name, summons), strict=True)
        return [self.add(replace(it, name=id)) for (id, _rounds), it in newcomers]

    def seated(self, typed: str) -> Character:
        """As `character`, but nobody is brought in."""
        newcomer, gone = self._newcomer(typed), self._gone.get(same_name(typed, self._gone) or "")
        if found := self.find(typed) or (newcomer and self.find(newcomer.name)) or gone:
            self.called.add(found.name)
            return found
        remedy = suggestion(typed, self.characters)
        raise DplusError(_("{who} is not in this test. {remedy}", who=typed, remedy=remedy))

    def built(self, model: BuildModel, spot: Spot, start: Character | None = None) -> Character:
        """The sheet that a model describes."""
        game = self.game
        if model.like is not None:
            with spot.at("like").blamed():
                start = self.find(model.like) or self._ready(model.like)
            self.called.add(start.name)
        plain = dict.fromkeys(CHARACTERISTICS, _PLAIN_DIE)
        start = start or replace(game.blank_character("?"), characteristics=plain)

        def ids(section: str, typed: Iterable[str]) -> tuple[str, ...]:
            return tuple(entry_id(game, section, it, spot) for it in typed)

        with spot.at("characteristics").blamed():
            dice = {
                resolve_characteristic(typed, game.content): die
                for typed, die in model.characteristics.items()
            }
        with spot.at("skills").blamed():
            bonuses = [resolve_level(level, game.content) for level in model.skills.values()]
        skills = dict(zip(ids("skills", model.skills), bonuses, strict=True))
        return replace(
            start,
            characteristics={**start.characteristics, **{id: it.sides for id, it in dice.items()}},
            bonuses=_changed(start.bonuses, {id: die.bonus for id, die in dice.items()}),
            skills=_changed(start.skills, skills),
            powers=tuple(dict.fromkeys(start.powers + ids("powers", model.powers))),
            traits=tuple(dict.fromkeys(start.traits + ids("traits", model.traits))),
            weapons=tuple(dict.fromkeys(ids("weapons", model.weapons) + start.weapons)),
            items=start.items + ids("items", model.items),
            tags=(*start.tags, *model.tags),
            trades=_changed(start.trades, {str(id): it for id, it in model.trades.items()}),
            choices={**start.choices, **model.choices},
            rolls={**start.rolls, **model.rolls},
        )

    def _ready(self, typed: str) -> Character:
        if (character := self._newcomer(typed)) is None:
            raise self._nobody(typed)
        return character

    def _newcomer(self, typed: str) -> Character | None:
        profile, character = profile_named(self.game.content, typed), ready_made(self.game, typed)
        return replace(character, name=profile.id) if character and profile else None


def _changed(values: Mapping[str, int], changes: Mapping[str, int]) -> dict[str, int]:
    return {id: value for id, value in {**values, **changes}.items() if value}


def _in_state(game: Game, character: Character, model: CharacterModel, spot: Spot) -> Character:
    conditions = {
        entry_id(game, "conditions", typed, spot): lasting or ()
        for typed, lasting in model.conditions.items()
    }
    borne = tuple(ActiveCondition(id, *conditions[id]) for id in sorted(conditions))
    character = replace(
        character,
        kind=model.kind or character.kind,
        xp=model.xp or 0,
        state=State(conditions=borne),
    )
    character = handed_over(game.content, character)
    # A maximum is what the sheet shows, so it includes what is granted.
    grants = granted(game.content, character)
    character = replace(
        character,
        life=character.life if model.max_life is None else model.max_life - grants.life,
        will=character.will if model.max_will is None else model.max_will - grants.will,
    )
    with spot.blamed():
        pools = game.pools(character)
    with spot.at("life" if model.life_lost is None else "life_lost").blamed():
        life_lost = _loss(pools.life, model.life, model.life_lost)
    with spot.at("will" if model.will_spent is None else "will_spent").blamed():
        most = max(pools.will, 0)
        will_spent = within(_loss(most, model.will, model.will_spent), 0, most)
    counters = dict(character.state.counters)
    for typed, value in model.counters.items():
        counter = game.content.counters[entry_id(game, "counters", typed, spot)]
        with spot.at("counters", typed).blamed():
            if within(value, 0, counter.maximum) != counter.start or counter.id in counters:
                counters[counter.id] = value
    state = State(life_lost, will_spent, conditions=borne, counters=tuple(sorted(counters.items())))
    return replace(character, state=state)


def _loss(maximum: int, left: int | None, lost: int | None) -> int:
    if left is not None and lost is not None:
        raise DplusError(_("Give what is left or what is lost, not both."))
    return (lost or 0) if left is None else maximum - within(left, None, maximum)
