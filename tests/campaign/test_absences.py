"""Retiring from a fight, leaving it, and coming back."""

import pytest

from dplus.campaign.exports import export_campaign, import_campaign

SCORES = {"Anne": 9, "Jean": 5, "Marine": 2}


def begin(saga, **scores):
    saga.do("give", who="Anne", what="pistol", in_hand=True)
    saga.do("start_combat", who=list(SCORES), initiative=SCORES | scores)
    saga.do("apply_condition", who="Anne", condition="fever", rounds=3)


@pytest.fixture
def fight(saga):
    """Anne has a 3-round condition and has fired her one shot. It is Jean's turn."""
    begin(saga)
    saga.do("attack", [2, 7], who="Anne", targets="Jean")
    saga.do("next_turn")
    return saga


@pytest.fixture
def tied(saga):
    begin(saga, Jean=9, Marine=9)
    return saga


def burdens(saga):
    anne = saga.campaign.view().members[1].character.state
    return [it.id for it in anne.conditions], dict(anne.counters).get("shots", 1)


@pytest.mark.parametrize("who", ["Anne", "Marine", ["Marine", "Anne"]])
def test_retiring_and_coming_back_changes_nothing(fight, who):
    before = fight.documents
    fight.do("retire", who=who)
    assert not set(fight.fight["initiative"]) & set([who] if isinstance(who, str) else who)
    fight.do("recall", who=who)
    assert fight.documents == before


def test_a_place_is_kept_through_an_export(fight, tmp_path):
    fight.do("retire", who="Anne")
    (export := tmp_path / "saga.toml").write_text(export_campaign(fight.campaign), "utf-8")
    fight.campaign = import_campaign(export, tmp_path / "copy.dplus")
    fight.do("recall", who="Anne")
    assert fight.fight["initiative"] == SCORES


def test_leaving_and_joining_again_refills_and_cures_nothing(fight):
    fight.do("leave_combat", who="Anne")
    fight.do("join_combat", [1, 2], who="Anne")
    assert (burdens(fight), fight.fight["initiative"]["Anne"]) == ((["fever"], 0), 3)


def test_one_who_left_and_then_retired_comes_back_outside_the_fight(fight):
    for action in ("leave_combat", "retire", "recall"):
        fight.do(action, who="Anne")
    assert fight.fight["order"] == [["Jean"], ["Marine"]]


@pytest.mark.parametrize("going", ["retire", "leave_combat"])
def test_the_end_of_the_fight_reaches_those_who_went(fight, going):
    fight.do(going, who="Anne")
    fight.do("end_combat")
    assert burdens(fight) == ([], 1)


def test_nobody_comes_back_into_another_fight(fight):
    fight.do("retire", who="Anne")
    fight.do("end_combat")
    fight.do("start_combat", who="Jean", initiative={"Jean": 1})
    fight.do("recall", who="Anne")
    assert fight.fight["order"] == [["Jean"]]


def test_the_dodges_of_a_past_round_do_not_come_back(fight):
    fight.do("retire", who="Jean")
    fight.do("next_turn")
    fight.do("recall", who="Jean")
    assert (fight.fight["round"], fight.fight["dodges"]["Jean"]) == (2, 0)


def test_leaving_then_calling_the_next_turn_skips_nobody(fight):
    assert list(fight.do("leave_combat", who="Jean").result.characters) == ["Jean"]
    fight.do("next_turn")
    assert (fight.fight["round"], fight.fight["turn"]) == (1, ["Marine"])


def test_retiring_the_last_fighters_says_that_the_fight_ends(fight):
    event = fight.do("retire", who=["Anne", "Jean", "Marine"])
    assert "Nobody is left in the fight, so it ends." in map(str, event.consequences)


def test_a_ruling_in_a_shared_step_says_what_has_yet_to_land(tied):
    tied.do("attack", [7, 2, 3], who="Anne", targets="Jean")
    assert "yet to land on Jean" in str(tied.do("heal", who="Jean", amount=2).warnings[-1])


@pytest.mark.parametrize(("going", "more"), [("retire", {}), ("leave_combat", {"pass_turn": True})])
def test_whoever_goes_with_the_turn_passes_it_on(fight, going, more):
    event = fight.do(going, who="Jean", **more)
    assert fight.fight["turn"] == ["Marine"]
    assert "Round 1: Marine acts." in [str(it.text) for it in event.steps]


def test_a_held_hit_does_not_land_on_the_retired(tied):
    tied.do("attack", [7, 2, 3], who="Anne", targets="Jean")
    tied.do("retire", who="Jean")
    tied.do("next_turn")
    tied.do("recall", who="Jean")
    assert tied.life("Jean") == 5


def test_the_retired_still_pay_for_their_held_action(tied):
    tied.do("attack", [7, 2, 3], who="Anne", targets="Jean")
    tied.do("retire", who="Anne")
    tied.do("next_turn")
    assert (tied.life("Jean"), burdens(tied)) == (2, (["fever"], 0))


def test_back_within_their_step_they_have_the_turn_they_had(tied):
    tied.do("attack", [7, 2, 3], who="Anne", targets="Jean")
    tied.do("retire", who=["Anne", "Jean"])
    tied.do("recall", who=["Anne", "Jean"])
    assert (sorted(tied.fight["turn"]), tied.fight["acted"]) == (list(SCORES), ["Anne"])


def test_one_who_comes_back_has_their_rank_within_a_step(saga):
    saga.do("start_combat", initiative={"Anne": 5, "Jean": 5})
    for action in ("retire", "recall"):
        saga.do(action, who="Anne")
    assert saga.fight["order"] == [["Anne", "Jean"]]
