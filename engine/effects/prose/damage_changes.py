"""What `add` does to damage: "is halved", "immunity to fire damage"."""

from typing import Literal

from dplus.base.i18n import Text, _
from dplus.effects import tree
from dplus.effects.arithmetic import unsigned
from dplus.effects.prose.numbers import NumberPhrases

Proportion = Literal["none", "double", "half up", "half down"]
_DAMAGE = tree.Reading("damage")


def _proportion(change: tree.Expression) -> Proportion | None:
    match unsigned(change):
        case is_loss, tree.Reading("damage"):
            return "none" if is_loss else "double"
        case True, tree.Chain((tree.Reading("damage"), 2), "/"):
            return "half up"
        case (False, tree.Chain((tree.Negative(tree.Reading("damage")), 2), "/")) | (
            True,
            tree.Chain((tree.Reading("damage"), tree.Chain((tree.Reading("damage"), 2), "/")), "-"),
        ):
            return "half down"
    return None


def _terms(node: tree.Expression, sign: int = 1) -> list[tuple[int, tree.Expression]]:
    if isinstance(node, tree.Negative):
        return _terms(node.operand, -sign)
    if not (isinstance(node, tree.Chain) and node.is_sum):
        return [(sign, node)]
    signs = (sign if it == "+" else -sign for it in f"+{node.operators}")
    return [it for pair in zip(node.operands, signs, strict=True) for it in _terms(*pair)]


def _life_left(say: NumberPhrases, change: tree.Expression) -> str | None:
    """Such as "1 HP", if the damage becomes all of the owner's life but that."""
    life, terms = tree.Field("self", "pools", "life"), _terms(change)
    left = -sum(sign * it for sign, it in terms if isinstance(it, int))
    others = [it for it in terms if not isinstance(it[1], int)]
    is_own = say.trigger.during == "damage taken" and not say.watches
    if is_own and left > 0 and len(others) == 2 and set(others) == {(1, life), (-1, _DAMAGE)}:
        return f"{left} {say.unit(life, left)}"
    return None


def changed(say: NumberPhrases, damage: Text, change: tree.Expression) -> Text:
    """`damage` is the subject: "the damage", "fire damage taken"."""
    if proportion := _proportion(change):
        return {
            "none": _("{damage} is ignored", damage=damage),
            "double": _("{damage} is doubled", damage=damage),
            "half up": _("{damage} is halved (rounded up)", damage=damage),
            "half down": _("{damage} is halved (rounded down)", damage=damage),
        }[proportion]
    if life := _life_left(say, change):
        return _("{damage} leaves you with {life}", damage=damage, life=life)
    match unsigned(change):
        case (True, tree.Chain((tree.Reading("damage"), int(left)), "-")) | (
            False,
            tree.Chain((int(left), tree.Reading("damage")), "-"),
        ):
            return _("{damage} becomes {amount}", damage=damage, amount=say.value(left))
        case (True, tree.Extreme("min", (tree.Reading("damage"), size))) | (True, size):
            return _("{damage} is reduced by {amount}", damage=damage, amount=say.value(size))
    return _("{damage} is increased by {amount}", damage=damage, amount=say.value(change))


def offered(say: NumberPhrases, change: tree.Expression) -> Text:
    """To follow "you may"."""
    if proportion := _proportion(change):
        return {
            "none": _("ignore the damage"),
            "double": _("double the damage"),
            "half up": _("halve the damage (rounded up)"),
            "half down": _("halve the damage (rounded down)"),
        }[proportion]
    if life := _life_left(say, change):
        return _("be left with {life}", life=life)
    is_loss, size = unsigned(change)
    if is_loss:
        return _("reduce the damage by {amount}", amount=say.value(size))
    return _("increase the damage by {amount}", amount=say.value(size))


def affinity(damage: Text, change: tree.Expression) -> Text | None:
    """Immunity, resistance or vulnerability to one kind of `damage`, such as "fire damage"."""
    if (proportion := _proportion(change)) is None:
        return None
    return {
        "none": _("immunity to {damage}", damage=damage),
        "double": _("vulnerability to {damage} (doubled)", damage=damage),
        "half up": _("resistance to {damage} (halved, rounded up)", damage=damage),
        "half down": _("resistance to {damage} (halved, rounded down)", damage=damage),
    }[proportion]


def ceiling(change: tree.Expression, tests: list[tree.Expression]) -> int | None:
    """The most damage that gets through, if that is all it does. Its test leaves the list."""
    match unsigned(change):
        case True, tree.Chain((tree.Reading("damage"), int(most)), "-"):
            for test in (tree.Compare(_DAMAGE, ">", most), tree.Compare(_DAMAGE, ">=", most)):
                if test in tests:
                    tests.remove(test)
                    return most
        case True, tree.Extreme("max", (0, tree.Chain((tree.Reading("damage"), int(most)), "-"))):
            return most
    return None
