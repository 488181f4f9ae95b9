"""pack check tells an author of hooks that are missing or lost, and the pack still plays."""

import pytest

from dplus.packs.library.trust import grant_trust
from dplus.packs.sources.folders import read_folder

THROW = """from dplus import *

@hookimpl
def throw_die(dice):
    return Throw(dice.total("2d6"))
"""
WRAPPER = "\n@hookimpl(wrapper=True)\ndef recovery():\n    return (yield)\n"
# Those that the core pack leaves to an edition, other than throw_die.
LEFT = (
    "creation_plan, derive_pools, judge_life, judge_opposition, price_advance, recovery, "
    "will_spending."
)


def problems_of(cli, folder):
    run = cli("pack", "check", folder, "--json")
    assert run.status == 0
    return [(it["severity"], it["line"], it["message"]) for it in run.json["problems"]]


@pytest.mark.parametrize(("trusted", "more"), [(True, ""), (False, ""), (True, WRAPPER)])
def test_half_an_edition_is_told_what_it_lacks(cli, write_pack, trusted, more):
    folder = write_pack("half", 'kind = "ruleset"', files={"plugin.py": THROW + more})
    if trusted:
        grant_trust(read_folder(folder))
    ((severity, _line, message),) = problems_of(cli, folder)
    assert (severity, f"does not: {LEFT}" in message) == ("warning", True)


@pytest.mark.parametrize("trusted", [True, False])
def test_a_hook_defined_twice_is_reported_once(cli, write_pack, trusted):
    code = THROW + "\n@hookimpl\ndef throw_die():\n    return Throw(3)\n"
    folder = write_pack("twice", 'kind = "house_rule"', files={"plugin.py": code})
    if trusted:
        grant_trust(read_folder(folder))
    ((severity, line, message),) = problems_of(cli, folder)
    assert (severity, line) == ("warning", 8)
    assert "throw_die is defined twice, so the one at line 4" in message


@pytest.mark.parametrize(("rest", "lines"), [("", [1]), ("\nusual = plan_turn(None)\n", [])])
def test_a_newer_hook_without_its_mark_is_reported_unless_it_is_a_helper(
    cli, write_pack, rest, lines
):
    code = f"def plan_turn(fighter):\n    return None\n{rest}"
    folder = write_pack("bare", 'kind = "house_rule"', files={"plugin.py": code})
    grant_trust(read_folder(folder))
    assert [it[:2] for it in problems_of(cli, folder)] == [("warning", it) for it in lines]


def test_a_name_that_breaks_a_line_is_reported(cli, write_pack):
    folder = write_pack("odd", '[items.rope]\nname = "Long\\nrope"')
    ((severity, line, message),) = problems_of(cli, folder)
    assert (severity, line, "line break" in message) == ("warning", 6, True)
