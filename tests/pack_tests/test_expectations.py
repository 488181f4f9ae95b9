"""Each kind of expectation passes when it is true, and fails when it is not."""

import pytest

CUT = 'attack = { who = "deckhand", target = "marine" }\ndice = [7, 2, 5]\n'
CONTENT = """
[conditions.asleep]
prevents = "action"
[items.doom]
effect = "damage target 9"
[counters.grog]
maximum = 3
[items.flask]
used_up = true
cost = { grog = 1 }
effect = "apply shaken to self for 2 rounds"
"""
DRINK = (
    'characters.a = { items = "flask", counters.grog = 2 }\nuse = { who = "a", what = "flask" }\n'
)
DODGES = """characters.marine.max_life = 50
attack = { who = "deckhand", target = "marine" }
dice = [2, 5]
[[test.then]]
attack = { who = "deckhand", target = "marine" }
dice = [2, 5]
"""
SEVEN = 'roll = "2d6"\n'
CHECK = 'check = { who = "deckhand", skill = "cutlass", vs = 7 }\n'
DUEL = 'characters.a.conditions = "asleep"\nduel = { who = "marine", other = "a" }\n'
SLAYER = """characters.a = { items = "doom", max_life = 50 }
duel = { who = "a", other = "deckhand", tactics.use = "harm" }
"""
RAISE = 'characters.a.xp = 3\nspend_xp = { who = "a", what = "helm" }\n'
LEGAL = "create = { characteristics = { physique = 10, social = 6 }, trades.life = 2 }\n"
ORDER = 'order = ["marine", "deckhand"]\ndice = [1, 2, 5, 5]\n'
VOLLEY = (
    'attack = { who = "marine", target = ["deckhand", "deckhand"] }\ndice = [2, 2, 6, 6, 1, 2]\n'
)


