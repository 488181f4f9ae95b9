"""What an entry's effect waits for. This only chooses references: the rules do the measuring."""

from collections.abc import Iterator
from typing import NamedTuple

from dplus.effects import tree
from dplus.effects.program import Branch, verbs_in
from dplus.effects.triggers import USE, Trigger
from dplus.packs.content import Content
from dplus.packs.schema.entries import Effect, Skill, Usable, Weapon

# For each subject of a test, the ids that it is and the tags that it has.
Facts = dict[str, set[tuple[str, str]]]


class Guard(NamedTuple):
    """A condition under which something happens."""

    moment: Trigger
    conditions: tuple[tree.Expression, ...]

    def may_hold(self, facts: Facts) -> bool:
        return all(_verdict(it, facts) is not False for it in self.conditions)


class Clues:
    """`own` guards are the entry's. `lent` ones are those of the conditions that it applies."""

    def __init__(self, content: Content, entry: Usable) -> None:
        self._content = content
        verbs = verbs_in(entry.effect.program.tree if entry.effect else ())
        self.applied = [it for it in verbs if it.purpose == "condition"]
        self.calls_a_verb = any(it.purpose == "unknown" for it in verbs)
        self.own = list(_guards(entry.effect))
        borne = sorted({it.id for it in self.applied})
        self.lent = [guard for id in borne for guard in _guards(content.conditions[id].effect)]

    def in_a_duel(self, guards: list[Guard], weapon: Weapon, defence: Skill) -> int:
        """How many of these passive guards may hold when both fight with that weapon."""
        skill = self._content.skills.get(weapon.skill) or self._content.schools[weapon.skill]
        tags = (*weapon.tags, *self._content.damage[weapon.damage].tags)
        blow = {"damage": {("is", weapon.damage), *(("has", tag) for tag in tags)}}
        attacking, defending = _rolling("attack", skill) | blow, _rolling("defence", defence)
        return sum(
            guard.may_hold(attacking)
            or (guard.moment.during == "roll" and guard.may_hold(defending))
            for guard in guards
            if guard.moment is not USE and guard.moment.in_fights
        )

    def checked_skills(self, guards: list[Guard], skills: list[Skill]) -> list[Skill]:
        """One skill for each guard on checks, and every skill that a guard names."""
        found: dict[Skill, None] = {}
        for guard in guards:
            if guard.moment.during == "roll":
                fitting = [it for it in skills if guard.may_hold(_rolling("check", it))]
                named = {test.id for it in guard.conditions for test in _wanted(it)}
                found |= dict.fromkeys([it for it in fitting if it.id in named] or fitting[:1])
        return list(found)

    def tags(self, subject: str) -> tuple[str, ...]:
        """The tags that it hopes to find on the "target", or on the "damage"."""
        conditions = (it for guard in (*self.own, *self.lent) for it in guard.conditions)
        tests = (test for it in conditions for test in _wanted(it))
        return tuple(
            sorted({it.id for it in tests if (it.subject, it.section) == (subject, "tags")})
        )


def _rolling(roll: str, skill: Skill) -> Facts:
    return {
        "roll": {("is", roll)},
        "skill": {("is", skill.id), *(("has", tag) for tag in skill.tags)},
        "characteristic": {("is", skill.characteristic)},
    }


def _guards(effect: Effect | None) -> Iterator[Guard]:
    for line in effect.program.tree if effect else ():
        outer = () if line.condition is None else (line.condition,)
        yield Guard(line.moment, outer)
        for node in tree.walk(line.actions):
            if isinstance(node, Branch):
                yield Guard(line.moment, (*outer, node.condition))


def _verdict(condition: tree.Expression, facts: Facts) -> bool | None:
    """None when these facts do not settle it."""
    if isinstance(condition, tree.Test) and condition.subject in facts:
        return (condition.verb, condition.id) in facts[condition.subject]
    if isinstance(condition, tree.Not):
        inner = _verdict(condition.operand, facts)
        return None if inner is None else not inner
    if isinstance(condition, tree.Logic):
        verdicts = {_verdict(operand, facts) for operand in condition.operands}
        decisive = condition.operator == "or"
        return decisive if decisive in verdicts else None if None in verdicts else not decisive
    return None


def _wanted(condition: tree.Expression, holds: bool = True) -> Iterator[tree.Test]:
    """The tests that help the condition by being true."""
    if isinstance(condition, tree.Test) and holds:
        yield condition
    elif isinstance(condition, tree.Not):
        yield from _wanted(condition.operand, not holds)
    elif isinstance(condition, tree.Logic):
        for operand in condition.operands:
            yield from _wanted(operand, holds)
