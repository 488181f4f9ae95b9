from dataclasses import replace

import pytest

from dplus.base.errors import DplusError, errors_in
from dplus.campaign.moving.conversion import convert
from dplus.campaign.moving.scaling import proportion
from dplus.rules.character.character import InventedSkill, Origin
from dplus.rules.character.state import ActiveCondition, State
from dplus.rules.creation.checking import check_character


@pytest.fixture
def move(game):
    def to(character, universe, ruleset="v2", **choices):
        here = game(character.universe, character.ruleset)
        return convert(character, here, game(universe, ruleset), choices)

    return to


def fate(conversion, section, id):
    (found,) = (it for it in conversion.fates if (it.section, it.before.id) == (section, id))
    return found


def test_same_id_then_concept_then_dormant(move, anne):
    after = move(anne, "stars").after
    # Core's persuasion has the concept of parley too, and the tier 1 power that of sea legs.
    assert after.skills == {"blades": 6, "dodge": 4, "diplomacy": 2}
    assert (after.powers, after.weapons) == (("plating",), ("vibroblade",))
    assert after.items == ("stim", "stim")
    assert [it.id for it in after.dormant] == ["rigging", "harpoon", "parrot"]
    assert move(after, "sea").after == anne


def test_of_two_with_one_match_the_better_takes_it(move, anne):
    anne = replace(anne, skills={"boathook": 2, "cutlass": 6})
    there = move(anne, "stars")
    assert there.after.skills == {"blades": 6}
    assert str(fate(there, "skills", "boathook").why) == "its match went to Cutlass"
    assert list(move(there.after, "sea").after.skills.items()) == list(anne.skills.items())


def test_a_second_best_is_announced(game, write_pack, packs, anne):
    packs.append(
        write_pack(
            "ice",
            '[skills.axe]\ncharacteristic = "physique"\nconcept = "melee"\n'
            '[skills.pick]\ncharacteristic = "physique"\nconcept = "melee"',
        )
    )
    there = convert(replace(anne, skills={"boathook": 2, "cutlass": 6}), game("sea"), game("ice"))
    assert there.after.skills == {"axe": 6, "pick": 2}
    assert fate(there, "skills", "boathook").reason == "next_free"


def test_a_choice_is_remembered(move, anne):
    there = move(anne, "stars", rigging="Zero G", parrot="drone", rum="dormant").after
    assert (there.skills["zero_g"], there.items) == (2, ("drone",))
    home = move(there, "sea").after
    assert replace(home, traces=()) == anne
    again = move(home, "stars", "classic").after
    assert (again.skills["zero_g"], again.items[1]) == (1, "drone")


def test_a_dormant_entry_can_be_woken_later(move, anne):
    there = move(move(anne, "stars").after, "stars", rigging="zero_g")
    assert fate(there, "skills", "rigging").outcome == "woken"
    assert move(there.after, "sea").after.skills == anne.skills


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"rigging": "blades"}, "never merge"),
        ({"rigging": "dodge"}, "never merge"),
        ({"rigging": "zero_g", "parley": "zero_g"}, "never merge"),
        ({"riging": "zero_g"}, "Did you mean rigging"),
        ({"rigging": "zero"}, "Did you mean zero_g"),
        ({"Bob:rigging": "zero_g"}, "fits nobody"),
        ({"cutlass": "dormant"}, "skills.cutlass, weapons.cutlass"),
    ],
)
def test_bad_choices(move, anne, choices, words):
    with pytest.raises(DplusError, match=words):
        move(anne, "stars", **choices)


def test_two_entries_can_swap(move, anne):
    after = move(anne, "stars", cutlass="diplomacy", parley="blades").after
    assert (after.skills["diplomacy"], after.skills["blades"]) == (6, 2)
    assert after.weapons == ("vibroblade",)


def test_a_skill_here_and_a_school_there(move, anne):
    anne = replace(anne, skills={"alchemy": 4})
    there = move(anne, "stars")
    assert there.after.skills == {"alchemy": 4}
    assert str(fate(there, "skills", "alchemy").why) == "same id; a school here"
    assert move(there.after, "sea").after == anne


