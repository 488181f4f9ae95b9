from dataclasses import replace
from fractions import Fraction

import pytest

from dplus.base.errors import DplusError
from dplus.odds.action_odds import odds_of
from dplus.odds.duels import duel
from dplus.odds.markov import chains
from dplus.rules.actions.combat import Attack
from dplus.rules.mechanics.tactics import Tactics
from tests.odds import oracle
from tests.odds.writing import TWO, entry, npc

VIPER_AND_TROLL = "".join(
    [
        entry("skills", "bite", characteristic="physique", tags=["melee"]),
        entry(
            "powers",
            "last_stand",
            tier=2,
            effect="on roll if skill has melee and self.life * 2 <= self.max_life: add 2",
        ),
        entry("powers", "regrowth", tier=1, effect="on turn end: heal self 1"),
        entry("conditions", "poisoned", effect="on turn start: damage self 1\non roll: add -1"),
        entry(
            "weapons",
            "fangs",
            skill="bite",
            damage="unarmed",
            effect="on hit: apply poisoned to target for 2 rounds",
        ),
        npc(
            "viper",
            life=8,
            skills={"bite": 1, "dodge": 1},
            powers=["last_stand"],
            weapons=["fangs"],
        ),
        npc("troll", 4, life=12, skills={"brawl": 3}, powers=["regrowth"]),
    ]
)
PLATE = entry("items", "plate", effect="on hurt: add -9")


@pytest.mark.parametrize(
    ("each_round", "dense"), [(False, 2_000), (True, 0)], ids=["matrix", "iteration"]
)
def test_last_stand_poison_and_healing_against_the_oracle(arena, monkeypatch, each_round, dense):
    monkeypatch.setattr(chains, "_DENSE", dense)
    monkeypatch.setattr(chains, "_SMALL", 4)
    found = duel(arena(VIPER_AND_TROLL, initiative_each_round=each_round), "viper", "troll")
    assert (found.method, found.endless) == ("exact", 0)
    expected = dict(oracle.solve(each_round))
    assert found.chances | {"rounds": found.rounds} == pytest.approx(expected, abs=1e-10)


def test_a_duel_that_cannot_end(arena):
    found = duel(arena(PLATE + npc("a", items=["plate"])), "a", "a")
    assert (found.first, found.second, found.both_down, found.rounds) == (0, 0, 0, None)
    assert found.endless == pytest.approx(1)
    assert "cannot end" in str(found.notes[0])


def test_a_duel_that_may_not_end(arena):
    """One shot pierces the plate, and it hits with 15 of the 36 pairs of faces."""
    pack = "".join(
        [
            PLATE,
            entry("counters", "shots", start=1),
            entry(
                "weapons",
                "gun",
                skill="brawl",
                damage="unarmed",
                cost={"shots": 1},
                effect="on hit: add 99",
            ),
            npc("a", items=["plate"], weapons=["gun"]),
            npc("b", items=["plate"]),
        ]
    )
    found = duel(arena(pack), "a", "b")
    assert (found.first, found.endless) == pytest.approx((15 / 36, 21 / 36))
    assert found.rounds is None


def test_the_length_of_a_one_sided_duel(arena):
    found = duel(arena(PLATE + npc("a", items=["plate"]) + npc("b", life=1)), "a", "b")
    assert (found.first, found.rounds) == pytest.approx((1, 36 / 15))


def test_one_who_is_already_down_has_lost(arena):
    roster = arena(TWO)
    down = roster.character("a")
    roster.characters["a"] = replace(down, state=down.state._replace(life_lost=24))
    found = duel(roster, "a", "b")
    assert (found.second, found.rounds) == (1, 0)


def test_what_exploding_damage_leaves_over_is_reported(arena):
    pack = entry("damage", "unarmed", dice="1d6!") + npc("a", life=3)
    found = duel(arena(pack), "a", "a", depth=2)
    # At least one blow lands, and at most five.
    assert 6**-3 < found.leftover < 5 * 6**-3
    assert sum(found.chances.values()) + found.leftover == pytest.approx(1, abs=1e-13)
    assert found.first == pytest.approx(found.second)


def test_a_counter_with_no_bound_is_simulated(arena):
    rage = entry("counters", "rage") + entry("items", "ire", effect="on turn end: gain 1 rage")
    roster = arena(rage + npc("a", life=3, items=["ire"]) + npc("b", life=3))
    found = duel(roster, "a", "b", budget=3000, runs=1000)
    expected = duel(roster, "b", "b")
    assert (found.method, expected.method) == ("simulation", "exact")
    assert found.first == pytest.approx(expected.first, abs=0.06)
    assert found.intervals["first"].low < found.first < found.intervals["first"].high
    assert "1000 runs" in str(found.notes[0])


def test_tactics_count(arena):
    """A free bomb that always fells wins every duel in which its owner acts."""
    pack = entry("items", "bomb", effect="damage target 99") + npc("a", items=["bomb"]) + npc("b")
    roster = arena(pack)
    assert duel(roster, "a", "b", Tactics(use="harm")).chances == pytest.approx(
        {"first": 1, "second": 0, "both_down": 0}
    )


def test_a_duel_takes_two(arena):
    with pytest.raises(DplusError, match="one against one"):
        duel(arena(TWO), "2 a", "b")


def test_a_condition_that_reads_a_counter_is_not_taken_for_an_impure_plugin(arena):
    """A stage reads the counter only under the condition, so its caller's reads change order."""
    effect = "on hurt if self.copies > 0: add 0\non turn start if self.copies > 0: heal self 0"
    pack = "".join(
        [
            entry("counters", "copies", start=1),
            entry("conditions", "copied", effect=effect),
            entry("items", "mirror", effect="on turn end: apply copied to self"),
            npc("a", life=3, items=["mirror"]),
            npc("b", life=3),
        ]
    )
    roster = arena(pack, "v2")
    assert duel(roster, "a", "b").chances == pytest.approx(duel(roster, "b", "b").chances)


@pytest.mark.parametrize(
    ("effect", "plugin"),
    [
        ("on hit if margin >= 5: add 100", None),
        ("on hit: add 0", "@hookimpl\ndef settle_damage(damage): return 100 * (damage[-1] >= 5)"),
    ],
    ids=["effect", "hook"],
)
def test_the_margin_counts_wherever_it_is_read(arena, effect, plugin):
    """Only a 6 against a 1 wins by 5, and nothing else does harm."""
    pack = PLATE + entry("items", "edge", effect=effect)
    pack += npc("a", items=["plate", "edge"], life=999) + npc("b", items=["plate"], life=1)
    assert odds_of(arena(pack, plugin=plugin), Attack("a", "b")).chances[0] == Fraction(35, 36)
