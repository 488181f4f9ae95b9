"""What all actions and results share, and the one way to perform an action."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from dplus.base.i18n import Text, _, joined
from dplus.dice.sources import DiceSource
from dplus.rules.character import Character
from dplus.rules.explanation import Step
from dplus.rules.game import Game
from dplus.rules.play import Play
from dplus.rules.state import Change


@dataclass(frozen=True, kw_only=True)
class Result:
    """Two results are equal when their facts are, whatever the story: the odds merge them."""

    summary: Text = field(default="", compare=False)
    steps: tuple[Step, ...] = field(default=(), compare=False, repr=False)
    # Everyone involved, by name, as the action leaves them. Their order gives `Change.seat`.
    characters: Mapping[str, Character] = field(default_factory=dict, compare=False, repr=False)
    _changes: tuple[Change, ...] = field(default=(), compare=False, repr=False)

    def facts(self) -> dict[str, Any]:
        """What happened, as JSON data that is the same in every language."""
        facts: dict[str, Any] = _as_data(self)
        return facts


def _as_data(value: Any) -> Any:
    if is_dataclass(value):
        return {it.name: _as_data(getattr(value, it.name)) for it in fields(value) if it.compare}
    return [_as_data(item) for item in value] if isinstance(value, tuple) else value


Given = TypeVar("Given", bound=Result, covariant=True)


class Action(ABC, Generic[Given]):
    """A frozen dataclass. It names characters and entries as people do, so it is plain data."""

    # The fields that hold a character's name, or a tuple of names.
    PEOPLE: ClassVar[tuple[str, ...]] = ()
    # Whether the actor can be among their own targets.
    REFLEXIVE: ClassVar[bool] = False
    # Whether its only point is to change those whom it names.
    _ONLY_CHANGES: ClassVar[bool] = False

    def __post_init__(self) -> None:
        for name in set(self.PEOPLE) - {"who", "other"}:
            names = getattr(self, name) or ()
            object.__setattr__(self, name, (names,) if isinstance(names, str) else tuple(names))

    @abstractmethod
    def run(self, play: Play) -> Given:
        """Play it. Everyone that it names is in `play.named`."""

    def names(self) -> tuple[str, ...]:
        values = (getattr(self, name) for name in self.PEOPLE)
        groups = ((value,) if isinstance(value, str) else value or () for value in values)
        return tuple(name for group in groups for name in group)

    def with_names(self, exact: Callable[[str, str], Iterable[str]]) -> Self:
        """`exact(field, typed)` gives the names that one typed name stands for."""
        renamed: dict[str, Any] = {}
        for name in self.PEOPLE:
            value = getattr(self, name)
            if isinstance(value, str):
                (renamed[name],) = exact(name, value)
            elif value:
                renamed[name] = tuple(found for typed in value for found in exact(name, typed))
        return replace(self, **renamed)  # type: ignore[type-var]


def perform(
    game: Game,
    action: Action[Given],
    characters: Iterable[Character],
    dice: DiceSource,
    *,
    in_fight: bool = False,
) -> Given:
    """Play an action whose names are exact. Outside a fight, dodges are not kept count of."""
    play = Play(game, characters, dice, explain=True)
    before = {fighter.name: play.character(fighter) for fighter in play.fighters}
    result = action.run(play)
    dice.finish()
    assert play.story
    if not in_fight:
        play.states = [state._replace(dodges=0) for state in play.states]
    after = {fighter.name: play.character(fighter) for fighter in play.fighters}
    if action._ONLY_CHANGES and after == before:
        play.tell("warning", _("That changes nothing for {who}.", who=joined(after)))
    steps, changes = tuple(play.story.steps), tuple(play.changes)
    return replace(result, steps=steps, characters=after, _changes=changes)
