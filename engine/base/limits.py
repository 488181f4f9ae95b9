"""Sizes past which input is refused."""

FILE_BYTES = 8 * 1024 * 1024
PACK_BYTES = 64 * 1024 * 1024
PACK_FILES = 2_000
NESTING = 64
EXPRESSION_CHARACTERS = 10_000
DICE = 1_000
SIDES = 1_000
EFFECT_STEPS = 10_000
# Any number that is typed, stored or computed by an effect.
NUMBER = 1_000_000_000
