"""Checking an effect's syntax, names and types when its pack loads."""

from typing import Any, Literal, get_args

from lark import Token, Tree

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.base.names import suggestion
from dplus.effects import tree
from dplus.effects.arithmetic import POOL, plain
from dplus.effects.check.expressions import BUILT_IN, Binding, ExpressionChecker
from dplus.effects.check.names import EffectProblem, NameChecker
from dplus.effects.check.vocabulary import Vocabulary
from dplus.effects.host import UNITS, DurationUnit
from dplus.effects.parse.lines import UNREAD, parse_lines
from dplus.effects.parse.messages import shown
from dplus.effects.parse.parser import Node, Rule, first_token, parts_of
from dplus.effects.program import Action, Branch, Choice, Let, Line, Program
from dplus.effects.triggers import CAST, TRIGGERS, USE, Trigger
from dplus.effects.verbs import VERBS, PluginVerb, Verb

Place = Literal[
    "spell", "power", "item", "weapon", "condition", "row", "counter", "everyone", "test"
]


def check_effect(
    text: str, vocabulary: Vocabulary, place: Place
) -> tuple[Program | None, list[EffectProblem]]:
    """The program, unless there is an error, and every problem in the order of the text."""
    try:
        source = plain(text)
    except DplusError as error:
        return None, [EffectProblem(1, 1, error.message)]
    names = NameChecker(vocabulary)
    actions = ActionChecker(names, place)
    lines = tuple(map(actions.line, parse_lines(source, vocabulary.verbs, names.report)))
    problems = sorted(names.problems, key=lambda problem: (problem.line, problem.column))
    is_sound = all(problem.severity != "error" for problem in problems)
    return Program(text, lines) if is_sound else None, problems


