"""The checked syntax tree: plain tuples, which pickle small and load without the parser."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dplus.dice.pool import Pool
from dplus.effects.host import DurationUnit, Trigger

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
    """A number of the situation."""

    word: Literal["margin", "damage"]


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


class Let(NamedTuple):
    line: int
    slot: int
    value: Expression


class Branch(NamedTuple):
    line: int
    condition: Expression
    actions: tuple["Action", ...]


class Choice(NamedTuple):
    """`if`, with each `else if` as a further branch."""

    line: int
    branches: tuple[Branch, ...]
    otherwise: tuple["Action", ...]


class Add(NamedTuple):
    line: int
    amount: Expression


class Step(NamedTuple):
    line: int
    amount: Expression


class Damage(NamedTuple):
    """With a damage class, `amount` is how many times it is rolled."""

    line: int
    who: Party
    damage_class: str | None
    amount: Expression
    tags: tuple[str, ...]


class Change(NamedTuple):
    line: int
    verb: Literal["heal", "restore", "drain"]
    who: Party
    amount: Expression


class Apply(NamedTuple):
    line: int
    who: Party
    condition: str
    length: Expression
    unit: DurationUnit | None


class Clear(NamedTuple):
    line: int
    who: Party
    condition: str


class Count(NamedTuple):
    line: int
    verb: Literal["spend", "gain"]
    who: Party
    counter: str
    amount: Expression


class Draw(NamedTuple):
    line: int
    table: str


class Perform(NamedTuple):
    line: int
    call: Call


Action = Let | Choice | Add | Step | Damage | Change | Apply | Clear | Count | Draw | Perform


class Line(NamedTuple):
    """A top-level line, with the blocks that it opens. With a trigger, it is passive."""

    line: int
    trigger: Trigger | None
    condition: Expression | None
    actions: tuple[Action, ...]


def walk(node: object) -> Iterator[object]:
    """The node and everything in it, in no set order."""
    pending = [node]
    while pending:
        yield (found := pending.pop())
        if isinstance(found, tuple) and not isinstance(found, Pool):
            pending.extend(found)
