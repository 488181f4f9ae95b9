from dataclasses import replace

import pytest

from dplus import DplusError
from dplus.rules.character.state import State
from dplus.rules.character_file.plain_data import character_to_data
from dplus.rules.creation.checking import check_character
from dplus.rules.creation.random_characters import random_character

TREE = """
[schools.fire]
characteristic = "mental"
requires = "self has gifted"
[powers.volley]
requires = "self.bow >= 4"
[weapons.longbow]
skill = "bow"
damage = "lethal"
requires = "self.bow >= 4"
[items.moon_cloak]
requires = "self has elf"
[conditions]
blessed = { grants = { skills = { sword = 4 } } }
cursed = { grants = { will = -9, skills = { bow = -4 } } }
bitten = {}
[traits]
gifted = {}
fencer = { kind = "advantage", points = 1, xp = 3, requires = "self.sword >= 4" }
duellist = { xp = 3, requires = "self has fencer" }
hale = { requires = "self.life >= 5" }
purist = { xp = 1, requires = "not self has veteran" }
werewolf = { xp = 2, requires = "self has bitten" }
"""
CIRCLES = """
[traits]
self_taught = { requires = "self.lore >= 2", grants = { skills = { lore = 2 } } }
hen = { requires = "self has egg" }
egg = { requires = "self has hen" }
chick = { requires = "self has nest" }
nest = { requires = "self has elf" }
"""


def faulty(game, character):
    return [it.field for it in check_character(game, character) if it.severity == "error"]


@pytest.mark.parametrize(
    ("field", "held", "traits"),
    [
        ("skills.fire", {"skills": {"fire": 2}}, ("elf", "gifted")),
        ("powers.volley", {"powers": ["volley"], "skills": {"bow": 2}}, ("elf",)),
        ("weapons.longbow", {"weapons": ["longbow"], "skills": {"bow": 2}}, ("elf",)),
        ("items.moon_cloak", {"items": ["moon_cloak"]}, ("elf",)),
    ],
)
@pytest.mark.parametrize("ruleset", ["v2", "classic"])
def test_whatever_is_chosen_must_meet_its_requirement(play, make, ruleset, field, held, traits):
    game = play(TREE, ruleset)
    assert faulty(game, make(game, "human", **held)) == [field]
    assert faulty(game, make(game, *traits, **held)) == []
    assert faulty(game, make(game, "human", kind="npc", **held)) == []


def test_the_reason_is_worded(play, faults):
    [fault] = faults(play(TREE), "elf", "fencer")
    assert all(word in fault for word in ("Fencer", "Sword", "4"))


def test_nothing_meets_its_own_requirement_even_by_a_detour(play, make):
    game = play(CIRCLES)
    assert faulty(game, make(game, "elf", "self_taught")) == ["traits.self_taught"]
    assert faulty(game, make(game, "elf", "hen", "egg")) == ["traits.hen", "traits.egg"]
    assert faulty(game, make(game, "chick", "nest", "elf")) == []
    assert faulty(game, make(game, "chick", "nest", "troll")) == ["traits.nest"]


def test_wounds_and_conditions_change_no_verdict(play, make):
    game = play(TREE)
    state = {"life_lost": 3, "conditions": {"cursed": {}}}
    held = {"skills": {"bow": 2}, "powers": ["volley"], "weapons": ["longbow"]}
    assert faulty(game, make(game, "elf", "hale", state=state, **held)) == []
    blessed = make(game, "elf", "fencer", state={"conditions": {"blessed": {}}})
    assert faulty(game, blessed) == ["traits.fencer"]


def test_xp_climbs_a_tree_and_what_it_bought_is_judged_as_things_are_now(saga):
    game = saga("human", more=TREE, skills={"sword": 2})
    game.do("apply_condition", condition="blessed")
    for locked in ("duellist", "fencer", "fire"):
        with pytest.raises(DplusError, match=locked.title()):
            game.do("spend_xp", what=locked)
    for what in ("sword", "fencer", "duellist"):
        game.do("spend_xp", what=what)
    game.do("give", what="gifted")
    game.do("spend_xp", what="fire")
    assert game.errors == []
    game.do("take", what="gifted")
    assert faulty(game.campaign.game, game.ada) == ["skills.fire"]


def test_xp_does_not_mend_what_was_illegal_at_creation(saga):
    game = saga("human", "fencer", more=TREE, skills={"sword": 2}, force=True)
    game.do("spend_xp", what="sword")
    assert faulty(game.campaign.game, game.ada) == ["traits.fencer"]


def test_a_purchase_cannot_undo_an_earlier_one(saga):
    game = saga("human", more=TREE)
    game.do("spend_xp", what="purist")
    with pytest.raises(DplusError, match="would make Ada illegal"):
        game.do("spend_xp", what="veteran")


def test_a_purchase_outlasts_the_condition_that_it_names(saga):
    game = saga("human", more=TREE)
    game.do("apply_condition", condition="bitten")
    game.do("spend_xp", what="werewolf")
    game.do("clear_condition", condition="bitten")
    assert game.errors == []


def test_a_counter_that_moves_makes_nobody_illegal(saga):
    more = """
    [counters.renown]
    start = 1
    [traits.known]
    requires = "self.renown >= 1"
    [items.seal]
    requires = "self.renown >= 2"
    """
    game = saga("human", "known", more=more)
    game.do("move_counter", counter="renown", amount=1)
    sealed = replace(game.ada, items=("seal",), state=State())
    game.do("edit_character", character=character_to_data(sealed))
    game.do("move_counter", counter="renown", amount=-2)
    assert (game.ada.items, game.errors) == (("seal",), [])


def test_the_gm_passes_over_a_requirement(saga):
    game = saga("human", more=TREE)
    assert any(it.kind == "warning" for it in game.do("give", what="fencer").steps)
    assert game.errors == []


@pytest.mark.parametrize("ruleset", ["v2", "classic"])
def test_random_characters_meet_requirements(play, ruleset):
    game = play(TREE, ruleset)
    characters = [random_character(game, seed) for seed in range(40)]
    assert [faulty(game, it) for it in characters] == [[]] * 40
    assert any("fencer" in it.traits for it in characters)
    start = replace(game.blank_character(), traits=("fencer",), items=("moon_cloak",))
    for seed in range(5):
        made = random_character(game, seed, start)
        assert "elf" in made.traits
        assert made.skills["sword"] >= 4
