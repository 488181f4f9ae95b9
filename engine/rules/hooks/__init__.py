"""Every hook. A plugin names only the arguments that it needs.

`rules` maps each option to its value. `dice` is the only source of chance, and `referee` the only
way to change a character. A hook keeps nothing between calls: the odds call it in any order.
"""

# The engine calls a hook as it is declared here: `hooks.recovery(play, fighter=…, elapsed=…)`.
# For `game`, a plugin is offered `game` and `rules`. For `play`, `dice` and `referee` as well.

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, get_args

from dplus.base.errors import DplusError, Problem
from dplus.base.i18n import Text
from dplus.dice.ladder import LADDER
from dplus.effects.dice_expression import parse_dice
from dplus.packs.schema.entries import CHARACTERISTICS, Skill, Spell, Usable
from dplus.rules.character.character import Advance, Character
from dplus.rules.character.state import Health, Pools, Status
from dplus.rules.creation.plan import Budget, Choice, CreationPlan
from dplus.rules.hooks.answers import NOTHING, NUMBER, Answer, is_a, list_of, one_of, record, whole
from dplus.rules.hooks.declaring import Hook, all_listed, all_merged, first_wins, optional
from dplus.rules.runtime.explanation import Modifier
from dplus.rules.runtime.fighter import Fighter
from dplus.rules.runtime.turn_values import MOST_ACTIONS, Move, Turn
from dplus.rules.runtime.values import (
    Damage,
    Elapsed,
    Formula,
    Outcome,
    Recovery,
    Roll,
    Rolled,
    Throw,
    Verdict,
    WillSpending,
    Winner,
)

if TYPE_CHECKING:
    from dplus.rules.game import Game
    from dplus.rules.runtime.play import Play

_OUTCOMES, _STATUSES = get_args(Outcome), get_args(Status)
_MODIFIERS = Answer(
    "list[Modifier]", list_of(lambda it: isinstance(it, Modifier) and type(it.value) is int)
)


def _are_texts(table: object) -> bool:
    return isinstance(table, Mapping) and all(map(is_a(Text), (*table, *table.values())))


def _are_functions(table: object) -> bool:
    return isinstance(table, Mapping) and all(map(callable, table.values()))


def _is_plan(plan: CreationPlan) -> bool:
    return (
        bool(plan.dice)
        and list_of(list_of(LADDER.__contains__))(plan.dice)
        and all(len(dice) >= len(CHARACTERISTICS) for dice in plan.dice)
        and list_of(whole)(plan.skill_bonuses)
        and list_of(whole)(plan.trades)
        and list_of(lambda it: isinstance(it, Budget) and whole(it.total, it.spent))(plan.budgets)
        and list_of(is_a(Choice))(plan.choices)
        and list_of(is_a(Problem))(plan.problems)
    )


def _is_spending(will: WillSpending) -> bool:
    return whole(will.step, will.maximum or 0) and will.step > 0


def _is_formula(formula: Formula) -> bool:
    if not isinstance(formula.dice, str):
        return False
    try:
        parse_dice(formula.dice)
    except DplusError:
        return False
    # A number among the dice would be written on sheets, and never added.
    terms = formula.dice.lower().replace("-", "+").split("+")
    return all("d" in term for term in terms) and whole(formula.bonus)


def _is_throw(throw: Throw) -> bool:
    return type(throw.natural) is int and (throw.forced is None or throw.forced in _OUTCOMES)


def _is_obstacle(it: object) -> bool:
    if not isinstance(it, Roll):
        return type(it) is int
    return isinstance(it.who, Fighter) and it.characteristic in it.who.sheet.game.characteristics


def _is_turn(turn: Turn) -> bool:
    tables = (turn.costs, turn.limits)
    if not all(isinstance(it, Mapping) and all(map(is_a(str), it)) for it in tables):
        return False
    counts = (turn.actions, *turn.costs.values(), *turn.limits.values())
    return whole(*counts) and all(0 <= it <= MOST_ACTIONS for it in counts)


def _is_move(move: Move) -> bool:
    is_aimed = isinstance(move.means, Usable) and isinstance(move.target, Fighter | None)
    return (is_aimed and whole(move.will)) or move == Move()


_TURN = record(
    Turn, f"Turn(n, costs={{str: n}}, limits={{str: n}}), 0 ≤ n ≤ {MOST_ACTIONS}", _is_turn
)
_MOVE = record(Move, "Move(game.content.weapons[…] | …, Fighter | None, int) | Move()", _is_move)


@all_merged(Answer("dict[str, str]", _are_texts))
def validate_options(game: Game) -> Mapping[str, Text] | None:
    """What is wrong with the value of each option that makes no sense, by "id" or "id.key"."""


@first_wins(record(CreationPlan, "CreationPlan(dice=[(D2…D12, D2…D12, D2…D12), …])", _is_plan))
def creation_plan(game: Game, *, character: Character) -> CreationPlan | None:
    """The dice, bonuses, budgets and questions of creation. The character may be half made."""


@all_listed(Answer("list[str | Problem]", list_of(is_a(Text | Problem))))
def validate_character(game: Game, *, character: Character) -> Sequence[Text | Problem] | None:
    """Further faults of a player character, as created. A plain string is an error."""


@first_wins(record(Pools, "Pools(int, int)", lambda it: whole(*it)))
def derive_pools(game: Game, *, character: Character) -> Pools | None:
    """Maximum life and will."""


@first_wins(record(WillSpending, "WillSpending(step > 0)", _is_spending))
def will_spending(game: Game) -> WillSpending | None:
    """The amounts of will that one roll may take."""


