"""Lost life weighs on every roll."""

from dplus import Modifier, Roll, Rules, hookimpl


@hookimpl
def roll_modifiers(roll: Roll, rules: Rules) -> list[Modifier]:
    lost = max(roll.who.max_life - roll.who.life, 0)
    return [Modifier(-min(lost // rules["life_per_penalty"], rules["penalty_limit"]))]
