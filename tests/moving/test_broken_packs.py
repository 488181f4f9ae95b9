"""A move never passes over a pack in silence."""

import shutil

import pytest

from dplus.campaign.actions.settings import ChangeRules
from dplus.packs.library.library import installed_folder

STORMS = 'kind = "house_rule"\nrulesets = ["v2"]\n[options.gale]\ndefault = 1\n'
TYPO = '[weapons.oar]\nskill = "brawll"\ndamage = "lethal"\n'


@pytest.fixture
def stormy(campaign, monkeypatch):
    monkeypatch.setenv("DPLUS_CAMPAIGN", str(campaign.path))
    campaign.perform(ChangeRules(add=("storms",)))
    return campaign


def install(folder, version):
    return shutil.copytree(folder, installed_folder() / folder.name / version)


@pytest.mark.parametrize("installed", [False, True])
def test_a_typo_in_a_house_rule_stops_the_upgrade(cli, stormy, write_pack, installed):
    folder = write_pack("storms", STORMS + TYPO, version="1.1.0")
    given = ("--pack", folder)
    if installed:
        given = ()
        install(folder, "1.1.0")
    refused = cli("campaign", "upgrade", *given, "--yes")
    assert (refused.status, "brawll" in refused.err) == (1, True)


def test_it_is_not_set_aside_while_another_pack_is_upgraded(cli, stormy, write_pack, rewrite_sea):
    folders = ("--pack", rewrite_sea(), "--pack", write_pack("storms", STORMS + TYPO))
    assert cli("campaign", "upgrade", *folders, "--yes").status == 1
    assert stormy.view().setting.house_rules == ("storms",)


@pytest.mark.parametrize("command", [("upgrade",), ("switch", "stars")])
def test_an_unreadable_version_is_not_passed_over_for_an_older(cli, stormy, packs, command):
    for folder in packs[:2]:
        install(folder, "1.0.0")
        (install(folder, "2.0.0") / "pack.toml").write_text("[pack", encoding="utf-8")
    refused = cli("campaign", *command, "--yes")
    assert (refused.status, "2.0.0" in refused.err) == (1, True)


def test_an_unreadable_older_version_is_no_obstacle(cli, stormy, rewrite_sea):
    folder = rewrite_sea()
    install(folder, "1.1.0")
    (install(folder, "0.9.0") / "pack.toml").write_text("[pack", encoding="utf-8")
    assert cli("campaign", "upgrade", "--yes").status == 0
    assert stormy.view().pins["sea"].version == "1.1.0"


@pytest.mark.parametrize("command", [("upgrade",), ("switch", "core")])
def test_a_folder_that_is_not_used_is_named(cli, stormy, write_pack, command):
    unused = cli("campaign", *command, "--pack", write_pack("stroms", STORMS))
    assert (unused.status, "does not play stroms" in unused.err) == (0, True)
    refused = cli("campaign", *command, "--pack", write_pack("stroms", STORMS + TYPO), "--yes")
    assert (refused.status, "brawll" in refused.err) == (1, True)


def test_a_switch_says_that_it_keeps_its_own_copy(cli, stormy, rewrite_sea):
    shown = cli("campaign", "switch", "--ruleset", "classic", "--pack", rewrite_sea())
    assert "keeps its own copy (1.0.0)" in " ".join(shown.err.split())


@pytest.mark.parametrize(
    ("id", "body"),
    [("sea", 'rulesets = ["classic"]'), ("storms", STORMS.replace("v2", "classic"))],
)
def test_an_upgrade_that_drops_the_edition_says_so(cli, stormy, write_pack, id, body):
    refused = cli("campaign", "upgrade", "--pack", write_pack(id, body, version="2.0"), "--yes")
    said = " ".join(refused.err.split())
    assert (refused.status, "do not fit" in said, "Système D+ v2" in said) == (1, True, True)
    assert "pack.toml" not in said
