"""The rules that effects and plugins may set off. This module is every Play's `Mechanics`."""

from dplus.rules.mechanics.attacks import blow, strike
from dplus.rules.mechanics.consequences import change_and_follow, followed
from dplus.rules.mechanics.contests import contest
from dplus.rules.mechanics.damage import deal_damage
from dplus.rules.mechanics.healing import heal
from dplus.rules.mechanics.initiative import initiative
from dplus.rules.mechanics.rolls import make_roll
from dplus.rules.mechanics.tables import draw

__all__ = [
    "blow",
    "change_and_follow",
    "contest",
    "deal_damage",
    "draw",
    "followed",
    "heal",
    "initiative",
    "make_roll",
    "strike",
]
