import shlex

import pytest


@pytest.fixture
def ask(cli, examples, monkeypatch):
    """Run a command line among the example characters, on a terminal of 80 columns."""
    monkeypatch.chdir(examples / "characters")
    monkeypatch.setenv("COLUMNS", "80")
    return lambda line, *more: cli(*shlex.split(line), *more)


@pytest.fixture
def universe(write_pack):
    """A universe with a lethal sword, a lethal bow, and whatever else is given."""
    base = """
[skills.fencing]
characteristic = "physique"
tags = ["melee"]
[skills.archery]
characteristic = "physique"
tags = ["ranged"]
[schools.magic]
characteristic = "mental"
[weapons.bow]
skill = "archery"
damage = "lethal"
[weapons.sword]
skill = "fencing"
damage = "lethal"
"""
    return lambda body="", **files: write_pack("arena", base + body, **files)
