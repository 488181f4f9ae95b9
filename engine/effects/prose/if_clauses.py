"""Tests in words: "the target is at half life or less"."""

from itertools import groupby

from dplus.base.i18n import Text, _, filled
from dplus.dice.pool import Pool
from dplus.effects import tree
from dplus.effects.prose.numbers import NumberPhrases
from dplus.effects.prose.people import several
from dplus.effects.prose.words import any_of, capitalised, set_off
from dplus.effects.triggers import FACTS

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def alternatives(node: tree.Expression) -> list[tree.Test]:
    """The tests of `skill is a or roll is b`, or of a single test. Empty for anything else."""
    is_either = isinstance(node, tree.Logic) and node.operator == "or"
    options = node.operands if isinstance(node, tree.Logic) and is_either else (node,)
    tests = [option for option in options if isinstance(option, tree.Test)]
    return tests if len(tests) == len(options) else []


def alike(node: tree.Expression) -> list[tree.Test]:
    """Its alternatives, if they all ask one thing: `skill is a or skill is b`."""
    tests = alternatives(node)
    return tests if len(set(map(_asks, tests))) == 1 else []


def unnegated(node: tree.Expression) -> tuple[bool, tree.Expression]:
    """False if it is a negation, and the test under all its `not`."""
    holds = True
    while isinstance(node, tree.Not):
        holds, node = not holds, node.operand
    return holds, node


def _asks(test: tree.Test) -> tuple[object, str]:
    return test.subject, test.verb


def _clauses(clauses: list[str], *, both: bool) -> str:
    """French repeats its "si" before the last one."""
    first, last = ", ".join(clauses[:-1]), clauses[-1]
    if both:
        return str(_("{tests} and {test}", tests=first, test=last))
    return str(_("{tests} or {test}", tests=first, test=last))


