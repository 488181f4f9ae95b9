"""Collects an action's explanation. The odds play without one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dplus.base.errors import Source
from dplus.base.i18n import Text, _
from dplus.dice.pool import Die
from dplus.rules.explanation import Cause, Modifier, PartKind, Step, StepKind
from dplus.rules.hooks.guard import Call, witness


class Story:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        # Dice that no step shows yet.
        self.loose_dice: list[Die] = []
        self._calls: list[Call[Any]] = []
        # What each plugin, while the current hook runs, has called its answer.
        self.labels: dict[Source, Text] = {}

    def take_dice(self) -> tuple[Die, ...]:
        dice = tuple(self.loose_dice)
        self.loose_dice.clear()
        return dice

    def saw(self, call: Call[Any]) -> None:
        self._calls.append(call._replace(label=self.labels.pop(call.source, call.label)))

    @contextmanager
    def watching(self) -> Iterator[list[Call[Any]]]:
        """Gather what each plugin answers, within the block."""
        outer = self._calls, self.labels
        self._calls, self.labels = [], {}
        token = witness.set(self)
        try:
            yield self._calls
        finally:
            witness.reset(token)
            self._calls, self.labels = outer

    def tell(self, kind: StepKind, text: Text, *parts: Modifier, at: int | None = None) -> None:
        """`at` puts a step ahead of those that were told while it was worked out."""
        self.steps.insert(len(self.steps) if at is None else at, Step(kind, text, parts))

    def part(self, value: int, cause: Cause, kind: PartKind = "add") -> Modifier:
        """A number, with the dice rolled since the last one."""
        return Modifier(value, cause.label, source=cause.source, dice=self.take_dice(), kind=kind)

    def show_dice(self, cause: Cause, dice: tuple[Die, ...]) -> None:
        """Show dice that went into no number, such as those of a test that failed."""
        if dice:
            part = Modifier(0, cause.label, source=cause.source, dice=dice, kind="info")
            self.tell("note", _("{cause} rolls.", cause=cause.label), part)


def tally(calls: list[Call[int]], base: Cause) -> list[Modifier]:
    """The parts of a number: the plugin that gave it, then each wrapper that changed it."""
    parts = []
    for call in calls:
        if call.answer is None:
            if call.dice:
                parts.append(Modifier(0, call.label, "", call.source, call.dice, "info"))
        elif call.wrapped is None:
            own = call.source.pack == "core"
            label, source = (base.label, base.source) if own else (call.label, None)
            parts.append(Modifier(call.answer, label, "", source or call.source, call.dice, "base"))
        elif call.answer != call.wrapped or call.dice:
            change = call.answer - call.wrapped
            parts.append(Modifier(change, call.label, "", call.source, call.dice))
    return parts
