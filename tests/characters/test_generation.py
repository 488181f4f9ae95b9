from dataclasses import replace

import pytest

from dplus import DplusError, load_game
from dplus.rules.creation.checking import check_character
from dplus.rules.creation.random_characters import random_character

DEMANDING = """
from dplus import hookimpl
@hookimpl
def validate_character(character):
    return [
        *["No."] * (character.skills.get("fire") != 6),
        *["Not so."] * ("rope" not in character.items),
        *["Never."] * (character.characteristics["social"] != 10),
    ]
"""
COSTLY_ITEMS = """
from dplus import Pools, hookimpl
@hookimpl(wrapper=True)
def derive_pools(character):
    life, will = yield
    return Pools(life, will - 4 * len(character.items))
@hookimpl
def validate_character(character):
    return [] if character.items else ["Carry something."]
"""


def flawless(game, seeds=range(20), start=None):
    characters = [random_character(game, seed, start) for seed in seeds]
    assert [check_character(game, it) for it in characters] == [[]] * len(characters)
    return characters


@pytest.mark.parametrize("ruleset", ["v2", "classic"])
def test_random_characters_are_legal_varied_and_plausible(play, ruleset):
    game = play(ruleset)
    characters = flawless(game, range(40))
    assert len({tuple(it.skills.items()) for it in characters}) > 30
    assert all(set(it.weapons) <= set(it.skills) for it in characters)
    assert sum(bool(it.weapons) for it in characters) > 30
    assert random_character(game, 3) == characters[3]


def test_skills_suit_the_larger_dice(play):
    game = play("classic")

    def charmers(**dice):
        start = replace(game.blank_character(), characteristics=dice)
        return sum("charm" in it.skills for it in flawless(game, range(60), start))

    assert charmers(social=10, mental=6) > 1.5 * charmers(social=6, mental=10)


def test_the_grim_passage_gets_its_rigging(corsairs):
    assert all("rigging" in it.skills for it in flawless(load_game("corsairs_grim")))


def test_rules_that_name_nothing_are_met(play):
    for character in flawless(play(plugin=DEMANDING), range(6)):
        assert (character.skills["fire"], character.characteristics["social"]) == (6, 10)


def test_will_charged_for_items_never_goes_below_zero(play):
    assert {len(it.items) for it in flawless(play(plugin=COSTLY_ITEMS))} <= {1, 2}


def test_a_point_buy_is_spent_to_the_last_point_whatever_the_choice(play, point_buy):
    totals = {
        (
            it.choices["age"],
            sum(it.characteristics.values())
            + 5 * len(it.powers)
            + sum(bonus**2 for bonus in it.skills.values()),
        )
        for it in flawless(play(plugin=point_buy))
    }
    assert totals == {("young", 41), ("old", 50)}


def test_other_dice(play):
    for character in flawless(play("classic", creation_dice=(4, 12, 12)), range(5)):
        assert sorted(character.characteristics.values()) == [4, 12, 12]


def test_what_is_fixed_stays(play):
    game = play()
    fixed = {"characteristics": {"mental": 10}, "skills": {"lore": 2}, "powers": ("mighty",)}
    for it in flawless(game, start=replace(game.blank_character("Zoé"), **fixed)):
        assert (it.name, it.characteristics["mental"], it.skills["lore"]) == ("Zoé", 10, 2)
        assert "mighty" in it.powers


def test_the_rule_that_cannot_be_met_is_named(play):
    game = play()
    with pytest.raises(DplusError, match=r"Expert slots: 2 used, out of 1 \(rule V2"):
        random_character(game, 1, replace(game.blank_character(), skills={"bow": 6, "lore": 6}))
