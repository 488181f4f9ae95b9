from dataclasses import replace

import pytest

from dplus.rules.creation.checking import check_character, creation_status

FULL = {"sword": 6, "dodge": 4, "charm": 4, "lore": 2, "bow": 2, "brawl": 2}


def only(found, *words):
    assert len(found) == 1, found
    assert all(word in found[0] for word in words), found


@pytest.mark.parametrize(("ruleset", "rule"), [("v2", "V1"), ("classic", "C1")])
def test_v1_c1_three_dice_are_shared_in_any_order(play, faults, ruleset, rule):
    game = play(ruleset)
    assert faults(game, dice=(6, 10, 8)) == []
    for dice in ((10, 10, 6), (12, 8, 4), ("D10+1", 8, 6)):
        only(faults(game, dice=dice), "characteristics", rule)


def test_v2_six_slots_take_three_levels(play, make, faults):
    game = play()
    assert check_character(game, make(game, skills=FULL)) == []
    only(faults(game, skills={"sword": 5}), "skills.sword", "V2", "+2, +4, +6")
    named = make(game, skills={"sword": "expert", "bow": "good", "lore": "initiate"})
    assert named.skills == {"sword": 6, "bow": 4, "lore": 2}


def test_v3_a_school_takes_a_slot_like_a_skill(play, faults):
    assert faults(play(), skills={"fire": 6}) == []
    only(faults(play(), skills={"fire": 6, "sword": 6}), "Expert slots")


@pytest.mark.parametrize(("gain", "bonus", "slots"), [(3, 6, 1), (2, 4, 2), (1, 2, 3)])
def test_v4_a_trade_takes_the_slot_of_its_gain(play, make, faults, gain, bonus, slots):
    game = play()
    assert game.pools(make(game)) == (5, 5)
    assert game.pools(make(game, trades={"will": gain})) == (5, 5 + gain)
    skills = dict.fromkeys(["sword", "bow", "lore"][:slots], bonus)
    only(faults(game, skills=skills, trades={"life": gain}), f"{slots + 1} used, out of {slots}")


def test_v5_each_pool_is_raised_once_or_once_in_all(play, faults):
    both = {"life": 2, "will": 2}
    assert faults(play(), trades=both) == []
    only(faults(play(), trades={"life": 4}), "trades.life", "V5")
    only(faults(play(one_trade_in_all=True), trades=both), "V5")


@pytest.mark.parametrize(("power", "will"), [("minor", 4), ("fair", 3), ("mighty", 2)])
def test_v6_a_power_lowers_will_for_good(play, make, power, will):
    game = play()
    assert game.pools(make(game, powers=[power])).will == will


def test_v7_a_power_takes_its_slot_and_will_stops_at_zero(play, faults):
    game, every = play(), ["minor", "fair", "mighty"]
    only(faults(game, powers=["mighty"], skills={"sword": 6}), "Expert slots")
    assert faults(game, powers=["mighty", "fair"]) == []
    only(faults(game, powers=every), "VOL would be -1", "V7")
    assert faults(game, powers=every, trades={"will": 1}) == []


def test_v8_a_slot_used_twice_is_an_error_and_an_empty_one_a_warning(play, faults):
    only(faults(play(), skills=FULL | {"fire": 4}), "Good slots: 3 used, out of 2", "V8")
    short = {id: bonus for id, bonus in FULL.items() if id != "lore"}
    assert faults(play(), skills=short) == []
    only(faults(play(), "warning", skills=short), "Initiate slots: 2 used, out of 3")


@pytest.mark.parametrize(("dice", "points"), [((10, 8, 6), 7), ((8, 6, 10), 8), ((6, 8, 10), 9)])
def test_c2_skill_points_are_half_of_mental_and_social(play, make, dice, points):
    game = play("classic")
    assert creation_status(game, make(game, dice)).plan.budgets[0].total == points


def test_c3_one_skill_may_reach_four(play, faults):
    game, dice = play("classic"), (6, 8, 10)
    assert faults(game, dice=dice, skills={"sword": 4, "bow": 3}) == []
    only(faults(game, dice=dice, skills={"sword": 4, "bow": 4}), "C3")
    only(faults(game, dice=dice, skills={"sword": 5}), "skills.sword", "C3")
    assert (
        faults(play("classic", creation_best_skills=2), dice=dice, skills={"sword": 4, "bow": 4})
        == []
    )


