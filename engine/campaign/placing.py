"""Giving fighters their place in the order of a tracked fight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from inspect import unwrap
from typing import Any

from dplus.base.i18n import _
from dplus.campaign.draft import Draft
from dplus.campaign.state import Encounter
from dplus.rules.initiative import initiative, initiative_order
from dplus.rules.play import Play


class _ScoredPlay(Play):
    """Keeps each initiative that is rolled, and rolls none that it already has."""

    scores: dict[int, int]

    def run_stage(self, rule: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        if rule is not unwrap(initiative):
            return super().run_stage(rule, arguments)
        seat = arguments[0].seat
        if seat not in self.scores:
            self.scores[seat] = super().run_stage(rule, arguments)
        return self.scores[seat]


def _ask_order(
    play: Play, numbers: Sequence[int], known: Mapping[int, int]
) -> tuple[list[list[int]], dict[int, int]]:
    """The steps that the game's hooks give, and each score that they used."""
    assert isinstance(play, _ScoredPlay)
    play.scores = {seat: known[it] for seat, it in enumerate(numbers) if it in known}
    order = initiative_order(play, tuple(play.fighters)) if numbers else ()
    steps = [[numbers[who.seat] for who in step] for step in order]
    return steps, {numbers[seat]: score for seat, score in play.scores.items()}


def _tell_given(draft: Draft, given: Mapping[int, int]) -> None:
    for number, score in given.items():
        who = draft.state.name_of(number)
        draft.tell("note", _("The GM sets the initiative of {who}: {total}", who=who, total=score))


def roll_order(draft: Draft, numbers: Sequence[int], given: Mapping[int, int]) -> None:
    """Order those fighters afresh. Others who are in the fight, the fallen, go last."""
    assert draft.state.encounter
    _tell_given(draft, given)
    with draft.playing(numbers, _ScoredPlay) as play:
        steps, scores = _ask_order(play, numbers, given)
    encounter = draft.state.encounter
    steps += [[number] for number in encounter.fighters if number not in numbers]
    draft.update(encounter=replace(encounter, order=tuple(map(tuple, steps)), initiative=scores))


def insert(draft: Draft, newcomers: Sequence[int], given: Mapping[int, int]) -> None:
    """Place fighters among the others, who keep their order. If their step is past, they wait."""
    encounter = draft.state.encounter
    assert encounter
    _tell_given(draft, given)
    fresh, scores = _rank(draft, encounter, newcomers, given)
    order = [kept for step in encounter.order if (kept := [n for n in step if n not in newcomers])]
    at = 0
    for step in fresh:
        joining = [number for number in step if number in newcomers]
        if old := [number for number in step if number not in newcomers]:
            at = next(index for index, kept in enumerate(order) if old[0] in kept)
            order[at] += joining
        else:
            order.insert(at, joining)
        at += 1
    marks = set(encounter.now or encounter.done) - set(newcomers)
    reached = max((at for at, step in enumerate(order) if marks & set(step)), default=-1)
    passed = (number for step in order[: reached + 1] for number in step)
    # One who was only moved up keeps the turn that they have not had, and takes it next.
    late = (number for number in passed if number not in encounter.fighters)
    done = tuple(dict.fromkeys((*encounter.done, *late)))
    steps = tuple(map(tuple, order))
    draft.update(encounter=replace(encounter, order=steps, initiative=scores, done=done))


def _rank(
    draft: Draft, encounter: Encounter, newcomers: Sequence[int], given: Mapping[int, int]
) -> tuple[list[list[int]], dict[int, int]]:
    """Only the newcomers' rolls are played. What a plugin does as a fight opens is not redone."""
    scores = {**encounter.initiative, **given}
    rolling = [it for it in newcomers if it not in given] if encounter.initiative else []
    with draft.playing(rolling) as play:
        scores |= {
            it: initiative(play, who) for it, who in zip(rolling, play.fighters, strict=True)
        }
    # The fallen who have no score must not roll one now.
    ranked = [
        number
        for number in dict.fromkeys((*encounter.fighters, *newcomers))
        if number in (*scores, *newcomers) or draft.character(number).state.status == "ok"
    ]
    rehearsal = _ScoredPlay(draft.game, map(draft.character, ranked), draft.dice, explain=False)
    return _ask_order(rehearsal, ranked, scores)
