from dataclasses import dataclass

import pytest

from dplus.campaign.campaign import Campaign
from dplus.campaign.registry import build_action
from dplus.packs.content import Setting
from dplus.packs.library.library import Library
from dplus.packs.library.trust import grant_trust
from dplus.rules.character_file.files import read_character_file
from tests.campaign import warband

EXTRAS = """extends = { corsairs = ">=1" }
[counters.coins]
start = 3
maximum = 10
[counters.shots]
start = 1
maximum = 1
reset = "fight"
[weapons.pistol]
skill = "flintlock"
damage = "lethal"
cost = { shots = 1 }
[items.tonic]
used_up = true
effect = "heal self 2"
[conditions.bleeding]
effect = "on turn start: damage self 1"
[conditions.fever]
effect = "on day: damage self 1"
"""


@dataclass
class Saga:
    """A campaign, played through the names and plain data of the JSON API."""

    campaign: Campaign

    def do(self, action, /, dice=(), **fields):
        return self.campaign.perform(build_action(action, fields), dice)

    def sheet(self, name):
        return self.campaign.view().to_json()["characters"][name]

    def life(self, name):
        return self.sheet(name)["life"]

    def open_fight(self, scores, dice=(), **fields):
        """Between those who are given a score, unless `who` names them."""
        fields.setdefault("who", [it for it in scores if it not in fields.get("against", ())])
        return self.do("start_combat", dice, initiative=scores, **fields)

    def notes(self, name):
        return self.sheet(name)["counters"].get("notes", 0)

    @property
    def fight(self):
        return self.campaign.view().to_json()["encounter"]

    @property
    def documents(self):
        with self.campaign.database.reading() as tables:
            return tables.documents()


@pytest.fixture
def library(examples, write_pack):
    return Library([examples / "corsairs", write_pack("harbour", EXTRAS)])


@pytest.fixture
def character_data(examples):
    return lambda name: read_character_file(examples / f"characters/{name}.toml").document.data


@pytest.fixture
def start(tmp_path, library, character_data):
    def make(ruleset, *cast, file="saga.dplus", **options):
        setting = Setting("harbour", ruleset, options=options)
        saga = Saga(Campaign.create(tmp_path / file, setting, library))
        for name in cast:
            saga.do("add_character", character=character_data(name))
        return saga

    return make


@pytest.fixture
def saga(start):
    """v2. Anne: D10/D8/D6, 7 life, 4 will, cutlass +6, dodge +4 (+1 from a power).

    Jean: D8/D6/D10, 5 life, 2 will, brawl +4, dodge +2, a pin that deals 1D4.
    """
    return start("v2", "anne", "jean")


@pytest.fixture
def classic(start):
    """Pédro: D10/D8/D6, 40 life, 12 will. Rufus: D8/D6/D10, 32 life, 20 will."""
    return start("classic", "pedro", "rufus")


@pytest.fixture
def band(tmp_path, write_pack, monkeypatch):
    """A v2 campaign of `warband`, also the command line's. A keyword is a hero, with powers."""

    def make(ruleset="v2", **heroes):
        library = Library([write_pack("warband", warband.PACK)])
        setting = Setting("warband", ruleset)
        saga = Saga(Campaign.create(tmp_path / "band.dplus", setting, library))
        monkeypatch.setenv("DPLUS_CAMPAIGN", str(saga.campaign.path))
        for name, powers in heroes.items():
            saga.do("add_character", **warband.hero(name, *powers.split()))
        return saga

    return make


@pytest.fixture
def named(saga, monkeypatch, tmp_path):
    """The v2 campaign, as the command line's own."""
    monkeypatch.setenv("DPLUS_CAMPAIGN", str(saga.campaign.path))
    monkeypatch.chdir(tmp_path)
    return saga


@pytest.fixture
def house_rule(write_pack):
    """A trusted house rule with that code, and a library that has it."""

    def make(id, code, body=""):
        plugin = {"plugin.py": f"from dplus import *\n{code}"}
        library = Library([write_pack(id, f'kind = "house_rule"\n{body}', files=plugin)])
        grant_trust(library.versions(id)[0])
        return library

    return make
