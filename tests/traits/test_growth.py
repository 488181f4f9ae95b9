import pytest

from dplus import Advance, DplusError
from dplus.campaign.untrusted import SealedGame
from dplus.rules.character.overview import overview

GIANT = "[conditions.giant]\ngrants = { life = 4 }"
PACK_TEST = """
[[test]]
name = "an elf grows tough"
characters.ada = { traits = "elf", xp = 7, max_life = 6 }
spend_xp = { who = "ada", what = "tough" }
expect = { xp = 1, advance = { kind = "trait" } }
after.ada = { traits = ["elf", "tough"], max_life = 8, skills = { bow = 2 }, powers = "night_eyes" }

[[test]]
name = "a species is needed"
create = { characteristics = { physique = 10, social = 8, mental = 6 }, traits = "lucky" }
expect = { legal = false, error = "pick 1 more" }
"""


def warnings(event):
    return [str(it.text) for it in event.steps if it.kind == "warning"]


@pytest.mark.parametrize(("ruleset", "life"), [("v2", 5), ("classic", 40)])
def test_xp_buys_a_trait_outside_the_creation_budget(saga, ruleset, life):
    game = saga("elf", "rich", ruleset=ruleset)
    before = game.ada
    game.do("spend_xp", what="Tough")
    assert (game.ada.xp, game.ada.advances) == (14, (Advance("trait", "tough", 0, 1, 6),))
    assert (game.shown["max_life"], game.errors) == (life + 2, [])
    game.campaign.undo()
    assert game.ada == before


@pytest.mark.parametrize(
    ("what", "words"),
    [
        ("tough", "Tough cannot go with Frail"),
        ("rich", "Rich has no price in XP"),
        ("frail", "Ada already has Frail"),
        ("veteren", "Did you mean veteran"),
        ("dear", "Dear costs 21 XP, and Ada has 20"),
    ],
)
def test_a_refused_purchase_says_why(saga, what, words):
    game = saga("elf", "frail", more="[traits.dear]\nxp = 21")
    with pytest.raises(DplusError, match=words):
        game.do("spend_xp", what=what)


def test_a_trait_with_a_skills_name_goes_by_its_section(saga):
    game = saga("elf", more="[traits.lore]\nxp = 1")
    game.do("spend_xp", what="lore")
    game.do("spend_xp", what="traits.lore")
    assert [it.kind for it in game.ada.advances] == ["skill", "trait"]


def test_xp_raises_their_own_bonus_under_a_granted_one(saga):
    game = saga("elf")
    assert "Bow +2 → +4" in str(game.do("spend_xp", what="bow").summary)
    assert (game.ada.skills, game.shown["skills"]) == ({"bow": 2}, {"bow": 4})


def test_what_the_gm_gives_and_takes_leaves_creation_legal(saga):
    game = saga("elf", "rich", "lucky", "greedy")
    before = game.ada
    game.do("take", what="Greedy")
    game.do("give", what="tough")
    assert (game.ada.traits, game.errors) == (("elf", "rich", "lucky", "tough"), [])
    with pytest.raises(DplusError, match="Frail cannot go with Tough"):
        game.do("give", what="frail")
    game.do("take", what="tough")
    game.do("give", what="greedy")
    assert game.ada == before


def test_a_second_species_warns_and_a_missing_one_is_mended(saga):
    game = saga(force=True)
    assert not warnings(game.do("give", what="elf"))
    assert game.errors == []
    assert "now has several (Elf, Troll)" in warnings(game.do("give", what="troll"))[0]


def test_what_is_granted_cannot_be_taken_alone(saga):
    with pytest.raises(DplusError, match="Claws comes with Troll"):
        saga("troll").do("take", what="claws")


def test_the_gm_overrules_what_the_sheet_shows(saga):
    game = saga("elf", "tough")
    game.do("overrule", what="max_life", value=10)
    game.do("overrule", what="bow", value=6)
    assert (game.shown["max_life"], game.shown["skills"]) == (10, {"bow": 6})
    assert (game.ada.life, game.ada.skills) == (8, {"bow": 4})
    game.do("overrule", what="max_life", value=7)
    assert game.ada.life is None
    with pytest.raises(DplusError, match="Give 2 or more"):
        game.do("overrule", what="bow", value=1)


def test_a_die_set_under_a_granted_one_warns(saga):
    game = saga("troll")
    assert "goes on rolling the D12" in warnings(game.do("overrule", what="physique", value=4))[0]
    assert game.ada.characteristics["physique"] == 4


def test_wounds_outlast_a_trait_that_is_taken_and_given_back(saga):
    game = saga("troll")
    game.do("overrule", what="life", value=1)
    game.do("take", what="troll")
    assert (game.shown["life"], game.shown["status"]) == (0, "out")
    game.do("give", what="troll")
    assert (game.shown["life"], game.shown["status"]) == (1, "ok")


def test_a_sealed_campaign_counts_a_grant_once(saga):
    game = saga("troll")
    view = game.campaign.view()
    sealed = SealedGame(view.game.content, view.members.values(), "untrusted")
    assert overview(sealed, game.ada)["max_life"] == 5 + 3


def test_a_condition_that_ends_hides_no_wound(saga):
    game = saga("human", more=GIANT)
    game.do("apply_condition", condition="giant")
    game.do("hurt", amount=7)
    game.do("clear_condition", condition="giant")
    assert (game.shown["life"], game.shown["status"]) == (0, "out")
    assert not game.campaign.view().members[1].kept
    game.do("apply_condition", condition="giant")
    # As in the odds: life stopped at 0, and the grant adds its 4.
    assert (game.shown["life"], game.shown["max_life"]) == (4, 9)


def test_a_pack_test_buys_a_trait(cli, folk):
    pack = folk()
    (pack / "tests").mkdir()
    (pack / "tests" / "traits.toml").write_text(PACK_TEST, encoding="utf-8")
    assert cli("pack", "test", pack).status == 0
    wrong = PACK_TEST.replace('["elf", "tough"]', '["elf"]')
    (pack / "tests" / "traits.toml").write_text(wrong, encoding="utf-8")
    failed = cli("pack", "test", pack)
    assert 'Expected ["elf"], got ["elf", "tough"]' in failed.out + failed.err