@pytest.mark.parametrize(
    ("action", "true", "false", "fault"),
    [
        (CUT, "expect.hit = true", "expect.hit = false", "Expected false, got true."),
        (CUT, "after.Marine.life = 1", "after.marine.life = 2", "Expected 2, got 1."),
        (CUT, "after.marine.life_lost = 4", "after.marine.life_lost = 0", "Expected 0, got 4."),
        (CUT, 'after.marine.status = "ok"', 'after.marine.status = "out"', 'got "ok".'),
        (CUT, "after.marine.skills.dodge = 2", "after.marine.skills.helm = 2", "got 0."),
        (
            CUT,
            "after.marine.characteristics.social = 6",
            'after.marine.characteristics.social = "D6+1"',
            'Expected "D6+1", got "D6".',
        ),
        (CUT, 'says = "buff coat"', 'says = "buff co"', "does not say “buff co”"),
        (CUT, "expect.hit = true", 'refused = "anything"', "Expected a refusal"),
        (DRINK, "after.a.counters.grog = 1", "after.a.counters.grog = 2", "Expected 2, got 1."),
        (DRINK, "after.a.items = []", 'after.a.items = "flask"', 'Expected ["flask"], got [].'),
        (DRINK, 'after.a.conditions = "shaken"', "after.a.conditions = []", 'got ["shaken"].'),
        (
            DRINK,
            'after.a.conditions.shaken = "2 rounds"',
            'after.a.conditions.shaken = "2 days"',
            'got "2 rounds".',
        ),
        (
            VOLLEY,
            'expect.targets = [{ damage = 3 }, { name = "deckhand 2", hit = false }]',
            "expect.targets = [{ damage = 3 }, { hit = true }]",
            "Expected true, got false.",
        ),
        (
            ORDER,
            'expect.order = ["deckhand", "marine"]',
            'expect.order = [["marine", "deckhand"]]',
            'got [["deckhand"], ["marine"]].',
        ),
        ('draw = "plunder"\ndice = 6\n', "expect.row = 6", 'expect.row = "1-3"', 'got "6".'),
        (
            'use = { who = "marine", what = "eel_body" }\n',
            'refused = "does not have"',
            'refused = "will"',
            "got “marine does not have",
        ),
        (SEVEN, 'odds.7 = "1/6"', 'odds.7 = "1/7"', "Expected 1/7, got 1/6."),
        (SEVEN, 'odds.7 = "17%"', 'odds.7 = "16%"', "Expected 16%, got 16.67%."),
        (SEVEN, "odds.7 = 0.167", "odds.7 = 0.2", "Expected 0.2, got 0.1667."),
        (SEVEN, "odds.13 = 0", "odds.12 = 0", "Expected 0, got 1/36."),
        (SEVEN, "odds.mean = 7", "odds.maen = 7", "Did you mean mean?"),
        # D8+2 reaches 7 on 5 to 8. An 8 and a 6 are brilliant; two 1s are critical.
        (CHECK, 'odds.succeeds = "1/2"', 'odds.success = "1/2"', "got 23/48."),
        (CHECK, 'odds.critical_failure = "1/64"', "odds.briliant = 0", "Did you mean brilliant?"),
        ('ruleset = "classic"\n' + CHECK, "odds.brilliant = 0", "odds.failure = 0", "Expected 0"),
        (SLAYER, "odds.first = 1", "odds.second = 1", "Expected 1, got 0"),
        (DUEL, "odds = { first = 1, second = 0 }", 'odds.first = "50%"', "got 100.00%."),
        (
            'hurt = { who = "marine", amount = "1d4" }\ndice = 3\n',
            "after.marine.life = 2",
            "expect.amount = 2",
            "got 3.",
        ),
        (
            "characters.a.life = 1\nrest.days = 2\n",
            "after.a.life = 3",
            "after.a.life = 1",
            "got 3.",
        ),
        (RAISE, "expect.advance.cost = 2", "after.a.xp = 3", "Expected 3, got 1."),
        (DODGES, 'says = "D10"', 'says = "dodge number 2"', "does not say"),
        ("in_fight = true\n" + DODGES, 'says = "dodge number 2"', 'says = "D10"', "does not say"),
        (LEGAL, "expect.legal = true", "expect.legal = false", "Expected false, got true."),
        (LEGAL, "expect.max_life = 7", "expect.max_life = 5", "Expected 5, got 7."),
        (LEGAL, 'expect.warning = "still spend"', "expect.warning = []", "Expected none, got"),
        ("create = {}\n", 'expect.error = "V1"', 'expect.error = "V7"', "the words “V7”"),
        ("create = {}\n", "expect.legal = false", "expect.legal = true", "cannot have D8, D8"),
    ],
)
def test_an_expectation_can_pass_and_fail(faults, action, true, false, fault):
    assert faults(action + true, CONTENT) == []
    assert any(fault in found for found in faults(action + false, CONTENT))


@pytest.mark.parametrize(
    ("dice", "fault"),
    [("[7]", "it rolls: D8, D10, D6."), ("[7, 2, 5, 5]", "Too many"), ("[9]", "cannot show 9")],
)
def test_wrong_dice_fail_and_are_never_an_expected_refusal(faults, dice, fault):
    attack = f'attack = {{ who = "deckhand", target = "marine" }}\ndice = {dice}\n'
    for expectation in ("expect.hit = true", 'refused = "die"'):
        (found,) = faults(attack + expectation)
        assert found.startswith("4: ")
        assert fault in found


def test_an_unexpected_refusal_fails_at_the_action(faults):
    (found,) = faults('use = { who = "marin", what = "x" }\nexpect.used = "x"')
    assert found == "3: There is no character, NPC or archetype “marin”. Did you mean marine?"


def test_a_list_of_editions_plays_the_test_in_each(report_of):
    report = report_of(
        'ruleset = ["v2", "classic"]\nstart_turn = "marine"\nafter.marine.max_life = 40'
    )
    assert [(it.ruleset, it.ok) for it in report.tests] == [("v2", False), ("classic", True)]


def test_options_and_house_rules_apply(faults):
    body = """house_rules = "wound_penalties"
options = { life_per_penalty = 1 }
characters.marine.life = 3
check = { who = "marine", skill = "dodge", vs = 5 }
dice = [4]
expect.total = 4
"""
    assert faults(body) == []
