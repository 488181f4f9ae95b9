import shutil

import pytest


@pytest.fixture
def diff(cli, examples, tmp_path):
    def run(old_text="", new_text="", *flags, file="magic.toml", more=""):
        folder = shutil.copytree(examples / "corsairs", tmp_path / "new", dirs_exist_ok=True)
        text = (folder / file).read_text("utf-8")
        assert old_text in text
        (folder / file).write_text(text.replace(old_text, new_text) + "\n" + more, "utf-8")
        return cli("pack", "diff", examples / "corsairs", folder, *flags)

    return run


@pytest.mark.parametrize(
    ("old", "new", "more", "version"),
    [
        ("", "", "# A comment.", "1.0.0"),
        ("Slips any chain", "Slips any rope", "", "1.0.1"),
        ("dodge: add 1", "dodge: add 2", "", "1.1.0"),
        ("", "", "[powers.new]", "1.1.0"),
        ("", "", "[rules]\nround_seconds = 6", "1.1.0"),
        ("last_stand", "final_stand", '[renamed]\n"powers.last_stand" = "final_stand"', "1.1.0"),
        ("last_stand", "final_stand", "", "2.0.0"),
        ("tier = 3", "tier = 2", "", "2.0.0"),
        ("", "", "[rules]\ncreation_dice = [4, 8, 12]", "2.0.0"),
    ],
)
def test_the_suggested_version(diff, old, new, more, version):
    found = diff(old, new, "--json", more=more).json
    assert (found["suggested_version"], found["breaking"]) == (version, version == "2.0.0")


def test_a_removed_id_is_flagged_with_the_remedy(diff):
    shown = diff("last_stand", "final_stand").out
    assert "- powers.last_stand" in shown
    assert "+ powers.final_stand" in shown
    assert "[renamed]" in shown
    assert "Give it the version 2.0.0" in shown


def test_a_change_in_one_edition_says_which(diff):
    (change,) = diff("heal target 2d4", "heal target 3d4", "--json").json["changes"]
    assert (change["id"], change["rulesets"]) == ("salt_mending", ["classic"])


def test_dropping_an_edition_breaks(diff):
    assert diff('["v2", "classic"]', '["v2"]', "--json", file="pack.toml").json["breaking"]


def test_two_different_packs_are_refused(cli):
    assert "two packs" in cli("pack", "diff", "v2", "classic").err
