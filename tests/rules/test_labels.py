"""A plugin names its own part of a number."""

import pytest

import dplus
from dplus import Attack

HIDE = """
@hookimpl(wrapper=True)
def settle_damage(damage, referee):
    if damage.weapon:
        referee.label("thick hide")
        referee.damage(damage.source, 2)
    amount = yield
    return amount - 1
"""


def parts(result, kind):
    steps = (step for step in result.steps if step.kind == kind)
    return [[(part.value, str(part.label)) for part in step.parts] for step in steps]


def test_a_label_names_that_answer_and_not_one_given_meanwhile(table):
    at = table(plugin=HIDE).seat("A", weapons=("cutlass",), skills={"cutlass": 2}).seat("B")
    blow, recoil = parts(at.perform(Attack("A", "B"), [7, 2, 4]), "damage")
    assert blow[-1] == (-1, "thick hide")
    assert recoil[-1] == (-1, "extra")


@pytest.mark.parametrize(
    ("house_rule", "faces", "part"),
    [
        ("criticals", [8, 6, 2, 3], (3, "brilliant hit (×2)")),
        ("exploding_damage", [7, 2, 6, 1], (7, "Lethal (1d6!)")),
    ],
)
def test_house_rules_say_what_they_did_to_the_damage(examples, house_rule, faces, part):
    game = dplus.load_game("corsairs", house_rules=[house_rule], packs=[examples / "corsairs"])
    result = dplus.Roster(game).perform(Attack("deckhand", "deckhand"), faces)
    assert parts(result, "damage")[0][-1] == part


def test_a_showdown_names_its_die(cli):
    run = cli("fight", "gunslinger", "--against", "bandit", "--universe", "western", "--seed", 1)
    assert "Physique D10 [" in run.out.partition("Order:")[0]


@pytest.mark.parametrize("aside", ["referee.heal(damage.source, 1)", "game.pools(who.character)"])
def test_hooks_set_off_on_the_way_are_no_part_of_the_number(table, aside):
    plugin = f"""
@hookimpl
def roll_damage(damage, referee, game):
    who = damage.source
    {aside}
    return 3
"""
    at = table(plugin=plugin).seat("A", lost=2).seat("B")
    assert parts(at.perform(Attack("A", "B"), [5, 2]), "damage") == [[(3, "extra")]]


@pytest.mark.parametrize("method", ["label", "note"])
def test_what_is_no_text_is_put_down_to_the_plugin(table, method):
    plugin = f"@hookimpl\ndef roll_damage(referee):\n    referee.{method}(None)"
    with pytest.raises(dplus.PluginError, match="extra"):
        table(plugin=plugin).seat("A").seat("B").perform(Attack("A", "B"), [5, 2, 1])
