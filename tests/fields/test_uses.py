"""`uses` and `recharge` stand for a counter that only the entry's holders keep."""

import pytest

from dplus import load_game, use_language
from dplus.present.presenter import Presenter


@pytest.fixture
def table(cli, moor, tmp_path):
    file = tmp_path / "saga.dplus"
    assert cli("campaign", "new", file, "--universe", "moor", "--pack", moor()).status == 0

    def run(*words):
        return cli(*words, "--campaign", file)

    for npc in ("ranger", "pedlar"):
        assert run("campaign", "spawn", npc).status == 0
    return run


def counters(table, who):
    return table("character", "show", who, "--json").json["counters"]


def test_each_gun_keeps_its_own_rounds(table):
    shots = [table("attack", "Ranger", "Pedlar", "--weapon", "revolver") for _shot in range(3)]
    assert [it.status for it in shots] == [0, 0, 1]
    assert counters(table, "Ranger") == {"dread": 5, "revolver": 0, "rifle": 5, "surge": 1}
    assert table("use", "Ranger", "cartridges").status == 0
    assert counters(table, "Ranger")["revolver"] == 1


def test_a_recharge_alone_is_one_use_that_comes_back(table):
    assert [table("use", "Ranger", "surge").status for _use in range(2)] == [0, 1]
    assert table("wait", "--days", 1).status == 0
    assert table("use", "Ranger", "surge").status == 0


def test_only_those_who_have_the_entry_show_its_counter(table):
    assert counters(table, "Pedlar") == {"dread": 5}
    assert "2/2" not in table("character", "show", "Pedlar").out
    table("attack", "Ranger", "Pedlar", "--weapon", "revolver")
    assert "1/2" in table("character", "show", "Ranger").out
    table("take", "Ranger", "revolver")
    assert "1/2" not in table("character", "show", "Ranger").out


def test_what_is_left_follows_a_rename(table, moor):
    table("attack", "Ranger", "Pedlar", "--weapon", "revolver")
    more = '[renamed]\n"weapons.revolver" = "colt"'
    renamed = moor(("revolver =", "colt ="), more=more, version="1.1.0")
    upgraded = table("campaign", "upgrade", "--pack", renamed, "--yes")
    assert upgraded.status == 0, upgraded.err
    assert counters(table, "Ranger")["colt"] == 1


@pytest.mark.parametrize(
    ("section", "id", "english", "french"),
    [
        ("weapons", "revolver", "2 uses.", "2 utilisations."),
        ("weapons", "rifle", "5 times per fight.", "5 fois par combat."),
        ("spells", "mire", "3 times per scene.", "3 fois par scène."),
        (
            "powers",
            "surge",
            "Catch your breath. Once a day.",
            "Reprenez votre souffle. Une fois par jour.",
        ),
    ],
)
def test_the_card_says_how_often(game, section, id, english, french):
    card = Presenter(game).card(section, id)
    assert (card.rules, card.figures().count("ses"), card.costs) == (english, 0, "")
    with use_language("fr"):
        assert card.rules == french


@pytest.mark.parametrize(
    ("counter", "cost", "sentence"),
    [
        ('maximum = 1, reset = "day"', 1, "Once a day (Luck)."),
        ('maximum = 1, reset = "day", name = "Dash"', 1, "Once a day."),
        ('maximum = 4, reset = "scene"', 4, "Once per scene (Luck)."),
        ('maximum = 5, reset = "day"', 2, "Cost: 2 Luck (5 each day)."),
        ("maximum = 5", 1, "Cost: 1 Luck."),
    ],
)
def test_so_does_an_ordinary_cost(moor, counter, cost, sentence):
    more = f"counters.luck = {{ {counter} }}\npowers.dash.cost.luck = {cost}"
    game = load_game("moor", "v2", packs=[moor(more=more)])
    assert Presenter(game).card("powers", "dash").rules == sentence


def test_its_counter_has_the_translated_name_and_is_listed_nowhere(cli, moor, game):
    with use_language("fr"):
        assert str(game.content.counters["surge"].name) == "Sursaut"
    assert [it.id for it in Presenter(game).cards("counters")] == ["dread"]
    pack = moor()
    shown = cli("pack", "show", pack, "--json").json
    assert (list(shown["counters"]), shown["weapons"]["rifle"]["cost"]) == (["dread"], {})
    found = cli("search", "rifle", "--universe", "moor", "--pack", pack, "--json").json
    assert [it["section"] for it in found["results"]] == ["weapons"]
    cli("pack", "translate", pack, "fr")
    assert "counters.rifle" not in (pack / "locale" / "fr.toml").read_text("utf-8")


@pytest.mark.parametrize("rival", ["[counters.rifle]", "[items.rifle]\nuses = 1"])
def test_a_clash_of_ids_names_both_places(cli, moor, rival):
    run = cli("pack", "check", moor(more=rival))
    assert run.status == 1
    assert "counted under its id" in run.out + run.err and "more.toml" in run.out + run.err


def test_an_item_that_is_used_up_has_no_use_for_uses(cli, moor):
    run = cli("pack", "check", moor(more="[items.wand]\nuses = 3\nused_up = true"), "--strict")
    assert run.status == 1 and "gone after its first use" in run.out + run.err


def test_a_refusal_says_when_the_uses_come_back(table):
    table("use", "Ranger", "surge")
    refusal = "Ranger has no use of Surge left. Its uses come back each day."
    assert refusal in table("use", "Ranger", "surge").err


@pytest.mark.parametrize(
    ("effect", "is_spent"),
    [
        ("on hurt: add -1", False),
        ("may on hurt: add -1", True),
        ("on hurt if self.ward > 0 { spend 1 ward; add -1 }", True),
    ],
)
def test_uses_that_nothing_spends_get_a_warning(cli, moor, effect, is_spent):
    pack = moor(more=f'[items.ward]\nuses = 3\neffect = "{effect}"')
    problems = cli("pack", "check", pack, "--json").json["problems"]
    assert [it["line"] for it in problems] == ([] if is_spent else [2])
