"""For each mechanic, and for packs that mix them at random, the odds are those of real play."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from dplus.base.errors import DplusError
from dplus.odds.action_odds import odds_of
from dplus.odds.duels import duel
from dplus.odds.simulation import simulate
from dplus.rules.actions.combat import Attack, Fight
from dplus.rules.actions.magic import Cast, Use
from dplus.rules.mechanics.tactics import Tactics
from tests.odds.brute import fought, performed
from tests.odds.test_generated_packs import assert_close
from tests.odds.writing import entry, npc

EDITIONS = ("classic", "v2")
ALL_OUT = Tactics(cast="always", use="always")
WORLD = "".join(
    [
        entry("damage", "light", dice="1"),
        entry("weapons", "stick", skill="brawl", damage="light"),
        entry("weapons", "sling", skill="brawl", damage="light", tags=["ranged"], cost={"shot": 1}),
        entry("weapons", "claw", skill="brawl", damage="light", effect="on hit: add margin / 2"),
        entry("counters", "shot", maximum=1),
        entry("counters", "luck", maximum=1),
        entry(
            "counters", "fear", start=0, maximum=2, effect="on change if before > 0: damage self 1"
        ),
        entry(
            "counters",
            "poise",
            maximum=1,
            reset="round",
            effect="on change if before == 0: damage self 1",
        ),
        entry("conditions", "dazed", prevents=["defence"]),
        entry("conditions", "beast", grants={"life": 1, "weapons": ["claw"]}),
        entry("conditions", "frail", tags=["hex"], grants={"life": -1, "will": -1}),
        entry("conditions", "charmed", changes_side=True),
        entry("conditions", "fuse", tags=["hex"], effect="on end: damage self 1"),
        entry("conditions", "shock", effect="on start: damage self 1"),
        entry("conditions", "bitten", effect="on turn end: heal source 1; clear bitten from self"),
        entry(
            "items", "plate", grants={"life": 1}, effect="on defended if margin > 1: drain self 1"
        ),
        entry("schools", "hexes", characteristic="mental"),
        '[tables.fate]\nname = "Fate"\n',
        'rows.1 = { text = "Ill", effect = "damage self 1" }\nrows.2 = { text = "Well" }\n',
    ]
)
# The trait of the first fighter, and that of the second. Each reaction takes their one luck.
MECHANICS = {
    "miss": (
        "on miss if margin >= 1: damage self 1",
        "on defended if margin == 0: damage target 1",
    ),
    "drain": (
        "on dealt if margin > 1: heal self damage",
        "on wounded if margin == 1: damage target 1",
    ),
    "healing": (
        "on dealt: heal self 1\non healed: add 1d2 - 1",
        "on enemy healed if healing > 1 or self.life > 1: add -1",
    ),
    "carried margin": ("on miss: damage target 1", "on hurt if margin > 0: add -1"),
    "watched margin": (
        "on enemy miss if margin > 0: damage enemy 1",
        "on enemy hit: add 1 - margin",
    ),
    "rolled": (
        "may on rolled if outcome is failure: reroll",
        "on rolled if margin > 1: drain self 1",
    ),
    "late bonus": (
        "may on rolled if outcome is failure: add 1d2",
        "may on enemy rolled if outcome is success: add -1",
    ),
    "natural": ("on rolled if natural == 2: damage target 1", "on rolled: add natural - 1"),
    "dispel": (
        "on hit: apply frail to target; apply fuse to target",
        "may on miss: clear hex from self",
    ),
    "release": (
        "on hit: apply frail to target\non wounded: release frail",
        "on hit: apply fuse to target\non miss: release hex",
    ),
    "riposte": ("may on defended: attack target", "may on wounded: damage target 1"),
    "burst": ("on down: damage enemies 1d2", "on down: damage target 1"),
    "second wind": (
        "on down if self.luck > 0: spend 1 luck; heal self 1",
        "on enemy down: drain self 1",
    ),
    "counter": ("on hit: gain 1 fear to target", "on miss: gain 1 fear"),
    "round's end": ("on miss: spend 1 poise", "on miss: spend 1 poise"),
    "start and end": ("on hit: apply fuse to target for 1 round", "on hit: apply shock to target"),
    "shape": (
        "on wounded: apply beast to self for 1 round",
        "on hit: apply frail to target for 1 round",
    ),
    "gear": (
        "on hit: take weapon from target",
        "on wounded if self has not plate: give plate to self",
    ),
    "charm": (
        "may on hit: apply charmed to target for 1 round",
        "on hit if margin > 2: apply charmed to target",
    ),
    "raised by a bite": ("on hit: apply bitten to target", "on enemy roll: add 0"),
    "opening": ("on fight start: damage enemies 1d2 - 1", "on fight start: draw fate for enemies"),
    "save": ("on hit if not (target passes dodge vs 3): apply dazed to target", "on roll: add 1"),
    "jam": (
        "on roll if weapon is stick: require 1d2 == 2",
        "on roll if roll is attack: require self.life > 1",
    ),
    "twice": (
        "attack target; attack target",
        "if self beats target at brawl against dodge { damage target 2 }",
    ),
}


def pack(first, second, life=2, extra="", weapons=("stick",)):
    people = "".join(
        entry("traits", f"gift_{who}", effect=effect, cost={"luck": 1} if paid else {})
        + npc(
            who,
            physique,
            2,
            life=life,
            will=4,
            traits=[f"gift_{who}"],
            weapons=list(weapons),
            skills={"brawl": 1, "dodge": 1, "hexes": 1},
        )
        for who, effect, physique in (("a", first, 4), ("b", second, 2))
        for paid in ["may on" in effect or not effect.startswith("on ")]
    )
    return WORLD + people + extra


@pytest.fixture
def small(arena):
    """With dice so small that every face of two simultaneous attacks can be played."""

    def seat(body, ruleset, **options):
        options |= {"brilliant_die": 2} if ruleset == "v2" else {}
        if ruleset == "v2":
            body = body.replace("physique = 4", "physique = 2")
        return arena(body, ruleset, initiative_dice=("mental",), undefended_difficulty=3, **options)

    return seat


def check_action(table, action):
    try:
        results, life_lost = performed(table, action)
    except DplusError:
        with pytest.raises(DplusError):
            odds_of(table, action)
        return None
    found = odds_of(table, action)
    assert (found.method, found.results, found.life_lost) == ("exact", results, life_lost)
    return found


def check_duel(table, tactics=ALL_OUT, theirs=ALL_OUT, runs=300):
    fight = Fight("a", "b", tactics=tactics, their_tactics=theirs)
    found, expected = duel(table, "a", "b", tactics, theirs), fought(table, fight)
    assert found.method == "exact"
    assert found.chances == pytest.approx({it: expected[it] for it in found.chances}, abs=1e-8)
    assert found.endless or found.rounds == pytest.approx(expected["rounds"], abs=1e-7)
    sample = simulate(table, fight, runs, seed=1, workers=1)
    counts = Counter({key: round(it.value * runs) for key, it in sample.endings.items()})
    if not found.endless and found.rounds < 10:
        assert_close(+counts, found.chances)


@pytest.mark.parametrize("ruleset", EDITIONS)
@pytest.mark.parametrize("mechanic", MECHANICS)
def test_each_mechanic_has_the_odds_of_real_play(small, mechanic, ruleset):
    table = small(pack(*MECHANICS[mechanic]), ruleset)
    check_action(table, Attack("a", "b"))
    check_action(table, Attack("b", "a"))
    check_duel(table)


TRIGGERS = ["miss", "defended", "dealt", "wounded", "down", "hit", "hurt", "rolled", "enemy miss"]
TRIGGERS += ["enemy wounded", "turn start", "turn end", "fight start"]
TESTS = ["", "", " if margin > 0", " if self.life < 2", " if self.luck > 0", " if self has beast"]
DEEDS = [
    "damage enemies 1",
    "gain 1 fear to enemies",
    "spend 1 poise",
    "drain self 1",
    "take weapon from enemies",
    "draw fate for enemies",
    "if self has not plate { give plate to self }",
    "if self.luck > 0 { spend 1 luck; heal self 1 }",
    *(f"apply {id} to enemies for 1 round" for id in ("frail", "fuse", "shock", "bitten", "dazed")),
    "apply beast to self for 1 round",
]


def generated(seed):
    pick = Random(seed).choice

    def line():
        trigger, test = pick(TRIGGERS), pick(TESTS)
        test = "" if "margin" in test and trigger in (*TRIGGERS[-3:], "down") else test
        deed = pick(DEEDS)
        if trigger in ("defended", "wounded", "miss") and pick([True, False]):
            return f"may on {trigger}{test}: " + pick(
                ["attack target", "apply charmed to target for 1 round"]
            )
        # A plain line that wounds on `hurt` would be answered by another, without end.
        return f"on {'wounded' if trigger == 'hurt' else trigger}{test}: {deed}"

    reload = entry("actions", "reload", effect="refill weapon")
    weapons = pick([("stick",), ("sling", "stick"), ("sling",), ("claw",)])
    return pack(f"{line()}\n{line()}", line(), pick([2, 3]), pick(["", reload]), weapons)


@pytest.mark.parametrize("seed", range(10))
def test_generated_packs_have_the_odds_of_real_play(small, seed):
    ruleset = "v2" if seed % 5 == 0 else "classic"
    table = small(generated(seed), ruleset, initiative_each_round=seed % 2 == 0)
    check_action(table, Attack("a", "b"))
    check_duel(table, ALL_OUT, replace(ALL_OUT, react="never" if seed % 3 == 0 else "always"))


CROWD = "".join(
    [
        entry("powers", "banner", effect="on ally roll: add 1"),
        entry("powers", "guard", effect="may on ally hurt if margin > 0: redirect to self"),
        entry("powers", "hush", effect="may on enemy cast: cancel"),
        entry(
            "spells",
            "blast",
            school="hexes",
            difficulty=2,
            effect="once { let pain = 1d2 }\n"
            "if target passes dodge vs 3 { damage target pain / 2 } else { damage target pain }",
        ),
        entry("actions", "sweep", effect="damage enemies 1d2", requires="count(allies) > 0"),
        npc("c", life=3, powers=["banner"]),
        npc("d", 2, life=3, powers=["guard", "hush"]),
    ]
)


@pytest.mark.parametrize("ruleset", EDITIONS)
@pytest.mark.parametrize(
    ("action", "reached"),
    [
        (Attack("a", "b"), "abc"),
        (Attack("a", "b", react="d=guard"), "abd"),
        (Attack("a", ("b", "d"), react=("b=gift_b", "d=guard")), "abd"),
        (Cast("a", "blast", ("b", "d")), "abcd"),
        (Cast("a", "blast", "b", react="d=hush"), "ab"),
        (Use("a", "sweep"), "abcd"),
    ],
    ids=["aura", "bodyguard", "two reactions", "area", "counterspell", "group"],
)
def test_bystanders_weigh_on_the_odds_and_are_reached(small, ruleset, action, reached):
    effects = "on miss: drain self 1", "on down: damage enemies 1\nmay on defended: attack target"
    table = small(pack(*effects, life=1, extra=CROWD), ruleset)
    table.sides = {
        table.character(name).name: side for name, side in zip("acbd", (1, 1, 2, 2), strict=True)
    }
    assert sorted(check_action(table, action).life_lost) == list(reached)


def test_an_aura_and_a_second_roll_by_hand(small):
    table = small(
        pack("may on rolled if outcome is failure: reroll", "on hurt: add 0", extra=CROWD),
        "classic",
    )
    # A D4 beats a D2 in 5 ways of 8. It fails by 1/4 against a 1, and by 1/2 against a 2.
    assert odds_of(table, Attack("a", "b")).hit == 5 / 8
    assert odds_of(table, Attack("a", "b", react="a=gift_a")).hit == 1 - (1 / 16 + 1 / 4) / 2
    table.sides = {
        table.character(name).name: side for name, side in zip("acb", (1, 1, 2), strict=True)
    }
    assert odds_of(table, Attack("a", "b")).hit == 7 / 8


def test_a_reaction_that_no_dice_give_an_occasion_is_told(small):
    table = small(
        pack("may on defended: attack target", "may on defended: attack target"), "classic"
    )
    assert not odds_of(table, Attack("a", "b", react="b=gift_b")).notes
    (note,) = odds_of(table, Attack("a", "b", react="a=gift_a")).notes
    assert str(note) == "a had no occasion for gift_a."
