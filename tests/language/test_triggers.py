"""Faces are in the order rolled: the attack, the defence, then the damage."""

import pytest

from dplus import (
    ApplyCondition,
    Attack,
    Cast,
    Check,
    ClearCondition,
    EndScene,
    Fight,
    Hurt,
    Kill,
    MoveCounter,
    Oppose,
    Overrule,
    Use,
)
from tests.odds.writing import entry


def test_a_miss_tells_both_parties_how_far_it_fell_short(scene):
    table = scene(
        wild="on miss if weapon is bow and skill is blade: gain margin notes",
        parry="on defended if incoming has ranged: damage target margin",
    )
    table.seat("a", powers=("wild",), weapons=("bow",)).seat("b", powers=("parry",))
    table.play(Attack("a", "b"), 3, 7)
    assert (table.notes("a"), table.lives()) == (4, [16, 20])
    table.play(Attack("a", "b", undefended=True), 2)
    assert (table.notes("a"), table.lives()) == (4 + 3, [13, 20])


def test_a_defence_sees_the_attackers_weapon(scene):
    table = scene(cover="on roll if incoming has ranged: add 2")
    table.seat("a", weapons=("sword", "bow")).seat("b", powers=("cover",))
    assert not table.play(Attack("a", "b", weapon="bow"), 5, 3).hit
    assert table.play(Attack("a", "b"), 5, 3, 1).hit


@pytest.mark.parametrize(
    ("faces", "noted"), [((7,), 100 + 2), ((3,), 1000), ((8, 6), 10 + 100 + 3), ((1, 1), 1000)]
)
def test_rolled_reads_the_outcome_and_a_brilliant_success_is_a_success(scene, faces, noted):
    table = scene(
        log="on rolled if outcome is brilliant: gain 10 notes\n"
        "on rolled if outcome is success: gain 100 + margin notes\n"
        "on rolled if outcome is failure: gain 1000 notes"
    )
    table.seat("a", powers=("log",)).play(Check("a", "blade", 7), *faces)
    assert table.notes("a") == noted


def test_a_tie_is_a_success_for_a_defence_only(scene):
    table = scene(log="on rolled if outcome is success: gain notes")
    table.seat("a").seat("b", powers=("log",))
    table.play(Oppose("a", "blade", "b", "blade"), 4, 4)
    assert table.notes("b") == 0
    table.play(Attack("a", "b"), 4, 4)
    assert table.notes("b") == 1


def test_dealt_and_wounded_see_what_got_through(scene):
    table = scene(
        fang="on dealt: heal self damage",
        plate="on hurt: add -2\non wounded: gain self.life notes",
    )
    table.seat("a", powers=("fang",)).seat("b", powers=("plate",)).play(Hurt("a", 10))
    table.play(Attack("a", "b"), 6, 2, 5)
    assert (table.lives(), table.notes("b")) == ([13, 17], 17)
    table.play(Attack("a", "b"), 6, 2, 2)
    assert (table.lives(), table.notes("b")) == ([13, 17], 17)


def test_two_who_strike_back_can_fight(scene):
    table = scene(thorns="on wounded: damage target 1")
    table.seat("a", powers=("thorns",)).seat("b", powers=("thorns",))
    table.play(Attack("a", "b"), 6, 2, 3)
    assert table.lives() == [19, 20 - 3 - 1]


@pytest.mark.parametrize(
    ("action", "faces", "noted"),
    [
        (Attack("a", "b"), (6, 2, 5), 11),
        (Hurt("b", 4), (), 1),
        (Kill("b"), (), 1),
        (Overrule("b", "life", 0), (), 1),
        (Hurt("b", 3), (), 0),
    ],
)
def test_a_fall_fires_whatever_its_cause(scene, action, faces, noted):
    table = scene(cry="on down: gain notes; if target.life > 0 { gain 10 notes }")
    table.seat("a").seat("b", life=4, powers=("cry",)).play(action, *faces)
    assert table.notes("b") == noted
    table.play(Hurt("b", 1))
    assert table.notes("b") == (noted or 1)