@pytest.mark.parametrize("skills", [{"knots": 2, "whistling": 4}, {}])
def test_invented_skills_travel_and_duplicate_none(move, game, anne, skills):
    invented = {id: InventedSkill(id.title(), "mental") for id in ("knots", "whistling")}
    anne = replace(anne, skills=skills, invented=invented)
    there = move(anne, "stars").after
    assert (there.skills, list(there.invented)) == (skills, ["whistling"])
    assert errors_in(check_character(game("stars"), there)) == []
    assert move(there, "sea").after == anne


def test_conditions_and_counters(move, anne):
    state = State(conditions=(ActiveCondition("soaked", 2, "days"),), counters=(("doubloons", 25),))
    anne = replace(anne, state=state)
    there = move(anne, "stars").after
    assert there.state == State(counters=(("credits", 10),))
    assert move(there, "sea").after == anne
    spent = replace(there, state=State(counters=(("credits", 4),)))
    assert move(spent, "sea").after.state.counters == (("doubloons", 4),)


def test_bonuses_go_by_named_level(move, game, anne):
    there = move(anne, "sea", "classic").after
    assert there.skills == {"cutlass": 4, "dodge": 3, "rigging": 1, "parley": 1}
    assert (there.trades, [it.section for it in there.dormant]) == ({}, ["trades"])
    native = replace(there, origin=None, dormant=(), skills={"cutlass": 5, "dodge": 2})
    in_v2 = move(native, "sea").after
    assert in_v2.skills == {"cutlass": 6, "dodge": 2}
    assert move(in_v2, "sea", "classic").after == native


def test_a_part_stays_a_part():
    for whole in range(1, 50):
        for other in range(2, 50):
            shares = [proportion(amount, whole, other) for amount in range(whole + 2)]
            assert (shares[0], shares[whole]) == (0, other)
            assert shares[whole + 1] > other
            for amount in range(1, whole):
                assert 0 < shares[amount] < other
                assert abs(shares[amount] - amount * other / whole) < 1


@pytest.mark.parametrize(
    ("lost", "status", "in_v2"),
    [
        (1, "ok", (1, "ok")),
        (39, "ok", (4, "ok")),
        (40, "dying", (5, "out")),
        (43, "dead", (5, "dead")),
    ],
)
def test_wounds_across_editions(move, anne, lost, status, in_v2):
    state = State(life_lost=lost, will_spent=1, status=status)
    anne = replace(anne, kind="npc", ruleset="classic", trades={}, state=state)
    there = move(anne, "sea").after
    assert (there.state.life_lost, there.state.status, there.state.will_spent) == (*in_v2, 1)
    assert move(there, "sea", "classic").after == anne


def test_the_revived_do_not_die_of_going_home(move, anne):
    dead = replace(anne, ruleset="classic", trades={}, state=State(life_lost=43, status="dead"))
    there = move(dead, "sea").after
    revived = replace(there, state=there.state._replace(status="out"))
    assert move(revived, "sea", "classic").after.state.status == "dying"


def test_an_npcs_own_pools_keep_their_ratio(move, anne):
    ogre = replace(anne, kind="npc", life=10, will=0, bonuses={"physique": 1}, xp=5)
    there = move(ogre, "stars", "classic").after
    assert (there.life, there.will, there.bonuses, there.xp) == (80, 0, {"physique": 1}, 5)
    assert move(there, "sea").after == ogre


def test_creation_is_judged_where_they_were_made(move, game, anne):
    there = move(anne, "stars", "classic").after
    assert check_character(game("stars", "classic"), there) == []
    assert errors_in(check_character(game("stars", "classic"), replace(there, origin=None)))
    hiding = replace(there, skills={"nonsense": 1})
    assert [it.field for it in check_character(game("stars", "classic"), hiding)] == [
        "skills.nonsense"
    ]


def test_a_move_does_not_make_anyone_legal(move, game, anne):
    cheat = replace(anne, skills=dict.fromkeys(anne.skills, 6))
    assert errors_in(check_character(game("sea"), replace(cheat, origin=Origin("sea", "v2"))))
    (problem,) = check_character(game("stars"), move(cheat, "stars").after)
    assert "was not legal in Sea" in str(problem)
