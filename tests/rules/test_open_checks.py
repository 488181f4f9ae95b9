"""A check with no difficulty gives its total, and no verdict that the die did not give."""

from fractions import Fraction

import pytest

import dplus


@pytest.mark.parametrize(
    ("ruleset", "faces", "total", "outcome"),
    [
        ("v2", [5], 7, None),
        ("v2", [1, 4], 3, "failure"),
        ("v2", [1, 1], 3, "critical_failure"),
        ("v2", [8, 6], 10, "brilliant"),
        ("v2", [8, 2], 10, None),
        ("classic", [1], 3, None),
        ("classic", [8], 10, None),
    ],
)
def test_only_the_die_gives_an_outcome(table, ruleset, faces, total, outcome):
    crew = table(ruleset).seat("Ada", skills={"helm": 2}, mental=8)
    result = crew.perform(dplus.Check("Ada", "helm"), faces)
    assert result.facts() == {
        "outcome": outcome,
        "total": total,
        "difficulty": None,
        "margin": None,
    }
    assert str(result.summary).startswith(f"Ada rolls Helm: {total}")


def test_its_odds_are_those_of_each_total(table):
    crew = table("classic").seat("Ada", skills={"helm": 2})
    odds = dplus.odds_of(crew, dplus.Check("Ada", "helm"))
    assert odds.chances == {face + 2: Fraction(1, 6) for face in range(1, 7)}
    assert odds.success is None


def test_the_terminal_rolls_it_and_its_journal_travels(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DPLUS_CAMPAIGN", "saga.dplus")
    cli("campaign", "new", "saga.dplus", "--universe", "western")
    cli("campaign", "spawn", "bandit")
    # A bandit dodges with D8 + 2.
    assert "Bandit rolls Dodge: 7" in cli("check", "bandit", "dodge", "--dice", "5").out
    assert "Total" in cli("odds", "check", "bandit", "dodge").out
    assert cli("campaign", "export", "--output", "saga.json").status == 0
    assert cli("campaign", "import", "saga.json", "copy.dplus").status == 0
    assert "Bandit rolls Dodge: 7" in cli("log", "--campaign", "copy.dplus").out
