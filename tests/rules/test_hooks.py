import pytest

import dplus
from dplus import Attack, Check, DplusError, Fight, PluginError, Use
from dplus.packs.library.trust import grant_trust
from dplus.packs.sources.folders import read_folder
from dplus.rules import hooks
from dplus.rules.hooks import HOOKS

SABRE = {"skills": {"cutlass": 2, "dodge": 2}, "weapons": ("cutlass",)}
HIT = Attack("deckhand", "marine")


def test_every_hook_has_its_answer_checked(examples):
    game = dplus.load_game("corsairs", packs=[examples / "corsairs"])
    checked = {name for name, hook in HOOKS.items() if not hook.answer.accepts(object())}
    assert set(vars(game.plugins.hook)) == checked


@pytest.mark.parametrize(("last_die", "damage"), [(6, 6), (5, 4)])
def test_a_wrapper_rolls_after_the_damage_and_is_named_for_it(table, last_die, damage):
    result = table(universe="corsairs_grim").perform(HIT, [7, 2, 5, last_die])
    part = next(step for step in result.steps if step.kind == "damage").parts[1]
    assert (result.damage, part.value, part.dice[0].face) == (damage, damage - 4, last_die)
    assert (part.source.pack, part.source.hook) == ("corsairs_grim", "roll_damage")


def test_roll_damage_comes_before_effects_and_skips_plain_amounts(table):
    plugin = "@hookimpl\ndef roll_damage(dice): return dice.total('2d8')"
    crew = table(plugin=plugin, toml='[powers.zap]\ntier = 1\neffect = "damage self 1"')
    assert crew.perform(HIT, [7, 2, 8, 8]).damage == 15
    crew.seat("Ann", powers=("zap",)).perform(Use("Ann", "zap"), [])
    assert crew["Ann"]["life"] == 4


def test_the_later_house_rule_wins_and_games_share_nothing(write_pack, examples):
    folders = [examples / "corsairs"]
    for id, amount in (("aaa", 11), ("zzz", 21)):
        code = f"from dplus import hookimpl\n@hookimpl\ndef roll_damage(): return {amount}"
        folders.append(write_pack(id, 'kind = "house_rule"', files={"plugin.py": code}))
        grant_trust(read_folder(folders[-1]))
    games = [
        dplus.load_game("corsairs", house_rules=order, packs=folders)
        for order in (["aaa", "zzz"], ["zzz", "aaa"], [])
    ]
    dice = [[7, 2], [7, 2], [7, 2, 5]]
    assert [
        dplus.Roster(game).perform(HIT, faces).damage
        for game, faces in zip(games, dice, strict=True)
    ] == [20, 10, 4]


def test_untrusted_code_is_never_run_and_changed_code_needs_trust_again(write_pack, tmp_path):
    witness = tmp_path / "ran"
    folder = write_pack("sly", files={"plugin.py": f"open({str(witness)!r}, 'w').close()"})
    with pytest.raises(DplusError, match="dplus pack trust"):
        dplus.load_game("sly", packs=[folder])
    assert not witness.exists()
    grant_trust(read_folder(folder))
    dplus.load_game("sly", packs=[folder])
    assert witness.exists()
    (folder / "helper.py").write_text("")
    with pytest.raises(DplusError, match="not trusted"):
        dplus.load_game("sly", packs=[folder])


def test_a_broken_plugin_that_the_game_does_not_name_is_not_loaded(write_pack, examples):
    broken = write_pack("broken", 'kind = "house_rule"', files={"plugin.py": "1 / 0"})
    grant_trust(read_folder(broken))
    game = dplus.load_game("corsairs", packs=[examples / "corsairs", broken])
    assert dplus.Roster(game).perform(HIT, [7, 2, 5]).damage == 4


