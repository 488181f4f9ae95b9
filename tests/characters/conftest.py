import pytest
import tomli_w

from dplus import load_game
from dplus.packs.library.trust import grant_trust
from dplus.packs.sources.folders import read_folder
from dplus.rules.character_file.files import parse_character_file
from dplus.rules.creation.checking import check_character

ARENA = """
rulesets = ["v2", "classic"]
[skills]
sword = { name = "Épée", characteristic = "physique" }
bow = { name = "Bow", characteristic = "physique" }
lore = { name = "Lore", characteristic = "mental" }
charm = { name = "Charm", characteristic = "social" }
[schools.fire]
name = "Fire"
characteristic = "mental"
[powers]
minor = { name = "Minor", tier = 1, effect = "on roll if skill is dodge: add 1" }
fair = { name = "Fair", tier = 2 }
mighty = { name = "Mighty", tier = 3 }
[weapons]
sword = { name = "Sword", skill = "sword", damage = "lethal" }
bow = { name = "Bow", skill = "bow", damage = "lethal" }
[items]
charm = { name = "Amulet" }
rope = { name = "Rope" }
[conditions.dazed]
name = "Dazed"
[archetypes.duellist]
name = "Duellist"
characteristics = { physique = 10, social = 8, mental = 6 }
skills = { sword = 6, dodge = 4, charm = 4, lore = 2, bow = 2, brawl = 2 }
weapons = ["sword"]
classic.skills = { sword = 4, dodge = 3 }
[renamed]
"skills.fencing" = "sword"
"""

POINT_BUY = """
from itertools import combinations_with_replacement
from dplus import Budget, Choice, CreationPlan, hookimpl

@hookimpl
def creation_plan(character):
    total = 50 if character.choices.get("age") == "old" else 41
    spent = sum(character.characteristics.values()) + 5 * len(character.powers)
    spent += sum(bonus * bonus for bonus in character.skills.values())
    return CreationPlan(
        dice=tuple(combinations_with_replacement((4, 6, 8, 10, 12), 3)),
        skill_bonuses=(1, 2, 3),
        budgets=(Budget("points", "Points", total, spent, rule="P1"),),
        choices=(Choice("age", "Age", {"young": "Young", "old": "Old"}),),
    )
"""


@pytest.fixture
def point_buy():
    return POINT_BUY


@pytest.fixture
def arena(write_pack):
    """Write the test universe, with a trusted plugin if one is given."""

    def write(plugin=None, more="", trusted=True):
        folder = write_pack("arena", ARENA + more, files={"plugin.py": plugin} if plugin else {})
        if trusted:
            grant_trust(read_folder(folder))
        return folder

    return write


@pytest.fixture
def play(arena):
    def load(ruleset="v2", plugin=None, **options):
        return load_game("arena", ruleset, packs=[arena(plugin)], options=options)

    return load


@pytest.fixture
def make():
    """A character of that game, with D10, D8 and D6 unless told otherwise."""

    def build(game, dice=(10, 8, 6), **fields):
        characteristics = dict(zip(("physique", "social", "mental"), dice, strict=True))
        data = {"format": 1, "name": "A", "universe": "arena", "characteristics": characteristics}
        file = parse_character_file(tomli_w.dumps(data | fields).encode(), "a.toml")
        return file.resolve(game.content)[0]

    return build


@pytest.fixture
def faults(make):
    """The explanations of such a character's problems, of one severity."""

    def check(game, severity="error", **fields):
        problems = check_character(game, make(game, **fields))
        return [it.explanation for it in problems if it.severity == severity]

    return check