def test_c4_a_point_buys_one(play, make, faults):
    game = play("classic")
    only(faults(game, skills={"sword": 4, "bow": 3, "lore": 1}), "8 used, out of 7", "C4")
    only(faults(game, "warning", skills={"sword": 4, "bow": 2}), "6 used, out of 7")
    named = make(game, skills={"sword": "expert", "bow": "good", "lore": "initiate"})
    assert named.skills == {"sword": 4, "bow": 3, "lore": 1}


@pytest.mark.parametrize("ruleset", ["v2", "classic"])
def test_c5_an_invented_skill_is_declared_and_duplicates_none(play, faults, ruleset):
    game = play(ruleset)
    only(faults(game, skills={"knots": 2}), "skills.knots", "[invented]")
    assert faults(game, skills={"knots": 2}, invented={"knots": "Knots"}) == []
    for invented in ({"sword": "Blade"}, {"blade": "epee"}, {"a": "Knots", "b": "knots"}):
        only(faults(game, invented=invented), "duplicates", "C5")


def test_c6_c7_pools_follow_the_dice_and_nothing_is_traded(play, make, faults):
    game = play("classic")
    assert game.pools(make(game, (8, 6, 10))) == (32, 20)
    only(faults(game, trades={"life": 2}), "trades.life", "C6")


def test_c18_a_power_costs_points_and_will(play, make, faults):
    game = play("classic")
    assert game.pools(make(game, powers=["fair"])).will == 12 - 6
    only(faults(game, powers=["fair"], skills={"sword": 3, "bow": 3}), "8 used, out of 7")
    only(faults(game, powers=["fair", "mighty"]), "PM would be -3", "C18")


def test_an_npc_is_free_of_every_creation_rule_but_not_of_references(play, faults):
    plugin = "from dplus import hookimpl\n@hookimpl\ndef validate_character(): return ['No.']"
    game, giant = play(plugin=plugin), {"dice": (12, 12, 12), "skills": {"sword": 9}}
    assert faults(game, kind="npc", life=40, **giant) == []
    only(faults(game, kind="npc", weapons=["swrod"]), "Did you mean sword?")
    assert faults(game) == ["No. (a rule of arena)"]


def test_only_an_npc_sets_their_own_pools(play, faults):
    only(faults(play(), life=40), "life", "NPC")


def advance(kind, id, before, after):
    return {"kind": kind, "id": id, "before": before, "after": after, "cost": 2}


def test_a_character_who_has_advanced_is_judged_as_created(play, make):
    game = play()
    chain = [advance("skill", "fire", 0, 2), advance("skill", "fire", 2, 4)]
    chain += [advance("bonus", "mental", 0, 1), advance("die", "physique", 10, 12)]
    veteran = make(game, (12, 8, "D6+1"), skills=FULL | {"fire": 4}, advances=chain)
    assert check_character(game, veteran) == []


@pytest.mark.parametrize(
    ("chain", "words"),
    [
        ([advance("skill", "fire", 0, 2)], "leads to 2, but the character has 6"),
        ([advance("skill", "fire", 0, 2), advance("skill", "fire", 4, 6)], "starts from 4"),
        ([advance("skill", "fire", 8, 6)], "must raise"),
        ([advance("die", "physique", 0, 10)], "die size"),
        ([advance("die", "luck", 6, 8)], "no characteristic"),
    ],
)
def test_a_broken_chain_of_advances_is_an_error(play, faults, chain, words):
    only(faults(play(), skills={"fire": 6}, advances=chain), "advances", words)


def test_an_option_gives_another_set_of_dice(play, faults):
    game = play(creation_dice=(4, 8, 12))
    assert faults(game, dice=(12, 4, 8)) == []
    only(faults(game), "D4, D8, D12")


def test_a_plugin_replaces_creation_with_a_point_buy(play, faults, point_buy):
    game, hero = play(plugin=point_buy), {"dice": (12, 12, 8), "skills": {"sword": 3, "bow": 3}}
    assert faults(game, choices={"age": "old"}, **hero) == []
    only(faults(game, choices={"age": "young"}, **hero), "Points: 50 used, out of 41 (rule P1)")
    only(faults(game), "choices.age", "young, old")
    only(faults(game, choices={"age": "olde"}), "Did you mean old?")


def test_a_half_made_character_has_a_plan_and_pools(play):
    game = play("classic")
    status = creation_status(game, replace(game.blank_character(), characteristics={"physique": 6}))
    assert (status.pools.life, status.plan.budgets[0].total, status.legal) == (24, 9, False)
    only([it.explanation for it in status.problems], "social, mental")
