"""Checking an effect's syntax, names and types when its pack loads."""

from dplus.base.errors import DplusError
from dplus.effects.arithmetic import plain
from dplus.effects.check.actions import ActionChecker, Place
from dplus.effects.check.names import EffectProblem, NameChecker
from dplus.effects.check.vocabulary import Signature, Vocabulary
from dplus.effects.parse.lines import parse_lines
from dplus.effects.program import Program

__all__ = ["EffectProblem", "Place", "Signature", "Vocabulary", "check_effect"]


def check_effect(
    text: str, vocabulary: Vocabulary, place: Place
) -> tuple[Program | None, list[EffectProblem]]:
    """The program, unless there is an error, and every problem in the order of the text."""
    try:
        source = plain(text)
    except DplusError as error:
        return None, [EffectProblem(1, 1, error.message)]
    names = NameChecker(vocabulary)
    actions = ActionChecker(names, place)
    lines = tuple(map(actions.line, parse_lines(source, vocabulary.verbs, names.report)))
    problems = sorted(names.problems, key=lambda problem: (problem.line, problem.column))
    is_sound = all(problem.severity != "error" for problem in problems)
    return Program(text, lines) if is_sound else None, problems
