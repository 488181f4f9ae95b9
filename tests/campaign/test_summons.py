"""The summoned, in the cast and in a tracked fight."""

from dplus import RandomDice


def test_the_summoned_act_after_their_summoner_until_their_time_is_up(band, cli):
    saga = band(Ada="call", Bo="")
    saga.open_fight({"Bo": 12, "Ada": 9, "Orc": 2}, against=["Ada"])
    saga.do("next_turn")
    before = saga.documents
    saga.do("use", who="Ada", what="call")
    assert saga.fight["order"] == [["Bo"], ["Ada"], ["Wolf"], ["Orc"]]
    assert (saga.fight["sides"]["Wolf"], saga.sheet("Wolf")["stay"]) == (2, 2)
    assert "summoned by Ada, 2 turns left" in " ".join(cli("combat", "show").out.split())
    saga.campaign.undo()
    assert saga.documents == before
    saga.campaign.redo()
    turns = [saga.do("next_turn").facts["turn"][0] for _turn in range(9)]
    assert turns == ["Wolf", "Orc", "Bo", "Ada", "Wolf", "Orc", "Bo", "Ada", "Orc"]
    assert list(saga.campaign.view().retired) == ["Wolf"]
    saga.do("recall", who=["Wolf"])
    assert (saga.sheet("Wolf")["status"], saga.sheet("Wolf")["stay"]) == ("ok", None)


def test_outside_a_fight_they_join_the_cast_and_follow_a_renamed_summoner(band):
    saga = band(Ada="pack call")
    saga.do("use", who="Ada", what="pack")
    saga.do("use", who="Ada", what="call")
    assert list(saga.campaign.view().characters) == ["Ada", "Wolf 1", "Wolf 2", "Wolf 3"]
    saga.do("edit_character", who="Ada", name="Eve")
    saga.open_fight({"Wolf 1": 9, "Orc": 5, "Eve": 2}, sides={"Eve": 3})
    assert saga.fight["sides"] == {"Wolf 1": 3, "Orc": 2, "Eve": 3}
    saga.do("end_combat")
    saga.do("end_scene")
    assert list(saga.campaign.view().retired) == ["Wolf 3"]


def test_one_summoned_out_of_turn_waits_and_rolls_nothing_when_others_join(band):
    saga = band(Ada="nest")
    saga.open_fight({"Ada": 9, "Orc": 2})
    saga.do("next_turn")
    saga.do("attack", [7, 2, 2], who="Orc", targets=["Ada"])
    assert saga.do("next_turn").facts["turn"] == ["Ada"]
    saga.do("join_combat", [3, 3], who=["duellist"])
    assert saga.fight["order"] == [["Ada"], ["Wolf"], ["Duellist"], ["Orc"]]


def test_a_fight_ends_with_the_last_of_the_summoned(band):
    saga = band(Ada="call")
    saga.open_fight({"Ada": 9})
    saga.do("use", who="Ada", what="call")
    saga.do("leave_combat", who=["Ada"], pass_turn=True)
    saga.do("next_turn")
    assert str(saga.do("next_turn").summary) == "Nobody is left in the fight, so it ends."
    assert (saga.fight, list(saga.campaign.view().characters)) == (None, ["Ada"])


def test_those_summoned_as_a_fight_starts_follow_their_summoner_in_any_fight(band):
    saga = band(Ada="escort", Bo="escort", Cy="")
    played = saga.do("fight", RandomDice(1), side=["Ada"], against=["Cy"])
    told = [str(it.text) for it in played.steps]
    assert not [it for it in told if "Wolf" in it and "initiative" in it.lower()]
    attackers = [it.split()[0] for it in told if " attacks " in it][:3]
    assert attackers in (["Ada", "Wolf", "Cy"], ["Cy", "Ada", "Wolf"], ["Ada", "Cy", "Wolf"])
    saga.campaign.undo()
    saga.open_fight({"Ada": 9, "Bo": 9, "Cy": 2})
    assert saga.fight["order"] == [["Ada", "Bo"], ["Wolf"], ["Wolf 2"], ["Cy"]]
