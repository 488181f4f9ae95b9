"""Rolling and answering in the builder."""

import pytest
from playwright.sync_api import expect

from dplus.packs.content import Setting

CAST = "/campaigns/saga/characters"


@pytest.fixture
def saga(site, page):
    page.context.on("dialog", lambda it: it.accept())
    setting = Setting("western", house_rules=("lifepath",))
    return site.campaign(site.create("saga", setting, ready_made=True))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def test_a_roll_is_told_kept_through_a_refresh_and_saved(page, saga):
    page.goto(f"{CAST}/new")
    total = page.locator("[name='rolls.childhood']")
    expect(total).to_have_value("")
    page.locator("[name=name]").fill("Ada")
    press(page, "Roll 1D6")
    expect(page.locator("#question-childhood .telling")).to_be_visible()
    rolled = total.input_value()
    page.reload()
    expect(page.locator("#question-childhood .telling")).to_be_visible()
    expect(total).to_have_value(rolled)
    press(page, "Fill in the rest at random")
    expect(page.locator("#verdict")).to_have_text("Legal and complete")
    press(page, "Add to the cast")
    expect(page.locator("h1")).to_have_text("Ada")
    assert saga.view().characters["Ada"].rolls["childhood"] == int(rolled)


def test_a_member_takes_a_past_and_a_follow_up_goes_with_its_cause(page, saga):
    page.goto(f"{CAST}/1/edit")
    name = saga.view().members[1].character.name
    page.locator("[name='rolls.childhood']").fill("3")
    expect(page.locator("#question-childhood .telling")).to_contain_text("Athletics +1")
    pick(page, "Soldier")
    page.locator("#question-last_battle button").click()
    expect(page.locator("#question-last_battle .telling")).to_be_visible()
    pick(page, "Healer")
    expect(page.locator("#question-last_battle")).to_have_count(0)
    press(page, "Save")
    expect(page.locator("h1")).to_have_text(name)
    member = saga.view().characters[name]
    assert (member.rolls, member.choices) == ({"childhood": 3}, {"calling": "ex_healer"})


def test_a_further_die_is_shared_out_and_a_fixed_one_is_not(page, site, cli, write_pack):
    dice = "[characteristics.luck]\ndefault = 6\n[characteristics.fate]\ndefault = 4\nfixed = true"
    assert cli("pack", "install", write_pack("omens", dice)).status == 0
    saga = site.campaign(site.create("saga", Setting("omens", house_rules=("lifepath",))))
    page.goto(f"{CAST}/new")
    page.locator("[name=name]").fill("Ada")
    expect(page.locator("[name='characteristics.fate']")).to_have_count(0)
    for id, sides in (("physique", 6), ("social", 6), ("mental", 8)):
        page.locator(f"[name='characteristics.{id}'][value='{sides}']").check()
    expect(page.locator("#faults")).to_contain_text("cannot have D6, D6, D8, D6")
    page.locator("[name='characteristics.luck'][value='10']").check()
    expect(page.locator("#verdict")).to_contain_text("Legal")
    page.locator("[name='choices.calling'][value='ex_healer']").check()
    expect(page.locator("#faults")).to_contain_text("Roll it in the builder.")
    page.locator("[name='rolls.childhood']").fill("1")
    expect(page.locator("#verdict")).to_contain_text("Legal")
    press(page, "Add to the cast")
    expect(page.locator("h1")).to_have_text("Ada")
    assert saga.view().characters["Ada"].characteristics["luck"] == 10
