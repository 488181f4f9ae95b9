"""When typed faces fall short, the refusal says whose dice to roll, what for, and all at once."""

import pytest

from dplus import Attack, Check, DplusError, Draw, Fight, RollDice, Use
from dplus.rules.actions.gm.pools import Hurt

KIT = """
[items.bomb]
effect = "damage target 3d4"
[items.charm]
effect = "on roll if skill is helm: add 2d4"
"""
KEG = Attack("Ada", "Bo", weapon="blunderbuss", undefended=True, magnitude=2)


@pytest.mark.parametrize(
    ("action", "faces", "words"),
    [
        (Attack("Ada", "Bo"), [], ["Too few dice for Ada’s Brawl roll", "number 1 is a D6"]),
        (Attack("Ada", "Bo"), [3], ["for Bo’s Dodge roll", "number 2 is a D6"]),
        (Attack("Ada", "Bo"), [3, 9], ["for Bo’s Dodge roll", "cannot show 9"]),
        # Grapeshot is 2d4, here rolled twice.
        (KEG, [7], ["for the damage that Ada deals to Bo", "number 2 on, roll 4d4"]),
        (KEG, [7, 1], ["number 3 on, roll 3d4"]),
        (KEG, [7, 5], ["the damage that Ada deals to Bo", "cannot show 5", "roll 4d4"]),
        (Use("Ada", "bomb", "Bo"), [], ["for Bomb (Ada)", "roll 3d4"]),
        (Check("Ada", "helm", 5), [2], ["for Charm (Ada)", "roll 2d4"]),
        (Draw("plunder", "Ada"), [], ["for Plunder (Ada)", "D6"]),
        (Hurt("Bo", "2d6"), [], ["(Bo)", "roll 2d6"]),
        (Fight("Ada", "Bo"), [3, 3], ["for Bo’s initiative"]),
        (RollDice("4d6kh3"), [], ["roll 4d6"]),
        (RollDice("2d6+1d8"), [4], ["roll 1d6 + 1d8"]),
        (RollDice("2d6!"), [6], ["number 2 on, roll 2d6"]),
    ],
)
def test_the_refusal_asks_for_the_right_dice(table, action, faces, words):
    crew = table(toml=KIT).seat("Ada", items=("bomb", "charm"), skills={"flintlock": 4}).seat("Bo")
    with pytest.raises(DplusError) as refusal:
        crew.perform(action, faces)
    assert [it for it in words if it not in str(refusal.value)] == []
