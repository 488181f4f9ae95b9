"""Playing an effect on each of its occasions. Each starts afresh, and nothing is saved."""

from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from dplus.authoring.trying.loaded_play import LoadedPlay, Shown
from dplus.authoring.trying.occasions import Occasion, occasions
from dplus.authoring.trying.scenes import Scene, overruled, set_up
from dplus.authoring.trying.staging import Staging
from dplus.authoring.trying.tracing import Traced
from dplus.authoring.trying.tried_effects import Subject, sample_school
from dplus.base.errors import DplusError
from dplus.base.i18n import Text, _
from dplus.dice.sources import DiceSource, RandomDice
from dplus.effects.triggers import ROLL
from dplus.packs.schema.entries import Table
from dplus.rules.game import Game
from dplus.rules.runtime.costs import require_able
from dplus.rules.runtime.explanation import Step
from dplus.rules.runtime.refusal import Refusal

__all__ = ["Scene", "Trial", "game_with", "try_effect"]


@dataclass(frozen=True)
class Trial:
    """`after` holds the life, will and conditions of `self` and `target`."""

    trigger: str | None
    steps: tuple[Step, ...]
    after: Mapping[str, Mapping[str, object]]


def try_effect(game: Game, subject: Subject, scene: Scene, dice: DiceSource) -> list[Trial]:
    each = [overruled(it, scene, game) for it in occasions(subject, game.content)]
    trials = []
    for occasion in dict.fromkeys(each):
        # A reaction is taken on its own occasion alone.
        kept = [it == occasion or not it.is_reaction for it in each]
        trials.append(_trial(game, subject, Traced(subject.effect, kept), scene, occasion, dice))
    return trials


def _trial(
    game: Game, subject: Subject, traced: Traced, scene: Scene, occasion: Occasion, dice: DiceSource
) -> Trial:
    subject = _with_effect(subject, traced)
    game, verbs = game_with(game, subject), game.verbs
    setup = set_up(game, subject, scene, occasion)

    def staged(source: DiceSource) -> Staging:
        play = LoadedPlay(game, setup.people.values(), source)
        game.verbs = {**verbs, **traced.verbs(play)}
        return Staging(play, subject, scene, occasion, setup)

    is_judged = occasion.roll and occasion.moment is not ROLL
    modifier = _modifier(staged(RandomDice(0))) if is_judged else 0
    staging = replace(staged(dice), modifier=modifier)
    play, answers = staging.play, " ".join(filter(None, (occasion.watches, occasion.moment.word)))
    assert play.story
    if refusal := _played(staging):
        play.tell("warning", refusal)
    elif answers not in traced.reached:
        play.tell("warning", _("Play does not reach the effect here."))
    elif all(step.kind in ("action", "note") for step in play.story.steps):
        play.tell("outcome", _("Nothing changes."))
    after = {
        party: {"life": it.life, "will": it.will, "conditions": list(it.conditions)}
        for party, it in zip(("self", "target"), play.seats, strict=False)
    }
    return Trial(answers or None, traced.tests_first(play.story.steps), after)


def _modifier(rehearsal: Staging) -> int:
    rehearsal.play.is_rehearsal = True
    with suppress(Shown, DplusError):
        rehearsal.run()
    return 0 if rehearsal.play.lead is None else rehearsal.lead - rehearsal.play.lead


def _played(staging: Staging) -> Text | None:
    """Gives the reason if the rules refuse it."""
    play, states = staging.play, list(staging.play.states)
    staging.announce()
    try:
        if staging.doer:
            require_able(play, staging.doer)
    except DplusError as error:
        return error.message
    try:
        with suppress(Shown):
            staging.run()
    except Refusal as refusal:
        play.states = states
        return refusal.message
    return None


def _with_effect(subject: Subject, traced: Traced) -> Subject:
    entry: Any = subject.entry
    if isinstance(entry, Table):
        row = subject.row and replace(subject.row, effect=traced.effect)
        rows: Any = tuple(row if it is subject.row else it for it in entry.rows)
        return replace(subject, entry=replace(entry, rows=rows), effect=traced.effect, row=row)
    return replace(subject, entry=replace(entry, effect=traced.effect), effect=traced.effect)


def game_with(game: Game, subject: Subject) -> Game:
    """A copy that has the entry, and a school in which to cast."""
    game, content = copy(game), game.content
    entries: Any = content.section(subject.section)
    sections: Any = {
        "schools": content.schools or {(school := sample_school()).id: school},
        subject.section: ChainMap({subject.entry.id: subject.entry}, entries),
    }
    game.content = replace(content, **sections)
    vars(game).pop("skills", None)
    return game
