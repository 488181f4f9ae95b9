"""The odds of a use, with a taunt that is open to everyone."""

from fractions import Fraction
from itertools import product

import pytest

import dplus
from dplus import Use
from tests.odds.writing import entry, npc

TAUNT = """
if self beats target at social against mental {
  apply taunted to target for 1 round
  drain target 1d2
} else { damage self 1 }
"""
PLUGIN = """from dplus import hookimpl

def jeer(referee, who, foe):
    if referee.oppose(who, "social", foe, "mental").succeeded:
        referee.apply(foe, "taunted", 1, source=who)
        referee.drain(foe, referee.dice.roll(2))
    else:
        referee.damage(who, 1)

@hookimpl
def effect_verbs():
    return {"jeer": jeer}
"""
# Dice are taken at face value, so that the chances can be counted by hand.
PLAIN = """from dplus import Throw, hookimpl

@hookimpl
def throw_die(dice, sides):
    return Throw(dice.roll(sides))

@hookimpl
def judge_opposition(actor, reactor):
    return "actor" if actor.total > reactor.total else "reactor"
"""
PEOPLE = npc("ada", items=["salve"], powers=["gamble", "tough"]) + npc("ogre", mental=4)
MORE = (
    entry("counters", "gold", start=5)
    + entry("items", "salve", used_up=True, effect="heal self 1d4")
    + entry("powers", "gamble", cost={"gold": 2}, effect="require 1d6 > 2\ngain 1d2 * 2 gold")
    + entry("powers", "tough", effect="on hit: add 1")
    + entry("actions", "plead", requires="self.life < 2", effect="heal self 1")
)
# A D6 beats a D4 in 14 of 24 pairs.
WINS = Fraction(sum(a > b for a, b in product(range(1, 7), range(1, 5))), 24)
GAME = ("--universe", "yard", "--house-rule", "taunts")


@pytest.fixture(params=["data"])
def taunts(request, cli, write_pack):
    yard = write_pack("yard", PEOPLE + MORE, files={"plugin.py": PLAIN})
    body, files = 'kind = "house_rule"\n' + entry("conditions", "taunted"), {}
    if request.param == "data":
        body += entry("actions", "taunt", effect=TAUNT)
    else:
        body += entry("actions", "taunt", effect="jeer(self, target)")
        body += entry("verbs", "jeer", parameters=["character", "character"])
        files = {"plugin.py": PLUGIN}
    for folder in (yard, write_pack("taunts", body, files=files)):
        assert cli("pack", "install", folder, "--trust").status == 0
    return dplus.Roster(dplus.load_game("yard", house_rules=["taunts"]))


@pytest.mark.parametrize("taunts", ["data", "plugin"], indirect=True)
def test_a_taunt_has_the_odds_that_are_counted_by_hand(taunts, cli):
    odds = dplus.odds_of(taunts, Use("ada", "taunt", "ogre"))
    assert (odds.success, odds.refused, odds.method) == (WINS, 0, "exact")
    assert odds.life_lost == {"ada": {0: WINS, 1: 1 - WINS}, "ogre": {0: 1}}
    assert odds.changes == {
        "ogre": {
            "conditions.taunted": {0: 1 - WINS, 1: WINS},
            "will": {-2: WINS / 2, -1: WINS / 2, 0: 1 - WINS},
        }
    }
    words = ("odds", "use", "ada", "taunt", "--target", "ogre", *GAME)
    found = cli(*words, "--json").json
    assert found["changes"]["ogre"]["conditions.taunted"]["1"] == found["success"] == float(WINS)
    shown = " ".join(cli(*words).out.split())
    assert "Chance to affect ogre: 58.3% (7/12)" in shown and "VIE that ada loses" in shown
    assert "ogre: taunted" in shown and "ogre, VOL (mean change): −0.88" in shown


@pytest.mark.parametrize("budget", [10_000, 0])
def test_a_refusal_has_its_chance_and_costs_nothing(taunts, budget):
    odds = dplus.odds_of(taunts, Use("ada", "gamble"), budget=budget, runs=3_000)
    close = pytest.approx(1 / 3, abs=0.03 if odds.runs else 1e-12)
    assert bool(odds.runs) == (not budget)
    assert (odds.refused, odds.changes["ada"]["counters.gold"][2]) == (close, close)
    assert odds.success == 1 - odds.refused == odds.chances["gamble"]
    assert sum(odds.life_lost["ada"].values()) == 1


