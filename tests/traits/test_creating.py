import io
import tomllib
from collections import Counter

import pytest

from dplus.rules.creation.checking import check_character
from dplus.rules.creation.random_characters import random_character

DICE = ("--name", "Ada", "--physique", 10, "--social", 8, "--mental", 6)
SCOUT = """
[archetypes.scout]
characteristics = { physique = 10, social = 8, mental = 6 }
traits = ["elf", "lucky"]
"""


@pytest.fixture
def new(cli, folk, tmp_path, monkeypatch):
    """Run `character new`, and give the run and the traits written. Answers make a terminal."""

    def run(*flags, answers=None, **pack):
        stdin = io.StringIO("".join(f"{answer}\n" for answer in answers or ()))
        stdin.isatty = lambda: answers is not None
        monkeypatch.setattr("sys.stdin", stdin)
        file = tmp_path / "ada.toml"
        done = cli("character", "new", file, "--pack", folk(**pack), *flags)
        return done, file.exists() and tomllib.loads(file.read_text("utf-8"))["traits"]

    return run


def test_flags_name_traits(new):
    done, traits = new(*DICE)
    assert (done.status, traits) == (1, False)
    assert "Species: pick 1 more" in done.err
    assert new(*DICE, "--trait", "Troll", "--trait", "tough")[1] == ["troll", "tough"]


def test_a_default_is_written_out(new):
    assert new(*DICE, swap=("pick = 1", 'pick = 1, default = "human"'))[1] == ["human"]


def test_a_flag_replaces_an_archetypes_species(new):
    assert new("--archetype", "scout", "--trait", "troll", more=SCOUT)[1] == ["lucky", "troll"]


def test_the_questions_ask_for_a_species_and_count_points(new):
    answers = ["orc", "elf", "rich", "tough", "frail", "?", "tough", "lucky", "", ""]
    done, traits = new(*DICE, answers=answers)
    assert traits == ["elf", "rich", "frail", "lucky"]
    said = " ".join(done.err.split())
    for words in (
        "Species (Human, Elf, Troll):",
        "5 used, out of 3",
        "Points (Advantages, Flaws): 2 left",
        "Tough cannot go with Frail.",
        "Veteran is only bought in play, for 4 XP.",
    ):
        assert words in said


@pytest.mark.parametrize("house_rules", [(), ("point_buy",)])
@pytest.mark.parametrize("ruleset", ["v2", "classic"])
def test_random_characters_are_legal_and_take_every_open_trait(play, ruleset, house_rules):
    game = play(ruleset=ruleset, house_rules=house_rules)
    characters = [random_character(game, seed) for seed in range(30)]
    assert [check_character(game, it) for it in characters] == [[]] * 30
    taken = Counter(id for it in characters for id in it.traits)
    assert set(taken) == set(game.content.traits) - {"veteran"}
    assert max(taken.values()) < 30
