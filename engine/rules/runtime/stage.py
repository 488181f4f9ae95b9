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
        return play.run_stage(rule, arguments)

    return cast(Rule, run)
