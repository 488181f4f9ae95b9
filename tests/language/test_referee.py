"""A plugin can do all that an effect can, and the same deed comes out the same."""

from fractions import Fraction

import pytest

import dplus
from dplus import Attack, Cast, Check, Fight, PluginError, RandomDice, Use
from dplus.effects.verbs import VERBS
from tests.odds.writing import entry, npc

NEEDS = ("sides", "sources", "gear", "summons", "refusals")
THINGS = (
    entry("counters", "bullets", start=3),
    entry("weapons", "gun", skill="blade", damage="lethal", cost={"bullets": 1}),
    entry("items", "rope"),
    entry("items", "wand", uses=2),
    entry("conditions", "hexed", tags=["curse"], effect="on roll if target is source: add -1"),
    entry("conditions", "jinxed", tags=["curse"]),
    entry("effects", "thanks", effect="on healed if target has gun: add 2"),
    entry("effects", "burns", effect="on hurt if damage has hot and target has gun: add 1"),
    entry("spells", "spark", school="fire", tier=1, difficulty=5, effect="damage target 2"),
    '[tables.omens]\nroll = "1d2"\n'
    'rows.1 = { text = "Good", effect = "gain notes" }\n'
    'rows.2 = { text = "Bad", effect = "drain target 1" }\n',
    npc("wolf"),
)
# What both sides of a comparison start with.
PRELUDE = (
    "damage everyone 5; drain self 4; spend 2 bullets; gain 2 notes; "
    "apply hexed to target; apply jinxed to target from target"
)
# The verb, a line that has it, and the same through the referee `r`, for `me` and `foe`.
DEEDS = [
    ("damage", "damage target 3 as hot", 'r.damage(foe, 3, source=me, tags="hot")'),
    ("damage", "damage target lethal * 2", 'r.damage(foe, "lethal", source=me, times=2)'),
    ("damage", "each enemies as it { damage it 1 }", "[r.damage(it, 1) for it in me.enemies]"),
    ("heal", "heal target 1", "r.heal(foe, 1, source=me)"),
    ("restore", "restore self 2", "r.restore(me, 2)"),
    ("drain", "drain target 2", "r.drain(foe, 2)"),
    (
        "apply",
        "apply stunned to target for 2 scenes",
        'r.apply(foe, "stunned", 2, "scenes", source=me)',
    ),
    ("apply", "apply hexed to self from target", 'r.apply(me, "hexed", source=foe)'),
    ("clear", "clear hexed from target", 'r.clear(foe, "hexed")'),
    ("clear", "clear curse from target", 'r.clear(foe, "curse")'),
    ("release", "release curse", 'r.release(me, "curse")'),
    ("spend", "spend 1 notes", 'r.spend(me, "notes")'),
    ("gain", "gain 5 notes to target", 'r.gain(foe, "notes", 5)'),
    ("refill", "refill bullets", 'r.refill(me, "bullets")'),
    ("refill", "refill weapon", "r.refill(me, me.weapon)"),
    ("draw", "draw omens for target", 'r.draw("omens", foe, me)'),
    ("give", "give wand to target; give bow to target", 'r.give(foe, "wand"), r.give(foe, "bow")'),
    ("take", "take rope from self", 'r.take(me, "items.rope")'),
    ("take", "take weapon from target", "r.take(foe, foe.weapon)"),
    ("attack", "attack target", "r.attack(me, foe)"),
    ("attack", "attack target with bow", 'r.attack(me, foe, "bow")'),
    (
        "attack",
        "attack target with gun; attack target with gun",
        '[r.attack(me, foe, "gun") for _ in "12"]',
    ),
    ("summon", "summon wolf", 'r.summon(me, "wolf")'),
    ("summon", "summon wolf for 2 rounds", 'r.summon(me, "wolf", 2)'),
    (
        "require",
        "gain notes; require 1d6 > 2",
        'r.gain(me, "notes"), r.dice.roll(6) > 2 or r.refuse(me, "No.")',
    ),
    (
        "",
        "if target passes dodge vs hard { gain notes }",
        'r.check(foe, "dodge", "hard", me).succeeded and r.gain(me, "notes")',
    ),
    (
        "",
        "if self passes mental vs 5 { gain notes }",
        'r.check(me, "mental", 5).succeeded and r.gain(me, "notes")',
    ),
    (
        "",
        "if self beats target at blade against social { gain notes }",
        'r.oppose(me, "blade", foe, "social").succeeded and r.gain(me, "notes")',
    ),
]
# Those that act on the moment: a trigger, the verb's words, the referee's, and what sets it off.
MOMENTS = [
    ("add", "roll", "add 2", "r.add(2)", Check("A", "blade", 7)),
    ("add", "rolled if outcome is failure", "add 2", "r.add(2)", Check("A", "blade", 7)),
    ("add", "hit", "add -1", "r.add(-1)", Attack("A", "B")),
    ("step", "roll", "step 1", "r.step(1)", Check("A", "blade", 7)),
    ("reroll", "rolled if outcome is failure", "reroll", "r.reroll()", Check("A", "blade", 7)),
    ("cancel", "cast", "cancel", "r.cancel()", Cast("A", "spark", "B")),
    ("redirect", "ally hurt", "redirect to self", "r.redirect(me)", Attack("B", "C")),
]


