"""Checked expressions: plain tuples, which pickle small and load without the parser."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, get_args

from dplus.dice.pool import Pool

Group = Literal["allies", "enemies", "everyone"]
Role = Literal["self", "target", "ally", "enemy", "source"]
_ROLES = get_args(Role)


class Member(NamedTuple):
    """Each of a group in turn, within an `each` or a `count`."""

    slot: int
    group: Group


Party = Role | Member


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


class Detail(NamedTuple):
    """A field of a fact's entry, as in `weapon.range`, or of the NPC that someone was made from."""

    of: "str | Party"
    field: str
    default: int


class Total(NamedTuple):
    """The sum of a field over all that someone holds."""

    who: Party
    field: str


class Count(NamedTuple):
    who: Member
    test: "Expression"


class Option(NamedTuple):
    """`rules.ID`, or for one number of a table, `rules.ID.KEY`."""

    id: str
    key: str = ""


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

    subject: str | Party
    verb: Literal["is", "has"]
    section: str
    id: str
    # For a condition: who must have applied it.
    by: Party | None = None


class Same(NamedTuple):
    """`enemy is source`."""

    who: Party
    other: Party


class Passes(NamedTuple):
    """`skill` is of the section "skills" or "characteristics"."""

    who: Party
    skill: Reference
    difficulty: "Expression"


class Beats(NamedTuple):
    who: Party
    skill: Reference
    other: Party
    their_skill: Reference


class Not(NamedTuple):
    operand: "Expression"


class Logic(NamedTuple):
    operator: Literal["and", "or"]
    operands: tuple["Expression", ...]


Read = Variable | Reading | Field | Detail | Total | Count | Option
Number = int | Pool | Chain | Negative | Extreme | Read | Call
Question = Compare | Test | Same | Passes | Beats
Expression = Number | bool | Question | Not | Logic


def operands_of(test: Expression, operator: str) -> list[Expression]:
    """What it joins with `and` or `or`, else itself alone."""
    return list(test.operands) if isinstance(test, Logic) and test.operator == operator else [test]


def combined(operator: Literal["and", "or"], tests: Sequence[Expression]) -> Expression:
    return Logic(operator, tuple(tests)) if len(tests) > 1 else tests[0]


def walk(node: object) -> list[object]:
    """The node and everything in it, in no set order."""
    found = [node]
    for it in found:
        if isinstance(it, tuple) and type(it) is not Pool:
            found += it
    return found


def rolls_dice(node: object) -> bool:
    return any(isinstance(it, Pool | Passes | Beats) for it in walk(node))


def parties_in(node: object) -> set[Party]:
    """Everyone whom a tree names."""
    keys = ("who", "other", "by", "of", "subject")
    named: Iterator[Any] = (
        getattr(it, key, None) for it in walk(node) if isinstance(it, tuple) for key in keys
    )
    return {it for it in named if isinstance(it, Member) or it in _ROLES}
