"""Système D+ v2. What it shares with the classic edition is in the core pack's plugin."""

from .creation import creation_plan, derive_pools
from .growth import price_advance, recovery
from .options import validate_options
from .rolls import judge_life, judge_opposition, roll_steps, throw_die, will_spending

__all__ = [
    "creation_plan",
    "derive_pools",
    "judge_life",
    "judge_opposition",
    "price_advance",
    "recovery",
    "roll_steps",
    "throw_die",
    "validate_options",
    "will_spending",
]
