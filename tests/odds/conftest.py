from itertools import count

import pytest

from dplus.packs.library.trust import grant_trust
from dplus.packs.sources.folders import read_folder
from dplus.rules.character_file.files import read_character_file
from dplus.rules.game import load_game
from dplus.rules.roster import Roster


@pytest.fixture
def crew(examples):
    """The example characters, in a game of the example packs."""

    def seat(ruleset, universe="corsairs", **options):
        folders = [examples / "corsairs", examples / "corsairs_grim"]
        grant_trust(read_folder(folders[1]))
        game = load_game(universe, ruleset, packs=folders, options=options)
        files = map(read_character_file, sorted((examples / "characters").iterdir()))
        return Roster(game, [file.resolve(game.content)[0] for file in files])

    return seat


@pytest.fixture
def arena(write_pack):
    """A roster for a universe written on the spot, with its plugin trusted."""
    numbers = count()

    def seat(body, ruleset="classic", plugin=None, **options):
        id = f"arena{next(numbers)}"
        files = {"plugin.py": "from dplus import *\n" + plugin} if plugin else {}
        folder = write_pack(id, body, files=files)
        grant_trust(read_folder(folder))
        return Roster(load_game(id, ruleset, packs=[folder], options=options))

    return seat
