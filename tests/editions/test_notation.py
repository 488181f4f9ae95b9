import pytest

from dplus import Attack, PluginError, Roster, ScriptedDice, load_character

SILENT = '@hookimpl\ndef throw_die(dice):\n    return Throw(dice.total("2d6"))\n'
FLAT = SILENT + '@hookimpl\ndef roll_formula():\n    return Formula("2d6")\n'
SHAKY = 'borrows = "v2"\n[effects.shaky]\neffect = "on roll if self.life < 3: step -1"'
UNSKILLED = """
@hookimpl
def roll_steps(roll):
    return [Modifier(-1, "without the skill")] if not roll.who.skill("stealth") else []
"""


def test_the_sheet_and_the_roll_agree(desk, ada):
    desk.edition()
    sheet = desk.said("character", "show", ada)
    # A D8 is worth +1, to which come its flat +1 and the skill.
    assert "Persuasion 2D6+3" in sheet and "Perception 2D6+4" in sheet
    assert "Mental 2D6+2 (D8)" in sheet and "D8+" not in sheet
    assert desk.run("check", ada, "perception", "--dice", "6,5", "--json").json["total"] == 15


def test_a_step_moves_the_bonus_and_says_so(desk, ada):
    desk.edition()
    code = "from dplus import *\n" + UNSKILLED
    desk.pack("hard", 'kind = "house_rule"', plugin_py=code)
    said = desk.said("check", ada, "persuasion", "--dice", "6,5", "--house-rule", "hard")
    assert "Persuasion: 13" in said and "+1 Social (D8)" in said and "1 size smaller" in said


def test_a_step_that_changes_nothing_is_not_told(desk, ada, tmp_path):
    for dice, is_told in ((FLAT + UNSKILLED, False), (SILENT + UNSKILLED, True)):
        desk.edition(SHAKY, dice)
        assert ("smaller" in desk.said("check", ada, "persuasion", "--dice", "6,5")) == is_told
        desk.said("character", "sheet", ada, "--output", tmp_path / "a.html", "--force")
        assert ("die size to rolls" in (tmp_path / "a.html").read_text("utf-8")) == is_told


@pytest.mark.parametrize(("skill", "name"), [("persuasion", "Social"), ("brawl", "Physique")])
def test_dice_that_are_not_announced_are_still_told_truly(desk, ada, skill, name):
    desk.edition(dice=SILENT)
    assert f"11 {name} 2D6 [6, 5]" in desk.said("check", ada, skill, "--dice", "6,5")


@pytest.mark.parametrize(
    "dice",
    [SILENT, FLAT.replace('Formula("2d6")', 'Formula("d20")'), FLAT.replace('6"))', '6") + 20)')],
)
def test_pack_check_warns_of_dice_that_sheets_do_not_name(desk, dice):
    desk.edition(dice=dice)
    [problem] = desk.problems("duo")
    assert problem["severity"] == "warning" and "roll_formula" in problem["message"]
    assert problem["file"].endswith("plugin.py") and problem["line"] > 20


def test_pack_check_accepts_dice_that_they_do(desk):
    desk.edition()
    assert desk.problems("duo") == []


@pytest.mark.parametrize(
    "answer", ['"2d6"', 'Formula("two")', 'Formula("7")', 'Formula("d6", 0.5)']
)
def test_a_formula_that_is_none_names_its_hook(desk, answer):
    desk.edition(dice=f"@hookimpl\ndef roll_formula():\n    return {answer}")
    with pytest.raises(PluginError, match="roll_formula returned"):
        desk.game()


def test_the_web_table_writes_it_on_buttons_sheets_and_the_builder(desk, cli, client):
    cli(
        "pack",
        "install",
        desk.edition('borrows = "v2"\n[terms.brilliant]\nname = "Full"'),
        "--trust",
    )
    new = {"name": "saga", "universe": "western", "ruleset": "duo", "ready_made": True}
    client.post("/api/campaigns", json=new)
    # The gunslinger has a D10 and is an expert, which is worth v2's +6.
    for page in ("", "/characters/1", "/characters/1/edit"):
        assert "<b>2D6+8</b>" in client.get(f"/campaigns/saga{page}").text, page
    form = {"who": "Gunslinger", "against": "very_hard", "stake": "1"}
    # 12 takes a 4 or more, in 33 ways of 36, and 15 a 7 or more, in 21.
    assert "92%\n58%" in client.post("/campaigns/saga/chances", data=form).text


def test_a_number_among_a_formula_s_dice_is_refused(desk):
    desk.edition(dice=FLAT.replace('Formula("2d6")', 'Formula("2d6+1")'))
    with pytest.raises(PluginError, match="dice alone, then the bonus"):
        desk.game()


def test_initiative_names_the_dice_that_it_throws(desk, ada):
    desk.edition()
    other = ada.with_name("bob.toml")
    other.write_text(ada.read_text("utf-8").replace("Ada", "Bob"), "utf-8")
    assert "Physique + Mental D6+D8 [" in desk.said("fight", ada, "--against", other, "--seed", 1)


@pytest.mark.parametrize(("dice", "outcome"), [("6,6,1,1", "brilliant"), ("2,2,2,2", "success")])
def test_an_opposed_roll_may_be_won_brilliantly(desk, ada, dice, outcome):
    desk.edition()
    code = (
        "from dplus import *\n@hookimpl\ndef judge_opposition(actor, reactor):\n"
        '    return "brilliant" if actor.total >= reactor.total + 3 else None'
    )
    desk.pack("rout", 'kind = "house_rule"', plugin_py=code)
    other = ada.with_name("bob.toml")
    other.write_text(ada.read_text("utf-8").replace("Ada", "Bob"), "utf-8")
    game = desk.game(house_rules=["rout"])
    people = [load_character(it, game) for it in (ada, other)]
    faces = ScriptedDice([*map(int, dice.split(",")), 1])
    (strike,) = Roster(game, people).perform(Attack("Ada", "Bob"), faces).targets
    assert strike.outcome == outcome