class ActionChecker:
    def __init__(self, names: NameChecker, place: Place) -> None:
        self.names = names
        self.report = names.report
        self.values = ExpressionChecker(names)
        self.place = place
        # The lines with no trigger run as one, so they share their names.
        self._body_scope: dict[str, Binding] = {}

    def line(self, rule: Rule) -> Line:
        start = first_token(rule)
        if rule.data == "actions":
            self.names.moment = CAST if self.place == "spell" else USE
            self.values.scope = self._body_scope
            if self.place in ("weapon", "condition"):
                self.names.moment = None
                message = _(
                    "A weapon or a condition acts only through triggers. Start this line with "
                    "one, such as on hit: or on turn start:"
                )
                self.report(start, message)
            return Line(_line_of(start), None, None, tuple(map(self._action, rule.children)))
        _on, words, test, block = parts_of(rule)
        self.names.moment = trigger = self._trigger(words.children)
        self.values.scope = {}
        condition = None if test is None else self.values.condition(test)
        return Line(
            _line_of(start), trigger.word if trigger else None, condition, self._block(block)
        )

    def _trigger(self, words: list[Token]) -> Trigger | None:
        typed = " ".join(words)
        if typed == UNREAD:
            return None
        if self.place in ("spell", "row"):
            message = _(
                "A spell or a table row acts once, so it takes no trigger. For a lasting effect, "
                "put this line in a condition, and apply that."
            )
            self.report(words[0], message)
        if typed in TRIGGERS:
            return TRIGGERS[typed]
        message = _(
            "{word} is not a trigger. {remedy}",
            word=shown(typed),
            remedy=suggestion(typed, TRIGGERS),
        )
        self.report(words[0], message)
        return None

    def _block(self, rule: Rule | None) -> tuple[Action, ...]:
        outer = self.values.scope
        self.values.scope = dict(outer)
        actions = tuple(map(self._action, rule.children if rule else ()))
        self.values.scope = outer
        return actions

    def _action(self, rule: Rule) -> Action:
        word, *parts = parts_of(rule)
        line = _line_of(word)
        match rule.data:
            case "let":
                return self._let(line, *parts)
            case "choice":
                return self._choice(line, parts)
            case "verb":
                return self._verb(word, parts)
        call = self.values.call(rule)
        self.values.limit_dice(rule, call)
        return PluginVerb(line, amount=call)

    def _verb(self, word: Token, parts: list[Any]) -> Verb:
        names, verb = self.names, VERBS[word](_line_of(word))
        if verb.adjusts:
            names.require_moment(word, lambda moment: moment.adjusts in verb.adjusts)
        for at, (kind, part) in enumerate(zip(verb.signature, parts, strict=False)):
            match kind:
                case _ if part is None:
                    continue
                case "who":
                    verb = verb._replace(who=names.party(part))
                case "id":
                    verb = verb._replace(id=names.id(part, verb.section))
                case "amount":
                    verb = verb._replace(amount=self._amount(part))
                case "number":
                    verb = verb._replace(amount=self.values.number(part))
                case "id * amount":
                    id, times = self._multiple(part, verb.section)
                    verb = verb._replace(id=id, amount=times)
                case "unit":
                    if part not in UNITS:
                        self.report(part, names.unknown(part, get_args(DurationUnit)))
                    verb = verb._replace(unit=UNITS.get(part))
                case "tags":
                    tags = dict.fromkeys(names.id(tag, "tags") for tag in parts[at:])
                    verb = verb._replace(tags=tuple(tags))
        return verb

    def _amount(self, node: Node) -> tree.Expression:
        amount = self.values.number(node)
        if isinstance(amount, int) and amount < 0:
            message = _(
                "An amount below 0 counts as 0. Remove the minus, or use the opposite action."
            )
            self.report(first_token(node), message, "warning")
        return amount

    def _let(self, line: int, name: Token, node: Node) -> Let:
        value, type = self.values.whole(node)
        vocabulary = self.names.vocabulary
        sections = [section for section in vocabulary.sections if section != "tags"]
        if name in self.values.scope:
            message = _(
                "{word} is already set, and cannot change. Choose another name.", word=shown(name)
            )
            self.report(name, message)
        elif name in BUILT_IN or POOL.fullmatch(name) or vocabulary.sections_with(name, sections):
            message = _(
                "{word} already names something, which let cannot hide. Choose another name.",
                word=shown(name),
            )
            self.report(name, message)
        else:
            self.names.well_formed(name)
        slot = len(self.values.ever_set)
        self.values.ever_set.append(str(name))
        self.values.scope[str(name)] = Binding(slot, type)
        return Let(line, slot, value)

    def _choice(self, line: int, parts: list[Any]) -> Choice:
        branches = []
        for test, block in zip(parts[:-1:2], parts[1::2], strict=True):
            condition = self.values.condition(test)
            branches.append(Branch(_line_of(first_token(test)), condition, self._block(block)))
        return Choice(line, tuple(branches), self._block(parts[-1]))

    def _multiple(self, node: Node, section: str) -> tuple[str, tree.Expression]:
        """The id of the section that is among its factors, if any, and what is left."""
        factors = node.children if isinstance(node, Tree) and node.data == "product" else [node]
        # With a division, it would be unclear whether the dice or their total is divided.
        if "/" not in factors:
            for at, word in enumerate(factors):
                if isinstance(word, Token) and self._is_id(word, section):
                    rest = [*factors[: at - 1], *factors[at + 1 :]] if at else factors[2:]
                    times = self._amount(Tree("product", rest)) if rest else 1
                    return self.names.id(word, section), times
        return "", self._amount(node)

    def _is_id(self, word: Token, section: str) -> bool:
        """Whether the word is an id of the section, or a slip for one."""
        if word.type != "NAME" or word in self.values.scope:
            return False
        return word in self.names.vocabulary.sections[section].ids or (
            word not in BUILT_IN and bool(self.names.near_miss(word, [section]))
        )


def _line_of(token: Token) -> int:
    return token.line or 1
