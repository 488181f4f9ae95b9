"""What a preview tells the GM, and the matches that can be changed."""

import io
from dataclasses import replace

import pytest

from dplus.base.errors import DplusError
from dplus.base.i18n import use_language
from dplus.campaign.actions.members import AddCharacter, Spawn
from dplus.campaign.actions.notes import Note
from dplus.campaign.actions.settings import ChangeRules
from dplus.campaign.campaign import Campaign
from dplus.campaign.moving.switching import Switch
from dplus.packs.content import Setting
from dplus.rules.character.character import InventedSkill


@pytest.fixture
def run(cli, campaign, packs, monkeypatch):
    monkeypatch.setenv("DPLUS_CAMPAIGN", str(campaign.path))
    return lambda *words: cli(*words, *(part for it in packs for part in ("--pack", it)))


def words(text):
    return " ".join(text.split())


def test_options_that_stay_in_force_are_listed_beside_the_usual(run, campaign):
    campaign.perform(ChangeRules(options={"levels.expert": 7, "spell_will_per_tier": 2}))
    command = ("campaign", "switch", "--ruleset", "classic")
    listed = {
        it["id"]: (it["value"], it["usual"]) for it in run(*command, "--json").json["options"]
    }
    usual = {"initiate": 1, "good": 3, "expert": 4}
    assert listed == {"levels": (usual | {"expert": 7}, usual), "spell_will_per_tier": (2, 3)}
    shown = words(run(*command).out)
    assert "Spell cost 2 3" in shown
    assert all(it in shown for it in ("Skill levels", "Expert 7", "Expert 4"))


def test_what_is_set_aside_is_named_and_is_no_error(run, cli, campaign):
    campaign.perform(ChangeRules(add=("criticals",), options={"dodge_steps": 2}))
    shown = words(run("campaign", "switch", "--ruleset", "classic", "--yes").out)
    assert "The option Further dodges is set aside. This game has no such option." in shown
    assert "Criticals is not made for Système D+ classic." in shown
    assert not any(it in shown for it in ("dodge_steps", "Did you mean", "Play it in"))
    assert "Rules set aside: Criticals, Further dodges" in cli("campaign", "show").out


def test_what_is_set_aside_can_be_dropped(campaign):
    campaign.perform(ChangeRules(add=("criticals",), options={"dodge_steps": 2}))
    campaign.perform(Switch(ruleset="classic"))
    with pytest.raises(DplusError, match="Further dodges is set aside"):
        campaign.perform(ChangeRules(options={"dodge_steps": 3}))
    campaign.perform(ChangeRules(remove=("Criticals",), reset=("dodge_steps",)))
    campaign.perform(Switch(ruleset="v2"))
    assert campaign.view().setting == Setting("sea", "v2")


def test_an_upgrade_names_its_fields_in_french(run, rewrite_sea):
    rewrite_sea(
        ('"boathook", damage = "lethal"', '"cutlass", damage = "unarmed"'),
        ("parrot = {}", "parrot = { used_up = true }"),
        more="[rules]\ndifficulties.easy = 4",
    )
    shown = words(run("campaign", "upgrade", "--no-odds", "--lang", "fr").out)
    assert all(it in shown for it in ("Compétence Boathook → Cutlass", "Facile 5 → 4", "non → oui"))
    assert not any(it in shown for it in ("skill", "damage", "lethal", "used_up", "value", "easy"))


def test_matches_change_within_the_game(run, campaign):
    campaign.perform(Switch("stars"))
    maps = ("--map", "rigging=zero_g", "--map", "diplomacy=knots")
    assert "The GM changes the matches of Anne." in run("campaign", "switch", *maps, "--yes").out
    skills = campaign.view().characters["Anne"].skills
    assert skills == {"blades": 6, "dodge": 4, "zero_g": 2, "knots": 2}
    refused = run("campaign", "switch", "--map", "knots=knots", "--yes")
    assert (refused.status, "would change no match" in refused.err) == (1, True)


def test_an_invented_skill_that_was_left_dormant_wakes_as_itself(campaign, anne):
    invented = {"whistling": InventedSkill("Whistling", "social")}
    mary = replace(anne, name="Mary", kind="npc", skills={"whistling": 4}, invented=invented)
    campaign.perform(AddCharacter(mary))
    campaign.perform(Switch(choices={"whistling": "dormant"}))
    assert campaign.view().characters["Mary"].skills == {}
    campaign.perform(Switch(choices={"whistling": "Whistling"}))
    assert replace(campaign.view().characters["Mary"], traces=()) == mary


def test_answers_at_a_terminal_outlast_a_change_elsewhere(run, campaign, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def readline(self, *limit):
            if (line := super().readline(*limit)) == "yes\n":
                campaign.perform(Note("Meanwhile."))
            return line

    monkeypatch.setattr("sys.stdin", Terminal("zero g\n\n\nyes\ny\n"))
    assert "changed meanwhile" in run("campaign", "switch", "stars").err
    assert campaign.view().characters["Anne"].skills["zero_g"] == 2


def test_a_dormant_answer_keeps_its_name(tmp_path):
    campaign = Campaign.create(tmp_path / "saga.dplus", Setting("medieval"))
    campaign.perform(Spawn("eternal_squire", name="Ada"))
    view = campaign.view()
    rank = view.content.terms[view.characters["Ada"].choices["rank"]].name
    campaign.perform(Switch("western"))
    (answer,) = (it for it in campaign.view().characters["Ada"].dormant if it.section == "choices")
    for language in ("en", "fr"):
        with use_language(language):
            assert answer.detail == str(rank)
