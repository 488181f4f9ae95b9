import re
from pathlib import Path

DOC = Path(__file__).parents[2] / "docs" / "pack-tests.md"
WRONG = """[[test]]
name = "[bold]wrong"
attack = { who = "deckhand", target = "marine" }
dice = [7, 2, 5]
expect = { damage = 3 }
"""
PLUGIN = {
    "plugin.py": "from dplus import hookimpl\n@hookimpl\ndef roll_damage():\n    return 9\n",
    "tests/a.toml": """[[test]]
name = "nine"
characters = { a = {}, b = {} }
attack = { who = "a", target = "b", undefended = true, modifier = 5 }
dice = [3]
expect = { damage = 9 }
""",
}


def test_the_example_pack_passes(cli, examples):
    run = cli("pack", "test", examples / "corsairs", "--json")
    assert (run.status, run.json["ok"]) == (0, True)
    tests = [(it["line"], it["ruleset"], it["ok"]) for it in run.json["tests"]]
    assert tests == [(1, "v2", True), (7, "classic", True)]
    assert (run.json["effects"], len(run.json["unrun_effects"])) == (8, 7)


def test_an_installed_pack_is_tested_by_its_id(cli, corsairs):
    assert "2 tests passed" in cli("pack", "test", "corsairs").out


def test_strict_fails_on_an_effect_that_never_runs(cli, examples):
    run = cli("pack", "test", examples / "corsairs", "--strict")
    assert run.status == 1
    assert "magic.toml:25: error: powers.sea_legs: No test runs this effect" in run.out


def test_a_failure_shows_its_place_both_values_and_the_explanation(cli, with_tests):
    run = cli("pack", "test", with_tests(WRONG))
    assert run.status == 1
    assert "Failed: [bold]wrong (v2)" in run.out
    assert "combat.toml:5: error: expect.damage: Expected 3, got 4." in run.out
    assert re.search(r"−1  Buff coat +corsairs/pack.toml:69", run.out)


def test_a_failure_in_json_and_in_french(cli, with_tests):
    run = cli("pack", "test", with_tests(WRONG), "--json", "--lang", "fr")
    (test,) = run.json["tests"]
    assert (run.status, run.json["ok"], test["ok"]) == (1, False, False)
    assert "Attendu" in test["failures"][0]["message"]
    assert test["steps"]


def test_the_examples_of_the_manual_pass_in_both_languages(cli, with_tests):
    text = "\n".join(re.findall(r"```toml\n(.*?)```", DOC.read_text(encoding="utf-8"), re.S))
    for language in ("en", "fr"):
        run = cli("pack", "test", with_tests(text), "--json", "--lang", language)
        assert run.json["ok"], run.out
        assert len(run.json["tests"]) == text.count("[[test]]")


def test_untrusted_code_is_refused_until_trusted(cli, write_pack):
    folder = write_pack("nine", 'kind = "house_rule"', files=PLUGIN)
    refused = cli("pack", "test", folder)
    assert refused.status == 1
    assert "not trusted" in refused.err
    assert "1 test passed" in cli("pack", "test", folder, "--trust").out
    assert cli("pack", "test", folder).status == 0


def test_a_pack_with_errors_runs_no_test(cli, with_tests):
    run = cli("pack", "test", with_tests(WRONG, '[items.x]\neffect = "heal slef 1"'), "--json")
    assert (run.status, run.json["tests"]) == (1, [])
    assert run.json["problems"][0]["line"] == 2


def test_a_pack_without_tests_says_so(cli, write_pack):
    run = cli("pack", "test", write_pack("bare"))
    assert (run.status, "has no test" in run.out) == (0, True)


def test_an_empty_test_file_is_an_error(cli, with_tests):
    run = cli("pack", "test", with_tests(""))
    assert (run.status, "combat.toml:1: error: This file holds no test" in run.out) == (1, True)
