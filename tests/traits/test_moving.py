from dataclasses import replace

import pytest

from dplus import load_game
from dplus.campaign.actions.members import AddCharacter
from dplus.campaign.campaign import Campaign
from dplus.campaign.moving.conversion import convert
from dplus.campaign.moving.previews import preview_upgrade
from dplus.campaign.moving.upgrading import Upgrade
from dplus.packs.content import Setting
from dplus.packs.library.library import Library
from dplus.rules.actions.checks import Check
from dplus.rules.character_file.files import character_toml, parse_character_file
from dplus.rules.creation.checking import check_character

STARS = """
[concepts.common_folk]
[traits]
terran = { concept = "common_folk" }
tough = { grants = { life = 4 } }
"""
HISTORY = [
    {"kind": "trait", "id": "veteran", "before": 0, "after": 1, "cost": 4},
    {"kind": "skill", "id": "dodge", "before": 0, "after": 2, "cost": 2},
    {"kind": "trait", "id": "greedy", "before": 1, "after": 0, "cost": 0},
    {"kind": "trait", "id": "tough", "before": 0, "after": 1, "cost": 6},
]


@pytest.fixture
def ada(play, make):
    return make(play(), "human", "veteran", "tough", skills={"dodge": 2}, advances=HISTORY)


def test_traits_go_by_id_or_concept_or_sleep_and_come_back(play, ada, write_pack):
    folk, stars = play(), load_game("stars", packs=[write_pack("stars", STARS)])
    there = convert(ada, folk, stars)
    fates = {it.before.id: it.outcome for it in there.fates if it.section == "traits"}
    assert fates == {"human": "changed", "veteran": "dormant", "tough": "kept", "greedy": "dormant"}
    assert there.after.traits == ("terran", "tough")
    assert [it.id for it in there.after.advances] == ["dodge", "tough"]
    assert there.gauges("life") == ["7/7", "9/9"]
    assert check_character(stars, there.after) == []
    saved = parse_character_file(character_toml(there.after).encode(), "").resolve(stars.content)
    assert convert(saved[0], stars, folk).after == ada


def test_no_grant_is_stored_by_a_change_of_edition(play, make):
    v2, classic = play(), play(ruleset="classic")
    troll = make(v2, "troll")
    there = convert(troll, v2, classic)
    assert (there.after.characteristics["physique"], there.after.weapons) == (10, ())
    assert there.overview_after["max_life"] == 12 * 4 + 3
    assert convert(there.after, classic, v2).after == troll


@pytest.fixture
def upgraded(tmp_path, folk, ada):
    """A campaign with Ada in it, whose universe has since been published again."""

    def publish(more="", swap=("", "")):
        path = tmp_path / "season.dplus"
        if not path.exists():
            made = Campaign.create(path, Setting("folk", "v2"), Library([folk()]))
            made.perform(AddCharacter(ada))
        version = f"1.{len(Campaign.open(path).events())}.0"
        return Campaign.open(path, Library([folk(more, swap, version=version)]))

    return publish


def test_an_upgrade_follows_a_renamed_trait_with_its_advance(upgraded, ada):
    campaign = upgraded('[renamed]\n"traits.veteran" = "old_hand"', ("veteran =", "old_hand ="))
    campaign.perform(Upgrade())
    now = campaign.view().characters["Ada"]
    assert now.traits == ("human", "old_hand", "tough")
    assert now.advances[0] == replace(ada.advances[0], id="old_hand")


def test_a_removed_trait_waits_for_its_return(upgraded, ada):
    campaign = upgraded(swap=("veteran =", "# "))
    campaign.perform(Upgrade())
    assert [it.id for it in campaign.view().characters["Ada"].dormant] == ["veteran"]
    campaign = upgraded()
    campaign.perform(Upgrade())
    assert campaign.view().characters["Ada"] == ada


def test_a_preview_says_whom_a_trait_touches(upgraded):
    [change] = preview_upgrade(upgraded(swap=("life = 2", "life = 5"))).changes
    assert list(change.touches) == ["Ada"]
    [change] = preview_upgrade(upgraded(swap=("life = -1", "life = -2"))).changes
    assert not change.touches


def test_a_new_mandatory_kind_warns_and_play_goes_on(upgraded):
    campaign = upgraded("[trait_kinds.rank]\npick = 1")
    [ada] = preview_upgrade(campaign).characters
    assert "Rank: pick 1 more" in str(ada.warnings[0])
    campaign.perform(Upgrade())
    assert campaign.perform(Check("Ada", "dodge", 2), [5]).facts["total"] == 7
