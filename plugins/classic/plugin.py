"""Système D+ classic. What it shares with v2 is in the core pack's plugin."""

from .creation import creation_plan, derive_pools
from .growth import price_advance, recovery
from .options import validate_options
from .rolls import (
    initiative_modifiers,
    judge_life,
    judge_opposition,
    roll_damage,
    roll_modifiers,
    throw_die,
    will_spending,
)

__all__ = [
    "creation_plan",
    "derive_pools",
    "initiative_modifiers",
    "judge_life",
    "judge_opposition",
    "price_advance",
    "recovery",
    "roll_damage",
    "roll_modifiers",
    "throw_die",
    "validate_options",
    "will_spending",
]


# No hook here reads an attack's margin, so the odds may count all its hits as one.
IGNORES_MARGIN = True
