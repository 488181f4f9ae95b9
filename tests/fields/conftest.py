import pytest

from dplus import load_game

MOOR = """
rulesets = ["v2", "classic"]
[skills.shooting]
characteristic = "physique"
[schools.bog]
characteristic = "mental"
[weapons]
revolver = { skill = "shooting", damage = "lethal", uses = 2, concept = "firearm" }
rifle = { skill = "shooting", damage = "lethal", uses = 5, recharge = "fight" }
claws = { skill = "brawl", damage = "lethal" }
[powers.surge]
recharge = "day"
effect = "heal self 2"
rule = "Catch your breath."
[items.cartridges]
effect = "gain 1 revolver"
[items.pelt]
effect = "on hurt if target has beast: add -1"
[spells.mire]
school = "bog"
uses = 3
recharge = "scene"
[trait_kinds.species]
budget = 2
[traits.wolf]
kind = "species"
points = 2
xp = 6
[traits.wolf.grants]
life = { v2 = 3, classic = 5 }
will = -1
tags = "beast"
skills = { dodge = "good", bog = -1 }
weapons = ["Claws"]
powers = ["surge"]
characteristics = { physique = "D12" }
[traits.frail]
kind = "flaw"
points = -1
excludes = "wolf"
[traits.left_handed]
[actions.brace]
effect = "heal self 1"
[effects.thick_air]
priority = 7
effect = "on roll: add -1"
[conditions.charmed]
changes_side = true
[counters.dread]
maximum = 5
effect = "on turn start: gain 1 dread"
[npcs.ranger]
characteristics = { physique = 8, social = 6, mental = 6 }
skills = { shooting = 2 }
weapons = ["revolver", "rifle"]
powers = ["surge"]
items = ["cartridges"]
life = 50
[npcs.pedlar]
characteristics = { physique = 8, social = 6, mental = 6 }
items = ["cartridges"]
life = 50
"""
FRENCH = """
[powers.surge]
name = "Sursaut"
rule = "Reprenez votre souffle."
"""


@pytest.fixture
def moor(write_pack, tmp_path):
    """The pack's folder, with some of its text changed. Each version has its own."""

    def write(*swaps, more="", version="1.0.0"):
        text = MOOR
        for old, new in swaps:
            assert old in text
            text = text.replace(old, new)
        files = {"locale/fr.toml": FRENCH, "more.toml": more}
        folder = write_pack("moor", text, version=version, files=files)
        return folder.rename(tmp_path / f"moor{len(list(tmp_path.glob('moor*')))}")

    return write


@pytest.fixture
def game(moor):
    return load_game("moor", "v2", packs=[moor()])
