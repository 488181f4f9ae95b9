"""Where dice come from: chance, or faces that were rolled at the table."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random

from dplus.base.errors import DplusError
from dplus.base.i18n import _, joined, plural
from dplus.dice.pool import Pool, kept_total


class DiceSource(ABC):
    @abstractmethod
    def roll(self, sides: int) -> int:
        """One die, from 1 to `sides`."""

    def pool(self, pool: Pool) -> int:
        """The total of a pool. A source that enumerates merges equal totals here."""
        return kept_total(pool.throw(self.roll))

    def finish(self) -> None:  # noqa: B027
        """Called once an action has rolled all that it needs."""


class RandomDice(DiceSource):
    """Fair dice. The same seed gives the same faces."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = Random(seed).random

    def roll(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def pool(self, pool: Pool) -> int:
        """The total that `throw` would give, several times sooner: a simulation shows no die."""
        size, sides, keep, explodes = pool
        if size == 1 and not explodes:
            return self.roll(sides)
        faces: Iterable[int] = map(self.roll, [sides] * size)
        if explodes:
            faces = [it if it < sides else sum(pool.run(it, self.roll)) for it in faces]
        return sum(sorted(faces, reverse=keep > 0)[: abs(keep)] if keep else faces)


class ScriptedDice(DiceSource):
    """Faces given in advance. Too few, too many or an impossible one refuses the action."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0

    def roll(self, sides: int) -> int:
        position = self._used + 1
        if position > len(self._faces):
            raise DplusError(
                _(
                    "Too few dice: die number {position} is a D{sides}. Roll it and add its face.",
                    position=position,
                    sides=sides,
                )
            )
        face = self._faces[self._used]
        if not 1 <= face <= sides:
            raise DplusError(
                _(
                    "Die number {position} is a D{sides}, which cannot show {face}. "
                    "Give the faces in the order rolled.",
                    position=position,
                    sides=sides,
                    face=face,
                )
            )
        self._used = position
        return face

    def finish(self) -> None:
        if spare := self._faces[self._used :]:
            raise DplusError(
                plural(
                    "Too many dice: {count} face is left over ({faces}). Leave it out.",
                    "Too many dice: {count} faces are left over ({faces}). Leave them out.",
                    len(spare),
                    faces=joined(spare),
                )
            )


def read_faces(typed: str) -> list[int]:
    """Faces as people type them: "7,2,5" or "7 2 5"."""
    words = typed.replace(",", " ").replace(";", " ").split()
    for word in words:
        if not (word.isascii() and word.isdigit() and len(word) < 10):
            raise DplusError(
                _("{word} is not the face of a die. Write faces like 7,2,5.", word=word)
            )
    return [int(word) for word in words]