def test_a_certain_refusal_is_an_error_as_in_play(taunts, cli):
    run = cli("odds", "use", "ada", "plead", *GAME)
    assert run.status == 1 and "plead is possible only if" in run.err


def test_the_price_alone_is_no_effect(taunts):
    odds = dplus.odds_of(taunts, Use("ada", "salve"))
    assert (odds.success, odds.changes) == (0, {"ada": {"items.salve": {-1: 1}}})
    taunts.perform(dplus.Hurt("ada", 2))
    odds = dplus.odds_of(taunts, Use("ada", "salve"))
    assert (odds.success, odds.life_lost["ada"]) == (1, {-2: Fraction(3, 4), -1: Fraction(1, 4)})


def test_a_condition_that_is_renewed_counts(taunts):
    taunts.perform(dplus.ApplyCondition("ogre", "taunted"))
    odds = dplus.odds_of(taunts, Use("ada", "taunt", "ogre"))
    assert odds.changes["ogre"]["conditions.taunted"][1] == WINS


def test_a_use_that_can_do_nothing_says_why(taunts, cli):
    assert "has no effect that is played on use" in cli("odds", "use", "ada", "tough", *GAME).out
    assert "With no target, part of" in cli("odds", "use", "ada", "taunt", *GAME).out


def test_comparing_keeps_what_is_certain_in_one_game(taunts, cli, write_pack, tmp_path):
    fixed = entry("patch.powers", "gamble", effect="gain 5 gold")
    cli("pack", "install", write_pack("fixed", f'kind = "house_rule"\nextends = "yard"\n{fixed}'))
    words = ("odds", "use", "ada", "gamble", *GAME, "--compare", "fixed")
    assert cli(*words, "--json").json["difference"]["refused"] == pytest.approx(-1 / 3)
    lines = [it.split() for it in cli(*words, "--output", tmp_path / "use.svg").out.splitlines()]
    assert [it[-2:] for it in lines if it[:1] == ["3"]] == [["+100.0", "pts"]]
    assert any(it[:4] == ["Chance", "of", "refusal", "33.3%"] and "0.0%" in it for it in lines)


def test_a_pack_test_can_ask(taunts, cli, write_pack):
    def run(odds):
        test = '[[test]]\nname = "it"\nruleset = "v2"\n'
        test += 'use = { who = "ada", what = "jab", target = "ogre" }\n'
        body = 'extends = "yard"\n' + entry("conditions", "taunted")
        body += entry("actions", "jab", effect=TAUNT)
        files = {"tests/jab.toml": f"{test}odds = {{ {odds} }}\n"}
        return cli("pack", "test", write_pack("street", body, files=files))

    right = run(
        'succeeds = "7/12", refused = 0, "ogre gains taunted" = "7/12", "ada loses life" = "5/12", '
        '"ogre loses 2 will" = "7/24", "ogre falls" = 0, "ada gains gold" = 0'
    )
    assert right.status == 0, right.out + right.err
    assert run('"ogre gains taunted" = "1/2"').status == 1
    misspelt = run('"ogre gains tuanted" = 0')
    assert misspelt.status == 1 and "Did you mean taunted?" in misspelt.out + misspelt.err


def test_the_web_answers_too(taunts, site, client):
    made = {"name": "saga", "universe": "yard", "house_rules": ["taunts"]}
    assert client.post("/api/campaigns", json=made).is_success
    for who in ("ada", "ogre"):
        assert client.post("/api/campaigns/saga/actions/spawn", json={"who": [who]}).is_success
    use = {"who": "ada", "what": "taunt", "targets": ["ogre"]}
    assert client.post("/api/campaigns/saga/odds/use", json=use).json()["success"] == float(WINS)

    assert 'value="actions.taunt"' in client.get("/campaigns/saga/odds/use").text
    asked = {"ask": 1, "who": "cast:1:ada", "what": "actions.taunt", "other": "npcs:ogre"}
    assert "ada uses taunt on" in client.get("/campaigns/saga/odds/use", params=asked).text
    while "<progress" in (page := client.get("/campaigns/saga/odds/use/answer", params=asked).text):
        pass
    assert "58.3%" in page and "What may happen" in page

    form = {"who": "ada", "cast,use:targets": "ogre"}
    chances = client.post("/campaigns/saga/chances", data=form).text
    assert 'id="chance-1-action-taunt" class="chance">58%' in chances and "salve" not in chances
    assert 'id="chance-1-action-taunt"' in client.get("/campaigns/saga?seat=1").text
