"""What a spell, a power or an item is for in a fight, told from its effect's tree."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from dplus.effects import tree, verbs
from dplus.effects.program import Action, Choice, Each, Let, Line, Once, verbs_in
from dplus.effects.verbs import Verb
from dplus.packs.content import Content
from dplus.packs.schema.entries import (
    CommonAction,
    Condition,
    Effect,
    Grants,
    Item,
    Row,
    Spell,
    Trait,
    Usable,
)

# Whom a verb acts on, as the user sees it.
Whom = Literal["self", "target", tree.Group]
# "others" are reached without being aimed at, and an entry may only look at its target.
Aim = Literal["self", "target", "others"]

_FOES, _FRIENDS = ("target", "enemies", "everyone"), ("allies", "everyone")
_AS_WRITTEN: Mapping[object, Whom] = {
    it: it for it in ("self", "target", "allies", "enemies", "everyone")
}
_ORDINARY_DIE = 6


class Purpose(NamedTuple):
    """`conditions` is set when it does nothing else, so is wasted on one who bears them all."""

    kind: Literal["harm", "heal", "boost"]
    conditions: tuple[str, ...] = ()
    self_only: bool = False
    # Those whom it reaches whatever its target, if it does nothing of the kind to that one.
    group: tree.Group | None = None
    summons: bool = False


def purpose_of(content: Content, entry: Usable) -> Purpose | None:
    """None if it does nothing of use in a fight, or only through a plugin's verb."""
    deeds = list(_on_use(content, entry.effect, _AS_WRITTEN, set()))
    if any(it.purpose == "harm" and whom in _FOES for it, whom in deeds):
        return Purpose("harm")
    if healed := {whom for it, whom in deeds if it.purpose == "heal"} - {"enemies"}:
        group = None if "target" in healed else _friends_among(healed)
        return Purpose("heal", self_only=healed == {"self"}, group=group)
    if any(isinstance(it, verbs.Summon) and whom == "self" for it, whom in deeds):
        return Purpose("boost", self_only=True, summons=True)
    applied = [(it, whom) for it, whom in deeds if it.purpose == "condition"]
    if not (entry.cost or isinstance(entry, Spell) or (isinstance(entry, Item) and entry.used_up)):
        # Renewing it would take every turn, for ever.
        applied = [(it, whom) for it, whom in applied if (it.amount, it.unit) != (1, "rounds")]
    worth = {
        it.id: condition_worth(content.conditions[it.id]) or _mark(entry, it.id)
        for it, _ in applied
    }
    if banes := tuple(it.id for it, whom in applied if whom in _FOES and worth[it.id] < 0):
        return Purpose("harm", banes)
    if boons := [(it.id, whom) for it, whom in applied if whom != "enemies" and worth[it.id] > 0]:
        group = _friends_among({whom for _id, whom in boons})
        return Purpose("boost", tuple(id for id, _whom in boons), not group, group)
    return None


def insisted_purpose(content: Content, entry: Usable) -> Purpose:
    """Of one that has none, but that tactics name. It is aimed at an enemy, unless wasted."""
    deeds = list(_on_use(content, entry.effect, _AS_WRITTEN, set()))
    applied = tuple(it.id for it, whom in deeds if it.purpose == "condition" and whom == "target")
    return Purpose("harm", applied if len(applied) == len(deeds) else ())


def _friends_among(reached: set[Whom]) -> tree.Group | None:
    if reached.isdisjoint(_FRIENDS):
        return None
    return "allies" if reached == {"allies"} else "everyone"


def refilled_by(entry: Usable) -> set[str]:
    """The counters that using it reloads. "" stands for those of the weapon in hand."""
    # A released power or item that says `gain` has never been taken for a way to reload.
    kinds = verbs.Refill | verbs.Gain if isinstance(entry, CommonAction | Trait) else verbs.Refill
    uses = verbs_in(_body(entry.effect))
    return {it.id for it in uses if isinstance(it, kinds) and it.who == "self"}


def _body(effect: Effect | None) -> tuple[Line, ...]:
    return tuple(line for line in effect.program.tree if not line.trigger) if effect else ()


def _on_use(
    content: Content, effect: Effect | None, parties: Mapping[object, Whom], drawn: set[object]
) -> Iterator[tuple[Verb, Whom]]:
    """The verbs of the lines that run on use. A draw stands for those of its table's rows."""
    for verb in verbs_in(_body(effect)):
        whom = parties[verb.who.group if isinstance(verb.who, tree.Member) else verb.who]
        if verb.purpose != "table":
            yield verb, whom
        elif (verb.id, whom) not in drawn:
            drawn.add((verb.id, whom))
            theirs = parties if verb.who == "self" else _drawn_for(whom, parties["self"])
            for row in content.tables[verb.id].rows:
                yield from _on_use(content, row.effect, theirs, drawn)


