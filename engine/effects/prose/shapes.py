"""Actions that read best together. Each function knows one shape, and gives None for any other.

It is given the actions left in a block, and says how many of the first ones its words cover.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dplus.base.i18n import Text, _
from dplus.effects import tree
from dplus.effects.arithmetic import unsigned
from dplus.effects.program import Action, Branch, Choice, Let
from dplus.effects.prose.if_clauses import unnegated
from dplus.effects.prose.inlining import uses
from dplus.effects.verbs import Add, Damage, Drain, Gain, Heal, Restore, Spend, Verb

if TYPE_CHECKING:
    from dplus.effects.prose.blocks import BlockPhrases

Found = tuple[Text, int] | None


def _half(amount: tree.Expression) -> tree.Chain:
    return tree.Chain((amount, 2), "/")


def _save_for_half(say: "BlockPhrases", actions: Sequence[Action]) -> Found:
    match actions[0]:
        case Choice(_line, (Branch(_at, test, (Damage() as saved,)),), (Damage() as failed,)):
            holds, roll = unnegated(test)
        case _:
            return None
    if not holds:
        saved, failed = failed, saved
    if not isinstance(roll, tree.Passes | tree.Beats) or failed.id or failed.who != roll.who:
        return None
    if saved != failed._replace(line=saved.line, amount=_half(failed.amount)):
        return None
    harm = say.verb(failed)
    with say.calling(roll.who, say.pronoun(roll.who)):
        save = say.test(roll)
    return _("{harm}, or half as much (rounded down) if {test}", harm=harm, test=save), 1


def soak(say: "BlockPhrases", actions: Sequence[Action]) -> Found:
    """A counter takes the damage until it is empty."""
    match actions[:3]:
        case [Let() as let, Add() as add, Spend() as spend] | [
            Let() as let,
            Spend() as spend,
            Add() as add,
        ] if isinstance(let.value, tree.Extreme) and say.trigger.adjusts == "damage":
            soaked, counter = tree.Variable(let.slot), tree.Field(spend.who, "counters", spend.id)
        case _:
            return None
    function, operands = let.value
    if function != "min" or set(operands) != {tree.Reading("damage"), counter}:
        return None
    if unsigned(add.amount) != (True, soaked) or spend.amount != soaked or _used(actions, 3):
        return None
    you = _("{damage} comes off your {counter} first, point for point")
    other = _("{damage} comes off {who}’s {counter} first, point for point")
    return say.toward(
        spend.who, you, other, damage=say.the_damage(), counter=say.unit(counter, 2)
    ), 3


def _overflow(say: "BlockPhrases", actions: Sequence[Action]) -> Found:
    """Will is lost, and what is missing of it is taken as damage."""
    match actions[:4]:
        case [Let() as whole, Let() as paid, Drain() as drain, last]:
            asked, lost = tree.Variable(whole.slot), tree.Variable(paid.slot)
        case _:
            return None
    if isinstance(last, Choice) and not last.otherwise and len(last.branches) == 1:
        _line, test, block = last.branches[0]
        last = block[0] if test == tree.Compare(asked, ">", lost) and len(block) == 1 else last
    will = tree.Field(drain.who, "pools", "will")
    if paid.value not in (tree.Extreme("min", (asked, will)), tree.Extreme("min", (will, asked))):
        return None
    excess = Damage(last.line, drain.who, amount=tree.Chain((asked, lost), "-"))
    if not isinstance(last, Damage) or last != excess or drain.amount != lost:
        return None
    if _used(actions, 4) or _used(actions[1:], 3):
        return None
    you = _("{loss}; if you have too few, you take the rest as damage")
    other = _("{loss}; if {who} has too few, {who} takes the rest as damage")
    loss = say.verb(drain._replace(amount=whole.value))
    with say.calling(drain.who, say.pronoun(drain.who)):
        return say.about(drain.who, you, other, loss=loss), 4


def _same_amount(say: "BlockPhrases", actions: Sequence[Action]) -> Found:
    """One amount serves several verbs in a row: "…and you regain as many points of life"."""
    if not isinstance(let := actions[0], Let):
        return None
    amount = tree.Variable(let.slot)
    run: list[Verb] = []
    for action in actions[1:]:
        if not isinstance(action, Damage | Heal | Restore | Drain | Spend | Gain):
            break
        is_class = isinstance(action, Damage) and action.id
        if is_class or action.amount not in (amount, _half(amount))[: len(run) + 1]:
            break
        run.append(action)
    # After a half, "as many" could be either.
    if not run or _used(actions, len(run) + 1) or any(it.amount != amount for it in run[:-1]):
        return None
    with say.echoing(amount):
        return say.actions([run[0]._replace(amount=let.value), *run[1:]]), len(run) + 1


def _used(actions: Sequence[Action], start: int) -> bool:
    """Whether the `let` that opens them is still needed from there on."""
    assert isinstance(actions[0], Let)
    return bool(uses(tuple(actions[start:]), actions[0]))


SHAPES = (_save_for_half, soak, _overflow, _same_amount)
