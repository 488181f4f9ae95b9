"""Running an effect on each of its occasions. Each starts afresh, and nothing is saved."""

from collections import ChainMap
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from dplus.authoring.trying.occasions import Occasion, occasions, stage
from dplus.authoring.trying.tracing import Traced
from dplus.authoring.trying.tried_effects import Subject
from dplus.base.i18n import _
from dplus.dice.sources import DiceSource
from dplus.effects import tree
from dplus.effects.program import verbs_in
from dplus.packs.lookup import find
from dplus.packs.schema.entries import CHARACTERISTICS
from dplus.rules.character.character import Character
from dplus.rules.character.state import ActiveCondition, State
from dplus.rules.game import Game
from dplus.rules.runtime.explanation import Step
from dplus.rules.runtime.play import Play

_SAMPLE_DIE, _SAMPLE_SKILL, _SAMPLE_POOL = 8, 2, 10


@dataclass(frozen=True)
class Scene:
    """Where a character is not named, a sample stands in. `skill` and `tags` overrule guesses."""

    who: Character | None = None
    target: Character | None = None
    wounds: int | None = None
    their_wounds: int | None = None
    margin: int = 0
    damage: int = 0
    skill: str | None = None
    tags: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Trial:
    """`after` holds the life, will and conditions of `self` and `target`."""

    trigger: str | None
    steps: tuple[Step, ...]
    after: Mapping[str, Mapping[str, object]]


def try_effect(game: Game, subject: Subject, scene: Scene, dice: DiceSource) -> list[Trial]:
    traced = Traced(subject.effect)
    subject, found = replace(subject, effect=traced.effect), subject.effect.program
    game, verbs = _game_with(game, subject), game.verbs
    trials = []
    for occasion in dict.fromkeys(_overruled(it, scene, game) for it in occasions(found, game)):
        play = Play(game, _characters(game, subject, scene, occasion), dice, explain=True)
        game.verbs = {**verbs, **traced.verbs(play)}
        stage(play, subject, occasion, scene.margin, scene.damage)
        assert play.story
        if all(step.kind in ("action", "note") for step in play.story.steps):
            play.tell("outcome", _("Nothing changes."))
        after = {
            party: {"life": it.life, "will": it.will, "conditions": list(it.conditions)}
            for party, it in zip(("self", "target"), play.fighters, strict=True)
        }
        steps = _tests_first(play.story.steps) if occasion.moment.during else play.story.steps
        trials.append(Trial(occasion.moment.word or None, tuple(steps), after))
    return trials


def _tests_first(steps: list[Step]) -> tuple[Step, ...]:
    """The rules tell a roll or a damage ahead of the tests that went into it."""
    heading, first, *rest = steps
    notes = list(takewhile(lambda step: step.kind == "note", rest))
    return (heading, *notes, first, *rest[len(notes) :])


def _overruled(occasion: Occasion, scene: Scene, game: Game) -> Occasion:
    if scene.skill:
        occasion = occasion._replace(skill=find(game.skills, scene.skill, _("skill")).id)
    return occasion if scene.tags is None else occasion._replace(tags=scene.tags)


def _game_with(game: Game, subject: Subject) -> Game:
    """A copy in which the entry has the traced effect."""
    game = copy(game)
    if subject.section != "tables":
        entry = replace(subject.entry, effect=subject.effect)  # type: ignore[call-arg]
        entries: Any = ChainMap({entry.id: entry}, getattr(game.content, subject.section))
        game.content = replace(game.content, **{subject.section: entries})
    return game


def _characters(game: Game, subject: Subject, scene: Scene, occasion: Occasion) -> list[Character]:
    who = scene.who or _sample(game, str(_("Hero")), _needy(subject, "self"), occasion.skill)
    target = scene.target or _sample(game, str(_("Foe")), _needy(subject, "target"))
    if target.name == who.name:
        target = replace(target, name=f"{target.name} 2")
    return [_wounded(_bearing(who, subject), scene.wounds), _wounded(target, scene.their_wounds)]


def _sample(game: Game, name: str, state: State, skill: str = "") -> Character:
    return replace(
        game.blank_character(name),
        characteristics=dict.fromkeys(CHARACTERISTICS, _SAMPLE_DIE),
        skills={skill: _SAMPLE_SKILL} if skill else {},
        life=_SAMPLE_POOL,
        will=_SAMPLE_POOL,
        state=state,
    )


def _needy(subject: Subject, party: tree.Party) -> State:
    """A sample lacks what the effect gives them, and has what it clears: else nothing shows."""
    verbs = [it for it in verbs_in(subject.effect.program.tree) if it.who == party]
    given = {it.mends for it in verbs}
    cleared = {it.id for it in verbs if it.mends == "condition"}
    return State(
        life_lost=_SAMPLE_POOL // 2 * ("life" in given),
        will_spent=_SAMPLE_POOL // 2 * ("will" in given),
        conditions=tuple(map(ActiveCondition, sorted(cleared))),
    )


def _bearing(who: Character, subject: Subject) -> Character:
    id, section = subject.entry.id, subject.section
    if section == "conditions":
        borne = {id: ActiveCondition(id)} | {it.id: it for it in who.state.conditions}
        conditions = tuple(borne[key] for key in sorted(borne))
        return replace(who, state=who.state._replace(conditions=conditions))
    if section in ("powers", "items", "weapons"):
        owned: Any = tuple(dict.fromkeys((id, *getattr(who, section))))
        return replace(who, **{section: owned})
    return who


def _wounded(who: Character, wounds: int | None) -> Character:
    return who if wounds is None else replace(who, state=who.state._replace(life_lost=wounds))
