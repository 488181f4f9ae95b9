"""What plugins hold against a character, each with the pack that objects."""

from dataclasses import replace

from dplus.base.errors import Problem
from dplus.base.i18n import Text, _
from dplus.rules import hooks
from dplus.rules.character import Character
from dplus.rules.game import Game
from dplus.rules.narration import Story


def objections(game: Game, character: Character) -> list[Problem]:
    # The answers come without their authors, whom the guards tell to a story.
    with Story().watching() as calls:
        faults = hooks.validate_character(game, character=character)
    own = [call for call in calls if call.source.hook == hooks.validate_character.name]
    return [
        _signed(fault, next((call.label for call in own if fault in (call.answer or ())), ""))
        for fault in faults
    ]


def _signed(fault: Text | Problem, pack: Text) -> Problem:
    problem = fault if isinstance(fault, Problem) else Problem(fault)
    if not pack:
        return problem
    message = _("{objection} (a rule of {pack})", objection=problem.message, pack=pack)
    return replace(problem, message=message)
