"""An effect as plain sentences, for players: "+1 to Dodge rolls"."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import takewhile
from typing import Literal

from dplus.base.i18n import LANGUAGES, Localized, Text, _, plural, use_language
from dplus.effects import tree
from dplus.effects.program import Program
from dplus.effects.prose_actions import ActionPhrases, unsigned
from dplus.effects.prose_numbers import Namer, is_formula
from dplus.effects.prose_tests import alternatives
from dplus.effects.prose_words import all_of, any_of, sentence


def describe(program: Program, name: Namer, verb_sentence: Callable[[str], Text]) -> list[Text]:
    """One text for each top-level line, in every language.

    `name(section, id)` is asked for pack sections, "terms" and "tags". A school is among "skills".
    """

    def written(line: tree.Line, language: str) -> str:
        # Capitals and elisions depend on the words around them, so nothing can be left lazy.
        with use_language(language):
            return LinePhrases(name, verb_sentence, line.trigger).line(line)

    english, *others = LANGUAGES
    return [
        Localized(written(line, english), tuple((other, written(line, other)) for other in others))
        for line in program.tree
    ]


class LinePhrases(ActionPhrases):
    def line(self, line: tree.Line) -> str:
        if line.trigger is None:
            return self._sentences(line.actions)
        tests = _conjuncts(line.condition)
        rolls = self._take_rolls(tests) if line.trigger == "roll" else _("initiative rolls")
        modifiers = list(takewhile(_is_plain_modifier, line.actions))
        headline = self._headline(modifiers, line.actions, rolls)
        if headline is None:
            opening = f"{self._moment(rolls)}{self._provisos(tests)}"
            return sentence(f"{opening}, {self.actions(line.actions)}")
        words, covered = headline
        self.has_named_damage = line.trigger == "hurt"
        first = sentence(f"{words}{self._provisos(tests)}")
        self.has_named_damage = False
        if rest := line.actions[covered:]:
            also = _("each time, {actions}", actions=self.actions(rest))
            return f"{first} {sentence(str(also))}"
        return first

    def _sentences(self, actions: Sequence[tree.Action]) -> str:
        """An "if" ends its sentence, so that what follows plainly happens either way."""
        groups: list[list[tree.Action]] = [[]]
        for action in actions:
            if groups[-1] and isinstance(groups[-1][-1], tree.Choice):
                groups.append([])
            groups[-1].append(action)
        first, *rest = map(self.actions, groups)
        later = [str(_("in any case, {actions}", actions=words)) for words in rest]
        return " ".join(map(sentence, (first, *later)))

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

    def _headline(
        self, modifiers: Sequence[tree.Action], actions: Sequence[tree.Action], rolls: Text | None
    ) -> tuple[Text, int] | None:
        """The short form of the bonuses that open a line, and how many actions it covers."""
        if self.trigger == "hurt":
            first = actions[0] if actions else None
            return (self._damage_taken(first.amount), 1) if isinstance(first, tree.Add) else None
        if not modifiers:
            return None
        bonus = all_of(list(map(self._bonus, modifiers)))
        words = _("{bonus} to all rolls", bonus=bonus)
        if self.trigger == "hit":
            words = _("{bonus} to damage dealt", bonus=bonus)
        elif rolls:
            words = _("{bonus} to {rolls}", bonus=bonus, rolls=rolls)
        return words, len(modifiers)

    def _bonus(self, action: tree.Action) -> str:
        assert isinstance(action, tree.Add | tree.Step)
        is_loss, size = unsigned(action.amount)
        bonus = "−" + self.enclosed(size) if is_loss else "+" + self.value(size)
        if isinstance(action, tree.Add):
            return bonus
        count = size if isinstance(size, int) else 2
        return str(plural("{bonus} die size", "{bonus} die sizes", count, bonus=bonus))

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

    def _moment(self, rolls: Text | None) -> Text:
        return {
            "roll": _("on {rolls}", rolls=rolls) if rolls else _("whenever you roll"),
            "initiative": _("when you roll initiative"),
            "hit": _("when you hit"),
            "hurt": _("when you take damage"),
            "turn start": _("at the start of your turn"),
            "turn end": _("at the end of your turn"),
            "scene end": _("at the end of each scene"),
            "day": _("every day"),
        }[self.trigger or ""]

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
            if (
                level
                and level[0] == "self"
                and not words
                and self.trigger in ("roll", "initiative")
            ):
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


def _is_plain_modifier(action: tree.Action) -> bool:
    return isinstance(action, tree.Add | tree.Step) and is_formula(unsigned(action.amount)[1])
