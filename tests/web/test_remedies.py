"""A refusal names the control, or the action, that its reader has at hand."""

import re
from string import Formatter

import pytest

from dplus.campaign.actions.members import Spawn
from dplus.campaign.actions.retiring import Retire
from dplus.web.remedies import REMEDIES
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
