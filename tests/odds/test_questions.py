from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest

from dplus.base.errors import DplusError
from dplus.odds.action_odds import odds_of
from dplus.rules.actions.checks import Check, RollDice
from dplus.rules.actions.combat import Attack, Fight
from dplus.rules.actions.magic import Cast, Draw, Use
from tests.odds.writing import TWO, entry, npc

# Undefended in classic, a D6 with this modifier always hits. Fists then deal 1d4.
SURE_HIT = Attack("a", "b", undefended=True, modifier=6)


@pytest.mark.parametrize(
    ("expression", "sides", "total"),
    [
        ("3d4-2", (4, 4, 4), lambda *faces: sum(faces) - 2),
        ("3d6kl2", (6, 6, 6), lambda *faces: sum(sorted(faces)[:2])),
        ("10-2d6/1d3", (6, 6, 3), lambda a, b, c: 10 - (a + b) // c),
        ("-(1d4*1d4)+12/1d4", (4, 4, 4), lambda a, b, c: -(a * b) + 12 // c),
        ("7", (), lambda: 7),
    ],
)
def test_dice_agree_with_counting_every_face(crew, expression, sides, total):
    counts = Counter(total(*faces) for faces in product(*(range(1, it + 1) for it in sides)))
    expected = {value: F(count, counts.total()) for value, count in counts.items()}
    assert odds_of(crew("v2"), RollDice(expression)).chances == expected


def test_a_large_sum_is_exact(crew):
    found = odds_of(crew("v2"), RollDice("100d6+20d10+20d8"))
    assert (found.method, found.mean) == ("exact", 350 + 110 + 90)
    assert found.chances[140] == F(1, 6**100 * 10**20 * 8**20)


def test_an_exploding_die_is_cut_at_the_stated_depth(crew):
    found = odds_of(crew("v2"), RollDice("1d4!"), depth=1)
    assert found.chances == dict.fromkeys((1, 2, 3), F(1, 4)) | dict.fromkeys((5, 6, 7), F(1, 16))
    assert (found.leftover, found.depth) == (F(1, 16), 1)
    assert "depth 1" in str(found.notes[0])


def test_kept_exploding_dice_lose_what_any_of_them_loses(crew):
    found = odds_of(crew("v2"), RollDice("3d6!kh1"), depth=2)
    assert found.leftover == 1 - F(215, 216) ** 3
    assert found.chances[2] == F(2**3 - 1, 216)


@pytest.mark.parametrize("roll", ["dice.roll(6)", "dice.total('1d6')"])
def test_the_loop_of_a_hook_is_cut_too(arena, roll):
    plugin = f"""
@hookimpl
def roll_damage(dice):
    damage = 1
    while {roll} == 6:
        damage += 1
    return damage
"""
    found = odds_of(arena(TWO, plugin=plugin), SURE_HIT, depth=3)
    assert found.chances == {damage: F(5, 6**damage) for damage in (1, 2, 3, 4)}
    assert found.leftover == F(1, 6**4)


def test_a_long_hook_that_ends_is_not_cut(arena):
    plugin = """
@hookimpl
def roll_damage(dice):
    return next((tries for tries in range(1, 20) if dice.roll(2) == 2), 20)
"""
    found = odds_of(arena(TWO, plugin=plugin), SURE_HIT, depth=3)
    assert (found.leftover, found.chances[20]) == (0, F(1, 2**19))


def test_a_table_that_draws_itself_is_cut(arena):
    rows = (
        '[tables.fate.rows]\n"1" = "Calm"\n"2" = {text = "x", effect = "damage self 1; draw fate"}'
    )
    found = odds_of(arena(TWO + entry("tables", "fate", roll="1d2") + rows), Draw("fate", "a"))
    lost = found.life_lost["a"]
    assert len(lost) > found.depth
    assert lost == {amount: F(1, 2 ** (amount + 1)) for amount in range(len(lost))}
    assert found.leftover == F(1, 2 ** len(lost))


def test_a_hit_that_deals_nothing_is_still_a_hit(arena):
    pack = npc("a") + npc("b", life=1, items=["mail"])
    roster = arena(pack + entry("items", "mail", effect="on hurt: add -2"), "v2")
    found = odds_of(roster, Attack("a", "b", undefended=True, modifier=9))
    assert (found.hit, found.chances) == (F(3, 4), {0: 1})


def test_life_lost_stops_where_the_rules_stop_it(crew):
    found = odds_of(crew("v2"), Attack("Anne", "Jean", undefended=True, modifier=9))
    assert found.mean == F(9, 10) * F(7, 2)
    assert found.life_lost["Jean"][5] == F(9, 10) * F(2, 6)
    assert found.life_lost["Anne"] == {0: 1}


def test_a_spell_and_its_damage(crew):
    found = odds_of(crew("v2"), Cast("Anne", "drowning_word", "Jean"))
    assert (found.success, found.chances["brilliant"]) == (F(4, 8), F(1, 48))
    assert found.life_lost["Jean"] == {0: F(1, 2)} | dict.fromkeys((1, 2, 3, 4), F(1, 8))


def test_an_effect_reads_the_life_that_it_has_just_taken(arena):
    effect = "damage target 1d4; if target.life <= 2 { damage target 10 }"
    pack = npc("a", items=["bomb"]) + npc("b", life=5) + entry("items", "bomb", effect=effect)
    found = odds_of(arena(pack), Use("a", "bomb", "b"))
    assert found.life_lost["b"] == dict.fromkeys((1, 2, 13, 14), F(1, 4))


def test_past_the_budget_it_samples_and_says_so(crew):
    roster, action = crew("classic"), Attack("Pédro", "Rufus")
    found = odds_of(roster, action, budget=20, runs=2000, seed=4)
    assert found == odds_of(roster, action, budget=20, runs=2000, seed=4)
    assert found.intervals[0].low < 7 / 20 < found.intervals[0].high
    assert "2000 runs" in str(found.notes[0])
    assert found.to_json()["method"] == "simulation"
    assert "exact" not in found.to_json()


def test_a_pool_too_large_to_count_is_sampled(crew):
    found = odds_of(crew("v2"), RollDice("200d1000kh100"), runs=20)
    assert found.method == "simulation"
    assert found.mean == pytest.approx(100 * 750, rel=0.05)


@pytest.mark.parametrize(
    ("action", "effort", "words"),
    [
        (Check("Anne", "dodge", 7, will=2), {}, "at most 1"),
        (Cast("Jean", "drowning_word"), {}, "does not know"),
        (Fight("Anne", "Jean"), {}, "duel or a simulation"),
        (RollDice("1d6!"), {"depth": -1}, "depth from 0"),
        (RollDice("1d6"), {"runs": 0}, "from 1 to"),
    ],
)
def test_refusals(crew, action, effort, words):
    with pytest.raises(DplusError, match=words):
        odds_of(crew("v2"), action, **effort)


def test_very_costly_runs_are_fewer_and_counted_as_such(arena, monkeypatch):
    monkeypatch.setattr("dplus.odds.action_odds.RUNS", 100)
    pack = (
        TWO + '[damage.flood]\ndice = "1000d1000"\n[weapons.dam]\nskill = "brawl"\ndamage = "flood"'
    )
    blow = Attack("a", "b", weapon="dam", magnitude=10, undefended=True, modifier=9)
    found = odds_of(arena(pack), blow, budget=20, runs=100)
    assert (found.method, sum(found.chances.values())) == ("simulation", 1)
    assert found.runs < 20
