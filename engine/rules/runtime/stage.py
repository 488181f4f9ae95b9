"""Stages: the pieces into which the rules are cut for the odds."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Rule = TypeVar("Rule", bound=Callable[..., Any])


def stage(rule: Rule) -> Rule:
    """Mark `rule(play, *arguments)` as one whose distribution may be memoised.

    Its answer and its changes must follow from its arguments, from what it reads of the fighters
    and from the dice. The arguments are positional; they and the answer are hashable.
    """

    @wraps(rule)
    def run(play: Any, *arguments: Any) -> Any:
        if play.chain:
            return play.run_stage(within, (play.chain, rule, arguments))
        return play.run_stage(rule, arguments)

    return cast(Rule, run)


def within(play: Any, chain: object, rule: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """Which lines keep still changes what a rule does, so it is one of the stage's arguments."""
    outer, play.chain = play.chain, chain
    try:
        return rule(play, *arguments)
    finally:
        play.chain = outer
