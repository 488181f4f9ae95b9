"""A dice expression read with the whole grammar."""

from lark import Token

from dplus.base.errors import DplusError
from dplus.base.i18n import _
from dplus.effects.arithmetic import read_number, read_pool
from dplus.effects.parse.messages import shown
from dplus.effects.parse.parser import Node, SyntaxFault, parse, tokens_of
from dplus.effects.tree import Chain, Expression, Negative

_ARITHMETIC = {"NUMBER", "DICE", "PLUS", "MINUS", "TIMES", "DIVIDED", "LPAR", "RPAR"}


def dice_tree(text: str) -> Expression:
    tokens = [token for token in tokens_of(text) if token.type != "_NEWLINE"]
    if not tokens:
        raise DplusError(_("There is nothing to roll. Write dice like 2d6+1."))
    for token in tokens:
        if token.type not in _ARITHMETIC:
            raise DplusError(
                _(
                    "{found} is neither dice, a number nor one of + - * / ( ). Write dice like "
                    "2d6+1, 4d6kh3, 1d6! or d%, and put # before a comment.",
                    found=shown(token),
                )
            )
    try:
        return _converted(parse(tokens, "dice").children[0])
    except SyntaxFault as fault:
        raise DplusError(fault.message) from None


def signed(sign: str, operand: Expression) -> Expression:
    if sign == "+":
        return operand
    return -operand if isinstance(operand, int) else Negative(operand)


def _converted(node: Node) -> Expression:
    if isinstance(node, Token):
        return read_pool(node) if node.type == "DICE" else read_number(node)
    if node.data == "signed":
        return signed(str(node.children[0]), _converted(node.children[1]))
    operands = tuple(map(_converted, node.children[::2]))
    return Chain(operands, "".join(map(str, node.children[1::2])))
