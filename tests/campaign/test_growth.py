"""V30 to V33, C12, C14, C15 and C19."""

import pytest

from dplus import DplusError
from dplus.rules.creation.checking import check_character


def test_v30_a_scene_gives_one_will_up_to_the_maximum(saga):
    saga.do("drain", who="Anne", amount=2)
    saga.do("hurt", who="Anne", amount=2)
    wills = []
    for _scene in range(3):
        saga.do("end_scene")
        wills.append(saga.sheet("Anne")["will"])
    assert wills == [3, 4, 4]
    assert saga.life("Anne") == 5
    assert saga.campaign.view().clock.scene == 4


def test_v30_a_day_of_healing_gives_one_life_up_to_the_maximum(saga):
    saga.do("hurt", who="Anne", amount=4)
    saga.do("rest", hours=23)
    assert saga.life("Anne") == 3
    saga.do("rest", hours=1)
    assert saga.life("Anne") == 4
    saga.do("pass_time", days=5)
    assert saga.life("Anne") == 4
    saga.do("rest", days=2)
    assert saga.life("Anne") == 6
    saga.do("rest", days=30)
    assert saga.life("Anne") == 7


def test_only_those_who_rest_heal_and_the_fallen_get_up(saga):
    saga.do("hurt", who="Anne", amount=9)
    saga.do("hurt", who="Jean", amount=2)
    assert (saga.life("Anne"), saga.sheet("Anne")["status"]) == (0, "out")
    saga.do("rest", party=["anne"], days=1)
    assert (saga.life("Anne"), saga.sheet("Anne")["status"], saga.life("Jean")) == (1, "ok", 3)


def test_day_effects_fire_once_a_day_however_time_is_cut(saga):
    saga.do("apply_condition", who="Anne", condition="fever", days=2)
    for _half in range(3):
        saga.do("pass_time", hours=12)
    assert saga.life("Anne") == 6
    saga.do("pass_time", days=9)
    assert (saga.life("Anne"), saga.sheet("Anne")["conditions"]) == (5, {})


@pytest.mark.parametrize("length", [{}, {"minutes": -5, "days": 1}, {"days": 4000}])
def test_time_only_moves_forward_within_the_limit(saga, length):
    with pytest.raises(DplusError, match="how long"):
        saga.do("pass_time", **length)


@pytest.mark.parametrize(
    ("edition", "who", "usual"), [("saga", "Anne", {1, 2, 3}), ("classic", "Rufus", {2, 3})]
)
def test_v31_c15_an_unusual_award_warns_and_xp_is_saved(request, edition, who, usual):
    table = request.getfixturevalue(edition)
    quiet = {n for n in range(6) if not table.do("award_xp", party=who, amount=n).warnings}
    assert quiet == usual
    assert table.sheet(who)["xp"] == 15


def test_the_party_is_the_living_player_characters(saga):
    saga.do("spawn", who="marine")
    saga.do("kill", who="Jean")
    saga.do("award_xp", party=[], amount=2)
    assert [saga.sheet(who)["xp"] for who in ("Anne", "Jean", "Marine")] == [2, 0, 0]


def buy(table, who, what):
    advance = table.do("spend_xp", who=who, what=what).facts["advance"]
    return advance["after"], advance["cost"]


def test_v31_a_skill_rises_one_level_at_a_time(saga):
    saga.do("award_xp", party="Anne", amount=30)
    assert [buy(saga, "Anne", "Helm") for _level in range(3)] == [(2, 2), (4, 4), (6, 6)]
    assert saga.sheet("Anne")["xp"] == 18
    with pytest.raises(DplusError, match="V31"):
        buy(saga, "Anne", "helm")


def test_xp_that_is_lacking_buys_nothing(saga):
    saga.do("award_xp", party="Anne", amount=3)
    with pytest.raises(DplusError, match="costs 6 XP, and Anne has 3"):
        buy(saga, "Anne", "dodge")


def test_v32_v33_a_flat_bonus_counts_on_rolls_and_initiative(saga):
    saga.do("award_xp", party="Anne", amount=24)
    assert [buy(saga, "Anne", "mental") for _twice in range(2)] == [(1, 12), (2, 12)]
    assert saga.do("check", [3], who="Anne", skill="mental", vs=5).facts["total"] == 5
    saga.do("start_combat", [4, 3], who="Anne")
    assert saga.fight["initiative"] == {"Anne": 9}


