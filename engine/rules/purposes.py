"""What a spell, a power or an item is for in a fight, told from its effect's tree."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dplus.effects import tree
from dplus.packs.content import Content
from dplus.packs.entries import Condition, Effect, Item, Row, Spell, Usable

_DEEDS = (tree.Damage, tree.Change, tree.Apply, tree.Clear, tree.Count, tree.Perform)


class Purpose(NamedTuple):
    """`conditions` is set when it does nothing else, so is wasted on one who bears them all."""

    kind: Literal["harm", "heal", "boost"]
    conditions: tuple[str, ...] = ()
    self_only: bool = False


def purpose_of(content: Content, entry: Usable) -> Purpose | None:
    """None if it does nothing of use in a fight, or only through a plugin's verb."""
    nodes = list(_body(content, entry.effect, set()))
    if any(isinstance(it, tree.Damage) and it.who == "target" for it in nodes):
        return Purpose("harm")
    if healed := {it.who for it in nodes if isinstance(it, tree.Change) and it.verb == "heal"}:
        return Purpose("heal", self_only="target" not in healed)
    applied = [it for it in nodes if isinstance(it, tree.Apply)]
    if not (entry.cost or isinstance(entry, Spell) or (isinstance(entry, Item) and entry.used_up)):
        # Renewing it would take every turn, for ever.
        applied = [it for it in applied if (it.length, it.unit) != (1, "rounds")]
    worth = {it: _worth(content.conditions[it.condition]) for it in applied}
    if banes := tuple(it.condition for it in applied if it.who == "target" and worth[it] < 0):
        return Purpose("harm", banes)
    if boons := tuple(it.condition for it in applied if worth[it] > 0):
        return Purpose("boost", boons, self_only=True)
    return None


def needs_target(content: Content, entry: Usable | Row) -> bool:
    """Whether all that it does when used is done to a target, or worked out from one."""
    return aims_of(content, entry) == {"target"}


def aims_of(content: Content, entry: Usable | Row) -> set[tree.Party]:
    """Has "target" if something that it does needs one, and "self" if something does not."""
    deeds = (it for it in _body(content, entry.effect, set()) if isinstance(it, _DEEDS))
    parties = ({getattr(node, "who", None) for node in tree.walk(deed)} for deed in deeds)
    return {"target" if "target" in named else "self" for named in parties}


def _body(content: Content, effect: Effect | None, drawn: set[str]) -> Iterator[object]:
    """Every node of the lines that run on use, and of the tables that they draw from."""
    lines = tuple(line for line in effect.program.tree if not line.trigger) if effect else ()
    for node in tree.walk(lines):
        yield node
        if isinstance(node, tree.Draw) and node.table not in drawn:
            drawn.add(node.table)
            for row in content.tables[node.table].rows:
                yield from _body(content, row.effect, drawn)


def _worth(condition: Condition) -> int:
    """Above zero if its bearer is better off, below if worse."""
    if condition.prevents:
        return -1
    lines = condition.effect.program.tree if condition.effect else ()
    return sum(_good(node, line) for line in lines for node in tree.walk(line))


def _good(node: object, line: tree.Line) -> int:
    match node:
        case tree.Add() | tree.Step():
            return _sign(node.amount) * (-1 if line.trigger == "hurt" else 1)
        case tree.Damage():
            return -1 if node.who == "self" else 1
        case tree.Change(who="self"):
            return -1 if node.verb == "drain" else 1
    return 0


def _sign(amount: tree.Expression) -> int:
    if isinstance(amount, tree.Negative):
        return -_sign(amount.operand)
    if isinstance(amount, tree.Chain):
        first = amount.operands[0]
        return -1 if first == 0 and amount.operators[0] == "-" else _sign(first)
    return -1 if isinstance(amount, int) and amount < 0 else 1
