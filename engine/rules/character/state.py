"""What play does to a character, as immutable values."""

from typing import Literal, NamedTuple

from dplus.effects.host import DurationUnit, VerbChange

Status = Literal["ok", "out", "dying", "dead"]
Period = Literal["round", "fight", "scene", "day"]
# What play has given and taken, sorted: a section, an id, and how many more or fewer they have.
Gear = tuple[tuple[str, str, int], ...]
# NPCs who are called and have yet to arrive, each with the rounds that they stay, or 0.
Summons = tuple[tuple[str, int], ...]
# The `stay` of one whose time is up.
GONE = -1


class ActiveCondition(NamedTuple):
    """In rounds, `left` counts the bearer's turns yet to start. With no unit, it never ends."""

    id: str
    left: int = 0
    unit: DurationUnit | None = None
    # The name of whoever applied it, if some effect of the game asks.
    source: str | None = None


class State(NamedTuple):
    """Losses are kept rather than what is left, so that the pools follow their maximums.

    A change works out each field from that field alone, except that `life_lost`, `status` and
    `dying_seconds` follow each other. The odds rely on this to know what a stage has read.
    Where a game `reshapes`, those three and `will_spent` also follow `conditions` and `gear`.
    """

    life_lost: int = 0
    will_spent: int = 0
    status: Status = "ok"
    # Sorted by id, as are the counters, which are listed only when away from their start.
    conditions: tuple[ActiveCondition, ...] = ()
    counters: tuple[tuple[str, int], ...] = ()
    # Items that a character's file lists, and says are gone.
    used_up: tuple[str, ...] = ()
    dodges: int = 0
    dying_seconds: int = 0
    rested_seconds: int = 0
    # For one who was summoned: by whom, and how many more of their turns will start.
    summoner: str | None = None
    stay: int | None = None
    # A weapon that is only granted to them, and that they have put before their own.
    wielded: str | None = None
    # These are never stored. Gear goes onto the sheet, and the summoned join the table.
    gear: Gear = ()
    summons: Summons = ()
    # For the odds: the id of a chosen reaction, once for each occasion that it has had.
    occasions: tuple[str, ...] = ()
    # So far in their own turn. Between two actions of a campaign, the tracker keeps it.
    actions_taken: int = 0


LIFE_LOST, WILL_SPENT, STATUS, CONDITIONS, COUNTERS, _USED_UP, DODGES, DYING, RESTED = range(9)
_SUMMONER, STAY, _WIELDED, GEAR, SUMMONS, OCCASIONS, ACTIONS_TAKEN = range(9, 16)

ChangeKind = Literal[
    VerbChange,
    "use_up",
    "dodge",
    "start_turn",
    "end_turn",
    "period",
    "wait",
    "rest",
    "die",
    "leave",
    "arrived",
    "occasion",
    "taken",
]


class Change(NamedTuple):
    """One thing that happens to the character in `seat`, said without reference to their state."""

    seat: int
    kind: ChangeKind
    amount: int = 0
    id: str = ""
    unit: DurationUnit | None = None
    # The name of whoever applies a condition or deals damage, if some effect of the game asks.
    source: str | None = None


class Health(NamedTuple):
    """An edition's verdict on an amount of life: where it stops, and what it means."""

    life: int
    status: Status


class Pools(NamedTuple):
    """A character's maximum life and will."""

    life: int
    will: int
