import pytest

from dplus import (
    ApplyCondition,
    Attack,
    Cast,
    Check,
    ClearCondition,
    Fight,
    Hurt,
    Oppose,
    Tactics,
    Use,
)
from tests.odds.writing import entry, npc

AURA = "on ally roll: add 1"


def test_an_aura_helps_the_others_of_its_side_while_its_owner_stands(scene):
    table = scene(aura=AURA).seat("a", 1, powers=("aura",)).seat("b", 1).seat("c", 2)
    assert [table.play(Check(who, "blade"), 4).total for who in "abc"] == [6, 7, 6]
    table.play(Hurt("a", 20))
    assert table.play(Check("b", "blade"), 4).total == 6


def test_outside_a_fight_the_party_are_allies_and_the_other_party_is_the_enemy(scene):
    table = scene(aura=AURA, dread="on enemy roll: add -3")
    table.seat("a", kind="pc", powers=("aura",)).seat("b", kind="pc").seat("c", powers=("dread",))
    assert table.play(Check("b", "blade"), 4).total == 7
    result = table.play(Oppose("b", "blade", "c", "blade"), 4, 4)
    assert (result.total, result.their_total, list(result.characters)) == (4, 6, ["b", "c"])
    assert table.play(Oppose("b", "blade", "a", "blade"), 4, 4).total == 6


def test_groups_are_those_who_stand_in_the_order_named(scene):
    table = scene(
        nova="each enemies as foe { let pain = 1d6; damage foe pain }\n"
        "gain count(allies) + 10 * count(everyone) + 100 * count(enemies.life < 19) notes"
    )
    table.seat("x", 2).seat("a", 1, powers=("nova",)).seat("b", 1).seat("y", 2).seat("z", 3)
    table.seat("onlooker").play(Hurt("y", 20))
    table.play(Use("a", "nova", "z"), 1, 5)
    assert (table.lives(), table.notes("a")) == ([19, 20, 20, 0, 15, 20], 141)


def test_a_late_addition_keeps_the_member_that_it_was_for(scene):
    table = scene(chorus="on roll { step 0; each allies as one { add one.life } }")
    table.seat("a", 1, powers=("chorus",)).seat("b", 1, life=3).seat("c", 1, life=10)
    assert table.play(Check("a", "blade"), 4).total == 6 + 13


def test_a_condition_knows_who_applied_it(scene):
    held = "on enemy down if enemy is source: clear held from self\non end: gain notes to source"
    table = scene(
        entry("conditions", "held", effect=held),
        grab="apply held to target\non hit if target has held from self: add 10",
    )
    table.seat("a", 1, powers=("grab",)).seat("b", 1, powers=("grab",)).seat("c", 2, life=50)
    table.play(Use("a", "grab", "c"))
    assert [table.play(Attack(who, "c"), 6, 2, 1).damage for who in "ab"] == [11, 1]
    table.play(Hurt("b", 20))
    assert table.bears("c") == ["held"]
    table.play(Hurt("a", 20))
    assert (table.bears("c"), table.notes("a")) == ([], 1)


def test_a_source_is_found_outside_a_fight_too(scene):
    table = scene(
        entry("conditions", "bond", effect="on wounded: damage source damage"),
        bind="apply bond to target",
    )
    table.seat("a", powers=("bind",)).seat("b").seat("c").play(Use("a", "bind", "b"))
    table.play(Attack("c", "b"), 6, 2, 4)
    assert table.lives() == [16, 16, 20]


def test_a_condition_can_change_its_bearers_side(scene):
    table = scene(entry("conditions", "charmed", changes_side=True), aura=AURA)
    table.seat("a", 1, powers=("aura",)).seat("b", 2).play(ApplyCondition("b", "charmed"))
    assert table.play(Check("b", "blade"), 4).total == 7
    table.play(ClearCondition("b", "charmed"))
    assert table.play(Check("b", "blade"), 4).total == 6


def test_two_bodyguards_do_not_pass_a_blow_back_for_ever(scene):
    table = scene(guard="on ally hurt: redirect to self", plate="on hurt: add -2")
    table.seat("a", 1).seat("ward", 2, powers=("plate",)).seat("g", 2, powers=("guard",))
    assert table.play(Attack("a", "ward"), 6, 2, 5).damage == 0
    assert table.lives() == [20, 20, 15]
    table.seat("h", 2, powers=("guard", "plate")).play(Attack("a", "ward"), 6, 2, 5)
    assert table.lives() == [20, 20, 15, 17]


@pytest.fixture
def summoner(scene):
    wolf = npc("wolf", physique=8, skills={"blade": 2}, weapons=["sword"])
    call = entry("powers", "call", effect="on fight start: summon wolf for 1 round\nsummon wolf")
    return scene(wolf, call).seat("a", powers=("call",))


def test_the_summoned_join_the_table(summoner):
    summoner.play(Use("a", "call"))
    assert list(summoner.play(Use("a", "call")).characters) == ["a", "wolf 2"]
    assert summoner.characters["wolf"].state.summoner == "a"


def test_the_summoned_fight_for_their_rounds(summoner):
    initiative, miss = (5, 5, 2, 2), (2, 5)  # The wolf rolls none, and follows a.
    faces = (*initiative, *miss, 7, 2, 4, *miss, *miss, *miss)
    result = summoner.seat("b").play(Fight("a", "b", rounds=2, tactics=Tactics()), *faces)
    assert summoner.lives() == [20, 16]
    assert "wolf vanishes." in [str(step.text) for step in result.steps]


def test_release_frees_ones_own_even_the_fallen_and_those_out_of_the_action(scene):
    table = scene(grip="apply stunned to target", open="release stunned")
    table.seat("a", powers=("grip", "open")).seat("b", powers=("grip",))
    for who, victim in ("ax", "ay", "bz"):
        table.seat(victim).play(Use(who, "grip", victim))
    table.play(Hurt("y", 20))
    table.play(Use("a", "open"))
    assert [table.bears(it) for it in "xyz"] == [[], [], ["stunned"]]


def test_a_condition_may_be_applied_from_another(scene):
    bond = entry("conditions", "bound", effect="on roll: add source.life")
    table = scene(bond, tie="apply bound to self from target for 2 rounds")
    table.seat("a", powers=("tie",)).seat("b", life=3).play(Use("a", "tie", "b"))
    assert table.play(Check("a", "blade"), 4).total == 4 + 2 + 3


def test_damage_knows_the_roll_that_it_came_from(scene):
    spark = entry("spells", "spark", school="fire", effect="damage target 1")
    skin = "on hurt if roll is attack: gain 1 notes\non wounded if roll is cast: gain 10 notes"
    table = scene(spark, skin=skin, zap="damage target 1")
    table.seat("a", powers=("zap",)).seat("b", powers=("skin",))
    table.play(Use("a", "zap", "b"))
    assert table.notes("b") == 0
    table.play(Attack("a", "b"), 5, 2, 3)
    assert table.notes("b") == 1
    table.play(Cast("a", "spark", "b"), 5)
    assert table.notes("b") == 11
