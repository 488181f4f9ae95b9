"""A damage die that shows its highest face is rolled again and added."""

import re

from dplus import Damage, Dice, Rules, hookimpl


@hookimpl
def roll_damage(damage: Damage, dice: Dice, rules: Rules) -> int:
    def exploding(die: re.Match[str]) -> str:
        return f"d{die[1]}!" if int(die[1]) >= rules["smallest_exploding_die"] else die[0]

    assert damage.damage_class
    expression = re.sub(r"d(\d+)!?", exploding, damage.damage_class.dice.text)
    return dice.total(expression, damage.magnitude)
