"""What the GM may rule on a roll: the fields that actions share, and their limits."""

from typing import Annotated

from dplus.base import limits
from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.packs.schema.values import parse_bonus, resolve_difficulty
from dplus.rules.actions.declarations import About
from dplus.rules.runtime.play import Play

Difficulty = Annotated[
    int | str | None,
    About(_("A number, or easy, medium, hard or very_hard."), "DIFFICULTY", flag="--vs"),
]
Characteristic = Annotated[str | None, About(_("Roll this die instead of the skill’s own."), "C")]
Modifier = Annotated[int, About(_("The GM’s bonus or penalty."), "N")]
Will = Annotated[int, About(_("Will to spend on the roll."), "N")]
TheirModifier = Annotated[int, About(_("The GM’s bonus or penalty for the one who reacts."), "N")]
TheirWill = Annotated[int, About(_("Will that the one who reacts spends."), "N")]
Magnitude = Annotated[int | None, About(_("Roll the damage class this many times."), "X")]


def difficulty_of(play: Play, typed: int | str) -> int:
    """A named one is the campaign's, whatever it holds."""
    difficulty = resolve_difficulty(typed, play.game.content)
    if difficulty < 0 and isinstance(parse_bonus(typed), int):
        raise DplusError(_("A difficulty cannot be negative. Give the total to reach, such as 7."))
    return difficulty


def checked_magnitude(magnitude: int | None) -> int | None:
    if magnitude is not None and not 1 <= magnitude <= limits.DICE:
        raise DplusError(
            _(
                "A magnitude goes from 1 to the limit of {limit}, so {magnitude} is refused.",
                limit=limits.DICE,
                magnitude=magnitude,
            )
        )
    return magnitude
