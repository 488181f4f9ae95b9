import re

import pytest
from playwright.sync_api import expect

from dplus.publish.paper.sheets import sheet_html
from dplus.rules.character.overview import overview
from dplus.rules.character_file.files import character_toml
from tests.web.conftest import browser, page  # noqa: F401
from tests.web.test_accessibility import violations

URL = "/campaigns/s/characters"
MORE = """
[traits.fencer]
xp = 3
kind = "advantage"
points = 1
requires = "self.sword >= 4"
[actions.breathe]
effect = "heal self 1"
"""
DEFAULT = ("pick = 1", 'pick = 1, default = "elf"')


def words(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


@pytest.fixture
def served(site, saga):
    def start(*traits, **fields):
        site.folder.mkdir(parents=True)
        return saga(*traits, path=site.folder / "s.dplus", more=MORE, **fields)

    return start


def test_json_counts_what_is_granted_and_says_by_whom(play, make):
    game = play()
    shown = overview(game, make(game, "troll", "frail"))
    assert (shown["max_life"], shown["characteristics"]["physique"]) == (5 + 3 - 1, 12)
    assert (shown["traits"], shown["weapons"]) == (["troll", "frail"], ["claws"])
    assert {"section": "pools", "id": "life", "amount": -1, "by": "frail"} in shown["granted"]


def test_a_default_trait_plays_for_player_characters_only(play, make):
    game = play(swap=DEFAULT)
    assert overview(game, make(game))["skills"] == {"bow": 2}
    assert overview(game, make(game, "human"))["skills"] == {}
    assert overview(game, make(game, kind="npc"))["traits"] == []


def test_the_terminal_and_paper_say_where_things_come_from(cli, play, make, folk, tmp_path):
    game, file = play(), tmp_path / "ada.toml"
    ada = make(game, "tough", "elf", "troll", skills={"bow": 4}, kind="npc")
    file.write_text(character_toml(ada), encoding="utf-8")
    terminal = words(cli("character", "show", file, "--pack", folk()).out)
    assert terminal.index("Species") < terminal.index("Troll VIE +3") < terminal.index("Advantages")
    for text in (terminal, words(sheet_html(game, ada))):
        assert re.search(r"Bow \+6 .*\+2 from Elf", text)
        assert re.search(r"Night eyes .*from Elf", text)
        assert "Physique D12 from Troll" in text
        assert "+2 from Tough, +3 from Troll" in text


def test_a_blank_sheet_asks_for_traits(play):
    text = words(sheet_html(play(), None))
    assert "☐ Elf ☐ Human ☐ Troll" in text
    assert "pick up to 2, same budget as Advantages, 3 points at most" in text
    # Five, three for a trade, three for a troll, and two for being tough.
    assert "13 12 11" in text
    assert "14 13" not in text


def test_the_table_offers_what_is_granted_usable_or_open_to_all(client, served):
    game = served("troll")
    game.do("give", what="veteran")
    html = client.get("/campaigns/s").text
    offered = dict(re.findall(r'(?s)<li id="move-1-((?:trait|action)-\w+)"(.*?)</li>', html))
    assert {id: "<button" in it for id, it in offered.items()} == {
        "trait-troll": False,
        "trait-veteran": True,
        "action-breathe": True,
    }
    assert "D12 from Troll" in html


@pytest.mark.parametrize("traits", [(), ("troll", "tough")])
def test_an_edit_stores_no_grant_and_no_default(client, served, traits):
    game = served(*traits, swap=DEFAULT)
    game.do("spend_xp", what="veteran")
    before = game.ada
    html = client.get(f"{URL}/1/edit").text
    data = {"revision": game.campaign.revision, "member": 1, "notes": "Edited"}
    for name, value in re.findall(r'name="([^"]+)" value="([^"]*)" checked', html):
        data.setdefault(name, []).append(value)
    assert client.post(URL, data=data).status_code == 200
    assert game.ada.notes == "Edited"
    assert vars(game.ada) == vars(before) | {"notes": "Edited"}
    exported = client.get(f"{URL}/1/export").text
    assert "claws" not in exported
    assert "bow" not in exported


def test_building_with_traits_then_buying_one(page, served):  # noqa: F811
    game = served("elf")
    page.goto(f"{URL}/new")
    page.get_by_label("Name", exact=True).fill("Bob")
    for id, sides in {"physique": 10, "social": 8, "mental": 6}.items():
        page.check(f'[name="characteristics.{id}"][value="{sides}"]')
    expect(page.locator("#faults")).to_contain_text("Species: pick 1 more")
    page.check('[name="trait.species"][value="troll"]')
    expect(page.locator("#pool-life")).to_have_text("8")
    page.locator("#traits-2 summary").click()
    page.check('[name="traits"][value="tough"]')
    expect(page.locator("#budget-traits_advantage")).to_have_text("1 left of 3")
    expect(page.locator("#traits-3 .lock")).to_have_text("Frail cannot go with Tough.")
    expect(page.locator("#traits-2 .lock")).to_contain_text("Sword")
    assert violations(page) == []
    page.check('[name="skills.sword"][value="4"]')
    expect(page.locator("#traits-2 .lock")).to_have_count(0)
    page.get_by_role("button", name="Add to the cast").click()
    page.locator("#award [name=amount]").fill("3")
    page.get_by_role("button", name="Award XP").click()
    page.get_by_text("Buy a trait with XP").click()
    assert violations(page) == []
    page.get_by_role("button", name="Fencer, 3 XP").click()
    expect(page.locator("#traits-fencer")).to_be_visible()
    page.get_by_role("button", name="Take away Tough").click()
    expect(page.locator("#traits-tough")).to_have_count(0)
    bob = game.campaign.view().characters["Bob"]
    assert (bob.traits, bob.xp, bob.weapons) == (("troll", "fencer"), 0, ())
