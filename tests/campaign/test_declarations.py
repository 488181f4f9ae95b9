"""An action is declared once."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from dplus import Check
from dplus.base.i18n import Message, use_language
from dplus.campaign.registry import ACTIONS, action_schema, traits_of
from dplus.cli.framework.parsing import all_parameters, label
from dplus.cli.registry import commands
from dplus.rules.actions.declarations import Traits, fields_of


def test_a_new_action_shows_up_in_every_front_end(tmp_path):
    script = Path(__file__).with_name("new_action.py")
    run = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("name", ACTIONS)
def test_every_field_has_help(name):
    assert [it.name for it in fields_of(ACTIONS[name]) if not it.about.help] == []


def test_a_command_has_translated_help_and_no_field_hides_one_of_its_options():
    for words, listed in commands().items():
        parameters = all_parameters(listed.load())
        assert len({it.name for it in parameters}) == len(parameters), words
        assert [label(it) for it in parameters if type(it.declared.help) is not Message] == []


def test_a_schema_is_in_english_whatever_the_language():
    with use_language("fr"):
        will = action_schema("check")["properties"]["will"]
    assert will["description"] == "Will to spend on the roll."


def test_an_action_of_a_later_release_has_no_traits():
    assert traits_of("homebrew_2") == Traits()


def test_a_subclass_may_add_a_plain_field():
    @dataclass(frozen=True)
    class Labelled(Check):
        label: str = ""

    assert Labelled("Ada", "dodge").names() == ("Ada",)
