from fractions import Fraction

import pytest

from dplus import (
    AddCharacter,
    AwardXp,
    Campaign,
    ChangeRules,
    Check,
    DplusError,
    InventSkill,
    Library,
    Overrule,
    Roster,
    Setting,
    Spawn,
    SpendXp,
    Switch,
    load_character,
    load_game,
    odds_of,
    overview,
    preview_switch,
    preview_upgrade,
    save_character,
)
from dplus.publish.paper.sheets import sheet_html

LUCK = """
rulesets = ["v2", "classic"]
[characteristics.luck]
description = "How kindly the world treats you."
concept = "fortune"
default = { v2 = 6, classic = 4 }
[skills.wagers]
characteristic = "luck"
[powers.charmed]
effect = "on roll if characteristic is luck and self.luck >= 12: add 100"
[traits.blessed]
grants.characteristics.luck = 10
[npcs.sprite]
characteristics = { physique = 4, social = 8, mental = 8, Chance = "D12+1" }
powers = ["charmed"]
[npcs.clod]
characteristics = { physique = 8, social = 6, mental = 6 }
[npcs.saint]
characteristics = { physique = 8, social = 6, mental = 6 }
traits = ["blessed"]
"""
FRENCH = {"locale/fr.toml": '[characteristics.luck]\nname = "Chance"\n'}


@pytest.fixture
def fair(write_pack):
    return write_pack("fair", LUCK, files=FRENCH)


@pytest.fixture
def campaign(fair, write_pack, tmp_path):
    others = [
        write_pack("dull"),
        write_pack("fated", '[characteristics.fate]\ndefault = 8\nconcept = "fortune"'),
    ]
    made = Campaign.create(tmp_path / "a.dplus", Setting("fair", "v2"), Library([fair, *others]))
    dice = {"physique": 10, "social": 8, "mental": 6}
    ada = made.view().game.blank_character("Ada")._replace(characteristics=dice)
    made.perform(AddCharacter(ada))
    made.perform(AwardXp(party=("Ada",), amount=40))
    return made


def ada(campaign):
    return campaign.view().characters["Ada"]


@pytest.mark.parametrize(
    ("who", "what", "chance"),
    [
        ("clod", "luck", Fraction(1, 4)),  # The default D4 reaches 4 on one face.
        ("clod", "wagers", Fraction(1, 4)),
        ("saint", "Chance", Fraction(7, 10)),
        ("sprite", "luck", Fraction(1)),
    ],
)
def test_it_rolls_the_die_given_or_granted_or_else_the_default(fair, who, what, chance):
    game = load_game("fair", "classic", packs=[fair])
    assert odds_of(Roster(game), Check(who, what, 4)).success == chance


def test_the_default_is_shown_but_not_stored(campaign):
    game = campaign.view().game
    assert "luck" not in ada(campaign).characteristics
    assert overview(game, ada(campaign))["characteristics"]["luck"] == 6
    assert "Luck" in sheet_html(game, ada(campaign))
    assert "Luck" in sheet_html(game, None)


def test_the_terminal_and_the_book_show_it(cli, fair, tmp_path):
    shown = cli("character", "show", "sprite", "--pack", fair, "--lang", "fr").out
    assert "Chance D12+1" in " ".join(shown.split())
    book = tmp_path / "book.html"
    assert cli("pack", "book", fair, "--output", book).status == 0
    text = book.read_text(encoding="utf-8")
    assert "How kindly the world treats you." in text
    assert "D12+1" in text
    assert "among Physique, Social, Mental, Luck: D6, D8, D10, D6." in text


def test_xp_buys_it_a_bonus_in_v2_and_a_die_in_classic(campaign):
    campaign.perform(SpendXp("Ada", "luck"))
    assert ada(campaign).xp == 40 - 12  # V32
    assert (ada(campaign).characteristics["luck"], ada(campaign).bonuses) == (6, {"luck": 1})
    campaign.undo()
    campaign.perform(Switch(ruleset="classic"))
    campaign.perform(SpendXp("Ada", "luck"))
    (advance,) = ada(campaign).advances
    assert (advance.before, advance.after, advance.cost) == (4, 6, 12)  # C19


def test_the_gm_overrules_its_die_and_its_bonus(campaign):
    campaign.perform(Overrule("Ada", "luck_bonus", 2))
    assert "Luck 6 → 12" in str(campaign.perform(Overrule("Ada", "luck", 12)).summary)
    assert (ada(campaign).characteristics["luck"], ada(campaign).bonuses) == (12, {"luck": 2})


def test_an_option_that_names_characteristics_may_name_it(fair):
    game = load_game("fair", packs=[fair], options={"initiative_dice": "Chance, mental"})
    assert game.rules["initiative_dice"] == ("luck", "mental")


def test_it_sleeps_with_its_advances_and_invented_skills_and_wakes_whole(campaign):
    campaign.perform(InventSkill("Ada", "Dowsing", "luck"))
    for what in ("luck", "dowsing", "physique"):
        campaign.perform(SpendXp("Ada", what))
    before = ada(campaign)
    campaign.perform(Switch("dull"))
    away = ada(campaign)
    assert away.characteristics == {"physique": 10, "social": 8, "mental": 6}
    assert (away.bonuses, away.invented) == ({"physique": 1}, {})
    assert [it.id for it in away.advances] == ["physique"]
    assert {it.id: it.detail for it in away.dormant} == {"luck": "D6+1", "dowsing": "+2"}
    campaign.perform(Switch("fair"))
    assert ada(campaign) == before


