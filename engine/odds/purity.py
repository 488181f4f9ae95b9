"""Finding a hook that takes chance from anywhere but `dice`, by playing the same dice twice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any, NamedTuple

from dplus.base.errors import DplusError, PluginError, Problem, Source
from dplus.base.i18n import _, joined
from dplus.dice.pool import Die
from dplus.dice.sources import RandomDice
from dplus.odds.exact.paths import Unsteady
from dplus.packs.content import Pack
from dplus.rules.actions.base import Action
from dplus.rules.character.character import Character
from dplus.rules.character.state import Change
from dplus.rules.game import Game
from dplus.rules.hooks.guard import Call, running, witness
from dplus.rules.runtime.explanation import Cause
from dplus.rules.runtime.play import Play
from dplus.rules.runtime.stage import within

# How many events are compared before any question, and once the odds have seen something amiss.
GLANCE, SEARCH = 1_500, 100_000

Exercise = Callable[[Play], object]


class _Event(NamedTuple):
    """Something that happened, and the hook that was running."""

    source: Source | None
    what: str


class _Log(RandomDice):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.events: list[_Event] = []

    def note(self, what: object) -> None:
        guard = running.get()
        self.events.append(_Event(guard.source if guard else None, repr(what)))

    def roll(self, sides: int) -> int:
        self.note(sides)
        return super().roll(sides)

    def take_dice(self) -> tuple[Die, ...]:
        return ()

    def saw(self, call: Call[object]) -> None:
        self.events.append(_Event(call.source, repr(call.answer)))


class _Watched(Play):
    def __init__(self, game: Game, characters: Sequence[Character], log: _Log) -> None:
        self._log = log
        super().__init__(game, characters, log, explain=False)

    def record(self, change: Change, cause: Cause | None = None) -> None:
        self._log.note(change)
        super().record(change)

    def run_stage(self, rule: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        # The numbers and dice that a hook asks for are among the arguments.
        _chain, inner, given = arguments if rule is within else (None, rule, arguments)
        self._log.note((inner.__name__, given if running.get() else ()))
        return rule(self, *arguments)


def suspects(game: Game) -> list[Pack]:
    """The packs with code, other than the engine's own."""
    return [it for it in game.content.packs if it.source.code and it.source.origin != "bundled"]


def unsteady_hook(
    game: Game, characters: Sequence[Character], exercise: Exercise, effort: int
) -> Problem | None:
    """Run the exercise in pairs with equal dice, until `effort` events have been compared."""
    seed = 0
    while effort > 0:
        first, second = (_events(game, characters, exercise, seed) for _twice in range(2))
        for pair in zip_longest(first, second):
            if pair[0] != pair[1]:
                return _blame(game, [event.source for event in pair if event and event.source])
        effort -= max(len(first), 10)
        seed += 1
    return None


def _events(
    game: Game, characters: Sequence[Character], exercise: Exercise, seed: int
) -> list[_Event]:
    log = _Log(seed)
    token = witness.set(log)
    try:
        exercise(_Watched(game, characters, log))
    except DplusError as error:
        # Whoever plays it reports the refusal. Here it only has to happen both times.
        log.note(type(error))
    finally:
        witness.reset(token)
    return log.events


def _blame(game: Game, sources: list[Source]) -> Problem | None:
    """Where two runs part, one of them is still in the hook at fault."""
    packs = {pack.id: pack for pack in game.content.packs}
    # A wrapper comes later than what it wraps, and the engine's own code is the least likely.
    order = [*packs, *(pack.id for pack in suspects(game))]
    rank = {id: at for at, id in enumerate(order)}
    source = max(sources, key=lambda it: rank[it.pack], default=None)
    if source is None:
        return None
    message = _(
        "The hook {hook} of {pack} gave different results for the same dice. "
        "Take chance only from its dice argument, and keep nothing between calls.",
        hook=source.hook or "",
        pack=source.pack,
    )
    return Problem(message, file=packs[source.pack].source.path_of(source.file), line=source.line)


@contextmanager
def refusing_impure(
    game: Game, characters: Sequence[Character], action: Action[Any]
) -> Iterator[None]:
    """Look for such a hook before working on the action's odds, and name any that shows up then."""
    packs = suspects(game)
    problem = unsteady_hook(game, characters, action.run, GLANCE) if packs else None
    if problem is None:
        try:
            yield
            return
        except Unsteady:
            problem = unsteady_hook(game, characters, action.run, SEARCH)
    message = _(
        "There are no odds to give: a plugin does not always do the same with the same dice. "
        "Mend it, or play without it. Packs with code: {packs}.",
        packs=joined(pack.id for pack in packs or game.content.packs if pack.source.code),
    )
    raise PluginError(message, [problem] if problem else [])
