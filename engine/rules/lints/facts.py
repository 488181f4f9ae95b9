"""Tests and numbers that cannot be what their author expects, at the moment when they are read."""

from collections.abc import Iterator

from dplus.base import limits
from dplus.base.i18n import Text, _
from dplus.effects import tree
from dplus.effects.tree import Expression
from dplus.packs.schema.entries import Condition, Counter, Spell, Weapon
from dplus.rules.lints.cases import Cases, fact_in, narrowed, needs_its_weapon
from dplus.rules.lints.logic import (
    BEFORE,
    DAMAGE,
    MARGIN,
    NATURAL,
    atoms,
    fails,
    near_constants,
    reads,
    value_of,
)
from dplus.rules.lints.spots import Findings, Reading, Spot

_STANDING = ("turn start", "turn end", "fight start", "fight end")
_NO_TURN = _(
    "This line does not run for the fallen. To keep someone in play, write on down, with a heal "
    "and a condition that prevents action."
)
_NOT_IN_GROUPS = _(
    "A group holds only those who stand. To reach the fallen, use target, on ally down or "
    "on enemy down."
)


def weapon_on_defence(effect: Reading) -> Findings:
    """A line that names the skill is about parrying, and so is a weapon's own."""
    dodge = str(effect.content.rules["default_defence"])

    def is_defence(cases: Cases) -> bool:
        return bool(cases) and all(it.roll == "defence" or it.skill == dodge for it in cases)

    for node, spot in effect.parts if not isinstance(effect.entry, Weapon) else ():
        top = spot.at.top
        if fact_in(node) != "weapon" or top.trigger not in ("roll", "rolled"):
            continue
        skills = (it for it, at in effect.parts if at.at.top is top and fact_in(it) == "skill")
        if any(it != tree.Test("skill", "is", "skills", dodge) for it in skills):
            continue
        asked = (cases for it, cases in _asked(effect, spot.written, spot.at.cases) if it is node)
        reached = [it.at.cases for _verb, it in effect.verbs if it.at.top is top]
        armed = (cases for cases in reached if all(it.weapon for it in cases))
        anywhere = frozenset().union(*reached)
        if any(map(is_defence, (spot.at.cases, anywhere, *asked, *armed))):
            message = _(
                "On a defence, weapon is the defender’s own, and there is none on a dodge. For "
                "the attacker’s, write {test}. For a parry, test its skill too.",
                test=_spelt(node, "incoming"),
            )
            yield spot.line, message


def never_true(effect: Reading) -> Findings:
    for spot in effect.spots:
        for test, cases in _asked(effect, spot.written, spot.at.cases):
            if cases and fact_in(test) and not narrowed(effect.content, cases, test):
                remedy = _why_not(effect, spot, test, cases)
                message = _("“{test}” never holds here. {remedy}", test=_spelt(test), remedy=remedy)
                yield spot.line, message


def field_of_nothing(effect: Reading) -> Findings:
    """An amount that would count with a field at 0, where there may be no entry to have it."""
    for _verb, spot in effect.verbs:
        fields = [it for it in tree.walk(spot.value) if isinstance(it, tree.Detail) and fact_in(it)]
        if not (fields and value_of(spot.value, dict.fromkeys(fields, 0))):
            continue
        field, cases = fields[0], spot.at.cases
        is_tested = any(fact_in(it) == field.of for it in tree.walk(spot.at.tests))
        if not is_tested and narrowed(effect.content, cases, field) not in (cases, frozenset()):
            message = _(
                "Where there is no {fact}, {field} is not 0: this whole action does nothing. Write "
                "the part that always counts as an action of its own, or first test the kind of "
                "roll.",
                fact=str(field.of),
                field=_spelt(field),
            )
            yield spot.line, message


def fallen_unseen(effect: Reading) -> Findings:
    """Groups hold those who stand, and only they have turns or watch others."""
    for spot in effect.spots:
        top, counted = spot.at.top, (it for it in tree.walk(spot.written) if type(it) is tree.Count)
        tests: list[tuple[tree.Party, Expression]] = [(it.who, it.test) for it in counted]
        # An earlier action may have felled them.
        if not spot.at.earlier:
            tests += [(spot.at.member, spot.written)] if spot.at.member else []
            tests += [("self", spot.written)] if top.watches or top.trigger in _STANDING else []
        for who, test in tests:
            life = tree.Field(who, "pools", "life")
            lives = [it for it in (1, limits.NUMBER, *near_constants(test)) if it > 0]
            claims = (it for it in atoms(test) if reads(it.test, life))
            if any(all(fails(claim, {life: it}) for it in lives) for claim in claims):
                yield spot.line, _NO_TURN if who == "self" else _NOT_IN_GROUPS


def _asked(effect: Reading, test: Expression, cases: Cases) -> Iterator[tuple[Expression, Cases]]:
    """The parts that it wants true or needs, each with what the parts before it have left."""
    if isinstance(test, tree.Logic):
        for operand in test.operands:
            yield from _asked(effect, operand, cases)
            if test.operator == "and":
                cases = narrowed(effect.content, cases, operand)
    elif isinstance(test, tree.Test):
        yield test, cases
    elif not isinstance(test, tree.Not):
        yield from ((it, cases) for it in tree.walk(test) if isinstance(it, tree.Detail))


