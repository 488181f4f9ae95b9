"""What a spell, a power or an item is for in a fight, told from its effect's tree."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dplus.effects import tree
from dplus.effects.program import verbs_in
from dplus.effects.verbs import Verb
from dplus.packs.content import Content
from dplus.packs.schema.entries import Condition, Effect, Item, Row, Spell, Usable


class Purpose(NamedTuple):
    """`conditions` is set when it does nothing else, so is wasted on one who bears them all."""

    kind: Literal["harm", "heal", "boost"]
    conditions: tuple[str, ...] = ()
    self_only: bool = False


def purpose_of(content: Content, entry: Usable) -> Purpose | None:
    """None if it does nothing of use in a fight, or only through a plugin's verb."""
    verbs = list(_on_use(content, entry.effect, set()))
    if any(it.purpose == "harm" and it.who == "target" for it in verbs):
        return Purpose("harm")
    if healed := {it.who for it in verbs if it.purpose == "heal"}:
        return Purpose("heal", self_only="target" not in healed)
    applied = [it for it in verbs if it.purpose == "condition"]
    if not (entry.cost or isinstance(entry, Spell) or (isinstance(entry, Item) and entry.used_up)):
        # Renewing it would take every turn, for ever.
        applied = [it for it in applied if (it.amount, it.unit) != (1, "rounds")]
    worth = {it: _worth(content.conditions[it.id]) for it in applied}
    if banes := tuple(it.id for it in applied if it.who == "target" and worth[it] < 0):
        return Purpose("harm", banes)
    if boons := tuple(it.id for it in applied if worth[it] > 0):
        return Purpose("boost", boons, self_only=True)
    return None


def needs_target(content: Content, entry: Usable | Row) -> bool:
    """Whether all that it does when used is done to a target, or worked out from one."""
    return aims_of(content, entry) == {"target"}


def aims_of(content: Content, entry: Usable | Row) -> set[tree.Party]:
    """Has "target" if something that it does needs one, and "self" if something does not."""
    verbs = _on_use(content, entry.effect, set())
    parties = ({getattr(node, "who", None) for node in tree.walk(verb)} for verb in verbs)
    return {"target" if "target" in named else "self" for named in parties}


def _on_use(content: Content, effect: Effect | None, drawn: set[str]) -> Iterator[Verb]:
    """The verbs of the lines that run on use. A draw stands for those of its table's rows."""
    lines = tuple(line for line in effect.program.tree if not line.trigger) if effect else ()
    for verb in verbs_in(lines):
        if verb.purpose != "table":
            yield verb
        elif verb.id not in drawn:
            drawn.add(verb.id)
            for row in content.tables[verb.id].rows:
                yield from _on_use(content, row.effect, drawn)


def _worth(condition: Condition) -> int:
    """Above zero if its bearer is better off, below if worse."""
    if condition.prevents:
        return -1
    lines = condition.effect.program.tree if condition.effect else ()
    return sum(verb.worth(line.moment) for line in lines for verb in verbs_in(line))
