"""The previews of a switch and of an upgrade, and the page of matches."""

import pytest
from playwright.sync_api import expect

from dplus.campaign.actions.members import EditCharacter
from dplus.campaign.actions.settings import ChangeRules
from dplus.campaign.moving.switching import Switch
from dplus.packs.library.library import installed_folder
from dplus.rules.actions.gm.gear import Give, Take

URL = "/campaigns/saga/settings"
PREVIEW = f"{URL}/switch?universe=medieval&ruleset=v2"


def menu(page, entry, who="Gunslinger"):
    return page.get_by_label(f"What does {entry} become, for {who}?")


def choose(page, entry, value):
    menu(page, entry).select_option(value, timeout=5000)
    expect(page.locator("td", has=menu(page, entry))).to_contain_text("the GM’s choice")


def skills(saga, who="Gunslinger"):
    return saga.view().characters[who].skills


def test_any_match_can_be_changed_and_a_reload_keeps_it(page, saga):
    before = skills(saga)
    page.goto(PREVIEW)
    choose(page, "Pistol", "stealth")
    page.locator("#member-1 summary").click()
    choose(page, "Dodge", "dormant")
    page.reload()
    expect(menu(page, "Pistol")).to_have_value("stealth")
    expect(menu(page, "Dodge")).to_be_visible()
    page.get_by_role("link", name="Français").click()
    page.get_by_role("link", name="English").click()
    page.get_by_role("button", name="Make this switch").click()
    expect(page.locator("#news")).to_contain_text("The campaign moves")
    assert (skills(saga)["stealth"], "dodge" in skills(saga)) == (before["pistol"], False)


def test_an_earlier_match_can_be_changed(page, saga):
    saga.perform(Switch("medieval", choices={"Gunslinger:quick_draw": "athletics"}))
    saga.perform(Switch("western"))
    page.goto(PREVIEW)
    choose(page, "Quick draw", "stealth")
    page.get_by_role("button", name="Make this switch").click()
    expect(page.locator("#news")).to_contain_text("The campaign moves")
    assert skills(saga).keys() & {"stealth", "athletics"} == {"stealth"}


def test_a_change_elsewhere_keeps_the_choices(page, saga):
    saga.perform(Give("Gunslinger", "lariat"))
    page.goto(PREVIEW)
    choose(page, "Quick draw", "athletics")
    menu(page, "Lariat").select_option(index=2)
    saga.perform(Take("Gunslinger", "lariat"))
    saga.perform(EditCharacter("Gunslinger", name="Ada"))
    expect(menu(page, "Quick draw", "Ada")).to_have_value("athletics")
    expect(page.locator("#decision")).to_contain_text("has left its sheet")
    page.get_by_role("button", name="Make this switch").click()
    expect(page.locator("#news")).to_contain_text("The campaign moves")
    assert "athletics" in skills(saga, "Ada")


def test_a_dormant_entry_is_woken_later(page, saga):
    bonus = skills(saga)["quick_draw"]
    saga.perform(Switch("medieval"))
    page.goto(f"{URL}/matches")
    page.get_by_role("button", name="Apply these matches").click(timeout=5000)
    expect(page.locator("#decision")).to_contain_text("would change no match")
    choose(page, "Quick draw", "athletics")
    page.get_by_role("button", name="Apply these matches").click()
    expect(page.locator("#news")).to_contain_text("changes the matches of Gunslinger.")
    assert skills(saga)["athletics"] == bonus


def test_options_in_force_are_listed_beside_the_usual(page, saga):
    saga.perform(ChangeRules(options={"spell_will_per_tier": 2}))
    page.goto(f"{URL}/switch?ruleset=classic")
    expect(page.get_by_role("row", name="Spell cost").get_by_role("cell")).to_have_text(["2", "3"])


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [("difficulties.easy", "-3", "0 or more"), ("creation_dice", "6, 8", "three dice")],
)
def test_an_absurd_option_is_refused(page, client, saga, key, value, words):
    page.goto(URL)
    page.click("#options-core > summary")
    page.fill(f'[name="option.{key}"]', value)
    page.get_by_role("button", name="Apply the options").click()
    expect(page.locator("#options-form .refusal")).to_contain_text(words)
    sent = client.post("/api/campaigns/saga/actions/change_rules", json={"options": {key: value}})
    assert (sent.status_code, words in sent.text) == (422, True)
    assert saga.view().setting.options == {}


def test_a_broken_newer_house_rule_is_shown(client, saga):
    saga.perform(ChangeRules(add=("mooks",)))
    (folder := installed_folder() / "mooks" / "2.0").mkdir(parents=True)
    head = 'format = 1\n[pack]\nid = "mooks"\nname = "Mooks"\nversion = "2.0"\nkind = "house_rule"'
    (folder / "pack.toml").write_text(f"{head}\n[skils.oar]", encoding="utf-8")
    shown = client.get(f"{URL}/upgrade")
    assert (shown.status_code, "skils" in shown.text) == (422, True)