def _why_not(effect: Reading, spot: Spot, test: Expression, cases: Cases) -> Text:
    fact, top, rolls = fact_in(test), spot.at.top, {it.roll for it in cases}
    if fact == "incoming" and rolls == {"attack"} and top.trigger in ("roll", "rolled"):
        return _("On an attack roll, write {test}.", test=_spelt(test, "weapon"))
    if fact == "spell" and rolls == {"defence"}:
        return _("A defence does not know the spell. Test it on enemy roll, or on hurt.")
    if fact == "outcome" and isinstance(effect.entry, Spell) and not spot.at.guards:
        return _(
            "A spell’s lines run only if it succeeds. For a failure, use on rolled in a power."
        )
    if fact == "outcome" and top.trigger != "rolled" and not spot.at.guards:
        return _("A hit is a success, and a miss a failure. For any outcome, use on rolled.")
    if fact == "outcome" and isinstance(test, tree.Test) and spot.at.guards:
        return _("success includes brilliant, and failure critical_failure. Test the rarer first.")
    if fact in ("roll", "skill", "spell", "weapon") and needs_its_weapon(effect.entry, top):
        return _(
            "A weapon’s lines run only for what is done with it. For other rolls, put the line "
            "in an item."
        )
    return _("The trigger or another test rules it out. Join the two with or, or remove one.")


def _spelt(node: object, subject: str | None = None) -> str:
    if isinstance(node, tree.Detail):
        return f"{subject or node.of}.{node.field}"
    assert isinstance(node, tree.Test)
    return f"{subject or node.subject} {node.verb} {node.id}"


def no_margin(effect: Reading) -> Findings:
    for node, spot in effect.parts:
        if node != MARGIN:
            continue
        cases = spot.at.cases
        if isinstance(spot.value, tree.Logic) and spot.value.operator == "and":
            cases = narrowed(effect.content, cases, spot.value)
        if cases and not any(it.has_margin for it in cases):
            yield spot.line, _("margin is always 0 here. {remedy}", remedy=_margin(spot, cases))


def _margin(spot: Spot, cases: Cases) -> Text:
    trigger = spot.at.top.trigger
    if trigger == "rolled":
        return _("A failed roll has none. For how far an attack fell short, use on miss.")
    if trigger == "roll" and {it.roll for it in cases} == {"defence"}:
        return _("The roll is not judged yet. For a defence that wins, use on defended.")
    if trigger in ("roll", "cast"):
        return _("The roll is not judged yet. Use on rolled, or for an attack, on hit or on miss.")
    if trigger:
        return _("Use it in a spell, or on rolled, on hit, on miss or on defended.")
    return _(
        "Only a spell is rolled for. Make it one, or call for a roll: {example}",
        example="if self passes athletics vs 7 { }",
    )


def out_of_range(effect: Reading) -> Findings:
    """A comparison that its number can never satisfy."""
    for spot in effect.spots:
        for claim in atoms(spot.written):
            if not (claim.truth and isinstance(test := claim.test, tree.Compare)):
                continue
            leaf = test.right if isinstance(test.left, int) else test.left
            if known := _range(effect, spot, leaf):
                name, low, high = known
                values = (it for it in (low, high, *near_constants(test)) if low <= it <= high)
                if all(fails(claim, {leaf: it}) for it in values):
                    yield spot.line, _beyond(name, low, high)


def _range(effect: Reading, spot: Spot, leaf: Expression) -> tuple[str, int, int] | None:
    if isinstance(leaf, tree.Field) and leaf.section == "counters":
        maximum = effect.content.counters[leaf.id].maximum
        return leaf.id, 0, limits.NUMBER if maximum is None else maximum
    if leaf == DAMAGE and spot.at.top.trigger in ("dealt", "wounded"):
        return "damage", 1, limits.NUMBER
    if leaf == NATURAL:
        return "natural", 1, limits.NUMBER
    if isinstance(leaf, tree.Field) and (leaf.section, leaf.id) == ("pools", "will"):
        return "will", 0, limits.NUMBER
    return ("margin", 0, limits.NUMBER) if leaf == MARGIN else None


def _beyond(name: str, low: int, high: int) -> Text:
    if name == "margin":
        return _("margin is never below 0. For a failure, use on miss, or test outcome is failure.")
    if high == limits.NUMBER:
        return _(
            "{name} is never below {low} here, so this never holds. Compare it with {low} or more.",
            name=name,
            low=low,
        )
    return _(
        "{name} stays from 0 to {high}, so this never holds. Compare it with a value in between.",
        name=name,
        high=high,
    )


def before_of_another(effect: Reading) -> Findings:
    entry = effect.entry
    own = tree.Field("self", "counters", entry.id)
    for spot in effect.spots if isinstance(entry, Counter) else ():
        around = (spot.value, spot.at.tests)
        if reads(spot.written, BEFORE) and not reads(around, own):
            for pair in _pairs(spot.value):
                others = [it for it in pair if isinstance(it, tree.Field) and _moves(it)]
                if others and BEFORE in pair:
                    message = _(
                        "before is the former value of {counter}, not of {other}. Compare it with "
                        "self.{counter}, or move the line to what it should follow.",
                        counter=entry.id,
                        other=others[0].id,
                    )
                    yield spot.line, message


def _moves(field: tree.Field) -> bool:
    return field.section == "counters" or field.id in ("life", "will")


def _pairs(node: Expression) -> Iterator[tuple[Expression, ...]]:
    for it in tree.walk(node):
        if isinstance(it, tree.Compare):
            yield it.left, it.right
        elif isinstance(it, tree.Chain):
            yield it.operands


def gone_at_its_end(effect: Reading) -> Findings:
    for spot in effect.spots if isinstance(effect.entry, Condition) else ():
        for test, truth in atoms(spot.written) if spot.at.top.trigger == "end" else ():
            if truth and isinstance(test, tree.Test) and test[::3] == ("self", effect.entry.id):
                message = _(
                    "On end, {id} is already gone, so this never holds. Remove the test: source "
                    "still says who applied it.",
                    id=test.id,
                )
                yield spot.line, message
