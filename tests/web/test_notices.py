"""A notice stays for as long as it is true, and each click counts as it was meant."""

from playwright.sync_api import expect

from dplus import build_action

TABLE = "/campaigns/saga"


def test_three_quick_clicks_hurt_three_times(page, saga):
    page.goto(TABLE)
    gauge = page.locator("#actor").get_by_role("meter").first
    whole = int(gauge.get_attribute("aria-valuenow"))
    page.get_by_role("button", name="Hurt").click(click_count=3)
    expect(gauge).to_have_attribute("aria-valuenow", str(whole - 3))
    assert saga.view().characters["Gunslinger"].state.life_lost == 3


def test_a_failed_save_is_told_until_it_is_dismissed(page, saga):
    page.goto(TABLE)
    page.evaluate(
        """() => {
            const real = fetch;
            window.fetch = (url, options) =>
                options?.method === "POST" && String(url).includes("/do/")
                    ? Promise.reject(new TypeError()) : real(url, options);
        }"""
    )
    page.get_by_role("button", name="Hurt").click()
    saga.perform(build_action("note", {"text": "Meanwhile"}))
    expect(page.locator("#latest")).to_contain_text("Meanwhile")
    expect(page.get_by_text("may not be saved")).to_be_visible(timeout=1000)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("may not be saved")).to_be_hidden()


def test_a_refusal_leaves_when_its_fault_is_mended(page, saga):
    page.goto(f"{TABLE}/characters/new")
    page.get_by_role("button", name="Gunslinger").click()
    expect(page.locator("#verdict")).to_have_text("Legal and complete")
    page.get_by_role("button", name="Add to the cast").click()
    expect(page.locator(".refusal")).to_contain_text("already has Gunslinger")
    page.locator("[name=name]").fill("Ada")
    expect(page.locator(".refusal")).to_have_count(0)


def test_the_note_at_the_foot_of_the_settings_can_be_closed(page, saga):
    page.goto(f"{TABLE}/settings")
    page.check("[name=house_rules][value=mooks]")
    page.get_by_role("button", name="Apply the house rules").click()
    page.locator("#news").get_by_label("Dismiss").click()
    expect(page.locator("#news")).to_have_count(0)
    assert saga.view().setting.house_rules == ("mooks",)
