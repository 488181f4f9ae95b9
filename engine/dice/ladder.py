"""The sizes that a characteristic's die can have."""

LADDER = (2, 4, 6, 8, 10, 12)


def stepped(sides: int, steps: int) -> int:
    """The die that many rungs up or down, held at the ends of the ladder."""
    rung = LADDER.index(sides) + steps
    return LADDER[max(0, min(rung, len(LADDER) - 1))]