@pytest.mark.parametrize(
    ("plugin", "complaint"),
    [
        ("\n1 / 0", r"plugin.py:3: Loading it raised ZeroDivisionError"),
        ("def (", r"plugin.py:2: Loading it raised SyntaxError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("@hookimpl\ndef roll_damge(): pass", "no hook roll_damge. Did you mean roll_damage"),
        ("def roll_damage(): pass", "Put @hookimpl above it"),
        ("@hookimpl\ndef roll_damage(dise): pass", "no argument dise. Did you mean dice"),
        ("@hookimpl\ndef roll_damage(dice=None): pass", "no default"),
        ("@hookimpl\ndef roll_damage(): yield", "go together"),
        ("@hookimpl(tryfirst=True)\ndef roll_damage(): pass", "fixes the order"),
        (
            "@hookimpl\ndef roll_damage():\n  return {}['a']",
            "plugin.py:4: The hook roll_damage raised KeyError",
        ),
        (
            "@hookimpl\ndef roll_damage(): return '4'",
            "roll_damage returned '4', but must return int",
        ),
        ("@hookimpl\ndef roll_damage(): return True", "must return int"),
        ("@hookimpl\ndef roll_damage(dice): return dice.total('1dx')", "roll_damage raised"),
        ("@hookimpl\ndef roll_damage(dice): return dice.roll(0)", "roll_damage raised"),
        ("@hookimpl(wrapper=True)\ndef roll_damage(): yield", "returned None, but must return int"),
        ("@hookimpl(wrapper=True)\ndef roll_damage(): yield; yield", "must yield once"),
        ("@hookimpl\ndef roll_modifiers(): return [1]", r"must return list\[Modifier\]"),
        (
            "@hookimpl\ndef after_roll(roll, referee): referee.apply(roll.who, 'shakn')",
            "Did you mean shaken",
        ),
        (
            "@hookimpl\ndef settle_damage(damage, referee): referee.damage(damage.target, 1)",
            "set each other off without end",
        ),
        ("@hookimpl\ndef effect_verbs(): return {'shove': print}", "not declared"),
    ],
)
def test_a_plugin_that_fails_is_named(table, plugin, complaint):
    with pytest.raises(PluginError, match=f"(?s)plugin of extra failed.*{complaint}"):
        table(plugin=plugin).perform(HIT, [7, 2, 5])


def test_a_wrapper_is_not_blamed_for_the_plugin_inside_it(table):
    crew = table(universe="corsairs_grim", plugin="@hookimpl\ndef roll_damage(): return 1 / 0")
    with pytest.raises(PluginError, match="plugin of extra failed"):
        crew.perform(HIT, [7, 2])


def test_a_failing_plugin_changes_nothing(table):
    crew = table(plugin="@hookimpl\ndef after_attack(): 1 / 0").seat("Ann", **SABRE).seat("Bo")
    with pytest.raises(PluginError):
        crew.perform(Attack("Ann", "Bo", will=1), [7, 7, 2, 5])
    assert (crew["Ann"]["will"], crew["Bo"]["life"]) == (5, 5)


def test_a_modifier_is_put_down_to_its_hook(table):
    crew = table(plugin="@hookimpl\ndef roll_modifiers(dice): return [Modifier(dice.roll(4))]")
    result = crew.perform(Check("marine", "physique", 7), [4, 3])
    part = result.steps[0].parts[-1]
    assert (result.total, str(part.label), str(part.source)) == (7, "extra", "extra/plugin.py:2")


CARDS = """
@hookimpl
def order_initiative(fighters, dice, referee):
    deck = list(range(1, 53))
    hands = {fighter: deck.pop(dice.roll(len(deck)) - 1) for fighter in fighters}
    referee.note("The cards are dealt.")
    return [[fighter] for fighter in sorted(hands, key=hands.get, reverse=True)]
"""


def test_initiative_by_cards_replaces_the_dice(table):
    crew = table(plugin=CARDS).seat("Ann", **SABRE).seat("Bo", **SABRE)
    # Both take the 30th card of what is left, so Bo holds the 31 and strikes first.
    assert crew.perform(Fight("Ann", "Bo"), [30, 30, 7, 2, 5]).ending == "second"


def test_an_order_that_loses_a_fighter_is_refused(table):
    crew = table(plugin="@hookimpl\ndef order_initiative(fighters): return [fighters[:1]]")
    with pytest.raises(PluginError, match="extra must place each fighter once"):
        crew.perform(Fight("deckhand", "marine"))


def test_a_pack_can_replace_rolls_defence_and_death(table):
    plugin = """
@hookimpl
def throw_die(dice): return Throw(dice.roll(20))
@hookimpl
def choose_defence(target): return 10 + target.skill("dodge")
@hookimpl
def judge_life(life): return Health(life, "ok" if life > 2 else "dead")
"""
    crew = table(plugin=plugin).seat("Ann", **SABRE).seat("Bo", **SABRE)
    assert not crew.perform(Attack("Ann", "Bo"), [9]).hit
    assert crew.perform(Attack("Ann", "Bo"), [10, 3]).hit
    assert crew["Bo"]["status"] == "dead"


VERBS = """
[verbs.bleed]
parameters = ["character", "number"]
[verbs.wounds]
parameters = ["character"]
returns = "number"
[powers.leech]
tier = 1
effect = "bleed(target, wounds(self))"
"""


def test_a_plugin_adds_verbs_and_functions(table):
    plugin = """
def bleed(referee, who, amount): referee.damage(who, amount)
@hookimpl
def effect_verbs(): return {"bleed": bleed, "wounds": lambda referee, who: who.max_life - who.life}
"""
    crew = table(toml=VERBS, plugin=plugin).seat("Ann", lost=3, powers=("leech",)).seat("Bo")
    crew.perform(Use("Ann", "leech", "Bo"), [])
    assert crew["Bo"]["life"] == 2


def test_a_verb_with_no_code_is_refused(table):
    with pytest.raises(PluginError, match="bleed has no code"):
        table(toml=VERBS)


@pytest.mark.parametrize("wrapper", [False, True])
def test_answers_are_listed_in_the_order_of_the_packs_with_or_without_a_wrapper(
    write_pack, examples, wrapper
):
    folders = [examples / "corsairs"]
    for id in ("aaa", "zzz"):
        code = f"from dplus import hookimpl\n@hookimpl\ndef validate_character(): return ['{id}']"
        if wrapper and id == "aaa":
            code += "\n@hookimpl(wrapper=True, specname='validate_character')"
            code += "\ndef around(): return (yield)"
        folders.append(write_pack(id, 'kind = "house_rule"', files={"plugin.py": code}))
        grant_trust(read_folder(folders[-1]))
    game = dplus.load_game("corsairs", house_rules=["aaa", "zzz"], packs=folders)
    anyone = dplus.random_character(dplus.load_game("corsairs", packs=folders[:1]), 1)
    assert hooks.validate_character(game, character=anyone) == ["aaa", "zzz"]
