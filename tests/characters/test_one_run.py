"""One run reports every problem, and none that only follows from another."""

import pytest

GIANT = """[archetypes.giant]
characteristics = { physique = 12, social = 8, mental = 6 }
"""
DICE = "archetypes.giant.characteristics"


def errors(run):
    """The field of each error, with which its message starts."""
    found = (it for it in run.json["problems"] if it["severity"] == "error")
    return {it["message"].partition(":")[0] for it in found}


@pytest.mark.parametrize(
    ("fault", "field"),
    [
        ('[weapons.club]\nskill = "brawll"\ndamage = "lethal"', "weapons.club.skill"),
        ('powers = ["luck"]\n[powers.luck]\neffect = "heal slef 1"', "powers.luck.effect"),
        ('[skils.rowing]\ncharacteristic = "physique"', "skils"),
    ],
)
def test_an_illegal_archetype_is_reported_beside_other_errors(cli, write_pack, fault, field):
    run = cli("pack", "check", write_pack("marsh", GIANT + fault), "--json")
    assert errors(run) == {DICE, field}


@pytest.mark.parametrize(
    ("fault", "field"),
    [
        ("[rules]\ncreation_dices = [12, 8, 6]", "rules.creation_dices"),
        ("[rulez]\ncreation_dice = [12, 8, 6]", "rulez"),
        ('powers = ["luck"]\n[powers.luck]\ntier = 9', "powers.luck.tier"),
        ("skills = { rowing = 2 }", "archetypes.giant.skills.rowing"),
    ],
)
def test_an_archetype_is_not_judged_on_what_is_faulty(cli, write_pack, fault, field):
    assert errors(cli("pack", "check", write_pack("marsh", GIANT + fault), "--json")) == {field}


def test_a_plugins_fault_is_reported_beside_other_errors(cli, write_pack):
    folder = write_pack("marsh", "[skills.rowing]", files={"plugin.py": "def broken(:"})
    files = [it["file"] for it in cli("pack", "check", folder, "--json").json["problems"]]
    assert files == [f"{folder}/pack.toml", f"{folder}/plugin.py"]


def test_no_house_rule_hides_an_edition(cli, write_pack):
    run = cli("pack", "install", write_pack("v2", 'kind = "house_rule"', version="9.0.0"))
    assert (run.status, "that of an edition" in run.err) == (1, True)


@pytest.fixture
def anne(examples, tmp_path, corsairs):
    def edited(old, new, more=""):
        text = (examples / "characters/anne.toml").read_text(encoding="utf-8")
        (tmp_path / "anne.toml").write_text(text.replace(old, new) + more, encoding="utf-8")
        return tmp_path / "anne.toml"

    return edited


@pytest.mark.parametrize(("given", "status"), [('"1"', 0), ('"2"', 1), ("true", 1), ('"one"', 1)])
def test_the_format_may_be_in_quotes(cli, anne, write_pack, given, status):
    assert cli("character", "check", anne("format = 1", f"format = {given}")).status == status
    manifest = write_pack("marsh") / "pack.toml"
    manifest.write_text(manifest.read_text().replace("format = 1", f"format = {given}"))
    assert cli("pack", "check", manifest.parent).status == status


@pytest.mark.parametrize(("value", "faults"), [("true", set()), ("2", {"invented.juggling"})])
def test_an_invented_skill_is_declared_however_it_is_written(cli, anne, value, faults):
    file = anne("rigging", "juggling", f"[invented]\njuggling = {value}")
    assert errors(cli("character", "check", file, "--json")) == faults


def test_a_patch_without_extends_is_told_of_it(cli, write_pack, corsairs):
    body = 'kind = "house_rule"\n[patch.weapons.cutlass]\ndamage = "unarmed"'
    assert "add that to extends" in cli("pack", "check", write_pack("blunt", body)).out
