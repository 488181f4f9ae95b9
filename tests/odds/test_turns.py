"""Duels and simulations obey the turns that plugins plan, and the moves that they choose."""

from collections import Counter
from functools import cache
from itertools import permutations, product

import pytest

from dplus import (
    Fight,
    PluginError,
    RandomDice,
    Roster,
    Tactics,
    duel,
    impure_hooks,
    load_game,
    simulate,
)
from tests.odds.brute import fought

# In classic, with fists that deal 1D4. Ann's effect counts for initiative alone.
PAIR = """
[powers.quick]
tier = 1
effect = "on initiative: add 2"
[npcs.ann]
characteristics = { physique = 6, social = 6, mental = 4 }
skills = { brawl = 2, dodge = 1 }
powers = ["quick"]
life = 4
[npcs.bo]
characteristics = { physique = 8, social = 6, mental = 4 }
skills = { brawl = 1 }
life = 8
"""
DIE, SKILL, DODGE, MOST, QUICK = (6, 8), (2, 1), (1, 0), (4, 8), (2, 0)


def hit_chance(who, lives, penalty):
    wounds = [min((MOST[it] - lives[it]) * 4 // MOST[it], 3) for it in (0, 1)]
    mine, theirs = SKILL[who] - wounds[who] - penalty, DODGE[1 - who] - wounds[1 - who]
    faces = list(product(range(1, DIE[who] + 1), range(1, DIE[1 - who] + 1)))
    return sum(a + mine > b + theirs for a, b in faces) / len(faces)


@cache
def turn(who, lives, actions, penalty, taken=0):
    """The chance of each life that it leaves the other."""
    left = lives[1 - who]
    if taken == actions or left <= 0:
        return {max(left, 0): 1.0}
    hit, found = hit_chance(who, lives, penalty * taken), Counter()
    for damage, chance in ((0, 1 - hit), *((it, hit / 4) for it in (1, 2, 3, 4))):
        after = (lives[0], left - damage) if who == 0 else (left - damage, lives[1])
        for life, share in turn(who, after, actions, penalty, taken + 1).items():
            found[life] += chance * share
    return found


def leads(pairs):
    """The chance that Ann is first (1), level (0) or second (-1)."""
    counts = Counter((a > b) - (a < b) for a, b in pairs)
    return {lead: count / counts.total() for lead, count in counts.items()}


def by_dice():
    sums = [[a + b + QUICK[it] for a in range(DIE[it]) for b in range(4)] for it in (0, 1)]
    return leads(product(*sums))


def by_cards():
    deck = list(product(range(2, 15), range(4)))
    return leads(
        ((a + QUICK[0], suit, a), (b, other, b)) for (a, suit), (b, other) in permutations(deck, 2)
    )


def worked_out(orders, actions, penalty):
    """The chances of first, second and both_down, with `orders` drawn each round."""
    ends, mass = Counter(), {MOST: 1.0}
    while sum(mass.values()) > 1e-13:
        before, mass = mass, Counter()
        for (lives, chance), (lead, share) in product(before.items(), orders.items()):
            first = int(lead < 0)
            for left, one in turn(first, lives, actions, penalty).items():
                met = (left, lives[1]) if first else (lives[0], left)
                answers = {lives[first]: 1.0}
                if left or not lead:
                    answers = turn(1 - first, met if lead else lives, actions, penalty)
                for own, other in answers.items():
                    after = (left, own) if first else (own, left)
                    into = mass if all(after) else ends
                    key = after if all(after) else tuple(map(bool, after))
                    into[key] += chance * share * one * other
    return [ends[True, False], ends[False, True], ends[False, False]]


@pytest.fixture
def pair(write_pack):
    def seat(*house_rules, **options):
        folders = [write_pack("pair", PAIR)]
        game = load_game("pair", "classic", house_rules=house_rules, options=options, packs=folders)
        return Roster(game)

    return seat


def agree(table, expected):
    found = duel(table, "ann", "bo")
    assert found.method == "exact"
    assert list(found.chances.values()) == pytest.approx(expected, abs=1e-9)
    sample = simulate(table, Fight("ann", "bo"), 2_000, seed=1, workers=1)
    for ending, chance in found.chances.items():
        assert sample.endings[ending].value == pytest.approx(chance, abs=0.035)


@pytest.mark.parametrize(("actions", "penalty"), [(2, 0), (2, 2), (3, 1)])
def test_two_actions_follow_from_the_rules(pair, actions, penalty):
    options = {"actions_per_turn": actions, "further_action_penalty": penalty}
    table = pair("two_actions", initiative_each_round=True, **options)
    agree(table, worked_out(by_dice(), actions, penalty))


def test_initiative_that_is_rolled_once_holds_for_the_duel(pair):
    each = [[p * it for it in worked_out({lead: 1}, 2, 0)] for lead, p in by_dice().items()]
    agree(pair("two_actions"), [sum(it) for it in zip(*each, strict=True)])


def test_cards_follow_from_the_rules_with_an_effect_on_initiative(pair):
    agree(pair("card_initiative"), worked_out(by_cards(), 1, 0))
    agree(pair("card_initiative", "two_actions"), worked_out(by_cards(), 2, 0))


GEAR = """
[counters.shots]
start = 1
maximum = 1
[weapons.gun]
skill = "brawl"
damage = "unarmed"
cost = { shots = 1 }
effect = "on hit: add 2"
[weapons.axe]
skill = "brawl"
damage = "lethal"
[items.tonic]
tags = ["potion"]
used_up = true
effect = "heal self 2"
[powers.glare]
tier = 1
effect = "damage target 1"
[powers.finish]
tier = 1
effect = '''
require target.life <= 2
damage target 2
'''
[powers.tough]
tier = 1
effect = "on hurt: add 0"
[powers.call]
tier = 1
effect = "summon bo"
[schools.sparks]
characteristic = "mental"
[spells.spark]
school = "sparks"
tier = 1
difficulty = 2
effect = "damage target 1"
[npcs.ann]
characteristics = { physique = 4, social = 4, mental = 4 }
skills = { brawl = 2, sparks = 3 }
weapons = ["gun"]
items = ["tonic"]
powers = ["glare", "finish", "tough", "call"]
life = 4
will = 7
[npcs.bo]
characteristics = { physique = 4, social = 4, mental = 4 }
skills = { brawl = 1 }
life = 4
"""
SCHEMES = {
    "rolled": "@hookimpl\ndef plan_turn(dice): return Turn(dice.roll(3) - 1)",
    "hasted": """
@hookimpl(wrapper=True)
def plan_turn(fighter):
    turn = yield
    return turn._replace(actions=turn.actions + (fighter.life <= 2))
""",
    "chosen": """
@hookimpl
def plan_turn(): return Turn(1, costs={"potion": 0})
@hookimpl
def choose_move(fighter, enemies, turn, game, dice):
    if fighter.life <= 2 and fighter.has("tonic"):
        return Move(game.content.items["tonic"])
    if fighter.has("finish") and enemies[0].life <= 3:
        return Move(game.content.powers["finish"], enemies[0])
    return Move() if dice.roll(4) == 1 else None
""",
}


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_duel_is_what_real_play_gives_along_every_face(arena, scheme):
    small = GEAR.replace("physique = 4", "physique = 2").replace("brawl = 2", "brawl = 1")
    table = arena(small, plugin=SCHEMES[scheme], initiative_dice=("mental",))
    played = fought(table, Fight("ann", "bo"))
    agree(table, [played[it] for it in ("first", "second", "both_down")])


def deeds(table, tactics=None, against="bo"):
    """What Ann does, and is told."""
    fight = Fight("ann", against, tactics=tactics or Tactics(), rounds=1)
    steps = table.perform(fight, RandomDice(3)).steps
    texts = (str(it.text) for it in steps if it.kind in ("action", "note"))
    return [it.removeprefix("Ann").strip(": ") for it in texts if it.startswith("Ann")]


@pytest.fixture
def planned(arena):
    """Ann against one who does nothing, and whom no turn can fell."""

    def seat(turn, more="", life=4):
        plan = (
            f"@hookimpl\ndef plan_turn(fighter): return {turn} if fighter.has('gun') else Turn(0)"
        )
        table = arena(GEAR.removesuffix("life = 4\n") + "life = 99", plugin=f"{plan}\n{more}")
        ann = table.character("ann")
        table.characters["Ann"] = ann._replace(state=ann.state._replace(life_lost=4 - life))
        return table

    return seat


SHOT, PUNCH, SPARK = "attacks Bo (Gun).", "attacks Bo (Fists).", "casts Spark on Bo."
TWO, CASTING = "has 2 actions this turn.", Tactics(cast="harm")


@pytest.mark.parametrize(
    ("turn", "tactics", "expected"),
    [
        ("Turn(0)", CASTING, ["has no action this turn."]),
        ("Turn(2)", Tactics(), [TWO, SHOT, PUNCH]),
        ("Turn(2)", CASTING, [TWO, SPARK, SPARK]),
        ("Turn(2, limits={'spell': 1})", CASTING, [TWO, SPARK, SHOT]),
        ("Turn(2, limits={'sparks': 0})", CASTING, [TWO, SHOT, PUNCH]),
        ("Turn(2, costs={'spell': 2})", CASTING, [TWO, SPARK]),
        ("Turn(2, costs={'spell': 2, 'spark': 1})", CASTING, [TWO, SPARK, SPARK]),
        ("Turn(1, costs={'spell': 2})", CASTING, [SHOT]),
        ("Turn(2, limits={'attack': 1})", Tactics(), [TWO, SHOT]),
        ("Turn(costs={'potion': 0})", Tactics(use="heal"), ["uses Tonic on Ann.", SHOT]),
        # What is free is done once, unless a limit says how often.
        ("Turn(costs={'spell': 0})", CASTING, [SPARK, SHOT]),
        ("Turn(costs={'spell': 0}, limits={'spell': 2})", CASTING, [SPARK, SPARK, SHOT]),
        ("Turn(2)", Tactics(use="boost"), [TWO, "uses Call on Ann.", SHOT]),
    ],
)
def test_tactics_keep_within_the_turn(planned, turn, tactics, expected):
    assert deeds(planned(turn, life=2), tactics) == expected


def choosing(move):
    return (
        "@hookimpl\ndef choose_move(fighter, allies, enemies, move, game):\n"
        f"    c, foe = game.content, enemies[-1]\n    return {move}"
    )


def test_a_plugin_chooses_each_move(planned):
    assert deeds(planned("Turn()", choosing("Move(c.spells['spark'], foe, 2)"))) == [SPARK]
    assert deeds(planned("Turn(2)", choosing("Move()"))) == [TWO, "ends their turn."]
    table = planned("Turn()", choosing("move._replace(target=foe)"))
    assert deeds(table, against="2 bo") == ["attacks Bo 2 (Gun)."]


def test_a_wrapper_alone_is_given_the_move_of_tactics(planned):
    code = "@hookimpl(wrapper=True)\ndef choose_move():\n    return (yield)._replace(will=2)"
    result = planned("Turn()", code).perform(Fight("ann", "bo", rounds=1), RandomDice(3))
    assert result.characters["Ann"].state.will_spent == 2


def test_a_move_that_an_effect_refuses_is_told_and_left_to_tactics(planned):
    table = planned("Turn()", choosing("Move(c.powers['finish'], foe)"))
    refusal, deed = deeds(table)
    assert ("Finish" in refusal, deed) == (True, SHOT)


@pytest.mark.parametrize(
    ("turn", "move", "words"),
    [
        ("Turn()", "Move(c.weapons['axe'], foe)", "do not have it"),
        ("Turn(2)", "Move(c.items['tonic'])", "do not have it"),
        ("Turn(2)", "Move(c.weapons['gun'], foe)", "cannot pay"),
        ("Turn(3)", "Move(c.spells['spark'], foe)", "more will"),
        ("Turn()", "Move(c.weapons['gun'], foe, 3)", "2 at a time"),
        ("Turn()", "Move(c.powers['glare'], foe, 2)", "no roll"),
        ("Turn()", "Move(c.powers['glare'])", "needs a target"),
        ("Turn()", "Move(c.weapons['gun'], fighter)", "themselves"),
        ("Turn()", "Move(c.powers['tough'])", "by itself"),
        ("Turn(2, limits={'power': 1})", "Move(c.powers['glare'], foe)", "does not allow"),
        ("Turn(costs={'power': 0})", "Move(c.powers['glare'], foe)", "without end"),
        ("Turn()", "Move('gun', foe)", "must return Move"),
        ("Turn()", "Move(target=foe)", "must return Move"),
    ],
)
def test_an_impossible_move_names_its_plugin_in_play_and_in_the_odds(planned, turn, move, words):
    table = planned(turn, choosing(move))
    for ask in (
        lambda: deeds(table),
        lambda: duel(table, "ann", "bo"),
        lambda: simulate(table, Fight("ann", "bo"), 5, 0, 1),
    ):
        with pytest.raises(PluginError) as caught:
            ask()
        [problem] = caught.value.problems
        assert words in str(problem.message)
        assert (problem.file.endswith("arena0/plugin.py"), problem.line) == (True, 4)


@pytest.mark.parametrize(
    ("turn", "words"),
    [
        ("2", "must return Turn"),
        ("Turn(-1)", "must return Turn"),
        ("Turn(costs={'spell': 0.5})", "must return Turn"),
        ("Turn(limits={'spells': 1})", "Write “spell”"),
    ],
)
def test_a_senseless_turn_names_its_plugin(planned, turn, words):
    with pytest.raises(PluginError) as caught:
        deeds(planned(turn))
    assert words in str(caught.value.problems[0].message)


@pytest.mark.parametrize(
    ("hook", "answer"),
    [("plan_turn", "Turn(next(n) % 3)"), ("choose_move", "Move() if next(n) % 3 else None")],
)
def test_the_purity_search_tries_both_hooks(arena, hook, answer):
    code = f"import itertools\nn = itertools.count()\n@hookimpl\ndef {hook}(): return {answer}"
    assert any(hook in str(it.message) for it in impure_hooks(arena(GEAR, plugin=code).game))


def test_a_released_plugin_may_have_functions_of_those_names(arena):
    table = arena(GEAR, plugin="def plan_turn(x): pass\ndef choose_move(y): pass")
    assert deeds(table) == [SHOT]


def test_a_brief_taunt_that_tactics_name_is_not_wasted_on_one_who_bears_it(cli, write_pack):
    rule = write_pack(
        "jeers",
        'kind = "house_rule"\n[conditions.vexed]\neffect = "on roll: add -2"\n'
        '[actions.jeer]\neffect = "apply vexed to target for 1 round"',
    )
    flags = ("--pack", rule, "--house-rule", "jeers", "--house-rule", "two_actions", "--seed", 1)
    tactics = ("--use", "always", "--only", "jeer")
    told = cli(
        "fight", "gunslinger", "--against", "bandit", "--universe", "western", *flags, *tactics
    )
    assert told.out.index("Jeer") < told.out.index("Gunslinger attacks Bandit")
