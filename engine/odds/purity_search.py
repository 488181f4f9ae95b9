"""Putting every hook of a game to work, to find those that take chance from elsewhere."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from dplus.base.errors import DplusError, Problem
from dplus.odds.purity import GLANCE, Exercise, suspects, unsteady_hook
from dplus.packs.schema.entries import CHARACTERISTICS, EffectEntry
from dplus.rules import hooks
from dplus.rules.actions.base import Action, Result
from dplus.rules.actions.checks import Check, Oppose
from dplus.rules.actions.combat import Attack, Fight
from dplus.rules.actions.magic import Cast, Draw, Use
from dplus.rules.character.character import Character, from_profile
from dplus.rules.character.state import ActiveCondition, State
from dplus.rules.game import Game
from dplus.rules.mechanics.tactics import Tactics
from dplus.rules.mechanics.time import DAY, end_scene, pass_time
from dplus.rules.runtime.play import Play

_MOST_OF_A_KIND = 6
_ALL_OUT = Tactics(cast="always", use="always", will="always")
_BRAWL = Fight("A", "B", tactics=_ALL_OUT, rounds=4)


def impure_hooks(game: Game) -> list[Problem]:
    """An error for each hook that was seen to do different things with the same dice.

    It is a search, so no problem is no proof. The engine's own packs are not searched.
    """
    if not suspects(game):
        return []
    found = (unsteady_hook(game, *trial, GLANCE) for trial in _trials(game))
    return list(dict.fromkeys(filter(None, found)))


def _trials(game: Game) -> Iterator[tuple[list[Character], Exercise]]:
    content = game.content
    anyone = replace(
        game.blank_character("A"),
        characteristics=dict(zip(CHARACTERISTICS, (10, 8, 6), strict=True)),
        skills=dict.fromkeys(game.skills, 2),
    )
    other = replace(anyone, name="B")
    skill = game.rules["default_defence"]
    actions: list[Action[Result]] = [
        Check("A", skill, 7),
        Oppose("A", skill, "B", skill),
        Attack("A", "B"),
        _BRAWL,
        *(Cast("A", id, "B") for id in islice(content.spells, _MOST_OF_A_KIND)),
        *(Cast("A", it.id, "B") for it in content.spells.values() if _has_verb(it)),
        *(Draw(id, "A", "B") for id in islice(content.tables, _MOST_OF_A_KIND)),
    ]
    asked: tuple[Exercise, ...] = (
        lambda play: hooks.creation_plan(game, character=anyone),
        lambda play: hooks.validate_character(game, character=anyone),
        lambda play: hooks.price_advance(game, character=anyone, id=skill),
    )
    exercises: list[Exercise] = [*(action.run for action in actions), *asked, _let_time_pass]
    for exercise in exercises:
        yield [anyone, other], exercise
    profiles = (*content.archetypes.values(), *content.npcs.values())
    for profile in profiles[:_MOST_OF_A_KIND]:
        yield [replace(from_profile(profile, "npc", anyone), name="A"), other], _BRAWL.run
    for bearer in _bearers(game, anyone):
        yield [bearer, other], _use_everything


def _has_verb(entry: EffectEntry) -> bool:
    references = entry.effect.program.references() if entry.effect else ()
    return any(section == "verbs" for section, _id in references)


def _bearers(game: Game, anyone: Character) -> Iterator[Character]:
    """One for each entry whose effect calls a plugin."""
    content = game.content
    yield from (replace(anyone, powers=(it.id,)) for it in content.powers.values() if _has_verb(it))
    yield from (replace(anyone, items=(it.id,)) for it in content.items.values() if _has_verb(it))
    yield from (replace(anyone, traits=(it.id,)) for it in content.traits.values() if _has_verb(it))
    if any(map(_has_verb, content.common)):
        yield anyone
    for weapon in filter(_has_verb, content.weapons.values()):
        yield replace(anyone, weapons=(weapon.id,))
    for condition in filter(_has_verb, content.conditions.values()):
        yield replace(anyone, state=State(conditions=(ActiveCondition(condition.id),)))


def _let_time_pass(play: Play) -> None:
    end_scene(play, play.fighters[0])
    pass_time(play, play.fighters[0], 0, DAY, resting=True)


def _use_everything(play: Play) -> None:
    bearer = play.fighters[0].character
    actions = (it.id for it in play.game.content.actions.values() if _has_verb(it))
    for id in (*bearer.powers, *bearer.items, *bearer.traits, *actions):
        with suppress(DplusError):
            Use("A", id, "B").run(play)
    _BRAWL.run(play)
    _let_time_pass(play)
