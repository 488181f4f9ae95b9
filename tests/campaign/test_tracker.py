import pytest

from dplus import DplusError
from dplus.campaign.campaign import Campaign


def turns(saga, count):
    return [saga.do("next_turn").facts["turn"] for _turn in range(count)]


@pytest.fixture
def duel(saga):
    """Anne, then Jean."""
    saga.do("start_combat", [6, 5, 2, 3])
    return saga


@pytest.fixture
def tied(saga):
    saga.do("start_combat", [3, 4, 2, 5])
    return saga


def test_the_order_follows_the_dice_and_rounds_move_the_clock(duel):
    assert duel.fight["initiative"] == {"Anne": 11, "Jean": 5}
    assert turns(duel, 4) == [["Jean"], ["Anne"], ["Jean"], ["Anne"]]
    assert (duel.fight["round"], duel.campaign.view().clock.seconds) == (3, 20)
    duel.do("end_combat")
    assert (duel.fight, duel.campaign.view().clock.seconds) == (None, 30)


def test_initiative_each_round(start):
    saga = start("v2", "anne", "jean", initiative_each_round=True)
    saga.do("start_combat", [6, 5, 2, 3])
    saga.do("next_turn")
    assert saga.do("next_turn", [1, 1, 8, 9]).facts["order"] == [["Jean"], ["Anne"]]


def test_in_a_shared_step_both_can_fall(tied):
    tied.do("hurt", who="Anne", amount=4)
    assert not tied.do("attack", [9, 2, 6], who="Anne", targets="Jean").warnings
    assert tied.life("Jean") == 5
    tied.do("attack", [7, 2, 4], who="Jean", targets="Anne")
    assert [tied.sheet(who)["status"] for who in ("Anne", "Jean")] == ["out", "out"]
    assert tied.do("next_turn").facts["turn"] == []


def test_a_wound_from_the_same_step_gives_no_penalty_yet(classic):
    classic.do("start_combat", [3, 4, 2, 5])
    classic.do("attack", [9, 1, 6, 6, 6], who="Pédro", targets="Rufus")
    # 2 + 3 against 3 + 1 hits; with the −2 of 18 life lost, it would miss.
    assert classic.do("attack", [2, 3, 1, 1, 1], who="Rufus", targets="Pédro").facts["hit"]
    assert (classic.life("Rufus"), classic.life("Pédro")) == (14, 37)


def test_what_is_held_lands_at_the_next_turn_with_rulings_made_meanwhile(tied):
    tied.do("attack", [9, 2, 2], who="Anne", targets="Jean")
    tied.do("hurt", who="Jean", amount=1)
    assert (tied.life("Jean"), tied.fight["held"]) == (4, ["Anne"])
    with pytest.raises(DplusError, match="yet to land"):
        tied.do("change_rules", options={"round_seconds": 6})
    tied.do("next_turn")
    assert tied.life("Jean") == 2


def test_one_cannot_spend_twice_what_a_held_action_spent(tied):
    tied.do("give", who="Anne", what="pistol", in_hand=True)
    tied.do("attack", [2, 7], who="Anne", targets="Jean")
    with pytest.raises(DplusError, match="has 0"):
        tied.do("attack", [2, 7], who="Anne", targets="Jean")


def test_harm_and_healing_of_one_step_are_summed_before_any_bound(tied):
    tied.do("give", who="Jean", what="tonic")
    tied.do("attack", [9, 2, 6], who="Anne", targets="Jean")
    tied.do("use", who="Jean", what="tonic")
    assert (tied.life("Jean"), tied.sheet("Jean")["items"]) == (5 - 6 + 2, [])


def dodge_die(saga):
    event = saga.do("attack", [1, 2, 3], who="Jean", targets="Anne")
    rolls = [step for step in event.steps if step.kind == "roll"]
    return rolls[1].parts[0].dice[0].sides


def test_dodges_shrink_within_a_round_only(saga):
    assert [dodge_die(saga) for _twice in range(2)] == [10, 10]
    saga.do("start_combat", [6, 5, 2, 3])
    assert [dodge_die(saga) for _twice in range(2)] == [10, 8]
    turns(saga, 1)
    assert (dodge_die(saga), saga.fight["dodges"]["Anne"]) == (6, 3)
    turns(saga, 1)
    assert dodge_die(saga) == 10


