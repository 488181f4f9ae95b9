import pytest

from dplus import load_game
from dplus.packs.library.trust import grant_trust
from dplus.packs.sources.folders import read_folder

# All that an edition must answer but for its dice, which each test adds.
BASE = """
from dplus import *

@hookimpl
def creation_plan(rules):
    return CreationPlan(dice=((6, 8, 10),), skill_bonuses=(1, 2, 3))
@hookimpl
def derive_pools():
    return Pools(5, 5)
@hookimpl
def judge_life(life):
    return Health(max(life, 0), "ok" if life > 0 else "out")
@hookimpl
def recovery():
    return Recovery()
@hookimpl
def price_advance(character, id):
    bonus = character.skills.get(id, 0)
    return Advance("skill", id, bonus, bonus + 1, 2)
@hookimpl
def will_spending():
    return WillSpending(1, 1)
@hookimpl
def judge_opposition(actor, reactor):
    return "actor" if actor.total > reactor.total else "reactor"
"""
TWO_DICE = """
@hookimpl
def roll_formula(sides):
    return Formula("2d6", sides // 2 - 3)
@hookimpl
def throw_die(dice):
    return Throw(dice.total("2d6"))
@hookimpl
def judge_check(rolled, difficulty):
    lead = rolled.total - difficulty
    return "brilliant" if lead >= 3 else "success" if lead >= 0 else "failure"
"""
ADA = """format = 1
name = "Ada"
kind = "npc"
universe = "core"
ruleset = "duo"
characteristics = { physique = 6, social = 10, mental = "D8+1" }
skills = { persuasion = 1, perception = 2, brawl = 1 }
"""


class Desk:
    """Packs that a test writes, trusted, and the flags that offer them."""

    def __init__(self, write_pack, cli):
        self._write, self._cli, self.folders = write_pack, cli, {}

    def pack(self, id, body="", **files):
        named = {name.replace("_", "."): text for name, text in files.items()}
        self.folders[id] = self._write(id, body, files=named)
        grant_trust(read_folder(self.folders[id]))
        return self.folders[id]

    def edition(self, body='borrows = "v2"', dice=TWO_DICE, id="duo", **files):
        return self.pack(id, f'kind = "ruleset"\n{body}', plugin_py=BASE + dice, **files)

    def game(self, universe="core", ruleset="duo", **more):
        return load_game(universe, ruleset, packs=self.folders.values(), **more)

    def run(self, *words):
        return self._cli(*words, *(it for at in self.folders.values() for it in ("--pack", at)))

    def said(self, *words):
        """What a command that succeeds prints, with its spacing evened out."""
        run = self.run(*words)
        assert run.status == 0, run.err + run.out
        return " ".join(run.out.split())

    def problems(self, id):
        return self.run("pack", "check", self.folders[id], "--json").json["problems"]


@pytest.fixture
def desk(write_pack, cli):
    return Desk(write_pack, cli)


@pytest.fixture
def ada(tmp_path):
    (tmp_path / "ada.toml").write_text(ADA, encoding="utf-8")
    return tmp_path / "ada.toml"
