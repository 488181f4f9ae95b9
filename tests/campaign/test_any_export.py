"""Whatever dplus writes, it reads: seeded random campaigns, and what play makes very long."""

from dataclasses import replace
from random import Random
from unicodedata import normalize

import pytest

from dplus import (
    Campaign,
    build_action,
    export_campaign,
    import_campaign,
    load_character,
    save_character,
)
from dplus.packs.content import Setting
from tests.random_play import SETTINGS, play_at_random


def played(path, seed):
    random = Random(seed)
    campaign = Campaign.create(path, Setting(*random.choice(SETTINGS)))
    archetypes = sorted(campaign.view().content.archetypes)
    campaign.perform(build_action("spawn", {"who": random.sample(archetypes, 3)}))
    play_at_random(campaign, random, 25)
    return campaign


def imported(campaign):
    export = campaign.path.with_name("export.toml")
    export.write_bytes(export_campaign(campaign).encode())
    return import_campaign(export, campaign.path.with_name("copy.dplus"))


def everything(campaign):
    view = campaign.view()
    return view.to_json(), view.members, view.encounter, view.aside, view.pins


# An overruled maximum is reported when the file is read.
@pytest.mark.filterwarnings("ignore:.*their own maximum")
@pytest.mark.parametrize("seed", range(6))
def test_any_export_imports_to_an_equal_campaign(tmp_path, seed):
    campaign = played(tmp_path / "saga.dplus", seed)
    copy, events = imported(campaign), campaign.events(None, undone=True)
    assert (everything(copy), copy.events(None, undone=True)) == (everything(campaign), events)
    for member in campaign.view().members.values():
        save_character(member.character, tmp_path / "one.toml")
        # Reading a character file joins accents to their letters.
        words = {
            it: normalize("NFC", getattr(member.character, it))
            for it in ("name", "description", "notes")
        }
        read = load_character(tmp_path / "one.toml", campaign.game)
        assert read == replace(member.character, **words)
    while campaign.view().can_undo:
        assert (copy.undo(), copy.view().members) == (campaign.undo(), campaign.view().members)


def test_a_hoard_exports_and_comes_back(named, cli, character_data):
    named.do(
        "edit_character",
        who="Anne",
        character=character_data("anne") | {"items": ["tonic"] * 10_000},
    )
    named.do("give", who="Anne", what="tonic", count=100)
    assert imported(named.campaign).view().characters["Anne"].items.count("tonic") == 10_100
    assert cli("campaign", "export", "Anne", "--output", "anne.toml").status == 0
    assert cli("campaign", "add", "anne.toml", "--name", "Twin").status == 0
    assert named.campaign.view().characters["Twin"].items.count("tonic") == 10_100


def test_a_character_too_large_to_read_is_not_written(named, cli, tmp_path):
    page = "🎲" * 2**20
    named.do("edit_character", who="Anne", notes=page, description=page)
    run = cli("campaign", "export", "Anne", "--output", "anne.toml")
    assert (run.status, "8 MB" in run.err, (tmp_path / "anne.toml").exists()) == (1, True, False)
