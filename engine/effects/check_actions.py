"""From parse trees to checked lines and actions."""

from typing import Any, Literal, cast, get_args

from lark import Token, Tree

from dplus.base.i18n import _
from dplus.base.names import suggestion
from dplus.effects import tree
from dplus.effects.arithmetic import POOL
from dplus.effects.check_expressions import BUILT_IN, Binding, ExpressionChecker
from dplus.effects.check_names import NameChecker
from dplus.effects.host import DurationUnit, Trigger
from dplus.effects.lines import UNREAD
from dplus.effects.parsing import Node, Rule, first_token, parts_of
from dplus.effects.syntax_messages import shown

Place = Literal["spell", "power", "item", "weapon", "condition", "row"]

_UNITS: dict[str, DurationUnit] = {
    word: unit for unit in get_args(DurationUnit) for word in (unit, unit.removesuffix("s"))
}


class ActionChecker:
    def __init__(self, names: NameChecker, place: Place) -> None:
        self.names = names
        self.report = names.report
        self.values = ExpressionChecker(names)
        self.place = place
        # The lines with no trigger run as one, so they share their names.
        self._body_scope: dict[str, Binding] = {}

    def line(self, rule: Rule) -> tree.Line:
        start = first_token(rule)
        if rule.data == "actions":
            self.names.moment, self.values.scope = self.place, self._body_scope
            if self.place in ("weapon", "condition"):
                self.names.moment = None
                message = _(
                    "A weapon or a condition acts only through triggers. Start this line with "
                    "one, such as on hit: or on turn start:"
                )
                self.report(start, message)
            return tree.Line(_line_of(start), None, None, tuple(map(self._action, rule.children)))
        _on, words, test, block = parts_of(rule)
        self.names.moment = trigger = self._trigger(words.children)
        self.values.scope = {}
        condition = None if test is None else self.values.condition(test)
        return tree.Line(_line_of(start), trigger, condition, self._block(block))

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
        if typed in get_args(Trigger):
            return cast(Trigger, typed)
        message = _(
            "{word} is not a trigger. {remedy}",
            word=shown(typed),
            remedy=suggestion(typed, get_args(Trigger)),
        )
        self.report(words[0], message)
        return None

    def _block(self, rule: Rule | None) -> tuple[tree.Action, ...]:
        outer = self.values.scope
        self.values.scope = dict(outer)
        actions = tuple(map(self._action, rule.children if rule else ()))
        self.values.scope = outer
        return actions

    def _action(self, rule: Rule) -> tree.Action:
        names, number = self.names, self.values.number
        verb, *parts = parts_of(rule)
        line = _line_of(verb)
        match rule.data:
            case "let":
                return self._let(line, *parts)
            case "choice":
                return self._choice(line, parts)
            case "adjust" if verb == "add":
                names.require_moment(verb, ("roll", "initiative", "hit", "hurt"))
                return tree.Add(line, number(parts[0]))
            case "adjust":
                names.require_moment(verb, ("roll", "initiative"))
                return tree.Step(line, number(parts[0]))
            case "damage":
                return self._damage(line, *parts)
            case "change":
                return tree.Change(line, verb.value, names.party(parts[0]), self._amount(parts[1]))
            case "apply":
                return self._apply(line, *parts)
            case "clear":
                return tree.Clear(line, names.party(parts[1]), names.id(parts[0], "conditions"))
            case "count":
                amount, counter, who = parts
                return tree.Count(
                    line,
                    verb.value,
                    "self" if who is None else names.party(who),
                    names.id(counter, "counters"),
                    1 if amount is None else self._amount(amount),
                )
            case "draw":
                return tree.Draw(line, names.id(parts[0], "tables"))
        call = self.values.call(rule)
        self.values.limit_dice(rule, call)
        return tree.Perform(line, call)

    def _amount(self, node: Node) -> tree.Expression:
        amount = self.values.number(node)
        if isinstance(amount, int) and amount < 0:
            message = _(
                "An amount below 0 counts as 0. Remove the minus, or use the opposite action."
            )
            self.report(first_token(node), message, "warning")
        return amount

    def _let(self, line: int, name: Token, node: Node) -> tree.Let:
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
        return tree.Let(line, slot, value)

    def _choice(self, line: int, parts: list[Any]) -> tree.Choice:
        branches = []
        for test, block in zip(parts[:-1:2], parts[1::2], strict=True):
            condition = self.values.condition(test)
            branches.append(tree.Branch(_line_of(first_token(test)), condition, self._block(block)))
        return tree.Choice(line, tuple(branches), self._block(parts[-1]))

    def _damage(self, line: int, victim: Token, node: Node, *words: Token) -> tree.Damage:
        who = self.names.party(victim)
        tags = tuple(dict.fromkeys(self.names.id(word, "tags") for word in words))
        factors = node.children if isinstance(node, Tree) and node.data == "product" else [node]
        # With a division, it would be unclear whether the dice or their total is divided.
        if "/" not in factors:
            for at, word in enumerate(factors):
                if isinstance(word, Token) and self._is_class(word):
                    rest = [*factors[: at - 1], *factors[at + 1 :]] if at else factors[2:]
                    times = self._amount(Tree("product", rest)) if rest else 1
                    return tree.Damage(line, who, self.names.id(word, "damage"), times, tags)
        return tree.Damage(line, who, None, self._amount(node), tags)

    def _is_class(self, word: Token) -> bool:
        """Whether the word is a damage class, or a slip for one."""
        classes = self.names.vocabulary.sections["damage"]
        if word.type != "NAME" or word in self.values.scope:
            return False
        return word in classes.ids or (
            word not in BUILT_IN and bool(self.names.near_miss(word, ["damage"]))
        )

    def _apply(
        self, line: int, condition: Token, bearer: Token, length: Node | None, unit: Token | None
    ) -> tree.Apply:
        id, who = self.names.id(condition, "conditions"), self.names.party(bearer)
        if length is None or unit is None:
            return tree.Apply(line, who, id, 0, None)
        if unit not in _UNITS:
            self.report(unit, self.names.unknown(unit, get_args(DurationUnit)))
        return tree.Apply(line, who, id, self._amount(length), _UNITS.get(unit))


def _line_of(token: Token) -> int:
    return token.line or 1
