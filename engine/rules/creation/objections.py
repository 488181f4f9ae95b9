"""What plugins hold against a character, each with the pack that objects."""

from dataclasses import replace
from typing import Any

from dplus.base.errors import Problem
from dplus.base.i18n import Text, _
from dplus.dice.pool import Die
from dplus.rules import hooks
from dplus.rules.character import Character
from dplus.rules.game import Game
from dplus.rules.hooks.guard import Call, witness


class _Answers:
    """pluggy gives the answers without their authors, whom the guards tell a witness."""

    def __init__(self) -> None:
        self.calls: list[Call[Any]] = []

    def take_dice(self) -> tuple[Die, ...]:
        return ()

    def saw(self, call: Call[Any]) -> None:
        self.calls.append(call)

    def author(self, fault: Text | Problem) -> Text:
        calls = (it for it in self.calls if it.source.hook == "validate_character")
        return next((call.label for call in calls if fault in (call.answer or ())), "")


def objections(game: Game, character: Character) -> list[Problem]:
    seen = _Answers()
    token = witness.set(seen)
    try:
        faults = hooks.validate_character(game, character=character)
    finally:
        witness.reset(token)
    return [_signed(fault, seen.author(fault)) for fault in faults]


def _signed(fault: Text | Problem, pack: Text) -> Problem:
    problem = fault if isinstance(fault, Problem) else Problem(fault)
    if not pack:
        return problem
    message = _("{objection} (a rule of {pack})", objection=problem.message, pack=pack)
    return replace(problem, message=message)
