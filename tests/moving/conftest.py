from dataclasses import replace

import pytest

from dplus.campaign.actions.members import AddCharacter
from dplus.campaign.campaign import Campaign
from dplus.packs.content import Setting
from dplus.packs.library.library import Library
from dplus.rules.game import load_game

SEA = """
[skills]
cutlass = { characteristic = "physique", concept = "melee" }
boathook = { characteristic = "physique", concept = "melee" }
rigging = { characteristic = "physique" }
parley = { characteristic = "social", concept = "persuasion" }
alchemy = { characteristic = "mental" }
[powers]
sea_legs = { tier = 2, concept = "hardy" }
[weapons]
cutlass = { skill = "cutlass", damage = "lethal", concept = "melee" }
harpoon = { skill = "boathook", damage = "lethal" }
[items]
rum = { concept = "stimulant" }
parrot = {}
[conditions.soaked]
[counters]
doubloons = { concept = "money" }
[options.tide]
default = 1
"""
STARS = """
[skills]
blades = { characteristic = "physique", concept = "melee" }
zero_g = { characteristic = "physique" }
diplomacy = { characteristic = "social", concept = "persuasion" }
knots = { characteristic = "mental" }
[schools]
alchemy = { characteristic = "mental" }
[powers]
a_thick_skin = { tier = 1, concept = "hardy" }
plating = { tier = 2, concept = "hardy" }
[weapons]
vibroblade = { skill = "blades", damage = "lethal", concept = "melee" }
[items]
stim = { concept = "stimulant" }
drone = {}
[counters]
credits = { concept = "money", maximum = 10 }
"""


@pytest.fixture
def packs(write_pack):
    """Two small universes, and a house rule that only the first can take."""
    storms = 'kind = "house_rule"\nrulesets = ["v2"]\n[options.gale]\ndefault = 1\n'
    return [write_pack("sea", SEA), write_pack("stars", STARS), write_pack("storms", storms)]


@pytest.fixture
def rewrite_sea(packs, write_pack):
    """Publish the first universe again, with each `old` text replaced by `new`."""

    def rewrite(*pairs, version="1.1.0", more="", files=None):
        body = SEA
        for old, new in pairs:
            assert old in body
            body = body.replace(old, new)
        return write_pack("sea", body + more, version=version, files=files)

    return rewrite


@pytest.fixture
def game(packs):
    return lambda universe, ruleset="v2": load_game(universe, ruleset, packs=packs)


@pytest.fixture
def anne(game):
    return replace(
        game("sea").blank_character("Anne"),
        characteristics={"physique": 10, "social": 8, "mental": 6},
        skills={"cutlass": 6, "dodge": 4, "rigging": 2, "parley": 2},
        powers=("sea_legs",),
        trades={"life": 1},
        weapons=("harpoon", "cutlass"),
        items=("rum", "parrot", "rum"),
    )


@pytest.fixture
def reopen(tmp_path, packs):
    """The campaign, with the pack folders as they are now."""
    return lambda: Campaign.open(tmp_path / "season.dplus", Library(packs))


@pytest.fixture
def campaign(tmp_path, packs, anne):
    made = Campaign.create(tmp_path / "season.dplus", Setting("sea", "v2"), Library(packs))
    made.perform(AddCharacter(anne))
    return made
