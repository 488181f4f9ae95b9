import json

import pytest

from dplus.base.errors import DplusError
from dplus.campaign.actions.members import Retire
from dplus.campaign.actions.notes import Note
from dplus.campaign.actions.settings import ChangeRules
from dplus.campaign.actions.tracker import StartCombat
from dplus.campaign.campaign import Campaign, StaleRevision
from dplus.campaign.exports import export_campaign, import_campaign
from dplus.campaign.moving.previews import preview_switch
from dplus.campaign.moving.switching import Switch
from dplus.campaign.registry import action_data, build_action
from dplus.packs.library.library import Library
from dplus.rules.actions.gm.experience import AwardXp, SpendXp
from dplus.rules.actions.gm.gear import Give, Take
from dplus.rules.actions.gm.pools import Hurt


def sheet(campaign):
    return campaign.view().characters["Anne"]


def test_a_preview_is_plain_data_and_changes_nothing(campaign):
    before = campaign.path.read_bytes()
    data = json.loads(json.dumps(preview_switch(campaign, "stars").to_json()))
    assert campaign.path.read_bytes() == before
    anne = data["characters"]["Anne"]
    assert anne["before"]["skills"] == {"cutlass": 6, "dodge": 4, "rigging": 2, "parley": 2}
    assert anne["after"]["skills"] == {"blades": 6, "dodge": 4, "diplomacy": 2}
    assert data["open_choices"] == [
        "Anne:skills.rigging",
        "Anne:weapons.harpoon",
        "Anne:items.parrot",
    ]
    (parrot,) = (it for it in anne["fates"] if it["key"] == "Anne:items.parrot")
    assert parrot["candidates"] == [{"id": "drone", "name": "Drone"}]


def test_a_switch_is_one_event_that_undoes_and_redoes(campaign, anne):
    first, preview = campaign.view(), preview_switch(campaign, "stars", "classic")
    preview.apply(campaign)
    assert [it.action for it in campaign.events()] == ["add_character", "switch"]
    assert sheet(campaign) == preview.characters[0].after
    campaign.undo()
    assert (campaign.view().setting, campaign.view().pins) == (first.setting, first.pins)
    assert sheet(campaign) == anne
    campaign.redo()
    assert sheet(campaign) == preview.characters[0].after


def test_a_form_can_send_the_previewed_action_back(campaign):
    action = preview_switch(campaign, "stars", choices={"Anne:skills.rigging": "zero_g"}).action
    campaign.perform(build_action("switch", action_data(action)))
    assert sheet(campaign).skills["zero_g"] == 2


def test_a_stale_preview_is_refused(campaign):
    preview = preview_switch(campaign, "stars")
    campaign.perform(Note("Meanwhile."))
    with pytest.raises(StaleRevision):
        preview.apply(campaign)
    assert campaign.view().setting.universe == "sea"


def test_a_pack_edited_since_the_preview_is_refused(campaign, reopen, write_pack):
    preview = preview_switch(campaign, "stars")
    write_pack("stars", "")
    with pytest.raises(DplusError, match="packs have changed"):
        preview.apply(reopen())


def test_there_and_back_keeps_what_happened(campaign):
    campaign.perform(Switch("stars", "classic"))
    for action in (
        AwardXp("Anne", 7),
        SpendXp("Anne", "diplomacy"),
        Hurt("Anne", 20),
        Take("Anne", "stim"),
        Take("Anne", "vibroblade"),
        Give("Anne", "drone"),
    ):
        campaign.perform(action)
    campaign.perform(Switch("sea", "v2"))
    back = sheet(campaign)
    # +2 in classic costs 4, and is still initiate. 20 of 40 life is 3 of 6.
    assert (back.xp, back.skills["parley"], back.state.life_lost) == (3, 2, 3)
    assert (back.weapons, sorted(back.items)) == (("harpoon",), ["parrot", "rum"])
    assert [it.id for it in back.dormant] == ["drone"]
    campaign.perform(Switch(ruleset="classic"))
    assert (sheet(campaign).skills["parley"], sheet(campaign).state.life_lost) == (2, 20)


def test_the_retired_move_too(campaign):
    campaign.perform(Retire("Anne"))
    campaign.perform(Switch("stars"))
    assert campaign.view().retired["Anne"].skills["blades"] == 6


def test_the_edition_stays_unless_the_universe_lacks_it(campaign, packs, write_pack):
    campaign.perform(Switch(ruleset="classic"))
    assert preview_switch(campaign, "stars").after.ruleset == "classic"
    modern = Library([*packs, write_pack("modern", 'rulesets = ["v2"]')])
    assert preview_switch(Campaign.open(campaign.path, modern), "modern").after.ruleset == "v2"


def test_rules_are_set_aside_and_come_back_in_order(campaign, tmp_path):
    options = {"tide": 3, "gale": 2, "undefended_difficulty": 9}
    campaign.perform(ChangeRules(add=("storms", "exploding_damage"), options=options))
    first, preview = campaign.view().setting, preview_switch(campaign, "stars", "classic")
    assert {it.id: it.outcome for it in preview.rules} == dict.fromkeys(
        ("storms", "tide", "gale"), "aside"
    )
    assert "The house rule storms is set aside." in map(str, preview.apply(campaign).warnings)
    assert campaign.view().setting.house_rules == ("exploding_damage",)
    assert campaign.view().setting.options == {"undefended_difficulty": 9}
    campaign.perform(ChangeRules(options={"undefended_difficulty": 8}))

    # A friend with none of the packs can take it home.
    (tmp_path / "export.toml").write_text(export_campaign(campaign), encoding="utf-8")
    copy = import_campaign(tmp_path / "export.toml", tmp_path / "copy.dplus")
    preview = preview_switch(copy, "sea", "v2")
    assert {it.outcome for it in preview.rules} == {"back"}
    preview.apply(copy)
    assert copy.view().setting.house_rules == first.house_rules
    assert copy.view().setting.options == options | {"undefended_difficulty": 8}


def test_coming_back_is_no_upgrade(campaign, reopen, rewrite_sea, anne):
    campaign.perform(Switch("stars"))
    rewrite_sea(("parrot = {}", ""))
    reopen().perform(Switch("sea"))
    assert (campaign.view().pins["sea"].version, sheet(campaign)) == ("1.0.0", anne)


def test_a_fight_must_end_first(campaign):
    from dplus.campaign.actions.members import AddCharacter

    campaign.perform(AddCharacter(sheet(campaign), name="Mary"))
    campaign.perform(StartCombat())
    with pytest.raises(DplusError, match="dplus combat end"):
        preview_switch(campaign, "stars")


def test_untrusted_code_is_refused_unrun(campaign, packs, write_pack, tmp_path):
    mark = tmp_path / "ran"
    coded = write_pack("coded", files={"plugin.py": f"open({str(mark)!r}, 'w').close()"})
    with pytest.raises(DplusError, match="trust"):
        preview_switch(Campaign.open(campaign.path, Library([*packs, coded])), "coded")
    assert not mark.exists()


def test_going_nowhere_is_refused(campaign):
    with pytest.raises(DplusError, match="already plays sea"):
        campaign.perform(Switch("sea"))