def test_acting_out_of_turn_or_twice_warns(duel):
    def warnings(who, target):
        return list(map(str, duel.do("attack", [1, 2, 3], who=who, targets=target).warnings))

    assert warnings("Jean", "Anne") == ["Jean acts out of turn."]
    assert warnings("Anne", "Jean") == []
    assert warnings("Anne", "Jean") == ["Anne has already acted this turn."]


def test_durations_follow_the_bearers_turns(duel):
    duel.do("apply_condition", who="Anne", condition="bleeding", rounds=2)
    seen = []
    for _turn in range(6):
        duel.do("next_turn")
        seen.append((duel.life("Anne"), "bleeding" in duel.sheet("Anne")["conditions"]))
    assert seen == [(7, True), (6, True), (6, True), (5, True), (5, False), (5, False)]


def test_latecomers_roll_alone_and_wait_if_their_step_is_past(duel):
    turns(duel, 1)
    duel.do("join_combat", [5, 3, 1, 1], who="2 marines")
    assert duel.fight["order"] == [["Anne"], ["Marine 1"], ["Jean"], ["Marine 2"]]
    assert turns(duel, 3) == [["Marine 2"], ["Anne"], ["Marine 1"]]


def test_a_latecomer_may_share_a_step(duel):
    duel.do("join_combat", who="marine", initiative={"marine": 5})
    assert turns(duel, 1) == [["Jean", "Marine"]]


def test_joining_does_not_replay_the_opening_of_a_fight(saga, house_rule):
    code = (
        "@hookimpl(wrapper=True)\ndef order_initiative(referee):\n"
        "    order = yield\n    referee.drain(order[0][0], 1)\n    return order"
    )
    saga.campaign = Campaign.open(saga.campaign.path, house_rule("opening", code))
    saga.do("change_rules", add="opening")
    saga.do("start_combat", [6, 5, 2, 3])
    saga.do("join_combat", [1, 1], who="marine")
    assert saga.sheet("Anne")["will"] == 3


def test_overruled_initiative_neither_costs_nor_gives_a_turn(duel):
    duel.do("set_initiative", who="Jean", score=20)
    assert turns(duel, 1) == [["Jean"]]
    duel.do("set_initiative", who="Anne", score=1)
    assert (turns(duel, 1), duel.fight["round"]) == ([["Jean"]], 2)


def test_the_fallen_and_those_who_left_have_no_turn(duel):
    duel.do("join_combat", [1, 1], who="marine")
    duel.do("hurt", who="Jean", amount=5)
    duel.do("retire", who="Anne")
    assert turns(duel, 2) == [["Marine"], ["Marine"]]
    duel.do("leave_combat", who=["Jean", "Marine"])
    assert duel.fight is None


@pytest.mark.parametrize("fighters", [["Pédro", "Rufus"], ["Pédro"]])
def test_c12_rounds_count_for_the_dying_in_or_out_of_the_fight(start, fighters):
    saga = start("classic", "pedro", "rufus", round_seconds=200)
    saga.do("start_combat", who=fighters, initiative=dict(zip(fighters, (9, 1), strict=False)))
    saga.do("hurt", who="Rufus", amount=32)
    turns(saga, 2)
    assert saga.sheet("Rufus")["status"] == "dying"
    turns(saga, 1)
    assert saga.sheet("Rufus")["status"] == "dead"


def test_a_day_can_end_in_a_fight(start):
    saga = start("v2", "anne", round_seconds=60)
    saga.do("apply_condition", who="Anne", condition="fever")
    saga.do("pass_time", hours=23, minutes=59)
    saga.do("start_combat", [1, 1])
    turns(saga, 2)
    assert saga.life("Anne") == 6


def test_a_whole_fight_is_one_event_that_takes_time(saga):
    event = saga.do("fight", [6, 5, 2, 3, 9, 2, 6], side="Anne", against="Jean")
    assert (event.facts["rounds"], saga.life("Jean")) == (1, 0)
    assert saga.campaign.view().clock.seconds == 10


@pytest.mark.parametrize("action", ["start_combat", "end_scene", "rest"])
def test_some_things_wait_for_the_end_of_the_fight(duel, action):
    with pytest.raises(DplusError, match="combat end"):
        duel.do(action)


def test_wrong_dice_start_nothing(saga):
    with pytest.raises(DplusError, match="Too many"):
        saga.do("start_combat", [1] * 7, who=["Anne", "2 marines"])
    assert (saga.fight, len(saga.campaign.view().characters)) == (None, 2)
