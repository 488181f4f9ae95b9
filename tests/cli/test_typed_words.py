"""What people type at the table, and what they read back."""

import pytest

from dplus import Attack
from dplus.table.choice import GameChoice
from dplus.table.table import loose_table

CORSAIRS = ("--universe", "corsairs")
WESTERN = ("--universe", "western")


def test_preparing_an_action_again_brings_nobody_in(corsairs):
    table = loose_table(GameChoice("corsairs"), ["marine"]).roster()
    exact, _involved = table.prepare(Attack("marine", "marine"))
    assert table.prepare(exact)[0] == exact
    assert list(table.characters) == ["Marine", "Marine 2"]


def test_a_drawn_row_is_told_once(cli, corsairs):
    assert cli("draw", "plunder", *CORSAIRS, "--dice", 2).out.count("Salt fish") == 1


def test_a_characteristic_defends_alone_on_its_full_die(cli, corsairs):
    """The marine's mental is a D8, whose 8 asks for a confirmation. Their dodge adds nothing."""
    attack = ("attack", "deckhand", "marine", *CORSAIRS, "--defend", "mental", "--json")
    assert cli(*attack, "--dice", "7,8,1,5").json["damage"] == 4
    assert cli(*attack, "--dice", "6,8,1").json["hit"] is False


def test_a_characteristic_resists_a_spell(cli, corsairs, examples):
    anne = examples / "characters/anne.toml"
    cast = ("cast", anne, "tidecalling", "--tier", 1, "--target", "marine", "--json")
    assert cli(*cast, "--opposed-by", "mental", "--dice", "7,8,1").json["outcome"] == "success"
    assert cli(*cast, "--opposed-by", "mental", "--dice", "6,8,1").json["outcome"] == "failure"


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        (("check", "pistolero", "equitaton", "--vs", 7), "dire Équitation"),
        (("check", "pistolero", "esquive", "--vs", "dur"), "Difficile, Facile, Moyen"),
        (("check", "pistolerro", "esquive", "--vs", 7), "dire Pistolero"),
        (("attack", "pistolero", "bandit", "--weapon", "fusil"), "Fusil de diligence"),
    ],
)
def test_a_slip_in_french_is_answered_with_french_names(cli, words, offered):
    run = cli(*words, *WESTERN, "--lang", "fr")
    assert (run.status, offered in run.err) == (1, True)


def test_a_slip_in_english_is_answered_with_the_id(cli):
    assert "mean riding?" in cli("check", "gunslinger", "ridding", "--vs", 7, *WESTERN).err


def test_what_a_plugin_prints_stays_out_of_the_json(cli, write_pack):
    folder = write_pack("chatty", 'kind = "house_rule"', files={"plugin.py": 'print("loaded")'})
    assert cli("pack", "install", folder, "--trust", "--json").json["id"] == "chatty"
    run = cli("roll", "1d6", "--house-rule", "chatty", "--dice", 4, "--json")
    assert run.json["total"] == 4


def test_a_sheet_gives_an_items_description_beside_its_effect(cli, write_pack):
    body = """[items.salve]
description = "Smells of tar."
effect = "heal self 2"
[npcs.healer]
characteristics = { physique = 6, social = 8, mental = 10 }
items = ["salve"]
"""
    sheet = cli("character", "show", "healer", "--pack", write_pack("marsh", body)).out
    assert "Smells of tar." in sheet
    assert "2 VIE" in sheet


def test_a_file_named_like_a_member_is_said_to_be_an_extra(cli, corsairs, examples, tmp_path):
    anne, campaign = examples / "characters/anne.toml", tmp_path / "saga.dplus"
    cli("campaign", "new", campaign, *CORSAIRS)
    check = ("check", anne, "dodge", "--vs", 5, "--campaign", campaign)
    assert "type that name" not in cli(*check).err
    cli("campaign", "add", anne, "--campaign", campaign)
    assert "own Anne, type that name" in cli(*check).err


def test_no_id_is_cut_at_80_columns(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    campaign = tmp_path / "saga.dplus"
    cli("campaign", "new", campaign, *WESTERN)
    rules = cli("campaign", "rules", "--campaign", campaign, "--lang", "fr")
    assert "characteristic_xp_per_side" in rules.out
    assert "exploding_damage" in cli("pack", "list", "--lang", "fr").out
