"""A damage die that shows its highest face is rolled again and added."""

import re

from dplus import Damage, Dice, Referee, Rules, hookimpl, message


@hookimpl
def roll_damage(damage: Damage, dice: Dice, referee: Referee, rules: Rules) -> int:
    def exploding(die: re.Match[str]) -> str:
        return f"d{die[1]}!" if int(die[1]) >= rules["smallest_exploding_die"] else die[0]

    assert damage.damage_class
    usual = damage.damage_class.dice
    expression, shown = (
        re.sub(r"d(\d+)!?", exploding, it) for it in (usual.text, usual.repeated(damage.magnitude))
    )
    referee.label(message("{name} ({dice})", name=damage.damage_class.name, dice=shown))
    return dice.total(expression, damage.magnitude)


# No hook here reads an attack's margin, so the odds may count all its hits as one.
IGNORES_MARGIN = True
