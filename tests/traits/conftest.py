from dataclasses import dataclass

import pytest
import tomli_w

from dplus import load_game
from dplus.base.errors import errors_in
from dplus.campaign.actions.members import AddCharacter
from dplus.campaign.campaign import Campaign
from dplus.campaign.registry import build_action
from dplus.packs.content import Setting
from dplus.packs.library.library import Library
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


@dataclass
class Saga:
    campaign: Campaign

    def do(self, action, /, dice=(), **fields):
        return self.campaign.perform(build_action(action, {"who": "Ada", **fields}), dice)

    @property
    def ada(self):
        return self.campaign.view().characters["Ada"]

    @property
    def shown(self):
        return self.campaign.view().to_json()["characters"]["Ada"]

    @property
    def errors(self):
        return [str(it.message) for it in errors_in(check_character(self.campaign.game, self.ada))]


@pytest.fixture
def saga(tmp_path, folk, make):
    """A campaign whose cast is Ada, with 20 XP."""

    def start(*traits, more="", swap=("", ""), ruleset="v2", path=None, force=False, **fields):
        library = Library([folk(more, swap)])
        campaign = Campaign.create(path or tmp_path / "s.dplus", Setting("folk", ruleset), library)
        campaign.perform(AddCharacter(make(campaign.game, *traits, xp=20, **fields), force=force))
        return Saga(campaign)

    return start


@pytest.fixture
def faults(make):
    """The messages of such a character's errors."""

    def check(game, *traits, **fields):
        problems = check_character(game, make(game, *traits, **fields))
        return [str(it.message) for it in problems if it.severity == "error"]

    return check
