import pytest

# Pédro's D10+4 passes Rufus's defence 13 times in 20. An exploding D6 has a mean of 4.2.
ATTACK = "odds attack pedro.toml rufus.toml --compare exploding_damage"
EXPLODING_GAIN = 13 / 20 * 3 * (4.2 - 3.5)


def test_a_house_rule_is_added(ask, corsairs):
    answer = ask(ATTACK, "--json").json
    assert answer["exact"]["18"] == "13/4320"
    assert answer["compared"]["house_rules"] == ["exploding_damage"]
    assert answer["difference"]["mean"] == pytest.approx(EXPLODING_GAIN, abs=1e-4)


def test_a_house_rule_that_is_on_is_taken_off(ask, corsairs):
    answer = ask(ATTACK, "--house-rule", "exploding_damage", "--json").json
    assert answer["compared"]["house_rules"] == []
    assert answer["difference"]["mean"] == pytest.approx(-EXPLODING_GAIN, abs=1e-4)
    out = ask(ATTACK, "--house-rule", "exploding_damage").out
    assert out.index("with Exploding") < out.index("without Exploding")


def test_a_files_own_house_rule_is_taken_off_without_a_warning(ask, corsairs, examples, tmp_path):
    file = tmp_path / "pedro.toml"
    text = (examples / "characters/pedro.toml").read_text("utf-8")
    file.write_text(f'{text}house_rules = ["exploding_damage"]\n', "utf-8")
    run = ask("odds attack --compare exploding_damage --json", file, "rufus.toml")
    assert run.json["compared"]["exact"]["18"] == "13/4320"
    assert run.err == ""


def test_an_option(ask, corsairs):
    # Unskilled, Anne rolls a D4 for her D6: with no step down, 2 faces in 6 reach 5.
    line = "odds check anne.toml helm --vs 5 --compare unskilled_steps=0"
    assert ask(line, "--json").json["difference"]["success"] == pytest.approx(1 / 3 - 1 / 24)
    rows = [it.split()[3:] for it in ask(line).out.splitlines() if "Chance of success" in it]
    assert rows == [["4.2%", "33.3%", "+29.2", "pts"]]


def test_numbers_are_played_as_written_in_the_other_edition(ask, corsairs):
    for flag in ("--compare", "--ruleset"):
        assert (
            "played as written in Système D+ v2"
            in ask("odds check pedro.toml dodge --vs 7", flag, "v2").err
        )


def test_named_levels_follow_the_edition(ask, corsairs):
    # Expert is +6 in v2 and +4 in classic, on a D10.
    run = ask("odds check anne.toml cutlass --vs 12 --compare classic --json")
    assert (run.json["success"], run.json["compared"]["success"]) == (0.5, 0.3)
    assert run.err == ""


def test_both_simulations_have_one_seed(ask, corsairs):
    line = "simulate anne.toml --against marine --runs 40 --workers 1 --compare classic"
    answer = ask(line, "--json").json
    assert answer["seed"] == answer["compared"]["seed"]
    assert answer["difference"]["rounds"] > 0
    assert max(map(len, ask(line).out.splitlines())) <= 80


def test_a_house_rule_that_is_offered_and_never_played_is_named(ask, corsairs, write_pack):
    rule = write_pack("slow", 'kind = "house_rule"\n[rules]\nround_seconds = 9\n')
    question, warning = "odds attack pedro.toml rufus.toml", "Add --house-rule slow."
    assert warning in ask(question, "--pack", rule).err
    assert warning in ask(ATTACK, "--pack", rule).err
    for flag in ("--house-rule", "--compare"):
        run = ask(question, "--pack", rule, flag, "slow")
        assert (run.status, run.err) == (0, "")
