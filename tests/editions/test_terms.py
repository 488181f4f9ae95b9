import pytest

from dplus import use_language

WORDS = """borrows = "v2"
[terms]
brilliant.name = "Full success"
success.name = "partial success"
failure.name = "miss"
out.name = "broken"
xp.name = "Marks"
"""
FRENCH = '[terms]\nbrilliant.name = "Réussite totale"\nout.name = "à bout"\n'


def test_the_log_keeps_the_words_in_both_languages_after_a_switch(desk, cli, tmp_path):
    desk.edition(WORDS, **{"locale/fr_toml": FRENCH})
    here = ("--campaign", tmp_path / "saga.dplus")
    desk.said("campaign", "new", here[1], "--universe", "western", "--ruleset", "duo")
    cli("campaign", "spawn", "gunslinger", *here)
    rolled = cli("check", "Gunslinger", "pistol", "--vs", "7", "--dice", "3,3", "--json", *here)
    assert rolled.json["outcome"] == "brilliant"
    assert "2 Marks for Gunslinger" in cli("xp", "award", "Gunslinger", "2", *here).out
    assert "Gunslinger is now broken" in cli("hurt", "Gunslinger", "9", *here).out
    assert "is broken, and cannot act" in cli("check", "Gunslinger", "pistol", *here).err
    shown = cli("campaign", "show", *here).out
    assert "broken" in shown and "Marks" in shown
    assert cli("campaign", "switch", "--ruleset", "v2", "--yes", *here).status == 0
    assert "against 7: full success" in cli("log", *here).out
    assert "réussite totale" in cli("log", "--lang", "fr", *here).out


def test_odds_show_both_successes_and_no_outcome_that_cannot_come(desk, ada):
    desk.edition(WORDS)
    said = desk.said("odds", "check", ada, "persuasion", "--vs", "7")
    assert "full success" in said and "partial success" in said and "critical" not in said
    # 2D6+1 reaches 7 in 26 ways of 36, and 10 in 10.
    said = desk.said("odds", "attack", ada, "bandit", "--undefended", "--universe", "western")
    assert "(13/18) Of which full success: 27.8% (5/18)" in said
    compared = desk.said("odds", "check", ada, "persuasion", "--vs", "7", "--compare", "v2")
    assert "partial success → success" in compared


@pytest.mark.parametrize(
    ("effect", "sentence"),
    [
        ("on hit if outcome is brilliant: add 2", "on a hit rated “full success”"),
        ("on hit if outcome is success: add 2", "rated “partial success” or better"),
        ("on rolled if outcome is brilliant: heal self 1", "is rated “full success”"),
    ],
)
def test_effects_are_worded_with_them(desk, effect, sentence):
    desk.edition(f'{WORDS}[powers.knack]\ntier = 1\neffect = "{effect}"')
    assert sentence in desk.said("effect", "try", "knack", "--universe", "core", "--ruleset", "duo")


def test_a_locale_alone_rewords_one_language(desk):
    desk.pack("land", **{"locale/fr_toml": '[terms]\nbrilliant.name = "coup de maître"'})
    word = desk.game("land", "v2").term("brilliant")
    assert str(word) == "brilliant success" and desk.problems("land") == []
    with use_language("fr"):
        assert str(word) == "coup de maître"


def test_a_locale_cannot_reword_what_no_term_can(desk):
    stun = '[conditions.dazed]\n[powers.stun]\neffect = "apply dazed to target for 1 round"'
    desk.pack("land", stun, **{"locale/fr_toml": '[terms]\nround.name = "passe"'})
    assert ["cannot be renamed" in it["message"] for it in desk.problems("land")] == [True]


def test_a_universe_s_tag_does_not_rename_a_status(desk):
    desk.pack("land", '[terms.dead]\nname = "Undead"\n[items.shroud]\ntags = ["dead"]')
    assert str(desk.game("land", "classic").term("dead")) == "dead"


@pytest.mark.parametrize(
    ("id", "advice"),
    [
        ("sucess", "Did you mean success?"),
        ("partial_success", "Did you mean success?"),
        ("round", "cannot be renamed"),
        ("attack", "cannot be renamed"),
        ("zeppelin", "Use it as a tag"),
    ],
)
def test_a_term_that_names_nothing_is_a_warning_at_its_line(desk, id, advice):
    desk.pack("land", f'[terms.{id}]\nname = "X"')
    [problem] = desk.problems("land")
    assert (problem["severity"], problem["line"]) == ("warning", 6)
    assert advice in problem["message"]


@pytest.mark.parametrize(
    "use",
    [
        '[items.gas]\ntags = ["zeppelin"]',
        '[effects.gas]\neffect = "on roll if self has zeppelin: add 1"',
        "[rules]\ndifficulties = { zeppelin = 20 }",
        '[options.ride]\ndefault = "cart"\nchoices = ["cart", "zeppelin"]',
        '[lore.sky]\ntags = ["rules"]\ntext = "A {zeppelin}."',
        '[traits.pilot]\nkind = "zeppelin"',
    ],
)
def test_one_that_names_something_is_not(desk, use):
    desk.pack("land", f'[terms.zeppelin]\nname = "X"\n{use}')
    assert desk.problems("land") == []


def test_braces_that_name_nothing_are_a_warning(desk):
    desk.edition(
        'borrows = "v2"\n[lore.rolls]\ntags = ["rules"]\ntext = "A {sucess}, or a {failure}."'
    )
    (problem,) = desk.problems("duo")
    assert (problem["severity"], problem["line"]) == ("warning", 8)
    assert "Did you mean success?" in problem["message"]
