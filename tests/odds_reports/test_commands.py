import json
from fractions import Fraction
from pathlib import Path

import pytest

CASES = json.loads((Path(__file__).parents[1] / "examples/odds.json").read_text("utf-8"))["cases"]
STATUE = """
[powers.stone]
tier = 1
effect = "on hurt: add -damage"
[npcs.statue]
characteristics = { physique = 6, social = 6, mental = 6 }
powers = ["stone"]
"""


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["command"])
def test_the_fixed_examples(ask, corsairs, case):
    answer = ask(case["command"], "--json").json
    if "exact" in case:
        assert answer["exact"] == case["exact"]
    expected = case.get("odds") or {key: float(Fraction(it)) for key, it in case["exact"].items()}
    assert answer["odds"] == pytest.approx(expected, abs=1e-9)


def test_a_check_leads_with_its_chance_of_success(ask, corsairs):
    lines = ask("odds check anne.toml cutlass --vs 12").out.splitlines()
    assert lines[3] == "Chance of success: 50.0% (1/2)"
    success = next(line for line in lines if line.startswith("  success"))
    assert success.split()[-2:] == ["48.3%", "29/60"]
    assert "█" in success
    assert max(map(len, lines)) <= 80


def test_french_figures(ask, corsairs):
    out = ask("odds attack pedro.toml rufus.toml --lang fr").out
    assert "Chances de toucher\xa0: 65,0\xa0% (13/20)" in out


def test_a_narrow_terminal_loses_the_bars_and_keeps_the_figures(ask, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    out = ask("odds roll 2d6").out
    assert "█" not in out
    assert ["7", "16.7%", "58.3%", "1/6"] in [line.split() for line in out.splitlines()]


def test_a_long_list_of_totals_is_grouped(ask):
    rows = [line.split() for line in ask("odds roll d%").out.splitlines() if " to " in line]
    assert len(rows) == 20
    assert (rows[-1][:3], rows[-1][-3:]) == (["96", "to", "100"], ["5.0%", "5.0%", "1/20"])


def test_what_an_exploding_die_leaves_out_is_said(ask):
    assert ask("odds roll 1d4! --depth 1 --json").json["leftover"] == 1 / 16
    assert "cut at depth 1" in ask("odds roll 1d4! --depth 1").out


def test_a_fall_back_on_simulation_is_said_and_marked(ask):
    out = ask("odds roll 100d1000 --runs 100").out
    assert "estimated from 100 runs" in out
    assert "Mean: ~" in out
    assert all("~" in line for line in out.splitlines() if "█" in line)


def test_a_spell_shows_the_life_that_it_takes(ask, corsairs):
    assert "VIE that Marine loses" in ask("odds cast anne.toml drowning_word --target marine").out


def test_a_duel_that_cannot_end(ask, universe):
    folder = universe(STATUE)
    assert "cannot end" in ask("odds duel statue statue --pack", folder).out
    assert ask("odds duel statue statue --json --pack", folder).json["endless"] == pytest.approx(1)


def test_a_simulation_agrees_with_the_exact_duel_and_repeats(ask, corsairs):
    line = "simulate deckhand --against marine --universe corsairs --runs 600 --seed 4 --workers 1"
    answer = ask(line, "--json").json
    assert answer["odds"]["first"] == pytest.approx(0.063228909144, abs=0.03)
    assert list(answer["fighters"]) == ["Deckhand", "Marine"]
    assert ask(line, "--json").json == answer
    shown = ask(line)
    assert "First side wins: ~" in shown.out
    assert "seed 4" in shown.out
    assert shown.err == ""


def test_a_campaign_is_read_and_never_changed(ask, corsairs, tmp_path):
    campaign = tmp_path / "crew.dplus"
    ask("campaign new --universe corsairs", campaign)
    ask("campaign add anne.toml --campaign", campaign)
    before = [ask(f"{it} --json --campaign", campaign).json for it in ("campaign show", "log")]
    answer = ask("odds attack marine Anne --compare exploding_damage --json --campaign", campaign)
    assert answer.json["difference"]["mean"] > 0
    assert ask("simulate Anne --against marine --runs 5 --campaign", campaign).status == 0
    assert [
        ask(f"{it} --json --campaign", campaign).json for it in ("campaign show", "log")
    ] == before


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("odds roll 1d6 --output chart.png", ".svg or .html"),
        ("odds roll 1d6 --output nowhere/chart.svg", "no folder nowhere"),
        ("odds roll 1d6 --compare v2", "the same game"),
        ("odds roll 1d6 --compare exploding_damag", "exploding_damage"),
        ("odds roll 1d6 --compare dodge_step=2", "dodge_steps"),
        ("odds roll 1d6 --runs 0", "from 1 to"),
    ],
)
def test_refusals(ask, line, said):
    run = ask(line)
    assert run.status == 1
    assert said in run.err
