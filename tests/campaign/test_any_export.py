"""Whatever dplus writes, it reads: seeded random campaigns, and what play makes very long."""

from contextlib import suppress
from random import Random

import pytest

from dplus import (
    Campaign,
    DplusError,
    RandomDice,
    build_action,
    export_campaign,
    import_campaign,
    load_character,
    save_character,
)
from dplus.packs.content import Setting

UNIVERSES, EDITIONS = ("western", "medieval", "futurist"), ("v2", "classic")
WORDS = (
    *(
        "Ada",
        "Zoé",
        "李",
        "🎲",
        "a\u00a0b",
        "\ufeff",
        "\u2028",
        "\t",
        "\n",
        "\r\n",
        "\\",
        "\\u0041",
    ),
    *('"', '"""', "'''", "#", "[[events]]", "=", ".", "9" * 30, " "),
)


def any_action(random, view):
    """Its name and its fields. The rules may well refuse it."""
    content = view.content

    def one(choices):
        return random.choice(sorted(choices) or ["none"])

    def text():
        return "x".join(random.choices(WORDS, k=random.randint(1, 4)))

    cast = view.characters
    who, other = one(cast), one(cast)
    fighter = one(view.name_of(it) for it in view.encounter.now) if view.encounter else who
    amount = random.choice([1, 2, 3, 40, 10**6])
    actions = {
        "spawn": {"who": one({*content.npcs, *content.archetypes}), "name": f"Bo {text()}"},
        "edit_character": {"who": who, "notes": text(), "description": text()},
        "note": {"text": f"e\u0301{text()}"},
        "give": {"who": who, "what": one([*content.items, *content.weapons])},
        "hurt": {"who": who, "amount": amount},
        "heal": {"who": who, "amount": amount},
        "drain": {"who": who, "amount": amount},
        "overrule": {"who": who, "what": one(["max_life", "xp", *content.skills]), "value": amount},
        "apply_condition": {"who": who, "condition": one(content.conditions), "days": amount},
        "move_counter": {"who": who, "counter": one(content.counters), "amount": amount},
        "award_xp": {"party": [who], "amount": amount},
        "spend_xp": {"who": who, "what": one(["physique", *content.skills])},
        "invent_skill": {"who": who, "name": f"Art {text()}", "characteristic": "mental"},
        "attack": {"who": fighter, "targets": [other]},
        "start_combat": {"who": list(cast), "initiative": dict.fromkeys(cast, 5)},
        "next_turn": {},
        "end_combat": {},
        "retire": {"who": [who]},
        "recall": {"who": [one(view.retired)]},
        "rest": {"hours": 30},
        "change_rules": {"add": ["criticals"]},
        "switch": {"universe": one(UNIVERSES), "ruleset": one(EDITIONS)},
    }
    name = random.choice([*actions, "attack", "attack"])
    return build_action(name, actions[name])


def played(path, seed):
    random = Random(seed)
    campaign = Campaign.create(path, Setting(random.choice(UNIVERSES), random.choice(EDITIONS)))
    archetypes = sorted(campaign.view().content.archetypes)
    campaign.perform(build_action("spawn", {"who": random.sample(archetypes, 3)}))
    while campaign.revision < 25:
        with suppress(DplusError):
            if random.random() < 0.15:
                random.choice([campaign.undo, campaign.undo, campaign.redo])()
            else:
                campaign.perform(any_action(random, campaign.view()), RandomDice(seed))
    return campaign


def imported(campaign):
    export = campaign.path.with_name("export.toml")
    export.write_bytes(export_campaign(campaign).encode())
    return import_campaign(export, campaign.path.with_name("copy.dplus"))


def everything(campaign):
    view = campaign.view()
    return view.to_json(), view.members, view.encounter, view.aside, view.pins


@pytest.mark.parametrize("seed", range(6))
def test_any_export_imports_to_an_equal_campaign(tmp_path, seed):
    campaign = played(tmp_path / "saga.dplus", seed)
    copy, events = imported(campaign), campaign.events(None, undone=True)
    assert (everything(copy), copy.events(None, undone=True)) == (everything(campaign), events)
    for member in campaign.view().members.values():
        save_character(member.character, tmp_path / "one.toml")
        assert load_character(tmp_path / "one.toml", campaign.game) == member.character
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