@all_listed(_MODIFIERS)
def roll_steps(play: Play, *, roll: Roll) -> Sequence[Modifier] | None:
    """Moves of the die along the ladder, before it is thrown."""


@first_wins(record(Formula, 'Formula("2d6", int): dice alone, then the bonus', _is_formula))
def roll_formula(game: Game, *, sides: int) -> Formula | None:
    """The dice that `throw_die` throws for a die of that size, and a bonus that the engine adds."""


@first_wins(record(Throw, "Throw(int, outcome | None)", _is_throw))
def throw_die(play: Play, *, roll: Roll, sides: int) -> Throw | None:
    """Throw the die of a roll, with any second die and any confirmation."""


@all_listed(_MODIFIERS)
def roll_modifiers(play: Play, *, roll: Roll) -> Sequence[Modifier] | None:
    """Bonuses and penalties to the total, after the die is thrown."""


@all_listed(NOTHING)
def after_roll(play: Play, *, roll: Roll, rolled: Rolled) -> None:
    """React to a finished roll, before it is judged."""


@first_wins(one_of(_OUTCOMES), referee=False)
def judge_check(play: Play, *, roll: Roll, rolled: Rolled, difficulty: int) -> Outcome | None:
    """The outcome of a roll against a difficulty."""


@first_wins(one_of((*get_args(Winner), "brilliant")), referee=False)
def judge_opposition(
    play: Play, *, roll: Roll, actor: Rolled, reactor: Rolled
) -> Winner | Literal["brilliant"] | None:
    """Who wins an opposed roll. `roll` is the actor's.

    With "brilliant", the actor wins and has that outcome.
    """


@first_wins(Answer("list[list[Fighter]]", list_of(list_of(is_a(Fighter)))))
def order_initiative(
    play: Play, *, fighters: tuple[Fighter, ...]
) -> Sequence[Sequence[Fighter]] | None:
    """The steps of a round, first to last. Those who share a step act simultaneously."""


@first_wins(NUMBER)
def roll_initiative(play: Play, *, fighter: Fighter, steps: int) -> int | None:
    """One fighter's initiative dice. `steps` is how far effects move the first die."""


@all_listed(_MODIFIERS)
def initiative_modifiers(play: Play, *, fighter: Fighter) -> Sequence[Modifier] | None:
    """Bonuses and penalties to initiative."""


@optional(_TURN, lambda offered: Turn())
def plan_turn(play: Play, *, fighter: Fighter) -> Turn | None:
    """What they may do in the turn that has just started. By default, one action."""


@optional(_MOVE, lambda offered: offered["move"])
def choose_move(
    play: Play,
    *,
    fighter: Fighter,
    allies: tuple[Fighter, ...],
    enemies: tuple[Fighter, ...],
    move: Move,
    turn: Turn,
) -> Move | None:
    """The next move of one whom the engine plays. By default `move`, which their tactics chose.

    `allies` are the rest of their side, fallen or not, and `enemies` those who stand.
    `turn` is what is left of their turn.
    """


@first_wins(Answer("Roll | int", _is_obstacle))
def choose_defence(
    game: Game, *, attack: Roll, target: Fighter, skill: Skill | None
) -> Roll | int | None:
    """The roll that opposes an attack, or a difficulty. `skill` is None if they do not defend."""


@first_wins(NUMBER)
def roll_damage(play: Play, *, damage: Damage) -> int | None:
    """Roll a damage class: the damage before `hit` and `hurt` effects."""


@first_wins(NUMBER)
def settle_damage(play: Play, *, damage: Damage, amount: int) -> int | None:
    """The damage that comes off life, from the `amount` that effects have left. For all damage."""


@all_listed(NOTHING)
def after_attack(
    play: Play, *, attack: Roll, target: Fighter, verdict: Verdict, amount: int, shortfall: int
) -> None:
    """React to a hit or a miss, once its damage has landed. A miss failed by `shortfall`."""


@first_wins(
    record(Health, "Health(int, status)", lambda it: whole(it.life) and it.status in _STATUSES)
)
def judge_life(game: Game, *, character: Character, life: int) -> Health | None:
    """Where life stops, and whether the character is ok, out, dying or dead."""


@first_wins(Answer("int >= 0", lambda it: whole(it) and it >= 0))
def spell_cost(game: Game, *, caster: Fighter, tier: int, spell: Spell | None) -> int | None:
    """The will that a spell costs. `spell` is None when it is improvised."""


@first_wins(record(Recovery, "Recovery", lambda it: whole(it.life, it.will)))
def recovery(play: Play, *, fighter: Fighter, elapsed: Elapsed) -> Recovery | None:
    """What the end of a scene, or a stretch of time, does to a character."""


@first_wins(record(Advance, "Advance", lambda it: whole(it.before, it.after, it.cost)))
def price_advance(game: Game, *, character: Character, id: str) -> Advance | None:
    """The next advance of a skill or a characteristic. Raise DplusError if there is none."""


@all_merged(Answer("dict[str, function]", _are_functions))
def effect_verbs(game: Game) -> Mapping[str, Callable[..., int | bool | None]] | None:
    """The code of the pack's `[verbs]`. Each takes the referee, then the verb's arguments."""


HOOKS: dict[str, Hook[Any, ..., Any]] = {
    name: hook for name, hook in globals().items() if isinstance(hook, Hook)
}
# A function of that name without @hookimpl is a slip. The other hooks' names were once free.
RESERVED_NAMES = HOOKS.keys() - {"validate_options", "plan_turn", "choose_move", "roll_formula"}
