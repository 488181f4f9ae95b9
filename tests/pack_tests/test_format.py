"""Mistakes in a test file, each reported at its line."""

import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import dplus.rules
from dplus.authoring.testing.actions import ACTIONS
from dplus.authoring.testing.models import EXPECTATIONS, FileModel
from dplus.rules.actions.base import Action

ROLL = 'roll = "1d6"\ndice = [3]\n'
CHECK = '\ncheck = { who = "marine", skill = "dodge", vs = 5 }\ndice = [3]\nexpect.total = 5\n'


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (ROLL + "expcet = { total = 3 }", "5: Unknown key “expcet”. Did you mean expect?"),
        (ROLL + "expect = { totl = 3 }", "5: Unknown key “totl”. Did you mean total?"),
        (ROLL + "expect = { damage = 3 }", "5: Unknown key “damage”"),
        (ROLL + "expect = { total = true }", "5: Expected a whole number"),
        (ROLL + "expect = 3", "5: Expected a table"),
        (ROLL, "1: This test ends without expecting anything"),
        (ROLL + "expect = {}", "5: This cannot be empty"),
        (ROLL + "after.marine = {}", "5: This cannot be empty"),
        (ROLL + "after.marine = { lief = 1 }", "5: Unknown key “lief”. Did you mean life?"),
        (ROLL + "after.marine = { life = 5 }", "5: marine is not in this test"),
        (ROLL + 'expect.total = 3\n[[test.then]]\nroll = "1"', "6: This test ends without"),
        (ROLL + 'draw = "plunder"\nsays = "x"', "5: There is already an action here"),
        (ROLL + 'odds = { 3 = "1/6" }', "4: dice cannot go with odds"),
        (ROLL + 'refused = "x"\nexpect.total = 3', "6: expect cannot go with refused"),
        (ROLL + "refused = true", "5: Expected a text"),
        ("expect.total = 3", "1: There is no action here"),
        ('atack = { who = "marine" }', "3: Unknown key “atack”. Did you mean attack?"),
        ('attack = { who = "marine" }', "3: target is required"),
        ('attack = { who = "a", target = "b", wepon = "c" }', "3: Unknown key “wepon”"),
        ('roll = "1d6"\nodds = { 3 = "often" }', "4: Expected a chance"),
        ('characters.marine.powers = "sea_leg"' + CHECK, "3: There is no power “sea_leg”"),
        ('characters.marine.like = "dekhand"' + CHECK, "3: There is no character, NPC"),
        ('characters.marin.powers = "sea_legs"' + CHECK, "3: No action names marin"),
        ("characters.marine.life = 6" + CHECK, "3: 6 is too high. Use 5 or less."),
        ("characters.marine = { life = 1, life_lost = 4 }" + CHECK, "3: Give what is left or"),
        ('characters.marine.conditions.shaken = "a bit"' + CHECK, "3: Expected true or a dur"),
        ('universe = "core"' + CHECK, "3: A universe’s tests are played in that universe"),
        ('ruleset = "clasic"' + CHECK, "Did you mean classic?"),
        ("options.no_such_thing = 1" + CHECK, "no_such_thing"),
        ("roll = ", "3: "),
    ],
)
def test_a_mistake_is_reported(faults, body, fault):
    assert any(fault in found for found in faults(body)), faults(body)


def test_every_action_of_the_engine_can_be_tested():
    for module in pkgutil.walk_packages(dplus.rules.__path__, "dplus.rules."):
        import_module(module.name)

    def descendants(kind):
        return {it for child in kind.__subclasses__() for it in (child, *descendants(child))}

    actions = {
        it
        for it in descendants(Action)
        if it.__module__.startswith(("dplus.rules.actions", "dplus.rules.actions.gm"))
        and not it.__abstractmethods__
        and not it.__name__.startswith("_")
    }
    assert actions - set(ACTIONS.values()) == set()


def test_the_schema_describes_every_key():
    schema = FileModel.model_json_schema()
    undescribed = [
        f"{name}.{key}"
        for name, model in {"file": schema, **schema["$defs"]}.items()
        for key, field in model.get("properties", {}).items()
        if not field.get("description")
    ]
    assert undescribed == []
    assert "damage" in schema["$defs"]["AttackResult"]["properties"]


@pytest.mark.parametrize("key", ACTIONS)
def test_the_manual_lists_every_key_of_an_action(key):
    page = (Path(__file__).parents[2] / "docs" / "pack-tests.md").read_text(encoding="utf-8")
    row = next((line for line in page.splitlines() if line.startswith(f"| `{key}` |")), None)
    assert row, f"Add a row for {key} to docs/pack-tests.md."
    step = FileModel.model_fields["test"].annotation.__args__[0]
    arguments = step.model_fields[key].annotation.model_fields
    words = [field.alias or name for name, field in arguments.items() if name != "react"]
    assert [it for it in (*words, *EXPECTATIONS[key].model_fields) if f"`{it}`" not in row] == []