def test_v33_as_an_option_the_die_grows(start):
    saga = start("v2", "anne", advance_by_die_size=True)
    saga.do("award_xp", party="Anne", amount=50)
    assert buy(saga, "Anne", "physique") == (12, 20)
    with pytest.raises(DplusError, match="D12"):
        buy(saga, "Anne", "physique")


def test_c19_skills_cost_twice_the_bonus_up_to_five(classic):
    classic.do("award_xp", party="Rufus", amount=40)
    assert [buy(classic, "Rufus", "cutlass") for _twice in range(2)] == [(4, 8), (5, 10)]
    with pytest.raises(DplusError, match="C19"):
        buy(classic, "Rufus", "cutlass")


def test_c19_pools_and_threshold_follow_the_die(classic):
    classic.do("award_xp", party="Rufus", amount=20)
    classic.do("hurt", who="Rufus", amount=8)
    assert classic.do("check", [5], who="Rufus", skill="social", vs=5).facts["total"] == 4
    assert buy(classic, "Rufus", "physique") == (10, 20)
    assert (classic.life("Rufus"), classic.sheet("Rufus")["max_life"]) == (32, 40)
    assert classic.do("check", [5], who="Rufus", skill="social", vs=5).facts["total"] == 5


def test_c12_the_dying_have_ten_minutes(classic):
    classic.do("hurt", who="Rufus", amount=32)
    with pytest.raises(DplusError, match="dying"):
        classic.do("check", [5], who="Rufus", skill="parley", vs=5)
    classic.do("rest", minutes=9)
    assert classic.sheet("Rufus")["status"] == "dying"
    classic.do("pass_time", minutes=1)
    assert classic.sheet("Rufus")["status"] == "dead"
    with pytest.raises(DplusError, match="overrule"):
        classic.do("heal", who="Rufus", amount=5)


def test_c12_any_healing_ends_it_and_below_zero_is_dead(classic):
    classic.do("hurt", who="Rufus", amount=32)
    classic.do("pass_time", minutes=9)
    classic.do("heal", who="Rufus", amount=1)
    classic.do("hurt", who="Rufus", amount=1)
    classic.do("pass_time", minutes=9)
    assert classic.sheet("Rufus")["status"] == "dying"
    classic.do("hurt", who="Rufus", amount=1)
    assert (classic.life("Rufus"), classic.sheet("Rufus")["status"]) == (-1, "dead")


def test_c14_will_takes_48_unbroken_hours_and_life_never_returns_alone(classic):
    classic.do("check", [5], who="Rufus", skill="parley", vs=5, will=6)
    classic.do("hurt", who="Rufus", amount=3)
    classic.do("end_scene")
    classic.do("rest", hours=47)
    classic.do("pass_time", minutes=1)
    classic.do("rest", hours=47)
    assert classic.sheet("Rufus")["will"] == 14
    classic.do("rest", hours=1)
    assert (classic.sheet("Rufus")["will"], classic.life("Rufus")) == (20, 29)


def test_c15_will_fuels_magic(classic):
    classic.do("award_xp", party="Rufus", amount=2)
    buy(classic, "Rufus", "tidecalling")
    classic.do("cast", [1], who="Rufus", spell="drowning_word", targets="pedro")
    assert classic.sheet("Rufus")["will"] == 20 - 2 * 3


@pytest.mark.parametrize(("edition", "who"), [("saga", "Anne"), ("classic", "Rufus")])
def test_an_advanced_character_is_still_legal(request, edition, who):
    table = request.getfixturevalue(edition)
    table.do("award_xp", party=who, amount=99)
    table.do("invent_skill", who=who, name="Cœur marin", characteristic="social")
    for what in ("coeur marin", "dodge", "social", "mental", "helm", "helm"):
        buy(table, who, what)
    view = table.campaign.view()
    assert len(view.characters[who].advances) == 6
    assert check_character(view.game, view.characters[who]) == []


@pytest.mark.parametrize("name", ["CUTLASS", "Physique", "tidecalling"])
def test_c5_an_invented_skill_duplicates_none(saga, name):
    with pytest.raises(DplusError, match="C5"):
        saga.do("invent_skill", who="Anne", name=name, characteristic="social")
