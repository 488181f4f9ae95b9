"""Any house rule goes with any universe and any other, or is refused with the reason."""

import ast
from dataclasses import replace
from itertools import combinations

import pytest

import dplus
from dplus.packs.library.library import Library
from dplus.packs.library.listing import find_pack
from dplus.packs.sources.folders import bundled_roots, read_folder
from dplus.rules.creation.checking import creation_status
from dplus.rules.roster import ready_made

FOLDERS = {
    path.parent.name: path.parent for root in bundled_roots() for path in root.glob("*/pack.toml")
}
_LIBRARY = Library.pinned(read_folder(folder, "bundled") for folder in FOLDERS.values())
PACKS = [find_pack(id, _LIBRARY) for id in sorted(FOLDERS)]
HOUSE_RULES = [pack for pack in PACKS if pack.kind == "house_rule"]
GAMES = [(pack.id, it) for pack in PACKS if pack.kind == "universe" for it in pack.rulesets]
D6S = {"physique": 6, "social": 6, "mental": 6}


def allowed_in(ruleset):
    return [pack.id for pack in HOUSE_RULES if ruleset in pack.rulesets]


def brawl(game, seed=0):
    """Every NPC of the universe, and two who carry all that the house rules bring."""
    own = {pack.id for pack in game.content.house_rules}
    powers = tuple(id for id, power in game.content.powers.items() if power.source.pack in own)
    extras = [
        replace(game.blank_character(name), characteristics=D6S, powers=powers, tags=("mook",))
        for name in ("Left", "Right")
    ]
    names = ["Left", "Right", *game.content.npcs]
    fight = dplus.Fight(tuple(names[::2]), tuple(names[1::2]), rounds=5)
    result = dplus.Roster(game, extras).perform(fight, dplus.RandomDice(seed))
    assert any(step.kind == "damage" for step in result.steps)


@pytest.mark.parametrize(("universe", "ruleset"), GAMES)
def test_each_one_plays_in_each_universe_or_says_why_not(universe, ruleset):
    for pack in HOUSE_RULES:
        if ruleset in pack.rulesets:
            brawl(dplus.load_game(universe, ruleset, house_rules=[pack.id]))
        else:
            with pytest.raises(dplus.DplusError, match=rf"(?s){pack.id}.*{ruleset}"):
                dplus.load_game(universe, ruleset, house_rules=[pack.id])


@pytest.mark.parametrize(("universe", "ruleset"), GAMES)
def test_all_play_together_in_either_order(universe, ruleset):
    for house_rules in (allowed_in(ruleset), allowed_in(ruleset)[::-1]):
        game = dplus.load_game(universe, ruleset, house_rules=house_rules)
        for seed in range(3):
            brawl(game, seed)


def test_any_two_play_together():
    for pair in combinations(allowed_in("v2"), 2):
        brawl(dplus.load_game("core", "v2", house_rules=pair))


@pytest.mark.parametrize(("universe", "ruleset"), GAMES)
def test_point_buy_keeps_what_a_universe_adds_to_creation(universe, ruleset):
    def plan(universe, *house_rules):
        game = dplus.load_game(universe, ruleset, house_rules=house_rules)
        return creation_status(game, game.blank_character("New")).plan

    usual, bought = plan(universe), plan(universe, "point_buy")
    added = {it.id for it in usual.budgets} - {it.id for it in plan("core").budgets}
    assert {it.id for it in bought.budgets} == {"skill_points", *added}
    assert [it.id for it in bought.choices] == [it.id for it in usual.choices]
    assert (12, 12, 12) in bought.dice


def test_the_rules_that_change_damage_stack(examples):
    house_rules = ["exploding_damage", "criticals", "hit_locations"]
    game = dplus.load_game("corsairs", house_rules=house_rules, packs=[examples / "corsairs"])
    # Brilliant (8, 6), against a dodge of 2. The D6 explodes (6, 1), and the head is hit (6).
    result = dplus.Roster(game).perform(dplus.Attack("deckhand", "marine"), [8, 6, 2, 6, 1, 6])
    buff_coat = 1
    assert result.damage == (6 + 1) * 2 * 2 - buff_coat


@pytest.mark.parametrize("pack", HOUSE_RULES, ids=lambda pack: pack.id)
def test_its_code_uses_only_public_names(pack):
    for node in ast.walk(ast.parse(pack.source.code.get("plugin.py", b""))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("dplus"):
            assert node.module == "dplus"
            assert {alias.name for alias in node.names} <= set(dplus.__all__)


@pytest.mark.parametrize(("universe", "ruleset"), GAMES)
def test_point_buy_pays_for_every_archetype(universe, ruleset):
    game = dplus.load_game(universe, ruleset, house_rules=["point_buy"])
    ids = game.content.archetypes
    assert [id for id in ids if not creation_status(game, ready_made(game, id)).legal] == []


class SnakeEyes(dplus.DiceSource):
    def roll(self, sides):
        return 1


@pytest.mark.parametrize("universe", [id for id, ruleset in GAMES if ruleset == "v2"])
def test_a_critical_failure_draws_on_the_universe_s_own_table(universe):
    game = dplus.load_game(universe, "v2", house_rules=["criticals"])
    people = [replace(game.blank_character(name), characteristics=D6S) for name in "AB"]
    result = dplus.Roster(game, people).perform(dplus.Attack("A", "B"), SnakeEyes())
    table = game.content.tables.get("fumble", game.content.tables["criticals_slips"])
    assert any(str(table.rows[0].text) in str(step.text) for step in result.steps)
