"""Seeing what an action does with its effects and its dice."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from dplus.base.errors import DplusError
from dplus.dice.sources import DiceSource, ScriptedDice
from dplus.packs.content import Content
from dplus.packs.entries import Effect
from dplus.rules.triggers import EffectRun, host_wrapper


class _WatchedHost:
    """Passes everything on to the real host, and notes the effect once it acts."""

    def __init__(
        self, host: EffectRun, effect: Effect, content: Content, acted: set[Effect]
    ) -> None:
        self.dice, self.tick, self.line = host.dice, host.tick, host.line
        self._host, self._effect, self._content, self._acted = host, effect, content, acted

    def call(self, verb: str, arguments: tuple[Any, ...]) -> int | bool | None:
        # A plugin's function may be no more than a test.
        if self._content.verbs[verb].returns is None:
            self._acted.add(self._effect)
        self._host.line = self.line
        return self._host.call(verb, arguments)

    def __getattr__(self, action: str) -> Any:
        def act(*arguments: Any) -> None:
            self._acted.add(self._effect)
            self._host.line = self.line
            getattr(self._host, action)(*arguments)

        return act


@contextmanager
def watch_effects(content: Content) -> Iterator[set[Effect]]:
    """Gathers the effects of which an action runs within the block."""
    acted: set[Effect] = set()
    token = host_wrapper.set(lambda host, effect: _WatchedHost(host, effect, content, acted))
    try:
        yield acted
    finally:
        host_wrapper.reset(token)


class PatientDice(DiceSource):
    """Scripted faces that let the action end when they are wrong, so that it can be shown."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._script = ScriptedDice(faces)
        self.fault: DplusError | None = None
        self.sides: list[int] = []

    def roll(self, sides: int) -> int:
        self.sides.append(sides)
        if self.fault is None:
            try:
                return self._script.roll(sides)
            except DplusError as error:
                self.fault = error
        return (sides + 1) // 2

    def finish(self) -> None:
        try:
            self._script.finish()
        except DplusError as error:
            self.fault = self.fault or error
