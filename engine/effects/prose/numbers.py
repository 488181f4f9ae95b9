"""Numbers in words: "1D4 + half the margin"."""

import re

from dplus.base.i18n import Text, _, plural
from dplus.dice.pool import Pool
from dplus.effects import tree
from dplus.effects.prose.people import PeoplePhrases, several
from dplus.effects.prose.words import all_of, uncapitalised
from dplus.effects.triggers import FACTS, READINGS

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


class NumberPhrases(PeoplePhrases):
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
                return str(self._reading(node.word))
            case tree.Option():
                return self.value(self.lexicon.option(*node))
            case tree.Detail():
                return str(self._detail(node))
            case tree.Total():
                total = _("total {field}", field=self.name("fields", node.field))
                return str(self.owned(node.who, total))
            case tree.Count():
                return str(_("the number of {people}", people=self.counted(node, 2)))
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
        template = uncapitalised(
            str(self.lexicon.verb_sentence(node.verb)).strip().removesuffix(".")
        )
        if not template:
            listed = f" ({', '.join(arguments.values())})" if arguments else ""
            return self.name("verbs", node.verb) + listed
        return re.sub(r"\{(\d+)\}", lambda field: arguments.get(field[1], field[0]), template)

    def _argument(self, node: tree.Expression | tree.Character | tree.Reference) -> str:
        if isinstance(node, tree.Character):
            # Not "you": one sentence has to agree with either party.
            return str(_("your character") if node.who == "self" else self.noun(node.who))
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
        return self.owned(node.who, noun)

    def owned(self, who: tree.Party, noun: Text) -> Text:
        """The noun is masculine in French."""
        return self.toward(who, _("your {number}"), _("{who}’s {number}"), number=noun)

    def _reading(self, word: str) -> Text:
        return (word == "margin" and self.trigger.margin) or READINGS[word].noun

    def _detail(self, node: tree.Detail) -> Text:
        field = self.name("fields", node.field)
        if node.of == "self":
            return _("your {field}", field=field)
        return _("the {field} of {thing}", field=field, thing=self.thing(node.of))

    def thing(self, subject: object) -> Text:
        """A fact, or someone."""
        return FACTS[subject].noun if subject in FACTS else self.noun(subject)

    def counted(self, node: tree.Count, count: int) -> Text:
        """Those whom it counts, with no article: "allies standing"."""
        return _("{people} standing", people=several(node.who.group, count))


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
