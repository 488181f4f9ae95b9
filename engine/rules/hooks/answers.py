"""The shape that each hook's answer must have."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, get_args

from dplus.base.errors import Problem
from dplus.base.i18n import Text
from dplus.dice.ladder import LADDER
from dplus.packs.entries import CHARACTERISTICS
from dplus.rules.character import Advance
from dplus.rules.creation.plan import Budget, Choice, CreationPlan
from dplus.rules.explanation import Modifier
from dplus.rules.fighter import Fighter
from dplus.rules.state import Health, Pools, Status
from dplus.rules.values import Outcome, Recovery, Roll, Throw, WillSpending, Winner

Test = Callable[[Any], bool]

_OUTCOMES, _WINNERS, _STATUSES = get_args(Outcome), get_args(Winner), get_args(Status)


class Answer(NamedTuple):
    expected: str
    accepts: Test


def _whole(*values: object) -> bool:
    return all(type(value) is int for value in values)


def _list_of(accepts: Test) -> Test:
    return lambda items: isinstance(items, list | tuple) and all(map(accepts, items))


def _is(kind: Any) -> Test:
    return lambda value: isinstance(value, kind)


def _is_plan(plan: object) -> bool:
    return (
        isinstance(plan, CreationPlan)
        and bool(plan.dice)
        and _list_of(_list_of(LADDER.__contains__))(plan.dice)
        and all(len(dice) == len(CHARACTERISTICS) for dice in plan.dice)
        and _list_of(_whole)(plan.skill_bonuses)
        and _list_of(_whole)(plan.trades)
        and _list_of(lambda it: isinstance(it, Budget) and _whole(it.total, it.spent))(plan.budgets)
        and _list_of(_is(Choice))(plan.choices)
        and _list_of(_is(Problem))(plan.problems)
    )


_NUMBER = Answer("int", lambda it: type(it) is int)
_NOTHING = Answer("None", lambda it: False)
_MODIFIERS = Answer(
    "list[Modifier]", _list_of(lambda it: isinstance(it, Modifier) and type(it.value) is int)
)

ANSWERS = {
    "validate_options": Answer(
        "dict[str, str]",
        lambda it: isinstance(it, Mapping) and all(map(_is(Text), (*it, *it.values()))),
    ),
    "creation_plan": Answer("CreationPlan(dice=[(D2…D12, D2…D12, D2…D12), …])", _is_plan),
    "validate_character": Answer("list[str | Problem]", _list_of(_is(Text | Problem))),
    "derive_pools": Answer("Pools(int, int)", lambda it: isinstance(it, Pools) and _whole(*it)),
    "will_spending": Answer(
        "WillSpending(step > 0)",
        lambda it: (
            isinstance(it, WillSpending) and _whole(it.step, it.maximum or 0) and it.step > 0
        ),
    ),
    "roll_steps": _MODIFIERS,
    "throw_die": Answer(
        "Throw(int, outcome | None)",
        lambda it: isinstance(it, Throw) and _whole(it.natural) and it.forced in (None, *_OUTCOMES),
    ),
    "roll_modifiers": _MODIFIERS,
    "after_roll": _NOTHING,
    "judge_check": Answer(" | ".join(map(repr, _OUTCOMES)), _OUTCOMES.__contains__),
    "judge_opposition": Answer(" | ".join(map(repr, _WINNERS)), _WINNERS.__contains__),
    "order_initiative": Answer("list[list[Fighter]]", _list_of(_list_of(_is(Fighter)))),
    "roll_initiative": _NUMBER,
    "initiative_modifiers": _MODIFIERS,
    "choose_defence": Answer(
        "Roll | int",
        lambda it: _whole(it) or (isinstance(it, Roll) and it.characteristic in CHARACTERISTICS),
    ),
    "roll_damage": _NUMBER,
    "settle_damage": _NUMBER,
    "after_attack": _NOTHING,
    "judge_life": Answer(
        "Health(int, status)",
        lambda it: isinstance(it, Health) and _whole(it.life) and it.status in _STATUSES,
    ),
    "spell_cost": Answer("int >= 0", lambda it: _whole(it) and it >= 0),
    "recovery": Answer("Recovery", lambda it: isinstance(it, Recovery) and _whole(*it[:2])),
    "price_advance": Answer(
        "Advance", lambda it: isinstance(it, Advance) and _whole(it.before, it.after, it.cost)
    ),
    "effect_verbs": Answer(
        "dict[str, function]",
        lambda it: isinstance(it, Mapping) and all(map(callable, it.values())),
    ),
}

# A function of that name without @hookimpl is a slip. The other hooks' names were once free.
RESERVED_NAMES = ANSWERS.keys() - {"validate_options"}

VERB_ANSWERS = {None: _NOTHING, "number": _NUMBER, "boolean": Answer("bool", _is(bool))}
