"""One whole fight, with no pointer."""

import re

from playwright.sync_api import expect

from dplus.campaign.registry import build_action

FOCUSED = """() => {
  const it = document.activeElement, label = it.closest("label");
  return it.matches("a, button, input, summary") ? (label ?? it).textContent.trim() : "";
}"""


def test_a_fight_is_played_by_keyboard_alone(page, saga):
    keys = page.keyboard

    def reach(words):
        for _stop in range(90):
            if re.match(words, page.evaluate(FOCUSED)):
                return
            keys.press("Tab")
        raise AssertionError(f"Tab never reaches {words}")

    def play(words, dice=""):
        revision = page.locator("body").get_attribute("data-revision")
        if dice:
            reach("Physical dice")
            keys.type(dice)
        reach(words)
        keys.press("Enter")
        expect(page.locator("body")).not_to_have_attribute("data-revision", revision)
        assert page.evaluate("document.activeElement !== document.body")

    def open_dialog(words):
        reach(words)
        keys.press("Enter")

    saga.perform(build_action("retire", {"who": list(saga.view().characters)[1:]}))
    page.goto("/campaigns/saga")
    open_dialog("Bestiary")
    reach("1$")
    keys.press("ArrowRight")
    play("Add Bandit")
    open_dialog("Start a fight")
    play("Roll initiative", "7 4 2")

    # 7 + 6 beats a dodge of 3 + 2, and 4 damage fells a bandit.
    reach("Bandit 1$")
    keys.press("ArrowRight")
    play("Revolver", "7 3 4")
    expect(page.locator("#announcer")).to_contain_text("hits Bandit 2 for 4 damage")
    for actor in ("Bandit 1", "Gunslinger"):
        play("Next turn")
        expect(page.locator("#actor-name")).to_have_text(actor)
    # Nobody takes the place of a fallen target unasked.
    reach("Bandit 1$")
    keys.press("Space")
    play("Revolver", "7 3 4")
    open_dialog("End the fight")
    play("End the fight")
    assert (saga.view().encounter, list(saga.view().characters)) == (None, ["Gunslinger"])
