"""The rules that effects and plugins may set off. This module is every Play's `Mechanics`."""

from dplus.rules.contests import contest
from dplus.rules.damage import deal_damage
from dplus.rules.initiative import initiative
from dplus.rules.rolls import make_roll
from dplus.rules.tables import draw

__all__ = ["contest", "deal_damage", "draw", "initiative", "make_roll"]
