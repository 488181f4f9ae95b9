"""Every hook. A plugin names only the arguments that it needs.

`rules` maps each option to its value. `dice` is the only source of chance, and `referee` the only
way to change a character. A hook keeps nothing between calls: the odds call it in any order.
"""

from collections.abc import Callable, Mapping, Sequence

from pluggy import HookspecMarker

from dplus.base.errors import Problem
from dplus.base.i18n import Text
from dplus.packs.entries import Skill, Spell
from dplus.rules.character import Advance, Character
from dplus.rules.creation.plan import CreationPlan
from dplus.rules.dice import Dice
from dplus.rules.explanation import Modifier
from dplus.rules.fighter import Fighter
from dplus.rules.game import Game, Rules
from dplus.rules.referee import Referee
from dplus.rules.state import Health, Pools
from dplus.rules.values import (
    Damage,
    Elapsed,
    Outcome,
    Recovery,
    Roll,
    Rolled,
    Throw,
    Verdict,
    WillSpending,
    Winner,
)

every_result = HookspecMarker("dplus")
first_result = every_result(firstresult=True)


@every_result
def validate_options(game: Game, rules: Rules) -> Mapping[str, Text] | None:
    """What is wrong with the value of each option that makes no sense, by "id" or "id.key"."""


@first_result
def creation_plan(character: Character, game: Game, rules: Rules) -> CreationPlan | None:
    """The dice, bonuses, budgets and questions of creation. The character may be half made."""


@every_result
def validate_character(
    character: Character, game: Game, rules: Rules
) -> Sequence[Text | Problem] | None:
    """Further faults of a player character, as created. A plain string is an error."""


@first_result
def derive_pools(character: Character, game: Game, rules: Rules) -> Pools | None:
    """Maximum life and will."""


@first_result
def will_spending(game: Game, rules: Rules) -> WillSpending | None:
    """The amounts of will that one roll may take."""


@every_result
def roll_steps(
    roll: Roll, dice: Dice, referee: Referee, game: Game, rules: Rules
) -> Sequence[Modifier] | None:
    """Moves of the die along the ladder, before it is thrown."""


@first_result
def throw_die(
    roll: Roll, sides: int, dice: Dice, referee: Referee, game: Game, rules: Rules
) -> Throw | None:
    """Throw the die of a roll, with any second die and any confirmation."""


@every_result
def roll_modifiers(
    roll: Roll, dice: Dice, referee: Referee, game: Game, rules: Rules
) -> Sequence[Modifier] | None:
    """Bonuses and penalties to the total, after the die is thrown."""


@every_result
def after_roll(
    roll: Roll, rolled: Rolled, dice: Dice, referee: Referee, game: Game, rules: Rules
) -> None:
    """React to a finished roll, before it is judged."""


@first_result
def judge_check(
    roll: Roll, rolled: Rolled, difficulty: int, dice: Dice, game: Game, rules: Rules
) -> Outcome | None:
    """The outcome of a roll against a difficulty."""


@first_result
def judge_opposition(
    roll: Roll, actor: Rolled, reactor: Rolled, dice: Dice, game: Game, rules: Rules
) -> Winner | None:
    """Who wins an opposed roll. `roll` is the actor's."""


@first_result
def order_initiative(
    fighters: tuple[Fighter, ...], dice: Dice, referee: Referee, game: Game, rules: Rules
) -> Sequence[Sequence[Fighter]] | None:
    """The steps of a round, first to last. Those who share a step act simultaneously."""


@first_result
def roll_initiative(
    fighter: Fighter, steps: int, dice: Dice, referee: Referee, game: Game, rules: Rules
) -> int | None:
    """One fighter's initiative dice. `steps` is how far effects move the first die."""


@every_result
def initiative_modifiers(
    fighter: Fighter, dice: Dice, referee: Referee, game: Game, rules: Rules
) -> Sequence[Modifier] | None:
    """Bonuses and penalties to initiative."""


@first_result
def choose_defence(
    attack: Roll, target: Fighter, skill: Skill | None, game: Game, rules: Rules
) -> Roll | int | None:
    """The roll that opposes an attack, or a difficulty. `skill` is None if they do not defend."""


@first_result
def roll_damage(
    damage: Damage, dice: Dice, referee: Referee, game: Game, rules: Rules
) -> int | None:
    """Roll a damage class: the damage before `hit` and `hurt` effects."""


@first_result
def settle_damage(
    damage: Damage, amount: int, dice: Dice, referee: Referee, game: Game, rules: Rules
) -> int | None:
    """The damage that comes off life, from the `amount` that effects have left. For all damage."""


@every_result
def after_attack(
    attack: Roll,
    target: Fighter,
    verdict: Verdict,
    amount: int,
    dice: Dice,
    referee: Referee,
    game: Game,
    rules: Rules,
) -> None:
    """React to a hit or a miss, once its damage has landed."""


@first_result
def judge_life(character: Character, life: int, game: Game, rules: Rules) -> Health | None:
    """Where life stops, and whether the character is ok, out, dying or dead."""


@first_result
def spell_cost(
    caster: Fighter, tier: int, spell: Spell | None, game: Game, rules: Rules
) -> int | None:
    """The will that a spell costs. `spell` is None when it is improvised."""


@first_result
def recovery(
    fighter: Fighter, elapsed: Elapsed, dice: Dice, referee: Referee, game: Game, rules: Rules
) -> Recovery | None:
    """What the end of a scene, or a stretch of time, does to a character."""


@first_result
def price_advance(character: Character, id: str, game: Game, rules: Rules) -> Advance | None:
    """The next advance of a skill or a characteristic. Raise DplusError if there is none."""


@every_result
def effect_verbs(game: Game, rules: Rules) -> Mapping[str, Callable[..., int | bool | None]] | None:
    """The code of the pack's `[verbs]`. Each takes the referee, then the verb's arguments."""
