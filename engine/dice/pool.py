"""A handful of like dice, as in `4d6kh3`."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

# An exploding die is rolled again at most this often, so that every roll ends.
MOST_EXPLOSIONS = 100


class Die(NamedTuple):
    """One die as it fell."""

    sides: int
    face: int
    kept: bool = True


# Makes a Die from its three fields, in half the time that calling the class takes.
_die: Callable[[tuple[int, int, bool]], Die] = partial(tuple.__new__, Die)


class Pool(NamedTuple):
    """`keep` is how many dice count: the highest if positive, the lowest if negative, 0 for all."""

    size: int
    sides: int
    keep: int = 0
    explodes: bool = False

    def throw(self, roll: Callable[[int], int]) -> list[Die]:
        """Every die rolled, in order. A die and its explosions are kept or dropped as one."""
        size, sides, keep, explodes = self
        if explodes:
            return self._throw_exploding(roll)
        if size == 1:
            return [_die((sides, roll(sides), True))]
        faces = [roll(sides) for _ in range(size)]
        dice = [_die((sides, face, True)) for face in faces]
        if keep:
            for at in _ranked(faces, keep)[abs(keep) :]:
                dice[at] = _die((sides, faces[at], False))
        return dice

    def _throw_exploding(self, roll: Callable[[int], int]) -> list[Die]:
        runs = [self.run(roll(self.sides), roll) for _ in range(self.size)]
        kept = set(_ranked(list(map(sum, runs)), self.keep)[: abs(self.keep) or None])
        return [Die(self.sides, face, at in kept) for at, run in enumerate(runs) for face in run]

    def run(self, first: int, roll: Callable[[int], int]) -> list[int]:
        """A die that shows `first`, and its explosions."""
        faces = [first]
        while faces[-1] == self.sides and len(faces) <= MOST_EXPLOSIONS:
            faces.append(roll(self.sides))
        return faces


def _ranked(totals: list[int], keep: int) -> list[int]:
    """Their positions, from the first to be kept to the first to be dropped."""
    return sorted(range(len(totals)), key=totals.__getitem__, reverse=keep > 0)


def kept_total(dice: list[Die]) -> int:
    total = 0
    for _sides, face, kept in dice:
        if kept:
            total += face
    return total
