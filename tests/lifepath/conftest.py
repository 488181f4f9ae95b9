import pytest

from dplus import load_game
from dplus.packs.library.trust import grant_trust
from dplus.packs.sources.folders import read_folder

ISLES = """
rulesets = ["v2", "classic"]
[rules]
currency = "crowns"
pay_for_starting_gear = true
[counters.crowns]
start = 10
[skills]
sword = { characteristic = "physique", concept = "melee" }
fencing = { characteristic = "physique", requires = "self.sword >= 1" }
[weapons.sabre]
skill = "sword"
damage = "lethal"
price = 8
requires = "self.dodge >= 4"
[items.rope]
price = 3
[powers.night_eyes]
[trait_kinds.advantage]
budget = 0
[traits.tough]
kind = "advantage"
points = 2
grants.life = 2

[questions.birth]
table = "birth"
[tables.birth.rows]
"1-3" = { text = "Born at sea.", grants = { items = ["rope"], skills.athletics = 1 } }
"4-6" = { text = "Born in a manor.", answer = "heir", grants.counters.crowns = 20 }
[answers.heir]
[questions.legacy]
after = ["heir"]
[answers.blade]
question = "legacy"
grants = { weapons = ["sabre"], concepts.melee = 1, tags = ["duellist"] }
[answers.blood]
question = "legacy"
grants = { traits = ["tough"], powers = ["night_eyes"], will = 1 }
[effects.bearing]
effect = "on roll if self has heir and self has duellist: add 1"
"""
# A soldier of 4 or more signs on again.
CAREERS = """
[tables.career.rows]
"1-3" = { text = "You dug trenches.", grants.skills.brawl = 1 }
"4-6" = { text = "You stood watch.", grants.skills.perception = 1 }
[answers.soldier]
question = "trade"
grants.life = 1
"""
RECRUITER = """
from dplus import Choice, hookimpl

@hookimpl(wrapper=True)
def creation_plan(character):
    plan = yield
    steps = [Choice("trade", "Trade", {"soldier": "Soldier", "clerk": "Clerk"})]
    if character.choices.get("trade") == "soldier":
        steps.append(Choice("career", "First term", rolled=True))
        if character.rolls.get("career", 0) >= 4:
            steps.append(Choice("career_2", "Second term", rolled=True))
    if character.choices.get("trade") == "clerk" and character.rolls.get("birth") == 1:
        steps.append(Choice("ink", "Ink", {"red": "Red", "black": "Black"}))
    return plan._replace(choices=(*plan.choices, *steps))
"""


@pytest.fixture
def isles(write_pack):
    def write(more="", plugin=None):
        files = {"more.toml": more} | ({"plugin.py": plugin} if plugin else {})
        folder = write_pack("isles", ISLES, files=files)
        grant_trust(read_folder(folder))
        return folder

    return write


@pytest.fixture
def game(isles):
    return load_game("isles", packs=[isles()])


@pytest.fixture
def careers(isles):
    """The same universe, with a plugin that asks more."""
    return isles(CAREERS, RECRUITER)


@pytest.fixture
def ada():
    def make(game, **fields):
        dice = {"physique": 10, "social": 8, "mental": 6}
        return game.blank_character("Ada")._replace(**{"characteristics": dice, **fields})

    return make