def _drawn_for(whom: Whom, by: Whom) -> Mapping[object, Whom]:
    parties: dict[object, Whom] = {**_AS_WRITTEN, "self": whom, "target": by}
    if whom in ("target", "enemies"):
        parties |= {"allies": "enemies", "enemies": "allies"}
    return parties


def condition_worth(condition: Condition) -> int:
    """Above zero if its bearer is better off, below if worse."""
    if condition.prevents or condition.changes_side:
        return -1
    lines = condition.effect.program.tree if condition.effect else ()
    own = sum(_verb_worth(verb, line) for line in lines for verb in verbs_in(line))
    return own + (_granted_worth(condition.grants) if condition.grants else 0)


def _verb_worth(verb: Verb, line: Line) -> int:
    if isinstance(verb, verbs.Attack | verbs.Summon | verbs.Reroll | verbs.Cancel):
        is_own_spell = isinstance(verb, verbs.Cancel) and not line.watches
        return -1 if is_own_spell else 1
    if isinstance(verb, verbs.Require):
        return 1 if line.watches == "enemy" else -1
    is_theirs = line.watches == "enemy" and isinstance(verb, verbs.Adjustment)
    return -verb.worth(line.moment) if is_theirs else verb.worth(line.moment)


def _granted_worth(grants: Grants) -> int:
    dice = (sides - _ORDINARY_DIE for sides in grants.characteristics.values())
    gains = (grants.life, grants.will, *grants.skills.values(), *dice)
    return sum((it > 0) - (it < 0) for it in gains) + len(grants.weapons) + len(grants.powers)


def _mark(entry: Usable, condition: str) -> int:
    """A condition that does nothing itself is a bane if the entry looks for its own on others."""
    nodes = tree.walk(entry.effect.program.tree if entry.effect else ())
    return -any(isinstance(it, tree.Test) and (it.id, it.by) == (condition, "self") for it in nodes)


def needs_target(content: Content, entry: Usable | Row) -> bool:
    """Whether all that it does when used is done to a target, or worked out from one."""
    return aims_of(content, entry) == {"target"}


def aims_of(content: Content, entry: Usable | Row) -> set[Aim]:
    """Has "target" if something that it does needs one, and is {"self"} if it minds nobody else."""
    return set(_Aims(content, set()).of_lines(entry.effect))


class _Aims:
    def __init__(self, content: Content, drawn: set[str]) -> None:
        self._content, self._drawn = content, drawn
        # The names that have no value without a target.
        self._unset: set[int] = set()

    def of_lines(self, effect: Effect | None) -> Iterator[Aim]:
        for line in _body(effect):
            yield from self._under(line.condition, line.actions)

    def _under(self, test: tree.Expression | None, actions: Iterable[Action]) -> Iterator[Aim]:
        aims = [aim for it in actions for aim in self._of(it)]
        if test is None or not self._looks(test):
            return iter(aims)
        return ("target" if self._fails(test) else _wider(it) for it in aims)

    def _of(self, action: Action) -> Iterator[Aim]:
        match action:
            case Let():
                if self._looks(action.value):
                    self._unset.add(action.slot)
            case Choice():
                seen = False
                for _line, test, then in action.branches:
                    aims = self._under(test, then)
                    yield from map(_wider, aims) if seen else aims
                    seen = seen or self._looks(test)
                others = self._under(None, action.otherwise)
                yield from map(_wider, others) if seen else others
            case Each() | Once():
                yield from self._under(None, action.actions)
            case _:
                yield from self._of_verb(action)

    def _of_verb(self, verb: Verb) -> Iterator[Aim]:
        if self._looks(verb):
            yield "target"
        elif isinstance(verb.who, tree.Member) or isinstance(verb, verbs.Summon):
            yield "others"
        elif verb.purpose == "table":
            if verb.id not in self._drawn:
                self._drawn.add(verb.id)
                for row in self._content.tables[verb.id].rows:
                    yield from _Aims(self._content, self._drawn).of_lines(row.effect)
        elif not isinstance(verb, verbs.Require):
            yield "self" if tree.parties_in(verb) <= {"self"} else "others"

    def _looks(self, node: object) -> bool:
        """At the target, be it through a name."""
        slots = (it.slot for it in tree.walk(node) if isinstance(it, tree.Variable))
        return "target" in tree.parties_in(node) or not self._unset.isdisjoint(slots)

    def _fails(self, test: tree.Expression) -> bool:
        """Whether it is false when there is no target."""
        if isinstance(test, tree.Logic):
            return (any if test.operator == "and" else all)(map(self._fails, test.operands))
        return not isinstance(test, tree.Not) and self._looks(test)


def _wider(aim: Aim) -> Aim:
    return "others" if aim == "self" else aim
