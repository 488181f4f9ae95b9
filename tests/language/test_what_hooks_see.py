"""A hook can see all that an effect sees."""

from dataclasses import fields
from typing import get_args

import pytest

import dplus
from dplus import Attack, Cast, Check, Use
from dplus.effects import tree
from dplus.effects.host import Situation, Subject
from dplus.rules.hooks import HOOKS
from tests.odds.writing import entry, npc

THINGS = (
    entry("fields", "weight", sections=["items", "weapons"], default=1),
    entry("fields", "size", sections=["npcs"], default=2),
    entry("fields", "colour", sections=["npcs", "weapons"], default="grey"),
    entry("weapons", "axe", skill="blade", damage="lethal", weight=3, colour="red"),
    entry("items", "wand", uses=3, weight=2, effect="gain notes"),
    entry("conditions", "marked"),
    entry("conditions", "charmed", changes_side=True),
    entry("powers", "claws", grants={"weapons": ["bow"], "tags": ["beast"]}),
    entry("spells", "spark", school="fire", tier=2, opposed_by="dodge", effect="gain notes"),
    npc("ogre", size=5, colour="green"),
)
# A node of the language, a number that has it, and the same from a hook, with its value.
NUMBERS = [
    (
        tree.Field,
        "self.life + self.will + self.mental + self.dodge",
        "me.life + me.will + me.characteristic('mental') + me.skill('dodge')",
        39,
    ),
    (tree.Field, "self.wand", "me.uses_left('wand')", 2),
    (tree.Detail, "self.size * 10 + target.size", "me.detail('size') * 10 + foe.field('size')", 25),
    (tree.Detail, "weapon.weight", "roll.weapon.field('weight')", 3),
    (tree.Total, "total(self.weight)", "me.total('weight')", 6),
    (tree.Count, "count(allies)", "len(me.allies)", 2),
    (tree.Count, "count(enemies)", "len(me.enemies)", 1),
    (tree.Count, "count(everyone)", "len(me.everyone)", 4),
    (
        tree.Test,
        "count(enemies has marked from self)",
        "sum(it.source_of('marked') is me for it in me.enemies)",
        1,
    ),
    (tree.Test, "count(everyone has beast)", "sum('beast' in it.tags for it in me.everyone)", 1),
    (tree.Same, "count(enemies is target)", "sum(it is foe for it in me.enemies)", 1),
    (tree.Option, "rules.spell_will_per_tier * 0 + 4", "rules['spell_will_per_tier'] * 0 + 4", 4),
]
# Where a hook finds each fact of an effect's situation: in a record, or as its own argument.
FACTS = {
    "owner": "Roll.who",
    "target": "Roll.target",
    "margin": "Damage.margin after_attack.shortfall",
    "roll": "Roll.kind",
    "skill": "Roll.skill",
    "characteristic": "Roll.characteristic Damage.characteristic",
    "weapon": "Roll.weapon Damage.weapon",
    "spell": "Roll.spell Damage.spell",
    "damage": "Damage.damage_class Damage.tags",
    "amount": "settle_damage.amount",
    "incoming": "Roll.incoming",
    "outcome": "Damage.outcome Verdict.outcome",
    "natural": "Rolled.natural",
    # On `change`, which is no hook: the line hands it to a plugin's verb.
    "before": "",
    "watched": "Fighter.allies Fighter.enemies",
    "source": "Fighter.source_of",
}


def hook(code):
    return f"""@hookimpl
def roll_modifiers(roll, rules):
    me, foe = roll.who, roll.target
    if roll.kind == "attack":
        return [Modifier({code}, "seen")]
"""


def telling(code):
    return f"@hookimpl\ndef after_roll(roll, referee):\n    referee.note(repr(({code})))\n"


def notes(result):
    return [str(it.text) for it in result.steps if it.kind == "note"]


def melee(scene, *entries, **more):
    """A and C against B, and D whom A has charmed. E has fallen."""
    table = scene(
        *THINGS, *entries, mark="apply marked to target", charm="apply charmed to target", **more
    )
    table.seat("A", weapons=("axe",), items=("wand",), powers=("mark", "charm", "claws"))
    table.seat("B", profile="ogre").seat("C").seat("D").seat("E", life=0)
    table.sides = {"A": 1, "B": 2, "C": 1, "D": 2, "E": 1}
    for action in (Use("A", "mark", "B"), Use("A", "charm", "D"), Use("A", "wand")):
        table.perform(action)
    return table


def test_nothing_of_the_language_is_left_out():
    # A `let` is a Python variable, a call is Python's, and a `Reading` is one of the facts.
    readers = {*get_args(tree.Read), *get_args(tree.Question)}
    readers -= {tree.Variable, tree.Reading, tree.Compare, tree.Passes, tree.Beats}
    assert readers == {it[0] for it in NUMBERS}
    assert {it.name for it in fields(Situation)} == set(FACTS)
    for owner, name in (it.split(".") for places in FACTS.values() for it in places.split()):
        assert name in (HOOKS[owner].arguments if owner in HOOKS else dir(getattr(dplus, owner)))
    assert {it for it in vars(Subject) if it[0] != "_"} <= set(dir(dplus.Fighter))


