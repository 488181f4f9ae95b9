"""Actions in a row, with their `if`, `each` and `once`, as clauses and sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from dplus.base.i18n import Text, _
from dplus.effects import tree
from dplus.effects.program import Action, Branch, Choice, Each, Let, Once
from dplus.effects.prose.actions import ActionPhrases
from dplus.effects.prose.allowances import rationed
from dplus.effects.prose.if_clauses import unnegated
from dplus.effects.prose.numbers import is_formula
from dplus.effects.prose.people import EACH, EACH_WHO, FIRST
from dplus.effects.prose.shapes import SHAPES
from dplus.effects.prose.words import all_of, sentence
from dplus.effects.verbs import Attack, Clear, Require, Verb


class Clause(NamedTuple):
    words: str
    actions: Sequence[Action]

    @property
    def is_open(self) -> bool:
        """Whether what follows would seem to be part of it."""
        last = self.actions[-1]
        return isinstance(last, Choice | Once | Require) or (
            isinstance(last, Each) and not all(isinstance(it, Verb) for it in last.actions)
        )


class BlockPhrases(ActionPhrases):
    _is_in_each = False

    def sentences(self, actions: Sequence[Action]) -> list[str]:
        """About one text for each line of the source. An "if" ends its sentence."""
        lines: list[list[list[Clause]]] = []
        for clause in self._clauses(actions):
            last = lines[-1][-1][-1] if lines else None
            if last is None or _starts_line(clause, last):
                lines.append([[clause]])
            elif last.is_open:
                lines[-1].append([clause])
            else:
                lines[-1][-1].append(clause)
        return [" ".join(map(sentence, self._run_on(it))) for it in lines]

    def _run_on(self, groups: list[list[Clause]]) -> Iterator[str]:
        for before, group in zip([None, *groups], groups, strict=False):
            words = self._joined(group)
            is_after_if = before and isinstance(before[-1].actions[-1], Choice)
            yield str(_("in any case, {actions}", actions=words)) if is_after_if else words

    def actions(self, actions: Sequence[Action], nested: bool = False) -> str:
        return self._joined(list(self._clauses(actions)), nested)

    def _joined(self, clauses: list[Clause], nested: bool = False) -> str:
        if not clauses:
            return str(_("nothing happens"))
        words = [
            f"({it.words})" if it.is_open and (nested or it is not clauses[-1]) else it.words
            for it in clauses
        ]
        actions = [action for it in clauses for action in it.actions]
        if len(actions) > 2 or not all(isinstance(it, Verb) for it in actions):
            return str(_(", then ")).join(words)
        return all_of(words)

    def _clauses(self, actions: Sequence[Action]) -> Iterator[Clause]:
        while actions:
            words, count = self._first(actions)
            yield Clause(str(words), actions[:count])
            actions = actions[count:]

    def _first(self, actions: Sequence[Action]) -> tuple[Text, int]:
        """The words for the first of them, and for as many more as go with it."""
        for shape in SHAPES:
            if found := shape(self, actions):
                return found
        match first := actions[0]:
            case Let():
                return self._let(first), 1
            case Choice():
                return self._choice(first), 1
            case Each():
                return self._each(first), 1
            case Once():
                return self._once(first), 1
        who = self.subject_of(first)
        verbs = takewhile(lambda it: who and self.subject_of(it) == who, actions[1:])
        run = [first, *(it for it in verbs if isinstance(it, Verb))]
        return self._befalls(run), len(run)

    def subject_of(self, action: Action) -> tree.Party | None:
        """The party that the action's clause opens with."""
        if not isinstance(action, Verb) or (isinstance(action, Clear) and action.ends_own(self)):
            return None
        return action.subject

    def verb(self, verb: Verb) -> str:
        return self._befalls([verb])

    def _befalls(self, run: Sequence[Verb]) -> str:
        """What befalls one party names them once: "the target takes 1 and loses 2"."""
        who = self.subject_of(run[0])
        with self.speaking_of(who):
            alike = (list(uses) for _verb, uses in groupby(run, type))
            first, *rest = (str(it) for uses in alike for it in uses[0].together(uses, self))
        subject = f"{self.noun(who)} " if who else ""
        return all_of([first, *(clause.removeprefix(subject) for clause in rest)])

    def _let(self, node: Let) -> Text:
        value, name = self.value(node.value), self.variables[node.slot]
        if self.is_sole_roll:
            return _("roll {dice}", dice=value)
        if is_formula(node.value) and tree.rolls_dice(node.value):
            return _("roll {dice} and call the result {letter}", dice=value, letter=name)
        return _("note {value} as {letter}", letter=name, value=value)

    def _once(self, node: Once) -> Text:
        actions = self.actions(node.actions, True)
        if self._is_in_each:
            return _("for the first such one only, {actions}", actions=actions)
        if "target" in tree.parties_in(node):
            return _("for the first target only, {actions}", actions=actions)
        return _("{actions} (once for all targets)", actions=actions)

    def _each(self, node: Each) -> Text:
        who, actions = node.who, node.actions
        each = EACH[who.group]
        if actions and all(isinstance(it, Attack) and it.who == who for it in actions):
            with self.calling(who, each, anywhere=True):
                return self.actions(actions)
        if self._all_befall(who, actions) or _is_save(who, actions):
            with self.calling(who, each):
                return self.actions(actions)
        match actions:
            case (Once(_line, _slot, (Verb() as verb,)),) if verb.who == who:
                with self.calling(who, FIRST[who.group], anywhere=True):
                    return self.verb(verb)
            case (Choice(_line, (Branch(_at, test, then),), ()),) if self._all_befall(who, then):
                # "Each enemy who fails a Dodge roll" is the subject, if the test opens with them.
                with self.calling(who, each_who := EACH_WHO[who.group]):
                    chosen = self.test(test)
                if chosen.startswith(f"{each_who} ") and str(self.noun(who)) not in chosen:
                    with self.calling(who, chosen):
                        return self.actions(then)
        outer, self._is_in_each = self._is_in_each, True
        words = _("for {each}, {actions}", each=each, actions=self.actions(actions))
        self._is_in_each = outer
        return words

    def _all_befall(self, who: tree.Party, actions: Sequence[Action]) -> bool:
        return bool(actions) and all(self.subject_of(it) == who for it in actions)

    def _choice(self, node: Choice) -> Text:
        branches, otherwise = node.branches, node.otherwise
        if len(branches) == 1:
            _line, test, then = branches[0]
            holds, roll = unnegated(test)
            if otherwise and not then:
                return self._choice(Choice(node.line, (Branch(0, tree.Not(test), otherwise),), ()))
            if otherwise and isinstance(roll, tree.Passes | tree.Beats):
                return self._save(roll, *(then, otherwise)[:: 1 if holds else -1])
            if not otherwise and (limited := self._rationed(test, then)):
                return limited
        clauses, known = [], None
        for _line, test, actions in branches:
            words = self.test(test)
            known = self.opener(words, test)
            then_words = self.following(known, actions, nested=len(branches) > 1 or bool(otherwise))
            clauses.append(str(_("if {test}, {actions}", test=words, actions=then_words)))
            known = known if _only(known, actions) else None
        last = [self.following(known, otherwise)] if otherwise else []
        return str(_("; otherwise, ")).join([*clauses, *last])

    def _rationed(self, test: tree.Expression, then: Sequence[Action]) -> Text | None:
        tests, actions = tree.operands_of(test, "and"), list(then)
        if not (often := rationed(self, tests, actions)):
            return None
        if tests:
            actions = [Choice(0, (Branch(0, tree.combined("and", tests), tuple(actions)),), ())]
        return f"{often}, {self.actions(actions)}"

    def _save(
        self, roll: tree.Passes | tree.Beats, success: Sequence[Action], failure: Sequence[Action]
    ) -> Text:
        you, other = _("you make {roll}"), _("{who} makes {roll}")
        known = roll.who if _only(roll.who, roll) else None
        return _(
            "{roll}: on a success, {success}; otherwise, {failure}",
            roll=self.about(roll.who, you, other, roll=self.roll(roll)),
            success=self.following(known, success),
            failure=self.following(known if _only(known, success) else None, failure),
        )

    def opener(self, words: str, test: tree.Expression) -> tree.Party | None:
        """The one other party that a test is about, if its words open with them."""
        others = tree.parties_in(test) - {"self"}
        who = others.pop() if len(others) == 1 else None
        return who if who and words.startswith(f"{self.noun(who)} ") else None

    def following(
        self, known: tree.Party | None, actions: Sequence[Action], nested: bool = True
    ) -> str:
        """After words about someone, who is then a pronoun if the actions open with them."""
        first = next((it for it in actions if not (isinstance(it, Let) and _only(known, it))), None)
        if not (known and first and self.subject_of(first) == known):
            return self.actions(actions, nested)
        with self.calling(known, self.pronoun(known)):
            return self.actions(actions, nested)


def _starts_line(clause: Clause, last: Clause) -> bool:
    """A `let` goes with what uses it."""
    before = last.actions[-1]
    return clause.actions[0].line != before.line and not isinstance(before, Let)


def _only(who: tree.Party | None, node: object) -> bool:
    return tree.parties_in(node) <= {who, "self"}


def _is_save(who: tree.Party, actions: Sequence[Action]) -> bool:
    match actions:
        case (Choice(_line, (Branch(_at, test, then),), otherwise),) if then and otherwise:
            roll = unnegated(test)[1]
            return isinstance(roll, tree.Passes | tree.Beats) and roll.who == who
    return False
