import pytest


def test_rules_by_edition(shelf):
    shelf.add(
        "mine",
        """[rules]
round_seconds = 6
undefended_difficulty = { v2 = 8, classic = 9 }
levels = { classic = { good = 2 } }
difficulties = { easy = { v2 = 3 } }
life_per_physique = 5
[rules.v2]
round_seconds = 4
""",
    )
    new, old = (shelf.load("mine", id).rules for id in ("v2", "classic"))
    assert (new["round_seconds"], new["undefended_difficulty"]) == (4, 8)
    assert (old["round_seconds"], old["undefended_difficulty"]) == (6, 9)
    assert (new["levels"]["good"], old["levels"]) == (4, {"initiate": 1, "good": 2, "expert": 4})
    assert (new["difficulties"]["easy"], old["difficulties"]["easy"]) == (3, 5)
    assert ("life_per_physique" in new, old["life_per_physique"]) == (False, 5)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("initiative_each_round", "true", True),
        ("initiative_each_round", False, False),
        ("round_seconds", "6", 6),
        ("creation_dice", "6, 8,12", (6, 8, 12)),
        ("initiative_dice", "Mental", ("mental",)),
        ("default_weapon", "Belaying pin", "belaying_pin"),
        ("xp_award", "most=5", {"least": 1, "most": 5}),
        ("xp_award", {"least": 0}, {"least": 0, "most": 3}),
    ],
)
def test_a_table_sets_an_option(shelf, name, typed, value):
    assert shelf.load("corsairs", **{name: typed}).rules[name] == value


def test_named_levels_and_difficulties_follow_the_options(shelf):
    assert shelf.load("corsairs", **{"levels.good": "5"}).npcs["marine"].skills["cutlass"] == 5


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("round_second", "6", "Did you mean round_seconds?"),
        ("round_seconds", "0", "Use 1 or more"),
        ("round_seconds", "true", "whole number"),
        ("round_seconds.x", "1", "has no keys"),
        ("initiative_each_round", "maybe", "true or false"),
        ("creation_dice", "6,20", "Use 12 or less"),
        ("default_weapon", "cutlas", "Did you mean cutlass?"),
        ("difficulties.esy", "1", "Did you mean easy?"),
        ("difficulties", "4", "Expected a table"),
    ],
)
def test_a_wrong_setting_is_refused(shelf, name, typed, words):
    assert words in shelf.refusal("corsairs", **{name: typed})


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("[rules]\nlife_per_physiqu = 5", "Did you mean life_per_physique?"),
        ("[rules.v2]\nlife_per_physique = 5", "no option"),
        ("[rules]\nround_seconds = { v3 = 1 }", "no edition"),
        ('[rules]\ndefence_characteristic = "luck"', "Choose from: mental, physique, social"),
        ("[rules]\ndifficulties.medum = 8", "Did you mean medium?"),
        ("[options.x]\ndefault = 0\nminimum = 1", "too low"),
        ("[options.x]\ndefault = 1.5", "whole number"),
    ],
)
def test_a_wrong_rule_is_reported_at_its_line(shelf, body, words):
    problems = shelf.check(body)
    assert {problem.line for problem in problems} == {7}
    assert words in problems[0].explanation


def test_removing_the_default_weapon_needs_another(shelf):
    body = 'extends = "corsairs"\nremove = ["weapons.fists"]\n'
    assert "default_weapon" in shelf.only_problem(body).field
    assert shelf.check(body + '[rules]\ndefault_weapon = "cutlass"') == []
