"""Bundled code runs against the data of the older release that a campaign has pinned."""

import tomllib
from dataclasses import replace

import pytest
import tomli_w

from dplus import Game, load_game
from dplus.packs.content import Setting
from dplus.packs.library.library import Library
from dplus.packs.loading import load_content

GAMES = [
    Setting("western", "v2", ("criticals", "mooks")),
    Setting("medieval", "classic", ("hit_locations",)),
    Setting("futurist", "classic"),
]


def older(source):
    """The pack with today's code, as it was before it had any option or verb."""
    files = dict(source.code)
    for path, data in source.files.items():
        if path.endswith(".toml") and "/" not in path:
            document = tomllib.loads(data.decode())
            kept = {key: it for key, it in document.items() if key in ("format", "pack", "skills")}
            files[path] = tomli_w.dumps(kept).encode()
    return replace(source, files=files, location=f"saga.dplus/{source.location}")


@pytest.mark.parametrize("setting", GAMES, ids=lambda it: it.universe)
def test_an_option_or_a_verb_added_later_leaves_the_game_playable(setting):
    today = load_content(setting)
    library = Library.pinned(older(pack.source) for pack in _with_editions(today))
    game = Game(load_content(setting, library))
    assert not game.content.options
    assert {id: game.rules[id] for id in today.options} == {
        id: option.default for id, option in today.options.items()
    }
    with pytest.raises(KeyError):
        game.rules["no_such_option"]


def _with_editions(content):
    editions = (load_game("core", id).content.ruleset for id in ("v2", "classic"))
    return {pack.id: pack for pack in (*content.packs, *editions)}.values()
