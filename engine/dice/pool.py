"""A handful of like dice, as in `4d6kh3`."""

from collections.abc import Callable
from typing import NamedTuple

# An exploding die is rolled again at most this often, so that every roll ends.
MOST_EXPLOSIONS = 100


class Die(NamedTuple):
    """One die as it fell."""

    sides: int
    face: int
    kept: bool = True


class Pool(NamedTuple):
    """`keep` is how many dice count: the highest if positive, the lowest if negative, 0 for all."""

    size: int
    sides: int
    keep: int = 0
    explodes: bool = False

    def throw(self, roll: Callable[[int], int]) -> list[Die]:
        """Every die rolled, in order. An exploded die and its rerolls are kept or dropped as one."""
        sides = self.sides
        if not self.keep and not self.explodes:
            return [Die(sides, roll(sides)) for _ in range(self.size)]
        runs = [self._run(roll) for _ in range(self.size)]
        ranked = sorted(range(self.size), key=lambda at: sum(runs[at]), reverse=self.keep > 0)
        kept = set(ranked[: abs(self.keep) or None])
        return [Die(sides, face, at in kept) for at, run in enumerate(runs) for face in run]

    def _run(self, roll: Callable[[int], int]) -> list[int]:
        faces = [roll(self.sides)]
        while self.explodes and faces[-1] == self.sides and len(faces) <= MOST_EXPLOSIONS:
            faces.append(roll(self.sides))
        return faces


def kept_total(dice: list[Die]) -> int:
    return sum(die.face for die in dice if die.kept)
