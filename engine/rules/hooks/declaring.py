"""Turning a hook's signature into the call that asks the plugins."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import (
    TYPE_CHECKING,
    Any,
    Concatenate,
    Generic,
    NamedTuple,
    ParamSpec,
    Protocol,
    TypeVar,
)

from dplus.rules.hooks.answers import Answer
from dplus.rules.hooks.guard import Call, Guard

if TYPE_CHECKING:
    from dplus.rules.runtime.play import Play

Offered = dict[str, object]
Arguments = ParamSpec("Arguments")
Given = TypeVar("Given")
Item = TypeVar("Item")


class Asker(Protocol):
    """A game, or a play."""

    def ask(self, hook: str, **offered: object) -> Any: ...


Who = TypeVar("Who", bound=Asker)
Declared = Callable[Concatenate[Who, Arguments], Given | None]


class Signed(NamedTuple, Generic[Given]):
    """An answer, and the last plugin to have changed it. None if it is the engine's own."""

    answer: Given
    author: Guard | None


class Hook(Generic[Who, Arguments, Given]):
    """With no way to `combine` the plugins' answers, the first wins."""

    def __init__(
        self,
        declared: Callable[..., object],
        answer: Answer,
        combine: Callable[[Any], Given] | None = None,
        *,
        referee: bool = True,
        default: Callable[[Offered], object] | None = None,
    ) -> None:
        self.default = default
        self.name, self.doc = declared.__name__, inspect.getdoc(declared)
        self.answer, self.combine, self.first_wins = answer, combine, combine is None
        # What a plugin may name, and must return. The types are given as they are written.
        self.arguments: dict[str, str] = dict(declared.__annotations__)
        self.returns = self.arguments.pop("return")
        if self.arguments.pop("play", None):
            self.arguments |= {"dice": "Dice"} | ({"referee": "Referee"} if referee else {})
        self.arguments.pop("game", None)
        self.arguments |= {"game": "Game", "rules": "Rules"}

    def __call__(self, who: Who, /, *_: Arguments.args, **offered: Arguments.kwargs) -> Given:
        answer: Given = who.ask(self.name, **offered)
        return self.combine(answer) if self.combine else answer

    def watched(
        self: "Hook[Play, Arguments, Given]",
        play: "Play",
        /,
        *_: Arguments.args,
        **offered: Arguments.kwargs,
    ) -> tuple[Given, list[Call[Given]]]:
        """The winning answer and, if there is a story to tell, each plugin's part in it."""
        return play.ask_watched(self.name, offered)


def first_wins(
    answer: Answer, *, referee: bool = True
) -> Callable[[Declared[Who, Arguments, Given]], Hook[Who, Arguments, Given]]:
    """The last pack is asked first. Some pack must answer."""
    return lambda declared: Hook(declared, answer, referee=referee)


def optional(
    answer: Answer, default: Callable[[Offered], object]
) -> Callable[[Declared[Who, Arguments, Given]], Hook[Who, Arguments, Signed[Given]]]:
    """As `first_wins`, but if no pack answers, the engine does. Wrappers go around that too."""
    return lambda declared: Hook(declared, answer, default=default)


def all_listed(
    answer: Answer,
) -> Callable[[Declared[Who, Arguments, Iterable[Item]]], Hook[Who, Arguments, list[Item]]]:
    """The items of every answer, in the order of the packs."""
    return lambda declared: Hook(declared, answer, _listed)


def all_merged(
    answer: Answer,
) -> Callable[
    [Declared[Who, Arguments, Mapping[str, Item]]], Hook[Who, Arguments, dict[str, Item]]
]:
    """The keys of every answer. The later pack wins a key."""
    return lambda declared: Hook(declared, answer, _merged)


def _listed(last_first: list[Iterable[Item] | None]) -> list[Item]:
    return [item for answer in reversed(last_first) for item in answer or ()]


def _merged(last_first: list[Mapping[str, Item]]) -> dict[str, Item]:
    return {key: item for answer in reversed(last_first) for key, item in answer.items()}
