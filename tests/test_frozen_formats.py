"""The files of tests/frozen. The expected values follow from how they were made.

Maëlle is the archetype keeper: 7 life, 3 lost, 2 healed by one of her two broths. She earned 3 XP
and learnt Perception for 2. She went to corsairs in the classic edition and came back, then hit the
gull (6 life) for 4. One more point of damage to the gull was undone.
"""

import shutil
from pathlib import Path

import pytest

FROZEN = Path(__file__).parent / "frozen" / "format-1"
SKILLS = {"gaff": 6, "dodge": 4, "fog": 2, "rowing": 2, "perception": 2}


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FROZEN, tmp_path / "samples"))


@pytest.fixture
def lighthouse(cli):
    assert cli("pack", "install", "lighthouse", "--trust").status == 0


def assert_is_maelle(shown):
    assert (shown["life"], shown["max_life"], shown["max_will"], shown["xp"]) == (6, 7, 4, 1)
    assert (shown["skills"], shown["powers"], shown["items"]) == (SKILLS, ["flare"], ["broth"])
    assert shown["conditions"] == {"soaked": {"left": 2, "unit": "scenes"}}
    assert shown["counters"]["oil"] == 2


def test_a_pack_checks_and_plays(cli, lighthouse):
    assert cli("pack", "check", "lighthouse", "--strict", "--json").json["problems"] == []
    assert cli("pack", "test", "lighthouse").status == 0
    check = ("check", "keeper", "aviron", "--vs", "gale", "--universe", "lighthouse", "--dice", "9")
    result = cli(*check, "--json").json
    assert (result["total"], result["difficulty"]) == (9 + 2 + 2, 15)


def test_a_character_is_whole_and_legal(cli, lighthouse):
    assert cli("character", "check", "maelle.toml", "--json").json["problems"] == []
    assert_is_maelle(cli("character", "show", "maelle.toml", "--json").json)


def test_a_character_abroad_comes_home_whole(cli, lighthouse, corsairs):
    assert cli("character", "check", "abroad.toml").status == 0
    home = ("--universe", "lighthouse", "--ruleset", "v2", "--output", "home.toml")
    assert cli("character", "convert", "abroad.toml", *home).status == 0
    assert_is_maelle(cli("character", "show", "home.toml", "--json").json)


@pytest.mark.parametrize("exported", [False, True], ids=["file", "export"])
def test_a_campaign_opens_plays_and_undoes_with_no_pack_installed(cli, monkeypatch, exported):
    if exported:
        Path("saga.dplus").unlink()
        assert cli("campaign", "import", "saga.toml", "saga.dplus").status == 0
    monkeypatch.setenv("DPLUS_CAMPAIGN", "saga.dplus")

    def cast():
        return cli("campaign", "show", "--json").json["characters"]

    assert_is_maelle(cast()["Maëlle"])
    assert (list(cast()), cast()["Gull"]["life"]) == (["Maëlle", "Gull"], 2)
    assert "The lamp is out." in cli("log").out
    cli("redo")
    assert cast()["Gull"]["life"] == 1

    assert cli("campaign", "trust", "--yes").status == 0
    rowed = cli("check", "maelle", "rowing", "--vs", "7", "--dice", "4", "--json").json
    assert rowed["total"] == 4 + 2 + 3
    for _event in cli("log", "--json").json["events"]:
        assert cli("undo").status == 0
    assert cast() == {}
