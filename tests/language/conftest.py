from dataclasses import replace

import pytest

import dplus
from dplus.packs.library.trust import grant_trust
from dplus.packs.sources.folders import read_folder
from dplus.rules.character.character import Role
from tests.odds.writing import entry

BASE = (
    entry("skills", "blade", characteristic="physique")
    + entry("schools", "fire", characteristic="mental")
    + entry("weapons", "sword", skill="blade", damage="lethal")
    + entry("weapons", "bow", skill="blade", damage="lethal", tags=["ranged"])
    + entry("counters", "notes")
    + entry("counters", "luck", maximum=2)
    + entry("conditions", "stunned", prevents=["action"])
)


class Scene(dplus.Roster):
    """Everyone rolls D8+2 for anything, has 20 life and 9 will, and holds a sword: 1D6 in v2."""

    def seat(self, name, side=0, *, kind="npc", life=20, weapons=("sword",), **fields):
        self.add(
            replace(
                self.game.blank_character(name),
                kind=kind,
                characteristics={"physique": 8, "social": 8, "mental": 8},
                skills={"blade": 2, "dodge": 2, "fire": 2},
                life=life,
                will=9,
                weapons=weapons,
                **fields,
            )
        )
        self.roles[name] = Role(side, len(self.roles))
        return self

    def play(self, action, *faces):
        """Sides are put back for each action, as a tracker does."""
        for name, who in self.characters.items():
            self.characters[name] = replace(who, role=self.roles.get(name, Role()))
        return self.perform(action, faces)

    def __getitem__(self, name):
        return dplus.overview(self.game, self.characters[name])

    def lives(self):
        return [self[name]["life"] for name in self.characters]

    def notes(self, name):
        return dict(self.characters[name].state.counters).get("notes", 0)

    def bears(self, name):
        return [it.id for it in self.characters[name].state.conditions]


@pytest.fixture
def scene(write_pack):
    """A table in a small universe, with more entries, and a power for each keyword."""

    def make(*entries, ruleset="v2", plugin=None, needs=(), **powers):
        more = (entry("powers", id, effect=effect) for id, effect in powers.items())
        files = {"plugin.py": f"from dplus import *\n{plugin}"} if plugin else {}
        body = f"needs = {list(needs)}\n" + BASE + "".join((*entries, *more))
        folder = write_pack("scene", body, files=files)
        if plugin:
            grant_trust(read_folder(folder))
        else:
            (folder / "plugin.py").unlink(missing_ok=True)
        table = Scene(dplus.load_game("scene", ruleset, packs=[folder]))
        table.roles = {}
        return table

    return make
