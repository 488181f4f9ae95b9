"""Lowering a maximum and raising it again leaves the same wounds."""

import pytest


def pools(saga, name):
    it = saga.sheet(name)
    return it["life"], it["will"], it["status"]


def overrule(saga, who, what, value):
    return saga.do("overrule", who=who, what=what, value=value)


def test_an_option_that_fells_warns_and_takes_nothing_for_good(saga):
    saga.do("hurt", who="Jean", amount=4)
    event = saga.do("change_rules", options={"starting_pools.life": 3})
    assert pools(saga, "Jean") == (0, 2, "out")
    assert any("Jean leave them out of action" in str(it) for it in event.warnings)
    saga.do("change_rules", reset="starting_pools")
    assert pools(saga, "Jean") == (1, 2, "ok")


def test_an_edit_that_kills_is_not_for_good(classic, character_data):
    classic.do("hurt", who="Pédro", amount=35)
    sheet = character_data("pedro")
    frail = sheet | {"characteristics": {"physique": 6, "social": 8, "mental": 10}}
    event = classic.do("edit_character", who="Pédro", character=frail, force=True)
    assert classic.sheet("Pédro")["status"] == "dead"
    assert any("leave them dead" in str(it) for it in event.warnings)
    classic.do("edit_character", who="Pédro", character=sheet)
    assert pools(classic, "Pédro") == (5, 12, "ok")


@pytest.mark.parametrize("steps", [(1, 7), (3, 1, 2, 7), (2, 9, 7)])
def test_any_detour_of_the_maximums_comes_back(saga, steps):
    saga.do("hurt", who="Anne", amount=5)
    saga.do("drain", who="Anne", amount=4)
    for most in steps:
        overrule(saga, "Anne", "max_life", most)
        overrule(saga, "Anne", "max_will", most)
    assert pools(saga, "Anne") == (2, 3, "ok")


def test_play_in_between_counts_from_what_the_sheet_shows(saga):
    saga.do("hurt", who="Anne", amount=6)
    overrule(saga, "Anne", "max_life", 3)
    saga.do("heal", who="Anne", amount=1)
    saga.do("hurt", who="Anne", amount=1)
    overrule(saga, "Anne", "max_life", 7)
    assert saga.life("Anne") == 7 - 3


def test_the_dead_stay_dead_under_a_higher_maximum(classic):
    classic.do("hurt", who="Rufus", amount=33)
    overrule(classic, "Rufus", "max_life", 50)
    assert classic.sheet("Rufus")["status"] == "dead"


def test_a_terminal_is_asked_first(named, cli, monkeypatch):
    named.do("hurt", who="Jean", amount=4)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("sys.stdin.readline", lambda: "n\n")
    for command in ("overrule Jean max_life 3", "campaign rules --option starting_pools.life=3"):
        run = cli(*command.split())
        assert (run.status, "out of action" in run.err) == (1, True)
    assert pools(named, "Jean") == (1, 2, "ok")


def test_the_help_says_who_reads_the_notes(cli):
    assert "print on their sheet" in " ".join(cli("campaign", "edit", "--help").out.split())


def test_a_maximum_put_back_follows_the_sheet_again(classic):
    overrule(classic, "Rufus", "max_life", 20)
    overrule(classic, "Rufus", "max_life", 32)
    classic.do("award_xp", party="Rufus", amount=20)
    classic.do("spend_xp", who="Rufus", what="physique")
    assert classic.sheet("Rufus")["max_life"] == 10 * 4
