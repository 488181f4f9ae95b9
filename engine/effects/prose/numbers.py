"""Numbers in words: "1D4 + half the margin"."""

import re
from collections.abc import Callable

from dplus.base.i18n import Message, Text, _, filled, plural
from dplus.dice.pool import Pool
from dplus.effects import tree
from dplus.effects.prose.words import all_of, uncapitalised
from dplus.effects.triggers import READINGS, Trigger

Namer = Callable[[str, str], Text]

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_LETTERS = "XYZ"


def is_formula(node: tree.Expression) -> bool:
    """Whether it reads as figures alone, like "1D6 + X", and so can stand before a noun."""
    if isinstance(node, tree.Chain):
        return node.is_sum and all(map(is_formula, node.operands))
    if isinstance(node, Pool):
        return not (node.keep or node.explodes)
    return isinstance(node, int | tree.Variable)


def letter(slot: int) -> str:
    """The name that a `let` gave is code, and in one language only. A letter stands for it."""
    lap, at = divmod(slot, len(_LETTERS))
    return _LETTERS[at] + (str(lap + 1) if lap else "")


class NumberPhrases:
    """Phrases for one line, in the current language."""

    def __init__(self, name: Namer, verb_sentence: Callable[[str], Text], trigger: Trigger) -> None:
        self._name = name
        self._verb_sentence = verb_sentence
        self.trigger = trigger
        self.other = trigger.target or _("the target")

    def name(self, section: str, id: str) -> str:
        name = str(self._name("terms" if section == "characteristics" else section, id))
        return uncapitalised(name) if section in ("tags", "terms", "damage") else name

    def about(self, who: object, you: Message, other: Message, **values: Text) -> Text:
        """The template for `self`, or the one for the target, who is its {who}."""
        return filled(you if who == "self" else other, who=self.other, **values)

    def value(self, node: tree.Expression) -> str:
        match node:
            case int():
                return str(node).replace("-", "−")
            case Pool():
                return str(_dice(node))
            case tree.Chain():
                return self._sum(node) if node.is_sum else self._product(node)
            case tree.Negative():
                return "−" + self.enclosed(node.operand)
            case tree.Extreme():
                return str(self._extreme(node))
            case tree.Variable():
                return letter(node.slot)
            case tree.Reading():
                return str(READINGS[node.word].noun)
            case tree.Field():
                return str(self._field(node))
        assert isinstance(node, tree.Call)
        return self.call(node)

    def enclosed(self, node: tree.Expression) -> str:
        words = self.value(node)
        return f"({words})" if isinstance(node, tree.Chain | tree.Extreme) else words

    def call(self, node: tree.Call) -> str:
        """The plugin's own sentence, with {1}, {2}... filled in."""
        arguments = {str(at): self._argument(given) for at, given in enumerate(node.arguments, 1)}
        template = uncapitalised(str(self._verb_sentence(node.verb)).strip().removesuffix("."))
        if not template:
            listed = f" ({', '.join(arguments.values())})" if arguments else ""
            return self.name("verbs", node.verb) + listed
        return re.sub(r"\{(\d+)\}", lambda field: arguments.get(field[1], field[0]), template)

    def _argument(self, node: tree.Expression | tree.Character | tree.Reference) -> str:
        if isinstance(node, tree.Character):
            # Not "you": one sentence has to agree with either party.
            return str(_("your character") if node.who == "self" else self.other)
        return self.name(*node) if isinstance(node, tree.Reference) else self.value(node)

    def _sum(self, node: tree.Chain) -> str:
        words = []
        for sign, term in zip(("", *node.operators), node.operands, strict=True):
            is_product = isinstance(term, tree.Chain) and not term.is_sum
            words += [_SIGNS.get(sign, ""), self.value(term) if is_product else self.enclosed(term)]
        return " ".join(words[1:])

    def _product(self, node: tree.Chain) -> str:
        first = self.enclosed(node.operands[0])
        match node:
            case tree.Chain((_first, 2), "/"):
                return str(_("half of {number} (rounded down)", number=first))
            case tree.Chain((other, 2), "*") | tree.Chain((2, other), "*") if not is_formula(other):
                return str(_("twice {number}", number=self.enclosed(other)))
        words = [first]
        for sign, factor in zip(node.operators, node.operands[1:], strict=True):
            words += [_SIGNS[sign], self.enclosed(factor)]
        product = " ".join(words)
        is_rounded = "/" in node.operators
        return str(_("{number} (rounded down)", number=product)) if is_rounded else product

    def _extreme(self, node: tree.Extreme) -> Text:
        match node.operands:
            case (other, int(bound)) | (int(bound), other) if not isinstance(other, tree.Extreme):
                number, limit = self.value(other), self.value(bound)
                if node.function == "min":
                    return _("{number} (at most {limit})", number=number, limit=limit)
                return _("{number} (at least {limit})", number=number, limit=limit)
        numbers = all_of([self.enclosed(operand) for operand in node.operands])
        if node.function == "min":
            return _("the lowest of {numbers}", numbers=numbers)
        return _("the highest of {numbers}", numbers=numbers)

    def _field(self, node: tree.Field) -> Text:
        if node.section == "pools":
            pool = self.name("terms", node.id.removeprefix("max_"))
            is_maximum = node.id.startswith("max_")
            noun = _("maximum {pool}", pool=pool) if is_maximum else _("current {pool}", pool=pool)
        else:
            name = self.name(node.section, node.id)
            noun = {
                "characteristics": _("{name} die size", name=name),
                "skills": _("{name} bonus", name=name),
                "counters": _("{name} count", name=name),
            }[node.section]
        return self.about(node.who, _("your {number}"), _("{who}’s {number}"), number=noun)


def _dice(pool: Pool) -> Text:
    dice: Text = f"{pool.size}D{pool.sides}"
    if pool.explodes:
        dice = _("{dice} (on a {sides}, roll again and add)", dice=dice, sides=pool.sides)
    if pool.keep > 0:
        return plural(
            "the highest die of {dice}",
            "the sum of the {count} highest dice of {dice}",
            pool.keep,
            dice=dice,
        )
    if pool.keep < 0:
        return plural(
            "the lowest die of {dice}",
            "the sum of the {count} lowest dice of {dice}",
            -pool.keep,
            dice=dice,
        )
    return dice
