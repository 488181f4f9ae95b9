"""Tests in words: "the target is at half life or less"."""

from functools import reduce
from itertools import groupby

from dplus.base.i18n import Text, _, filled
from dplus.effects import tree
from dplus.effects.prose import comparisons
from dplus.effects.prose.numbers import NumberPhrases
from dplus.effects.prose.people import several
from dplus.effects.prose.words import all_of, any_of, capitalised, set_off
from dplus.effects.triggers import FACTS


def alternatives(node: tree.Expression) -> list[tree.Test]:
    """The tests of `skill is a or roll is b`, or of a single test. Empty for anything else."""
    options = tree.operands_of(node, "or")
    tests = [option for option in options if isinstance(option, tree.Test)]
    return tests if len(tests) == len(options) else []


def take(tests: list[tree.Expression], *subjects: str, verb: str = "") -> list[tree.Test]:
    """The alternatives of the first test that is only about these. It leaves the list."""
    for at, test in enumerate(tests):
        options = alternatives(test)
        if options and all(it.subject in subjects and verb in ("", it.verb) for it in options):
            del tests[at]
            return options
    return []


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


def _takes_an(word: str) -> bool:
    return word[:1].lower() in "aeio" or word[:2].lower() == "un"


def _clauses(clauses: list[str], *, both: bool) -> str:
    """French repeats its "si" before each one."""
    *others, last = clauses
    if not others:
        return last
    first = reduce(lambda ones, it: str(_("{tests}, {test}", tests=ones, test=it)), others)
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
                return self._logic(node, holds)
            case tree.Compare():
                node = comparisons.upright(node if holds else comparisons.opposite(node))
                if held := self._possession(node):
                    return str(self._has(*held, holds=True))
                return str(comparisons.comparison(self, node))
            case tree.Same():
                return str(self._same(node, holds))
            case tree.Passes() | tree.Beats():
                return str(self._roll(node, holds))
            case tree.Detail():
                what = _("the {name} property", name=set_off(self.name("fields", node.field)))
                return str(self._has(node.of, what, holds))
            case bool():
                return str(_("anything happens") if node == holds else _("the impossible happens"))
        clause = self.value(node)
        if isinstance(node, tree.Variable):
            clause = str(_("{letter} is true", letter=clause))
        return clause if holds else str(_("it is not the case that {test}", test=clause))

    def _logic(self, node: tree.Logic, holds: bool) -> str:
        for who in tree.parties_in(node) if holds else ():
            if what := self.belongings(who, node):
                return str(self._has(who, what, holds))
        operands, clauses = list(node.operands), []
        if holds and node.operator == "and" and (crossed := comparisons.crossing(self, operands)):
            clauses = [str(crossed[0])]
            operands = [it for at, it in enumerate(operands) if at not in crossed[1]]
        if tests := alternatives(node):
            clauses = [str(self._alike(list(run), holds)) for _ask, run in groupby(tests, _asks)]
        else:
            clauses += [self._grouped(it, holds) for it in operands]
        return _clauses(clauses, both=(node.operator == "and") == holds)

    def belongings(self, who: tree.Party, node: tree.Expression) -> str:
        """What the test asks them to have, or nothing if it asks anything else."""
        if isinstance(node, tree.Logic):
            parts = [self.belongings(who, it) for it in node.operands]
            if not all(parts):
                return ""
            pairs = zip(node.operands, parts, strict=True)
            parts = [f"({words})" if isinstance(it, tree.Logic) else words for it, words in pairs]
            return (all_of if node.operator == "and" else any_of)(parts)
        held = self._possession(node)
        return str(held[1]) if held and held[0] == who else ""

    def _possession(self, node: tree.Expression) -> tuple[object, Text] | None:
        if isinstance(node, tree.Compare):
            return comparisons.possession(self, comparisons.upright(node))
        is_held = isinstance(node, tree.Test) and node.subject not in FACTS
        return (
            (node.subject, self.complement(node))
            if isinstance(node, tree.Test) and is_held
            else None
        )

    def _grouped(self, node: tree.Expression, holds: bool) -> str:
        inner, clause = unnegated(node)[1], self.test(node, holds)
        return f"({clause})" if isinstance(inner, tree.Logic) and not alike(inner) else clause

    def _alike(self, tests: list[tree.Test], holds: bool) -> Text:
        subject = tests[0].subject
        what = any_of([str(self.complement(test)) for test in tests])
        if not isinstance(subject, str) or subject not in FACTS:
            return self._has(subject, what, holds)
        if subject == "damage" and tests[0].verb == "has":
            return self._damage_kind(what, holds)
        if tests[0].verb == "has":
            what = str(self.one_with(subject, what))
        elif subject == "roll" and "damage" in self.trigger.knows:
            return self._origin(tests, holds)
        thing = FACTS[subject].noun
        if holds:
            return _("{thing} is {what}", thing=thing, what=what)
        return _("{thing} is not {what}", thing=thing, what=what)

    def one_with(self, fact: str, tags: str) -> Text:
        """Such as "a ranged weapon"."""
        a, an = {
            "spell": (_("a {tags} spell"), _("an {tags} spell")),
            "skill": (_("a {tags} skill"), _("an {tags} skill")),
        }.get(fact, (_("a {tags} weapon"), _("an {tags} weapon")))
        return filled(an if _takes_an(tags) else a, tags=tags)

    def _origin(self, tests: list[tree.Test], holds: bool) -> Text:
        causes = (_("a spell") if it.id == "cast" else self.complement(it) for it in tests)
        what = any_of(list(map(str, causes)))
        if self.has_named_damage:
            if holds:
                return _("it comes from {what}", what=what)
            return _("it does not come from {what}", what=what)
        if holds:
            return _("the damage comes from {what}", what=what)
        return _("the damage does not come from {what}", what=what)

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
        elif node.skill == node.their_skill:
            return _(
                "an opposed {skill} roll against {who}", skill=skill, who=self.noun(node.other)
            )
        else:
            theirs = _("{skill} roll", skill=self._skill(node.their_skill))
            against = str(self.owned(node.other, theirs))
        roll = _("an {skill} roll against {obstacle}", skill=skill, obstacle=against)
        if not _takes_an(skill):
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
            what = any_of([str(self.complement(it)) for it in tests])
            if holds:
                return _("{people} with {what}", people=people, what=what)
            return _("{people} without {what}", people=people, what=what)
        if what := self.belongings(node.who, node.test):
            return _("{people} with {what}", people=people, what=what)
        if (level := comparisons.pool_level(self, node.test)) and level[0] == node.who:
            return f"{people} {level[1]}"
        # "That ally" may be someone else.
        with self.speaking_of(node.who), self.calling(node.who, self.pronoun(node.who)):
            return _("{people} (counting one if {test})", people=people, test=self.test(node.test))

    def _damage_kind(self, tags: str, holds: bool) -> Text:
        if self.has_named_damage:
            return _("it is {tags}", tags=tags) if holds else _("it is not {tags}", tags=tags)
        if holds:
            return _("the damage is {tags}", tags=tags)
        return _("the damage is not {tags}", tags=tags)

    def _rated(self, outcome: str, name: Text) -> Text:
        """A game's own word has no known article. A test of `success` also holds for better."""
        if outcome == "success":
            return _("rated “{outcome}” or better", outcome=name)
        if outcome == "failure" and self.lexicon.reworded("critical_failure"):
            return _("rated “{outcome}” or worse", outcome=name)
        return _("rated “{outcome}”", outcome=name)

    def complement(self, test: tree.Test) -> Text:
        if isinstance(test.subject, str) and (fact := FACTS.get(test.subject)):
            if test.subject == "outcome" and (name := self.lexicon.reworded(test.id)):
                return self._rated(test.id, name)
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
            "answers": _("the {name} background", name=name),
        }.get(section, _("the {name} trait", name=name))
