"""Checked expressions: plain tuples, which pickle small and load without the parser."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dplus.dice.pool import Pool

Party = Literal["self", "target"]


class Chain(NamedTuple):
    """A sum or a product, from left to right. There is one operator fewer than operands."""

    operands: tuple["Expression", ...]
    operators: str

    @property
    def is_sum(self) -> bool:
        return self.operators[0] in "+-"


class Negative(NamedTuple):
    operand: "Expression"


class Extreme(NamedTuple):
    function: Literal["min", "max"]
    operands: tuple["Expression", ...]


class Variable(NamedTuple):
    """Each `let` of an effect has a slot of its own."""

    slot: int


class Reading(NamedTuple):
    """A number of the situation, by its key in READINGS."""

    word: str


class Field(NamedTuple):
    """`section` is "pools" (life, max_life...), "characteristics", "skills" or "counters"."""

    who: Party
    section: str
    id: str


class Character(NamedTuple):
    who: Party


class Reference(NamedTuple):
    """An id given to a plugin's verb. A tag is of the section "tags"."""

    section: str
    id: str


class Call(NamedTuple):
    verb: str
    arguments: tuple["Expression | Character | Reference", ...]


class Compare(NamedTuple):
    left: "Expression"
    operator: str
    right: "Expression"


class Test(NamedTuple):
    """`skill is dodge` or `target has undead`. `section` is where the id is declared, or "tags"."""

    subject: str
    verb: Literal["is", "has"]
    section: str
    id: str


class Not(NamedTuple):
    operand: "Expression"


class Logic(NamedTuple):
    operator: Literal["and", "or"]
    operands: tuple["Expression", ...]


Number = int | Pool | Chain | Negative | Extreme | Variable | Reading | Field | Call
Expression = Number | bool | Compare | Test | Not | Logic


def walk(node: object) -> Iterator[object]:
    """The node and everything in it, in no set order."""
    pending = [node]
    while pending:
        yield (found := pending.pop())
        if isinstance(found, tuple) and not isinstance(found, Pool):
            pending.extend(found)