def test_one_death_burst_sets_off_the_next(scene):
    table = scene(burst="on down: damage everyone 3")
    table.seat("a", 1).seat("b", 2, life=2, powers=("burst",))
    table.seat("c", 2, life=2, powers=("burst",)).play(Hurt("b", 2))
    assert table.lives() == [14, 0, 0]


@pytest.mark.parametrize("damage", [(3, 3), (5, 5)])
def test_a_fall_in_a_shared_step_fires_once_on_landing(scene, damage):
    table = scene(cry="on down: gain notes")
    table.seat("a").seat("b").seat("c", life=5, powers=("cry",))
    blows = (7, 2, damage[0], 7, 2, damage[1])
    table.play(Fight(("a", "b"), "c"), 5, 5, 5, 5, 2, 2, *blows)
    assert (table.lives(), table.notes("c")) == ([20, 20, 0], 1)


def test_a_counter_answers_any_move_with_its_former_value(scene):
    effect = "on change: gain before notes"
    table = scene(entry("counters", "wits", maximum=7, reset="scene", effect=effect)).seat("a")
    table.play(MoveCounter("a", "wits", 1))
    assert table.notes("a") == 0
    table.play(MoveCounter("a", "wits", -2))
    table.play(Overrule("a", "wits", 1))
    table.play(EndScene("a"))
    assert table.notes("a") == 7 + 5 + 1


@pytest.mark.parametrize("ending", [ClearCondition("a", "ward"), EndScene("a")])
def test_a_condition_starts_and_ends_once(scene, ending):
    effect = "on start: gain notes\non end: gain 10 notes"
    table = scene(entry("conditions", "ward", effect=effect)).seat("a")
    table.play(ApplyCondition("a", "ward", scenes=1))
    table.play(ApplyCondition("a", "ward", scenes=1))
    table.play(ending)
    assert table.notes("a") == 11


def test_a_fight_starts_and_ends(scene):
    table = scene(ambush="on fight start: damage enemies 20\non fight end: gain notes")
    table.seat("a", powers=("ambush",)).seat("b")
    assert table.play(Fight("a", "b")).ending == "first"
    assert table.notes("a") == 1


def test_a_cancelled_spell_is_paid_for_and_never_rolled(scene):
    bolt = entry("spells", "bolt", school="fire", tags=["hot"], effect="damage target 3")
    table = scene(bolt, null="on enemy cast if spell has hot and target is self: cancel")
    result = table.seat("a").seat("b", powers=("null",)).play(Cast("a", "bolt", "b"))
    assert (result.cancelled, result.outcome) == (True, "failure")
    assert (table["a"]["will"], table.lives()) == (8, [20, 20])


@pytest.mark.parametrize("order", [("halve", "plate"), ("plate", "halve")])
@pytest.mark.parametrize(("priority", "taken"), [(0, 6 // 2 - 2), (-1, (6 - 2) // 2)])
def test_lines_run_by_priority_then_by_id(scene, order, priority, taken):
    plate = entry("powers", "plate", effect="on hurt: add -2", priority=priority)
    table = scene(plate, halve="on hurt: add -(damage / 2)").seat("a").seat("b", powers=order)
    assert table.play(Attack("a", "b"), 6, 2, 6).damage == taken


def test_rules_and_actions_hold_for_everyone(scene):
    table = scene(
        entry("effects", "brutal", effect="on hit if outcome is brilliant: add damage"),
        entry("actions", "taunt", cost={"luck": 1}, effect="apply stunned to target"),
    )
    assert table.seat("a").seat("b").play(Attack("a", "b"), 8, 6, 2, 4).damage == 8
    table.play(Use("b", "taunt", "a"))
    assert table.bears("a") == ["stunned"]