@pytest.mark.parametrize(("_node", "number", "code", "value"), NUMBERS)
def test_a_hook_reads_what_an_effect_reads(scene, _node, number, code, value):
    effect = entry("effects", "seen", effect=f"on roll if roll is attack: add {number}")
    tables = melee(scene, effect), melee(scene, plugin=hook(code), needs=["sides", "sources"])
    action = Attack("A", "B", modifier=-value)
    plain = dplus.odds_of(melee(scene), Attack("A", "B")).chances
    assert [dplus.odds_of(it, action).chances for it in tables] == [plain, plain]
    for table in tables:
        roll = next(it for it in table.perform(action, [2, 7]).steps if it.kind == "roll")
        assert str(roll.text).endswith(": 4")


def test_sides_count_the_turned_and_the_fallen(scene):
    code = (
        "[(it.name, it.side) for it in roll.who.everyone], roll.who.is_enemy_of(roll.target), "
        "roll.who.is_ally_of(roll.target)"
    )
    table = melee(scene, plugin=telling(code), needs=["sides"])
    told = notes(table.perform(Attack("A", "E"), [2]))
    assert told == ["([('A', 1), ('B', 2), ('C', 1), ('D', 1)], False, True)"]


def test_what_they_hold_and_fields_of_any_type(scene):
    code = (
        "(me := roll.who).weapons, me.powers, me.traits, me.weapon.field('colour') == 'red', "
        "me.field('colour') == 'grey', roll.target.field('colour') == 'green'"
    )
    table = melee(scene, plugin=telling(code))
    told = notes(table.perform(Attack("A", "B", undefended=True), [2]))
    assert told == ["(('axe', 'bow'), ('mark', 'charm', 'claws'), (), True, True, True)"]


def test_a_defence_knows_what_it_faces_even_if_a_plugin_built_it(scene):
    plugin = telling("[it and it.id for it in (roll.incoming, roll.incoming_spell)]")
    plugin += '@hookimpl\ndef choose_defence(target):\n    return Roll("defence", target, "mental")'
    table = melee(scene, plugin=plugin)
    assert notes(table.perform(Attack("A", "B"), [2, 7])) == ["[None, None]", "['axe', None]"]
    assert notes(table.perform(Cast("A", "spark", "B"), [2, 7]))[1] == "[None, 'spark']"


def test_a_summoner_is_known(scene):
    plugin = telling("roll.who.summoner")
    table = scene(npc("wolf"), plugin=plugin, needs=["sides"], call="summon wolf")
    table.seat("A", powers=("call",)).perform(Use("A", "call"))
    assert notes(table.perform(Check("wolf", "physique", 3), [3])) == ["<Fighter A>"]


def test_a_miss_tells_how_far_it_fell_short_and_the_odds_count_it(scene):
    plugin = """@hookimpl
def after_attack(attack, verdict, shortfall, referee):
    assert verdict.margin >= 0
    referee.damage(attack.who, shortfall)
"""
    by_effect = scene(entry("effects", "strain", effect="on miss: damage self margin"))
    one, other = (it.seat("A").seat("B") for it in (by_effect, scene(plugin=plugin)))
    odds = [dplus.odds_of(it, Attack("A", "B")).life_lost for it in (one, other)]
    assert odds[0] == odds[1] and len(odds[0]["A"]) > 5
    other.play(Attack("A", "B"), 2, 7)
    assert other.lives() == [15, 20]


def test_a_plugin_that_needs_nothing_seats_nobody_else(scene):
    table = scene(plugin=hook("1")).seat("A", kind="pc").seat("B", kind="pc")
    assert [it.name for it in table.prepare(Check("A", "blade", 5))[1]] == ["A"]


def test_a_campaign_seats_the_others_and_keeps_sources(write_pack, cli, tmp_path):
    plugin = """from dplus import *
@hookimpl
def roll_modifiers(roll):
    by = roll.who.source_of("marked")
    return [Modifier(10 * len(roll.who.allies) + (by in roll.who.enemies), "seen")]
"""
    body = 'needs = ["sides", "sources"]\n' + entry("conditions", "marked") + npc("wolf")
    cli("pack", "install", write_pack("packs", body, files={"plugin.py": plugin}), "--trust")
    path = tmp_path / "saga.dplus"
    dplus.Campaign.create(path, "packs").perform(dplus.Spawn("4 wolves"))

    def run(*words):
        done = cli(*words, "--campaign", path, "--json")
        assert done.status == 0, done.err
        return done.json

    run("combat", "start", "wolf 1", "wolf 2", "wolf 3", "--against", "wolf 4")
    run("condition", "apply", "wolf 1", "marked", "--source", "wolf 4")
    assert run("check", "wolf 1", "physique", "--dice", "3")["total"] == 24
    assert run("odds", "check", "wolf 1", "physique")["mean"] == 24.5
