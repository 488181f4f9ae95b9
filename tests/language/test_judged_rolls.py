"""Lines on `rolled` that read the die, or change the total once it is known."""

import pytest

from dplus import Attack, Check
from tests.odds.writing import entry

EDITIONS = ["v2", "classic"]


@pytest.mark.parametrize("ruleset", EDITIONS)
def test_a_bonus_after_the_roll_turns_a_failure(scene, ruleset):
    inspired = "may on rolled if outcome is failure: add 1d6"
    table = scene(inspired=inspired, tally="on rolled: gain margin notes", ruleset=ruleset)
    table.seat("a", powers=("tally", "inspired"))
    assert table.play(Check("a", "blade", 7), 3).outcome == "failure"
    result = table.play(Check("a", "blade", 7, react="a=inspired"), 3, 5)
    assert (result.outcome, result.total, table.notes("a")) == ("success", 3 + 2 + 5, 3)


def test_a_parry_turns_a_hit_into_a_miss_that_others_see(scene):
    parry = "may on rolled if roll is defence and outcome is failure: add 3"
    table = scene(
        entry("powers", "parry", effect=parry, cost={"luck": 1}),
        tally="on miss: gain margin notes",
    )
    table.seat("a", 1, powers=("tally",)).seat("b", 2, powers=("parry",))
    table.play(Attack("a", "b", react="b=parry"), 5, 4)
    assert (table.lives(), table.notes("a")) == ([20, 20], (4 + 2 + 3) - (5 + 2))


def test_a_watcher_lowers_a_roll_and_sees_how_it_comes_out(scene):
    jeer = "on enemy rolled if outcome is success { add -2; if outcome is failure { gain notes } }"
    table = scene(jeer=jeer).seat("a", 1).seat("b", 2, powers=("jeer",))
    assert table.play(Check("a", "blade", 7), 7).outcome == "success"
    assert table.play(Check("a", "blade", 7), 6).outcome == "failure"
    assert table.notes("b") == 1


def test_no_bonus_saves_a_natural_1_in_v2(scene):
    table = scene(gift="on rolled: add 20").seat("a", powers=("gift",))
    assert table.play(Check("a", "blade", 7), 1, 2).outcome == "failure"


def test_one_roll_against_several_gets_its_bonus_once(scene):
    table = scene(gift="on rolled if roll is attack: add 1").seat("a", 1, powers=("gift",))
    # 4 + 2 + 1 beats 4 + 2, and ties with 5 + 2.
    table.seat("b", 2).seat("c", 2).play(Attack("a", ("b", "c")), 4, 4, 5, 3)
    assert table.lives() == [20, 17, 20]


@pytest.mark.parametrize("ruleset", EDITIONS)
def test_natural_is_each_one_s_own_face_and_follows_a_reroll(scene, ruleset):
    table = scene(
        tally="on rolled: gain natural notes",
        lucky="on rolled if natural == 2: reroll",
        ruleset=ruleset,
    )
    table.seat("a", 1, powers=("tally", "lucky")).seat("b", 2, powers=("tally",))
    table.play(Attack("a", "b"), 2, 6, 3)
    assert (table.notes("a"), table.notes("b")) == (3, 6)
