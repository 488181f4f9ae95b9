"""The creation rules as data, so that one checker and one builder serve any of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dplus.base.errors import Problem
from dplus.base.i18n import Text
from dplus.base.records import Record


@dataclass(frozen=True)
class Budget(Record):
    """Something to share out. Overspending is an error; a remainder, unless `optional`, warns."""

    id: str
    label: Text
    total: int
    spent: int
    rule: str = ""
    optional: bool = False
    # The part of the character that spends it, to find the line in a file.
    field: str = "skills"


@dataclass(frozen=True)
class Choice(Record):
    """A question that each new character answers under `choices`. `options` maps ids to names.

    If it is `rolled`, on the table that has its id, the total goes under their `rolls` instead.
    """

    id: str
    label: Text
    options: Mapping[str, Text] = field(default_factory=dict)
    # What no answer stands for. With none, an answer is required.
    default: str | None = None
    rolled: bool = False


@dataclass(frozen=True, kw_only=True)
class CreationPlan(Record):
    """What is open to one character, and what they have spent so far."""

    # Each set of dice that may be shared among the characteristics, in any order. It has three or
    # more, and is completed with the default dice of the further characteristics.
    dice: tuple[tuple[int, ...], ...]
    skill_bonuses: tuple[int, ...]
    # The amounts of life or will that a trade may give.
    trades: tuple[int, ...] = ()
    budgets: tuple[Budget, ...] = ()
    choices: tuple[Choice, ...] = ()
    # Faults that the fields above cannot express.
    problems: tuple[Problem, ...] = ()
    # The rule to cite for a fault in "dice", "skill_bonuses", "trades" or "will".
    rules: Mapping[str, str] = field(default_factory=dict)
