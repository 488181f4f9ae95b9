"""An answer says which rules and tactics it rests on."""

import pytest

from tests.stray_words import stray_words

CHECK = "odds check gunslinger physique --vs 7"


@pytest.fixture
def saga(ask, tmp_path, monkeypatch):
    """A campaign with a house rule and an option of v2 alone, and an option of both editions."""
    path = tmp_path / "saga.dplus"
    rules = "--house-rule criticals --option dodge_steps=0 --option levels.good=5"
    assert ask(f"campaign new --universe western {rules}", path).status == 0
    monkeypatch.setenv("DPLUS_CAMPAIGN", str(path))


@pytest.mark.parametrize("flag", ["--compare", "--ruleset"])
def test_another_edition_says_what_it_drops_and_what_stays(ask, saga, tmp_path, flag):
    run = ask(CHECK, flag, "classic", "--output", tmp_path / "odds.html")
    assert run.status == 0
    for text in (" ".join(run.err.split()), (tmp_path / "odds.html").read_text("utf-8")):
        for said in ("“Criticals” does not apply", "“Further dodges” does not", "stays in force"):
            assert text.count(said) == 1


def test_a_house_rule_typed_for_an_edition_that_lacks_it_is_refused(ask, saga):
    assert ask(CHECK, "--ruleset", "classic", "--house-rule", "criticals").status == 1


@pytest.mark.parametrize("flag", ["--compare", "--option"])
def test_an_absurd_option_is_refused(ask, saga, flag):
    assert [ask(CHECK, flag, f"difficulties.easy={it}").status for it in (3, -3)] == [0, 1]


def test_without_a_campaign_too(ask):
    run = ask(CHECK, "--universe", "western", "--house-rule", "criticals", "--compare", "classic")
    assert (run.status, "“Criticals”" in run.err) == (0, True)


def test_the_campaigns_own_edition_has_nothing_to_say(ask, saga):
    run = ask(CHECK, "--ruleset", "v2")
    assert (run.status, run.err) == (0, "")


def test_a_comparison_is_all_french(ask, saga):
    run = ask("simulate gunslinger --against bandit --runs 9 --compare classic --lang fr")
    assert (run.status, stray_words(run.out + run.err)) == (0, [])


def test_a_simulation_names_its_targeting_and_those_who_never_fall(ask):
    line = "simulate '6 gunslingers' --against bandit --universe western --runs 20 --seed 1"
    out = " ".join(ask(line, "--focus", "weakest").out.split())
    assert "Gunslinger 6 ~0" in out
    assert "attacks the enemy with the least VIE. The second side attacks the first enemy" in out
    assert ask(line, "--json").json["targeting"] == {"first": "first", "second": "first"}


def test_a_name_that_finds_a_fallen_member_says_so(ask, saga):
    ask("campaign spawn bandit")
    ask("kill bandit")
    assert "Taken as they stand now: Bandit (dead)." in ask("odds duel gunslinger bandit").out
    assert "Taken as" not in ask("odds duel gunslinger '1 bandit'").out
