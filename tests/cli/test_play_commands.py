import os
import subprocess
import sys

import pytest

from dplus.cli.registry import commands

HIT = ("attack", "deckhand", "marine", "--universe", "corsairs", "--dice", "7,2,5")


@pytest.fixture
def crew(corsairs, examples, monkeypatch):
    monkeypatch.chdir(examples / "characters")


def test_an_attack_deals_four_and_says_why(cli, corsairs):
    assert (cli(*HIT, "--json").json["hit"], cli(*HIT, "--json").json["damage"]) == (True, 4)
    shown = cli(*HIT).out
    assert "Marine takes 4 damage" in shown
    assert "−1  Buff coat" in shown
    assert "corsairs/pack.toml:69" in cli(*HIT, "--explain").out


def test_the_language_changes_words_and_not_keys(cli, corsairs, monkeypatch):
    assert "Sabre d'abordage" in cli(*HIT, "--lang", "fr").out
    assert cli(*HIT, "--lang=fr", "--json").json["targets"][0]["outcome"] == "success"
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    assert "subit 4 points de dégâts" in cli(*HIT).out
    assert "n’existe pas" in cli("attack", "--nope").err


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("roll 4d6kh3+2 --dice 1,4,5,6", "total", 17),
        ("roll 2d6 + 1 --dice 3,4", "total", 8),
        ("check anne.toml cutlass --vs very_hard --dice 6", "outcome", "success"),
        ("check anne.toml cutlass --vs 12 --modifier -1 --dice 6", "outcome", "failure"),
        ("check anne.toml dodge --vs 5 --will 1 --dice 2,3", "total", 8),
        ("check anne.toml cutlass --vs 5 --ruleset classic --dice 1", "total", 5),
        (
            "check anne.toml cutlass --vs hard --option difficulties.hard=13 --dice 6",
            "outcome",
            "failure",
        ),
        ("oppose pedro.toml brawl rufus.toml brawl --dice 4,4", "winner", "reactor"),
        ("attack anne.toml anne.toml --dice 9,2,6", "damage", 6),
        ("attack anne.toml marine marine --undefended --dice 9,3,4", "damage", 5),
        ("attack anne.toml jean.toml --magnitude 2 --defend brawl --dice 9,2,6,6", "damage", 12),
        ("cast anne.toml drowning_word --target jean.toml --dice 5,2", "outcome", "success"),
        ("cast anne.toml tidecalling --tier 1 --vs 12 --dice 5", "outcome", "failure"),
        ("use jean.toml eel_body", "used", "eel_body"),
        ("draw plunder --universe corsairs --dice 4", "row", "4-5"),
    ],
)
def test_json_answers(cli, crew, line, key, value):
    run = cli(*line.split(), "--json")
    assert (run.status, run.json[key]) == (0, value)


def test_a_pack_folder_plays_without_being_installed(cli, examples):
    run = cli("attack", "deckhand", "marine", "--pack", examples / "corsairs", "--dice", "7,2,5")
    assert "for 4 damage" in run.out


def test_a_seed_repeats_a_fight(cli, crew):
    line = ("fight", "anne.toml", "jean.toml", "--against", "3 deckhands", "--seed")
    assert cli(*line, 4).out == cli(*line, 4).out != cli(*line, 5).out


@pytest.mark.parametrize(
    ("line", "status", "complaint"),
    [
        ("roll 1d6 fire", 1, "fire"),
        ("roll 1d6 --dice 7", 1, "cannot show 7"),
        ("roll 1d6 --dice six", 1, "not the face of a die"),
        ("check anne.toml cutlas --vs 5", 1, "Did you mean cutlass?"),
        ("check anne.toml cutlass --vs hrad", 1, "Did you mean hard?"),
        ("check nobody.toml cutlass --vs 5", 1, "Cannot read nobody.toml"),
        ("check marin cutlass --vs 5 --universe corsairs", 1, "Did you mean marine?"),
        ("check marine cutlass --vs 5", 1, "--universe"),
        ("attack anne.toml pedro.toml", 1, "--ruleset"),
        ("attack anne.toml marine --magnitude 0", 1, "magnitude"),
        ("check anne.toml", 2, "SKILL is missing"),
        ("check anne.toml cutlass --vs 5 --will lots", 2, "--will must be a whole number"),
        ("check anne.toml cutlass --vs 5 --wil 1", 2, "Did you mean --will?"),
        ("roll 1d6 --dice 1 --seed 1", 2, "Keep one"),
        ("atack", 2, "Did you mean attack?"),
    ],
)
def test_refusals(cli, crew, line, status, complaint):
    run = cli(*line.split(), "--json")
    assert (run.status, run.json["ok"]) == (status, False)
    assert complaint in run.err


def test_pack_text_is_not_markup_or_escapes(cli, write_pack):
    body = '[tables.t]\nroll = "1d2"\nrows."1-2" = "[bold]x[/red] :smile:"'
    assert "[bold]x[/red] :smile:" in cli("draw", "t", "--pack", write_pack("p", body)).out
    assert "\x1b" not in cli("draw", "\x1b[2J", "--pack", write_pack("p", body)).err


@pytest.mark.parametrize("words", commands())
def test_each_command_has_help_in_both_languages(cli, words):
    english, french = (cli(*words.split(), "--help", "--lang", it).out for it in ("en", "fr"))
    assert english.startswith(f"dplus {words} ")
    assert english.splitlines()[2:] != french.splitlines()[2:]


def test_output_survives_an_ascii_pipe(corsairs):
    environment = {**os.environ, "PYTHONIOENCODING": "ascii", "NO_COLOR": "1"}
    line = [sys.executable, "-m", "dplus", *HIT, "--lang", "fr"]
    done = subprocess.run(line, env=environment, capture_output=True, text=True, check=True)
    assert "subit 4 points de degats" in done.stdout
    assert "VIE 5 -> 1" in done.stdout
