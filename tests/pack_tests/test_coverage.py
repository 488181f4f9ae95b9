import pytest


def unrun(report, entry):
    assert report.ok(), report
    return [effect.rulesets for effect in report.unrun if effect.entry == entry]


@pytest.mark.parametrize(("skill", "left"), [("dodge", []), ("cutlass", [("v2", "classic")])])
def test_a_trigger_whose_test_is_false_has_not_run(report_of, skill, left):
    report = report_of(
        f'characters.marine.powers = "sea_legs"\ndice = 5\nexpect.outcome = "success"\n'
        f'check = {{ who = "marine", skill = "{skill}", vs = 5 }}'
    )
    assert unrun(report, "powers.sea_legs") == left


@pytest.mark.parametrize(
    ("effect", "has_run"),
    [
        ("let n = 1\nif n > 1 { heal self 1 }", False),
        ("heal target 1", False),
        ("let n = 1\nif n > 1 { heal self 1 } else { drain self n }", True),
    ],
)
def test_only_an_action_counts(report_of, effect, has_run):
    report = report_of(
        'characters.a.items = "x"\nuse = { who = "a", what = "x" }\nexpect.used = "x"',
        f'[items.x]\neffect = """{effect}"""',
    )
    assert (unrun(report, "items.x") == []) == has_run


def test_each_edition_s_variant_counts_apart(report_of):
    report = report_of(
        "characters.a.skills.tidecalling = 4\ndice = [5, 2]\nexpect.total = 9\n"
        'cast = { who = "a", spell = "salt_mending", target = "a" }'
    )
    assert unrun(report, "spells.salt_mending") == [("classic",)]


def test_a_row_counts_when_somebody_draws_it(report_of):
    alone = report_of('draw = "plunder"\ndice = 6\nexpect.row = 6')
    assert unrun(alone, "tables.plunder.rows.6") == [("v2", "classic")]
    drawn = report_of('draw = { table = "plunder", who = "marine" }\ndice = [6, 1]\nexpect.row = 6')
    assert unrun(drawn, "tables.plunder.rows.6") == []


@pytest.mark.parametrize(
    ("trigger", "action"),
    [
        ("turn start", 'start_turn = "a"'),
        ("turn end", 'end_turn = "a"'),
        ("scene end", 'end_scene = "a"'),
        ("scene end", "end_scene = true"),
        ("day", "pass_time.days = 1"),
        ("initiative", 'initiative = "a"\ndice = [2, 3]'),
    ],
)
def test_every_trigger_is_within_reach(report_of, trigger, action):
    report = report_of(
        f'characters.a.items = "x"\n{action}\nafter.a.life_lost = 2',
        f'[items.x]\neffect = "on {trigger}: damage self 2"',
    )
    assert unrun(report, "items.x") == []


def test_the_effects_of_an_extended_pack_are_not_its_own(cli, examples):
    grim, base = examples / "corsairs_grim", examples / "corsairs"
    run = cli("pack", "test", grim, "--pack", base, "--trust", "--json")
    assert [it["entry"] for it in run.json["unrun_effects"]] == ["conditions.scurvy"]
