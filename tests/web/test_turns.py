"""The table shows what each fighter drew, and what is left of a turn."""

from dplus import Attack, Setting, Spawn, StartCombat


def test_the_tracker_shows_cards_and_actions(site, page):
    from playwright.sync_api import expect

    house_rules, options = ("two_actions", "card_initiative"), {"further_action_penalty": 2}
    saga = site.campaign(site.create("saga", Setting("western", "classic", house_rules, options)))
    saga.perform(Spawn("2 bandits"))
    saga.perform(StartCombat("Bandit 1", against="Bandit 2"), [51, 50])
    page.goto("/campaigns/saga")
    expect(page.locator("#seat-1 .initiative")).to_contain_text("Q♠")
    expect(page.locator("#actor > header")).to_contain_text("action 1 of 2")
    saga.perform(Attack("Bandit 1", "Bandit 2"), [1, 8])
    page.reload()
    expect(page.locator("#seat-1")).to_contain_text("action 2 of 2")
    page.get_by_role("button", name="Next turn").click()
    expect(page.locator("#seat-2")).to_contain_text("action 1 of 2")
    expect(page.locator("#seat-1")).not_to_contain_text("action")
