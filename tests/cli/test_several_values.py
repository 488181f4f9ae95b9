"""A usage line tells the truth about options that take several values."""

import shlex

import pytest

from dplus.cli.framework.help import spelling
from dplus.cli.framework.parameters import Argument, Option
from dplus.cli.framework.parsing import all_parameters, label, parse
from dplus.cli.registry import commands


def parsed(name, line):
    return parse(commands()[name].load(), shlex.split(line))


def test_minions_fight_on_the_side_that_they_follow(cli):
    line = 'simulate eternal_squire --against constable "4 stragglers" --universe medieval'
    answer = cli(*shlex.split(line), "--runs", 50, "--seed", 1, "--workers", 1, "--json").json
    assert [it["side"] for it in answer["fighters"].values()] == ["first", *["second"] * 5]
    assert answer["odds"]["first"] < 0.05


def test_every_option_shown_with_dots_takes_the_words_that_follow():
    checked = set()
    for listed in commands().values():
        command = listed.load()
        parameters = all_parameters(command)
        arguments = ["1" for it in parameters if it.required and type(it.declared) is Argument]
        needed = [it for it in parameters if it.required and type(it.declared) is Option]
        for option in parameters:
            if type(option.declared) is Option and spelling(option).endswith("..."):
                others = (word for it in needed if it != option for word in (label(it), "1"))
                values = parse(command, [*arguments, *others, label(option), "x", "y", "--json"])
                assert list(map(str, values[option.name])) == ["x", "y"], listed.words
                checked.add(label(option))
    assert {"--against", "--target"} <= checked


@pytest.mark.parametrize(
    ("line", "side", "against"),
    [
        ("A B --against C D", "AB", "CD"),
        ("A --against=B C", "A", "BC"),
        ("A --against B --against C D", "A", "BCD"),
        ("--against B C --seed 1 A", "A", "BC"),
        ("--against B C -- A", "A", "BC"),
        ("--against B A", "A", "B"),
        ("--against C A B", "AB", "C"),
        ("--against B --against C A", "A", "BC"),
        ("--house-rule x A --only y B --against C", "AB", "C"),
    ],
)
def test_the_sides_of_a_fight(line, side, against):
    values = parsed("fight", line)
    assert (values["side"], values["against"]) == (list(side), list(against))


def test_an_option_may_come_between_the_arguments():
    cast = parsed("cast", "A --target B bolt")
    assert (cast["spell"], cast["targets"]) == ("bolt", ["B"])
    draw = parsed("draw", "loot --target B A")
    assert (draw["who"], draw["targets"]) == ("A", ["B"])


def test_an_option_that_takes_one_value_at_a_time_says_so(cli):
    run = cli("check", "A", "dodge", "--vs", 5, "--house-rule", "criticals", "wound_penalties")
    assert run.status == 2
    assert "repeat the option: --house-rule" in run.err
    assert "Add a house rule. May be repeated." in cli("check", "--help").out
