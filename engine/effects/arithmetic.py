"""Numbers and dice as they are typed, and the limits on what they add up to."""

import operator
import re
from collections.abc import Callable

from dplus.base import limits
from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.base.text import normalized
from dplus.dice.pool import Pool
from dplus.effects.tree import Chain, Expression, Negative, walk

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
POOL = re.compile(r"([0-9]*)d([0-9]+|%)(!?)(?:(k[hl]?)([0-9]*))?(!?)", re.IGNORECASE | re.ASCII)
# What word processors put in. Each stands for one character, so that columns stay right.
_PLAIN = str.maketrans("−–—‐‑×÷\ufeff\u200b\u2060", "-----*/   ")


def plain(text: str) -> str:
    """The text with keyboard signs for typographic ones, unless it is too long to read."""
    if len(text) > limits.EXPRESSION_CHARACTERS:
        raise DplusError(
            _(
                "This is past the limit of {limit} characters for an expression. Shorten it.",
                limit=limits.EXPRESSION_CHARACTERS,
            )
        )
    return text if text.isascii() else normalized(text).translate(_PLAIN)


def bounded(number: int) -> int:
    if -limits.NUMBER <= number <= limits.NUMBER:
        return number
    raise DplusError(
        _("A number goes past the limit of {limit}. Use smaller ones.", limit=limits.NUMBER)
    )


def calculate(left: int, sign: str, right: int) -> int:
    if sign == "/" and right == 0:
        raise DplusError(_("Cannot divide by zero. Make sure that the divisor is never 0."))
    return bounded(OPERATIONS[sign](left, right))


def unsigned(amount: Expression) -> tuple[bool, Expression]:
    """Whether the amount is written as a loss, and its size."""
    match amount:
        case int() if amount < 0:
            return True, -amount
        case Negative(size) | Chain((0, size), "-"):
            return True, size
    return False, amount


def sign_of(amount: Expression) -> int:
    """1 or -1, as far as its first term tells."""
    if isinstance(amount, Negative):
        return -sign_of(amount.operand)
    if isinstance(amount, Chain):
        first = amount.operands[0]
        return -1 if first == 0 and amount.operators[0] == "-" else sign_of(first)
    return -1 if isinstance(amount, int) and amount < 0 else 1


def agreeing(amount: Expression) -> int:
    """The number that a noun agrees with: dice and letters take the plural."""
    return amount if isinstance(amount, int) else 2


def _capped(digits: str) -> int:
    """Enough of a number to see that it is past every limit: int() refuses a very long one."""
    return int(digits.lstrip("0")[:20] or 0)


def read_number(digits: str) -> int:
    return bounded(_capped(digits))


def read_pool(typed: str) -> Pool:
    match = POOL.fullmatch(typed)
    if not match or (match[3] and match[6]):
        raise DplusError(_("Write dice like d6, 2d6, 4d6kh3, 2d8kl1, 1d6! or d%."))
    size = _capped(match[1] or "1")
    sides = 100 if match[2] == "%" else _capped(match[2])
    keep = _capped(match[5] or "1") if match[4] else size
    explodes = bool(match[3] or match[6])
    if size == 0:
        raise DplusError(_("There is no die to roll. Roll at least one, as in 1d6."))
    limit_dice(size)
    if not 1 <= sides <= limits.SIDES:
        raise DplusError(
            _("A die has from 1 side to the limit of {limit}. Choose another.", limit=limits.SIDES)
        )
    if explodes and sides == 1:
        raise DplusError(_("A die with one side would explode for ever. Remove the ! sign."))
    if not 1 <= keep <= size:
        raise DplusError(
            _("Keep at least one die, and no more than the {size} rolled, as in 4d6kh3.", size=size)
        )
    direction = -1 if (match[4] or "").lower() == "kl" else 1
    return Pool(size, sides, 0 if keep == size else keep * direction, explodes)


def pool_text(pool: Pool) -> str:
    keep = f"k{'h' if pool.keep > 0 else 'l'}{abs(pool.keep)}" if pool.keep else ""
    return f"{pool.size}d{pool.sides}{'!' * pool.explodes}{keep}"


def pools_in(expression: Expression) -> list[Pool]:
    """Its pools, unless they hold too many dice between them."""
    pools = [node for node in walk(expression) if isinstance(node, Pool)]
    limit_dice(sum(pool.size for pool in pools))
    return pools


def limit_dice(count: int) -> None:
    if count > limits.DICE:
        raise DplusError(
            _(
                "This is past the limit of {limit} dice for an expression. Roll fewer.",
                limit=limits.DICE,
            )
        )