class TestPhrases(NumberPhrases):
    # Set once the sentence has named the damage, so that a test can call it "it".
    has_named_damage = False

    def value(self, node: tree.Expression) -> str:
        if isinstance(node, bool):
            return str(_("true") if node else _("false"))
        if isinstance(node, tree.Question | tree.Not | tree.Logic):
            return str(_("whether {test}", test=self.test(node)))
        return super().value(node)

    def test(self, node: tree.Expression, holds: bool = True) -> str:
        """A clause that says that the test holds, or that it does not."""
        if tests := alike(node):
            return str(self._alike(tests, holds))
        match node:
            case tree.Not():
                return self.test(node.operand, not holds)
            case tree.Logic():
                clauses = [self._grouped(operand, holds) for operand in node.operands]
                if tests := alternatives(node):
                    clauses = [
                        str(self._alike(list(run), holds)) for _ask, run in groupby(tests, _asks)
                    ]
                return _clauses(clauses, both=(node.operator == "and") == holds)
            case tree.Compare():
                return str(self._comparison(node if holds else _opposite(node)))
            case tree.Same():
                return str(self._same(node, holds))
            case tree.Passes() | tree.Beats():
                return str(self._roll(node, holds))
            case tree.Detail():
                what = _("the {name} property", name=set_off(self.name("fields", node.field)))
                return str(self._has(node.of, what, holds))
            case tree.Option():
                return self.test(self.lexicon.option(*node), holds)
            case bool():
                return str(_("anything happens") if node == holds else _("the impossible happens"))
        clause = self.value(node)
        if isinstance(node, tree.Variable):
            clause = str(_("{letter} is true", letter=clause))
        return clause if holds else str(_("it is not the case that {test}", test=clause))

    def _grouped(self, node: tree.Expression, holds: bool) -> str:
        inner, clause = unnegated(node)[1], self.test(node, holds)
        return f"({clause})" if isinstance(inner, tree.Logic) and not alike(inner) else clause

    def _alike(self, tests: list[tree.Test], holds: bool) -> Text:
        subject = tests[0].subject
        what = any_of([str(self._object(test)) for test in tests])
        if not isinstance(subject, str) or subject not in FACTS:
            return self._has(subject, what, holds)
        if subject == "damage" and tests[0].verb == "has":
            return self._damage_kind(what, holds)
        if tests[0].verb == "has":
            what = str(_("of the {tags} kind", tags=what))
        thing = FACTS[subject].noun
        if holds:
            return _("{thing} is {what}", thing=thing, what=what)
        return _("{thing} is not {what}", thing=thing, what=what)

    def _has(self, who: object, what: Text, holds: bool) -> Text:
        you, other = _("you have {what}"), _("{who} has {what}")
        if not holds:
            you, other = _("you do not have {what}"), _("{who} does not have {what}")
        if who in FACTS:
            return filled(other, who=self.thing(who), what=what)
        return self.about(who, you, other, what=what)

    def _same(self, node: tree.Same, holds: bool) -> Text:
        who, other = reversed(node) if node.other == "self" else node
        you, they = _("you are {person}"), _("{who} is {person}")
        if not holds:
            you, they = _("you are not {person}"), _("{who} is not {person}")
        return self.about(who, you, they, person=self.noun(other))

    def _roll(self, node: tree.Passes | tree.Beats, holds: bool) -> Text:
        you, other = _("you succeed at {roll}"), _("{who} succeeds at {roll}")
        if not holds:
            you, other = _("you fail {roll}"), _("{who} fails {roll}")
        return self.about(node.who, you, other, roll=self.roll(node))

    def roll(self, node: tree.Passes | tree.Beats) -> Text:
        """Such as "a Dodge roll against 7"."""
        skill = self._skill(node.skill)
        if isinstance(node, tree.Passes):
            against = self.value(node.difficulty)
        else:
            theirs = _("{skill} roll", skill=self._skill(node.their_skill))
            against = str(self.owned(node.other, theirs))
        roll = _("an {skill} roll against {obstacle}", skill=skill, obstacle=against)
        if skill[:1].lower() not in "aeio":
            roll = _("a {skill} roll against {obstacle}", skill=skill, obstacle=against)
        return roll

    def _skill(self, skill: tree.Reference) -> str:
        return capitalised(self.name(*skill))

    def counted(self, node: tree.Count, count: int) -> Text:
        if node.test is True:
            return super().counted(node, count)
        people = several(node.who.group, count)
        holds, test = unnegated(node.test)
        if (tests := alike(test)) and tests[0].subject == node.who:
            what = any_of([str(self._object(it)) for it in tests])
            if holds:
                return _("{people} with {what}", people=people, what=what)
            return _("{people} without {what}", people=people, what=what)
        if (level := self.pool_level(node.test)) and level[0] == node.who:
            return f"{people} {level[1]}"
        return _("{people} (counting one if {test})", people=people, test=self.test(node.test))

    def _damage_kind(self, tags: str, holds: bool) -> Text:
        if self.has_named_damage:
            return _("it is {tags}", tags=tags) if holds else _("it is not {tags}", tags=tags)
        if holds:
            return _("the damage is {tags}", tags=tags)
        return _("the damage is not {tags}", tags=tags)

    def _object(self, test: tree.Test) -> Text:
        if isinstance(test.subject, str) and (fact := FACTS.get(test.subject)):
            return fact.choices[test.id] if fact.choices else self.name(test.section, test.id)
        if test.by:
            you, other = _("the {name} condition from you"), _("the {name} condition from {who}")
            return self.toward(test.by, you, other, name=set_off(self.name("conditions", test.id)))
        return self.entry(test.section, test.id)

    def entry(self, section: str, id: str) -> Text:
        """With the noun that gives French its article."""
        name = set_off(self.name(section, id))
        return {
            "conditions": _("the {name} condition", name=name),
            "powers": _("the {name} power", name=name),
            "skills": _("the {name} skill", name=name),
            "items": _("the {name} item", name=name),
            "weapons": _("the {name} weapon", name=name),
        }.get(section, _("the {name} trait", name=name))

    def _comparison(self, node: tree.Compare) -> Text:
        if found := self.pool_level(node):
            who, level = found
            return self.about(who, _("you are {level}"), _("{who} is {level}"), level=level)
        match node:
            case tree.Compare(tree.Field("self", "counters", id), ">", 0) | tree.Compare(
                tree.Field("self", "counters", id), ">=", 1
            ):
                return _("you have any {counter} left", counter=self.name("counters", id))
            case tree.Compare(tree.Field("self", "counters", id), "==" | "<=", 0):
                return _("you have no {counter} left", counter=self.name("counters", id))
        left, right = self.value(node.left), self.value(node.right)
        if isinstance(node.left, Pool) and not node.left.keep:
            left = str(_("a roll of {dice}", dice=left))
        return {
            "==": _("{left} is exactly {right}", left=left, right=right),
            "!=": _("{left} is other than {right}", left=left, right=right),
            "<": _("{left} is less than {right}", left=left, right=right),
            "<=": _("{left} is at most {right}", left=left, right=right),
            ">": _("{left} is more than {right}", left=left, right=right),
            ">=": _("{left} is at least {right}", left=left, right=right),
        }[node.operator]

    def pool_level(self, node: tree.Expression) -> tuple[tree.Party, Text] | None:
        """Who, and "at half life or less", if the test weighs a pool against its maximum."""
        match node:
            case (
                tree.Compare(tree.Chain((now, int(parts)), "*"), sign, most)
                | tree.Compare(tree.Chain((int(parts), now), "*"), sign, most)
                # Rounding makes the other comparisons differ from what the words would say.
                | tree.Compare(now, "<=" | ">" as sign, tree.Chain((most, int(parts)), "/"))
            ):
                pass
            case tree.Compare(now, sign, most):
                parts = 1
            case _:
                return None
        if not (isinstance(now, tree.Field) and most == (now.who, "pools", f"max_{now.id}")):
            return None
        level = _level(self.name("terms", now.id), parts, sign)
        return (now.who, level) if level else None


def _opposite(node: tree.Compare) -> tree.Compare:
    return node._replace(operator=_OPPOSITES[node.operator])


def _level(pool: str, parts: int, sign: str) -> Text | None:
    if parts == 1:
        full, below = _("at full {pool}", pool=pool), _("below full {pool}", pool=pool)
        return {"==": full, ">=": full, "<": below, "!=": below}.get(sign)
    share = {
        2: _("half {pool}", pool=pool),
        3: _("one-third {pool}", pool=pool),
        4: _("one-quarter {pool}", pool=pool),
    }.get(parts)
    if share is None:
        return None
    return {
        "<=": _("at {share} or less", share=share),
        "<": _("below {share}", share=share),
        ">": _("above {share}", share=share),
        ">=": _("at {share} or more", share=share),
    }.get(sign)
