"""An effect as plain sentences, for players: "+1 to Dodge rolls"."""

from collections.abc import Sequence
from functools import reduce
from itertools import groupby
from typing import Literal

from dplus.base.i18n import LANGUAGES, Localized, Text, _, filled, use_language
from dplus.effects import tree
from dplus.effects.arithmetic import unsigned
from dplus.effects.program import Action, Choice, Each, Let, Line, Once, Program
from dplus.effects.prose.actions import ActionPhrases
from dplus.effects.prose.if_clauses import alternatives
from dplus.effects.prose.lexicon import Lexicon
from dplus.effects.prose.numbers import is_formula, letter
from dplus.effects.prose.people import ANY, EACH
from dplus.effects.prose.words import all_of, any_of, sentence
from dplus.effects.triggers import USE
from dplus.effects.verbs import Adjustment, Verb


def describe(program: Program, lexicon: Lexicon, owner: str = "") -> list[Text]:
    """One text for each top-level line, in every language. `owner` is the id of its entry."""

    def written(line: Line, language: str) -> str:
        # Capitals and elisions depend on the words around them, so nothing can be left lazy.
        with use_language(language):
            return LinePhrases(lexicon, line.moment, line.watches, owner).line(line)

    english, *others = LANGUAGES
    return [
        Localized(written(line, english), tuple((other, written(line, other)) for other in others))
        for line in program.tree
    ]


def describe_test(test: tree.Expression, lexicon: Lexicon) -> Text:
    """A clause that follows "if", in every language."""

    def written(language: str) -> str:
        with use_language(language):
            return LinePhrases(lexicon, USE).test(test)

    english, *others = LANGUAGES
    return Localized(written(english), tuple((other, written(other)) for other in others))