def verb(code, parameters=("character", "character"), **fields):
    """The pack's entry for the verb `deed`, and its plugin, whose line 3 is the code."""
    names = ", ".join(("me", "foe")[: len(parameters)])
    plugin = f"def deed(r, {names}):\n    {code}\n"
    plugin += "@hookimpl\ndef effect_verbs():\n    return {'deed': deed}\n"
    return entry("verbs", "deed", parameters=parameters, **fields), plugin


def seated(table):
    table.seat("A", 1, powers=("prelude", "act"), weapons=("gun", "sword"), items=("rope",))
    table.seat("B", 2).seat("C", 1).seat("D", 2)
    table.sides = {name: role.side for name, role in table.roles.items()}
    return table


def outcomes(table, action):
    """The exact odds, and everyone as each of some seeds leaves them."""
    odds, after = dplus.odds_of(table, action), []
    assert (odds.method, odds.leftover) == ("exact", 0)
    start, sides = dict(table.characters), table.sides
    for seed in range(8):
        table.characters, table.sides = dict(start), sides
        try:
            table.perform(action, RandomDice(seed))
        except dplus.DplusError as refusal:
            assert not isinstance(refusal, PluginError)
        after.append(dict(table.characters))
    return odds.to_json() | {"refusals": None}, after


def test_every_verb_has_a_way_for_a_plugin_and_a_comparison():
    assert {it[0] for it in (*DEEDS, *MOMENTS)} - {""} == set(VERBS)
    assert [it for it in VERBS if not hasattr(dplus.Referee, it)] == ["require"]


@pytest.mark.parametrize(("_verb", "line", "code"), DEEDS)
def test_a_deed_is_the_same_from_an_effect_and_from_a_plugin(scene, _verb, line, code):
    declared, plugin = verb(code)
    found = []
    for act in (line, "deed(self, target)", "gain 0 notes to target"):
        table = scene(*THINGS, declared, plugin=plugin, needs=NEEDS, prelude=PRELUDE, act=act)
        seated(table).perform(Use("A", "prelude", "B"), [])
        odds, after = outcomes(table, Use("A", "act", "B"))
        # Only a plugin's verb is always taken to be about its target.
        found.append((odds | {"success": None}, after))
    assert found[0] == found[1] != found[2]


@pytest.mark.parametrize(("word", "moment", "line", "code", "action"), MOMENTS)
def test_a_plugins_verb_can_act_on_the_moment(scene, word, moment, line, code, action):
    declared, plugin = verb(code, ["character"], acts_as=word)
    found = []
    for act in (line, "deed(self)", "gain 0 notes"):
        table = scene(*THINGS, declared, plugin=plugin, prelude=PRELUDE, act=f"on {moment}: {act}")
        found.append(outcomes(seated(table), action))
    assert found[0] == found[1] != found[2]


