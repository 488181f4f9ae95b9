"""Sides in a tracked fight, and what effects see of them."""

import pickle
from fractions import Fraction

import pytest

from dplus import Check, DplusError
from dplus.table.campaign_table import campaign_table
from dplus.table.choice import GameChoice


def total(saga, who):
    return saga.do("check", [3], who=who, skill="blade").facts["total"]


def test_player_characters_fight_npcs_unless_told_otherwise(band):
    saga = band(Ada="", Bo="")
    saga.open_fight({"Orc": 9, "Ada": 5, "Bo": 2})
    assert list(saga.fight["sides"].items()) == [("Orc", 2), ("Ada", 1), ("Bo", 1)]
    saga.campaign.undo()
    saga.open_fight({"Orc": 9, "Ada": 5, "Bo": 2}, against=["Ada", "Bo"])
    saga.do("join_combat", who=["wolf"], initiative={"Wolf": 1})
    saga.do("join_combat", who=["duellist"], side=3, initiative={"Duellist": 0})
    assert saga.fight["sides"] == {"Orc": 1, "Ada": 2, "Bo": 2, "Wolf": 1, "Duellist": 3}
    saga.do("leave_combat", who=["Duellist"])
    assert "Duellist" not in saga.fight["sides"]
    saga.do("join_combat", who=["Duellist"], initiative={"Duellist": 0})
    assert saga.fight["sides"]["Duellist"] == 3


def test_against_alone_meets_the_party_and_an_npc_can_meet_its_twin(band, cli):
    saga = band(Ada="")
    saga.do("spawn", who=["wolf"])
    assert cli("combat", "start", "--against", "2", "orcs").status == 0
    assert saga.fight["sides"] == {"Ada": 1, "Orc 1": 2, "Orc 2": 2}
    saga.campaign.undo()
    assert cli("combat", "start", "orc", "Ada", "--against", "orc", "--side", "Ada=3").status == 0
    assert saga.fight["sides"] == {"Orc": 1, "Ada": 3, "Orc 2": 2}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"who": ["Ada"], "against": ["Ada"]}, "named twice"),
        ({"against": ["Ada"]}, "each side"),
        ({"who": ["Ada"], "sides": {"Ada": 0}}, "from 1 to 9"),
    ],
)
def test_sides_that_make_no_sense_are_refused(band, fields, reason):
    with pytest.raises(DplusError, match=reason):
        band(Ada="").do("start_combat", **fields)


def test_an_aura_follows_the_sides_in_play_and_in_the_odds(band):
    saga = band(Ada="banner", Bo="")

    def chance():
        question = campaign_table(saga.campaign, GameChoice()).question(Check("Orc", "blade", 7))
        return pickle.loads(pickle.dumps(question)).odds().found.success

    assert total(saga, "Bo") == 7
    saga.open_fight({"Ada": 9, "Bo": 5, "Orc": 2}, against=["Bo", "Orc"])
    assert (total(saga, "Bo"), total(saga, "Orc"), chance()) == (5, 5, Fraction(4, 8))
    saga.do("set_side", who="Orc", side=1)
    assert (total(saga, "Orc"), chance()) == (7, Fraction(6, 8))
    saga.do("leave_combat", who=["Ada"])
    assert total(saga, "Orc") == 5


def test_a_condition_turns_a_fighter_and_the_tracker_says_so(band, cli):
    saga = band(Ada="banner charm")
    saga.open_fight({"Ada": 9, "Orc": 2})
    saga.do("use", who="Ada", what="charm", targets=["Orc"])
    assert (saga.fight["sides"], saga.fight["turned"]) == ({"Ada": 1, "Orc": 1}, {"Orc": 2})
    assert total(saga, "Orc") == 7
    shown = " ".join(cli("combat", "status").out.split())
    assert "Orc 1 (was 2)" in shown and "from Ada" in shown
    assert "keeps Orc on side 1" in str(saga.do("set_side", who="Orc", side=3).warnings[0])


def test_the_moments_of_a_fight_see_everyone(band):
    saga = band(Ada="muster drums", Bo="stench", Cy="muster")
    saga.do("start_combat", [1, 1, 2, 2, 3, 3, 4, 4], who=["Ada", "Bo", "2 orcs"])
    assert saga.fight["initiative"] == {"Ada": 2, "Bo": 14, "Orc 1": 6, "Orc 2": 8}
    assert (saga.notes("Ada"), saga.life("Orc 1"), saga.life("Orc 2")) == (2, 19, 19)
    saga.do("join_combat", [1, 1], who=["Cy"])
    assert (saga.notes("Cy"), saga.fight["initiative"]["Cy"]) == (2, 12)
    saga.do("leave_combat", who=["Cy"])
    saga.do("end_combat")
    assert (saga.notes("Ada"), saga.notes("Cy")) == (2 + 20, 2 + 10)


