"""The Play screen names the pack behind a number, and folds its file away."""

from playwright.sync_api import expect

from dplus.campaign.registry import build_action


def test_a_roll_names_its_pack_even_after_a_switch(saga, page):
    saga.perform(build_action("switch", {"ruleset": "classic"}))
    saga.perform(build_action("check", {"who": "Gunslinger", "skill": "dodge", "vs": 5}), [4])
    page.goto("/campaigns/saga?lang=fr")
    latest = page.locator("#latest")
    assert "rolls.py" not in latest.inner_text()
    assert "Système D+ classique" in latest.inner_text()
    latest.get_by_text("Fichiers et lignes").click()
    expect(latest.get_by_text("classic/rolls.py:")).to_be_visible()

    saga.perform(build_action("switch", {"ruleset": "v2"}))
    page.goto("/campaigns/saga?lang=fr")
    earlier = page.locator("#log li[id^=event]").first
    earlier.locator("summary").first.click()
    assert "Système D+ classique" in earlier.inner_text()
    assert "rolls.py" not in earlier.inner_text()
