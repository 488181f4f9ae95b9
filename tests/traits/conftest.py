import pytest
import tomli_w

from dplus import load_game
from dplus.rules.character_file.files import parse_character_file
from dplus.rules.creation.checking import check_character

FOLK = """
rulesets = ["v2", "classic"]
[skills]
sword = { name = "Sword", characteristic = "physique" }
bow = { name = "Bow", characteristic = "physique" }
lore = { name = "Lore", characteristic = "mental" }
charm = { name = "Charm", characteristic = "social" }
trade = { name = "Trade", characteristic = "social" }
[weapons]
sword = { name = "Sword", skill = "sword", damage = "lethal" }
claws = { name = "Claws", skill = "brawl", damage = "lethal" }
[powers.night_eyes]
name = "Night eyes"
[trait_kinds]
species = { name = "Species", pick = 1 }
advantage = { name = "Advantages", budget = 3 }
flaw = { name = "Flaws", shares = "advantage", maximum = 2, maximum_points = 3 }
[traits.human]
kind = "species"
concept = "common_folk"
[traits.elf]
kind = "species"
grants = { skills = { bow = 2 }, powers = ["night_eyes"] }
[traits.troll]
kind = "Species"
grants = { life = 3, weapons = ["claws"], characteristics = { physique = "D12" } }
[traits]
tough = { kind = "advantage", points = 2, xp = 6, grants = { life = 2 } }
rich = { kind = "advantage", points = 3 }
lucky = { kind = "advantage", points = 1 }
frail = { kind = "flaw", points = -2, excludes = ["tough"], grants = { life = -1 } }
greedy = { kind = "flaw", points = -1 }
hunted = { kind = "flaw", points = -2 }
left_handed = { name = "Left-handed" }
veteran = { kind = "rank", xp = 4, effect = "heal self 1" }
[concepts.common_folk]
"""


@pytest.fixture
def folk(write_pack):
    def write(more="", swap=("", ""), **manifest):
        return write_pack("folk", FOLK.replace(*swap), files={"more.toml": more}, **manifest)

    return write


@pytest.fixture
def play(folk):
    def load(more="", ruleset="v2", house_rules=(), swap=("", "")):
        return load_game("folk", ruleset, house_rules=house_rules, packs=[folk(more, swap)])

    return load


@pytest.fixture
def sheet():
    """The text of a character's file."""

    def write(*traits, **fields):
        dice = {"physique": 10, "social": 8, "mental": 6}
        data = {"format": 1, "name": "Ada", "universe": "folk", "characteristics": dice}
        return tomli_w.dumps(data | {"traits": traits} | fields)

    return write


@pytest.fixture
def make(sheet):
    def build(game, *traits, **fields):
        file = parse_character_file(sheet(*traits, **fields).encode(), "ada.toml")
        return file.resolve(game.content)[0]

    return build


@pytest.fixture
def faults(make):
    """The messages of such a character's errors."""

    def check(game, *traits, **fields):
        problems = check_character(game, make(game, *traits, **fields))
        return [str(it.message) for it in problems if it.severity == "error"]

    return check
