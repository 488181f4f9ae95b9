"""What an entry's effect waits for. This only chooses references: the rules do the measuring."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dplus.effects import tree
from dplus.effects.program import Branch, Line, verbs_in
from dplus.effects.triggers import CAST, ROLLED, USE, Trigger
from dplus.packs.content import Content
from dplus.packs.schema.entries import Effect, EffectEntry, Grants, Skill, Usable, Weapon, grants_of
from dplus.rules.character.holdings import known

# For each subject of a test, the ids that it is and the tags that it has.
Facts = dict[str, set[tuple[str, str]]]


class Guard(NamedTuple):
    """A condition under which something happens."""

    moment: Trigger
    conditions: tuple[tree.Expression, ...]
    # Whether it waits for what befalls an ally.
    for_ally: bool = False

    @property
    def is_of_rolls(self) -> bool:
        return self.moment.during == "roll" or self.moment is ROLLED

    def may_hold(self, facts: Facts) -> bool:
        return all(_verdict(it, facts) is not False for it in self.conditions)


class Clues:
    """`own` guards are the entry's. `lent` ones are those of the conditions that it applies.

    Each comes with the powers that it grants.
    """

    def __init__(self, content: Content, entry: Usable) -> None:
        self._content = content
        self.held = _with_powers(content, [entry])
        verbs = verbs_in(_lines(self.held))
        self.applied = [it for it in verbs if it.purpose == "condition"]
        self.calls_a_verb = any(it.purpose == "unknown" for it in verbs)
        borne = _with_powers(
            content, known(content.conditions, sorted(it.id for it in self.applied))
        )
        self.own, self.lent = (
            [guard for it in each for guard in _guards(it.effect)] for each in (self.held, borne)
        )
        self.grants, self.lent_grants = _grants(self.held), _grants(borne)
        lines = _lines([*self.held, *borne])
        self.is_a_reaction = any(line.optional for line in lines)
        self.answers_spells = any(line.moment is CAST for line in lines)
        tests = (it for it in tree.walk(lines) if isinstance(it, tree.Test))
        self.wants_its_like = any(
            isinstance(it.subject, tree.Member) and it.id == entry.id for it in tests
        )
        # Whether it takes more than two to show what it does.
        self.minds_others = any(line.watches == "ally" for line in lines) or any(
            isinstance(it, tree.Member) for it in tree.walk(lines)
        )

    def in_a_duel(self, guards: list[Guard], weapon: Weapon, defence: Skill) -> int:
        """How many of these passive guards may hold when both fight with that weapon."""
        skill = self._content.skills.get(weapon.skill) or self._content.schools[weapon.skill]
        tags = (*weapon.tags, *self._content.damage[weapon.damage].tags)
        blow = {"damage": {("is", weapon.damage), *(("has", tag) for tag in tags)}}
        incoming = {"incoming": {("is", weapon.id), *(("has", tag) for tag in weapon.tags)}}
        attacking = _rolling("attack", skill) | blow | incoming
        defending = _rolling("defence", defence) | incoming
        return sum(
            guard.may_hold(attacking) or (guard.is_of_rolls and guard.may_hold(defending))
            for guard in guards
            if guard.moment is not USE and guard.moment.in_fights
        )

    def checked_skills(
        self, guards: list[Guard], grants: list[Grants], skills: list[Skill]
    ) -> list[Skill]:
        """One skill for each guard on checks and each granted die, and every one that is named."""
        found = dict.fromkeys(it for it in skills if any(it.id in each.skills for each in grants))
        for die in (id for each in grants for id in each.characteristics):
            found |= dict.fromkeys([it for it in skills if it.characteristic == die][:1])
        for guard in guards:
            if guard.is_of_rolls:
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


def _with_powers(content: Content, entries: Iterable[EffectEntry]) -> list[EffectEntry]:
    found = list(entries)
    for entry in found:
        granted = known(content.powers, (id for it in _grants([entry]) for id in it.powers))
        found += [it for it in granted if it not in found]
    return found


def _grants(entries: Iterable[EffectEntry]) -> list[Grants]:
    return list(filter(None, map(grants_of, entries)))


def _lines(entries: Iterable[EffectEntry]) -> tuple[Line, ...]:
    return tuple(line for it in entries if it.effect for line in it.effect.program.tree)


def _rolling(roll: str, skill: Skill) -> Facts:
    return {
        "roll": {("is", roll)},
        "skill": {("is", skill.id), *(("has", tag) for tag in skill.tags)},
        "characteristic": {("is", skill.characteristic)},
    }


def _guards(effect: Effect | None) -> Iterator[Guard]:
    for line in effect.program.tree if effect else ():
        outer = () if line.condition is None else (line.condition,)
        yield Guard(line.moment, outer, line.watches == "ally")
        for node in tree.walk(line.actions):
            if isinstance(node, Branch):
                yield Guard(line.moment, (*outer, node.condition), line.watches == "ally")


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
