import json
from dataclasses import replace

import pytest

from dplus.base.errors import DplusError
from dplus.campaign.actions.members import AddCharacter
from dplus.campaign.campaign import Campaign
from dplus.campaign.moving.previews import preview_upgrade
from dplus.campaign.moving.upgrading import PackChange, Upgrade
from dplus.rules.actions.combat import Attack

HARPOON = 'harpoon = { skill = "boathook", damage = "lethal" }'
RIGGING = 'rigging = { characteristic = "physique" }'


def sheet(campaign, name="Anne"):
    return campaign.view().characters[name]


def test_nothing_to_upgrade_makes_no_event(campaign):
    assert preview_upgrade(campaign).packs == ()
    with pytest.raises(DplusError, match="Nothing to upgrade"):
        campaign.perform(Upgrade())
    assert len(campaign.events()) == 1


def test_a_pack_that_is_absent_or_older_here_stays(campaign, reopen, rewrite_sea):
    assert preview_upgrade(Campaign.open(campaign.path)).packs == ()
    rewrite_sea((RIGGING, ""), version="0.9.0")
    assert preview_upgrade(reopen()).packs == ()


def test_a_library_fix_waits_then_reaches_every_sheet(campaign, reopen, rewrite_sea, anne):
    campaign.perform(AddCharacter(replace(anne, name="Mary")))
    campaign.perform(AddCharacter(replace(anne, name="Jack", weapons=())))
    rewrite_sea((HARPOON, HARPOON.replace('"lethal"', '"unarmed"')))
    campaign = reopen()
    assert campaign.game.content.weapons["harpoon"].damage == "lethal"

    preview = preview_upgrade(campaign)
    assert preview.packs == (PackChange("sea", "1.0.0", "1.1.0"),)
    (change,) = json.loads(json.dumps(preview.to_json()))["changes"]
    assert change["fields"] == [{"field": "damage", "before": "lethal", "after": "unarmed"}]
    assert change["touches"] == ["Anne", "Mary"]
    whole = preview.to_json()
    assert [it.to_json() for it in preview.changes] == whole["changes"]
    assert [it.to_json() for it in preview.odds] == whole["odds"]
    assert {it.name: it.to_json() for it in preview.characters} == whole["characters"]
    moved = {it.question: it for it in preview.odds if it.who == "Mary"}
    assert moved.keys() == {"damage", "duel"}
    # A D2 deals 1.5 where a D6 dealt 3.5.
    assert moved["damage"].after / moved["damage"].before == pytest.approx(1.5 / 3.5)
    assert moved["duel"].after < moved["duel"].before

    preview.apply(campaign)
    for who in ("Anne", "Mary"):
        with pytest.raises(DplusError, match="D2"):
            campaign.perform(Attack(who, "Jack", undefended=True), [7, 6])
    campaign.undo()
    assert campaign.game.content.weapons["harpoon"].damage == "lethal"


def test_the_odds_of_a_check(campaign, reopen, rewrite_sea):
    rewrite_sea((RIGGING, RIGGING.replace("physique", "mental")))
    (shift,) = preview_upgrade(reopen()).odds
    # +2 against 7 needs a 5: on a D10, then on a D6.
    assert (shift.question, shift.before, shift.after) == ("check", 6 / 10, 2 / 6)


def test_a_rename_is_followed_even_by_advances(campaign, reopen, rewrite_sea):
    from dplus.rules.actions.gm.experience import AwardXp, SpendXp

    campaign.perform(AwardXp("Anne", 4))
    campaign.perform(SpendXp("Anne", "rigging"))
    rewrite_sea(("rigging =", "ropes ="), more='[renamed]\n"skills.rigging" = "ropes"')
    preview = preview_upgrade(reopen())
    assert [(it.difference.kind, it.difference.new_id) for it in preview.changes] == [
        ("renamed", "ropes")
    ]
    assert preview.odds == ()
    preview.apply(reopen())
    anne = sheet(campaign)
    assert (anne.skills["ropes"], anne.advances[0].id) == (4, "ropes")
    assert (anne.dormant, anne.traces) == ((), ())


def test_a_rename_never_merges(campaign, reopen, rewrite_sea):
    rewrite_sea((RIGGING, ""), more='[renamed]\n"skills.rigging" = "parley"')
    reopen().perform(Upgrade())
    assert sheet(campaign).skills == {"cutlass": 6, "dodge": 4, "parley": 2}
    assert [(it.id, it.amount) for it in sheet(campaign).dormant] == [("rigging", 2)]


def test_what_is_removed_sleeps_until_it_returns(campaign, reopen, rewrite_sea, anne):
    rewrite_sea((RIGGING, ""), ("rum =", "grog ="))
    reopen().perform(Upgrade())
    assert [(it.id, it.detail) for it in sheet(campaign).dormant] == [
        ("rigging", "+2"),
        ("rum", "×2"),
    ]
    rewrite_sea(version="1.2.0")
    preview = preview_upgrade(reopen())
    assert {it.difference.id for it in preview.changes if it.touches} == {"rigging", "rum"}
    preview.apply(reopen())
    assert sheet(campaign) == anne


def test_what_is_removed_wakes_under_a_new_name(campaign, reopen, rewrite_sea):
    rewrite_sea((RIGGING, ""))
    reopen().perform(Upgrade())
    rewrite_sea(("rigging =", "ropes ="), version="2.0", more='[renamed]\n"skills.rigging"="ropes"')
    reopen().perform(Upgrade())
    assert sheet(campaign).skills["ropes"] == 2


def test_the_gm_may_replace_what_is_removed(campaign, reopen, rewrite_sea):
    rewrite_sea(("rum =", "grog ="))
    reopen().perform(Upgrade(choices={"rum": "grog"}))
    assert sheet(campaign).items == ("grog", "parrot", "grog")


def test_new_code_needs_trust(campaign, reopen, rewrite_sea):
    rewrite_sea(files={"plugin.py": "raise SystemExit"})
    with pytest.raises(DplusError, match="trust"):
        preview_upgrade(reopen())


def test_a_broken_version_is_reported(campaign, reopen, rewrite_sea):
    rewrite_sea((HARPOON, HARPOON.replace("boathook", "boathok")))
    with pytest.raises(DplusError, match="boathok"):
        preview_upgrade(reopen())
