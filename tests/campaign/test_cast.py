import pytest

from dplus import DplusError
from dplus.campaign.actions.members import AddCharacter
from dplus.campaign.actions.settings import ChangeRules
from dplus.campaign.campaign import Campaign


def test_names_are_blind_to_case_and_accents(classic, character_data):
    classic.do("hurt", who="PEDRO", amount=1)
    assert classic.life("Pédro") == 39
    with pytest.raises(DplusError, match=r"already has Pédro.*--name"):
        classic.do("add_character", character=character_data("rufus"), name="pedro")


@pytest.mark.parametrize("other", [{"ruleset": "classic"}, {"universe": "western"}])
def test_a_character_of_another_game_is_refused_even_by_force(saga, character_data, other):
    with pytest.raises(DplusError, match="character convert"):
        saga.do("add_character", character=character_data("anne") | other, name="B", force=True)


def test_a_character_of_an_extended_universe_joins_the_campaigns_own(saga):
    anne = saga.campaign.view().characters["Anne"]
    assert anne.universe == "harbour"
    saga.campaign.perform(AddCharacter(anne, name="Twin"))
    assert saga.sheet("Twin") == saga.sheet("Anne") | {"name": "Twin"}


def test_an_illegal_character_needs_force(saga, character_data):
    cheat = character_data("anne") | {"name": "Cheat", "trades": {"life": 3}}
    with pytest.raises(DplusError, match="--force") as refusal:
        saga.do("add_character", character=cheat)
    assert refusal.value.problems
    event = saga.do("add_character", character=cheat, force=True)
    assert event.warnings and saga.life("Cheat") == 8


@pytest.mark.parametrize("data", [{}, {"name": 3}, {"name": "A", "skills": {"x": None}}])
def test_data_that_is_no_character_is_refused(saga, data):
    with pytest.raises(DplusError):
        saga.do("add_character", character=data, force=True)


def test_spawned_names_are_never_reused(saga):
    assert saga.do("spawn", who="2 marines").facts["names"] == ["Marine 1", "Marine 2"]
    saga.do("retire", who="marine 1")
    assert saga.do("spawn", who="2 marines").facts["names"] == ["Marine 3", "Marine 4"]


def test_an_npc_outside_the_cast_is_an_unsaved_extra(saga):
    event = saga.do("attack", [7, 2, 3], who="deckhand", targets="Jean")
    assert "Deckhand is not in the cast" in str(event.warnings[0])
    assert saga.life("Jean") == 2
    assert list(saga.campaign.view().characters) == ["Anne", "Jean"]


def test_retiring_keeps_the_sheet_and_stops_time(saga):
    saga.do("hurt", who="Jean", amount=2)
    saga.do("retire", who="Jean")
    saga.do("rest", days=5)
    with pytest.raises(DplusError, match="recall"):
        saga.do("hurt", who="Jean", amount=1)
    saga.do("recall", who="jean")
    assert saga.life("Jean") == 3


def test_a_new_sheet_keeps_the_wounds(saga, character_data):
    saga.do("hurt", who="Jean", amount=2)
    sheet = character_data("jean") | {"weapons": ["cutlass"]}
    saga.do("edit_character", who="Jean", character=sheet, name="Jeanne")
    assert (saga.life("Jeanne"), saga.sheet("Jeanne")["weapons"]) == (3, ["cutlass"])


def test_options_change_play_and_say_who_became_illegal(saga):
    event = saga.do("change_rules", options={"starting_pools.will": "2"})
    # Jean's mighty power costs 3 will; Anne's minor one, 1.
    assert event.facts["illegal"] == ["Jean"]
    assert saga.sheet("Anne")["max_will"] == 1
    saga.do("change_rules", reset="starting_pools")
    assert saga.sheet("Anne")["max_will"] == 4
    with pytest.raises(DplusError, match="no rule"):
        saga.do("change_rules")


def test_a_house_rule_is_pinned_and_leaves_with_its_options(saga, house_rule):
    code = "@hookimpl\ndef roll_damage(rules): return rules['flat']"
    library = house_rule("flat", code, "[options.flat]\ndefault = 1")
    Campaign.open(saga.campaign.path, library).perform(ChangeRules(add="flat", options={"flat": 2}))
    # This handle's own library has never seen the pack.
    assert saga.do("attack", [7, 2], who="Anne", targets="Jean").facts["damage"] == 2
    assert saga.campaign.view().characters["Anne"].house_rules == ("flat",)
    saga.do("change_rules", remove="flat")
    assert saga.campaign.view().setting.options == {}
    saga.campaign.undo()
    assert saga.campaign.game.rules["flat"] == 2
