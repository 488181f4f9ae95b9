"""Seeing what an action does with its effects and its dice."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from dplus.base.errors import DplusError
from dplus.dice.sources import DiceSource, ScriptedDice
from dplus.packs.schema.entries import Effect
from dplus.rules.runtime.effect_runs import acting


@contextmanager
def watch_effects() -> Iterator[set[Effect]]:
    """Gathers the effects of which an action runs within the block."""
    acted: set[Effect] = set()
    token = acting.set(acted)
    try:
        yield acted
    finally:
        acting.reset(token)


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
