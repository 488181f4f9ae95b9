"""A damage die that shows its highest face is rolled again and added."""

import re

from dplus import Damage, Dice, Referee, Rules, hookimpl, message


@hookimpl
def roll_damage(damage: Damage, dice: Dice, referee: Referee, rules: Rules) -> int:
    def exploding(die: re.Match[str]) -> str:
        return f"d{die[1]}!" if int(die[1]) >= rules["smallest_exploding_die"] else die[0]

    assert damage.damage_class
    expression = re.sub(r"d(\d+)!?", exploding, damage.damage_class.dice.text)
    rolled = f"{damage.magnitude} × {expression}" if damage.magnitude > 1 else expression
    referee.label(message("{name} ({dice})", name=damage.damage_class.name, dice=rolled))
    return dice.total(expression, damage.magnitude)