def test_such_a_verb_is_checked_against_its_trigger(scene):
    declared, plugin = verb("r.cancel()", ["character"], acts_as="cancel")
    with pytest.raises(dplus.DplusError) as error:
        scene(declared, plugin=plugin, act="on hit: deed(self)")
    assert "on cast" in str(error.value.problems[0].message)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ('r.attack(me, foe, "swrod")', "Did you mean sword?"),
        ("r.attack(me, foe.character)", "someone is a Fighter"),
        ('r.heal("A", 1)', "someone is a Fighter"),
        ('r.give(me, "roep")', "Did you mean rope?"),
        ('r.give(me, "weapons.rope")', "'rope'?"),
        ("r.take(me, None)", "None?"),
        ('r.summon(me, "wofl")', "Did you mean wolf?"),
        ('r.summon(me, "wolf", -1)', "whole number from 0"),
        ('r.refill(me, "bulets")', "Did you mean bullets?"),
        ('r.clear(me, "cruse")', "Did you mean curse?"),
        ('r.check(me, "mentl", 5)', "Did you mean mental?"),
        ('r.check(me, "dodge", "hrad")', "Did you mean hard?"),
        ('r.check(me, "dodge", 2.5)', "a whole number, not 2.5"),
        ("r.damage(foe, 3, times=2)", "times goes with a damage class"),
        ("r.refuse(me, 3)", "a text is a str"),
        ("r.cancel()", 'acts_as = "cancel"'),
        ('me.total("wieght")', "'wieght'?"),
        ('me.field("size")', "'size'?"),
        ('me.weapon.field("skil")', "Did you mean skill?"),
        ('me.uses_left("wnad")', "Did you mean wand?"),
        ('me.source_of("hxed")', "Did you mean hexed?"),
        ("me.character._replace(nmae='Z')", "nmae"),
        ("Throw(1)._replace(natrual=2)", "natrual"),
    ],
)
def test_a_wrong_argument_is_reported_at_the_plugins_line(scene, code, said):
    declared, plugin = verb(code)
    act = "deed(self, target)"
    table = seated(scene(*THINGS, declared, plugin=plugin, needs=NEEDS, prelude=PRELUDE, act=act))
    with pytest.raises(PluginError) as error:
        table.perform(Use("A", "act", "B"))
    (problem,) = error.value.problems
    assert said in str(problem.message)
    assert (problem.file.endswith("plugin.py"), problem.line) == (True, 3)


@pytest.mark.parametrize(
    ("code", "need"),
    [
        *((f"me.{it}", "sides") for it in ("side", "allies", "enemies", "everyone", "summoner")),
        ("me.is_ally_of(foe)", "sides"),
        ("me.is_enemy_of(foe)", "sides"),
        ('me.source_of("stunned")', "sources"),
        ('r.release(me, "stunned")', "sources"),
        ('r.give(me, "bow")', "gear"),
        ('r.take(me, "sword")', "gear"),
        ('r.summon(me, "wolf")', "summons"),
        ('r.refuse(me, "No.")', "refusals"),
    ],
)
def test_what_was_not_declared_is_refused_rather_than_guessed(scene, code, need):
    declared, plugin = verb(code)
    table = scene(npc("wolf"), declared, plugin=plugin, act="deed(self, target)")
    table.seat("A", powers=("act",)).seat("B")
    with pytest.raises(PluginError) as error:
        table.perform(Use("A", "act", "B"))
    (problem,) = error.value.problems
    assert f'needs = ["{need}"]' in str(problem.message) and problem.line == 3


RIPOSTE = """
@hookimpl
def after_attack(attack, target, verdict, referee):
    if not verdict.succeeded:
        referee.attack(target, attack.who)
"""


def test_a_riposte_ends_as_an_effects_does(scene):
    by_effect = scene(entry("effects", "riposte", effect="on defended: attack target"))
    tables = [it.seat("A").seat("B") for it in (by_effect, scene(plugin=RIPOSTE))]
    assert outcomes(tables[0], Attack("A", "B")) == outcomes(tables[1], Attack("A", "B"))
    assert dplus.duel(tables[0], "A", "B").first == pytest.approx(
        dplus.duel(tables[1], "A", "B").first
    )


