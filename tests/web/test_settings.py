import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from dplus.campaign.exports import import_campaign
from dplus.packs.content import Setting
from dplus.rules.actions.gm.pools import Hurt

URL = "/campaigns/saga/settings"
ISLE = """format = 1
[pack]
id = "isle"
name = "Isle <i x>"
version = "{version}"
[weapons.oar]
skill = "brawl"
damage = "oar"
[damage.oar]
dice = "{dice}"
[npcs.crab]
characteristics = {{ physique = 6, social = 6, mental = 6 }}
[archetypes.rower]
characteristics = {{ physique = 10, social = 6, mental = 8 }}
weapons = ["oar"]
"""


def zipped(version="1.0", dice="1d4", more=()):
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        archive.writestr("pack.toml", ISLE.format(version=version, dice=dice))
        for name in more:
            archive.writestr(name, "")
    return data.getvalue()


def install(client, *parts, **named):
    return client.post(f"{URL}/install", files={"file": ("isle.zip", zipped(*parts, **named))})


def hidden_fields(response):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', response.text))


def test_switching_with_a_choice_then_undoing_it(page, saga):
    before = saga.view().characters
    page.goto(URL)
    page.get_by_role("button", name="Preview the switch").click()
    expect(page.locator("#destination .refusal")).to_contain_text("already plays this")
    page.check("[name=universe][value=medieval]")
    page.check("[name=ruleset][value=classic]")
    page.get_by_role("button", name="Preview the switch").click()
    choice = page.get_by_label("What does Quick draw become, for Gunslinger?")
    page.get_by_role("link", name="Next to choose").click()
    expect(page.locator("tr:target select.open")).to_be_in_viewport()
    choice.select_option("athletics")
    expect(page.locator("td", has=choice)).to_contain_text("the GM’s choice")
    assert saga.view().setting.universe == "western"

    page.get_by_role("button", name="Make this switch").click()
    expect(page.locator("#news")).to_contain_text("The campaign moves")
    assert saga.view().setting.ruleset == "classic"
    assert "athletics" in saga.view().characters["Gunslinger"].skills
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#masthead")).to_contain_text("Low Water")
    assert saga.view().characters == before


def test_a_switch_is_refused_once_the_campaign_has_changed(client, saga):
    fields = hidden_fields(client.get(f"{URL}/switch?universe=medieval"))
    saga.perform(Hurt("Gunslinger", 1))
    assert client.post(f"{URL}/switch", data=fields).status_code == 409
    assert saga.view().setting.universe == "western"
    client.post(f"{URL}/switch", data=fields | {"revision": saga.revision})
    assert "Quick draw" in client.get("/campaigns/saga/characters/1").text.split('id="dormant"')[1]


def test_house_rules_and_options(page, saga):
    page.goto(URL)
    page.check("[name=house_rules][value=criticals]")
    page.get_by_role("button", name="Apply the house rules").click()
    expect(page.locator("#news")).to_contain_text("with Criticals")
    page.click("#options-core > summary")
    hard = page.locator('[name="option.difficulties.hard"]')
    hard.fill("ten and a half")
    hard.press("Enter")
    expect(page.locator("#options-form .refusal")).to_contain_text("Difficulties · Hard")
    expect(hard).to_have_value("ten and a half")
    hard.fill("11")
    hard.press("Enter")
    expect(page.locator("#options-core .tag")).to_have_text("1 changed")
    assert list(saga.view().setting.options) == ["difficulties.hard"]
    page.get_by_role("button", name="Usual value").click()
    expect(hard).to_have_value("10")
    assert saga.view().setting == Setting("western", "v2", ("criticals",))


@pytest.mark.parametrize("file", ["plugin.py", "tools/helper.PY"])
def test_a_zip_with_code_is_refused(client, site, saga, file):
    answer = install(client, more=[file])
    assert "dplus pack install FILE --trust" in answer.text
    assert file in answer.text
    assert "isle" not in site.library().ids()


def test_a_faulty_zip_is_refused_at_its_line(client, site, saga):
    assert "isle.zip/pack.toml:10" in install(client, dice="1dd").text
    assert "not a zip" in client.post(f"{URL}/install", files={"file": ("a.zip", b"no")}).text
    assert "isle" not in site.library().ids()


def test_installing_then_upgrading(page, client, site, saga):
    assert "Installed Isle &lt;i x&gt; (isle 1.0)" in install(client).text
    isle = site.campaign(site.create("isle", Setting("isle"), ready_made=True))
    assert "Nothing to upgrade" in client.get("/campaigns/isle/settings/upgrade").text
    install(client, "1.1", "1d12")
    page.goto("/campaigns/isle/settings/upgrade")
    expect(page.locator(".changes")).to_contain_text("1d4 → 1d12")
    expect(page.locator("#shifts table")).to_contain_text("Rower")
    page.get_by_role("button", name="Make this upgrade").click()
    expect(page.locator("#news")).to_contain_text("Isle <i x> 1.0 → 1.1")
    assert isle.view().pins["isle"].version == "1.1"


def test_downloads(client, saga, tmp_path):
    (tmp_path / "saga.toml").write_bytes(client.get(f"{URL}/export").content)
    copy = import_campaign(tmp_path / "saga.toml", tmp_path / "copy.dplus")
    assert copy.view().characters == saga.view().characters
    assert client.get(f"{URL}/recap").text.startswith("# saga")


def test_a_universe_is_installed_before_any_campaign_exists(page, site):
    page.goto("/")
    page.get_by_text("Install a pack").click()
    for more, place in [(["plugin.py"], "#install .refusal"), ([], "#new-isle")]:
        assert "isle" not in site.library().ids()
        file = {"name": "isle.zip", "mimeType": "application/zip", "buffer": zipped(more=more)}
        page.get_by_label("Pack (.zip)").set_input_files(file)
        page.get_by_role("button", name="Install").click()
        expect(page.locator(place)).to_be_visible()


def test_a_second_copy_of_a_pack_points_to_the_tick(client, saga):
    install(client)
    assert "Tick “Replace an installed copy" in install(client, dice="1d6").text


def test_a_list_of_tags_is_shown_and_typed_by_name(page, site):
    ship = site.campaign(site.create("saga", Setting("futurist")))
    page.goto(f"{URL}?lang=fr")
    page.locator("#options-futurist summary").click()
    field = page.locator('[name="option.shield_ignores"]')
    expect(field).to_have_value("Psychique, Interne, À la masse")
    field.fill("psychique, À la masse")
    field.press("Enter")
    expect(page.locator("#news")).to_be_visible()
    assert ship.game.rules["shield_ignores"] == ("psychic", "earthed")
