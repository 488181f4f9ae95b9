import pytest

from dplus.base.errors import PluginError
from dplus.odds import purity
from dplus.odds.action_odds import odds_of
from dplus.odds.duels import duel
from dplus.odds.purity_search import impure_hooks
from dplus.odds.simulation import simulate
from dplus.rules.actions.combat import Attack, Fight
from tests.odds.writing import TWO, entry

# The fixture adds one line before these, so each hook starts on line 5.
HEAD = "import itertools, random, time\ncalls, luck = itertools.count(), random.Random(1)\n\n"
IMPURE = {
    "roll_damage": "@hookimpl\ndef roll_damage():\n    return luck.randint(1, 6)",
    "roll_modifiers": "@hookimpl\ndef roll_modifiers():\n    return [Modifier(next(calls) % 3)]",
    "settle_damage": "@hookimpl\ndef settle_damage():\n    return time.perf_counter_ns() % 997",
    "throw_die": """@hookimpl(wrapper=True)
def throw_die(dice):
    if luck.random() < 0.5:
        dice.roll(4)
    return (yield)""",
    "after_attack": """@hookimpl
def after_attack(target, referee):
    if luck.random() < 0.3:
        referee.damage(target, 1)""",
}
QUESTIONS = {
    "odds": lambda roster: odds_of(roster, Attack("a", "b")),
    "duel": lambda roster: duel(roster, "a", "b"),
    "simulate": lambda roster: simulate(roster, Fight("a", "b"), 200, seed=1),
}


def assert_names(problems, hook, line=5):
    (problem,) = problems
    assert f"hook {hook} of arena0" in str(problem.message)
    assert (problem.file.endswith("arena0/plugin.py"), problem.line) == (True, line)


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("hook", IMPURE)
def test_questions_refuse_and_name_the_hook(arena, hook, question):
    with pytest.raises(PluginError) as refusal:
        QUESTIONS[question](arena(TWO, plugin=HEAD + IMPURE[hook]))
    assert_names(refusal.value.problems, hook)


@pytest.mark.parametrize("hook", IMPURE)
def test_enumeration_notices_what_the_first_look_missed(arena, monkeypatch, hook):
    monkeypatch.setattr(purity, "GLANCE", 0)
    with pytest.raises(PluginError) as refusal:
        duel(arena(TWO, plugin=HEAD + IMPURE[hook]), "a", "b")
    assert_names(refusal.value.problems, hook)


@pytest.mark.parametrize(
    ("hook", "answer"),
    [
        ("roll_damage", "luck.randint(1, 6)"),
        ("recovery", "Recovery(life=luck.randint(1, 6))"),
        ("derive_pools", "Pools(luck.randint(5, 9), 5)"),
        ("validate_character", "['No.'] * luck.randint(0, 1)"),
    ],
)
def test_a_whole_game_is_exercised(arena, hook, answer):
    plugin = f"{HEAD}@hookimpl\ndef {hook}():\n    return {answer}"
    assert_names(impure_hooks(arena(TWO, plugin=plugin).game), hook)


def test_a_verb_is_exercised_through_the_entry_that_calls_it(arena):
    pack = entry("verbs", "fortune", returns="number", sentence="some luck")
    pack += entry("items", "clover", effect="on roll: add fortune()")
    plugin = HEAD + "def fortune(referee):\n    return luck.randint(0, 3)\n"
    plugin += "@hookimpl\ndef effect_verbs():\n    return {'fortune': fortune}"
    assert_names(impure_hooks(arena(pack, plugin=plugin).game), "fortune")


def test_a_plugin_that_uses_its_dice_passes(crew):
    assert impure_hooks(crew("v2", "corsairs_grim").game) == []