class LinePhrases(ActionPhrases):
    def line(self, line: Line) -> str:
        if line.trigger is None:
            return self._sentences(line.actions)
        tests = _conjuncts(line.condition)
        if line.watches or line.optional:
            opening = self.trigger.opening
            if line.watches:
                opening = filled(self.trigger.watched, who=ANY[line.watches])
            actions = self.actions(line.actions)
            if line.optional:
                actions = str(_("if you so choose, {actions}", actions=actions))
            return sentence(f"{opening}{self._provisos(tests)}, {actions}")
        rolls = self._take_rolls(tests) if self.trigger.during == "roll" else None
        headline = self._headline(line.actions, rolls)
        if headline is None:
            moment = _("on {rolls}", rolls=rolls) if rolls else self.trigger.opening
            return sentence(f"{moment}{self._provisos(tests)}, {self.actions(line.actions)}")
        words, covered = headline
        self.has_named_damage = self.trigger.during == "damage taken"
        first = sentence(f"{words}{self._provisos(tests)}")
        self.has_named_damage = False
        if rest := line.actions[covered:]:
            also = _("each time, {actions}", actions=self.actions(rest))
            return f"{first} {sentence(str(also))}"
        return first

    def _sentences(self, actions: Sequence[Action]) -> str:
        """An "if" ends its sentence, so that what follows plainly happens either way."""
        groups: list[list[Action]] = [[]]
        for action in actions:
            if groups[-1] and isinstance(groups[-1][-1], Choice):
                groups.append([])
            groups[-1].append(action)
        first, *rest = map(self.actions, groups)
        later = [str(_("in any case, {actions}", actions=words)) for words in rest]
        return " ".join(map(sentence, (first, *later)))

    def actions(self, actions: Sequence[Action], nested: bool = False) -> str:
        if not actions:
            return str(_("nothing happens"))
        clauses = []
        for who, group in groupby(actions, _subject):
            run = list(group)
            if who:
                clauses.append(self._befalls(who, [it for it in run if isinstance(it, Verb)]))
                continue
            for action in run:
                # Without parentheses, what follows an "if" would seem to be part of it.
                is_open = isinstance(action, Choice) and (nested or action is not actions[-1])
                clause = str(self._action(action))
                clauses.append(f"({clause})" if is_open else clause)
        if len(actions) > 2 or not all(isinstance(it, Verb) for it in actions):
            return str(_(", then ")).join(clauses)
        return all_of(clauses)

    def _befalls(self, who: tree.Party, run: Sequence[Verb]) -> str:
        """What befalls one party names them once: "the target takes 1 and loses 2"."""
        alike = (list(uses) for _verb, uses in groupby(run, type))
        first, *rest = (str(it) for uses in alike for it in uses[0].together(uses, self))
        subject = self.subject(who)
        return all_of([first, *(clause.removeprefix(f"{subject} ") for clause in rest)])

    def _action(self, node: Action) -> Text:
        if isinstance(node, Verb):
            return node.words(self)
        if isinstance(node, Let):
            value = self.value(node.value)
            return _("let {letter} be {value}", letter=letter(node.slot), value=value)
        if isinstance(node, Once):
            return _(
                "only once, however many targets there are, {actions}",
                actions=self.actions(node.actions, True),
            )
        if isinstance(node, Each):
            each = EACH[node.who.group]
            if all(_subject(it) == node.who for it in node.actions):
                with self.calling(node.who, each):
                    return self.actions(node.actions)
            return _("for {each}, {actions}", each=each, actions=self.actions(node.actions, True))
        clauses = [
            _("if {test}, {actions}", test=self.test(test), actions=self.actions(actions, True))
            for _line, test, actions in node.branches
        ]
        last = [self.actions(node.otherwise, True)] if node.otherwise else []
        return str(_("; otherwise, ")).join([*map(str, clauses), *last])

    def _take_rolls(self, tests: list[tree.Expression]) -> Text | None:
        """Which rolls are meant, as in "Dodge rolls". The test that says so leaves the list."""
        if kinds := _take(tests, "roll"):
            names = {"attack": _("attack"), "defence": _("defence"), "cast": _("casting")}
            named = [str(names[it.id]) for it in kinds if it.id in names]
            rolls = [str(_rolls(named, both=True))] if named else []
            return all_of([str(_("plain checks"))] * (len(named) < len(kinds)) + rolls)
        if options := _take(tests, "skill") or _take(tests, "characteristic"):
            return _rolls([self.name(it.section, it.id) for it in options], both=False)
        return None

    def _headline(self, actions: Sequence[Action], rolls: Text | None) -> tuple[Text, int] | None:
        """The short form of the bonuses that open a line, and how many actions it covers."""
        bonuses = []
        for action in actions:
            if not isinstance(action, Adjustment):
                break
            if self.trigger.during == "damage taken":
                return self._damage_taken(action.amount), 1
            if not is_formula(unsigned(action.amount)[1]):
                break
            bonuses.append(str(action.bonus(self)))
        template = _("{bonus} to {rolls}", rolls=rolls) if rolls else self.trigger.bonus
        if not (bonuses and template):
            return None
        return filled(template, bonus=all_of(bonuses)), len(bonuses)

    def _damage_taken(self, change: tree.Expression) -> Text:
        match unsigned(change):
            case True, tree.Reading("damage"):
                return _("damage taken is ignored")
            case False, tree.Reading("damage"):
                return _("damage taken is doubled")
            case True, tree.Chain((tree.Reading("damage"), 2), "/"):
                return _("damage taken is halved (rounded up)")
            case (False, tree.Chain((tree.Negative(tree.Reading("damage")), 2), "/")) | (
                True,
                tree.Chain(
                    (tree.Reading("damage"), tree.Chain((tree.Reading("damage"), 2), "/")), "-"
                ),
            ):
                return _("damage taken is halved (rounded down)")
            case True, tree.Chain((tree.Reading("damage"), int(left)), "-"):
                return _("damage taken is reduced to {amount}", amount=left)
            case (True, tree.Extreme("min", (tree.Reading("damage"), size))) | (True, size):
                return _("damage taken is reduced by {amount}", amount=self.value(size))
        return _("damage taken is increased by {amount}", amount=self.value(change))

    def _provisos(self, tests: list[tree.Expression]) -> str:
        """What must hold, to follow other words: " while at full life, unless it is fire"."""
        tests = list(tests)
        skills = [
            str(_("any {tag} skill", tag=name)) if it.verb == "has" else name
            for it in sorted(_take(tests, "skill"), key=lambda it: it.verb == "has")
            for name in [self.name(it.section, it.id)]
        ]
        means = str(_(" with {skills}", skills=any_of(skills))) if skills else ""
        words = ""
        needed: list[tree.Expression] = []
        barred: list[tree.Expression] = []
        for test in tests:
            level = self.pool_level(test)
            if level and level[0] == "self" and not words and self.trigger.adjusts == "roll":
                words = str(_(" while {level}", level=level[1]))
            elif isinstance(test, tree.Not):
                barred.append(test.operand)
            else:
                needed.append(test)
        if needed:
            words += str(_(", if {test}", test=self.test(_combined("and", needed))))
        if barred:
            words += str(_(", unless {test}", test=self.test(_combined("or", barred))))
        return means + words


def _take(tests: list[tree.Expression], subject: str) -> list[tree.Test]:
    """The alternatives of the first test that is only about this subject. It leaves the list."""
    for at, test in enumerate(tests):
        options = alternatives(test)
        if options and all(it.subject == subject for it in options):
            del tests[at]
            return options
    return []


def _rolls(names: Sequence[str], *, both: bool) -> Text:
    *others, last = names
    if not others:
        return _("{skills} rolls", skills=last)
    # French repeats its "de" before each name.
    first = reduce(lambda ones, it: str(_("{skills}, {skill}", skills=ones, skill=it)), others)
    if both:
        return _("{skills} and {skill} rolls", skills=first, skill=last)
    return _("{skills} or {skill} rolls", skills=first, skill=last)


def _conjuncts(condition: tree.Expression | None) -> list[tree.Expression]:
    if isinstance(condition, tree.Logic) and condition.operator == "and":
        return list(condition.operands)
    return [] if condition is None else [condition]


def _combined(operator: Literal["and", "or"], tests: list[tree.Expression]) -> tree.Expression:
    return tree.Logic(operator, tuple(tests)) if len(tests) > 1 else tests[0]


def _subject(action: Action) -> tree.Party | None:
    """The party that the action's clause opens with."""
    return action.who if isinstance(action, Verb) and action.opens_with_who else None