def test_the_odds_of_a_riposte_are_exact(scene):
    steady = "[rules]\ndodge_steps = 0\n"
    hit = dplus.odds_of(scene(steady).seat("A").seat("B"), Attack("A", "B")).hit
    odds = dplus.odds_of(scene(steady, plugin=RIPOSTE).seat("A").seat("B"), Attack("A", "B"))
    # A misses and B hits. If B misses too, A strikes once more, and that is all.
    assert 1 - odds.life_lost["A"][0] == (1 - hit) * hit
    assert 1 - odds.life_lost["B"][0] == hit + (1 - hit) ** 2 * hit
    assert odds.leftover == Fraction(0)


def test_an_attack_gives_its_blow(scene):
    code = "blow = r.attack(me, foe); r.note(str(blow and (blow.hit, blow.damage)))"
    declared, plugin = verb(code)
    table = scene(declared, plugin=plugin, act="deed(target, self)")
    table.seat("A", powers=("act",)).seat("B").seat("C", life=0)
    assert str(table.play(Use("A", "act", "B"), 6, 2, 4).steps[-1].text) == "(True, 4)"
    told = [str(it.text) for it in table.play(Use("A", "act", "C")).steps]
    assert told[-2:] == ["C is in no state to attack.", "None"]


@pytest.mark.parametrize(
    "hook",
    [
        "def settle_damage(damage, referee):\n    referee.damage(damage.target, 1)",
        "def roll_modifiers(roll, referee):\n    referee.check(roll.who, 'dodge', 5)",
    ],
)
def test_a_chain_without_end_is_a_clear_error(scene, hook):
    table = scene(plugin=f"@hookimpl\n{hook}").seat("A").seat("B")
    for play in (
        lambda: table.play(Attack("A", "B"), *[6, 2, 4] * 99),
        lambda: dplus.odds_of(table, Attack("A", "B")),
    ):
        with pytest.raises(PluginError) as error:
            play()
        (problem,) = error.value.problems
        assert "set each other off without end" in str(problem.message) and problem.line == 4


def test_a_brawl_in_which_all_answer_all_is_stopped(scene):
    plugin = """@hookimpl
def after_attack(attack, referee):
    for who in attack.who.everyone:
        referee.attack(who, attack.who)
"""
    table = scene(plugin=plugin, needs=["sides"])
    for name in "ABCDEFGHIJ":
        table.seat(name, kind="pc", life=10**6)
    with pytest.raises(PluginError) as error:
        table.perform(Attack("A", "B"), RandomDice(1))
    assert "without end" in str(error.value.problems[0].message)


def test_tactics_choose_again_after_a_plugins_refusal(scene):
    plugin = """@hookimpl
def roll_steps(roll, referee):
    if roll.kind == "attack" and roll.weapon.id == "bow":
        referee.refuse(roll.who, "Too close.")
"""
    table = scene(plugin=plugin, needs=["refusals"])
    table.seat("A", weapons=("bow", "sword")).seat("B")
    told = [str(it.text) for it in table.perform(Fight("A", "B"), RandomDice(1)).steps]
    assert {"A: Too close.", "A attacks B (sword)."} <= set(told)


def test_a_plugins_summons_and_gifts_count_in_a_simulation(scene):
    body = ('r.summon(me, "wolf"), r.take(me, "sword"), r.give(me, "maul")', ["character"])
    declared, plugin = verb(*body)
    things = npc("wolf"), entry("weapons", "maul", skill="blade", damage="very_lethal"), declared
    found = []
    for act in ("summon wolf; take sword from self; give maul to self", "deed(self)"):
        needs = ["summons", "gear"] if act == "deed(self)" else []
        table = scene(*things, plugin=plugin, needs=needs, act=f"on fight start: {act}")
        table.seat("A", powers=("act",)).seat("B")
        found.append(dplus.simulate(table, Fight("A", "B"), 300, 1, 1))
    assert found[0].summons and found[0].to_json() == found[1].to_json()
