"""The facts that can go together as a line runs, and which of them a test leaves possible."""

from collections.abc import Collection
from typing import Any, NamedTuple

from dplus.effects import tree, triggers
from dplus.effects.program import Line
from dplus.effects.triggers import FACTS
from dplus.packs.content import Content
from dplus.packs.schema.entries import Entry, Spell, Weapon

ANY = "*"
# Past this many, a test is taken to rule nothing out.
_MOST_CASES = 64


class Case(NamedTuple):
    """Each fact is an id, `ANY`, or None where there is none."""

    roll: str | None = None
    skill: str | None = ANY
    characteristic: str | None = ANY
    weapon: str | None = None
    incoming: str | None = None
    spell: str | None = None
    damage: str | None = ANY
    outcome: str | None = None
    has_margin: bool = False


Cases = frozenset[Case]

_WON, _LOST = ("success", "brilliant"), ("failure", "critical_failure")
_ATTACK, _CAST = Case("attack", weapon=ANY), Case("cast", spell=ANY)
_DEFENCES = [Case("defence", weapon=own, incoming=it) for own in (None, ANY) for it in (None, ANY)]
_ROLLS = (Case("check"), _ATTACK, _CAST, *_DEFENCES)


def _judged(outcomes: tuple[str, ...], *cases: Case, has_margin: bool = True) -> Cases:
    return frozenset(
        it._replace(outcome=outcome, has_margin=has_margin) for it in cases for outcome in outcomes
    )


def judged_again(cases: Collection[Case]) -> Cases:
    return _judged(_WON, *cases) | _judged(_LOST, *cases, has_margin=False)


# That of the `damage` verb, outside a spell.
PLAIN_DAMAGE = Case(has_margin=True)
_DEALT = _judged(_WON, _ATTACK, _CAST) | {PLAIN_DAMAGE}
_TAKEN = frozenset(it._replace(incoming=it.weapon) for it in _DEALT)
_BY_TRIGGER = {
    triggers.ROLL.word: frozenset(_ROLLS),
    triggers.ROLLED.word: judged_again(_ROLLS),
    triggers.CAST.word: frozenset({_CAST}),
    triggers.HIT.word: _judged(_WON, _ATTACK),
    triggers.MISS.word: _judged(_LOST, _ATTACK),
    triggers.DEFENDED.word: frozenset({Case(incoming=ANY, has_margin=True)}),
    triggers.HURT.word: _TAKEN,
    triggers.DEALT.word: _DEALT,
    triggers.WOUNDED.word: _TAKEN,
    triggers.HEALED.word: frozenset({Case(), Case(spell=ANY)}),
}
_WITH_THE_WEAPON = ("roll", "rolled", "hit", "miss", "dealt")


def needs_its_weapon(entry: Entry, line: Line) -> bool:
    """Whether the line runs only for what is done with the weapon that it is on."""
    return isinstance(entry, Weapon) and not line.watches and line.trigger in _WITH_THE_WEAPON


def cases_of(entry: Entry, line: Line) -> Cases:
    if isinstance(entry, Spell):
        return _judged(_WON, Case("cast", entry.school, spell=entry.id))
    if (cases := _BY_TRIGGER.get(line.trigger or "")) is None:
        facts: dict[str, Any] = {it: ANY for it in line.moment.knows if it in FACTS}
        return frozenset({Case(**facts)})
    if isinstance(entry, Weapon) and needs_its_weapon(entry, line):
        armed = (it for it in cases if it.weapon)
        return frozenset(it._replace(weapon=entry.id, skill=entry.skill) for it in armed)
    return cases


def fact_in(node: object) -> str | None:
    """The fact that a test or a field is about."""
    if isinstance(node, tree.Test | tree.Detail) and node[0] in FACTS:
        return str(node[0])
    return None


def narrowed(content: Content, cases: Cases, test: tree.Expression, truth: bool = True) -> Cases:
    """Those in which the test can be so."""
    if isinstance(test, tree.Not):
        return narrowed(content, cases, test.operand, not truth)
    if isinstance(test, tree.Logic):
        if (test.operator == "and") == truth:
            for operand in test.operands:
                cases = narrowed(content, cases, operand, truth)
            return cases
        either = frozenset().union(*(narrowed(content, cases, it, truth) for it in test.operands))
        return either if len(either) <= _MOST_CASES else cases
    if (fact := fact_in(test)) is None:
        return cases
    if not isinstance(test, tree.Test):
        return frozenset(it for it in cases if getattr(it, fact) or not truth)
    left = (it for it in cases if _verdict(content, getattr(it, fact), test) in (truth, None))
    if truth and test.verb == "is":
        return frozenset(
            it._replace(**{fact: test.id}) if getattr(it, fact) == ANY else it  # type: ignore[arg-type]
            for it in left
        )
    return frozenset(left)


def _verdict(content: Content, id: str | None, test: tree.Test) -> bool | None:
    if id is None or id == ANY:
        return None if id else False
    fact = FACTS[str(test.subject)]
    if test.verb == "is":
        return id in (test.id, fact.includes.get(test.id))
    # Damage has more tags than its class.
    entry = content.section(fact.section).get(id) if test.subject != "damage" else None
    return test.id in entry.tags if entry else None