def test_a_fight_saved_without_sides_has_the_usual_ones(band):
    saga = band(Ada="banner", Bo="")
    saga.open_fight({"Orc": 9, "Bo": 5, "Ada": 2})
    with saga.campaign.database.writing() as tables:
        encounter = tables.documents()["encounter"]
        del encounter["sides"]
        tables.put_document("encounter", encounter)
    assert (saga.fight["sides"], total(saga, "Bo")) == ({"Ada": 1, "Bo": 1, "Orc": 2}, 7)


def test_a_fallen_ally_is_not_among_the_beaten(band, cli):
    saga = band(Ada="")
    saga.open_fight({"Ada": 9, "Wolf": 5, "Orc": 2}, against=["Orc"])
    for who in ("Wolf", "Orc"):
        saga.do("hurt", who=who, amount=20)
    cli("combat", "end", "--dismiss")
    assert list(saga.campaign.view().retired) == ["Orc"]


def test_what_follows_a_shared_step_fires_once_as_it_lands(band):
    saga = band(Ada="", Bo="", Cy="burst spite")
    saga.do("overrule", who="Cy", what="life", value=2)
    saga.open_fight({"Ada": 9, "Bo": 9, "Cy": 2}, against=["Cy"])
    saga.do("attack", [7, 2, 2], who="Ada", targets=["Cy"])
    assert [saga.life(it) for it in ("Ada", "Bo", "Cy")] == [20, 20, 2]
    # The attack, then the burst on each of the two. Spite answers the last blow.
    event = saga.do("attack", [7, 2, 2, 1, 4], who="Bo", targets=["Cy"])
    assert (saga.life("Ada"), saga.life("Bo")) == (19, 20 - 4 - 3)
    assert "Bo: VIE 20 → 16" in map(str, event.consequences)


def test_a_shared_step_says_that_nothing_lands_on_an_extra(band):
    saga = band(Ada="", Bo="")
    saga.open_fight({"Ada": 9, "Bo": 9})
    event = saga.do("attack", [7, 2, 2], who="Ada", targets=["orc"])
    assert "add Orc to the cast" in str(event.warnings[0])


def test_gear_and_summons_land_with_the_step(band):
    saga = band(Ada="gift", Bo="call")
    saga.open_fight({"Ada": 9, "Bo": 9, "Orc": 2})
    saga.do("use", who="Bo", what="call")
    assert "Wolf" not in saga.campaign.view().characters
    told = list(map(str, saga.do("use", who="Ada", what="gift", targets=["Orc"]).consequences))
    assert told == ["Bo summons Wolf.", "Orc receives bow.", "Wolf joins the fight."]
    assert saga.fight["order"] == [["Ada", "Bo"], ["Wolf"], ["Orc"]]
    assert saga.sheet("Orc")["weapons"] == ["sword", "bow"]


def test_the_gms_hand_fires_lines_with_dice(band, cli):
    saga = band(Ada="burst", Bo="")
    assert cli("counter", "gain", "Bo", "dread", "--dice", "2").status == 0
    assert cli("kill", "Ada", "--dice", "3").status == 0
    assert (saga.sheet("Bo")["will"], saga.life("Bo")) == (7, 17)
    assert "No effect asks" in cli("condition", "apply", "Bo", "dazed", "--source", "Ada").err
    cli("campaign", "spawn", "orc")
    assert cli("condition", "apply", "Orc", "leeched", "--source", "Bo").status == 0
    saga.do("edit_character", who="Bo", name="Bob")
    assert saga.sheet("Orc")["conditions"]["leeched"]["source"] == "Bob"
    saga.do("switch", universe="western")
    saga.do("switch", universe="warband")
    assert cli("condition", "clear", "Orc", "leeched", "--dice", "2").status == 0
    assert saga.life("Bob") == 19
    saga.campaign.undo()
    saga.do("retire", who=["Bob"])
    saga.do("clear_condition", who="Orc", condition="leeched")
    assert saga.campaign.view().retired["Bob"].state.life_lost == 3
