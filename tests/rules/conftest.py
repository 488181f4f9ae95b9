from dataclasses import replace

import pytest

import dplus
from dplus.packs.library.trust import grant_trust
from dplus.packs.sources.folders import read_folder
from dplus.rules.character.state import ActiveCondition, State


@pytest.fixture
def table(examples, write_pack):
    """A roster in corsairs, under a house rule made of `toml` and `plugin` if they are given."""

    def make(ruleset="v2", *, toml=None, plugin=None, universe="corsairs", **options):
        packs, house_rules = [examples / "corsairs", examples / "corsairs_grim"], []
        if toml or plugin:
            files = {"plugin.py": f"from dplus import *\n{plugin}"} if plugin else {}
            body = f'kind = "house_rule"\nextends = {{ corsairs = ">=1" }}\n{toml or ""}'
            packs.append(write_pack("extra", body, files=files))
            house_rules.append("extra")
        for folder in packs:
            grant_trust(read_folder(folder))
        game = dplus.load_game(
            universe, ruleset, house_rules=house_rules, options=options, packs=packs
        )
        return Table(game)

    return make


class Table(dplus.Roster):
    def seat(self, name, physique=8, *, mental=6, lost=0, spent=0, conditions=(), **fields):
        """An NPC, so that no creation rule gets in the way."""
        borne = tuple(ActiveCondition(id) for id in conditions)
        character = replace(
            self.game.blank_character(name),
            kind="npc",
            characteristics={"physique": physique, "social": 6, "mental": mental},
            state=State(life_lost=lost, will_spent=spent, conditions=borne),
            **fields,
        )
        self.add(character)
        return self

    def __getitem__(self, name):
        return dplus.overview(self.game, self.characters[name])
