"""A refusal names the control, or the action, that its reader has at hand."""

import re
from string import Formatter

import pytest

from dplus.base.i18n import Message
from dplus.campaign.actions.members import Spawn
from dplus.campaign.actions.retiring import Retire
from dplus.web.remedies import REMEDIES, on_screen
from tools.translations import source_messages


def fields(template):
    return {name for _text, name, *_rest in Formatter().parse(template) if name}


def test_each_remedy_replaces_one_of_the_engines_messages_and_keeps_to_its_fields():
    layers = ("engine/campaign/", "engine/rules/", "engine/packs/", "engine/publish/")
    found = (id for file, id in source_messages() if file.startswith(layers))
    messages = {id for id in found if isinstance(id, str)}
    for words, remedy in REMEDIES.items():
        (replaced,) = (it for it in messages if words in it)
        assert all(fields(it.template) <= fields(replaced) for it in remedy if it)


def test_no_message_that_a_screen_may_show_names_a_command():
    """But for trusting code, which only the terminal can do."""
    layers = ("engine/campaign/", "engine/rules/", "engine/packs/", "engine/web/")
    found = (
        id for file, id in source_messages() if file.startswith(layers) and "server" not in file
    )
    shown = (str(on_screen(Message(id if isinstance(id, str) else id[0]))) for id in found)
    command = re.compile(r"dplus (pack|campaign|combat|character|odds) [a-z]|--[a-z]")
    assert [it for it in shown if command.search(it) and "trust" not in it] == []


@pytest.mark.parametrize(
    ("action", "body", "control", "other_action"),
    [
        ("next_turn", {}, "« Lancer un combat »", "start_combat"),
        ("hurt", {"who": "Ada", "amount": 1}, "« Faire revenir »", "recall"),
    ],
)
def test_no_command_is_named(client, saga, action, body, control, other_action):
    saga.perform(Spawn("bandit", name="Ada"))
    saga.perform(Retire("Ada"))
    form = {"revision": saga.revision, **body}
    page = client.post(f"/campaigns/saga/do/{action}?lang=fr", data=form).text
    assert control in re.sub(r"\s", " ", page)
    error = client.post(f"/api/campaigns/saga/actions/{action}", json=body).json()["error"]
    assert (other_action in error, "dplus" in error) == (True, False)
