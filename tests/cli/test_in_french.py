"""A French GM reads only French in the terminal: no key, marker, path or repr."""

import re

import pytest

from dplus import Campaign
from tests.evening import commands
from tests.stray_words import stray_words

# A terminal's user types these, so a remedy may name them.
TYPED = re.compile(
    r"«\sdplus [^»]*»|DPLUS_CAMPAIGN|dplus react .*|"
    r"\bdplus\b( [a-z]+)*( [A-Z]+)*( --reset \w+)?|--[a-z-]+( [\w.=]+)?|\w+\.(dplus|toml|md)"
)


@pytest.mark.parametrize("ruleset", ["v2", "classic"])
@pytest.mark.parametrize("universe", ["western", "medieval", "futurist"])
def test_the_main_jobs(cli, tmp_path, monkeypatch, universe, ruleset):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "fr")
    found = {}

    def read(*words, status=0):
        run = cli(*words)
        assert run.status == status, (words, run.err)
        if strays := stray_words(TYPED.sub(" ", run.out + run.err)):
            found[" ".join(words)] = strays

    read("campaign", "new", "partie.dplus", "--universe", universe, "--ruleset", ruleset)
    monkeypatch.setenv("DPLUS_CAMPAIGN", "partie.dplus")
    campaign = Campaign.open("partie.dplus")
    read("campaign", "spawn", *campaign.view().content.archetypes)
    for words in commands(campaign):
        read(*words)
    hero, *_others, foe = campaign.view().characters
    for words in (
        ["combat", "show"],
        ["odds", "attack", hero, foe],
        ["odds", "check", hero, "dodge", "--vs", "hard"],
        ["combat", "end"],
        ["simulate", hero, "--against", foe, "--runs", "20"],
        ["fight", hero, "--against", foe],
        ["character", "show", hero],
        ["campaign", "show"],
        ["campaign", "switch", "prior_claim"],
        ["campaign", "switch", "prior_claim", "--yes"],
        ["campaign", "restore"],
        ["log", "--all"],
    ):
        read(*words)
    for words in (
        ["attack", foe, hero, "--dice", "99"],
        ["xp", "spend", foe, "mental"],
        ["combat", "next"],
        ["campaign", "rules", "--option", "difficulties.easy=-3"],
    ):
        read(*words, status=1)
    assert not found, found
