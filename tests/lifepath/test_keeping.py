"""Rolls stay on the character, and gifts are given once."""

import pytest

import dplus
from dplus import Campaign, Library, Setting, build_action
from dplus.campaign.actions.members import AddCharacter, EditCharacter
from dplus.campaign.moving.conversion import convert
from dplus.rules.character.overview import overview

BLADE = {"rolls": {"birth": 4}, "choices": {"legacy": "blade"}}
SOLDIER = {
    "rolls": {"childhood": 5, "last_battle": 1},
    "choices": {"guardian": "raised_by_thief", "calling": "ex_soldier"},
}


class Saga:
    def __init__(self, path, setting, library, make, **fields):
        self.campaign = Campaign.create(path / "saga.dplus", setting, library)
        self.file = make(self.campaign.game, **fields)
        self.campaign.perform(AddCharacter(self.file))

    def do(self, action, **fields):
        return self.campaign.perform(build_action(action, fields))

    def edit(self, character):
        self.campaign.perform(EditCharacter("Ada", character=character))

    @property
    def ada(self):
        return self.campaign.view().characters["Ada"]

    @property
    def shown(self):
        return self.campaign.view().to_json()["characters"]["Ada"]

    @property
    def goods(self):
        return self.shown["weapons"], self.shown["items"], self.shown["counters"]["crowns"]


@pytest.fixture
def heir(tmp_path, isles, ada):
    return Saga(tmp_path, Setting("isles"), Library([isles()]), ada, xp=10, **BLADE)


def test_gifts_can_be_sold_and_spent_and_never_come_back(heir, tmp_path):
    assert heir.goods == (["sabre"], [], 30)
    heir.do("sell", who="Ada", what="sabre")
    heir.do("buy", who="Ada", what="rope")
    heir.do("end_scene")
    heir.edit(heir.ada._replace(description="Poorer."))
    assert heir.goods == ([], ["rope"], 30 + 8 - 3)
    dplus.save_character(heir.ada, tmp_path / "ada.toml")
    assert dplus.load_character(tmp_path / "ada.toml", heir.campaign.game) == heir.ada


@pytest.mark.parametrize("left_over", [{}, BLADE["choices"]])
def test_another_reply_takes_back_what_the_first_gave(heir, left_over):
    heir.edit(heir.ada._replace(rolls={"birth": 2}, choices=left_over))
    assert heir.goods == ([], ["rope"], 10)
    assert heir.shown["skills"] == {"athletics": 1}
    heir.campaign.undo()
    assert heir.goods == (["sabre"], [], 30)


def test_the_first_file_brings_no_second_purse(heir):
    heir.do("overrule", who="Ada", what="crowns", value=1)
    heir.edit(heir.file._replace(notes="From her file."))
    assert heir.goods == (["sabre"], [], 1)


def test_xp_buys_their_own_first_level_over_a_granted_bonus(heir):
    heir.do("spend_xp", who="Ada", what="sword")
    # V31: initiate costs 2, and is +2.
    assert (heir.shown["skills"], heir.shown["xp"]) == ({"sword": 2 + 1}, 8)


def test_a_granted_trait_only_goes_with_its_answer(heir):
    heir.edit(heir.ada._replace(choices={"legacy": "blood"}))
    with pytest.raises(dplus.DplusError, match="Tough comes with Blood"):
        heir.do("take", who="Ada", what="tough")


def test_rolls_sleep_in_another_universe_and_wake_with_no_second_gift(heir):
    before = heir.ada
    heir.do("switch", universe="western")
    assert heir.shown["rolls"] == {}
    assert {("rolls", "birth"), ("choices", "legacy")} <= {
        (it.section, it.id) for it in heir.ada.dormant
    }
    heir.do("switch", universe="isles")
    assert heir.ada == before


def test_a_renamed_answer_is_followed_and_gives_nothing_more(heir, isles):
    heir.do("sell", who="Ada", what="sabre")
    manifest = isles('[renamed]\n"answers.blade" = "steel"') / "pack.toml"
    text = manifest.read_text(encoding="utf-8").replace("answers.blade", "answers.steel")
    manifest.write_text(text, encoding="utf-8")
    renamed = dplus.load_game("isles", packs=[manifest.parent])
    after = convert(heir.ada, heir.campaign.game, renamed).after
    assert (after.choices, overview(renamed, after)["weapons"]) == ({"legacy": "steel"}, [])


def test_the_house_rule_follows_a_switch_with_its_follow_ups(tmp_path, ada):
    saga = Saga(tmp_path, Setting("western", house_rules=("lifepath",)), Library(), ada, **SOLDIER)
    assert saga.shown["skills"] == {"stealth": 1, "sabre": 1}
    saga.do("switch", universe="futurist", ruleset="classic")
    assert saga.shown["skills"] == {"stealth": 1, "hook_and_bar": 1}
    assert (saga.shown["rolls"], saga.shown["dormant"]) == (SOLDIER["rolls"], [])


def test_turning_the_house_rule_on_changes_nobody(tmp_path, ada):
    saga = Saga(tmp_path, Setting("western"), Library(), ada)
    before = saga.shown
    event = saga.do("change_rules", add=["lifepath"])
    assert saga.shown == before
    assert not [it for it in event.steps if it.kind == "warning"]