def test_a_dormant_one_goes_through_a_character_file(campaign, tmp_path):
    campaign.perform(SpendXp("Ada", "luck"))
    campaign.perform(Switch("dull"))
    save_character(ada(campaign), tmp_path / "ada.toml")
    assert load_character(tmp_path / "ada.toml", campaign.view().game) == ada(campaign)


def test_it_follows_its_concept_there_and_back(campaign):
    campaign.perform(SpendXp("Ada", "luck"))
    before = ada(campaign)
    preview = preview_switch(campaign, "fated")
    assert not preview.characters[0].warnings
    preview.apply(campaign)
    assert (ada(campaign).characteristics["fate"], ada(campaign).bonuses) == (6, {"fate": 1})
    assert [it.id for it in ada(campaign).advances] == ["fate"]
    campaign.perform(Switch("fair"))
    assert ada(campaign) == before


def test_an_option_that_names_it_is_set_aside_in_a_game_without_it(campaign):
    campaign.perform(ChangeRules(options={"defence_characteristic": "luck"}))
    campaign.perform(Switch("dull"))
    assert campaign.view().game.rules["defence_characteristic"] == "physique"
    campaign.perform(Switch("fair"))
    assert campaign.view().game.rules["defence_characteristic"] == "luck"


def test_an_upgrade_follows_its_new_id(campaign, write_pack):
    campaign.perform(InventSkill("Ada", "Dowsing", "luck"))
    campaign.perform(SpendXp("Ada", "luck"))
    body = '[characteristics.grace]\ndefault = 6\n[renamed]\n"characteristics.luck" = "grace"'
    write_pack("fair", body, version="2.0.0", files={"locale/fr.toml": ""})
    newer = Campaign.open(campaign.path, Library([campaign.path.parent / "packs" / "fair"]))
    preview_upgrade(newer).apply(newer)
    assert ada(newer).bonuses == {"grace": 1}
    assert ada(newer).invented["dowsing"].characteristic == "grace"


def test_dropping_the_house_rule_keeps_the_die_and_refuses_what_rolls_it(write_pack, tmp_path):
    rule = write_pack("lucky", 'kind = "house_rule"\n[characteristics.luck]\ndefault = 6')
    setting = Setting("western", "v2", ("lucky",))
    campaign = Campaign.create(tmp_path / "b.dplus", setting, Library([rule]))
    campaign.perform(Spawn("bandit"))
    campaign.perform(Overrule("Bandit", "luck", 10))
    campaign.perform(InventSkill("Bandit", "Coin tricks", "luck"))
    campaign.perform(ChangeRules(remove=("lucky",)))
    assert campaign.view().characters["Bandit"].characteristics["luck"] == 10
    with pytest.raises(DplusError, match="rolls luck, which this game lacks"):
        campaign.perform(Check("Bandit", "coin_tricks", 5))


def test_a_spreadsheet_has_its_column_in_both_languages(cli, fair, tmp_path):
    sheet = tmp_path / "npcs.csv"
    cli("pack", "export", fair, "npcs", "--output", sheet, "--lang", "fr")
    headings, sprite, *_others = sheet.read_text(encoding="utf-8-sig").splitlines()
    assert dict(zip(headings.split(";"), sprite.split(";"), strict=True))["chance"] == "D12+1"
    assert not cli("pack", "import", fair, "npcs", sheet, "--json").json["changed"]
    sheet.write_text("id,Luck\nclod,D10\nsprite,D12+1\n", encoding="utf-8")
    assert cli("pack", "import", fair, "npcs", sheet, "--json").json["changed"] == ["clod"]
    clod = load_game("fair", packs=[fair]).content.npcs["clod"]
    assert clod.characteristics == {"physique": 8, "social": 6, "mental": 6, "luck": 10}


def test_a_term_renames_it(write_pack):
    fair = write_pack("fair", "[characteristics.luck]\ndefault = 6")
    rule = write_pack("karma", 'kind = "house_rule"\n[terms.luck]\nname = "Karma"')
    game = load_game("fair", house_rules=["karma"], packs=[fair, rule])
    assert str(game.term("luck")) == "Karma"


def test_a_new_default_breaks_characters(cli, fair, write_pack, tmp_path):
    old = fair.rename(tmp_path / "old")
    new = write_pack("fair", LUCK.replace("v2 = 6", "v2 = 8"), version="1.1.0", files=FRENCH)
    assert "may become illegal" in " ".join(cli("pack", "diff", old, new).out.split())


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("[characteristics.luck]\nname = 'Luck'", 6, "default"),
        ("[characteristics.luck]\ndefault = 7", 7, "D6"),
        ("[characteristics.physique]\ndefault = 6", 6, "[patch.terms.physique]"),
        ("[characteristics.will]\ndefault = 6", 6, "Choose another id"),
        ("[characteristics.skills]\ndefault = 6", 6, "Choose another id"),
        ("[characteristics.dodge]\ndefault = 6", 6, "also the id of a skill"),
        ("[counters.luck]\n[characteristics.luck]\ndefault = 6", 7, "also the id of a counter"),
        ("[characteristics.luck]\ndefault = 6\n[skills.a]\ncharacteristic = 'luk'", 9, "luck"),
    ],
)
def test_a_mistake_is_told_at_its_line(cli, write_pack, body, line, words):
    (problem,) = cli("pack", "check", write_pack("slip", body), "--json").json["problems"]
    assert (problem["severity"], problem["line"]) == ("error", line)
    assert words in problem["message"]
